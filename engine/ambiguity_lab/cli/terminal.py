"""What the commands' output has in common."""

import io
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

STATE_STYLES = {
    "PENDING_SPECIFICATION": "red",
    "CLARIFICATION_REQUIRED": "yellow",
    "READY_WITH_DISCLOSED_ASSUMPTION": "cyan",
    "READY": "green",
}


class _Outlet(io.FileIO):
    """An output whose reader may leave, as `head` does. What is written after that is dropped."""

    unread = False

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.unread else super().write(data)
        except OSError as error:
            self.unread = True  # So that a full disk, too, is reported only once.
            if isinstance(error, BrokenPipeError):
                return len(data)
            raise


def open_streams() -> None:
    """Make the standard streams safe to use, so that a closed one leaves the exit status as it is.

    Files and pipes get UTF-8; a terminal gets escapes for what it cannot show.
    """
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, "r+", errors="ignore"))  # noqa: PTH123, SIM115
        elif name == "stdin" or stream is not getattr(sys, f"__{name}__"):
            continue
        elif stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        else:
            outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            at_once = stream.line_buffering or stream.write_through
            setattr(sys, name, io.TextIOWrapper(outlet, "utf-8", "backslashreplace", None, at_once))


def reader_left() -> bool:
    """Whether nobody reads standard output any more."""
    return bool(getattr(getattr(getattr(sys.stdout, "buffer", None), "raw", None), "unread", False))


def describe(error: Exception) -> str:
    """An error's message. That of an `OSError` names the file and leaves out the error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup or emoji codes in what it prints."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
