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
from .rounds import kept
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
    if _contradicts(message, pending):
        return message
    if _repeats(said, pending):
        return merged._replace(text=message.text, turns=message.turns or pending.turns)
    if _is_settled_by_host(message, pending):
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


def _contradicts(message: Request, pending: Round) -> bool:
    """Whether the host's own record of the conversation tells of another request than `pending`."""
    turns = message.turns
    if _is_as_before(turns, pending):
        return False
    if not (own := _own_turns(message, pending)):
        return _names_other_values(message, pending)
    return not _is_request(turns[own[-1]], pending) or not _end_alike(turns[: own[-1]], pending)


def _is_settled_by_host(message: Request, pending: Round) -> bool:
    """Whether the host has done the request, or put a question of its own that `message` meets."""
    turns = message.turns
    if _is_as_before(turns, pending) or turns[-1].role != "assistant":
        return False
    if any(question.text in turns[-1].text for question in pending.questions):
        return False
    own = _own_turns(message, pending)
    is_unanswered = own and all(turn.role != "user" for turn in turns[own[-1] + 1 :])
    if is_unanswered and standing(turns).kind == "done":
        return True
    analysis = examine(message)
    approves = any(finding.rule.id == "approval.open" for finding in analysis.findings)
    return approves or analysis.request == pending.request


def _is_as_before(turns: Sequence[Turn], pending: Round) -> bool:
    """Whether the host gave no record, or the one that the request itself came with."""
    return not _spoken(turns) or (bool(_spoken(pending.turns)) and _end_alike(turns, pending))


def _end_alike(turns: Sequence[Turn], pending: Round) -> bool:
    """Whether `turns` end as those before the request did. Either may reach further back."""
    ends = reversed(_spoken(kept(turns))), reversed(_spoken(pending.turns))
    return all(given == stored for given, stored in zip(*ends, strict=False))


def _spoken(turns: Sequence[Turn]) -> list[tuple[str, str]]:
    """A system prompt is left out, since a host may write it anew for each message."""
    return [(turn.role, turn.text.strip()) for turn in turns if turn.role != "system" and turn.text]


def _own_turns(message: Request, pending: Round) -> list[int]:
    """Where the user said something that is neither a known reply nor chatter."""
    replies = {answer.strip() for answer in (*pending.answers.values(), *message.answers.values())}
    said = {at: turn.text.strip() for at, turn in enumerate(message.turns) if turn.role == "user"}
    return [at for at, text in said.items() if text not in replies and not _is_chatter(text)]


def _is_request(turn: Turn, pending: Round) -> bool:
    return turn.text.strip() == pending.text.strip() or _repeats(turn.text, pending)


def _repeats(text: str, pending: Round) -> bool:
    return one_line(text.strip()).casefold() == pending.request.casefold()


def _names_other_values(message: Request, pending: Round) -> bool:
    """Whether the host's last turn is about another order, say, than the pending request is."""
    actions, last = message.rules.actions, message.turns[-1].text
    if not actions or any(last.strip() == question.text for question in pending.questions):
        return False
    held = message._replace(text=pending.text, turns=pending.turns, answers=pending.answers)
    analysis = examine(held)
    known = {slot.name: slot.value for slot in analysis.specification if slot.value}
    named = stated_values(actions, analysis.findings, last)
    return any(known.get(name, value) != value for name, value in named.items())


def _is_chatter(text: str) -> bool:
    return stance(text) in ("social", "shrug", "deferral")
