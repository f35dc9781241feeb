"""Messages that go on from an earlier turn, with the rest of the request left unsaid."""

from ..referents import settle
from ..sheet import Sheet
from .clauses import Clause
from .message import OPENING, Message
from .words import Cues, Grammar

_CUES = frozenset((*Cues.follow_up, *Cues.more, *Cues.reaction, *Cues.comparative))
_LONGEST_COMPARISON = 11


def read_follow_up(message: Message, sheet: Sheet) -> None:
    for at, clause in message.each(_CUES, before=OPENING):
        if sheet.material or sheet.has_gap("referent", "material"):
            return
        if _is_elliptical(message, at, clause) or _lacks_standard(message, at, clause):
            settle(sheet, message.span_of(clause), sheet.history.latest)
        elif _reacts(message, at, clause):
            settle(sheet, message.span(0, message.requests[0].end), sheet.history.latest)


def _is_elliptical(message: Message, at: int, clause: Clause) -> bool:
    """As in "What about Spain?" and "Give more details"; not "Tell me more about Spain"."""
    word = message.words[at]
    if message.names_something(0, at):
        return False
    has_topic = message.word(at + 1, clause) in ("about", "on", "of")
    if word in Cues.more:
        return not (has_topic and message.names_something(at, clause.end))
    return word in Cues.follow_up and at == clause.head


def _lacks_standard(message: Message, at: int, clause: Clause) -> bool:
    """As in "Is there a cheaper way?", which does not say cheaper than what."""
    is_alone = len(message.clauses) == 1 and message.size <= _LONGEST_COMPARISON
    if message.words[at] not in Cues.comparative or clause.mood != "question" or not is_alone:
        return False
    has_standard = message.has(Grammar.standard) or message.pins_down(0, message.size)
    return not has_standard and not message.is_general


def _reacts(message: Message, at: int, clause: Clause) -> bool:
    """As in "Interesting. How did the locals take it?"."""
    is_reaction = message.words[at] in Cues.reaction and (at, clause.end) == (0, 1)
    return is_reaction and bool(message.requests) and not message.pins_down(0, message.size)
