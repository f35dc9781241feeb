"""The report on a log: counts by action, state, type and rule, and against any labels."""

from collections import Counter
from typing import Any, NamedTuple, get_args

from ..gate.decision import Outcome
from ..reading.catalogue import RULES
from ..resolution.analysis import Analysis
from ..spec import AmbiguityType, State
from .accuracy import Confusion

#: The actions that keep the agent from acting at once. Against labels, both count as asking.
STOPPING = ("ask", "hold")


class Case(NamedTuple):
    """All that the report needs of a row. Few cases are distinct, so counting them is cheap."""

    action: str
    state: str
    type: str
    rules: tuple[str, ...]
    expected: str | None
    #: False if the rules cannot read the row's language, and so did not check it.
    readable: bool


def gap_rules(analysis: Analysis) -> tuple[str, ...]:
    """The ids of the rules that left a gap open, which are those that a policy can switch off."""
    return tuple({finding.rule.id: None for finding in analysis.findings if finding.question})


def summarise(cases: Counter[Case]) -> dict[str, Any]:
    """The report as JSON values. Its `labels` are None if no row has one."""
    actions: dict[str, int] = dict.fromkeys(get_args(Outcome), 0)
    states: dict[str, int] = dict.fromkeys(get_args(State), 0)
    types: dict[str, int] = dict.fromkeys(get_args(AmbiguityType), 0)
    confusion = Confusion()
    for case, count in cases.items():
        actions[case.action] += count
        states[case.state] += count
        types[case.type] += count
        if case.expected:
            confusion.add(case.expected, case.action in STOPPING, count)
    return {
        "rows": cases.total(),
        "unchecked": sum(count for case, count in cases.items() if not case.readable),
        "actions": actions,
        "states": states,
        "types": types,
        "rules": rule_counts(cases),
        "labels": confusion.to_dict() if confusion.should_ask + confusion.should_act else None,
    }


def rule_counts(cases: Counter[Case]) -> list[dict[str, Any]]:
    """How often each rule fired, most often first, and how often rightly and needlessly."""
    counts: dict[str, Counter[str | None]] = {}
    for case, count in cases.items():
        for rule in case.rules:
            counts.setdefault(rule, Counter())[case.expected] += count
    return [
        {
            "id": rule,
            "message": RULES[rule].message if rule in RULES else "One of your own actions.",
            "fired": by_label.total(),
            "right": by_label["ask"],
            "needless": by_label["act"],
        }
        for rule, by_label in sorted(counts.items(), key=lambda item: (-item[1].total(), item[0]))
    ]
