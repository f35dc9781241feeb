"""A pronoun for the person that something is to be sent or paid to."""

from ...dialogue.offers import Offer
from ...phrasing import excerpt
from ...sheet import Sheet
from ...text.phrasebook import units
from ..evidence import people
from ..patterns import shape
from ..references.antecedents import is_person
from ..things import suits
from ..words import is_plural
from .target import Target

_ADDRESSEE = shape("addressee")
_FORMS = {"him": {"he", "he's", "him", "his"}, "her": {"she", "she's", "her"}}


def read_addressee(target: Target, sheet: Sheet) -> bool:
    """Read "to them" and "pay her". Say whether the addressee stood in the target's place."""
    message, clause = target.message, target.order.clause
    at = next(
        (at for at in range(clause.head, clause.end) if _ADDRESSEE(message, at, clause)), None
    )
    if at is None:
        return False
    message.settled.add(at)
    is_one = message.words[at] in ("him", "her")
    earlier = (
        n for n in message.nouns(0, clause.start) if not (is_one and is_plural(message.words[n]))
    )
    if not any(is_person(message, noun) or "@" in message.words[noun] for noun in earlier):
        if len(named := people(sheet.history.scene.text)) == 1:
            sheet.found(named[0], message.spans[at])
        elif not named and _is_spoken_of(message.words[at], sheet.history.offer):
            sheet.found(excerpt(sheet.history.offer.request), message.spans[at])
        else:
            sheet.ask("dangling_target", message.spans[at], "recipient", "recipient", named)
    return at == target.order.start


def _is_spoken_of(pronoun: str, offer: Offer) -> bool:
    """Whether the last exchange calls somebody so, in talk of a sum or of something to send."""
    words = units(offer.exchange)
    has_business = offer.is_priced or suits("send", words) or suits("pay", words)
    is_called_so = not _FORMS.get(pronoun, set()).isdisjoint(words)
    return is_called_so and has_business and not offer.has_rivals
