"""Words that hold the place of a value that is not said: "the new price", "some shares"."""

from ..sheet import Sheet
from .clauses import Clause
from .message import OPENING, Message
from .words import Cues, Grammar, Nouns, Verbs, singular, verb_base

_UNSTATED = frozenset(Cues.unstated)
_VALUES = frozenset(Nouns.value) - {"one"}
_MEASURED = frozenset(Nouns.measured)
_BEFORE_VALUE = ("to", "with", "use", "at", "for")
_FARTHEST = 2 * OPENING
#: How many words may stand between a verb or a quantifier and the noun that it governs.
_REACH = 4


def check_stand_ins(message: Message, sheet: Sheet) -> None:
    if not message.requests or sheet.has_gap():
        return
    for words, check in (
        (_UNSTATED, _check_unstated),
        (_VALUES, _check_recalled),
        (_MEASURED, _check_quantity),
    ):
        for at, clause in message.each(words, before=_FARTHEST):
            check(message, sheet, at, clause)


def _check_unstated(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Flag "the new value" and "the needed fix"."""
    words, history = message.words, sheet.history
    if (
        sheet.material
        or not clause.verb
        or at < clause.head + 2
        or words[at - 1] not in Grammar.definite
    ):
        return
    phrase = message.noun_phrase(at + 1, clause)
    span = message.span(at - 1, phrase.end)
    is_value = singular(words[phrase.end - 1]) in Nouns.value
    is_wanted = is_value and words[at - 2] in ("to", "with", "use", "at")
    if phrase.noun in Nouns.work and not message.has_identifier and not history.latest:
        sheet.ask("revision.no_goal", span, "revision_goal", "referent")
    elif is_wanted and not message.pins_down(phrase.end, phrase.end + 3) and not history.figures:
        sheet.ask("argument.new_value", span, "new_value", "referent")


def _check_recalled(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Flag "at the price she proposed": a value that was settled out of the agent's hearing."""
    start = at - 1 - (message.word(at - 1, clause) != "the")
    is_wanted = (
        message.word(start, clause) == "the" and message.word(start - 1, clause) in _BEFORE_VALUE
    )
    said = message.words[at + 1 : min(clause.end, at + 1 + _REACH)]
    settles = next((i for i, word in enumerate(said) if word in Verbs.settling), 0)
    if (
        is_wanted
        and settles
        and not sheet.history.latest
        and not message.pins_down(at + settles + 1, clause.end)
    ):
        sheet.ask(
            "argument.new_value", message.span(start, at + settles + 2), "new_value", "referent"
        )


def _check_quantity(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Flag "a purchase of some shares", where a figure has to be entered."""
    lead = message.words[max(clause.start, at - _REACH) : at]
    vague = next((i for i, word in enumerate(lead) if word in Cues.some), None)
    if vague is None or message.has_figure(at - len(lead) + vague, at) or sheet.history.figures:
        return
    start = at - len(lead) + vague
    verbs = map(verb_base, message.words[max(clause.start, start - _REACH) : start])
    if (
        any(verb in Verbs.pay or verb in Verbs.metering for verb in verbs)
        and not message.is_general
    ):
        sheet.ask("argument.amount", message.span(start, at + 1), "amount", "amount")
