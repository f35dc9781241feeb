"""What the commands' output has in common."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

STATE_STYLES = {
    "PENDING_SPECIFICATION": "red",
    "CLARIFICATION_REQUIRED": "yellow",
    "READY_WITH_DISCLOSED_ASSUMPTION": "cyan",
    "READY": "green",
}


def describe(error: Exception) -> str:
    """An error's message. That of an `OSError` names the file and leaves out the error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup or emoji codes in what it prints."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
