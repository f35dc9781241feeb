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
from ..logs.archives import NO_LOG, sift
from ..logs.reader import Log
from ..logs.rows import BadRow, Choices, Layout, Row
from .terminal import console

STANDARD_INPUT = Path("-")
_FILES_NAMED = 20
_ROWS_PER_UPDATE = 200
_BAD_ROWS_ON_A_TERMINAL = 20


class Inputs:
    """The rows of several files, in order. Use it in a `with` block, which shows the bar."""

    def __init__(self, paths: Sequence[Path], choices: Choices, *, bar: bool = True) -> None:
        self.layouts: list[Layout] = []
        self.paths = [file for path in paths for file in self._files(path)]
        self._named = set(paths)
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
                name = "stdin" if path == STANDARD_INPUT else str(path)
                log = Log(stream, name, self._choices, among=path not in self._named)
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

    def _files(self, path: Path) -> list[Path]:
        if path == STANDARD_INPUT or not path.is_dir():
            return [path]
        found = sift(
            [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
        )
        if not any(found.values()):
            raise InputError(f"{path}: the folder holds no text, CSV, JSON or zip file")
        others = [str(path / name) for name, wanted in found.items() if not wanted]
        self.layouts += [Layout(file=name, skipped=NO_LOG) for name in others]
        return [path / name for name, wanted in found.items() if wanted]

    def sources(self) -> list[str]:
        """How each file was read. Of many that were read or skipped alike, the first are named."""
        alike: dict[str, list[str]] = {}
        for layout in sorted(self.layouts, key=lambda layout: bool(layout.skipped)):
            alike.setdefault(str(layout), []).append(layout.file)
        lines = []
        for how, names in alike.items():
            more = f" and {len(names) - _FILES_NAMED:,} more" if names[_FILES_NAMED:] else ""
            lines.append(f"{', '.join(names[:_FILES_NAMED])}{more}: {how}")
        return lines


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
