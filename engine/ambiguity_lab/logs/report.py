"""The report on a log: counts by action, state, type and rule, and against any labels."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple, get_args

from ..gate.decision import Outcome
from ..reading.catalogue import RULES
from ..spec import AmbiguityType, State
from .accuracy import rates
from .vocabulary import DATA

#: The actions that keep the agent from acting at once. Against labels, both count as asking.
STOPPING = ("ask", "hold")


class Case(NamedTuple):
    """All that the report needs of a row. Few cases are distinct, so counting them is cheap."""

    action: str
    expected: str | None
    #: The ids of the rules that left a gap open, which are those that a policy can switch off.
    rules: tuple[str, ...]
    #: A tool call has no state, and its type is "call".
    state: str | None = None
    type: str = "call"
    #: False if the rules cannot read the row's language, and so did not check it.
    readable: bool = True

    @property
    def agreement(self) -> str:
        """The cell of the confusion matrix that the row falls in."""
        cells = {"ask": ("missed", "caught"), "act": ("passed", "needless")}
        return cells[self.expected][self.action in STOPPING] if self.expected else "unlabelled"


def summarise(cases: Counter[Case]) -> dict[str, Any]:
    """The report as JSON values. Tool calls count apart from `rows`, but for rules and labels."""
    counts: dict[str, Counter[Any]] = defaultdict(Counter)
    for case, count in cases.items():
        counts["labels"][case.agreement] += count
        for name in ("action", "state", "type", "readable") if case.state else ("action",):
            counts[name if case.state else "calls"][getattr(case, name)] += count
    kinds = {"action": Outcome, "state": State, "type": AmbiguityType}
    return {
        "rows": counts["action"].total(),
        "unchecked": counts["readable"][False],
        **{f"{n}s": {value: counts[n][value] for value in get_args(kinds[n])} for n in kinds},
        "calls": {action: counts["calls"][action] for action in ("ask", "hold", "proceed")},
        "rules": rule_counts(cases),
        "labels": rates(counts["labels"]) if counts["labels"].keys() - {"unlabelled"} else None,
    }


def rule_counts(cases: Counter[Case]) -> list[dict[str, Any]]:
    """How often each rule fired, most often first, and how often rightly and needlessly."""
    counts: dict[str, Counter[str | None]] = defaultdict(Counter)
    for case, count in cases.items():
        for rule in case.rules:
            counts[rule][case.expected] += count
    ranked = sorted(counts.items(), key=lambda item: (-item[1].total(), item[0]))
    return [
        {"id": rule, "message": _message(rule), "fired": n.total()}
        | {"right": n["ask"], "needless": n["act"]}
        for rule, n in ranked
    ]


def _message(rule: str) -> str:
    other = DATA["call_rules"].get(rule, "One of your own actions.")
    return str(RULES[rule].message if rule in RULES else other)
