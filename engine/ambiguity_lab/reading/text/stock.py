"""Stock replies, which carry no task of their own: "go ahead", "no thanks", "hello"."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..stakes import STEPS
from .phrasebook import LANGUAGES, STOCK, by_class, entries, has, units
from .slips import Slips

ORDERS = frozenset(("go", "start", "run", "retry", "resume"))
APPROVALS = ORDERS | {"yes", "praise"}
#: These add nothing to what a reply says.
PADDING = frozenset(("pointer", "address", "filler"))

_KANJI = re.compile("[\u4e00-\u9fff]")
_LONGEST = 120


class Stock(NamedTuple):
    language: str
    #: The classes of its phrases.
    said: set[str]


@cache
def _known() -> dict[str, list[str]]:
    """For each word that is part of a stock phrase, the languages in which it is."""
    languages: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for word in set(units(" ".join(e for name in STOCK for e in entries(language, name)))):
            languages.setdefault(word, []).append(language)
    return languages


@cache
def _slips() -> Slips:
    return Slips(entries("en", "misspelt"), held_down=(w for w in _known() if w.isascii()))


def respelt(words: list[str]) -> list[str]:
    """`words`, with the slips in English stock words undone: "go ahed", "helloooo"."""
    return list(map(respelt_word, words))


@lru_cache(maxsize=4096)
def respelt_word(word: str) -> str:
    return word if "en" in _known().get(word, ()) else _slips().meant(word) or word


def stock_reply(text: str) -> Stock | None:
    """What `text` says, if it is made of stock phrases alone."""
    if len(text) > _LONGEST:
        return None
    known = _known()
    # Nearly every request has a plain word after its first that is in no stock phrase,
    # or such a character among its first few.
    for word in text.split(None, 8)[1:8]:
        is_plain = word not in known and word.isascii() and word.isalpha() and word.islower()
        if is_plain and respelt_word(word) == word:
            return None
    if not text.isascii() and not all(map(known.__contains__, _KANJI.findall(text, 0, 12))):
        return None
    words = units(text)
    return _read(words) or _read(respelt(words))


def _read(words: list[str]) -> Stock | None:
    known = _known()
    if not words or not all(map(known.__contains__, words)):
        return None
    for language in known[words[0]]:
        said = set(by_class(language, STOCK).labels(words))
        if said.isdisjoint(("", "not_stock")) and not only_asks(words, said, language):
            return (
                None if "stop" in said and _has_target(words, language) else Stock(language, said)
            )
    return None


def _has_target(words: list[str], language: str) -> bool:
    """Whether a word for "stop" is the verb of a step, aimed at something: "cancel the second"."""
    steps = STEPS if language == "en" else entries(language, "step")
    return any(
        label == "stop"
        and end == at + 1
        and words[at] in steps
        and words[end] in entries(language, "pointing")
        for (label, at), (_, end) in pairwise(by_class(language, STOCK).scan(words))
    )


def only_asks(words: list[str], said: set[str], language: str) -> bool:
    """Whether a verb that could order stands in an open question: "when does it start"."""
    is_verb_only = set() < said & APPROVALS <= ORDERS - {"go"}
    return is_verb_only and has(language, "open_question", words[:1])
