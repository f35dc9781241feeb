"""How a check moves a session on: fatigue, one round per exact request, the pending request."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from ..messages import Turn
from ..reading.dialogue.history import recent
from ..reading.dialogue.stance import stance
from ..reading.findings import Question
from ..resolution.analysis import Analysis
from ..resolution.analyze import Request
from ..spec import LIMITS
from .decision import Decision
from .defaults import SESSIONS
from .stores.store import Round, Session


class Standing(NamedTuple):
    """Where a request stands in its session."""

    fatigue: int = 1
    repeated: bool = False


FIRST_REQUEST = Standing()


def standing(session: Session, request: Request, analysis: Analysis) -> Standing:
    if not session.asked:
        return FIRST_REQUEST
    pending = session.pending
    closed = pending.closed if pending and pending.request == analysis.request else ()
    answered = any(name not in closed for name in _closed(analysis))
    fatigue = 1 if answered else 1 + session.fruitless
    return Standing(fatigue, _digest(request, analysis) in session.asked)


def advance(session: Session, request: Request, decision: Decision) -> Session:
    """The session after `decision`. A held request stays pending, as the host may yet ask."""
    analysis = decision.analysis
    if decision.action not in ("ask", "hold"):
        # A greeting or thanks between a question and its answer does not end the round.
        waits = session.pending and stance(request.text) in ("social", "deferral")
        return Session(0, session.asked, session.pending if waits else None)
    fruitless, asked = decision.arithmetic.fatigue - 1, session.asked
    if decision.action == "ask":
        fruitless += 1
        asked = (*asked, _digest(request, analysis))[-SESSIONS["requests_remembered"] :]
    if not (questions := decision.questions or analysis.questions):
        return Session(fruitless, asked)
    return Session(fruitless, asked, round_of(request, analysis, questions))


def round_of(request: Request, analysis: Analysis, questions: tuple[Question, ...]) -> Round:
    """What is kept of a request while it waits for an answer."""
    return Round(
        request.text,
        analysis.request,
        kept(request.turns),
        tuple(request.attachments),
        request.answers,
        _closed(analysis),
        questions,
    )


def kept(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    """As much of a conversation as the rules read."""
    return tuple([_shortened(turn) for turn in recent(turns)])


def _closed(analysis: Analysis) -> tuple[str, ...]:
    return tuple([slot.name for slot in analysis.specification if slot.source == "answer"])


def _digest(request: Request, analysis: Analysis) -> str:
    """The exact request, answers included, in a form that keeps none of its text."""
    exact = (analysis.request, analysis.input, request.attachments, sorted(request.answers.items()))
    return sha256(repr(exact).casefold().encode()).hexdigest()[:32]


def _shortened(turn: Turn) -> Turn:
    """The two ends of a long turn, which hold all that the rules read of it."""
    most = LIMITS["turn_characters_read"]
    if len(turn.text) <= 2 * most:
        return turn
    return turn._replace(text=turn.text[:most] + turn.text[-most:])
