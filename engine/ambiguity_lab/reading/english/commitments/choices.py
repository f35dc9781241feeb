"""A binding request that follows a choice, or a missing detail, and says nothing to settle it."""

from ...dialogue.choices import stems
from ...dialogue.history import History
from ...dialogue.offers import Offer
from ...sheet import Sheet
from ...stakes import STEPS
from ...text.phrasebook import has, units
from ..parse.message import Message
from ..parse.tokens import NUMBER
from ..steps.target import SINGLING
from ..words import FUNCTION_WORDS, KNOWN, Cues, Grammar
from .words import Commitments

#: Each of these brings a value of its own, or picks by place or by measure.
_TELLING = SINGLING.union(Grammar.number, Grammar.time, ("ours", "theirs"))
_TELLING -= {"today", "tonight", "time", "day", "date"}
_OBJECT_WORDS = 3


def check_open_choice(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    offer = sheet.history.offer
    if sheet.has_gap() or not (offer.lacks or offer.has_rivals):
        return
    is_picked = offer.has_rivals and offer.singles_out(_said(message))
    if is_picked or _brings_value(message, sheet.history):
        return
    if offer.lacks and not _adds_something(message, offer):
        sheet.ask("missing_detail", sheet.whole, "detail", "lacking", question=offer.question)
    elif offer.has_rivals and not _needs_no_pick(message, sheet):
        sheet.ask("open_choice", sheet.whole, "referent", "which_exactly", offer.options)


def _needs_no_pick(message: Message, sheet: Sheet) -> bool:
    """Whether a request takes any of the options or all, or its target has been found already."""
    offer = sheet.history.offer
    if has("en", "indifferent", units(message.text)) and not offer.warns:
        return True
    if _takes_all(message):
        return message.has(("both",)) or not offer.is_either_or
    if offer.has_places:
        return bool(message.names)
    return bool(message.orders) and any(f.source == "conversation" for f in sheet.findings)


def _brings_value(message: Message, history: History) -> bool:
    """Whether a message has a figure, a word that picks, or a name from an earlier list."""
    names = (message.words[at] for at in message.names)
    is_named = any(history.mention(n) and n not in history.offer.text.lower() for n in names)
    is_named = is_named or any("-" in message.words[at][1:] for at in message.names)
    is_extreme = any(word.endswith("est") and word not in KNOWN for word in message.vocabulary)
    return max(message.shapes) >= NUMBER or message.has(_TELLING) or is_named or is_extreme


def _adds_something(message: Message, offer: Offer) -> bool:
    known = stems(offer.exchange, "en")
    return any(not stems(message.words[at], "en") <= known for at in message.nouns())


def _said(message: Message) -> set[str]:
    """The stems of all that a message says beside its verbs."""
    verbs = {clause.head for clause in message.binding if clause.verb}
    words = (
        word
        for at, word in enumerate(message.words)
        if at not in verbs and (word not in STEPS or message.words[at - 1] in Grammar.preposition)
    )
    return stems(" ".join(w for w in words if w not in FUNCTION_WORDS or w == "half"), "en")


def _takes_all(message: Message) -> bool:
    """As in "book them" and "one of each"; not "tell them yes"."""
    return message.has(("each", "every", "too")) or any(
        not Cues.several.keys().isdisjoint(message.rest(clause)[:_OBJECT_WORDS])
        for clause in message.binding
        if clause.verb not in Commitments.reaching
    )
