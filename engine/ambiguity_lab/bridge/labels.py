"""The labels that a visitor gives to a log's rows, and putting saved ones back on those rows."""

import io
import unicodedata
from collections import defaultdict

from ..errors import InputError
from ..logs.output import label_line
from ..logs.reader import Log
from ..logs.rows import Row
from ..messages.plain import decoded, inside


class Labels:
    """Labels change `rows` in place. Those that fit no row are held, since a choice may hide it."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows
        self._marked: set[int] = set()
        self.hidden: dict[object, Row] = {}

    def mark(self, index: int, label: str | None) -> None:
        self._rows[index] = self._rows[index]._replace(expected=label)
        self._marked.add(index)

    def kept(self) -> str:
        """What the visitor did, as a label file. A label that they took off is a line with none."""
        marked = [self._rows[index] for index in sorted(self._marked)]
        return "".join(map(label_line, [*marked, *self.hidden.values()]))

    def restore(self, content: bytes, strict: bool) -> int:
        """Put a label file's labels on their rows, and count those that found one.

        If `strict`, a file of which none does is some other log's, and is not taken.
        """
        by_text: dict[str, list[int]] = defaultdict(list)
        for index, row in enumerate(self._rows):
            by_text[_plain(row.shown)].append(index)
        placed: dict[int, Row] = {}
        left = _saved_rows(content)
        # Rows that read the same are told apart by their line, unless the log has grown since.
        for fits in (_is_in_place, _reads_the_same, _is_only):
            waiting, left = left, []
            for saved in waiting:
                same = by_text[_plain(saved.shown)]
                free = (
                    i for i in same if i not in placed and fits(saved, self._rows[i], len(same))
                )
                if (found := next(free, None)) is None:
                    left.append(saved)
                else:
                    placed[found] = saved
        for index, saved in placed.items():
            self.mark(index, saved.expected)
        if placed or not strict:
            self.hidden |= {(r.shown, r.id, r.line, _last_said(r)): r for r in left}
        return len(placed)


def _saved_rows(content: bytes) -> list[Row]:
    """Each with the line of the log that it came from, or 0 if the file does not say."""
    lines, rows = content.decode("utf-8", "replace").split("\n"), []
    for row in Log(io.BytesIO(content), "the label file"):
        if not isinstance(row, Row):
            raise InputError(str(row))
        line = inside(decoded(lines[row.line - 1]), "line") if row.line <= len(lines) else None
        if row.expected or line:
            rows.append(row._replace(line=line if isinstance(line, int) else 0))
    return rows


def _last_said(row: Row) -> str:
    said = (turn for turn in reversed(row.context) if turn.role in ("user", "assistant"))
    return _plain(next((turn.text for turn in said if turn.text.strip()), ""))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _reads_the_same(saved: Row, row: Row, _: int) -> bool:
    return saved.id in (None, row.id) and _last_said(saved) == _last_said(row)


def _is_in_place(saved: Row, row: Row, twins: int) -> bool:
    return saved.line == row.line and _reads_the_same(saved, row, twins)


def _is_only(saved: Row, _: Row, twins: int) -> bool:
    """A label that names no line may have been saved with another reading of its conversation."""
    return twins == 1 and not saved.line
