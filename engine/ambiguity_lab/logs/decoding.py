"""Bytes to text: refuse what is no text file, and find the encoding of what is."""

import codecs
import io
import re
from collections.abc import Iterator
from math import inf
from typing import IO, TextIO

from ..errors import InputError
from .rows import Record
from .vocabulary import DATA, LIMITS

#: Each encoding's name, and the most "chaos" that text may show in it.
_NARROW = {"utf_8": ("UTF-8", inf), "cp1252": ("Windows-1252", 0.45), "cp932": ("Shift-JIS", 1)}
_WIDE = {
    f"utf_{n}": (f"UTF-{n}".replace("_", "").upper(), 1) for n in ("16", "32", "16_le", "16_be")
}
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLE_LINES = 12


def detect_encoding(stream: IO[bytes]) -> str:
    """Of the encodings that charset-normalizer finds for a sample, the commonest."""
    from charset_normalizer import from_bytes

    stream.seek(0)
    head = stream.read(8192)
    for signature, what in DATA["not_text"].items():
        if re.match(signature, head.decode("latin-1"), re.DOTALL):
            raise InputError(f"this is {what}")
    wide = head.count(0) * 2 > head.count(b" ") or head.startswith((b"\xff\xfe", b"\xfe\xff"))
    sample, tried = (head, _WIDE) if wide else (_beyond_ascii(stream), _NARROW)
    matches = from_bytes(sample, cp_isolation=[*tried], threshold=inf, preemptive_behaviour=False)
    # The library's `best()` takes "Refund £20" for Shift-JIS, and some short UTF-8 files too.
    for match in sorted(matches, key=lambda match: wide or [*tried].index(match.encoding)):
        name, most = tried[match.encoding]
        if match.chaos <= most:
            return name
    raise InputError(
        "this is a binary file, or text whose encoding cannot be told. Save it as UTF-8, or "
        "choose the encoding (--encoding), such as utf-8, shift-jis, euc-jp or gbk."
    )


def _beyond_ascii(stream: IO[bytes]) -> bytes:
    """A log may be too large to hand over whole, and plain ASCII for its first million lines."""
    stream.seek(0)
    found, rest = list[bytes](), b""
    while len(found) < _SAMPLE_LINES and len(rest) < 1 << 22 and (block := stream.read(1 << 16)):
        block = rest + block
        *whole, rest = [b""] if block.isascii() else re.split(rb'[\r\n"\0]', block)
        found += [line for line in whole if not line.isascii()]
    return b"\n".join([*found, rest][:_SAMPLE_LINES])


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
