"""The messages of ChatGPT's, Claude.ai's and ShareGPT's exports, put as the providers put them."""

from collections.abc import Mapping
from typing import Any

from .plain import inside, objects

_HIDDEN = ("thoughts", "reasoning_recap", "user_editable_context", "model_editable_context")
_SHARED_ROLES = {"gpt": "assistant", "function_call": "assistant", "observation": "tool"}


def from_export(message: Mapping[str, Any]) -> Mapping[str, Any]:
    """Any other message is given back as it is."""
    if isinstance(message.get("author"), dict):
        return _message(message["author"].get("role"), *_chatgpt(message))
    if "sender" in message:
        return _message(message["sender"], *_claude(message))
    if "value" in message and "from" in message:
        return _message(
            _SHARED_ROLES.get(str(message["from"]), message["from"]), message["value"], []
        )
    return message


def _message(role: object, content: Any, names: list[Any]) -> dict[str, Any]:
    files = [{"type": "file", "filename": name} for name in dict.fromkeys(map(str, names))]
    parts = content if isinstance(content, list) else [content]
    return {"role": role, "content": [*parts, *files] if files else content}


def _claude(message: Mapping[str, Any]) -> tuple[Any, list[Any]]:
    """Long pasted text is kept as an attachment beside an empty message."""
    files = objects(message.get("attachments")) + objects(message.get("files"))
    named = [(str(file.get("file_name") or "pasted text"), file) for file in files]
    blocks = message.get("content")
    blank = isinstance(blocks, list) and not any(inside(block, "text") for block in blocks)
    if content := (not blank and blocks) or str(message.get("text") or "").strip():
        return content, [name for name, _ in named]
    pasted = [f for name, f in named if f.get("extracted_content") and "paste" in name.lower()]
    text = "\n\n".join(str(file["extracted_content"]) for file in pasted)
    return text or blocks or "", [name for name, file in named if file not in pasted]


def _chatgpt(message: Mapping[str, Any]) -> tuple[str, list[Any]]:
    content, metadata = message.get("content"), message.get("metadata")
    if (
        inside(metadata, "is_visually_hidden_from_conversation")
        or message.get("recipient") not in (None, "all")
        or inside(content, "content_type") in _HIDDEN
    ):
        return "", []
    parts = inside(content, "parts")
    parts = parts if isinstance(parts, list) and parts else [inside(content, "text")]
    said = [inside(part, "text") or part for part in parts]
    images = ["image" for part in objects(parts) if "image" in str(part.get("content_type"))]
    names = [file.get("name") or "file" for file in objects(inside(metadata, "attachments"))]
    return "\n".join(part for part in said if part and isinstance(part, str)), names or images
