"""The record of decisions, and the report that sums it up."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from time import gmtime, strftime, time
from typing import Any, NamedTuple, Self

from ..version import VERSION
from .decision import Decision
from .observed import open_rules
from .policy import Policy

_RULES_SHOWN = 10
#: A retry follows its first try closely, so this many rows are enough to look back over.
_IDS_REMEMBERED = 100_000


class Observation(NamedTuple):
    """One row of the record. A row from version 1 of a database has None where it knew nothing."""

    #: Seconds since the Unix epoch.
    time: float
    tenant: str | None
    session: str | None
    #: What the gate did, or would have done had it not been observing; and the reason for that.
    would_have: str
    reason: str
    #: These two are None for a call.
    resolution_state: str | None
    ambiguity_type: str | None
    #: The ids of the rules that left a gap open.
    rules: tuple[str, ...]
    overall: float
    expected_regret: float
    ask_cost: float
    #: The instruction, or the call's arguments. None unless the policy has `keep_text`.
    text: str | None
    id: str | None = None
    mode: str = "observe"
    #: What the gate did.
    action: str | None = None
    #: Those of `rules` that the policy's `observed_rules` kept from counting.
    observed: tuple[str, ...] = ()
    #: The id of the first question, and under `keep_text` its words, since they quote the user.
    question: str | None = None
    question_text: str | None = None
    #: The tool's name, for a call.
    tool: str | None = None
    policy_version: str | None = None
    engine_version: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"rules": list(self.rules), "observed": list(self.observed)}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """The reverse of `to_dict`. A field that only a newer release knows is left out."""
        known: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in values.items()
            if name in cls._fields
        }
        return cls(**known)


class Stamp(NamedTuple):
    """Whose decision a row is, and under which policy."""

    id: str
    tenant: str | None
    session: str | None
    policy: Policy


def observe(decision: Decision, full: Decision, stamp: Stamp) -> Observation:
    """The row of `decision`. `full` is the decision by all the rules, observed ones included."""
    analysis, keep_text = full.analysis, stamp.policy.keep_text
    questions = decision.questions or full.questions or analysis.questions
    return Observation(
        time(),
        stamp.tenant,
        stamp.session,
        *full._verdict,
        analysis.resolution_state,
        analysis.ambiguity_type,
        tuple(dict.fromkeys((*open_rules(analysis), *open_rules(decision.analysis)))),
        full.arithmetic.risk.overall,
        full.expected_regret,
        full.ask_cost,
        text=analysis.input if keep_text else None,
        id=stamp.id,
        mode=decision.mode,
        action=decision.action,
        observed=decision.observed,
        question=questions[0].id if questions else None,
        question_text=questions[0].text if questions and keep_text else None,
        policy_version=stamp.policy.fingerprint,
        engine_version=VERSION,
    )


def once_each(observations: Iterable[Observation]) -> Iterator[Observation]:
    """The rows, less those that a retry wrote a second time."""
    seen: OrderedDict[str, None] = OrderedDict()
    for observation in observations:
        if observation.id in seen:
            continue
        if observation.id:
            seen[observation.id] = None
            if len(seen) > _IDS_REMEMBERED:
                seen.popitem(last=False)
        yield observation


@dataclass(frozen=True, slots=True)
class Report:
    """Counts over the record, the largest first. Print it to read it."""

    checks: int
    #: The times of the first and the last check.
    start: float | None
    end: float | None
    would_have: Mapping[str, int]
    reasons: Mapping[str, int]
    rules: Mapping[str, int]
    #: What the gate did, outside the observe mode.
    actions: Mapping[str, int] = field(default_factory=dict)
    #: The rules that found a gap while they were among the policy's `observed_rules`.
    observed: Mapping[str, int] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        if not self.checks:
            return (
                "No checks were observed. For other tenants, pass tenant= or all_tenants=True.\n"
                "Outside the observe mode, set record or observed_rules in the policy."
            )
        start, end = (strftime("%Y-%m-%d %H:%M", gmtime(t)) for t in (self.start, self.end))
        lines = [f"Checks observed: {self.checks:,}, from {start} to {end} UTC"]
        switched_on = "every rule enforced" if self.actions else "questions on"
        would_have = {} if self.would_have == self.actions else self.would_have
        for title, counts in (
            ("The gate chose", list(self.actions.items())),
            (f"With {switched_on}, the gate would have chosen", list(would_have.items())),
            ("Rules that found a gap most often", list(self.rules.items())[:_RULES_SHOWN]),
            ("Rules that found a gap, but are only observed", list(self.observed.items())),
        ):
            lines += ["", f"{title}:"] if counts else []
            lines += (f"{n:9,} {n / self.checks:7.1%}  {name}" for name, n in counts)
        return "\n".join(lines)


def summarise(observations: Iterable[Observation]) -> Report:
    counters = outcomes, reasons, rules, actions, observed = [Counter[str]() for _ in range(5)]
    start = end = None
    for observation in observations:
        start, end = start or observation.time, observation.time
        outcomes[observation.would_have] += 1
        reasons[observation.reason] += 1
        rules.update(observation.rules)
        observed.update(observation.observed)
        if observation.action and observation.mode != "observe":
            actions[observation.action] += 1
    counts = (dict(counter.most_common()) for counter in counters)
    return Report(outcomes.total(), start, end, *counts)
