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
    nulls,
    places,
    pronouns,
    recalled,
    senses,
    standins,
    tasks,
    vagueness,
    withheld,
)
from .message import Message

Rule = Callable[[Message, Sheet], None]

_ALWAYS = ()
#: In the order of their questions: what was lost comes before what is vague.
_RULES: tuple[tuple[Rule, Iterable[str]], ...] = (
    (nulls.check_nulls, nulls.NULLS),
    (material.read_promises, material.PROMISES),
    (pronouns.read_pronouns, pronouns.REFERRING),
    (followups.read_follow_up, followups.CUES),
    (followups.read_clipped, ("and",)),
    (comparisons.read_comparison, comparisons.CUES),
    (places.read_bare_label, places.LABELS),
    (places.read_places, places.CUES),
    (backward.read_backward, backward.CUES),
    (recalled.read_recalled, recalled.CUES),
    (definites.read_definites, definites.DEFINITE),
    (followups.read_topicless, followups.ASPECTS),
    (material.check_open_ending, _ALWAYS),
    (indefinites.check_unnamed, indefinites.CUES),
    (withheld.check_withheld, withheld.WITHHOLDING),
    (withheld.check_anyone, withheld.ANYONE),
    (tasks.read_task, _ALWAYS),
    (vagueness.check_scope, vagueness.FAR_REACHING),
    (arguments.check_arguments, arguments.FRAMES),
    (standins.check_unstated, standins.UNSTATED),
    (standins.check_recalled, standins.SETTLING),
    (standins.check_quantity, standins.MEASURED),
    (vagueness.check_revision, vagueness.REVISING),
    (conflicts.check_conflicts, conflicts.CUES),
    (senses.check_senses, senses.AMBIGUOUS),
    (form.read_format, form.FORMS),
    (form.read_limits, form.LIMITS),
    (form.read_bans, form.BANNING),
)
#: For each word, the rules that it sets off: one bit for each place in `_RULES`.
_SET_OFF: dict[str, int] = {}
for _place, (_, _words) in enumerate(_RULES):
    for _word in _words:
        _SET_OFF[_word] = _SET_OFF.get(_word, 0) | 1 << _place


def run_rules(message: Message, sheet: Sheet) -> None:
    set_off = reduce(or_, filter(None, map(_SET_OFF.get, message.vocabulary)), 0)
    for clause in message.commands:  # A verb may have been respelt, or joined with its particle.
        set_off |= _SET_OFF.get(clause.verb, 0)
    for rule in _due(set_off):
        rule(message, sheet)


@lru_cache(maxsize=1024)
def _due(set_off: int) -> list[Rule]:
    return [rule for at, (rule, words) in enumerate(_RULES) if not words or set_off >> at & 1]
