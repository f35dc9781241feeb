"""Run those of the rules in `data/rules/english-*.toml` that a message's words set off."""

from collections.abc import Callable
from functools import cache, lru_cache, reduce
from importlib import import_module
from operator import or_
from typing import NamedTuple

from ...errors import DataError
from ..catalogue import BY_FILE
from ..rule import Detector
from ..sheet import Sheet
from ..stakes import RANK, Stakes
from .parse.message import Message
from .patterns import ENGLISH, Shape, condition

#: A rule's function. Its last argument is the words that the rule's entry names in `when`.
Find = Callable[[Message, Sheet, frozenset[str]], None]

#: Patterns are tried on this many tokens.
_FARTHEST = 70


class _Compiled(NamedTuple):
    detector: Detector
    find: Find
    cues: frozenset[str]


def _compile(file: str, detector: Detector) -> _Compiled:
    try:
        if detector.match:
            shape = Shape(*detector.match)
            return _Compiled(detector, _matcher(detector, shape), shape.triggers)
        module, _, name = detector.find.rpartition(".")
        find = getattr(import_module(f".{module}", __package__), name)
        return _Compiled(detector, find, ENGLISH.words(detector.when))
    except (AttributeError, ImportError, KeyError, ValueError) as error:
        problem = f"{error} is not known" if isinstance(error, KeyError) else error
        raise DataError(f"data/rules/{file}: [{detector.name}]: {problem}") from None


def _matcher(detector: Detector, shape: Shape) -> Find:
    only, unless = [*map(condition, detector.only)], [*map(condition, detector.unless)]

    def find(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
        if not shape.has_words_in(message):
            return
        for at, clause in message.each(cues, before=_FARTHEST):
            if (
                all(holds(message, sheet, clause) for holds in only)
                and (tokens := shape(message, at, clause))
                and not any(holds(message, sheet, clause) for holds in unless)
            ):
                span = message.span(*tokens)
                sheet.ask(detector.rule.id, span, detector.parameter, detector.question)

    return find


_RULES = [
    _compile(file, detector)
    for file in ("english-targets.toml", "english-references.toml", "english-request.toml")
    for detector in BY_FILE[file]
    if detector.match or detector.find
]


def _bits(holds: Callable[[_Compiled], bool]) -> int:
    """A set of rules, as one bit for each place in `_RULES`."""
    return sum(1 << at for at, rule in enumerate(_RULES) if holds(rule))


_ALWAYS = _bits(lambda rule: not rule.cues)
#: For each word, the rules that it sets off.
_SET_OFF: dict[str, int] = {}
for _place, _rule in enumerate(_RULES):
    for _word in _rule.cues:
        _SET_OFF[_word] = _SET_OFF.get(_word, 0) | 1 << _place


def run_rules(message: Message, sheet: Sheet) -> None:
    set_off = reduce(or_, filter(None, map(_SET_OFF.get, message.vocabulary)), _ALWAYS)
    for clause in message.commands:  # A verb may have been respelt, or joined with its particle.
        set_off |= _SET_OFF.get(clause.verb, 0)
    due = set_off & _fitting(min(message.size, _FARTHEST), sheet.stakes)
    for detector, find, cues in _listed(due, sheet.disabled):
        sheet.detector = detector
        find(message, sheet, cues)
    sheet.detector = None


@cache
def _fitting(size: int, stakes: Stakes) -> int:
    """The rules that apply to a message of this size and these stakes."""
    return _bits(
        lambda rule: (
            size <= (rule.detector.longest or size) and RANK[stakes] >= RANK[rule.detector.stakes]
        )
    )


@lru_cache(maxsize=1024)
def _listed(due: int, disabled: frozenset[str]) -> list[_Compiled]:
    rules = (rule for at, rule in enumerate(_RULES) if due >> at & 1)
    return [rule for rule in rules if not rule.detector.is_off(disabled)]
