"""The form asked for, and the limits set."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import NUMBER
from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, singular

_FORMATS = frozenset(Nouns.format)
_SKIPPED = frozenset(
    (*Grammar.number, *Grammar.adjective, *Nouns.format, "a", "an", "one", "valid", "me")
)


def read_format(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    words = message.words
    for at, clause in message.each(_FORMATS):
        lead = at - 1
        while lead > max(clause.start, at - 5) and (
            words[lead] in _SKIPPED or message.shapes[lead] == NUMBER
        ):
            lead -= 1
        is_made = lead == clause.head and clause.verb in Verbs.create
        is_led = lead >= clause.start and at > clause.head
        is_led = is_led and (words[lead] in Cues.before_format or words[lead] in Cues.presenting)
        if is_led or is_made or message.word(at + 1, clause) in ("format", "form"):
            if "not" in words[clause.start : at] or clause.negated:
                continue
            is_presentation = is_led and words[lead] in Cues.presenting
            rule = "format.named" if is_presentation and words[at] != "code" else "format.implied"
            sheet.note(rule, message.spans[at], "output_format", Nouns.format[words[at]])
            return
    for clause in message.commands[:1]:
        for at in range(clause.head + 1, min(clause.end, clause.head + 6)):
            if clause.verb in Verbs.create and (genre := Nouns.genre.get(singular(words[at]))):
                sheet.note("format.implied", message.spans[at], "output_format", genre)
                return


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
