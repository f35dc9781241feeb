"""The files that `batch` and `evaluate` read, with a progress bar and a report of bad rows."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Self

from rich.progress import Progress, TextColumn

from ..errors import InputError
from ..escaping import safe
from ..logs.archives import logs_among
from ..logs.reader import Log
from ..logs.rows import BadRow, Choices, Layout, Row
from .terminal import console

STANDARD_INPUT = Path("-")
_ROWS_PER_UPDATE = 200
_BAD_ROWS_ON_A_TERMINAL = 20


class Inputs:
    """The rows of several files, in order. Use it in a `with` block, which shows the bar."""

    def __init__(self, paths: Sequence[Path], choices: Choices, *, bar: bool = True) -> None:
        self.paths = [file for path in paths for file in _files(path)]
        self.layouts: list[Layout] = []
        self.bad_rows = 0
        self._choices = choices
        self._sizes = [1 if path == STANDARD_INPUT else path.stat().st_size for path in self.paths]
        self._progress = Progress(
            *Progress.get_default_columns()[1:],
            TextColumn("{task.fields[rows]:,} rows; Ctrl-C cancels"),
            console=console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not (bar and sys.stderr.isatty()),
        )
        self._task = self._progress.add_task("", total=sum(self._sizes), rows=0)

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def __iter__(self) -> Iterator[Row | BadRow]:
        count = finished = 0
        for path, size in zip(self.paths, self._sizes, strict=True):
            with _seekable(path) as stream:
                log = Log(stream, "stdin" if path == STANDARD_INPUT else str(path), self._choices)
                for row in log:
                    yield row
                    count += 1
                    if count % _ROWS_PER_UPDATE == 0:
                        done = finished + log.progress * size
                        self._progress.update(self._task, completed=done, rows=count)
            self.layouts += log.layouts
            finished += size

    def report(self, row: BadRow) -> None:
        """Count a bad row, and name it on standard error."""
        self.bad_rows += 1
        if self.bad_rows <= _BAD_ROWS_ON_A_TERMINAL or not sys.stderr.isatty():
            print(f"bad row: {safe(str(row))}", file=sys.stderr)
        elif self.bad_rows == _BAD_ROWS_ON_A_TERMINAL + 1:
            print("More bad rows follow. Add 2> bad-rows.txt to list them all.", file=sys.stderr)


def _files(path: Path) -> list[Path]:
    if path == STANDARD_INPUT or not path.is_dir():
        return [path]
    names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    if not (logs := logs_among(names, archives=True)):
        raise InputError(f"{path}: the folder holds no text, CSV, JSON or zip file")
    return [path / name for name in logs]


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """The readers look ahead, so a pipe is first copied to a temporary file."""
    piped = path == STANDARD_INPUT
    with open(sys.stdin.fileno() if piped else os.fspath(path), "rb", closefd=not piped) as stream:
        if stream.seekable() and not piped:
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            yield copy
