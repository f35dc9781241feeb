"""One decision. The hard rules say whether acting is allowed; regret says only whether to ask."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..reading.findings import Question
from ..reading.phrasing import phrase
from ..resolution.analysis import Analysis
from ..resolution.risk import Risk
from ..spec import DIMENSIONS
from .arithmetic import Arithmetic, Condition, Reason, weigh
from .intent import IntentSpec, intent_of
from .policy import Mode, Policy
from .scoring import HEURISTIC, ScorerUsed

Outcome = Literal["proceed", "disclose_and_proceed", "ask", "hold"]

REASONS: dict[Reason, str] = {
    "critical_gap": "and a question pays",
    "worth_asking": "but a question pays",
    "below_ambiguity_floor": "and the overall risk is below the floor for asking",
    "below_dimension_floor": "and no single risk reaches the floor for asking",
    "auto_mode": "and the auto mode never asks",
    "already_asked": "and this exact request has had its round",
    "fatigue": "and after the questions so far, another would cost more than it saves",
    "not_worth_asking": "and a question would cost more than it saves",
    "unreadable_language": "and the policy holds such text",
    "invalid_call": "which only the model can mend",
}


class Verdict(NamedTuple):
    """What the `suggest` or `auto` mode does, and why."""

    action: Outcome
    reason: Reason


@dataclass(frozen=True, slots=True)
class Decision:
    """What the gate says to do with one instruction, with the arithmetic behind it."""

    action: Outcome
    #: True with `action == "ask"` marks an optional question.
    may_proceed: bool
    #: In the observe mode, what `suggest` would have done. Otherwise, if an observed rule found a
    #: gap, what enforcing it would have done.
    would_have: Outcome | None
    reason: Reason
    #: The open questions, the most pressing first. Only `suggest` hands any over.
    questions: tuple[Question, ...]
    mode: Mode
    arithmetic: Arithmetic
    scorer: ScorerUsed
    analysis: Analysis
    _policy: Policy = field(repr=False)
    _repeated: bool = field(repr=False)
    _verdict: Verdict = field(repr=False)
    #: The ids of the policy's `observed_rules` that found a gap.
    observed: tuple[str, ...] = ()
    #: The id of its row in the record, under a policy with `record`.
    id: str | None = field(default=None, compare=False)

    @property
    def expected_regret(self) -> float:
        return self.arithmetic.expected_regret

    @property
    def ask_cost(self) -> float:
        return self.arithmetic.ask_cost

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The five conditions of a question, each with its numbers."""
        return self.arithmetic.conditions(self.mode, self._repeated)

    @property
    def intent_spec(self) -> IntentSpec:
        return intent_of(self.analysis, self._policy.actions)

    @property
    def explanation(self) -> str:
        """The reason, in words."""
        reason = self._verdict.reason
        if not self.analysis.may_proceed:
            finding = "The request has a critical gap"
        elif self.analysis.language is None:
            finding = "The rules cannot read this language"
        else:
            finding = "Nothing critical is missing"
        who = ", ".join(self.observed) or "suggest"
        observed = f" Only observed: {who} would {(self.would_have or '').replace('_', ' ')}."
        return f"{finding}, {REASONS[reason]}.{observed if self.would_have else ''}"

    def to_dict(self) -> dict[str, Any]:
        """The decision as plain JSON values."""
        spec = self.intent_spec
        return {
            "id": self.id,
            "action": self.action,
            "may_proceed": self.may_proceed,
            "would_have": self.would_have,
            "observed": list(self.observed),
            "reason": self.reason,
            "explanation": self.explanation,
            "mode": self.mode,
            "questions": [question.to_dict() for question in self.questions],
            "expected_regret": self.expected_regret,
            "ask_cost": self.ask_cost,
            "arithmetic": self.arithmetic.to_dict(),
            "conditions": [condition._asdict() for condition in self.conditions],
            "intent_spec": spec.to_dict(),
            "intent_prompt": spec.to_prompt(),
            "scorer": self.scorer._asdict(),
            "analysis": self.analysis.to_dict(),
        }


def decide(
    analysis: Analysis,
    policy: Policy,
    mode: Mode | None = None,
    risk: Risk | None = None,
    scorer: ScorerUsed = HEURISTIC,
    fatigue: int = 1,
    repeated: bool = False,
) -> Decision:
    """The decision on `analysis`; by default for a first request, with the heuristic's risks."""
    mode = mode or policy.mode
    risk = risk or analysis.risk
    peak, dimension = max(risk[:4]), ""
    if analysis.may_proceed and peak >= policy.dimension_floor:
        peak, dimension = _highest_unanswered(analysis, risk)
    cost = policy.failure_cost_of(analysis)
    arithmetic = weigh(policy, risk, peak, len(analysis.request), cost, fatigue)
    obstacle = arithmetic.obstacle(mode, repeated)
    readable, assumed = analysis.language is not None, bool(analysis.assumption_disclosure)
    action, reason = verdict = _table(policy, obstacle, not analysis.may_proceed, readable, assumed)
    would_have = None
    questions: tuple[Question, ...] = ()
    if mode == "observe":
        would_have, reason = action, "observe_mode"
        action = "disclose_and_proceed" if assumed else "proceed"
    elif reason == "worth_asking":
        text = phrase(dimension, analysis.language or "en", analysis.request)
        questions = (Question(dimension, dimension, text),)
    elif mode == "suggest":
        questions = analysis.questions
    may_proceed = action != "hold" and reason != "critical_gap"
    return Decision(
        action,
        may_proceed,
        would_have,
        reason,
        questions,
        mode,
        arithmetic,
        scorer,
        analysis,
        policy,
        repeated,
        verdict,
    )


def first_action(
    policy: Policy,
    *,
    overall: float,
    peak: float,
    characters: int,
    blocked: bool,
    readable: bool = True,
    assumed: bool = False,
    failure_cost: float | None = None,
) -> Outcome:
    """What the gate does with a first request, or would in `observe`, from its figures alone."""
    cost = policy.failure_cost if failure_cost is None else failure_cost
    arithmetic = weigh(policy, Risk(peak, peak, peak, peak, overall), peak, characters, cost)
    obstacle = arithmetic.obstacle(policy.mode, repeated=False)
    return _table(policy, obstacle, blocked, readable, assumed).action


def _table(
    policy: Policy, obstacle: Reason | None, blocked: bool, readable: bool, assumed: bool
) -> Verdict:
    if blocked:
        return Verdict("hold", obstacle) if obstacle else Verdict("ask", "critical_gap")
    if policy.hold_unreadable and not readable:
        return Verdict("hold", "unreadable_language")
    if obstacle:
        return Verdict("disclose_and_proceed" if assumed else "proceed", obstacle)
    return Verdict("ask", "worth_asking")


def _highest_unanswered(analysis: Analysis, risk: Risk) -> tuple[float, str]:
    """An optional question is about the highest risk that the user has not yet answered for."""
    answered = {slot.name for slot in analysis.specification if slot.source == "answer"}
    levels = [pair for pair in zip(risk, DIMENSIONS, strict=False) if pair[1] not in answered]
    return max(levels, key=lambda pair: pair[0], default=(-1.0, ""))
