"""The readers' limits, and the names that people give to columns, labels and roles."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..resources import read_json

_SIZES, _WORDS = {"file_bytes": int, "unzipped_bytes": int}, {"*": [str]}
DATA: dict[str, Any] = read_json(
    "logs/reading.json",
    {"version": {1}, "limits": {"command": _SIZES, "page": _SIZES, "*": int}, "*": [str]}
    | dict.fromkeys(("columns", "labels", "roles"), _WORDS)
    | {name: {"*": str} for name in ("not_text", "office_parts", "call_rules")},
)
LIMITS: dict[str, Any] = DATA["limits"]
#: For each purpose, the names of the columns that serve it, the likeliest first.
COLUMNS: dict[str, list[str]] = DATA["columns"]
_LABELS = {word: label for label, words in DATA["labels"].items() for word in words}
_ROLES = {word: role for role, words in DATA["roles"].items() for word in words}


def plain(name: str) -> str:
    """A name in one spelling: "userPrompt", " USER_PROMPT* " and "User prompt" are the same."""
    return _plain(name) if len(name) <= 80 else name


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def label_of(value: object) -> str | None:
    """The label that a cell stands for: act or ask."""
    return _LABELS.get(plain(value)) if isinstance(value, str) else None


def role_of(value: object) -> str | None:
    """The role that a speaker's name stands for. `plain` alone would part "ChatGPT" in two."""
    name = value if isinstance(value, str) else ""
    return _ROLES.get(plain(name)) or _ROLES.get(name.strip().casefold())


def truth_of(value: object) -> bool | None:
    """Whether a cell says yes or no, if it says either."""
    word = plain(str(value).lower())
    return True if word in DATA["yes"] else False if word in DATA["no"] else None


def columns_for(purpose: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that serve `purpose`, the likeliest first."""
    ranks = {name: rank for name in names if (rank := _rank(purpose, name)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def _rank(purpose: str, name: str) -> int | None:
    known, spelling = COLUMNS[purpose], plain(re.sub(r"(?<=\w)\s*\(.{0,30}\)\s*$", "", name))
    if purpose != "instruction":
        spelling = spelling if spelling in known else re.sub(" (utc|gmt)$", "", spelling)
        return known.index(spelling) if spelling in known else None
    # "Customer message" and "prompt_text" are names too; "Summarize the text" is not.
    words = [word for word in spelling.split() if word not in DATA["qualifiers"]]
    return min(map(known.index, words)) if 0 < len(words) < 3 and {*words} <= {*known} else None


def is_known_column(name: str) -> bool:
    return any(_rank(purpose, name) is not None for purpose in COLUMNS)
