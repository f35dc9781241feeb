"""One decision on a tool call. Every gap is critical, so regret says only whether to ask."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from .. import checks
from ..errors import InputError
from ..messages import Call, Tool, Turn, read_call, read_conversation, read_tools
from ..reading.calls.check import Proposed, question_id, read_proposed
from ..reading.calls.result import CallGap, CallReading, TracedArgument
from ..reading.calls.settings import GAPS
from ..reading.calls.vocabulary import LIMITS
from ..reading.findings import Question
from ..reading.stakes import Stakes
from ..resolution.risk import assess_gaps
from .arithmetic import Arithmetic, Condition, Reason, weigh
from .call_policy import settings_of
from .decision import REASONS, Outcome, Verdict
from .policy import Mode, Policy


@dataclass(frozen=True, slots=True)
class CallDecision:
    """What the gate says to do with one tool call, and where each of its values came from."""

    action: Outcome
    may_proceed: bool
    #: What `suggest` would have done with every rule enforced, where something is only observed.
    would_have: Outcome | None
    reason: Reason
    mode: Mode
    #: For the user: one question at most, and only under `suggest`.
    questions: tuple[Question, ...]
    #: For the model, as the tool's result. None where the call may go ahead.
    feedback: str | None
    arithmetic: Arithmetic
    _reading: CallReading = field(repr=False)
    _repeated: bool = field(repr=False)
    _verdict: Verdict = field(repr=False)
    #: The id of its row, where the policy records decisions.
    id: str | None = None
    #: The rules that found a gap, but that the policy only observes.
    observed: tuple[str, ...] = ()

    @property
    def tool(self) -> str:
        return self._reading.tool

    @property
    def stakes(self) -> Stakes:
        return self._reading.stakes

    @property
    def arguments(self) -> tuple[TracedArgument, ...]:
        return self._reading.arguments

    @property
    def gaps(self) -> tuple[CallGap, ...]:
        """What speaks against the call, the most pressing first."""
        return self._reading.gaps

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(gap.rule for gap in self.gaps))

    @property
    def expected_regret(self) -> float:
        return self.arithmetic.expected_regret

    @property
    def ask_cost(self) -> float:
        return self.arithmetic.ask_cost

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.arithmetic.conditions(self.mode, self._repeated)

    @property
    def explanation(self) -> str:
        """The reason, in words."""
        action, reason = self._verdict
        finding = f"The call has a critical gap, {REASONS[reason]}."
        observed = f" Only observed: suggest would {action}." if self.mode == "observe" else ""
        return (
            finding if self.gaps else "Nothing in the conversation speaks against the call."
        ) + observed

    def to_dict(self) -> dict[str, Any]:
        """The decision as plain JSON values."""
        return {
            "id": self.id,
            "action": self.action,
            "may_proceed": self.may_proceed,
            "would_have": self.would_have,
            "observed": list(self.observed),
            "reason": self.reason,
            "explanation": self.explanation,
            "mode": self.mode,
            "tool": self.tool,
            "stakes": self.stakes,
            "arguments": [argument.to_dict() for argument in self.arguments],
            "gaps": [gap.to_dict() for gap in self.gaps],
            "questions": [question.to_dict() for question in self.questions],
            "feedback": self.feedback,
            "expected_regret": self.expected_regret,
            "ask_cost": self.ask_cost,
            "arithmetic": self.arithmetic.to_dict(),
            "conditions": [condition._asdict() for condition in self.conditions],
        }


def make_proposed(
    call: object, context: object, tools: object, today: object = None, answers: object = None
) -> Proposed:
    """Read a host's arguments. What is wrong with them is the host's fault, and raises."""
    read, turns = read_call(call), read_conversation(context)
    if (size := sum(len(turn.text) for turn in turns)) > LIMITS["conversation_characters"]:
        most = LIMITS["conversation_characters"]
        raise InputError(f"the context has {size:,} characters, and may have at most {most:,}")
    proposed = Proposed(read, turns, read_tools(tools), _read_today(today))
    if answers is None:
        return proposed
    if not isinstance(answers, Mapping) or not all(isinstance(r, str) for r in answers.values()):
        raise checks.refuse("answers", "a mapping from a question's id to the reply", answers)
    own = question_id(read)
    ids = sorted(
        (key for key, reply in answers.items() if reply.strip()), key=lambda key: key == own
    )
    replies = [Turn("user", answers[key]) for key in ids]
    return proposed._replace(turns=[*turns, *replies], answers=ids[-1] if ids else None)


def _read_today(today: object) -> date | None:
    if isinstance(today, str):
        with suppress(ValueError):
            today = datetime.fromisoformat(today.strip())
    if today is None or isinstance(today, date):
        return today.date() if isinstance(today, datetime) else today
    raise checks.refuse("today", 'a date, or text such as "2025-03-07"', today)


def read_under(policy: Policy, proposed: Proposed, disabled: Collection[str]) -> CallReading:
    return read_proposed(proposed, settings_of(policy.tools, proposed.call.name), disabled)


def decide_call(
    reading: CallReading, policy: Policy, mode: Mode, fatigue: int = 1, repeated: bool = False
) -> CallDecision:
    risk = assess_gaps(tuple(sorted(GAPS[gap.kind][0] for gap in reading.gaps)))
    arithmetic = weigh(policy, risk, max(risk[:4]), 0, policy.failure_cost, fatigue)
    obstacle = arithmetic.obstacle(mode, repeated)
    if not reading.gaps:
        verdict = Verdict("proceed", obstacle or "below_ambiguity_floor")
    elif reading.question is None:
        verdict = Verdict("hold", "invalid_call")
    else:
        verdict = Verdict("hold", obstacle) if obstacle else Verdict("ask", "critical_gap")
    rest = (arithmetic, reading, repeated, verdict)
    if mode == "observe":
        return CallDecision("proceed", True, verdict.action, "observe_mode", mode, (), None, *rest)
    questions = (reading.question,) if reading.question and mode == "suggest" else ()
    feedback = reading.feedback_asking if verdict.action == "ask" else reading.feedback
    action, reason = verdict
    return CallDecision(action, not reading.gaps, None, reason, mode, questions, feedback, *rest)


def judge_call(
    call: Call,
    turns: Sequence[Turn],
    tools: Sequence[Tool] | None,
    policy: Policy,
    *,
    today: date | None = None,
    stakes: Stakes | None = None,
    mode: Mode | None = None,
) -> CallDecision:
    """The decision on a call that has no session, by the rules that the policy enforces."""
    proposed = Proposed(call, turns, tools or (), today, stakes=stakes)
    reading = read_under(policy, proposed, policy._enforced.disabled)
    return decide_call(reading, policy, mode or policy.mode)
