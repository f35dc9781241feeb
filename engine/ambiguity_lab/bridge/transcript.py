"""The lab's "paste a conversation": its messages, and how sure their split is."""

import re
from collections.abc import Callable
from typing import Any

from .. import checks
from ..errors import InputError
from ..logs.transcripts import find_cast, is_title, turns
from ..logs.vocabulary import columns_for
from ..messages import Turn, as_message, read_conversation
from ..messages.plain import inside
from .loose_json import loosely_decoded

_JSON = re.compile(
    r'\s*+((```|//|# ).*+\s*+)*+(\[\s*)*+(\{\s*(["\'}]|\w+:|$)|(?<=\[)("|(\]\s*)?$))'
)
_ROLES = ("user", "assistant", "system", "tool", "text")


def read(text: str, roles: dict[str, str] | None = None) -> dict[str, Any]:
    """`roles` gives a speaker another role, or "text" for a name that is no speaker.

    The `note` says why the split may be wrong, if it may. `left_out` holds a title or a footer.
    """
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))
    if not text.strip():
        raise InputError("there is no conversation here")
    for role in (roles or {}).values():
        checks.one_of("a speaker’s role", role, _ROLES)
    if _JSON.match(text):
        found: dict[str, Any] = {"messages": _json_messages(text)}
    elif _is_table(text):
        found = {"messages": [as_message(turn) for turn in _logged_turns(text, "CSV")]}
    else:
        found = _split(text, roles or {})
    return {"speakers": [], "note": "", "left_out": [], "sure": not found.get("note")} | found


def _is_table(text: str) -> bool:
    """Whether the first line is a header that names a speaker's column and a text's."""
    names = re.split("[,;\t]", text.lstrip()[:2000].partition("\n")[0])
    return bool(columns_for("role", names) and columns_for("instruction", names))


def _split(text: str, roles: dict[str, str]) -> dict[str, Any]:
    cast = find_cast(text, roles)
    above, *said, footer = turns(text.split("\n"), cast)
    messages = [{"role": cast.roles[turn.name], "content": turn.text} for turn in said]
    note, left_out = cast.doubt, footer.text
    if not said:
        parts = re.split(r"\n\s*\n", above.text)
        messages = [
            {"role": ("assistant", "user")[(len(parts) - number) % 2], "content": part}
            for number, part in enumerate(parts, 1)
        ]
        note = "No speakers were found, so it was split at blank lines, ending with the assistant."
    elif is_title(above.text):
        left_out = f"{above.text}\n{left_out}"
    else:
        role = "assistant" if messages[0]["role"] == "user" else "user"
        messages.insert(0, {"role": role, "content": above.text})
        note = f"The first lines name no speaker, and were taken for the {role}’s. {note}".strip()
    speakers = [
        {"name": name, "role": role, "turns": sum(turn.name == name for turn in said)}
        for name, role in cast.roles.items()
    ]
    lines = list(filter(str.strip, left_out.split("\n")))
    return {"messages": messages, "speakers": speakers, "note": note, "left_out": lines}


def _json_messages(text: str) -> list[Any]:
    """Chat messages stay as they are, images and all. A log is left to the log readers."""
    value = loosely_decoded(text)
    listed = (
        value if isinstance(value, list) or inside(value, "system") else inside(value, "messages")
    )
    try:
        said = read_conversation(listed)
    except InputError:
        said = []
    if said and all(map(_is_chat, listed)):
        return list(listed)
    return [as_message(turn) for turn in said or _logged_turns(text, "JSON")]


def _is_chat(message: Any) -> bool:
    return inside(message, "role") in _ROLES[:4] and isinstance(message.get("content"), str | list)


def _logged_turns(text: str, kind: str) -> list[Turn]:
    from io import BytesIO

    from ..logs.reader import Log
    from ..logs.rows import Choices, Row, Said

    content = BytesIO(text.encode("utf-8", "replace"))
    try:
        items = list(Log(content, f"paste.{kind}", Choices(encoding="utf-8")).items())
    except InputError as error:
        if kind == "CSV":
            problem = re.sub(r"^paste.CSV: |\. [A-Z].*", "", str(error))
            raise InputError(f"{problem}. Check it as a log, where you can say so.") from None
        items = []
    said = [item for item in items if isinstance(item, Said)]
    for item in items:
        if not isinstance(item, Said | Row):
            problem = re.sub(r"^item 1: | \(--[^)]*\)", "", item.problem)
            raise InputError(f"this {kind} cannot be read at line {item.line}: {problem}")
    if len({item.row.thread for item in said}) > 1:
        raise InputError("this holds several conversations. Give one, or check them all as a log.")
    if not said:
        example = '{"role": "user", "content": "Hello"}' if kind == "JSON" else "user,Hello"
        raise InputError(
            f"this {kind} holds no list of messages from a user or an assistant, such as {example}"
        )
    return [item.turn for item in said]


METHODS: dict[str, Callable[..., Any]] = {"read": read}
