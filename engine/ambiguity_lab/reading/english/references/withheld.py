"""Words that own up to leaving something unsaid: "one of my", "with somebody"."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import RECORD_VERBS, Cues, Grammar

WITHHOLDING = frozenset(Cues.withheld)
ANYONE = frozenset(("someone", "somebody", "somewhere"))

_BEFORE_ARGUMENT = ("to", "with", "from")
_DESCRIBING = frozenset(
    (*Grammar.wh, *Grammar.adjective, *"that to in at from like else 's".split())
)
_FARTHEST = 70


def check_withheld(message: Message, sheet: Sheet) -> None:
    if sheet.attachments or not message.commands or sheet.has_gap("referent", "material"):
        return
    for at, clause in message.each(WITHHOLDING, before=_FARTHEST)[:1]:
        if message.creation > at and not _is_made_good(message, sheet, clause):
            span = message.span(max(clause.start, at - 2), at + 1)
            sheet.ask("referent.unnamed", span, "referent", "which")


def _is_made_good(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether what a clause leaves unsaid is given elsewhere, or is not the speaker's to say."""
    is_premise = clause.mood == "statement" and not message.has(Grammar.speaker)
    is_named_later = not clause.verb and message.has_figure(clause.end, message.size)
    is_supplied = sheet.material and not (clause.is_action and clause is message.commands[0])
    history = sheet.history
    return bool(is_premise or is_named_later or is_supplied or history.substance or history.listed)


def check_anyone(message: Message, sheet: Sheet) -> None:
    """Flag "share it with somebody": an action cannot be carried out on just anyone."""
    for at, clause in message.each(ANYONE, before=_FARTHEST):
        if clause.verb not in RECORD_VERBS or clause.negated or sheet.has_gap():
            continue
        following = message.word(at + 1, clause)
        is_described = following in _DESCRIBING or (following and message.is_noun(at + 1))
        is_argument = at == clause.head + 1 or message.words[at - 1] in _BEFORE_ARGUMENT
        if is_argument and not is_described:
            sheet.ask("referent.unnamed", message.spans[at], "referent", "which")
