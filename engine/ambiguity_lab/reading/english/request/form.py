"""The form asked for, and the limits set."""

from itertools import takewhile

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import NUMBER
from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, singular, with_plurals

_FORMATS = frozenset(Nouns.format)
_OF_TASTE = _FORMATS.union(Cues.taste, with_plurals(Nouns.coming), ("format", "future"))
_NO_TASTE = frozenset((*Cues.problem, *Grammar.wh, *Grammar.excepting, "used", "?"))
_DISLIKING = frozenset(Cues.disliking)
_NEW_LEADS = ("use", "as", "in", "prefer")
_SEATING = ("by", "near", "at", "outside", "inside")
_FARTHEST_REFUSAL = 4
_SKIPPED = frozenset(
    (*Grammar.number, *Grammar.adjective, *Nouns.format, "a", "an", "one", "valid", "me")
)


def read_format(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    words = message.words
    for at, clause in message.each(_FORMATS):
        if _is_unwanted(message, at, clause) or _is_no_format(message, at, clause):
            continue
        if rule := _rule_for(message, at, clause):
            sheet.note(rule, message.spans[at], "output_format", Nouns.format[words[at]])
            return
    for clause in message.commands[:1]:
        for at in range(clause.head + 1, min(clause.end, clause.head + 6)):
            if clause.verb in Verbs.create and (genre := Nouns.genre.get(singular(words[at]))):
                sheet.note("format.implied", message.spans[at], "output_format", genre)
                return


def states_taste(message: Message) -> bool:
    """As in "tables work best for me", which speaks of a format and of nothing else."""
    if not (message.has(_FORMATS) and message.has(Cues.taste)) or message.has(_NO_TASTE):
        return False
    is_particular = any(
        message.word(at - 1, c) in Grammar.definite for at, c in message.each(_FORMATS)
    )
    return not is_particular and all(message.words[at] in _OF_TASTE for at in message.nouns())


def _is_unwanted(message: Message, at: int, clause: Clause) -> bool:
    """As in "stop answering in tables", and "instead of tables" up to the "use" that follows."""
    before = message.words[clause.head : at]
    if clause.negated or "not" in before or not _DISLIKING.isdisjoint(before):
        return True
    near = takewhile(lambda word: word not in _NEW_LEADS, reversed(before[-_FARTHEST_REFUSAL:]))
    return clause.verb in Cues.turning_down or not Cues.turning_down.keys().isdisjoint(near)


def _is_no_format(message: Message, at: int, clause: Clause) -> bool:
    """As in "I prefer a table by the window" and "do you like lists?"."""
    word, following = message.words[at], message.word(at + 1, clause)
    is_seated = following in _SEATING or (word, following) == ("table", "for")
    is_asked = clause.mood == "question" and "you" in message.words[clause.start : at]
    return message.has(Cues.taste) and (is_asked or (is_seated and singular(word) == "table"))


def _rule_for(message: Message, at: int, clause: Clause) -> str:
    """Whether the format at `at` is a way to present the result, the result itself, or neither."""
    words, lead = message.words, at - 1
    while lead > max(clause.start, at - 5) and (
        words[lead] in _SKIPPED or message.shapes[lead] == NUMBER
    ):
        lead -= 1
    link = message.word(lead, clause) if at > clause.head else ""
    if link in Cues.presenting or states_taste(message):
        return "format.implied" if words[at] == "code" else "format.named"
    is_made = lead == clause.head and clause.verb in Verbs.create
    is_labelled = message.word(at + 1, clause) in ("format", "form")
    return "format.implied" if link in Cues.before_format or is_made or is_labelled else ""


def read_limits(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    done = 0
    for at, clause in message.each(cues):
        if at >= done and (tokens := _limit(message, at, clause)):
            span, done = message.span(*tokens), tokens[1]
            sheet.note("limit.stated", span, "constraints", sheet.quote(span))


def read_bans(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for clause in message.requests:
        if clause.negated:
            span = message.span(clause.start, clause.end)
            sheet.note("limit.stated", span, "constraints", sheet.quote(span))


def _limit(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    word, before = message.words[at], message.word(at - 1, clause)
    if word in Nouns.unit:
        is_counted = before in Grammar.number or before == "one" or before[:1].isdigit()
        return (at - 1, at + 1) if is_counted else None
    if word == "by" and message.word(at + 1, clause) not in Grammar.time:
        return None
    start = at + 1 + (message.word(at + 1, clause) in DETERMINERS)
    while message.word(start, clause) in ("next", "last"):
        start += 1
    return at, message.noun_phrase(start, clause).end
