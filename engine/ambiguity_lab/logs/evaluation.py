"""Score a policy against labelled rows, beside the reference rules."""

from collections import defaultdict
from dataclasses import replace
from typing import get_args

from ..gate.policy import Policy
from ..reading.rules import ProfileName
from ..resolution.analysis import Analysis
from .accuracy import Confusion, is_held_out
from .judging import judge
from .report import STOPPING
from .rows import Row


class Evaluation:
    """A confusion matrix for each rule set, overall and for each source or kind.

    A row is judged under `profile`, or else the one that it names, or else the policy's.
    """

    def __init__(
        self, policy: Policy, profile: ProfileName | None, split: str, *, keep_misses: bool
    ) -> None:
        self.split = split
        self._policy = replace(policy, profile=profile or policy.profile)
        names = () if profile else get_args(ProfileName)
        self._by_profile = {name: replace(policy, profile=name) for name in names}
        self._reference = Policy(rules="reference")
        self.overall = self._matrices()
        self.groups: dict[str, dict[str, Confusion]] = defaultdict(self._matrices)
        self.unlabelled = 0
        #: Whether each conversation was interrupted. It is in the split that its first turn is in.
        self.conversations: dict[object, bool] = {}
        self._openings: dict[object, bool] = {}
        #: The rows that `policy` gets wrong, if they were asked for.
        self.misses: list[tuple[Row, Analysis]] | None = [] if keep_misses else None

    def _matrices(self) -> dict[str, Confusion]:
        return {name: Confusion() for name in (self._policy.rules, "reference")}

    def add(self, row: Row) -> None:
        self.unlabelled += row.expected is None
        in_split = self.split == "all" or is_held_out(row.text) == (self.split == "held-out")
        expected, thread = in_split and row.expected, (row.file, row.thread)
        followed = row.turn and self._openings.setdefault(thread, in_split)
        if not (expected or followed):
            return
        policy = self._by_profile.get((row.profile or "").strip().lower(), self._policy)
        decision = judge(row, policy)
        stopped = decision.action in STOPPING
        if followed:
            self.conversations[thread] = stopped or self.conversations.get(thread, False)
        if not expected:
            return
        for name, matrix in self.overall.items():
            asked = (
                stopped if name == policy.rules else judge(row, self._reference).action in STOPPING
            )
            matrix.add(expected, asked)
            self.groups[row.group or row.file][name].add(expected, asked)
        if self.misses is not None and stopped != (expected == "ask"):
            self.misses.append((row, decision.analysis))
