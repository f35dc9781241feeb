"""The words of values in every language, and the folded text in which they are sought."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from unicodedata import category, combining, normalize

from ..wordlists import Words, read_wordlists

_CLASSES = (
    "number scale ordinal pair pointing currency subunit unit size counted_by_article "
    "counter month before_month weekday near_day shift until after_day day_part named_time ending"
).split()
_LANGUAGES = [read_wordlists(f"{code}/values.txt", _CLASSES) for code in ("en", "ja")]

WORDS: dict[str, Words] = {
    name: {word: meaning for lists in _LANGUAGES for word, meaning in lists.get(name, {}).items()}
    for name in _CLASSES
}
CURRENCY_SIGNS = (
    "".join(w for w in WORDS["currency"] if len(w) == 1 and category(w) == "Sc") + "￥＄"
)


def one_of(words: Iterable[str]) -> str:
    """A pattern for any of `words`, the longest first. One in Latin letters must end a word."""
    ordered = sorted(words, key=len, reverse=True)
    return rf"(?:{'|'.join(map(re.escape, ordered))})(?!(?<=[a-z])[a-z])"


def lazy(source: str) -> Callable[[], re.Pattern[str]]:
    """A pattern that is compiled on first use, in which `<month>` is any word of that class."""

    @cache
    def compiled() -> re.Pattern[str]:
        filled = re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: one_of(WORDS[name[1]]), source)
        return re.compile(filled, re.ASCII)

    return compiled


def fold(text: str) -> str:
    """`text` in lower case, with plain letters, digits and spaces, each still in its place."""
    if text.isascii():
        return text.lower()
    return text.translate({ord(character): _fold(character) for character in set(text)})


def _fold(character: str) -> str:
    base, *marks = list(normalize("NFKD", character))
    if (base.isascii() or category(base) == "Sc") and all(map(combining, marks)):
        return base.lower()
    if character in "‐‑‒–−":
        return "-"
    return "'" if character in "‘’" else character.lower()[0]
