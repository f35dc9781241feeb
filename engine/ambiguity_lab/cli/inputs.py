"""What `analyze` and `chat` read: an instruction on standard input, and a conversation file."""

import codecs
import json
import sys
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..logs.transcripts import find_cast, turns
from ..messages import read_conversation
from ..spec import LIMITS

_CONTEXT_MEGABYTES = 64
_SHAPE = 'turns that start with "User:", or messages such as {"role": "user", "content": "..."}'


def read_instruction() -> str:
    """Standard input, read no further than it takes to know that it is too long."""
    limit = LIMITS["instruction_characters"]
    most_bytes = 4 * (limit + 1)
    data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"the instruction is longer than the limit of {limit:,} characters")
    return decode(data, "standard input").rstrip("\r\n")


def read_context(path: Path | None) -> list[Any]:
    """The messages in a file: a transcript, a JSON list, `{"messages": ...}` or JSON Lines."""
    if path is None:
        return []
    most_bytes = _CONTEXT_MEGABYTES * 2**20
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {_CONTEXT_MEGABYTES} MB")
    text = decode(data, str(path))
    try:
        lines = text.splitlines()
        if (cast := find_cast("\n".join(lines), {})).roles:
            said = [turn for turn in turns(lines, cast) if turn.name]
            messages = [{"role": cast.roles[turn.name], "content": turn.text} for turn in said]
        else:
            messages = _messages(_json_values(text))
        read_conversation(messages)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return messages


def decode(data: bytes, source: str) -> str:
    """UTF-8 with or without a byte order mark, or UTF-16 with one, as Windows saves it."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig", "surrogatepass")
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text; save it as UTF-8") from None


def _json_values(text: str) -> list[Any]:
    decoder, position = json.JSONDecoder(), 0
    values: list[Any] = []
    while True:
        while text[position : position + 1].isspace():
            position += 1
        if position == len(text):
            return values
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"{where} is not JSON ({error.msg}); expected {_SHAPE}") from None
        except (RecursionError, ValueError):
            raise InputError(
                f"too deeply nested, or holds a huge number; expected {_SHAPE}"
            ) from None
        values.append(value)


def _messages(values: list[Any]) -> list[Any]:
    match values:
        case [{"messages": list(messages)}] | [list(messages)]:
            return messages
        case [{"messages": _} | list(), _, *_]:
            raise InputError("this holds several conversations; `ambiguity-lab batch` reads those")
    return values
