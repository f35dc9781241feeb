"""Messages that go on from an earlier turn, with the rest of the request left unsaid."""

from ...dialogue.referents import settle
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import OPENING, Message
from ..words import TEXT_VERBS, Cues, Grammar, Verbs, is_known
from .descriptions import is_placed

_EDITING = frozenset((*Verbs.revise, *Verbs.pose, "add"))
_PRESUMING = frozenset(("the", "there", "any", "some", "many", "much", "other", "which"))


def read_follow_up(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material:
        return
    for at, clause in message.each(cues, before=OPENING):
        if sheet.has_gap("referent", "material"):
            return
        if _is_elliptical(message, at, clause):
            settle(sheet, message.span_of(clause), sheet.history.latest)
        elif _reacts(message, at, clause):
            settle(sheet, message.span(0, message.requests[0].end), sheet.history.latest)


def read_topicless(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if (
        message.requests
        and _has_no_topic(message, cues)
        and not (sheet.material or sheet.has_gap())
    ):
        settle(sheet, message.span_of(message.requests[0]), sheet.history.latest)


def _is_elliptical(message: Message, at: int, clause: Clause) -> bool:
    """As in "What about Spain?" and "Give more details"; not "Tell me more about Spain"."""
    word = message.words[at]
    if word == "now":  # "Now write the reply" goes on; "Now write a haiku" can stand alone.
        the = (place for place in range(1, message.size) if message.words[place] == "the")
        is_familiar = any(message.words[place - 1] not in ("about", "on") for place in the)
        is_familiar = is_familiar and not (message.names or message.has_identifier)
        is_edit = clause.verb in TEXT_VERBS or clause.verb in _EDITING
        return at == 0 and is_edit and is_familiar
    if word == "instead":  # Instead of what?
        is_first = not message.names_something(0, clause.start) and at > clause.head
        is_first = is_first and not (
            clause.mood == "question" and message.has(Grammar.speaker) and message.names_something()
        )
        return (
            is_first
            and not message.has((*Grammar.negator, "out of"))
            and not message.has_identifier
        )
    if message.names_something(0, at) or (
        clause.start and message.clauses[0].mood == "statement" and message.has(Grammar.time)
    ):
        return False
    if word.startswith("why") and message.names_at_least(2):
        return False
    has_topic = message.word(at + 1, clause) in ("about", "on", "of")
    has_topic = has_topic or (clause.verb == "add" and "to" in message.rest(clause))
    if word in Cues.more:
        return not (has_topic and message.names_something(at, clause.end))
    if word.endswith("else") and (is_placed(message, clause) or message.has(Grammar.excepting)):
        return False  # "What else is there to see in Ghent?"
    return word in Cues.follow_up and at == clause.head


def _has_no_topic(message: Message, aspects: frozenset[str]) -> bool:
    """As in "Are there any side effects?", which asks after an aspect of nothing."""
    if message.pins_down(0, message.size) or message.commands:
        return False
    nouns = list(message.nouns())
    if not nouns or not all(message.words[at] in aspects for at in nouns):
        return False
    is_particular = any(word[0].isalpha() and not is_known(word) for word in message.words)
    if is_particular or message.has(("you", *Grammar.number)):
        return False
    # "What is a side effect?" asks after the word itself.
    return any(word in _PRESUMING for word in message.words[: nouns[-1]])


def _reacts(message: Message, at: int, clause: Clause) -> bool:
    """As in "Interesting. How did the locals take it?"."""
    if (at, clause.end) != (0, 1) or message.words[at] not in Cues.reaction or not message.requests:
        return False
    return not (message.names_at_least(2) or message.pins_down(0, message.size))
