"""The formats that the rules know by name."""

from functools import cache

from .text.negation import is_negated
from .text.phrasebook import Phrases, units
from .wordlists import read_wordlists


@cache
def _formats() -> Phrases:
    files = ("en/nouns.txt", "ja/words.txt")
    names = {word: name for file in files for word, name in read_wordlists(file)["format"].items()}
    return Phrases(names)


def format_named(text: str) -> str:
    """The one format that `text` asks for, or "": "a table please" gives "table"."""
    found = set(_formats().found(units(text[:200])))
    return found.pop() if len(found) == 1 and not is_negated(text[:200]) else ""
