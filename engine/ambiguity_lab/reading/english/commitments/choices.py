"""A binding request that follows a choice, or a missing detail, and says nothing to settle it."""

from ...dialogue.choices import stems
from ...sheet import Sheet
from ...stakes import STEPS
from ..parse.message import Message
from ..parse.tokens import NUMBER
from ..steps.target import SINGLING
from ..words import FUNCTION_WORDS, Cues, Grammar
from .words import Commitments

#: Each of these brings a value of its own, or picks by place or by measure.
_TELLING = SINGLING.union(Grammar.number, Grammar.time) - {
    "today",
    "tonight",
    "time",
    "day",
    "date",
}
_OBJECT_WORDS = 3


def check_open_choice(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    offer = sheet.history.offer
    if sheet.has_gap() or not (offer.lacks or offer.has_rivals):
        return
    if max(message.shapes) >= NUMBER or message.has(_TELLING) or offer.singles_out(_said(message)):
        return
    is_found = message.orders and any(f.source == "conversation" for f in sheet.findings)
    if offer.lacks:
        sheet.ask("missing_detail", sheet.whole, "scope", "missing_detail")
    elif not (is_found or _takes_all(message)):
        sheet.ask("open_choice", sheet.whole, "referent", "which_exactly", offer.options)


def _said(message: Message) -> set[str]:
    """The stems of all that a message says beside its verbs."""
    verbs = {clause.head for clause in message.binding if clause.verb}
    words = (word for at, word in enumerate(message.words) if at not in verbs)
    return stems(" ".join(w for w in words if w not in STEPS and w not in FUNCTION_WORDS), "en")


def _takes_all(message: Message) -> bool:
    """As in "book them" and "one of each"; not "tell them yes"."""
    return message.has(("each", "every")) or any(
        not Cues.several.keys().isdisjoint(message.rest(clause)[:_OBJECT_WORDS])
        for clause in message.binding
        if clause.verb not in Commitments.reaching
    )
