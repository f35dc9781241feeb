"""Decide whether a session's next message answers its pending request, and merge it if so."""

from collections.abc import Sequence
from dataclasses import replace

from ..messages import Turn
from ..reading.actions import Action, accept_answer, stated_values
from ..reading.dialogue.rounds import read_with_rounds
from ..reading.findings import Question, Reading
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
    if " ".join(said.split()) == pending.request:
        return merged._replace(text=message.text, turns=message.turns or pending.turns)
    if any(message.answers.get(question.id) == said for question in pending.questions):
        return merged
    question = pending.questions[0]
    answers = {question.id: said}
    if _host_asked_instead(message, pending):
        return message
    if not _is_bare_value(said, question, message.rules.actions):
        if (reply := _read_as_reply(message, pending)).request == message.text:
            return message
        ids = {asked.parameter: asked.id for asked in pending.questions}
        values = stated_values(message.rules.actions, reply.findings, said)
        answers |= {ids.get(name, name): value for name, value in values.items()}
    return merged._replace(answers={**pending.answers, **answers, **message.answers})


def _is_bare_value(said: str, question: Question, actions: Sequence[Action]) -> bool:
    """Whether a message is just what was asked for, and so needs no reading."""
    gaps = (a.gap_id(p) for a in actions for p in a.parameters if p.name == question.parameter)
    return said in question.options or any(accept_answer(actions, g, said) == said for g in gaps)


def _host_asked_instead(message: Request, pending: Round) -> bool:
    """Whether the host put a question of its own, and the message settles that one."""
    last = message.turns[-1] if message.turns else None
    if not last or last.role != "assistant" or any(q.text in last.text for q in pending.questions):
        return False
    analysis = examine(message)
    approves = any(finding.rule.id == "approval.open" for finding in analysis.findings)
    return analysis.may_proceed and (approves or analysis.request == pending.request)


def _read_as_reply(message: Request, pending: Round) -> Reading:
    """The message, as the standard rules read it straight after the request and its question."""
    turns = [*pending.turns, Turn("user", pending.text)]
    if "target_task" in pending.closed and (task := pending.answers.get("target_task")):
        turns.append(Turn("user", task))  # The open question is about the task since named.
    question = pending.questions[0].text
    turns.append(Turn("assistant", question if question[-1] in "?？" else f"{question}?"))
    rules = message.rules
    if rules.base != "standard":
        rules = replace(rules, base="standard")
    return read_with_rounds(Reader(rules, pending.attachments), message.text, turns)
