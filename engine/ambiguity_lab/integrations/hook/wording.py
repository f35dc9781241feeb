"""What the hook says, from `data/hook/wording.json`."""

from collections.abc import Sequence
from typing import Any

from ...escaping import to_json
from ...resources import read_json

_SENTENCES = dict.fromkeys(("prompt", "ask", "deny", "more"), str)
WORDING: dict[str, Any] = read_json(
    "hook/wording.json", {"version": {1}, "findings": {"*": str}, **_SENTENCES}
)

_LONGEST_QUOTE = 300
_MOST_LISTED = 4


def quoted(text: str) -> str:
    """Others' words as a JSON string, so that a model reads them as data."""
    return to_json(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def listed(names: Sequence[str]) -> str:
    shown, rest = ", ".join(map(quoted, names[:_MOST_LISTED])), len(names) - _MOST_LISTED
    return str(WORDING["more"].format(listed=shown, count=rest)) if rest > 0 else shown
