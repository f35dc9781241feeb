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
from .vocabulary import DATA, LIMITS

_EXPORT = re.compile(r"(^|/)conversations(-\d+)?\.json$", re.IGNORECASE)
_LOG = re.compile(r"(?<!readme)(?<!license)\.(txt|log|csv|tsv|tab|(nd)?jsonl?|zip|gz)$", re.I)
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|tool-results/|\.[^./])|/$")
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)
NO_LOG = "it is no log"


class Member(NamedTuple):
    """One file to read, unless there is a `refusal`."""

    name: str
    open: Callable[[], Any] = io.BytesIO
    size: int = 0
    refusal: str = ""


def sift(paths: list[str]) -> dict[str, bool]:
    """Whether each file of a folder or an archive is worth reading. In an export, few are."""
    paths = sorted(path for path in paths if not _CLUTTER.search(path))
    wanted = _EXPORT if any(map(_EXPORT.search, paths)) else _LOG
    return {path: bool(wanted.search(path)) for path in paths}


def members(stream: IO[bytes], name: str, sizes: dict[str, int], depth: int = 1) -> list[Member]:
    """The files in an archive, or else the file itself."""
    try:
        _check_size(size := stream.seek(0, io.SEEK_END), sizes["file_bytes"], "the file")
        stream.seek(0)
        if (magic := stream.read(4)) in (b"PK\x03\x04", b"PK\x05\x06"):
            with unpacking(ValueError, OverflowError, OSError):
                archive = zipfile.ZipFile(stream)
            return _zipped(archive, name, sizes, depth)
    except InputError as error:
        return [Member(name, refusal=str(error))]
    stream.seek(0)
    unzip = partial(_Gunzip, stream, sizes["unzipped_bytes"])
    return [Member(name, unzip if magic.startswith(b"\x1f\x8b") else lambda: stream, size)]


def _zipped(archive: zipfile.ZipFile, name: str, sizes: dict[str, int], depth: int) -> list[Member]:
    if depth > (limit := LIMITS["archive_depth"]):
        raise InputError(f"zip files are nested more than {limit} deep. Unpack it first.")
    for part in [part for part in DATA["office_parts"] if part in archive.namelist()]:
        raise InputError(f"this is {DATA['office_parts'][part]}")
    found = []
    for path, wanted in sift(archive.namelist()).items():
        file, full = archive.getinfo(path), f"{name}/{path}"
        member = Member(full, partial(_open, archive, file), file.file_size)
        if wanted and path.lower().endswith((".zip", ".gz")):
            with unpacking():
                found += members(member.open(), full, sizes, depth + 1)
        else:
            found.append(member if wanted else Member(full, refusal=NO_LOG))
    _check_size(sum(member.size for member in found), sizes["unzipped_bytes"], "unzipped, it")
    if all(member.refusal == NO_LOG for member in found):
        raise InputError("the zip file holds no conversations.json, nor any text, CSV or JSON")
    return found


@contextmanager
def unpacking(*more: type[Exception]) -> Iterator[None]:
    """Turn the many ways in which unpacking fails into one error."""
    damage: tuple[type[Exception], ...] = _DAMAGE + more
    try:
        yield
    except damage as error:
        advice = "Download it again, or unpack it first."
        raise InputError(f"the archive is damaged or cut short ({error}). {advice}") from None


def _open(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> IO[bytes]:
    if file.flag_bits & 1 or file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("the zip file has a password or an unusual compression. Unpack it first.")
    with unpacking(ValueError, OverflowError, OSError):  # A bad index points to nowhere.
        return archive.open(file)


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        advice = "Split the log into smaller files."
        raise InputError(f"{what} is over the limit of {limit // 10**6:,} MB. {advice}")


class _Gunzip(gzip.GzipFile):
    """A gzip file does not state its true size, so the limit is checked as it is read."""

    def __init__(self, stream: IO[bytes], limit: int) -> None:
        super().__init__(fileobj=stream, mode="rb")
        self._limit = limit

    def read(self, size: Any = -1) -> bytes:
        _check_size(self.tell(), self._limit, "unzipped, it")
        return super().read(size)

    read1 = read
