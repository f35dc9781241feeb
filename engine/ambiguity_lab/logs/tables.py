"""CSV and TSV as people save them: find the delimiter and the header, then read the rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from .decoding import lines, undecodable
from .rows import Record
from .vocabulary import LIMITS, columns_for, is_known_column, label_of, plain, role_of

_SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_NUMBER_OR_DATE = re.compile(r"\S*\d\S*( \S*\d\S*)?$")
_SENTENCE_END = re.compile("[.?!。？！]$")
#: Excel's note of the delimiter, a Markdown fence, or a rule under the header.
_NOT_A_ROW = re.compile(r'\s*("?sep=.?"?|```\w*|[-=,;|\s]+)\s*', re.IGNORECASE)
_NOT_A_NAME = re.compile(r"^[\d\W]+$|[.?!。？！]$|\d{3}|^(\S+\s+){5}|.{60}", re.DOTALL)


class Table(NamedTuple):
    """`header_line` is None when the columns have no names, and so go by number."""

    delimiter: str
    names: tuple[str, ...] = ("1",)
    header_line: int | None = None
    #: Where the header stands, or else the first row of full width.
    first_line: int = 1
    #: Whether the header names a column of instructions.
    recognised: bool = False
    #: The share of the rows that are as wide as the table.
    evenness: float = 0

    @property
    def is_clear(self) -> bool:
        """For a file whose name does not say. Sentences have commas, so the header must."""
        if len(self.names) == 1:
            return self.recognised and self.header_line == 1
        tabbed = self.delimiter == "\t" and self.evenness == 1
        return self.evenness > 0.5 if self.recognised else tabbed


def find_table(head: str, delimiters: str, column: str | None) -> Table:
    """The best reading of the start of a file as a table."""

    def merit(table: Table) -> tuple[bool, int, float]:
        known = sum(map(is_known_column, table.names))
        return table.recognised, known, len(table.names) > 1 and table.evenness

    return max([_as_table(head, delimiter, column) for delimiter in delimiters], key=merit)


def table_records(text: TextIO, table: Table) -> Iterator[Record]:
    """Each row below the header as a dict, but for blank rows and repeats of the header."""
    names, width = table.names, len(table.names)
    for line, cells, problem in _split(lines(text), table.delimiter, width):
        if line < table.first_line:
            problem = problem or "it was taken for a title; if it is not, add a header row"
        elif len(cells) > width and not problem:
            advice = f"put quotes around any cell that holds {table.delimiter!r}"
            problem = f"it has {len(cells)} cells where the table has {width}; {advice}"
        if not table.header_line or (line > table.header_line and tuple(cells) != names):
            yield Record(line, dict(zip(names, cells, strict=False)), problem)


def _as_table(head: str, delimiter: str, column: str | None) -> Table:
    split = _split(io.StringIO(head), delimiter, None)
    rows = [row for row in islice(split, _SAMPLE_ROWS) if not row.problem]
    header = _named_header(rows, column)
    recognised = header is not None
    if not header and _is_one_column(head, delimiter, rows):
        return Table(delimiter)
    first = header or next(row for row in rows if len(row.value) > 1)
    header = header or _unnamed_header(rows)
    first = header or first
    widths = [len(row.value) for row in rows if row.line > first.line] or [len(first.value)]
    usual = Counter(widths).most_common(1)[0][0]
    if not header:
        width = max(len(first.value), *widths)
    elif len(header.value) > 1 and usual > len(header.value) and not _has_prose(head, delimiter):
        width = usual  # The last column was left without a name.
    else:
        width = len(header.value)
    names = _unique((header.value if header else []) + [""] * width, width)
    evenness = widths.count(width) / len(widths)
    return Table(delimiter, names, header and header.line, first.line, recognised, evenness)


def _is_one_column(head: str, delimiter: str, rows: list[Record]) -> bool:
    """Whether rows with no known header are lines of prose, in which a comma is only a comma."""
    wide = [row.value for row in rows if len(row.value) > 1]
    if len(wide) <= len(rows) / 2:
        return True
    coded = sum(_is_code(cells[0]) or _is_code(cells[-1]) for cells in wide)
    return coded <= len(wide) / 2 and _has_prose(head, delimiter)


def _is_code(cell: str) -> bool:
    """Whether a cell is a label, a role, a number or a date."""
    return bool(label_of(cell) or role_of(cell) or _NUMBER_OR_DATE.match(cell))


def _has_prose(head: str, delimiter: str) -> bool:
    """Outside quotes, a program writes no space after a delimiter, and a person does."""
    bare = re.sub(r'"[^"]*"', '""', head)
    spaced = len(re.findall(rf'{re.escape(delimiter)} (?!")', bare))
    return delimiter != "\t" and spaced > 0 and spaced >= bare.count("\n") / 2


def _named_header(rows: list[Record], column: str | None) -> Record | None:
    """Among the first rows, the one with the most known names, if one is for instructions."""
    wanted = plain(column) if column and not column.isdecimal() else None

    def names_text(cells: list[str]) -> bool:
        if wanted is not None:
            return wanted in map(plain, cells)
        if any(plain(cell) in ("act", "ask") or cell.isdecimal() for cell in cells):
            return False
        return bool(columns_for("instruction", cells) or columns_for("messages", cells))

    def is_header(at: int) -> bool:
        cells = rows[at].value
        if wanted is not None or at == 0 or sum(map(is_known_column, cells)) > 1:
            return True
        # One known word, below full rows of sentences, is a cell like any other.
        above = [row.value for row in rows[:at] if len(row.value) >= len(cells)]
        sentences = sum(any(_SENTENCE_END.search(cell) for cell in row) for row in above)
        return sentences <= max(at / 2, 1) and not any(map(_NOT_A_NAME.search, cells))

    found = [r for at, r in enumerate(rows[:_TITLE_ROWS]) if names_text(r.value) and is_header(at)]
    return max(found, key=lambda row: sum(map(is_known_column, row.value)), default=None)


def _unnamed_header(rows: list[Record]) -> Record | None:
    """The first full row, if it reads as names and something tells it from the rows below.

    In doubt there is no header, since a header judged as a row loses less than the reverse.
    """
    width = Counter(len(row.value) for row in rows).most_common(1)[0][0]
    first = next(row for row in rows if len(row.value) >= max(width, 2))
    if any(cell != "#" and (_NOT_A_NAME.search(cell) or label_of(cell)) for cell in first.value):
        return None
    below = [row.value for row in rows if row.line > first.line]
    told = False
    for at, name in enumerate(first.value):
        cells = [cells[at] for cells in below if at < len(cells)]
        if role_of(name) and any(map(role_of, cells)):
            return None
        told |= is_known_column(name) or "_" in name or sum(map(_is_code, cells)) > len(cells) / 2
    return first if told else None


def _unique(cells: list[str], width: int) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells[:width], 1):
        name = cell or str(number)
        while name in names:
            name += f" {number}"
        names[name] = None
    return tuple(names)


def _split(source: Iterable[str], delimiter: str, width: int | None) -> Iterator[Record]:
    """The cells of each row that is not blank: trimmed, and with no empty ones at the end."""
    csv.field_size_limit(max(csv.field_size_limit(), LIMITS["cell_characters"]))
    source, returned, taken, line = iter(source), deque[str](), list[str](), 1

    def take() -> str:
        taken.append(returned.popleft() if returned else next(source) or "\n")
        return taken[-1]

    while True:
        taken.clear()
        reader = csv.reader(iter(take, ""), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, problem = next(reader), ""
        except StopIteration:
            return
        except csv.Error as error:  # An unclosed quote costs one line, and not the rest.
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells, problem = _loose_cells(taken[0], delimiter, error)
        raw, cells = "".join(taken), [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if width == 1 and len(cells) > 1:  # With one column, a delimiter is only punctuation.
            cells = [raw.strip()]
        if (cells or problem) and not _NOT_A_ROW.fullmatch(raw):
            yield Record(line, cells, problem or undecodable(raw))
        line += len(taken)


def _loose_cells(line: str, delimiter: str, error: csv.Error) -> tuple[list[str], str]:
    """A row that breaks the rules of quoting, as when a sentence opens with a quoted word."""
    if "limit" in str(error):
        return [], f"a cell is over {LIMITS['cell_characters']:,} characters, or its quote is open"
    if line.count('"') % 2:
        return [], 'a quote is never closed; write a quote inside a quoted cell twice ("")'
    cells = re.findall(rf'((?:"[^"]*"|[^"{delimiter}])*+){re.escape(delimiter)}', line + delimiter)
    quoted = [re.fullmatch(r'\s*"(.*)"\s*', cell) for cell in cells]
    return [q[1].replace('""', '"') if q else c for q, c in zip(quoted, cells, strict=True)], ""
