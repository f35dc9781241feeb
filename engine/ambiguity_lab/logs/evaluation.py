"""Score a policy against labelled rows, beside the reference rules."""

from collections import defaultdict

from ..gate.policy import Policy
from ..resolution.analysis import Analysis
from .accuracy import Confusion
from .judging import judge
from .report import STOPPING
from .rows import Row


class Evaluation:
    """A confusion matrix for each rule set, overall and for each source or kind."""

    def __init__(self, policy: Policy, *, keep_misses: bool) -> None:
        self._policy = policy
        self._policies = {policy.rules: policy}
        self._policies.setdefault("reference", Policy(rules="reference"))
        self.overall = self._matrices()
        self.groups: dict[str, dict[str, Confusion]] = defaultdict(self._matrices)
        #: The rows that `policy` gets wrong, if they were asked for.
        self.misses: list[tuple[Row, Analysis]] | None = [] if keep_misses else None

    def _matrices(self) -> dict[str, Confusion]:
        return {name: Confusion() for name in self._policies}

    def add(self, row: Row, expected: str) -> None:
        for name, policy in self._policies.items():
            decision = judge(row, policy)
            stopped = decision.action in STOPPING
            self.overall[name].add(expected, stopped)
            self.groups[row.group or row.file][name].add(expected, stopped)
            if (
                self.misses is not None
                and policy is self._policy
                and stopped != (expected == "ask")
            ):
                self.misses.append((row, decision.analysis))
