"""How the check of a call moves a session on. The session keeps digests, and none of the text."""

from dataclasses import replace
from hashlib import sha256
from time import time
from typing import NamedTuple

from ..escaping import to_json
from ..reading.calls.check import Proposed, question_id
from ..reading.calls.result import CallReading
from ..version import VERSION
from .call_decision import CallDecision, decide_call, read_under
from .defaults import SESSIONS
from .policy import Mode, Policy
from .record import Observation, Stamp
from .rounds import FIRST_REQUEST, Standing
from .stores.store import Session

_NAME_KEPT = 200


class Asked(NamedTuple):
    """A question about a call, as `Session.asked` has it."""

    question: str
    #: A digest of how far the user had spoken, and one for each gap.
    moment: str
    gaps: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join((self.question, self.moment, *self.gaps))


def step_call(
    proposed: Proposed, policy: Policy, mode: Mode, session: Session
) -> tuple[tuple[CallDecision, CallDecision], Session]:
    """The decision on a call, that by all the rules, observed ones too, and the session after."""
    last = _last_asked(session)
    if last and not proposed.answers and last.moment == _moment(proposed, back=1):
        proposed = proposed._replace(answers=last.question)
    reading = read_under(policy, proposed, policy.rule_set.disabled)
    decision = full = _decide(reading, proposed, policy, mode, session)
    enforced = policy._enforced.disabled
    if mode != "observe" and (observed := tuple(r for r in full.rules if r in enforced)):
        reading = read_under(policy, proposed, enforced)
        decision = _decide(reading, proposed, policy, mode, session)
        decision = replace(decision, would_have=full.action, observed=observed)
    return (decision, full), _advance(session, proposed, decision)


def observe_call(decision: CallDecision, full: CallDecision, stamp: Stamp) -> Observation:
    """The record's row. It has the call's values only under `keep_text`."""
    keep_text, question = stamp.policy.keep_text, full._reading.question
    values = {argument.path: argument.value for argument in full.arguments}
    return Observation(
        time(),
        stamp.tenant,
        stamp.session,
        *full._verdict,
        None,
        None,
        full.rules,
        full.arithmetic.risk.overall,
        full.expected_regret,
        full.ask_cost,
        text=to_json(values) if keep_text else None,
        id=stamp.id,
        mode=decision.mode,
        action=decision.action,
        observed=decision.observed,
        question=question.id if question else None,
        question_text=question.text if question and keep_text else None,
        tool=full.tool[:_NAME_KEPT],
        policy_version=stamp.policy.fingerprint,
        engine_version=VERSION,
    )


def _decide(
    reading: CallReading, proposed: Proposed, policy: Policy, mode: Mode, session: Session
) -> CallDecision:
    standing = FIRST_REQUEST
    if reading.gaps and session.asked:
        now, last = _asked(proposed, reading), _last_asked(session)
        answered = last and last.moment != now.moment and not set(last.gaps) <= set(now.gaps)
        standing = Standing(1 if answered else 1 + session.fruitless, str(now) in session.asked)
    return decide_call(reading, policy, mode, *standing)


def _advance(session: Session, proposed: Proposed, decision: CallDecision) -> Session:
    if decision.action == "ask":
        asked = (*session.asked, str(_asked(proposed, decision._reading)))
        remembered = asked[-SESSIONS["requests_remembered"] :]
        return session._replace(fruitless=decision.arithmetic.fatigue, asked=remembered)
    # An agent looks things up all the time, which says nothing of the user's patience.
    last = _last_asked(session)
    is_progress = decision.stakes != "harmless" or (
        last and last.question == question_id(proposed.call)
    )
    return session._replace(fruitless=0) if decision.may_proceed and is_progress else session


def _last_asked(session: Session) -> Asked | None:
    entries = (entry.split() for entry in reversed(session.asked) if entry.startswith("call:"))
    return next((Asked(question, moment, tuple(gaps)) for question, moment, *gaps in entries), None)


def _asked(proposed: Proposed, reading: CallReading) -> Asked:
    gaps = {_digest(reading.tool, gap.kind, gap.path)[:6] for gap in reading.gaps[:10]}
    return Asked(question_id(proposed.call), _moment(proposed), tuple(sorted(gaps)))


def _moment(proposed: Proposed, back: int = 0) -> str:
    """How far the user has spoken, less their last `back` turns."""
    said = [turn.text for turn in proposed.turns if turn.role == "user"]
    count = len(said) - back
    return _digest(count, said[:count][-1:])


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]
