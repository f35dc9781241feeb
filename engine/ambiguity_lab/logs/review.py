"""A log held in memory for the page: judged a little at a time, then tuned, marked and saved."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..errors import InputError
from ..gate.decision import first_action
from ..gate.defaults import FULL_LENGTH
from ..gate.policy import Policy
from .judging import analyse
from .reader import Log
from .report import Case, gap_rules
from .rows import BadRow, Row
from .vocabulary import LIMITS


class Stakes(NamedTuple):
    """What the policy's numbers are weighed against: the arguments of `first_action`."""

    overall: float
    peak: float
    characters: int
    blocked: bool
    readable: bool
    assumed: bool
    failure_cost: float | None


class Verdict(NamedTuple):
    """The part of an analysis that is kept for every row."""

    state: str
    score: float
    type: str
    rules: tuple[str, ...]
    stakes: Stakes
    #: Every rule that fired, where `rules` has only those that left a gap open.
    fired: tuple[str, ...]
    #: The row answers an earlier request, so it turns on rules that it does not show.
    answers: bool


class Review:
    """`rows`, `verdicts` and `labels` run in step. `advance` does the work that is outstanding."""

    def __init__(self, log: Log, marks: dict[Row, str | None]) -> None:
        self.log = log
        self.rows: list[Row] = []
        self.verdicts: list[Verdict] = []
        self.labels: list[str | None] = []
        self.bad_rows: list[BadRow] = []
        #: The labels that the visitor gave, which outlive a change in how the file is read.
        self.marks = marks
        #: Whether every row of the file was read.
        self.complete = False
        self._unread: Iterator[Row | BadRow] | None = iter(log)
        #: Each row's verdict with no rule switched off, or None if that is not yet known.
        self._baseline: list[Verdict | None] = []
        self._stale: deque[int] = deque()
        self._stale_count = 0
        self._adopt(Policy())

    def advance(self) -> float | None:
        """Judge one row. The share of the work that is done, or None once all of it is."""
        if self._stale:
            self._judge(self._stale.popleft())
            return 1 - len(self._stale) / self._stale_count
        if self._unread is None:
            return None
        row = next(self._unread, None)
        if row is None or len(self.rows) + len(self.bad_rows) == LIMITS["page_rows"]:
            self.complete, self._unread = row is None, None
        elif isinstance(row, BadRow):
            self.bad_rows.append(row)
        else:
            self._add(row)
        return self.log.progress

    def stop_reading(self) -> None:
        self._unread = None

    def tune(self, policy: Policy) -> None:
        """Take another policy. Only the rows whose reading it may change are judged again."""
        before, disabled = self._all_on, set(self.policy.disabled_rules)
        self._adopt(policy)
        if _reading_of(before) != _reading_of(self._all_on):
            self._baseline = [None] * len(self.rows)
        elif disabled == set(policy.disabled_rules):
            return
        self._stale = deque(
            index
            for index, baseline in enumerate(self._baseline)
            if baseline is None or self.verdicts[index] is not baseline or self._affects(baseline)
        )
        self._stale_count = len(self._stale)

    def mark(self, index: int, label: str | None) -> None:
        self.labels[index] = self.marks[self.rows[index]] = label

    def cases(self) -> Counter[Case]:
        return self._count(self.verdicts)

    def baseline_cases(self) -> Counter[Case]:
        """The counts as they would be with every rule switched on."""
        return self._count(self._baseline)

    def _count(self, verdicts: Sequence[Verdict | None]) -> Counter[Case]:
        counts = Counter(
            (self.action(v.stakes), v.state, v.type, v.rules, label, v.stakes.readable)
            for v, label in zip(verdicts, self.labels, strict=True)
            if v
        )
        return Counter({Case(*case): count for case, count in counts.items()})

    def _adopt(self, policy: Policy) -> None:
        self.policy = policy
        self._all_on = replace(policy, disabled_rules=(), tenants={})
        #: What the gate does at given stakes.
        self.action = cache(lambda stakes: first_action(policy, **stakes._asdict()))

    def _add(self, row: Row) -> None:
        try:
            baseline = _verdict(row, self._all_on)
        except InputError as error:
            self.bad_rows.append(row.refused(error))
            return
        self.rows.append(row)
        self.labels.append(self.marks.get(row, row.expected) if self.marks else row.expected)
        self.verdicts.append(baseline)
        self._baseline.append(baseline)
        self._judge(len(self.rows) - 1)

    def _judge(self, index: int) -> None:
        row = self.rows[index]
        baseline = self._baseline[index] = self._baseline[index] or _verdict(row, self._all_on)
        self.verdicts[index] = _verdict(row, self.policy) if self._affects(baseline) else baseline

    def _affects(self, baseline: Verdict) -> bool:
        disabled = self.policy.rule_set.disabled
        return bool(disabled) and (baseline.answers or any(r in disabled for r in baseline.fired))


def _reading_of(policy: Policy) -> object:
    """The settings that a verdict turns on, but for the rules switched off."""
    return policy.rules, policy.actions, policy.actions and policy.failure_cost


def _verdict(row: Row, policy: Policy) -> Verdict:
    analysis = analyse(row, policy)
    stakes = Stakes(
        analysis.risk.overall,
        max(analysis.risk[:4]),
        min(len(analysis.request), FULL_LENGTH),
        not analysis.may_proceed,
        analysis.language is not None,
        bool(analysis.assumption_disclosure),
        policy.failure_cost_of(analysis) if policy.actions else None,
    )
    return Verdict(
        analysis.resolution_state,
        analysis.context_resolution_score,
        analysis.ambiguity_type,
        gap_rules(analysis),
        stakes,
        tuple([finding.rule.id for finding in analysis.findings]),
        analysis.request != analysis.input,
    )
