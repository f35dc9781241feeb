"""The readers' limits, and the names that people give to columns, labels and roles."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ..resources import read_json


class SizeLimits(NamedTuple):
    file_bytes: int
    unzipped_bytes: int


_SIZES = dict.fromkeys(SizeLimits._fields, int)
_DATA = read_json(
    "logs/reading.json",
    {
        "version": {1},
        "limits": {"command": _SIZES, "page": _SIZES, "*": int},
        "columns": {"*": [str]},
        "encodings": [str],
        "qualifiers": [str],
        "wrappers": [str],
        "labels": {"ask": [str], "act": [str]},
        "roles": {"*": [str]},
    },
)

LIMITS: dict[str, Any] = _DATA["limits"]
COMMAND_SIZES = SizeLimits(**LIMITS["command"])
PAGE_SIZES = SizeLimits(**LIMITS["page"])
#: For each purpose, the names of the columns that serve it, the likeliest first.
COLUMNS: dict[str, list[str]] = _DATA["columns"]
#: The encodings that the page offers. The command takes any that Python knows.
ENCODINGS: list[str] = _DATA["encodings"]
#: Keys under which a JSON object holds its list of records.
WRAPPERS = frozenset(_DATA["wrappers"])

_QUALIFIERS = frozenset(_DATA["qualifiers"])
_LABELS = {word: label for label, words in _DATA["labels"].items() for word in words}
_ROLES = {word: role for role, words in _DATA["roles"].items() for word in words}
_LONGEST_NAME = 80


def plain(name: str) -> str:
    """A name in one spelling: "userPrompt", " USER_PROMPT* " and "User prompt" are the same."""
    return _plain(name) if len(name) <= _LONGEST_NAME else name


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def label_of(value: object) -> str | None:
    """The label that a cell stands for: act or ask."""
    return _LABELS.get(plain(value)) if isinstance(value, str) else None


def role_of(value: object) -> str | None:
    """The role that a speaker's name stands for: user, assistant, system or tool."""
    if not isinstance(value, str):
        return None
    # `plain` parts "ChatGPT" into two words.
    return _ROLES.get(plain(value)) or _ROLES.get(value.strip().casefold())


def columns_for(purpose: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that serve `purpose`, the likeliest first."""
    ranked = [(rank, name) for name in names if (rank := _rank(purpose, name)) is not None]
    return [name for _, name in sorted(ranked, key=lambda pair: pair[0])]


def _rank(purpose: str, name: str) -> int | None:
    known, spelling = COLUMNS[purpose], plain(re.sub(r"(?<=\w)\s*\(.{0,30}\)\s*$", "", name))
    if purpose != "instruction":
        return known.index(spelling) if spelling in known else None
    # "Customer message" and "prompt_text" are names too; "Summarize the text" is not.
    words = [word for word in spelling.split() if word not in _QUALIFIERS]
    if not words or len(words) > 2 or not all(word in known for word in words):
        return None
    return min(map(known.index, words))


def is_known_column(name: str) -> bool:
    return any(_rank(purpose, name) is not None for purpose in COLUMNS)
