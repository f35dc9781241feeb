"""Score a policy against labelled rows, beside the reference rules."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import get_args

from ..gate.policy import Policy
from ..reading.rules import ProfileName
from .accuracy import is_held_out
from .judging import Judgement, judge
from .report import STOPPING
from .rows import Row

_REFERENCE = Policy(rules="reference")


class Evaluation:
    """A row is judged under `profile`, or else the one that it names, or else the policy's."""

    def __init__(self, policy: Policy, profile: ProfileName | None, split: str, keep_misses: bool):
        self.split, self.rules = split, policy.rules
        self._policy = replace(policy, profile=profile or policy.profile)
        self._by_profile = {p: replace(policy, profile=profile or p) for p in get_args(ProfileName)}
        #: For each source or kind, a confusion matrix for each rule set.
        self.groups: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.unlabelled = 0
        #: Whether each conversation was interrupted, and how many of their calls were stopped.
        self.conversations: dict[object, bool] = {}
        self.calls: Counter[bool] = Counter()
        self._opened_in_split: dict[object, bool] = {}
        self.misses: list[tuple[Row, Judgement]] | None = [] if keep_misses else None

    def add(self, row: Row) -> None:
        self.unlabelled += not (row.expected or row.call)
        in_split = self.split == "all" or is_held_out(row.text) == (self.split == "held-out")
        thread = row.file, row.thread
        followed = row.turn and self._opened_in_split.setdefault(thread, in_split)
        if not (followed or (in_split and (row.expected or row.call))):
            return
        judged = judge(row, self._by_profile.get((row.profile or "").lower(), self._policy))
        stopped = judged.case.action in STOPPING
        if row.call:
            self.calls[stopped] += 1
        elif followed:
            self.conversations[thread] = stopped or self.conversations.get(thread, False)
        if in_split and row.expected:
            group = self.groups[row.group or row.file]
            group[self.rules][judged.case.agreement] += 1
            if self.rules != "reference" and not row.call:
                group["reference"][judge(row, _REFERENCE).case.agreement] += 1
            if self.misses is not None and stopped != (row.expected == "ask"):
                self.misses.append((row, judged))
