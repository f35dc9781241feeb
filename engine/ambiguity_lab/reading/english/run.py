"""The English rules in their order, each with the words without which it has nothing to find."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_

from ..sheet import Sheet
from .parse.message import Message
from .references import (
    comparisons,
    definites,
    earlier_mentions,
    follow_ups,
    list_entries,
    promised_material,
    pronouns,
    shared_past,
    unnamed,
    withheld,
)
from .request import arguments, contradictions, form, nulls, senses, standins, tasks, vagueness

Rule = Callable[[Message, Sheet], None]

_ALWAYS = ()
#: In the order of their questions: what was lost comes before what is vague.
_RULES: tuple[tuple[Rule, Iterable[str]], ...] = (
    (nulls.check_nulls, nulls.NULLS),
    (promised_material.read_promises, promised_material.PROMISES),
    (pronouns.read_pronouns, pronouns.REFERRING),
    (follow_ups.read_follow_up, follow_ups.CUES),
    (follow_ups.read_clipped, ("and",)),
    (comparisons.read_comparison, comparisons.CUES),
    (list_entries.read_bare_label, list_entries.LABELS),
    (list_entries.read_places, list_entries.CUES),
    (earlier_mentions.read_backward, earlier_mentions.CUES),
    (shared_past.read_recalled, shared_past.CUES),
    (definites.read_definites, definites.DEFINITE),
    (follow_ups.read_topicless, follow_ups.ASPECTS),
    (promised_material.check_open_ending, _ALWAYS),
    (unnamed.check_unnamed, unnamed.CUES),
    (withheld.check_withheld, withheld.WITHHOLDING),
    (withheld.check_anyone, withheld.ANYONE),
    (tasks.read_task, _ALWAYS),
    (vagueness.check_scope, vagueness.FAR_REACHING),
    (arguments.check_arguments, arguments.FRAMES),
    (standins.check_unstated, standins.UNSTATED),
    (standins.check_recalled, standins.SETTLING),
    (standins.check_quantity, standins.MEASURED),
    (vagueness.check_revision, vagueness.REVISING),
    (contradictions.check_conflicts, contradictions.CUES),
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
