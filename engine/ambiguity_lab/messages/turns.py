"""Messages as turns: OpenAI's two APIs, Anthropic, MCP, LangChain, Vercel, OpenTelemetry."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from .calls import Call, read_call
from .exports import from_export
from .plain import first, plain

Message = Mapping[str, Any]

_ROLES = {
    **{role: role for role in ("user", "assistant", "system", "tool")},
    **{"developer": "system", "function": "tool", "human": "user", "ai": "assistant"},
    "model": "assistant",
}
_TEXT = ("text", "input_text", "output_text")
_MEDIA = {
    **dict.fromkeys(("image", "image_url", "input_image"), "image"),
    **dict.fromkeys(("audio", "input_audio"), "audio"),
    **dict.fromkeys(("file", "input_file"), "file"),
    "document": "document",
}
_CALLS = {
    *("function_call", "custom_tool_call", "mcp_call", "mcp_approval_request"),
    *("tool_use", "server_tool_use", "mcp_tool_use"),
    *("tool_call", "tool-call", "tool-invocation", "dynamic-tool"),
}
_RESULTS = ("tool_result", "tool-result", "_call_output", "tool_call_response")
_CALL_IDS = ("tool_call_id", "tool_use_id", "call_id", "toolCallId")


class Turn(NamedTuple):
    """What one party said at once. `role` is user, assistant, system or tool."""

    role: str
    text: str
    attachments: tuple[str, ...] = ()
    #: An assistant's tool calls.
    calls: tuple[Call, ...] = ()
    #: The call that a tool turn is the result of.
    call_id: str = ""
    #: The index of the host's message that it came from, if it came from a list of them.
    position: int | None = None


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
            for turn in read_turns(message, index):
                if (turn.text and not turn.text.isspace()) or any(turn[2:5]):
                    turns.append(turn)
        except InputError as error:
            raise InputError(f"context[{index}]: {error}") from None
    return turns


def read_message(message: object) -> Turn:
    """The last turn of a message: what its writer said, or else its last tool result."""
    return (read_turns(message) or [Turn("tool", "")])[-1]


def read_turns(message: object, position: int | None = None) -> list[Turn]:
    """One message as turns, since each tool result in it is a turn of its own."""
    if type(message) is dict and len(message) == 2:  # By far the commonest, and so made quick.
        name, content = message.get("role"), message.get("content")
        if type(content) is str and name in ("user", "assistant", "system"):
            return [Turn(name, content, (), (), "", position)]
    if isinstance(message, Turn):
        return [message]
    return [turn._replace(position=position) for turn in _read(_fields(message))]


def as_message(turn: Turn) -> dict[str, Any]:
    """A turn as an OpenAI chat message, which reads back as the same turn."""
    files = [{"type": "file", "file": {"filename": name}} for name in turn.attachments]
    content = [{"type": "text", "text": turn.text}, *files] if files else turn.text
    message: dict[str, Any] = {"role": turn.role, "content": content}
    for identity, name, arguments in turn.calls:
        function = {"name": name, "arguments": _as_text(arguments)}
        call = {"id": identity, "type": "function", "function": function}
        message.setdefault("tool_calls", []).append(call)
    return message | {"tool_call_id": turn.call_id} if turn.call_id else message


def _fields(message: object) -> Message:
    """A message's keys. LangChain has pairs too, and two ways of saving a message."""
    fields = plain(message)
    if isinstance(fields, tuple | list) and len(fields) == 2 and isinstance(fields[0], str):
        return {"role": fields[0], "content": fields[1]}
    if not isinstance(fields, Mapping):
        raise InputError(f"a message must have a role and content, not be {type(message).__name__}")
    fields = fields if "role" in fields else from_export(fields)
    saved = fields.get("kwargs") if "lc" in fields else fields.get("data")
    if "role" in fields or not isinstance(saved, Mapping) or "content" not in saved:
        return fields
    path = fields.get("id")
    return {**saved, "type": path[-1] if path and isinstance(path, list) else fields.get("type")}


def _read(message: Message) -> list[Turn]:
    name, kind = message.get("role"), message.get("type")
    if name is None and isinstance(kind, str):
        name = kind.lower().removesuffix("chunk").removesuffix("message")
        if name and name not in _ROLES:  # One of the Responses API's items, which are like parts.
            return [t for t in _read_parts("assistant", [message], []) if t.text or any(t[2:5])]
    if name is None and ("resultType" in message or "isError" in message):
        return [_result(message, message)]
    role = _ROLES.get(name) if isinstance(name, str) else None
    if role is None:
        raise InputError(f"role must be one of user, assistant, system or tool, not {name!r:.40}")
    calls = [read_call(call) for call in _listed_calls(message)]
    content = message.get("content") or first(message, "parts", "content", "refusal")
    if role == "tool" and not _holds_results(content) and content is not None:
        return [_result(message, content)]
    if isinstance(content, str):
        return [Turn(role, content, (), tuple(calls))]
    if content is not None and not isinstance(content, list | tuple):
        raise InputError(f"content must be text or a list of parts, not {type(content).__name__}")
    if content is None and "content" not in message and role != "assistant":
        raise InputError("the message has no content")
    return _read_parts(role, content or (), calls)


def _listed_calls(message: Message) -> list[object]:
    calls: list[object] = [call] if (call := message.get("function_call")) else []
    for key in ("tool_calls", "invalid_tool_calls"):
        if not isinstance(listed := message.get(key) or (), list | tuple):
            raise InputError(f"{key} must be a list, not {type(listed).__name__}")
        calls += listed
    return calls


def _holds_results(content: object) -> bool:
    parts = map(plain, content) if isinstance(content, list | tuple) else ()
    kinds = [str(part.get("type")) for part in parts if isinstance(part, Mapping)]
    return any(kind.endswith(_RESULTS) or kind.startswith("tool-approval") for kind in kinds)


def _read_parts(role: str, parts: Sequence[object], calls: list[Call]) -> list[Turn]:
    """Results come before a user's words. An assistant's words after a result are a new turn."""
    turns: list[Turn] = []
    said: list[str] = []
    files: list[str] = []
    listed = {call.id for call in calls}  # LangChain gives a call both in the list and as a part.
    for part in map(plain, parts):
        if isinstance(part, str):
            said.append(part)
            continue
        if not isinstance(part, Mapping):
            raise InputError(f"a content part must be an object, not {type(part).__name__}")
        said += _text(part)
        files += _file(part)
        call, result = _call_and_result(part)
        calls += [call] if call and call.id not in listed else []
        if result and role == "assistant" and (said or calls):
            turns.append(Turn(role, "\n".join(said), tuple(files), tuple(calls)))
            said, files, calls = [], [], []
        turns += [result] if result else []
    if said or files or calls or not turns:
        own = role if said or calls or not turns else "tool"
        turns.append(Turn(own, "\n".join(said), tuple(files), tuple(calls)))
    return turns


def _text(part: Message) -> list[str]:
    kind = part.get("type", "text" if "text" in part else None)
    if kind not in (*_TEXT, "refusal") or part.get("thought"):
        return []
    if not isinstance(text := first(part, "text", "content", "refusal"), str):
        raise InputError("a text part has no text")
    return [text]


def _file(part: Message) -> list[str]:
    if (kind := str(part.get("type"))) not in _MEDIA:
        return []
    file = part.get("file")
    name = file.get("filename") if isinstance(file, Mapping) else part.get("filename")
    return [str(name or part.get("title") or _MEDIA[kind])]


def _call_and_result(part: Message) -> tuple[Call | None, Turn | None]:
    """Vercel's UI messages, and calls that OpenAI runs itself, hold both in one part."""
    kind = str(part.get("type"))
    if kind.endswith(_RESULTS):
        return None, _result(part, first(part, "content", "output", "result", "response"))
    if kind in _CALLS or "functionCall" in part:
        call = read_call(part)
    elif kind.startswith("tool-") and "state" in part:
        call = read_call({**part, "name": kind.removeprefix("tool-")})
    else:
        return None, None
    inner = part.get("toolInvocation")
    output = inner.get("result") if isinstance(inner, Mapping) else part.get("output")
    return call, None if output is None else _result({"id": call.id}, output)


def _result(holder: Message, content: Any) -> Turn:
    """A tool's output as text, which is JSON if the output was data."""
    identity = str(first(holder, *_CALL_IDS, "id") or "")
    match content := plain(content):
        case {"type": str(), "value": value}:  # Vercel's.
            content = value
        case {"content": [*parts]}:  # MCP's.
            content = first(content, "structuredContent", "structured_content") or parts
    parts = [*map(plain, content)] if isinstance(content, list | tuple) else []
    blocks = [p for p in parts if isinstance(p, Mapping) and p.get("type") in (*_TEXT, *_MEDIA)]
    if not any("text" in block or first(block, "source", "data", "image_url") for block in blocks):
        return Turn("tool", "" if content is None else _as_text(content), call_id=identity)
    text = "\n".join(str(block["text"]) for block in blocks if "text" in block)
    return Turn(
        "tool", text, tuple(name for block in blocks for name in _file(block)), (), identity
    )


def _as_text(value: object) -> str:
    try:
        return (
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(
            f"a tool's arguments or result cannot be written as JSON ({error})"
        ) from None
