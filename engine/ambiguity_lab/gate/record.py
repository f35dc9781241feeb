"""The observe record, and the report that sums it up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from time import gmtime, strftime, time
from typing import Any, NamedTuple

from .decision import Decision

_RULES_SHOWN = 10


class Observation(NamedTuple):
    """What `suggest` would have done with one instruction, and why."""

    #: Seconds since the Unix epoch.
    time: float
    tenant: str | None
    session: str | None
    would_have: str
    reason: str
    resolution_state: str
    ambiguity_type: str
    #: The ids of the rules that left a gap open.
    rules: tuple[str, ...]
    overall: float
    expected_regret: float
    ask_cost: float
    #: None unless the policy has `keep_text`.
    text: str | None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"rules": list(self.rules)}


def observe(
    decision: Decision, tenant: str | None, session: str | None, keep_text: bool
) -> Observation:
    analysis = decision.analysis
    return Observation(
        time(),
        tenant,
        session,
        *decision._verdict,
        analysis.resolution_state,
        analysis.ambiguity_type,
        tuple({f.rule.id: None for f in analysis.findings if f.question}),
        decision.arithmetic.risk.overall,
        decision.expected_regret,
        decision.ask_cost,
        analysis.input if keep_text else None,
    )


@dataclass(frozen=True, slots=True)
class Report:
    """Counts over the observe record, the largest first. Print it to read it."""

    checks: int
    #: The times of the first and the last check.
    start: float | None
    end: float | None
    would_have: Mapping[str, int]
    reasons: Mapping[str, int]
    rules: Mapping[str, int]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        if not self.checks:
            return "No checks were observed. For other tenants, pass tenant= or all_tenants=True."
        start, end = (strftime("%Y-%m-%d %H:%M", gmtime(t)) for t in (self.start, self.end))
        lines = [f"Checks observed: {self.checks:,}, from {start} to {end} UTC"]
        for title, counts in (
            ("With questions on, the gate would have chosen", list(self.would_have.items())),
            ("Rules that found a gap most often", list(self.rules.items())[:_RULES_SHOWN]),
        ):
            lines += ["", f"{title}:"] if counts else []
            lines += (f"{n:9,} {n / self.checks:7.1%}  {name}" for name, n in counts)
        return "\n".join(lines)


def summarise(observations: Iterable[Observation]) -> Report:
    outcomes, reasons, rules = Counter[str](), Counter[str](), Counter[str]()
    start = end = None
    for observation in observations:
        start, end = start or observation.time, observation.time
        outcomes[observation.would_have] += 1
        reasons[observation.reason] += 1
        rules.update(observation.rules)
    counts = (dict(counter.most_common()) for counter in (outcomes, reasons, rules))
    return Report(outcomes.total(), start, end, *counts)
