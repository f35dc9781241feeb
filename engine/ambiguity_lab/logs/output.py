"""Results as JSON Lines or CSV, and label files."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ..escaping import to_json
from ..gate.decision import Decision
from ..resolution.analysis import FIELDS
from .report import gap_rules
from .rows import LABELS_VERSION, Row

_COLUMNS = (
    *("file", "line", "id", "turn", "instruction", "expected"),
    *("action", "reason", "question", "rules", "risk"),
    *(name for name in FIELDS if name != "input"),
)
_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r\n]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Output(NamedTuple):
    """A file of results. `with_context` adds what `evaluate` needs to judge a row again."""

    format: Literal["jsonl", "csv"]
    with_context: bool = False

    def head(self) -> str:
        """The byte order mark is what makes Excel read a CSV file as UTF-8."""
        return "\ufeff" + _csv_line(self._columns()) if self.format == "csv" else ""

    def line(self, row: Row, decision: Decision) -> str:
        result = _result(row, decision)
        if self.with_context:
            result |= row.surroundings()
        if self.format == "jsonl":
            return to_json(result) + "\n"
        return _csv_line(_cell(name, result[name]) for name in self._columns())

    def _columns(self) -> tuple[str, ...]:
        return (*_COLUMNS, "context", "attachments") if self.with_context else _COLUMNS


def label_line(row: Row) -> str:
    """A labelled row, as `evaluate` reads it."""
    label = {"labels_version": LABELS_VERSION, "instruction": row.text, "expected": row.expected}
    origin = {"id": row.id, "source": row.group or row.file}
    return to_json(label | origin | row.surroundings()) + "\n"


def _result(row: Row, decision: Decision) -> dict[str, Any]:
    analysis = decision.analysis
    return {
        "file": row.file,
        "line": row.line,
        "id": row.id,
        "turn": row.turn,
        "instruction": row.text,
        "expected": row.expected,
        "action": decision.action,
        "reason": decision.reason,
        "question": decision.questions[0].text if decision.action == "ask" else None,
        "rules": gap_rules(analysis),
        "risk": analysis.risk.overall,
        **{name: getattr(analysis, name) for name in FIELDS},
    }


def _cell(name: str, value: object) -> object:
    if isinstance(value, list | tuple):
        listed = name in ("context", "attachments")
        value = to_json(value) if listed else "; ".join(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet takes a leading apostrophe to mean text.
    value = "'" + value if _FORMULA.match(value) else value
    return value if value.isascii() else _SURROGATE.sub("\ufffd", value)


def _csv_line(cells: Iterable[object]) -> str:
    """All text is quoted, since some spreadsheets split at semicolons and tabs as well."""
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
