"""Words that own up to leaving something unsaid: "one of my", "you know where"."""

from ...sheet import Sheet
from ..evidence import is_related
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Grammar

_FARTHEST = 70


def check_withheld(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.attachments or not message.commands or sheet.has_gap("referent", "material"):
        return
    for at, clause in message.each(cues, before=_FARTHEST)[:1]:
        if message.creation > at and not _is_made_good(message, sheet, clause):
            span = message.span(max(clause.start, at - 2), at + 1)
            wording = "which" if message.words[at].startswith("one of") else "referent"
            sheet.ask("referent.unnamed", span, "referent", wording)


def _is_made_good(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether what a clause leaves unsaid is given elsewhere, or is not the speaker's to say."""
    is_premise = clause.mood == "statement" and (
        not message.has(Grammar.speaker) or (not message.orders and message.is_set_up(clause))
    )
    is_named_later = not clause.verb and message.has_figure(clause.end, message.size)
    is_supplied = sheet.material and not (clause.is_action and clause is message.commands[0])
    history = sheet.history
    is_discussed = bool(history.substance or history.listed)
    if is_discussed and message.orders:
        is_discussed = is_related(history, message.text)
    return bool(is_premise or is_named_later or is_supplied or is_discussed)
