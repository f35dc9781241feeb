"""An opening order that takes a thing for granted, and has no word to give it a subject."""

from ...sheet import Sheet
from ..parse.message import Message
from ..words import COMMANDS, COMMON_NOUNS, Nouns, Verbs, singular, verb_base

#: These say enough by themselves, or name what an agent can find.
_TELLING = frozenset(Nouns.unique).union(
    *(Nouns.self_contained, Nouns.language, Nouns.medium, Nouns.technology, Nouns.concept),
    *(Nouns.titled, Nouns.goods, Nouns.own, Nouns.recurring, Nouns.owed, Nouns.at_hand),
)
#: Any other verb looks for its thing, or asks for advice, which can be general.
_WORKING = frozenset(COMMANDS).difference(
    *(Verbs.looking, Verbs.fetching, Verbs.operating, Verbs.seek, Verbs.routine),
    ("give", "say", "suggest", "brainstorm"),
)
#: More nouns than this say something between them.
_MOST_NOUNS = 2


def check_commonplace(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    # After a colon or a "this" may come the text to work on.
    if sheet.has_gap() or message.orders or any(message.shapes) or message.has((":", "this")):
        return
    works = all(c.verb in _WORKING and not c.negated for c in message.requests)
    if message.requests and works and _is_commonplace(message):
        sheet.ask("commonplace", sheet.whole, "referent", "few_details")


def _is_commonplace(message: Message) -> bool:
    nouns = [singular(message.words[at]) for at in message.nouns()]
    are_common = all(noun in COMMON_NOUNS or verb_base(noun) for noun in nouns)
    return 0 < len(nouns) <= _MOST_NOUNS and are_common and _TELLING.isdisjoint(nouns)
