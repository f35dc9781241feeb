"""The result of analysing one instruction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, ParamSpec

from ..reading.findings import Finding, Question
from ..reading.stakes import Stakes
from ..spec import AmbiguityType, RecommendedAction, State
from .risk import Risk
from .score import ScoreStep

_Fields = ParamSpec("_Fields")

#: The method's 14 fields, in its order.
FIELDS = (
    "input",
    "context_resolution_score",
    "resolution_state",
    "target_task",
    "target_object",
    "context_grounding",
    "ambiguity_type",
    "output_format",
    "missing_parameters",
    "plausible_interpretations",
    "assumption_disclosure",
    "recommended_action",
    "recommended_clarification",
    "explanation",
)


class Slot(NamedTuple):
    """One value of the task specification.

    `source` is instruction, conversation, attachment, answer, preference or default.
    """

    name: str
    value: str
    source: str


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Whether an agent should act on an instruction or ask first, and why."""

    input: str
    context_resolution_score: float
    resolution_state: State
    target_task: str | None
    target_object: str | None
    context_grounding: Literal["grounded", "partial", "ungrounded"]
    ambiguity_type: AmbiguityType
    output_format: str
    missing_parameters: tuple[str, ...]
    plausible_interpretations: tuple[str, ...]
    assumption_disclosure: str | None
    recommended_action: RecommendedAction
    recommended_clarification: str | None
    explanation: str

    #: False under hard rules 1 and 2.
    may_proceed: bool
    findings: tuple[Finding, ...]
    score_steps: tuple[ScoreStep, ...]
    questions: tuple[Question, ...]
    risk: Risk
    #: What the request asks for so far, and where each value came from.
    specification: tuple[Slot, ...]
    #: The request being specified: `input`, or the earlier request that `input` answers.
    request: str
    #: "en" or "ja"; None when the rules cannot read the text, and did not check it.
    language: str | None
    #: The id of the preset that the call matched.
    preset: str | None = None
    #: What a wrong guess would cost: harmless, reversible or irreversible.
    stakes: Stakes = "harmless"

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain JSON values."""
        return {
            **{name: getattr(self, name) for name in FIELDS},
            "missing_parameters": list(self.missing_parameters),
            "plausible_interpretations": list(self.plausible_interpretations),
            "may_proceed": self.may_proceed,
            "stakes": self.stakes,
            "findings": [finding.to_dict() for finding in self.findings],
            "score_steps": [step._asdict() for step in self.score_steps],
            "questions": [question.to_dict() for question in self.questions],
            "risk": self.risk._asdict(),
            "specification": [slot._asdict() for slot in self.specification],
            "request": self.request,
            "language": self.language,
            "preset": self.preset,
        }


def _all_at_once(_: Callable[_Fields, Analysis]) -> Callable[_Fields, Analysis]:
    def make(*_: _Fields.args, **fields: _Fields.kwargs) -> Analysis:
        analysis = object.__new__(Analysis)
        object.__setattr__(analysis, "__dict__", fields)
        return analysis

    return make


#: As `Analysis(...)`, but several times faster: a frozen dataclass makes a call for each field.
make_analysis = _all_at_once(Analysis)
