"""The table of a review: filtered, sorted and cut into pages."""

from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError
from .accuracy import outcome
from .judging import judge
from .report import STOPPING
from .review import Review

_EXCERPT = 240


def select(review: Review, filters: dict[str, str], sort: str, descending: bool) -> Sequence[int]:
    """The indexes of the rows that pass every filter, in order."""
    rows, verdicts, labels = review.rows, review.verdicts, review.labels

    def action(index: int) -> str:
        return review.action(verdicts[index].stakes)

    search = filters.get("search", "").casefold()
    tests: dict[str, Callable[[int, str], bool]] = {
        "action": lambda index, wanted: action(index) == wanted,
        "state": lambda index, wanted: verdicts[index].state == wanted,
        "type": lambda index, wanted: verdicts[index].type == wanted,
        "rule": lambda index, wanted: wanted in verdicts[index].rules,
        "label": lambda index, wanted: _agreement(labels[index], action(index)) == wanted,
        "search": lambda index, _: search in rows[index].text.casefold(),
    }
    keys: dict[str, Callable[[int], Any] | None] = {
        "row": None,
        "instruction": lambda index: rows[index].text[:_EXCERPT].casefold(),
        "action": action,
        "score": lambda index: verdicts[index].score,
        "label": lambda index: labels[index] or "~",
    }
    if unknown := (filters.keys() - tests) | ({sort} - keys.keys()):
        raise InputError(f"the table has no filter or order {min(unknown)!r:.40}")
    indexes: Sequence[int] = range(len(rows))
    for name, wanted in filters.items():
        if wanted:
            indexes = [index for index in indexes if tests[name](index, wanted)]
    return sorted(indexes, key=keys[sort], reverse=descending)


def listed(review: Review, index: int) -> dict[str, Any]:
    """One row of the table."""
    row = review.rows[index]
    decision = judge(row, review.policy)
    return {
        "index": index,
        "file": row.file,
        "line": row.line,
        "turn": row.turn,
        "excerpt": row.text if len(row.text) <= _EXCERPT else row.text[:_EXCERPT] + "…",
        "action": decision.action,
        "question": decision.questions[0].text if decision.action == "ask" else None,
        "unchecked": decision.analysis.language is None,
        "score": decision.analysis.context_resolution_score,
        "rules": review.verdicts[index].rules,
        "label": review.labels[index],
        "agreement": _agreement(review.labels[index], decision.action),
    }


def _agreement(label: str | None, action: str) -> str:
    return outcome(label, action in STOPPING) if label else "unlabelled"
