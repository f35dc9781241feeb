"""The method's three machine-readable forms: its policy, its taxonomy and the DCRL loop."""

from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from .resources import read_json, require

State = Literal[
    "PENDING_SPECIFICATION", "CLARIFICATION_REQUIRED", "READY_WITH_DISCLOSED_ASSUMPTION", "READY"
]
RecommendedAction = Literal["request_specification", "clarify", "disclose_and_proceed", "proceed"]
AmbiguityType = Literal["none", "lexical", "referential", "intent_task", "mixed"]
DIMENSIONS = ("goal", "output_format", "scope", "constraints")


class Signal(NamedTuple):
    """Something that moves the score, by `weight` hundredths."""

    id: str
    label: str
    weight: int


class HardRule(NamedTuple):
    """A condition that sets the state and holds the score between `low` and `high` hundredths."""

    number: int
    when: str
    state: State
    low: int
    high: int
    action: RecommendedAction
    may_proceed: bool
    verdict: str


class GapKind(NamedTuple):
    """A kind of critical gap: its type, the risk it raises and the parameters it leaves missing."""

    id: str
    name: str
    type: AmbiguityType
    risk: str
    parameters: list[str]


POLICY = read_json(
    "resolution-policy.json",
    {
        "version": {1},
        "limits": {
            "instruction_characters": int,
            "line_characters_read": int,
            "turns_read": int,
            "turn_characters_read": int,
        },
        "start": {"label": str, "score": int},
        "signals": [{"id": str, "label": str, "weight": int}],
        "hard_rules": [
            {
                "number": int,
                "when": str,
                "state": set(get_args(State)),
                "low": int,
                "high": int,
                "action": set(get_args(RecommendedAction)),
                "may_proceed": bool,
                "verdict": str,
            }
        ],
        "default_format": str,
        "risk": {
            "critical": int,
            "per_further_gap": int,
            "peak_percent": int,
            "harmless": {name: {"start": int, "kept_percent": int} for name in DIMENSIONS},
            "words_per_goal_cue": int,
        },
    },
)
_TYPES = set(get_args(AmbiguityType))
TAXONOMY = read_json(
    "ambiguity-taxonomy.json",
    {
        "version": {1},
        "types": [{"id": _TYPES, "name": str, "description": str, "example": str}],
        "gaps": [
            {"id": str, "name": str, "type": _TYPES, "risk": set(DIMENSIONS), "parameters": [str]}
        ],
    },
)
DCRL = read_json(
    "dcrl-spec.json",
    {
        "version": {1},
        "stages": [{"id": str, "name": str, "summary": str}],
        "learnable": [{"output_format"}],
        "limits": [str],
        "credit": {"work": str, "author": str, "url": str},
    },
)

LIMITS: dict[str, int] = POLICY["limits"]
SIGNALS = tuple(Signal(**signal) for signal in POLICY["signals"])
HARD_RULES = tuple(HardRule(**rule) for rule in POLICY["hard_rules"])
GAP_KINDS = {gap["id"]: GapKind(**gap) for gap in TAXONOMY["gaps"]}

require(
    tuple(rule.state for rule in HARD_RULES) == get_args(State)
    and (HARD_RULES[0].low, HARD_RULES[-1].high) == (0, 100)
    and all(a.low <= a.high == b.low - 1 for a, b in pairwise(HARD_RULES)),
    "resolution-policy.json",
    "the four states' bands must run from 0 to 100 in order, with no hole or overlap",
)
