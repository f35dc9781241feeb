"""Bytes to text: tell a text file from a binary one, and find its encoding."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, TextIO

from ..errors import InputError
from .rows import Record
from .vocabulary import LIMITS

SAVE_WORKBOOK = 'Open it in your spreadsheet program and save it as "CSV UTF-8".'
SAVE_DOCUMENT = "Save its text as a plain text file, one instruction a line."
_EXPORT = "Export the rows as CSV or JSON Lines."
_UNPACK = "Unpack it first, or pack it as a zip file."
_NOT_TEXT = [
    (rb"\xd0\xcf\x11\xe0", f"an Excel or Word file. {SAVE_WORKBOOK}"),
    (rb"%PDF-|\{\\rtf", f"a formatted document. {SAVE_DOCUMENT}"),
    (rb"PAR1|ARROW1|SQLite format 3", f"a database or a binary table. {_EXPORT}"),
    (rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd", f"an archive. {_UNPACK}"),
    (rb"(?s).{257}ustar[\0 ]", f"a tar archive. {_UNPACK}"),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype html|html)", f"an HTML or XML file. {_EXPORT}"),
]
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32LE",
    codecs.BOM_UTF32_BE: "UTF-32BE",
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF16_LE: "UTF-16LE",
    codecs.BOM_UTF16_BE: "UTF-16BE",
}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_WORD_BREAK = re.compile(rb"[\x00-\x2f]+")  # Never part of a longer character in these encodings.
_KANA = re.compile("[\u3000-\u30ff]")
_ASCII_OR_KANA = re.compile("[\t\r\n -~\u3000-\u30ff]")
_KANJI_WORD = re.compile("(?<![A-Za-z])[\u4e00-\u9fff]{2,}(?![A-Za-z])")
_NOT_WESTERN = re.compile("[\ufffdƒ†‡ˆ‰˜¤¦¨¬¯¸]|[À-ÿ]{4}|[a-z][À-ÞŠŽŒŸ]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_ENOUGH_WORDS = 2000
#: So few bytes that fit no encoding are damage to their rows, not a trait of the file.
_STRAY_BYTES = 8


def detect_encoding(stream: IO[bytes]) -> str:
    """The name of the stream's encoding. It reads on until it has met enough that is not ASCII."""
    stream.seek(0)
    head = stream.read(8192)
    for signature, what in _NOT_TEXT:
        if re.match(signature, head):
            raise InputError(f"this is {what}")
    if marked := next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return marked
    if b"\0" in head:
        wide = {name: head.decode(name, "replace") for name in ("UTF-16LE", "UTF-16BE")}
        name = max(wide, key=lambda name: len(_ASCII_OR_KANA.findall(wide[name])))
        if "\0" not in wide[name] and len(_ASCII_OR_KANA.findall(wide[name])) > len(head) / 8:
            return name
    if len(_CONTROL.findall(head)) > max(len(head) / 20, 2):
        raise InputError(f"this is a binary file, not text. {_EXPORT}")
    return _narrow_encoding(_words_beyond_ascii(stream))


def _words_beyond_ascii(stream: IO[bytes]) -> list[bytes]:
    stream.seek(0)
    words: list[bytes] = []
    unfinished = b""
    while len(words) < _ENOUGH_WORDS and (block := stream.read(1 << 16)):
        block = unfinished + block
        if block.isascii():
            unfinished = b""
            continue
        *finished, unfinished = _WORD_BREAK.split(block)
        words += [word for word in finished if not word.isascii()]
        if len(unfinished) > 1 << 16:
            break
    return words if unfinished.isascii() else [*words, unfinished]


def _narrow_encoding(words: list[bytes]) -> str:
    """UTF-8, Shift-JIS or Windows-1252, by which of them makes sense of the words."""

    def damaged(encoding: str) -> int:
        return sum("\ufffd" in word.decode(encoding, "replace") for word in words)

    # Other text is valid UTF-8 only by rare chance, so a file with some is UTF-8 with bad rows.
    if not words or sum(map(_is_utf8, words)) > len(words) / 4:
        return "UTF-8"
    if damaged("cp932") <= len(words) / 10:
        japanese = [word.decode("cp932", "replace") for word in words]
        if sum(bool(_KANA.search(word)) for word in japanese) > len(words) / 10:
            return "Shift-JIS"
        if sum(bool(_KANJI_WORD.search(word)) for word in japanese) > len(words) / 2:
            raise _unknown_encoding()
    odd = sum(bool(_NOT_WESTERN.search(word.decode("cp1252", "replace"))) for word in words)
    if odd <= len(words) / 10:
        return "Windows-1252"
    if sum(byte > 127 for byte in b"".join(words)) <= _STRAY_BYTES:
        return "UTF-8"
    raise _unknown_encoding()


def _is_utf8(word: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(word, final=len(word) < 1 << 16)
    except UnicodeDecodeError:
        return False
    return True


def _unknown_encoding() -> InputError:
    return InputError(
        "the text is not UTF-8, and its encoding cannot be told for certain. Save it as UTF-8, or "
        "choose the encoding (--encoding), such as shift-jis, windows-1252, euc-jp or gbk."
    )


def open_text(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    """The stream as text from its start, with every line end as "\\n" and no byte order mark.

    Bytes that do not decode are kept, for `undecodable` to find in the row that holds them.
    """
    stream.seek(0)
    try:
        codec = codecs.lookup(encoding).name
        text = io.TextIOWrapper(
            stream,
            "cp932" if codec == "shift_jis" else codec,  # What Windows writes under that name.
            errors="replace" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape",
        )
    except (LookupError, ValueError):
        raise InputError(f"{encoding!r:.40} is not the name of a text encoding") from None
    head = stream.read(4)
    marks = [mark for mark in _MARKS if head.startswith(mark)]
    stream.seek(len(marks[0]) if marks and codec not in ("utf-16", "utf-32") else 0)
    return text


def undecodable(text: str) -> str:
    """Why `text` is damaged, or "" if it is not."""
    if text.isascii() or not _UNDECODED.search(text):
        return ""
    return "it holds bytes of another encoding than the rest of the file; save the file as UTF-8"


def too_long() -> InputError:
    return InputError(f"one record is over the limit of {LIMITS['record_characters']:,} characters")


def lines(text: TextIO) -> Iterator[str]:
    """The lines, less the marks that joined files and DOS leave behind."""
    limit = LIMITS["record_characters"]
    while line := text.readline(limit + 1):
        if len(line) > limit:
            raise too_long()
        yield line.lstrip("\ufeff").removesuffix("\x1a")


def line_records(text: TextIO) -> Iterator[Record]:
    """Each line that is not blank."""
    for number, line in enumerate(lines(text), 1):
        if line := line.strip():
            yield Record(number, line, undecodable(line))
