"""Underline the words that fired a rule, so that the marks show with or without colour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from ..escaping import safe
from ..reading.findings import Finding

_MOST_LINES = 12


class _Line(NamedTuple):
    """The part `start:end` of an instruction, which fits the screen."""

    start: int
    end: int


def finding_style(finding: Finding) -> str:
    return "bold yellow" if finding.question else "blue"


def marked(text: str, findings: Sequence[Finding], width: int) -> Iterator[Text]:
    """Each line of `text` above its marks, numbered as `findings` are. Long texts are abridged."""
    lines = list(_wrap(text, width))
    shown = lines
    if len(lines) > _MOST_LINES:
        starts = {finding.start for finding in findings}
        shown = [line for line in lines if line.start == 0 or not starts.isdisjoint(range(*line))]
    visible = set(shown[:_MOST_LINES])
    for previous, line in zip([None, *lines], lines, strict=False):
        if line in visible:
            yield from _draw(text, line, findings)
        elif previous in visible:
            yield Text("…", "dim")


def _visible(text: str) -> str:
    return safe(text.replace("\t", " "))


def _wrap(text: str, width: int) -> Iterator[_Line]:
    start = cells = after_space = 0
    for index, character in enumerate(text):
        if character in "\r\n":
            if index > start:
                yield _Line(start, index)
            start, cells = index + 1, 0
            continue
        cells += cell_len(_visible(character))
        if cells > width and index > start:
            end = after_space if after_space > start else index
            yield _Line(start, end)
            start, cells = end, cell_len(_visible(text[end : index + 1]))
        if character == " ":
            after_space = index + 1
    if start < len(text):
        yield _Line(start, len(text))


def _draw(text: str, line: _Line, findings: Sequence[Finding]) -> Iterator[Text]:
    words = Text(_visible(text[line.start : line.end]))
    rows: list[Text] = []  # Marks that would overlap go on a row of their own.
    for number, finding in enumerate(findings, 1):
        start, end = max(finding.start, line.start), min(finding.end, line.end)
        if start >= end:
            continue
        before, through = _visible(text[line.start : start]), _visible(text[line.start : end])
        column, style = cell_len(before), finding_style(finding)
        words.stylize(style, len(before), len(through))
        row = next((row for row in rows if len(row) <= column), None)
        if row is None:
            rows.append(row := Text())
        row.pad_right(column - len(row))
        row.append(str(number).ljust(cell_len(through) - column, "^~"[not finding.question]), style)
    yield words
    yield from rows
