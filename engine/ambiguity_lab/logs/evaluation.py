"""Score rule sets against labelled rows."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Literal

from ..reading.rules import Rules
from ..resolution.analysis import Analysis
from ..resolution.analyze import examine, make_request
from .accuracy import Confusion, is_held_out
from .rows import Row


class Evaluation:
    """Each rule set's confusion matrix, overall and for each source or kind."""

    def __init__(self, rule_sets: Mapping[str, Rules], keep_misses: bool) -> None:
        self._rule_sets = rule_sets
        self.overall = self._matrices()
        self.groups: dict[str, dict[str, Confusion]] = defaultdict(self._matrices)
        #: The rows that the first rule set gets wrong, if they were asked for.
        self.misses: list[tuple[Row, Analysis]] | None = [] if keep_misses else None

    def _matrices(self) -> dict[str, Confusion]:
        return {name: Confusion() for name in self._rule_sets}

    def add(self, row: Row, expected: str) -> None:
        analyses = {
            name: examine(
                make_request(
                    row.text, context=row.context, attachments=row.attachments, rules=rules
                )
            )
            for name, rules in self._rule_sets.items()
        }
        for name, analysis in analyses.items():
            for matrices in (self.overall, self.groups[row.group or row.file]):
                matrices[name].add(expected, not analysis.may_proceed)
        first = next(iter(analyses.values()))
        if self.misses is not None and first.may_proceed != (expected == "act"):
            self.misses.append((row, first))
