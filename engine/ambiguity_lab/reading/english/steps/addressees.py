"""A pronoun for the person that something is to be sent or paid to."""

from ...sheet import Sheet
from ..evidence import people
from ..patterns import shape
from ..references.antecedents import is_person
from ..words import is_plural
from .target import Target

_ADDRESSEE = shape("addressee")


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
        else:
            sheet.ask("dangling_target", message.spans[at], "recipient", "recipient", named)
    return at == target.order.start
