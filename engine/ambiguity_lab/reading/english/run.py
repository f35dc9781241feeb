"""Run those of the rules in `data/rules/english-*.toml` that a message's words set off."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from ...errors import DataError
from ..catalogue import BY_FILE
from ..rule import Detector
from ..sheet import Sheet
from ..sieve import Demand, Sieve
from ..stakes import RANK, Stakes
from .conditions import condition
from .parse.message import Message
from .patterns import ENGLISH, Shape

#: A rule's function. Its last argument is the words that the rule's entry names in `when`.
Find = Callable[[Message, Sheet, frozenset[str]], None]

#: Patterns are tried on this many tokens.
_FARTHEST = 70


class _Compiled(NamedTuple):
    detector: Detector
    find: Find
    cues: frozenset[str]
    demands: list[Demand]


def _compile(file: str, detector: Detector) -> _Compiled:
    try:
        if detector.match:
            shape = Shape(*detector.match)
            return _Compiled(detector, _matcher(detector, shape), shape.triggers, shape.demands)
        module, _, name = detector.find.rpartition(".")
        find = getattr(import_module(f".{module}", __package__), name)
        cues = ENGLISH.words(detector.when)
        return _Compiled(detector, find, cues, [[cues] if cues else []])
    except (AttributeError, ImportError, KeyError, ValueError) as error:
        problem = f"{error} is not known" if isinstance(error, KeyError) else error
        raise DataError(f"data/rules/{file}: [{detector.name}]: {problem}") from None


def _matcher(detector: Detector, shape: Shape) -> Find:
    only, unless = [*map(condition, detector.only)], [*map(condition, detector.unless)]

    def find(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
        for at, clause in message.each(cues, before=_FARTHEST):
            if (
                all(holds(message, sheet, clause) for holds in only)
                and (tokens := shape(message, at, clause))
                and not any(holds(message, sheet, clause) for holds in unless)
            ):
                span = message.span(*tokens)
                sheet.ask(detector.rule.id, span, detector.parameter, detector.question)

    return find


class RuleSet:
    """The rules of some files, which run in the order that they are written."""

    def __init__(self, *files: str) -> None:
        entries = ((file, detector) for file in files for detector in BY_FILE[file])
        rules = [_compile(file, entry) for file, entry in entries if entry.match or entry.find]
        self._sieve = Sieve([(rule, rule.demands) for rule in rules])

    def run(self, message: Message, sheet: Sheet) -> None:
        words = message.vocabulary
        for clause in message.commands:
            if clause.verb not in words:  # It was respelt, or joined with its particle.
                words |= {clause.verb}
        fitting = _fitting(self._sieve, min(message.size, _FARTHEST), sheet.stakes, sheet.disabled)
        for detector, find, cues, _ in self._sieve.sift(words, fitting):
            sheet.detector = detector
            find(message, sheet, cues)
        sheet.detector = None


@lru_cache(maxsize=1024)
def _fitting(sieve: Sieve[_Compiled], size: int, stakes: Stakes, disabled: frozenset[str]) -> int:
    """The rules that are on, and apply to a message of this size and these stakes."""

    def fits(rule: _Compiled) -> bool:
        entry = rule.detector
        is_due = size <= (entry.longest or size) and RANK[stakes] >= RANK[entry.stakes]
        return is_due and not entry.is_off(disabled)

    return sieve.choose(fits)
