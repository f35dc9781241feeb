"""The vocabulary that surrounds triggers and values, as regular expressions."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..wordlists import read_wordlists

_ENGLISH = read_wordlists(
    "en/actions.txt",
    "request negation mention question determiner topic joiner other finished link filler "
    "currency number unit day month".split(),
)
_JAPANESE = read_wordlists(
    "ja/actions.txt", "topic other finished link filler currency unit day".split()
)

#: A letter of a script that puts spaces between its words.
LETTER = r"[^\W\d_\u2e80-\uffef]"
_SPACED = re.compile(LETTER)


def any_of(entries: Iterable[str]) -> str:
    """A pattern for any of `entries` as whole words, the longest first."""
    patterns = [_whole(phrase.strip()) for phrase in sorted(entries, key=len, reverse=True)]
    return f"(?:{'|'.join(patterns)})"


def words_of(name: str) -> str:
    """A pattern for any word of the class `name`, in either language."""
    return any_of([*_ENGLISH[name], *_JAPANESE.get(name, ())])


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=1024)
def phrases(declared: tuple[str, ...]) -> re.Pattern[str]:
    """Finds any of the phrases that a host has `declared`."""
    return compiled(any_of(declared))


def _whole(phrase: str) -> str:
    first, *rest = (re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())
    pattern = r"\s+".join([first, *rest])
    if _SPACED.match(phrase[0]):
        # The boundary is tested after the first letter, which lets `re` skip most alternatives.
        pattern = f"{pattern[0]}(?<!{LETTER}.){pattern[1:]}"
    return f"{pattern}(?!{LETTER})" if _SPACED.match(phrase[-1]) else pattern
