"""Turn OpenAI or Anthropic messages into plain turns."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError

Message = Mapping[str, Any]

_ROLES = {
    "user": "user",
    "assistant": "assistant",
    "system": "system",
    "developer": "system",
    "tool": "tool",
    "function": "tool",
}
_MEDIA = {
    "image": "image",
    "image_url": "image",
    "input_image": "image",
    "input_audio": "audio",
    "file": "file",
    "input_file": "file",
    "document": "document",
}


class Turn(NamedTuple):
    """One message. `role` is user, assistant, system or tool."""

    role: str
    text: str
    attachments: tuple[str, ...] = ()


def read_conversation(messages: object) -> list[Turn]:
    """The turns that hold anything. A `Turn` among the messages is taken as it is."""
    if messages is None:
        return []
    if not isinstance(messages, (list, tuple, deque)):
        raise InputError(
            'context must be a list of messages such as {"role": "user", "content": "..."}, '
            f"not {type(messages).__name__}"
        )
    turns = []
    for index, message in enumerate(messages):
        try:
            turn = read_message(message)
        except InputError as error:
            raise InputError(f"context[{index}]: {error}") from None
        if turn.attachments or (turn.text and not turn.text.isspace()):
            turns.append(turn)
    return turns


def read_message(message: object) -> Turn:
    """One message as a turn. A user message with only tool results becomes a tool turn."""
    if isinstance(message, Turn):
        return message
    if type(message) is not dict and hasattr(message, "model_dump"):  # An SDK's own reply object.
        message = message.model_dump()
    if not isinstance(message, (dict, Mapping)):
        raise InputError(f"a message must have a role and content, not be {type(message).__name__}")
    name = message.get("role")
    role = _ROLES.get(name) if isinstance(name, str) else None
    if role is None:
        raise InputError(f"role must be one of {', '.join(_ROLES)}, not {name!r:.40}")
    content = message.get("content")
    if isinstance(content, str):
        return Turn(role, content)
    if isinstance(content, list | tuple):
        return _read_parts(role, content)
    if content is not None:
        raise InputError(f"content must be text or a list of parts, not {type(content).__name__}")
    if "content" not in message and role != "assistant":
        raise InputError("the message has no content")
    return Turn(role, "")


def _read_parts(role: str, parts: Sequence[object]) -> Turn:
    said, results, attachments = [], [], []
    for part in parts:
        if type(part) is not dict and hasattr(part, "model_dump"):
            part = part.model_dump()
        if isinstance(part, str):
            said.append(part)
        elif not isinstance(part, Mapping):
            raise InputError(f"a content part must be an object, not {type(part).__name__}")
        elif (kind := str(part.get("type"))) in ("text", "input_text", "output_text"):
            if not isinstance(part.get("text"), str):
                raise InputError("a text part has no text")
            said.append(part["text"])
        elif kind == "tool_result":
            results.append(_result_text(part.get("content")))
        elif kind in _MEDIA:
            attachments.append(_file_name(part) or _MEDIA[kind])
    if results and not said:
        return Turn("tool", "\n".join(results), tuple(attachments))
    return Turn(role, "\n".join(said), tuple(attachments))


def _result_text(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(str(b.get("text", "")) for b in content if isinstance(b, Mapping))
    return content if isinstance(content, str) else ""


def _file_name(part: Message) -> str:
    file = part.get("file")
    name = file.get("filename") if isinstance(file, Mapping) else part.get("filename")
    return str(name or part.get("title") or "")
