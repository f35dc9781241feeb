"""Messages that only make sense as replies: approvals, refusals, choices, answers, small talk."""

import re

from ..phrasing import excerpt
from . import options
from .languages import detect
from .phrasebook import stock_reply
from .sheet import Sheet

_SLASH_COMMAND = re.compile(r"\s*(/[a-zA-Z][\w:-]{0,40})(?:\s|$)")
_APPROVALS = ("go", "resume", "yes", "praise")
_CUT_SHORT = re.compile(r"[\w,;:…]\s*$|\.\.\.\s*$")


def read_stock_reply(sheet: Sheet) -> bool:
    """Read a message that is a slash command or all stock phrases, and say whether it was."""
    if command := _SLASH_COMMAND.match(sheet.text):
        _converse(sheet, "task.slash", command[1])
        return True
    if (stock := stock_reply(sheet.text)) is None:
        return False
    language, said = stock
    approves = not said.isdisjoint(_APPROVALS)
    asks = sheet.text.rstrip().endswith(("?", "？"))
    if "social" in said and _is_only_polite(said, sheet.text):
        _converse(sheet, "task.social", "reply")
    elif asks and said.isdisjoint(("go", "resume")):
        return False
    elif "negator" in said or ("stop" in said and said.isdisjoint(("go", "resume"))):
        _converse(sheet, "task.stop", "stop")
    elif "shrug" in said and sheet.history.standing.kind in ("choice", "question"):
        _leave_open(sheet)
    elif approves:
        sheet.language = "ja" if language == "ja" else "en"
        _approve(sheet, said)
    else:
        return False
    return True


def read_answer(sheet: Sheet, *, is_request: bool, is_question: bool) -> bool:
    """Read a message as the answer to the assistant's question, and say whether it is one."""
    asked = sheet.history.standing
    if asked.kind not in ("choice", "question") or is_question:
        return False
    choice = options.pick(asked.options, sheet.text, sheet.language)
    if is_request and not (choice and len(sheet.text) < 60):
        return False
    sheet.is_answer = True
    if choice:
        _settle(sheet, "choice.made", "choice", choice)
    elif is_evasive(sheet.text) or (asked.options and not _offers_own(sheet)):
        _leave_open(sheet)
    else:
        _settle(sheet, "answer.accepted", "detail", excerpt(sheet.text, 200))
    return True


def is_evasive(answer: str) -> bool:
    """Whether `answer` gives nothing to go on: "whatever", "yes", "that one", "?"."""
    if stock := stock_reply(answer):
        return "shrug" in stock[1] or bool(stock[1] & {*_APPROVALS, "pointer", "social", "stop"})
    return not any(character.isalnum() for character in answer[:200])


def _offers_own(sheet: Sheet) -> bool:
    """Whether a reply that picks no option puts forward something of its own instead."""
    if options.ordinal(sheet.text, sheet.language) is not None:
        return False
    said = sheet.text.lower()
    return bool(options.identifiers(sheet.text) or "instead" in said or "neither" in said)


def _is_only_polite(said: set[str], text: str) -> bool:
    """Thanks stay thanks beside "great" or "no", but not beside "go ahead" or "that is fine"."""
    if "go" in said:
        return "よろしく" in text and said <= {"social", "go", "filler"} and "その" not in text
    return said.isdisjoint(("resume", "yes")) and not {"praise", "pointer"} <= said


def _converse(sheet: Sheet, rule: str, task: str) -> None:
    sheet.note(rule, sheet.whole, "target_task", task)
    sheet.note("object.conversation", sheet.whole, "target_object", "the conversation")


def _approve(sheet: Sheet, said: set[str]) -> None:
    history, span = sheet.history, sheet.whole
    kind, proposal, choices = history.standing
    if (
        kind == "choice"
        and (choice := _way_forward(choices))
        and not said.isdisjoint(("go", "resume"))
    ):
        kind, proposal = "proposal", choice
    if kind == "nothing" and "resume" in said and (reply := history.reply):
        is_unfinished = len(reply.text) > 200 or _CUT_SHORT.search(reply.text[-20:])
        kind, proposal = ("proposal", excerpt(reply.text)) if is_unfinished else (kind, "")
    if kind == "proposal":
        sheet.note("approval.open", span, "target_task", "proceed")
        sheet.note("object.proposal", span, "target_object", proposal, "conversation")
    elif kind in ("choice", "question"):
        _leave_open(sheet)
    elif history.latest and "praise" in said and said.isdisjoint(("go", "resume", "yes")):
        _converse(sheet, "task.social", "reply")
    elif kind == "closed":
        sheet.ask("approval.closed", span, "target_task", "go_ahead_closed")
    else:
        sheet.ask("approval.no_proposal", span, "target_task", "go_ahead")


def _way_forward(choices: tuple[str, ...]) -> str | None:
    """The one option that is itself to go ahead, as in "Shall I proceed, or wait?"."""
    forward = [
        c for c in choices if (s := stock_reply(c)) and not s[1].isdisjoint(("go", "resume"))
    ]
    return forward[0] if len(forward) == 1 else None


def _settle(sheet: Sheet, rule: str, name: str, value: str) -> None:
    question = excerpt(sheet.history.standing.text)
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    sheet.note("object.proposal", sheet.whole, "target_object", question, "conversation")
    sheet.note(rule, sheet.whole, name, value, "answer")


def _leave_open(sheet: Sheet) -> None:
    _, question, choices = sheet.history.standing
    sheet.is_answer = True
    if detect(question) == "ja":
        sheet.language = "ja"
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    if choices:
        sheet.ask("choice.open", sheet.whole, "choice", "either_or", choices)
    else:
        sheet.ask("answer.evasive", sheet.whole, "detail", "unanswered", (), excerpt(question, 200))
