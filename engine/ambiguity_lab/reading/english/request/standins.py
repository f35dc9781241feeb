"""Words that hold the place of a value that is not said: "the new price", "some shares"."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import OPENING, Message
from ..words import Cues, Grammar, Nouns, Verbs, singular, verb_base

UNSTATED = frozenset(Cues.unstated)
SETTLING = frozenset(Verbs.settling)
MEASURED = frozenset(Nouns.measured)

_BEFORE_VALUE = ("to", "with", "use", "at")
_FARTHEST = 2 * OPENING
#: How many words may stand between a noun and the verb or the quantifier that goes with it.
_REACH = 4


def check_unstated(message: Message, sheet: Sheet) -> None:
    """Flag "the new value" and "the needed fix"."""
    words, history = message.words, sheet.history
    for at, clause in message.each(UNSTATED, before=_FARTHEST):
        is_object = clause.verb and at > clause.head + 1 and words[at - 1] in Grammar.definite
        if sheet.material or not is_object:
            continue
        phrase = message.noun_phrase(at + 1, clause)
        span = message.span(at - 1, phrase.end)
        is_wanted = (
            singular(words[phrase.end - 1]) in Nouns.value and words[at - 2] in _BEFORE_VALUE
        )
        is_given = message.pins_down(phrase.end, phrase.end + 3) or history.figures
        if phrase.noun in Nouns.work and not message.has_identifier and not history.substance:
            sheet.ask("revision.no_goal", span, "revision_goal", "referent")
        elif is_wanted and not is_given:
            sheet.ask("argument.new_value", span, "new_value", "referent")


def check_recalled(message: Message, sheet: Sheet) -> None:
    """Flag "at the price she proposed": a value that was settled out of the agent's hearing."""
    for at, clause in message.each(SETTLING, before=_FARTHEST):
        if not message.requests or sheet.has_gap() or message.pins_down(at + 1, clause.end):
            continue
        start = _value_before(message, at, clause)
        if start and not (sheet.history.substance or sheet.history.figures):
            sheet.ask("argument.new_value", message.span(start, at + 1), "new_value", "referent")


def _value_before(message: Message, verb: int, clause: Clause) -> int | None:
    """Where a phrase such as "the price" begins, if a subject and then `verb` follow it."""
    for start in range(max(clause.start + 1, verb - _REACH - 2), verb - 2):
        if message.words[start] == "the" and message.words[start - 1] in (*_BEFORE_VALUE, "for"):
            nouns = message.words[start + 1 : min(start + 3, verb - 1)]
            return start if any(noun in Nouns.value for noun in nouns) else None
    return None


def check_quantity(message: Message, sheet: Sheet) -> None:
    """Flag "a purchase of some shares", where a figure has to be entered."""
    words = message.words
    for at, clause in message.each(MEASURED, before=_FARTHEST):
        lead = range(max(clause.start, at - _REACH), at)
        start = next((place for place in lead if words[place] in Cues.some), None)
        if start is None or message.has_figure(start, at) or sheet.has_gap():
            continue
        verbs = map(verb_base, words[max(clause.start, start - _REACH) : start])
        needs_figure = any(verb in Verbs.pay or verb in Verbs.metering for verb in verbs)
        if needs_figure and message.requests and not (message.is_general or sheet.history.figures):
            sheet.ask("argument.amount", message.span(start, at + 1), "amount", "amount")
