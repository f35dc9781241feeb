"""The messages of ChatGPT, Claude.ai, ShareGPT, OpenAI and Anthropic conversations, as turns."""

from collections import deque
from typing import Any

from ..errors import InputError
from ..messages import Turn, read_message
from ..spec import LIMITS
from .vocabulary import role_of

_HIDDEN_CONTENT = ("thoughts", "reasoning_recap", "user_editable_context", "model_editable_context")


class History:
    """As much of a conversation as the engine reads: its last turns, and its system turn."""

    def __init__(self) -> None:
        self._system: tuple[Turn, ...] = ()
        # One more than is read, because a last turn that equals the instruction is dropped.
        self._recent: deque[Turn] = deque(maxlen=LIMITS["turns_read"] + 1)
        self.length = 0

    def add(self, turn: Turn) -> None:
        if not turn.attachments and not turn.text.strip():
            return
        if len(self._recent) == self._recent.maxlen and self._recent[0].role == "system":
            self._system = (self._recent[0],)
        self._recent.append(turn)
        self.length += 1

    def context(self) -> tuple[Turn, ...]:
        return (*self._system, *self._recent)


def is_message(value: object) -> bool:
    """Whether a value is one message in any of the formats."""
    return isinstance(value, dict) and (
        ("role" in value and ("content" in value or "tool_calls" in value or "parts" in value))
        or ("from" in value and "value" in value)
        or ("sender" in value and ("text" in value or "content" in value))
    )


def format_name(messages: list[Any]) -> str:
    """What to call the format of a list of messages."""
    first = next((message for message in messages if isinstance(message, dict)), {})
    if "from" in first:
        return "ShareGPT conversations"
    return "Claude.ai export" if "sender" in first else "OpenAI or Anthropic messages"


def read_turn(message: object) -> Turn:
    """One message, in any of the formats, as a turn."""
    if not isinstance(message, dict):
        return read_message(message)
    if isinstance(author := message.get("author"), dict):
        return _chatgpt_turn(message, author)
    fields = {str(key).lower(): value for key, value in message.items()}
    speaker = fields.get("role") or fields.get("from") or fields.get("sender")
    if speaker is None and "type" in fields:  # A tool call or reasoning, among OpenAI's items.
        return Turn("tool", "")
    role = role_of(speaker) or speaker
    if "sender" in fields:
        return _claude_turn(fields, role)
    if "parts" in fields:
        parts = [p.get("text", "") if isinstance(p, dict) else p for p in _list(fields["parts"])]
        fields["content"] = parts
    said = [fields[key] for key in ("content", "value", "text") if key in fields]
    return read_message({"role": role, "content": said[0]} if said else {"role": role})


def _claude_turn(message: dict[str, Any], role: object) -> Turn:
    turn = read_message({"role": role, "content": message.get("content") or message.get("text")})
    files = [
        file
        for key in ("attachments", "files")
        for file in _list(message.get(key))
        if isinstance(file, dict)
    ]
    text = turn.text if turn.text.strip() or turn.role == "tool" else str(message.get("text") or "")
    if not text.strip():  # Long pasted text is kept as an attachment beside an empty message.
        pasted = [file for file in files if file.get("extracted_content") and _is_paste(file)]
        text = "\n\n".join(str(file["extracted_content"]) for file in pasted)
        files = [file for file in files if file not in pasted]
    names = [str(file.get("file_name") or "pasted text") for file in files]
    return Turn(turn.role, text, tuple(dict.fromkeys([*turn.attachments, *names])))


def _is_paste(file: dict[str, Any]) -> bool:
    return str(file.get("file_name") or "paste").lower().startswith("paste")


def chatgpt_messages(conversation: dict[str, Any]) -> list[Any]:
    """The messages on the branch that the user last saw. Other branches are edits."""
    nodes = {key: node for key, node in conversation["mapping"].items() if isinstance(node, dict)}
    key = conversation.get("current_node")
    if not isinstance(key, str) or key not in nodes:
        key = _latest_leaf(nodes)
    messages, seen = [], set()
    while isinstance(key, str) and key in nodes:
        if key in seen:
            raise InputError("the conversation's messages form a loop")
        seen.add(key)
        if message := nodes[key].get("message"):
            messages.append(message)
        key = nodes[key].get("parent")
    return messages[::-1]


def _latest_leaf(nodes: dict[str, dict[str, Any]]) -> str | None:
    def written(key: str) -> float:
        time = _dict(nodes[key].get("message")).get("create_time")
        return time if isinstance(time, int | float) else 0

    parents = {str(node.get("parent")) for node in nodes.values()}
    return max(reversed([key for key in nodes if key not in parents]), key=written, default=None)


def _chatgpt_turn(message: dict[str, Any], author: dict[str, Any]) -> Turn:
    content, metadata = _dict(message.get("content")), _dict(message.get("metadata"))
    if (
        metadata.get("is_visually_hidden_from_conversation")
        or message.get("recipient") not in (None, "all")
        or content.get("content_type") in _HIDDEN_CONTENT
    ):
        return Turn("tool", "")
    said, media = [], []
    for part in _list(content.get("parts")) or [content.get("text")]:
        text = part.get("text") if isinstance(part, dict) else part
        if isinstance(text, str):
            said.append(text)
        elif "image" in str(_dict(part).get("content_type")):
            media.append("image")
    names = [str(_dict(file).get("name") or "file") for file in _list(metadata.get("attachments"))]
    role = role_of(author.get("role")) or author.get("role")
    turn = read_message({"role": role, "content": "\n".join(filter(None, said))})
    return turn._replace(attachments=tuple(names or media))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
