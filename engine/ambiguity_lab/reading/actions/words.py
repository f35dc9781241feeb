"""The vocabulary that surrounds triggers and values, as regular expressions."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..wordlists import read_wordlists

_ENGLISH = read_wordlists(
    "en/actions.txt",
    "request mention question determiner topic joiner other finished link filler "
    "declining aside alternative owing label".split(),
)
_JAPANESE = read_wordlists("ja/actions.txt", "topic other finished link filler alternative".split())

#: A Latin, Greek or Cyrillic letter. Elsewhere a word may stand with no space around it. The range
#: is kept small and is used sparingly, since `re` compiles one a code point at a time.
LETTER = r"(?-i:[A-Za-z\u00c0-\u024f\u0370-\u052f])"
_SPACED = re.compile(LETTER)


def any_of(entries: Iterable[str]) -> str:
    """A pattern for any of `entries` as whole words, the longest first."""
    by_edges: dict[tuple[str, str], list[str]] = {}
    for entry in sorted(map(str.strip, entries), key=len, reverse=True):
        start = f"(?<!{LETTER})" if _SPACED.match(entry[0]) else ""
        end = f"(?!{LETTER})" if _SPACED.match(entry[-1]) else ""
        words = (re.sub("['’]", "['’]", re.escape(word)) for word in entry.split())
        by_edges.setdefault((start, end), []).append(r"\s+".join(words))
    groups = (f"{start}(?:{'|'.join(group)}){end}" for (start, end), group in by_edges.items())
    return f"(?:{'|'.join(groups)})"


def words_of(name: str) -> str:
    """A pattern for any word of the class `name`, in either language."""
    return any_of([*_ENGLISH[name], *_JAPANESE.get(name, ())])


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=1024)
def phrases(declared: tuple[str, ...]) -> re.Pattern[str]:
    """Finds any of the phrases that a host has `declared`."""
    return compiled(any_of(declared))
