"""The page's log panel. One log is open at a time, and long work is done in short calls."""

import io
from collections.abc import Callable
from dataclasses import asdict
from time import monotonic
from typing import Any, Literal

from ..errors import InputError
from ..gate.policy import Policy
from ..logs.judging import judge
from ..logs.listing import listed, select
from ..logs.output import Output, label_line
from ..logs.reader import Log
from ..logs.report import rule_counts, summarise
from ..logs.review import Review
from ..logs.rows import Choices
from ..logs.vocabulary import PAGE_SIZES
from ..resources import read_text

_SECONDS_A_CALL = 0.08
_BAD_ROWS_SHOWN = 100

_review: Review | None = None


def open_log(
    name: str,
    data: bytes | None = None,
    choices: dict[str, Any] | None = None,
    keep_marks: bool = False,
) -> None:
    """Open a file, or with no `data` the sample log. `advance` then reads it."""
    global _review
    marks = _review.marks if _review and keep_marks else {}
    _review = None
    stream = io.BytesIO(read_text("logs/sample.jsonl").encode() if data is None else data)
    log = Log(stream, name, Choices(**choices or {}), PAGE_SIZES)
    _review = Review(log, marks)


def advance() -> dict[str, Any]:
    """Work for a moment. `progress` is None once nothing is left to do."""
    review, deadline = _current(), monotonic() + _SECONDS_A_CALL
    while (progress := review.advance()) is not None and monotonic() < deadline:
        pass
    return {"progress": progress, "rows": len(review.rows)}


def layouts() -> list[dict[str, Any]]:
    """How the files are read. After an error, as much as was detected."""
    found = _review.log.layouts if _review else []
    return [asdict(layout) | {"description": str(layout)} for layout in found]


def report() -> dict[str, Any]:
    """The report. A rule that is switched off is listed with the counts that it would have."""
    review = _current()
    summary = summarise(review.cases())
    if disabled := review.policy.disabled_rules:
        summary["rules"] += [r for r in rule_counts(review.baseline_cases()) if r["id"] in disabled]
        summary["rules"].sort(key=lambda rule: (-rule["fired"], rule["id"]))
    return summary | {
        "complete": review.complete,
        "bad_rows": len(review.bad_rows),
        "problems": [str(row) for row in review.bad_rows[:_BAD_ROWS_SHOWN]],
    }


def table(
    filters: dict[str, str], sort: str, descending: bool, start: int, size: int
) -> dict[str, Any]:
    """A page of the table. A `start` past the end gives the last page."""
    review = _current()
    indexes = select(review, filters, sort, descending)
    start = min(start, max(len(indexes) - 1, 0) // size * size)
    rows = [listed(review, index) for index in indexes[start : start + size]]
    return {"total": len(indexes), "start": start, "rows": rows}


def row(index: int) -> dict[str, Any]:
    """A row as the lab's inputs."""
    found = _current().rows[index]
    return {"text": found.text, **found.surroundings()}


def export(kind: Literal["jsonl", "csv", "labels"], start: int = 0) -> dict[str, Any]:
    """The next part of a file to save, and the row to go on from, or None at its end."""
    review, deadline = _current(), monotonic() + _SECONDS_A_CALL
    output = None if kind == "labels" else Output(kind)
    lines = [output.head()] if output and not start else []
    for index in range(start, len(review.rows)):
        labelled = review.rows[index]._replace(expected=review.labels[index])
        if output:
            lines.append(output.line(labelled, judge(labelled, review.policy)))
        elif labelled.expected:
            lines.append(label_line(labelled))
        if monotonic() > deadline:
            return {"text": "".join(lines), "next": index + 1, "progress": index / len(review.rows)}
    return {"text": "".join(lines), "next": None}


def _current() -> Review:
    if _review is None:
        raise InputError("no log is open")
    return _review


METHODS: dict[str, Callable[..., Any]] = {
    "open": open_log,
    "advance": advance,
    "stop": lambda: _current().stop_reading(),
    "tune": lambda policy: _current().tune(Policy.from_dict(policy)),
    "layouts": layouts,
    "report": report,
    "table": table,
    "row": row,
    "mark": lambda index, label: _current().mark(index, label),
    "export": export,
}
