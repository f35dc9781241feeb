"""What a record may be known by, and what a turn says, in one form so that the two can meet.

A mark is a word's sense, a sum ("$120"), a day ("5/21"), a time in minutes ("@480") or a small
number with its label ("size 11"), or the last digits of a card ("..47").
"""

import re
from collections.abc import Iterator, Set
from decimal import Decimal
from functools import lru_cache

from ..values import fold
from ..values.words import WORDS
from .passages import Mention, Passage
from .phrases import Phrases
from .schema import as_number
from .vocabulary import GENERIC, name_words, names_of_code, senses, senses_of

_DATE = re.compile(r"\d{4}-(0[1-9]|1[0-2])-(\d\d)")
_TIME = re.compile(r"(\d\d):(\d\d)(?::\d\d)?(?:\+\d)?")
#: The first name that is listed for each month, by its number.
_MONTHS = {int(number): name for name, number in reversed(WORDS["month"].items())}
#: What follows "ann" in "ann_lee_12" and "ann.lee@example.com", which name no passenger.
_ACCOUNT = re.compile(r"(?:_[a-z]{1,30})?_\d{1,5}\b|[\w.]{0,40}@")
_PRICE = senses("price")
#: As in "the 500 certificate". A smaller number is a count.
_LEAST_BARE_SUM = 20
_LONGEST_DETAIL = 40
_SHORTEST_ENDING = 4


def marks_of_name(folded: str) -> set[str]:
    places = " ".join(names_of_code(folded)) if len(folded) == 3 else ""
    words = senses(f"{folded.replace('_', ' ')} {places}") - GENERIC
    return {word for word in words if len(word) >= (_SHORTEST_ENDING if word.isdigit() else 2)}


def marks_of_leaf(keys: tuple[str, ...], value: object) -> set[str]:
    if (figure := sum_in(keys, value)) is not None:
        return {mark_of_sum(figure)}
    if not isinstance(value, str) or len(value) > _LONGEST_DETAIL or keys[-1] in ("status", "dob"):
        return set()
    if day := _DATE.fullmatch(value):
        return {f"{int(day[1])}/{int(day[2])}", *senses(_MONTHS[int(day[1])])}
    if (minutes := minutes_in(value)) is not None:
        return {f"@{minutes}"}
    if value.isdigit() and len(value) < _SHORTEST_ENDING:
        return {f"{word} {value}" for word in senses_of(name_words(keys[-1]))}
    if value.isdigit() and len(value) == _SHORTEST_ENDING and "last" in keys[-1]:
        return {value, f"..{value[-2:]}", f"..{value[-3:]}"}
    is_a_link = "_" in value and value[-1].isdigit()  # The card that paid for an order.
    return set() if is_a_link or _DATE.match(value) else marks_of_name(fold(value))


def mark_of_sum(figure: Decimal) -> str:
    return f"${figure.normalize():f}"


def sum_in(keys: tuple[str, ...], value: object) -> Decimal | None:
    """A leaf's value, if it is a price or a balance."""
    is_money = isinstance(value, int | float) and any(map(_is_of_money, keys))
    return Decimal(str(value)) if is_money and as_number(value) is not None else None


@lru_cache(maxsize=1024)
def _is_of_money(key: str) -> bool:
    return not _PRICE.isdisjoint(senses_of(name_words(key)))


def minutes_in(value: object) -> int | None:
    time = _TIME.fullmatch(value) if isinstance(value, str) else None
    return 60 * int(time[1]) + int(time[2]) if time else None


def marks_in(turn: Passage) -> dict[str, list[Mention]]:
    if turn.marks is None:
        turn.marks = {}
        for mark, start, end in (*turn.tokens, *_figures_in(turn)):
            if not (mark.isalpha() and _ACCOUNT.match(turn.folded, end)):
                turn.marks.setdefault(mark, []).append(Mention(turn, start, end))
    return turn.marks


def said_in(turn: Passage, marks: Set[str]) -> list[Mention]:
    """Where a turn has any of these marks."""
    said = marks_in(turn) if marks else {}
    return sorted((m for mark in said.keys() & marks for m in said[mark]), key=lambda m: m[1:])


def _figures_in(turn: Passage) -> Iterator[tuple[str, int, int]]:
    yield from ((f"..{m[1]}", *m.span()) for m in Phrases.ends_in.finditer(turn.folded))
    for value in turn.values:
        marks = [f"{day.month}/{day.day}" for day in value.days[:1]]
        if value.kind == "money":
            marks = [mark_of_sum(value.amounts[0])]
        elif value.kind == "time":
            marks = [f"@{reading}" for reading in value.readings]
        elif value.kind in ("number", "quantity"):
            label = senses_of(Mention(turn, value.start, value.end).words_before(1))
            marks = [f"{word} {value.amounts[0]}" for word in label]
            marks += [mark_of_sum(value.amounts[0])] * (value.amounts[0] >= _LEAST_BARE_SUM)
        yield from ((mark, value.start, value.end) for mark in marks)
