"""A pronoun for the person that something is to be sent or paid to."""

from ...sheet import Sheet
from ...text.shapes import Shapes
from ...values import has_sum
from ..parse.message import Message
from ..patterns import shape
from ..references.antecedents import is_person
from ..things import suits
from ..words import KNOWN, Nouns, Verbs, is_plural, singular, verb_base
from .target import Target

_ADDRESSEE = shape("addressee")
_CHARACTERS_PARSED = 600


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
        if len(people := _people(sheet.history.scene.text[-_CHARACTERS_PARSED:])) == 1:
            sheet.found(people[0], message.spans[at])
        else:
            sheet.ask("dangling_target", message.spans[at], "recipient", "recipient", people)
    return at == target.order.start


def _people(talk: str) -> list[str]:
    """Who an exchange is about. A name counts only beside something to send or to pay."""
    said = Message.of(talk := talk.replace("\n", ". "))
    has_business = suits("send", said.words) or suits("pay", said.words) or has_sum(talk)
    has_business = has_business or Shapes.file_name.search(talk) is not None
    addresses = [at for at, word in enumerate(said.words) if "@" in word[1:]]
    roles = [at for at in said.nouns() if singular(said.words[at]) in Nouns.person]
    # A name that opens a sentence shows no capital of its own.
    openers = [c.head for c in said.clauses if c.mood == "statement" and _is_name(said, c.head)]
    found = addresses or ([*openers, *said.names] if has_business else []) or roles
    return list(dict.fromkeys(talk[slice(*said.spans[at])] for at in found))


def _is_name(said: Message, at: int) -> bool:
    word, verb = said.words[at], "".join(said.words[at + 1 : at + 2])
    is_subject = verb in Verbs.past or (verb.endswith("ed") and verb_base(verb) is not None)
    return is_subject and word not in KNOWN and word.isalpha() and not is_plural(word)
