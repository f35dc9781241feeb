"""Write a file so that it is replaced only by a complete one."""

import os
import secrets
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .batch_input import STANDARD_INPUT


@contextmanager
def replacing(path: Path, sources: Sequence[Path]) -> Iterator[TextIO]:
    """A draft that takes the place of `path` if the block ends well, and is otherwise deleted."""
    _check(path, sources)
    target = path.resolve()  # Write through a link, and leave the link be.
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    on_terminate = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, on_terminate)


def _check(path: Path, sources: Sequence[Path]) -> None:
    if not path.exists():
        if not path.resolve().parent.is_dir():
            raise InputError(f"{path}: there is no such folder to save in")
        return
    if not path.is_file():
        raise InputError(f"{path} is not a file that can be replaced. Choose another output.")
    for source in sources:
        status = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else source.stat()
        if os.path.samestat(status, path.stat()):
            raise InputError(f"{path} is an input, and is left as it is. Choose another output.")
