"""One conversation, pasted into the lab or given as a file, in whatever form it was copied."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from ..messages import read_conversation
from .transcripts import find_cast, is_title, turns

_JSON = re.compile(r'\s*(```\w*\s*)?(\[\s*)*(\{\s*(["\'}]|\w+:|$)|(?<=\[)\s*(\]\s*)?$)')
_ROLES = ("user", "assistant", "system", "tool", "text")


class Pasted(NamedTuple):
    """`note` says why the split may be wrong, if it may. `left_out` holds a title or a footer."""

    messages: list[Any]
    speakers: tuple[dict[str, Any], ...] = ()
    note: str = ""
    left_out: tuple[str, ...] = ()


def read_pasted(text: str, roles: Mapping[str, str]) -> Pasted:
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))
    if not text.strip():
        raise InputError("there is no conversation here")
    if any(role not in _ROLES for role in roles.values()):
        raise InputError(f"a speaker’s role must be one of {', '.join(_ROLES)}")
    if _JSON.match(text):
        return Pasted(_json_messages(text))
    cast = find_cast(text, roles)
    above, *said, footer = turns(text.split("\n"), cast)
    speakers = tuple(
        {"name": name, "role": role, "turns": sum(turn.name == name for turn in said)}
        for name, role in cast.roles.items()
    )
    messages = [{"role": cast.roles[turn.name], "content": turn.text} for turn in said]
    note, left_out = cast.doubt, f"{above.text}\n{footer.text}"
    if not said:
        parts = re.split(r"\n\s*\n", above.text)
        messages = [
            {"role": ("assistant", "user")[(len(parts) - number) % 2], "content": part}
            for number, part in enumerate(parts, 1)
        ]
        note = "No speakers were found, so it was split at blank lines, ending with the assistant."
        left_out = footer.text
    elif not is_title(above.text):
        role = "assistant" if messages[0]["role"] == "user" else "user"
        messages.insert(0, {"role": role, "content": above.text})
        note = f"The first lines name no speaker, and were taken for the {role}’s. {note}".strip()
        left_out = footer.text
    return Pasted(messages, speakers, note, tuple(filter(str.strip, left_out.split("\n"))))


def _json_messages(text: str) -> list[Any]:
    import io

    from .json_records import json_records

    values = []
    for line, value, problem in json_records(io.StringIO(text)):
        if problem:
            raise InputError(f"this starts like JSON, but at line {line} {problem}")
        values.append(value)
    if len(values) == 1 and isinstance(values[0], dict) and "messages" in values[0]:
        values = values[0]["messages"]
    try:
        if not read_conversation(values):
            raise InputError("this JSON holds no messages")
    except InputError as error:
        raise InputError(
            re.sub(r"context\[(\d+)\]", lambda at: f"message {int(at[1]) + 1}", str(error))
        ) from None
    return values
