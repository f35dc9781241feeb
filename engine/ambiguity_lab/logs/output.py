"""Results as JSON Lines or CSV, and label files."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ..escaping import to_json
from ..resolution.analysis import FIELDS
from .judging import Judgement
from .rows import LABELS_VERSION, Row

_OPENING = "file line id turn instruction expected action reason question rules risk".split()
_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r\n]")
_AS_JSON = ("context", "attachments", "call", "tools")


class Output(NamedTuple):
    """A file of results. `with_context` adds what `evaluate` needs to judge a row again."""

    format: Literal["jsonl", "csv"]
    with_context: bool = False
    #: Whether the tool calls within conversations get lines too.
    calls: bool = False

    def head(self) -> str:
        """The byte order mark is what makes Excel read a CSV file as UTF-8."""
        return "\ufeff" + _csv_line(self._columns()) if self.format == "csv" else ""

    def line(self, row: Row, judged: Judgement) -> str:
        if row.call and row.turn and not self.calls:
            return ""
        found = result(row, judged) | (row.surroundings() if self.with_context else {})
        if self.format == "jsonl":
            return to_json(found) + "\n"
        return _csv_line(_cell(name, found.get(name)) for name in self._columns())

    def _columns(self) -> list[str]:
        context, tools = (["context", "attachments"], ["tools"]) if self.with_context else ([], [])
        return [*_OPENING, *FIELDS[1:], *context, "has_context", "call", "feedback", *tools]


def label_line(row: Row) -> str:
    """A labelled row, as `evaluate` reads it."""
    label = {"labels_version": LABELS_VERSION, "instruction": row.text, "expected": row.expected}
    origin = {
        "id": row.id,
        "source": row.group or row.file,
        "line": row.line,
        "domain": row.profile,
    }
    return to_json(label | origin | row.surroundings()) + "\n"


def result(row: Row, judged: Judgement) -> dict[str, Any]:
    case, reason, question, analysis, feedback = judged
    opening = (row.file, row.line, row.id, row.turn, row.text, row.expected, case.action, reason)
    values = (*opening, question, case.rules, analysis and analysis.risk.overall)
    return {
        **dict(zip(_OPENING, values, strict=True)),
        **{name: getattr(analysis, name, None) for name in FIELDS},
        "has_context": bool(row.context or row.attachments),
        **({"call": row.call._asdict(), "feedback": feedback} if row.call else {}),
    }


def _cell(name: str, value: Any) -> object:
    if isinstance(value, list | tuple | dict):
        value = to_json(value) if name in _AS_JSON else "; ".join(value)
    if not isinstance(value, str):
        return value
    value = "'" + value if _FORMULA.match(value) else value  # To a spreadsheet, that means text.
    return value if value.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", value)


def _csv_line(cells: Iterable[object]) -> str:
    """All text is quoted, since some spreadsheets split at semicolons and tabs as well."""
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
