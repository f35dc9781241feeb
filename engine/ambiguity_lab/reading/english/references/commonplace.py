"""An opening message that takes a thing for granted, and has no word to give it a subject."""

from ...sheet import Sheet
from ..parse.message import Message
from ..words import COMMON_NOUNS, Cues, Nouns, Verbs, singular, verb_base

#: These say enough by themselves, or name what an agent can find.
_TELLING = frozenset(Nouns.unique).union(
    *(Nouns.self_contained, Nouns.language, Nouns.medium, Nouns.technology, Nouns.concept),
    *(Nouns.titled, Nouns.goods, Nouns.own, Nouns.recurring, Nouns.owed, Nouns.at_hand),
)
_FINDING = frozenset(
    (*Verbs.looking, *Verbs.fetching, *Verbs.operating, *Verbs.seek, *Verbs.routine)
)
_COMPLAINING = frozenset((*Cues.problem, "too"))
#: More nouns than this say something between them.
_MOST_NOUNS = 2
_OWNING = ("my", "our")


def check_commonplace(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.has_gap() or message.orders or any(message.shapes) or ":" in message.vocabulary:
        return
    if _takes_for_granted(message) and _is_commonplace(message):
        wording = "few_details" if message.commands else "unclear"
        sheet.ask("commonplace", sheet.whole, "referent", wording)


def _takes_for_granted(message: Message) -> bool:
    """In a question, "the ..." may be of the world. A complaint is enough to go on."""
    if any(request.mood == "question" for request in message.requests):
        return message.has(_OWNING) and not (message.is_general or "you" in message.text)
    if not message.requests:
        return "the" in message.vocabulary and not message.has(_COMPLAINING)
    is_run_on = "this" in message.vocabulary  # What follows may be the text to work on.
    return not (is_run_on or any(c.negated or c.verb in _FINDING for c in message.requests))


def _is_commonplace(message: Message) -> bool:
    nouns = [singular(message.words[at]) for at in message.nouns()]
    are_common = all(noun in COMMON_NOUNS or verb_base(noun) for noun in nouns)
    return 0 < len(nouns) <= _MOST_NOUNS and are_common and _TELLING.isdisjoint(nouns)
