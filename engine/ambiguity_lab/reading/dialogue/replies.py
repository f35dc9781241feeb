"""Read a message as the reply to a question that the assistant put on its own."""

from typing import Literal

from ..language import language
from ..phrasing import excerpt
from ..sheet import Sheet
from ..text.detection import detect
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from .choices import stems
from .sorting import Asked, Reply, sort_reply
from .stance import parts, stance, stance_of
from .standing import wanted_by

#: What a reply looks like: a few words, a remark, mere urging, a request, the order for an
#: irreversible step, or a question.
Shape = Literal["phrase", "remark", "urging", "request", "step", "question"]

_LONGEST_CHOICE = 80
_MOST_PARSED = 4
_LONGEST_PICK = 4
_ENOUGH_FOR_TOPIC = 4
#: In a longer turn, a closing question is an afterthought.
_LONGEST_BARE_QUESTION = 160


def read_answer(sheet: Sheet, shape: Shape) -> bool:
    """Read a message as the answer to the open question, and say whether it is one."""
    asked, text = _asked(sheet), sheet.text.strip()
    is_strict = asked.step is not None
    if shape == "step":
        # Whatever was asked, an order that does not simply pick an option is held to the rules.
        if not is_strict and sort_reply(text, asked._replace(step="")).sort != "choice":
            return False
        asks_back = any(stance_of(part, "en") == "question" for part in parts(text, "en"))
        shape = "question" if asks_back and is_strict else "request"
    if shape == "request" and stance(text) in ("deferral", "no"):
        shape = "phrase"  # "Let me check first" orders nothing.
    if shape == "request" and not (asked.options and len(text) < _LONGEST_CHOICE):
        return False
    reply = Reply("not_understood") if shape == "urging" else sort_reply(text, asked)
    is_value = reply.sort == "value" and (is_strict or _could_answer(sheet, shape))
    if reply.sort == "choice":
        _note_choice(sheet, reply.value, asked)
    elif reply.sort == "refusal":
        converse(sheet, "task.stop", "stop")
    elif reply.sort == "request" or shape == "request":
        return False
    elif reply.sort == "doubtful":
        _read_back(sheet, reply.value, asked)
    elif is_value or _is_left_to_us(sheet, asked):
        _note_answer(sheet, "answer.accepted", "detail", excerpt(text, 200))
    elif (not is_strict or _has_own_flow(sheet, text)) and _moves_on(sheet, reply, shape):
        return False
    else:
        leave_open(sheet)
    if is_strict and reply.sort != "refusal":
        sheet.stakes = "irreversible"
    return True


def _asked(sheet: Sheet) -> Asked:
    """An irreversible step hangs on a question that names it, or asks for one of its values."""
    standing = sheet.history.standing
    code = detect(standing.text)
    request = next((t.text for t in sheet.history.turns[-2:-1] if t.role == "user"), "")
    wanted = "referent" if standing.options else wanted_by(standing.text)
    said = standing.source[-_LONGEST_BARE_QUESTION:] if standing.options else standing.text
    steps = _steps(standing.text, request * (wanted != "detail")) or _steps(said, "")
    step = next(iter(steps.values()), None)
    if step == "buy" and wanted == "detail":
        step = None  # The details of a booking are read back before it is made.
    is_typed = step is not None or wanted == "referent"
    return Asked(wanted if is_typed else "detail", standing.options, request, step, code)


def _steps(question: str, request: str) -> dict[str, str]:
    """The steps that a question names; failing that, those that its request orders."""
    speech = language(detect(question))
    return speech.steps(question) or (
        speech.steps(request[:200]) if request and speech.is_request(request) else {}
    )


def _is_left_to_us(sheet: Sheet, asked: Asked) -> bool:
    """As in "surprise me", which will do where no step or price hangs on the choice."""
    is_free = asked.step is None and not sheet.history.standing.is_binding
    return is_free and bool(asked.options) and has(asked.language, "indifferent", units(sheet.text))


def _has_own_flow(sheet: Sheet, text: str) -> bool:
    """An agent that collects its own answers can also help a user who cannot give one."""
    is_at_a_loss = stance(text) in ("question", "shrug", "lacking")
    return is_at_a_loss and "answer.evasive" in sheet.profile.collects


def _moves_on(sheet: Sheet, reply: Reply, shape: Shape) -> bool:
    """Where no step hangs on a question, a user may put it off, ask back, or pass it over."""
    if reply.sort in ("deferral", "question") or shape == "question":
        return True
    standing, said = sheet.history.standing, stance(sheet.text)
    is_told = said == "other" and len(units(sheet.text)) > _LONGEST_PICK
    if is_told and standing.options and not _offers_choice(standing.text):
        return True  # The list only happens to stand before "When would suit you?"
    own = stems(sheet.text, sheet.language.code)
    is_new_topic = len(own) >= _ENOUGH_FOR_TOPIC and own.isdisjoint(stems(standing.source, "en"))
    if is_told and is_new_topic and not standing.is_binding:
        return True
    is_afterthought = len(standing.source) > _LONGEST_BARE_QUESTION
    return said == "social" or (shape == "remark" and is_afterthought)


def _offers_choice(question: str) -> bool:
    code, words = detect(question), units(question)
    return any(has(code, name, words) for name in ("which", "alternative", "menu"))


def _could_answer(sheet: Sheet, shape: Shape) -> bool:
    """Whether a reply that picks no option is of the kind that the question wants."""
    code, opening = sheet.language.code, sheet.text.strip()[:200]
    if shape == "question" or (shape == "remark" and sheet.history.standing.options):
        return shape == "remark" and Shapes.identifier.search(opening) is not None
    if not has(code, "wants_figure", units(sheet.history.standing.text)):
        return True
    return has(code, "figure", units(opening)) or any(map(str.isdigit, opening))


def converse(sheet: Sheet, rule: str, task: str) -> None:
    """Record a message whose object is the conversation itself."""
    sheet.note(rule, sheet.whole, "target_task", task)
    sheet.note("object.conversation", sheet.whole, "target_object", "the conversation")


def _note_choice(sheet: Sheet, option: str, asked: Asked) -> None:
    """After "Which should I delete?" the task is to delete. Otherwise it is the option itself."""
    standing = sheet.history.standing
    are_tasks = all(map(sheet.language.is_request, standing.options[:_MOST_PARSED]))
    verbs = {} if are_tasks else _steps(standing.text, asked.request)
    task = next(iter(verbs), option) if asked.step is not None else option
    sheet.is_answer = True
    sheet.note("task.answer", sheet.whole, "target_task", task, "answer")
    sheet.note(
        "object.proposal", sheet.whole, "target_object", option.removeprefix(f"{task} "), "answer"
    )
    sheet.note("choice.made", sheet.whole, "choice", option, "answer")


def _note_answer(sheet: Sheet, rule: str, name: str, value: str) -> None:
    question = excerpt(sheet.history.standing.text)
    sheet.is_answer = True
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    sheet.note("object.proposal", sheet.whole, "target_object", question, "conversation")
    sheet.note(rule, sheet.whole, name, value, "answer")


def _read_back(sheet: Sheet, value: str, asked: Asked) -> None:
    verbs = _steps(sheet.history.standing.text, asked.request)
    verb = next(iter(verbs), "") if asked.parameter == "referent" else ""
    sheet.is_answer = True
    sheet.note("task.answer", sheet.whole, "target_task", verb or "answer")
    slots = {"value": value, "verb": verb}
    sheet.ask("answer.doubtful", sheet.whole, asked.parameter, "read_back", [value], **slots)


def leave_open(sheet: Sheet) -> None:
    """Put the assistant's question again."""
    standing = sheet.history.standing
    sheet.is_answer = True
    if _asked(sheet).step is not None or standing.is_binding:
        sheet.stakes = "irreversible"
    sheet.note("task.answer", sheet.whole, "target_task", "answer")
    question = excerpt(standing.text, 200) if standing.text.endswith(("?", "？")) else ""
    if standing.options:
        question = question if all(option in question for option in standing.options) else ""
        sheet.ask(
            "choice.open", sheet.whole, "choice", "either_or", standing.options, question=question
        )
    else:
        sheet.ask("answer.evasive", sheet.whole, "detail", "unanswered", question=question)
