"""Decide whether a session's next message answers its pending request, and merge it if so."""

from ..conversation import Turn
from ..resolution.analyze import Request, examine
from .store import Round


def merge(request: Request, pending: Round) -> Request:
    """The pending request with `request` merged in; or `request` itself, if that is a new one."""
    earlier = request._replace(
        text=pending.text,
        turns=pending.turns,
        attachments=tuple(dict.fromkeys((*pending.attachments, *request.attachments))),
        answers={**pending.answers, **request.answers},
    )
    said = " ".join(request.text.split())
    if said == pending.request:
        return earlier
    question = pending.questions[0]
    turns = [*pending.turns, Turn("user", pending.text), Turn("assistant", question.text)]
    if examine(earlier._replace(text=request.text, turns=turns)).request == pending.request:
        return earlier._replace(answers={**earlier.answers, question.id: said})
    return request
