"""Messages that only make sense as replies: approvals, refusals, choices, answers, small talk."""

import re
from typing import Literal

from ..phrasing import excerpt
from ..sheet import Sheet
from ..text.detection import detect
from ..text.phrasebook import entries, phrases_of, stock_phrases, stock_reply, units
from . import options
from .standing import read_back

#: What a reply looks like: a few words, a remark, mere urging, a request or a question.
Shape = Literal["phrase", "remark", "urging", "request", "question"]

_SLASH_COMMAND = re.compile(r"\s*(/[a-zA-Z][\w:-]{0,40})(?:\s|$)")
_CUT_SHORT = re.compile(r"[\w,;:…]\s*$|\.\.\.\s*$")
_ORDERS = frozenset(("go", "resume"))
_APPROVALS = _ORDERS | {"yes", "praise"}
#: A reply this long may have been cut short by a limit on its length, so it can be continued.
_LONG_REPLY = 200
_LONGEST_CHOICE = 60


def read_stock_reply(sheet: Sheet) -> bool:
    """Read a message that is a slash command or all stock phrases, and say whether it was."""
    if "/" in sheet.text and (command := _SLASH_COMMAND.match(sheet.text)):
        converse(sheet, "task.slash", command[1])
        return True
    if (stock := stock_reply(sheet.text)) is None:
        return False
    language, said = stock
    if "social" in said and _is_only_polite(said, sheet.text):
        converse(sheet, "task.social", "reply")
    elif "shrug" in said and sheet.history.awaits_answer:
        _leave_open(sheet)
    elif sheet.text.rstrip().endswith(("?", "？")) and said.isdisjoint(_ORDERS):
        return False
    elif "negator" in said or ("stop" in said and said.isdisjoint(_ORDERS)):
        converse(sheet, "task.stop", "stop")
    elif not said.isdisjoint(_APPROVALS):
        sheet.language = language
        approve(sheet, said)
    else:
        return False
    return True


def read_answer(sheet: Sheet, shape: Shape) -> bool:
    """Read a message as the answer to the assistant's question, and say whether it is one."""
    asked, text = sheet.history.standing, sheet.text
    if shape == "question":
        return False
    choice = options.pick(asked.options, text, sheet.language, by_name=shape == "remark")
    if choice and (shape != "request" or len(text) < _LONGEST_CHOICE):
        _settle(sheet, "choice.made", "choice", choice)
    elif any(repeats(text, turn.text) for turn in sheet.history.turns[-2:-1]):
        _leave_open(sheet)
    elif shape == "request":
        return False
    elif (
        shape == "urging"
        or is_evasive(text)
        or _only_echoes(sheet)
        or not _could_answer(sheet, shape)
    ):
        _leave_open(sheet)
    else:
        _settle(sheet, "answer.accepted", "detail", excerpt(text, 200))
    return True


def is_evasive(answer: str) -> bool:
    """Whether `answer` gives nothing to go on: "whatever", "yes", "that one", "not Monday"."""
    if stock := stock_reply(answer):
        return stock[1] != {"filler"}
    words = units(answer[:200])
    if len(answer) > _LONGEST_CHOICE or any(map(str.isdigit, answer)):
        return not words
    labels = list(stock_phrases(detect(answer)).scan(words))
    only_rules_out = "negator" in labels and not any(mark in answer for mark in ",;、")
    gives_test = any(word.endswith(("er", "est")) for word in words[1:])  # "Whichever is cheaper"
    shrugs = "shrug" in labels and (labels[0] == "shrug" or labels.count(None) < 2)
    return not words or (shrugs and not gives_test) or only_rules_out


def repeats(answer: str, request: str) -> bool:
    """Whether `answer` says the request again, and adds nothing to it."""
    is_answer = request.isascii() and " " not in request.strip()  # Not a request at all.
    if is_answer or len(answer) > 2 * len(request) + 20:
        return False
    language = detect(request)
    said = _content(answer, language)
    is_within = len(said) > (1 if language == "en" else 4) and said <= options.stems(
        request, language
    )
    is_figure = len(said) < 3 and any(map(str.isdigit, said))
    return (is_within and not is_figure) or answer.split() == request.split()


def converse(sheet: Sheet, rule: str, task: str) -> None:
    """Record a message whose object is the conversation itself."""
    sheet.note(rule, sheet.whole, "target_task", task)
    sheet.note("object.conversation", sheet.whole, "target_object", "the conversation")


def approve(sheet: Sheet, said: set[str]) -> None:
    """Tie an approval, made of phrases of the classes `said`, to what it approves."""
    history, span = sheet.history, sheet.whole
    if proposal := _approved(sheet, said):
        sheet.note("approval.open", span, "target_task", "proceed")
        sheet.note("object.proposal", span, "target_object", proposal, "conversation")
    elif history.standing.kind in ("choice", "question"):
        _leave_open(sheet)
    elif history.latest and said & _APPROVALS == {"praise"}:
        converse(sheet, "task.social", "reply")
    elif history.standing.kind == "closed":
        sheet.ask("approval.closed", span, "target_task", "go_ahead_closed")
    else:
        sheet.ask("approval.no_proposal", span, "target_task", "go_ahead")


def _approved(sheet: Sheet, said: set[str]) -> str | None:
    kind, text, choices = sheet.history.standing
    if kind == "proposal":
        return text
    if kind == "choice" and not said.isdisjoint(_ORDERS):  # "Shall I proceed, or wait?"
        forward = [c for c in choices if (stock := stock_reply(c)) and stock[1] & _ORDERS]
        return forward[0] if len(forward) == 1 else None
    if kind != "question" and "yes" in said and (details := read_back(sheet.history.turns)):
        return details
    if kind == "nothing" and "resume" in said and (reply := sheet.history.reply):
        is_unfinished = len(reply.text) > _LONG_REPLY or _CUT_SHORT.search(reply.text[-20:])
        return excerpt(reply.text) if is_unfinished else None
    return None


def _only_echoes(sheet: Sheet) -> bool:
    """Whether a reply has no word that the exchange did not: "Which room?" "The room"."""
    said = _content(sheet.text[:200], sheet.language)
    before = sheet.history.turns[-2:]
    asked = options.stems(f"{sheet.history.standing.text} {before[0].text}", sheet.language)
    is_first_ask = len(before) == 2 and " " in before[0].text
    is_wordy = len(units(sheet.text[:200])) > 1 and not any(map(str.isdigit, said))
    return is_first_ask and is_wordy and said <= asked


def _content(text: str, language: str) -> set[str]:
    fillers = entries(language, "filler")
    return options.stems(" ".join(word for word in units(text) if word not in fillers), language)


def _could_answer(sheet: Sheet, shape: Shape) -> bool:
    """Whether a reply that picks no option is of the kind that the question wants."""
    asked, text = sheet.history.standing, sheet.text
    if asked.options:
        is_ordinal = options.ordinal(text, sheet.language) is not None or len(text.strip()) < 3
        rules_out = phrases_of(sheet.language, "negator").found(units(text[:200]))
        is_aside = shape == "remark" or sheet.language == "ja"
        return bool(options.identifiers(text[:200])) or not (is_aside or is_ordinal or rules_out)
    if not phrases_of(sheet.language, "wants_figure").found(units(asked.text)):
        return True
    opening = text[:200]
    is_figure = phrases_of(sheet.language, "figure").found(units(opening))
    return bool(is_figure) or any(map(str.isdigit, opening))


def _is_only_polite(said: set[str], text: str) -> bool:
    """Thanks stay thanks beside "great" or "no", but not beside "go ahead" or "that is fine"."""
    if "go" in said:  # After a greeting, よろしく is part of the greeting.
        return "よろしく" in text and said <= {"social", "go", "filler"} and "ありがと" not in text
    return said.isdisjoint(("resume", "yes")) and not {"praise", "pointer"} <= said


def _settle(sheet: Sheet, rule: str, name: str, value: str) -> None:
    question = excerpt(sheet.history.standing.text)
    sheet.is_answer = True
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    sheet.note("object.proposal", sheet.whole, "target_object", question, "conversation")
    sheet.note(rule, sheet.whole, name, value, "answer")


def _leave_open(sheet: Sheet) -> None:
    _, question, choices = sheet.history.standing
    sheet.is_answer = True
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    if choices:
        sheet.ask("choice.open", sheet.whole, "choice", "either_or", choices)
    else:
        sheet.ask("answer.evasive", sheet.whole, "detail", "unanswered", (), excerpt(question, 200))
