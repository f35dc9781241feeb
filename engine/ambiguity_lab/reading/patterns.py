"""Read the files of regular expressions under `data/lexicon/`.

A file has `[name]` headings, each followed by alternatives, one a line. `# ` starts a comment.
"""

import re

from ..errors import DataError
from ..resources import read_text, require
from .values import CURRENCY_SIGNS

Pattern = re.Pattern[str]

_HEADING = re.compile(r"\[([a-z_]{3,})\]")


class Patterns:
    """Subclass this to load a file: each annotated name becomes the pattern of that name."""

    def __init_subclass__(cls, file: str) -> None:
        path = f"lexicon/{file}"
        groups: dict[str, list[str]] = {}
        current: list[str] = []
        for line in map(str.strip, read_text(path).splitlines()):
            if heading := _HEADING.fullmatch(line):
                current = groups[heading[1]] = []
            elif line and not line.startswith("# "):
                current.append(line)
        wrong = sorted(groups.keys() ^ cls.__annotations__.keys())
        require(not wrong, path, f"missing or unknown patterns: {', '.join(wrong)}")
        for name, alternatives in groups.items():
            try:
                setattr(
                    cls, name, re.compile("|".join(alternatives).replace("<sign>", CURRENCY_SIGNS))
                )
            except re.error as error:
                raise DataError(f"data/{path}: [{name}]: {error}") from error
