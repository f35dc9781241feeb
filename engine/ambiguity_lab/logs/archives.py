"""The files to read in a zip or gzip file, within the limits on size and nesting."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from ..errors import InputError
from .decoding import SAVE_DOCUMENT, SAVE_WORKBOOK
from .vocabulary import LIMITS, SizeLimits

_EXPORT = re.compile(r"(^|/)conversations(-\d+)?\.json$", re.IGNORECASE)
_LOG = re.compile(r"\.(txt|log|csv|tsv|tab|json|jsonl|ndjson)$", re.IGNORECASE)
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|(readme|license)(\.txt)?$)", re.IGNORECASE)


class Member(NamedTuple):
    """One file to read. Reading is done when `position(stream)` reaches `size`."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    position: Callable[[IO[bytes]], int] = lambda stream: stream.tell()


def logs_among(paths: list[str], *, archives: bool = False) -> list[str]:
    """Those files of a folder or an archive that are worth reading."""
    paths = [path for path in paths if not _CLUTTER.search(path)]
    # An export's other files, such as users.json, are not logs.
    return [path for path in paths if _EXPORT.search(path)] or [
        path
        for path in paths
        if _LOG.search(path) or (archives and path.lower().endswith((".zip", ".gz")))
    ]


def check_size(size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise InputError(
            f"{what} is over the limit of {limit // 10**6:,} MB. Split the log into smaller files."
        )


def members(stream: IO[bytes], name: str, sizes: SizeLimits) -> list[Member]:
    """The logs in an archive, or else the file itself."""
    size = stream.seek(0, io.SEEK_END)
    check_size(size, sizes.file_bytes)
    stream.seek(0)
    magic = stream.read(4)
    if magic in (b"PK\x03\x04", b"PK\x05\x06"):
        with unpacking():
            found = _zipped(stream, name, sizes, depth=1)
        check_size(sum(member.size for member in found), sizes.unzipped_bytes, "unzipped, it")
        if not found:
            raise InputError("the zip file holds no conversations.json, nor any text, CSV or JSON")
        return found
    stream.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        unzipped = io.BufferedReader(_Gunzip(stream, sizes.unzipped_bytes))
        return [Member(name, size, lambda: unzipped, lambda _: stream.tell())]
    return [Member(name, size, lambda: stream)]


@contextmanager
def unpacking() -> Iterator[None]:
    """Turn the many ways in which unpacking fails into one error."""
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError) as e:
        raise InputError(
            f"the archive is damaged or cut short ({e}). Download it again, or unpack it first."
        ) from None


def _zipped(stream: IO[bytes], name: str, sizes: SizeLimits, depth: int) -> list[Member]:
    if depth > LIMITS["archive_depth"]:
        limit = LIMITS["archive_depth"]
        raise InputError(f"zip files are nested more than {limit} deep. Unpack it first.")
    with _following_offsets():
        archive = zipfile.ZipFile(stream)
    _refuse_office_file(archive.namelist())
    names = logs_among(sorted(set(archive.namelist())), archives=True)
    logs = [archive.getinfo(name) for name in names if _LOG.search(name)]
    inner = [archive.getinfo(name) for name in names if name.lower().endswith(".zip")]
    for file in logs + inner:
        if file.flag_bits & 1:
            raise InputError("the zip file has a password. Unpack it first.")
        if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("the zip file uses an unusual compression method. Unpack it first.")
    check_size(sum(file.file_size for file in inner), sizes.unzipped_bytes, "unzipped, it")
    found = [Member(f"{name}/{f.filename}", f.file_size, partial(_open, archive, f)) for f in logs]
    for file in inner:
        found += _zipped(_open(archive, file), f"{name}/{file.filename}", sizes, depth + 1)
    return [member for member in found if _EXPORT.search(member.name)] or found


def _open(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> IO[bytes]:
    with _following_offsets():
        return archive.open(file)


@contextmanager
def _following_offsets() -> Iterator[None]:
    """A damaged index sends `zipfile` to places that do not exist."""
    try:
        yield
    except (ValueError, OverflowError, OSError) as error:
        raise zipfile.BadZipFile("its index is wrong") from error


def _refuse_office_file(names: list[str]) -> None:
    if "word/document.xml" in names:
        raise InputError(f"this is a Word document. {SAVE_DOCUMENT}")
    if {"[Content_Types].xml", "xl/workbook.xml", "content.xml", "Index/Document.iwa"} & set(names):
        raise InputError(f"this is a workbook. {SAVE_WORKBOOK}")


class _Gunzip(io.RawIOBase):
    """A gzip file does not state its true size, so the limit is checked as it is read."""

    def __init__(self, stream: IO[bytes], limit: int) -> None:
        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self._limit = limit

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer)
        check_size(self._file.tell(), self._limit, "unzipped, it")
        return count
