"""What `analyze` and `chat` read: an instruction on standard input, and a conversation file."""

import codecs
import sys
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..escaping import safe
from ..spec import LIMITS

_CONTEXT_MEGABYTES = 64


def read_instruction() -> str:
    """Standard input, read no further than it takes to know that it is too long."""
    limit = LIMITS["instruction_characters"]
    most_bytes = 4 * (limit + 1)
    data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"the instruction is longer than the limit of {limit:,} characters")
    return decode(data, "standard input").rstrip("\r\n")


def read_context(path: Path | None) -> list[Any]:
    """The messages of the one conversation in a file, in any form that the lab takes as a paste."""
    if path is None:
        return []
    from io import BytesIO

    from ..bridge.transcript import read
    from ..logs.decoding import detect_encoding, open_text, undecodable

    most_bytes = _CONTEXT_MEGABYTES * 2**20
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {_CONTEXT_MEGABYTES} MB")
    try:
        text = open_text(BytesIO(data), detect_encoding(BytesIO(data))).read()
        if problem := undecodable(text):
            raise InputError(problem)
        if "".join(text.lstrip("\ufeff").split()) in ("", "[]", '{"messages":[]}'):
            return []
        pasted = read(text)
        if pasted["note"] and not pasted["speakers"]:
            raise InputError('no turn starts with its speaker, such as "User:", and it is not JSON')
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if pasted["note"]:
        print(safe(f"warning: {path}: {pasted['note']}"), file=sys.stderr)
    return list(pasted["messages"])


def decode(data: bytes, source: str) -> str:
    """UTF-8 with or without a byte order mark, or UTF-16 with one, as Windows saves it."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig", "surrogatepass")
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text; save it as UTF-8") from None
