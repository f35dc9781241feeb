"""Decide whether a session's next message answers its pending request, and merge it if so."""

from collections.abc import Sequence
from dataclasses import replace

from ..messages import Turn
from ..reading.actions import Action, accept_answer, stated_values
from ..reading.dialogue.answers import merge_answers
from ..reading.dialogue.rounds import read_with_rounds, starts_anew
from ..reading.dialogue.sorting import Asked, sort_reply
from ..reading.dialogue.stance import stance
from ..reading.dialogue.standing import standing
from ..reading.findings import Finding, Question, Reading
from ..reading.phrasing import one_line
from ..reading.reader import Reader
from ..resolution.analyze import Request, examine
from .stores.store import Round


def merge(message: Request, pending: Round) -> Request:
    """The pending request with `message` merged in; or `message` itself, if it is a new request."""
    merged = message._replace(
        text=pending.text,
        turns=pending.turns,
        attachments=tuple(dict.fromkeys((*pending.attachments, *message.attachments))),
        answers={**pending.answers, **message.answers},
    )
    said = message.text.strip()
    if one_line(said).casefold() == pending.request.casefold():
        return merged._replace(text=message.text, turns=message.turns or pending.turns)
    if _has_moved_on(message, pending):
        return message
    if any(message.answers.get(question.id) == said for question in pending.questions):
        return merged
    question = pending.questions[0]
    answers = {question.id: said}
    if not _is_bare_value(said, question, message.rules.actions):
        if (heard := _hear(merged, question, said)) is None:
            return message
        ids = {asked.parameter: asked.id for asked in pending.questions}
        answers |= {ids.get(name, name): value for name, value in heard.items()}
    return merged._replace(answers={**pending.answers, **answers, **message.answers})


def _is_bare_value(said: str, question: Question, actions: Sequence[Action]) -> bool:
    """Whether a message is just what was asked for, and so needs no reading."""
    gaps = (a.gap_id(p) for a in actions for p in a.parameters if p.name == question.parameter)
    return said in question.options or any(accept_answer(actions, g, said) == said for g in gaps)


def _hear(request: Request, question: Question, said: str) -> dict[str, str] | None:
    """The values that `said` gives the request's actions; or None, if it leaves the round."""
    reader = Reader(request.rules, request.attachments)
    reading = read_with_rounds(reader, request.text, request.turns)
    reading = merge_answers(reader, reading, request.text, request.turns, request.answers)
    if reader.rules.base != "standard":
        reader = reader._replace(rules=replace(reader.rules, base="standard"))
    sort = sort_reply(said, Asked(question.parameter)).sort
    if gap := _gap_of(reading, question):
        if starts_anew(reader, reading, gap, said, [*request.turns, Turn("user", request.text)]):
            return None
    elif sort not in ("value", "not_understood"):  # The question was an optional one.
        return None
    is_aside = sort in ("deferral", "question")
    return {} if is_aside else stated_values(request.rules.actions, reading.findings, said)


def _gap_of(reading: Reading, question: Question) -> Finding | None:
    """A question is found by its id, since an earlier release may have worded it."""
    texts = [asked.text for asked in reading.questions if asked.id == question.id]
    return next((gap for gap in reading.gaps if gap.question in texts), None)


def _has_moved_on(message: Request, pending: Round) -> bool:
    """Whether the host's own record of the conversation has left the pending request behind."""
    said = [turn.text.strip() for turn in message.turns if turn.role == "user"]
    kept = [turn.text.strip() for turn in pending.turns if turn.role == "user"]
    last = message.turns[-1] if message.turns else None
    if not last or (pending.turns and last[:2] == pending.turns[-1][:2] and said[-1:] == kept[-1:]):
        return False  # It is the record that the request itself came with.
    replies = {answer.strip() for answer in pending.answers.values()}
    own = [text for text in said if text not in replies and not _is_chatter(text)]
    if own and own[-1] != pending.text.strip():
        return True
    if last.role != "assistant" or any(q.text in last.text for q in pending.questions):
        return False
    if own and said[-1] == own[-1] and standing(message.turns).kind == "done":
        return True
    # The host put a question of its own, and the message settles that one.
    analysis = examine(message)
    approves = any(finding.rule.id == "approval.open" for finding in analysis.findings)
    return approves or analysis.request == pending.request


def _is_chatter(text: str) -> bool:
    return stance(text) in ("social", "shrug", "deferral")
