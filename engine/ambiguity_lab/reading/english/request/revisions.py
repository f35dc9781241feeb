"""Revisions with no goal."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, singular


def check_revision(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """Flag "improve it" and "make it better", when nothing says what better means."""
    if len(message.commands) != 1:
        return
    clause = message.commands[0]
    if clause.verb not in cues:
        return
    says_more = message.names_something(0, clause.start) or message.names_something(clause.end)
    if not says_more and not _has_goal(message, sheet, clause) and not sheet.has_gap("new_value"):
        sheet.ask("revision.no_goal", message.span_of(clause), "revision_goal", "revision_goal")


def _has_goal(message: Message, sheet: Sheet, clause: Clause) -> bool:
    rest = message.rest(clause)
    said = [word for word in rest if word not in FUNCTION_WORDS]
    if rest[-1:] in (["too"], ["as well"]) and sheet.history.latest:
        return True  # The goal is that of the change before.
    if clause.verb == "make":
        return not said or said[-1] not in Cues.no_goal or "for" in rest or len(said) > 2
    # To fix a thing is to rid it of its fault, so it is enough to know the thing.
    if sheet.material or (clause.verb in Verbs.mend and (said or sheet.history.latest)):
        return True
    if clause.verb != "improve" or not said:
        return bool(said)
    is_whole_text = singular(said[-1]) in Nouns.material or singular(said[-1]) in Nouns.reply
    return not is_whole_text or any(word in Grammar.preposition or word == "'s" for word in rest)
