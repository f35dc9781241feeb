"""The English rules in their order, each with the words without which it has nothing to find."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_

from ..sheet import Sheet
from . import (
    arguments,
    backward,
    comparisons,
    conflicts,
    definites,
    followups,
    form,
    indefinites,
    material,
    places,
    pronouns,
    recalled,
    senses,
    standins,
    tasks,
    vagueness,
)
from .message import Message

Rule = Callable[[Message, Sheet], None]

_ALWAYS = ()
#: In the order of their questions: what was lost comes before what is vague.
_RULES: tuple[tuple[Rule, Iterable[str]], ...] = (
    (material.read_promises, material.PROMISES),
    (pronouns.read_pronouns, pronouns.REFERRING),
    (followups.read_follow_up, followups.CUES),
    (comparisons.read_comparison, comparisons.CUES),
    (places.read_bare_label, _ALWAYS),
    (places.read_places, places.CUES),
    (backward.read_backward, backward.CUES),
    (recalled.read_recalled, recalled.CUES),
    (definites.read_definites, definites.DEFINITE),
    (followups.read_topicless, followups.ASPECTS),
    (material.check_open_ending, _ALWAYS),
    (indefinites.check_unnamed, indefinites.CUES),
    (indefinites.check_withheld, indefinites.WITHHOLDING),
    (indefinites.check_anyone, indefinites.ANYONE),
    (tasks.read_task, _ALWAYS),
    (vagueness.check_scope, _ALWAYS),
    (arguments.check_arguments, _ALWAYS),
    (standins.check_unstated, standins.UNSTATED),
    (standins.check_recalled, standins.SETTLING),
    (standins.check_quantity, standins.MEASURED),
    (vagueness.check_revision, _ALWAYS),
    (conflicts.check_conflicts, conflicts.CUES),
    (senses.check_senses, senses.AMBIGUOUS),
    (form.read_format, _ALWAYS),
    (form.read_limits, _ALWAYS),
)
#: For each word, the rules that it sets off: one bit for each place in `_RULES`.
_SET_OFF: dict[str, int] = {}
for _place, (_, _words) in enumerate(_RULES):
    for _word in _words:
        _SET_OFF[_word] = _SET_OFF.get(_word, 0) | 1 << _place


def run_rules(message: Message, sheet: Sheet) -> None:
    for rule in _due(reduce(or_, filter(None, map(_SET_OFF.get, message.vocabulary)), 0)):
        rule(message, sheet)


@lru_cache(maxsize=1024)
def _due(set_off: int) -> list[Rule]:
    return [rule for at, (rule, words) in enumerate(_RULES) if not words or set_off >> at & 1]
