"""Bytes to text: refuse what is no text file, and find the encoding of what is."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, TextIO

from ..errors import InputError
from .rows import Record
from .vocabulary import DATA, LIMITS

#: The encodings to choose from, each with the name that is shown. ASCII may turn out to be UTF-8.
_ENCODINGS = {"ascii": "UTF-8", "utf_8": "UTF-8", "cp1252": "Windows-1252", "cp932": "Shift-JIS"}
_ENCODINGS |= {"utf_16": "UTF-16", "utf_16_le": "UTF-16LE", "utf_16_be": "UTF-16BE"}
_ENCODINGS |= {"utf_32": "UTF-32"}
_UNDECODED = re.compile("[\udc80-\udcff]")
# A sample is cut in fours, and ends on a byte that opens no longer character, so none is split.
_PLAIN_RUN = re.compile(rb"([ -~\s]{64})(?:[ -~\s]{4})+(?=[ -~\s]{64})")
_ENOUGH = re.compile(rb"(?s)(?:.{4}){64,}?.{3}[\0-/]|.{65536}")


def detect_encoding(stream: IO[bytes]) -> str:
    from charset_normalizer import from_bytes

    stream.seek(0)
    head = stream.read(8192).decode("latin-1")
    for signature, what in DATA["not_text"].items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"this is {what}")
    # At the default threshold, some ordinary Japanese would be refused.
    found = from_bytes(
        _sample(stream), cp_isolation=[*_ENCODINGS], threshold=1, preemptive_behaviour=False
    )
    if best := found.best():
        return _ENCODINGS[best.encoding]
    raise InputError(
        "this is a binary file, or text whose encoding cannot be told. Save it as UTF-8, or "
        "choose the encoding (--encoding), such as utf-8, shift-jis, euc-jp or gbk."
    )


def _sample(stream: IO[bytes]) -> bytes:
    """The start, less long runs of ASCII: a log may be huge, and plain for a million lines.

    A short one is repeated, as the library weighs the language of longer texts only.
    """
    stream.seek(0)
    sample = b""
    while block := stream.read(1 << 16):
        sample = _PLAIN_RUN.sub(rb"\1", sample + block)
        if enough := _ENOUGH.match(sample):
            return enough[0]
    return sample * (1 + 256 // (len(sample) or 1))


def open_text(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    """The stream as text from its start, with every line end as "\\n".

    Bytes that do not decode are kept, for `undecodable` to find in the row that holds them.
    """
    stream.seek(0)
    try:
        codec = codecs.lookup(encoding).name
        return io.TextIOWrapper(
            stream,
            "cp932" if codec == "shift_jis" else codec,  # What Windows writes under that name.
            errors="replace" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape",
        )
    except (LookupError, ValueError):
        raise InputError(f"{encoding!r:.40} is not the name of a text encoding") from None


def undecodable(text: str) -> str:
    """Why `text` is damaged, or "" if it is not."""
    if text.isascii() or not _UNDECODED.search(text):
        return ""
    return "it holds bytes of another encoding than the rest of the file; save the file as UTF-8"


def check_length(characters: int) -> None:
    if characters > (limit := LIMITS["record_characters"]):
        raise InputError(f"one record is over the limit of {limit:,} characters")


def lines(text: TextIO) -> Iterator[str]:
    """The lines, less the marks that Windows, joined files and DOS leave behind."""
    while line := text.readline(LIMITS["record_characters"] + 1):
        check_length(len(line))
        yield line.lstrip("\ufeff").removesuffix("\x1a")


def line_records(text: TextIO) -> Iterator[Record]:
    """Each line that is not blank."""
    for number, line in enumerate(lines(text), 1):
        if line := line.strip():
            yield Record(number, line, undecodable(line))
