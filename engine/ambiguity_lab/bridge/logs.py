"""The page's log panel. One log is open at a time, and long work is done in short calls."""

import io
from collections.abc import Callable
from dataclasses import asdict
from time import monotonic
from typing import Any, Literal

from ..errors import InputError
from ..gate.policy import Policy
from ..logs.judging import judge
from ..logs.output import Output, label_line
from ..logs.reader import POLICY, Log
from ..logs.report import rule_counts, summarise
from ..logs.review import Review
from ..logs.rows import Choices
from ..logs.vocabulary import LIMITS
from ..resources import read_text
from .labels import Labels

_SECONDS_A_CALL = 0.08
_BAD_ROWS_SHOWN = 100
_EXCERPT = 240

_review: Review | None = None
_labels = Labels([])


def kind(name: str, head: bytes) -> Literal["policy", "labels", "log"]:
    """What a dropped file is, going by its start."""
    text = head.decode("utf-8-sig", "ignore").replace("\0", "")
    if name.lower().endswith(".toml") or POLICY.match(text):
        return "policy"
    return "labels" if '"labels_version"' in text.lstrip().partition("\n")[0] else "log"


def open_log(name: str, data: bytes | None = None, choices: dict[str, Any] | None = None) -> None:
    """Open a file, or with no `data` the sample log. `advance` then reads it."""
    global _review, _labels
    _review = None
    stream = io.BytesIO(read_text("logs/sample.jsonl").encode() if data is None else data)
    _review = Review(Log(stream, name, Choices(**choices or {}), LIMITS["page"]))
    _labels = Labels(_review.rows)


def mark(index: int, label: str | None) -> str:
    """Label a row. The reply is all that the visitor has labelled, for the browser to keep."""
    _labels.mark(index, label)
    return _labels.kept()


def restore(data: bytes, strict: bool = False) -> dict[str, Any]:
    """Put the labels of a label file, or those that the browser kept, back on their rows."""
    return {"placed": _labels.restore(data, strict), "kept": _labels.kept()}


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
        summary["rules"] += [
            r for r in rule_counts(review.cases(all_rules=True)) if r["id"] in disabled
        ]
        summary["rules"].sort(key=lambda rule: (-rule["fired"], rule["id"]))
    return summary | {
        "complete": review.complete,
        "hidden_labels": sum(bool(row.expected) for row in _labels.hidden.values()),
        "bad_rows": len(review.bad_rows),
        "problems": [str(row) for row in review.bad_rows[:_BAD_ROWS_SHOWN]],
    }


def table(
    filters: dict[str, str], sort: str, descending: bool, start: int, size: int
) -> dict[str, Any]:
    """A page of the table. A `start` past the end gives the last page."""
    review = _current()
    indexes = review.select(filters, sort, descending)
    start = min(start, max(len(indexes) - 1, 0) // size * size)
    rows = [_listed(review, index) for index in indexes[start : start + size]]
    return {"total": len(indexes), "start": start, "rows": rows}


def _listed(review: Review, index: int) -> dict[str, Any]:
    row = review.rows[index]
    case, _, question, analysis, feedback = judge(row, review.policy)
    return {
        **{"index": index, "file": row.file, "line": row.line, "turn": row.turn, "id": row.id},
        "excerpt": row.shown[:_EXCERPT] + "…" * (len(row.shown) > _EXCERPT),
        "call": bool(row.call),
        "action": case.action,
        "question": question or feedback,
        "unchecked": not case.readable,
        "score": analysis and analysis.context_resolution_score,
        "rules": case.rules,
        "label": row.expected,
        "agreement": case.agreement,
    }


def row(index: int) -> dict[str, Any]:
    """A row as the lab's inputs."""
    found = _current().rows[index]
    return found.surroundings() | ({} if found.call else {"text": found.text})


def export(kind: Literal["jsonl", "csv", "labels"], start: int = 0) -> dict[str, Any]:
    """The next part of a file to save, and the row to go on from, or None at its end."""
    review, deadline = _current(), monotonic() + _SECONDS_A_CALL
    output = None if kind == "labels" else Output(kind, calls=True)
    lines = [output.head()] if output and not start else []
    for index in range(start, len(review.rows)):
        row = review.rows[index]
        if output:
            lines.append(output.line(row, judge(row, review.policy)))
        elif row.expected:
            lines.append(label_line(row))
        if monotonic() > deadline:
            return {"text": "".join(lines), "next": index + 1, "progress": index / len(review.rows)}
    if not output:
        lines += [label_line(row) for row in _labels.hidden.values() if row.expected]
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
    "mark": mark,
    "restore": restore,
    "kind": kind,
    "export": export,
}
