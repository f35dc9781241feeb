"""An order to take an irreversible step, and the noun phrase that a verb applies to."""

from typing import NamedTuple

from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, is_known, singular, with_plurals
from .clauses import Clause
from .message import Message
from .tokens import NAME

_OPENING_A_PHRASE = frozenset((*Grammar.ordinal, "one", "ones"))
_WITHIN_A_PHRASE = frozenset(("of", "it", "'s", "else"))
_BEFORE = frozenset((*Grammar.particle, *Grammar.courtesy, *Grammar.adverb, "me", "us"))
_BEFORE -= _OPENING_A_PHRASE
_AFTER = _BEFORE.union(Grammar.preposition, Grammar.subordinator, Grammar.auxiliary, Grammar.be)
_AFTER = _AFTER.union(Grammar.subject, Grammar.wrapper, Cues.shared_past, Cues.obliging, "(")
_AFTER -= _WITHIN_A_PHRASE
#: A determiner after any other word opens a second object: "send Ada the file".
_BEFORE_DETERMINERS = frozenset((*Grammar.quantifier, *Grammar.coordinator, "of"))
_KINDS = frozenset((*Nouns.stored, *Nouns.arranged, *Nouns.owed, *Nouns.material, *Nouns.instance))
_RECORDS = with_plurals(Nouns.stored, Nouns.arranged, Nouns.owed) - _KINDS
_PARTICULAR = frozenset((*Grammar.definite, *Grammar.demonstrative))
_GOING_ON = _WITHIN_A_PHRASE.union(Grammar.coordinator, Cues.criterion, Cues.stand_in)


class Order(NamedTuple):
    """Its target is tokens `start:end`, and the words up to `stop` may describe that."""

    clause: Clause
    verb: str
    #: The kind of step: "proceed" for a plan that is named, and "" for a verb that is not known.
    step: str
    start: int
    end: int
    stop: int


def target_of(message: Message, start: int, stop: int) -> tuple[int, int]:
    """The noun phrase that begins at `start` or soon after, without what describes it."""
    has_flag = start + 1 < stop and message.words[start][0] == "-"  # "rm -rf that folder"
    start += has_flag and message.words[start + 1] in DETERMINERS
    while start < stop and message.words[start] in _BEFORE:
        start += 1
    if start < stop and message.words[start] in Grammar.preposition:
        return start, start
    for at in range(start + 1, stop):
        if _ends(message, at):
            return start, at
    return start, stop


def _ends(message: Message, at: int) -> bool:
    before, word = message.words[at - 1 : at + 1]
    if before in Grammar.pronoun and before not in Grammar.possessive:
        return word not in Grammar.quantifier  # "Them all"
    if before in DETERMINERS and before not in Grammar.demonstrative:
        return word in Grammar.preposition
    if before in ("one", "ones") and message.shapes[at] == NAME:
        return message.words[at - 2] in DETERMINERS  # "The one Ada likes"
    if word in DETERMINERS:
        return before not in _BEFORE_DETERMINERS
    is_owner = message.words[at + 1 : at + 2] == ["'s"]  # "All of yesterday's clips"
    if before in _RECORDS and not (is_owner or message.shapes[at - 1] or word in _GOING_ON):
        # A plural heads its phrase, unless a name, a record or a participle follows.
        goes_on = message.shapes[at] or singular(word) in _KINDS or word.endswith("ed")
        return word in Grammar.time or not (goes_on or word in Verbs.past)
    return word in _AFTER and not (message.shapes[at] or is_owner)


def before_outcome(message: Message, clause: Clause, start: int, end: int) -> int:
    """Where the object `start:end` stops in "make my script run faster" or "keep it under 9 kB"."""
    is_particular = message.word(start, clause) in _PARTICULAR
    if clause.verb not in ("make", "keep", "get") or not is_particular:
        return end
    first = start + 1 + (message.words[start] in Grammar.definite)
    is_last_said_of_part = end - first > 0 and singular(message.words[end - 2]) in Nouns.element
    end -= is_last_said_of_part and clause.verb == "make" and not is_known(message.words[end - 1])
    return next((at for at in range(first, end) if message.words[at] in Cues.outcome), end)
