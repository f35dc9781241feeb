"""A log held in memory for the page: judged a little at a time, then tuned, marked and listed."""

from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from ..errors import InputError
from ..gate.decision import first_action
from ..gate.defaults import FULL_LENGTH
from ..gate.policy import Policy
from .judging import judge
from .reader import Log
from .report import Case
from .rows import BadRow, Row
from .vocabulary import LIMITS

_FIGURES = ("overall", "peak", "characters", "blocked", "readable", "assumed", "failure_cost")


class Verdict(NamedTuple):
    """The part of a judgement that is kept for every row."""

    case: Case
    score: float = -1
    #: What the policy's numbers are weighed against, so that moving them judges nothing again.
    figures: tuple[Any, ...] = ()
    #: Every rule that fired, or None for a row that turns on rules that it does not show.
    fired: tuple[str, ...] | None = None


class Review:
    """`advance` does the work that is outstanding. A row's `expected` is its label."""

    def __init__(self, log: Log) -> None:
        self.log, self.rows, self.bad_rows = log, list[Row](), list[BadRow]()
        #: Whether every row of the file was read.
        self.complete = False
        self._reading = self._read()
        #: Each row's verdict with no rule switched off, and the verdicts that the policy changes.
        self._plain, self._tuned = list[Verdict](), dict[int, Verdict]()
        self.policy = Policy()
        self.tune(self.policy)

    def advance(self) -> float | None:
        """Judge one row. The share of the work that is done, or None once all of it is."""
        for index in self._stale:
            if self._judge(index, self.rows[index]):
                return index / len(self.rows)
        return next(self._reading, None)

    def stop_reading(self) -> None:
        self._reading.close()

    def tune(self, policy: Policy) -> None:
        """Take another policy. Only the rows whose reading it may change are judged again."""
        if _reading_of(policy) != _reading_of(self.policy):
            self._plain.clear()
        same = self._plain and policy.disabled_rules == self.policy.disabled_rules
        self._tuned = {index: v for index, v in self._tuned.items() if same and v.figures}
        self.policy, self._all_on = policy, replace(policy, disabled_rules=(), tenants={})
        self._action = cache(lambda f: first_action(policy, **dict(zip(_FIGURES, f, strict=True))))
        self._stale = iter(range(len(self.rows)))

    def verdict(self, index: int) -> Verdict:
        return self._tuned.get(index) or self._plain[index]

    def case(self, index: int) -> Case:
        return self._case(self.verdict(index), self.rows[index].expected)

    def cases(self, all_rules: bool = False) -> Counter[Case]:
        verdicts = self._plain if all_rules else map(self.verdict, range(len(self.rows)))
        cases, labels = Counter[Case](), [row.expected for row in self.rows]
        for pair, count in Counter(zip(verdicts, labels, strict=True)).items():
            cases[self._case(*pair)] += count
        return cases

    def select(self, filters: dict[str, str], sort: str, descending: bool) -> list[int]:
        """The indexes of the rows that pass every filter, in order."""
        rows, search = self.rows, filters.get("search", "").casefold()
        keys: dict[str, Callable[[int], Any]] = {
            "row": int,
            "instruction": lambda index: rows[index].shown[:240].casefold(),
            "score": lambda index: self.verdict(index).score,
            "label": lambda index: rows[index].expected or "~",
            "action": lambda index: self.case(index).action,
        }
        tests: dict[str, Callable[[int, str], bool]] = {
            "action": lambda index, wanted: self.case(index).action == wanted,
            "state": lambda index, wanted: self.verdict(index).case.state == wanted,
            "type": lambda index, wanted: self.verdict(index).case.type == wanted,
            "rule": lambda index, wanted: wanted in self.verdict(index).case.rules,
            "label": lambda index, wanted: self.case(index).agreement == wanted,
            "search": lambda i, _: search in f"{rows[i].id or ''}\n{rows[i].shown}".casefold(),
        }
        if unknown := (filters.keys() - tests) | ({sort} - keys.keys()):
            raise InputError(f"the table has no filter or order {min(unknown)!r:.40}")
        indexes = list(range(len(rows)))
        for name in filter(filters.get, filters):
            indexes = [index for index in indexes if tests[name](index, filters[name])]
        return sorted(indexes, key=keys[sort], reverse=descending)

    def _case(self, verdict: Verdict, label: str | None) -> Case:
        action = self._action(verdict.figures) if verdict.figures else verdict.case.action
        return Case(action, label, *verdict.case[2:])

    def _read(self) -> "Generator[float]":
        for row in islice(rows := iter(self.log), LIMITS["page_rows"]):
            if isinstance(row, Row):
                try:
                    self._judge(len(self.rows), row)
                    self.rows.append(row)
                except InputError as error:
                    row = row.refused(error)
            self.bad_rows += [row] if isinstance(row, BadRow) else []
            yield self.log.progress
        self.complete = next(rows, None) is None

    def _judge(self, index: int, row: Row) -> bool:
        """Give a row the verdicts that it lacks. False if it had them."""
        if unjudged := index == len(self._plain):
            self._plain.append(_verdict(row, self._all_on))
        case, *_, fired = self._plain[index]
        disabled = self.policy.rule_set.disabled
        turns = disabled and (fired is None or any(rule in disabled for rule in fired))
        if untuned := (case.rules if row.call else turns) and index not in self._tuned:
            self._tuned[index] = _verdict(row, self.policy)
        return bool(unjudged or untuned)


def _reading_of(policy: Policy) -> object:
    """The settings that a verdict turns on, but for the rules switched off."""
    costs = policy.actions and policy.failure_cost
    return policy.rules, policy.profile, policy.actions, policy.tools, costs


def _verdict(row: Row, policy: Policy) -> Verdict:
    case, _, _, found, _ = judge(row, policy)
    if found is None:
        return Verdict(case)
    figures = (
        *(found.risk.overall, max(found.risk[:4]), min(len(found.request), FULL_LENGTH)),
        *(not found.may_proceed, case.readable, bool(found.assumption_disclosure)),
        policy.failure_cost_of(found) if policy.actions else None,
    )
    replies = found.request != found.input or (row.context and case.rules)
    fired = None if replies else tuple([finding.rule.id for finding in found.findings])
    return Verdict(case, found.context_resolution_score, figures, fired)
