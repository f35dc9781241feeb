"""Print users' text as text, whatever it holds."""

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

STATE_STYLES = {
    "PENDING_SPECIFICATION": "red",
    "CLARIFICATION_REQUIRED": "yellow",
    "READY_WITH_DISCLOSED_ASSUMPTION": "cyan",
    "READY": "green",
}

# Controls, line separators, the marks that reorder a line, and halves of surrogate pairs.
_BEYOND_ASCII = "\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE = re.compile(f"[\x00-\x1f{_BEYOND_ASCII}]")
_UNSAFE_IN_JSON = re.compile(f"[{_BEYOND_ASCII}]")


def safe(text: str) -> str:
    r"""`text` on one line, with all that a terminal would obey spelt out, as in `\x1b` or `\n`."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def to_json(value: object, indent: int | None = None) -> str:
    """JSON that keeps its letters readable, and is safe on a terminal and in UTF-8."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def describe(error: Exception) -> str:
    """An error's message. That of an `OSError` names the file and leaves out the error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup or emoji codes in what it prints."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
