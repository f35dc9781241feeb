"""The words and limits that the check of a call reads, and how words are compared."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ...resources import read_json
from ..wordlists import WordLists, Words

LIMITS: dict[str, int] = read_json("calls/limits.json", {"*": int})
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")

_NAME_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W\d_A-Z]+|[A-Z]")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed)$")


class _Words(WordLists):
    empty: Words
    generic: Words
    kinds: Words
    heading: Words
    setting: Words
    judgement: Words
    secret: Words
    placeholder: Words
    neutral: Words
    switch: Words
    synonyms: Words
    meanings: Words
    correction: Words
    addition: Words
    wondering: Words
    confirming: Words
    offering: Words
    moving_on: Words
    denial: Words
    failure: Words
    universal: Words
    selector: Words
    narrowing: Words
    filter: Words
    omitting: Words
    bounding: Words
    naming: Words
    summing: Words
    counts: Words
    making: Words
    tool_verbs: Words
    noun_or_verb: Words
    handing: Words
    human: Words
    spelling: Words
    zone: Words
    opening: Words
    keeping: Words
    calling_off: Words
    passing: Words
    wanting: Words
    balking: Words
    welcoming: Words
    affirming: Words
    directing: Words
    oneself: Words
    adjusting: Words
    in_full: Words
    dating: Words
    to_name: Words
    step_nouns: Words
    light_verbs: Words
    going: Words
    restricting: Words
    excepting: Words
    no_label: Words
    commands: Words
    awaiting: Words
    requesting: Words
    degree: Words
    sharing: Words
    subtracting: Words
    counting: Words
    next_day: Words
    naming_keys: Words
    places: Words
    sought: Words
    excluding: Words
    forbidding: Words
    leading: Words
    removing: Words
    clause_opening: Words
    for_now: Words
    choosing: Words
    carrying_out: Words
    comparing: Words
    ended: Words
    introducing: Words
    ticker: Words
    by_a_person: Words
    before_a_day: Words
    before_a_count: Words
    after_a_count: Words
    settling: Words
    opting: Words
    compounds: Words


class _Codes(WordLists):
    airport: Words
    city: Words
    state: Words
    country: Words
    language: Words


WORDS = _Words("en/calls.txt")
_CODES = _Codes("en/call_codes.txt")


@cache
def cue(name: str) -> re.Pattern[str]:
    """Finds any entry of the class `name` as whole words, in folded text."""
    longest_first = sorted(WORDS.classes[name], key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?![\w'])")


def names_of_code(code: str) -> list[str]:
    """What an airport's, state's, country's or language's code stands for; a city's nicknames."""
    tables = _CODES.classes.values()
    return [name for table in tables if code in table for name in table[code].split("|")]


@lru_cache(maxsize=256)
def codes_of_city(city: str) -> list[str]:
    """The codes of its airports, which people also use for the city itself."""
    return [code for code, names in AIRPORTS.items() if names.partition("|")[0] == city]


def name_words(name: str) -> list[str]:
    """The words of a name in code: "pageSize" and "page_size" give "page" and "size"."""
    return list(_name_words(name[: LIMITS["name_characters"]]))


@lru_cache(maxsize=4096)
def _name_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _NAME_PART.findall(name))


def singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    plural = len(word) > 2 and word[-1] == "s" and word[-2] not in "su"
    return word[:-1] if plural else word


def stem(word: str) -> str:
    """A folded word without its ending, so that "cancelled" and "cancels" meet."""
    word = word.removesuffix("'s").replace("'", "")
    if not word.isalpha():
        return word
    word = _ENDING.sub("", singular(word))
    if len(word) > 3:
        word = word.removesuffix("e")
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


_SYNONYMS = {stem(word): stem(head) for word, head in WORDS.synonyms.items()}


@lru_cache(maxsize=16384)
def sense(word: str) -> str:
    """What a folded word has in common with its other forms and its synonyms; "" if it is empty."""
    if word.replace("'", "") in WORDS.empty or word.removesuffix("'s") in WORDS.empty:
        return ""
    root = stem(word[:40])
    return _SYNONYMS.get(root, root)


def senses(folded: str) -> set[str]:
    return set(map(sense, WORD.findall(folded))) - {""}


def is_short_for(one: str, other: str) -> bool:
    """Whether one sense opens the other: "prod" and "production", "deliver" and "delivery"."""
    return min(len(one), len(other)) >= 4 and (one.startswith(other) or other.startswith(one))


def senses_of(words: Iterable[str]) -> set[str]:
    return set(map(sense, words)) - {""}


GENERIC = senses_of(WORDS.generic)
FOR_NOW = senses_of(WORDS.for_now)
AIRPORTS = _CODES.airport
#: The words in the names of cities.
PLACES = senses(" ".join(_CODES.airport.values()))
