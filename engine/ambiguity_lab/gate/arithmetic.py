"""Weigh the regret of acting on a guess against the cost of a question."""

from typing import Any, Literal, NamedTuple

from ..resolution.risk import Risk
from .defaults import FULL_LENGTH
from .policy import Mode, Policy

Reason = Literal[
    "critical_gap",
    "worth_asking",
    "below_ambiguity_floor",
    "below_dimension_floor",
    "auto_mode",
    "already_asked",
    "fatigue",
    "not_worth_asking",
    "unreadable_language",
    "invalid_call",
    "observe_mode",
]


class Condition(NamedTuple):
    """One of the five things that must all hold for a question to be eligible."""

    id: str
    met: bool
    text: str


class Arithmetic(NamedTuple):
    """Every number that went into a decision."""

    risk: Risk
    #: The highest risk that a question could still lower.
    peak: float
    ambiguity_floor: float
    dimension_floor: float
    failure_cost: float
    ask_friction: float
    fatigue: int
    request_length_cost: float
    expected_regret: float
    ask_cost: float

    def obstacle(self, mode: Mode, repeated: bool) -> Reason | None:
        """Why no question is eligible, or None if one is."""
        if self.risk.overall < self.ambiguity_floor:
            return "below_ambiguity_floor"
        if self.peak < self.dimension_floor:
            return "below_dimension_floor"
        if mode == "auto":
            return "auto_mode"
        if repeated:
            return "already_asked"
        if self.expected_regret > self.ask_cost:
            return None
        return "fatigue" if self.expected_regret > self.cost_at(1) else "not_worth_asking"

    def cost_at(self, fatigue: int) -> float:
        return _ask_cost(self.ask_friction, fatigue, self.request_length_cost)

    def conditions(self, mode: Mode, repeated: bool) -> tuple[Condition, ...]:
        overall = self.risk.overall
        pays = self.expected_regret > self.ask_cost
        regret = f"{overall:g} × {self.failure_cost:g} = {self.expected_regret:g}"
        cost = f"{self.ask_friction:g} × {self.fatigue} + {self.request_length_cost:g}"
        asks = mode == "suggest"
        return (
            _floor("ambiguity_floor", "The overall risk", overall, self.ambiguity_floor),
            _floor("dimension_floor", "The highest open risk", self.peak, self.dimension_floor),
            Condition(
                "regret",
                pays,
                f"Regret ({regret}) {'exceeds' if pays else 'does not exceed'} "
                f"the cost of asking ({cost} = {self.ask_cost:g}).",
            ),
            Condition("mode", asks, f"The {mode} mode {'may ask' if asks else 'never asks'}."),
            Condition(
                "first_round",
                not repeated,
                f"This exact request has {'already' if repeated else 'not'} had a round.",
            ),
        )

    def to_dict(self) -> dict[str, Any]:
        values = self._asdict() | {"risk": self.risk._asdict()}
        return {k: v for k, v in values.items() if k not in ("peak", "expected_regret", "ask_cost")}


def weigh(
    policy: Policy, risk: Risk, peak: float, characters: int, failure_cost: float, fatigue: int = 1
) -> Arithmetic:
    length_cost = _tidy(policy.length_friction * min(characters, FULL_LENGTH) / FULL_LENGTH)
    return Arithmetic(
        risk,
        peak,
        policy.ambiguity_floor,
        policy.dimension_floor,
        failure_cost,
        policy.ask_friction,
        fatigue,
        length_cost,
        _tidy(risk.overall * failure_cost),
        _ask_cost(policy.ask_friction, fatigue, length_cost),
    )


def _ask_cost(friction: float, fatigue: int, length_cost: float) -> float:
    return _tidy(friction * fatigue + length_cost)


def _tidy(number: float) -> float:
    """Six decimals, so that a tie on paper is a tie here. Quicker than `round(number, 6)`."""
    return round(number * 1e6) / 1e6


def _floor(name: str, subject: str, risk: float, floor: float) -> Condition:
    met = risk >= floor
    verb = "reaches" if met else "is below"
    return Condition(name, met, f"{subject} ({risk:g}) {verb} its floor ({floor:g}).")
