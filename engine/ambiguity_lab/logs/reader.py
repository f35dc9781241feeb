"""Read a log from a binary stream: the one way in for `batch`, `evaluate` and the page."""

import re
from collections.abc import Iterator
from typing import IO, TextIO

from ..errors import InputError
from . import records
from .archives import Member, members, unpacking
from .decoding import detect_encoding, line_records, lines, open_text, undecodable
from .json_records import FILLER, json_line_records, json_records, parse
from .rows import BadRow, Choices, Format, Layout, Record, Row
from .tables import Table, find_table, table_records
from .transcripts import find_cast, is_transcript, turns
from .vocabulary import COMMAND_SIZES, SizeLimits

_HEAD = 1 << 18
_DELIMITERS = ",;\t|"
_OPENS_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(\{\s*["}]|\[\s*[\[{"\]]|"|\]\s*$))')


class Log:
    """The rows of a file, read as they are asked for. `stream` must be seekable.

    A file that cannot be read at all raises `InputError`; a bad row is yielded as a `BadRow`.
    """

    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        choices: Choices | None = None,
        sizes: SizeLimits = COMMAND_SIZES,
    ) -> None:
        self._choices = choices or Choices()
        #: How each file met so far is read. An archive may hold several.
        self.layouts: list[Layout] = []
        try:
            self._members = members(stream, name, sizes)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        self._size = sum(member.size for member in self._members)
        self._finished = 0
        self._reading: tuple[Member, IO[bytes]] | None = None

    @property
    def progress(self) -> float:
        """The share of the file that has been read, from 0 to 1."""
        done = self._finished
        if self._reading:
            member, stream = self._reading
            done += member.position(stream)
        return min(done / self._size, 1) if self._size else 1

    def __iter__(self) -> Iterator[Row | BadRow]:
        for member in self._members:
            try:
                with unpacking():
                    yield from self._read(member)
            except (InputError, UnicodeError) as error:
                raise InputError(f"{member.name}: {error}") from None
            finally:
                self._reading = None
            self._finished += member.size

    def _read(self, member: Member) -> Iterator[Row | BadRow]:
        stream = member.open()
        self._reading = (member, stream)
        layout = Layout(file=member.name)
        self.layouts.append(layout)
        layout.encoding = self._choices.encoding or detect_encoding(stream)
        text = open_text(stream, layout.encoding)
        try:
            head = text.read(_HEAD).lstrip("\ufeff")
            text.detach()
            text = open_text(stream, layout.encoding)
            found = _records(text, head, layout, self._choices)
            yield from records.rows(found, layout, self._choices)
        finally:
            if not stream.closed:
                text.detach()  # The stream is the caller's to close.


def _records(text: TextIO, head: str, layout: Layout, choices: Choices) -> Iterator[Record]:
    """The file's records, by the format that was chosen or else that its start shows."""
    suffix = layout.file.lower().removesuffix(".gz").rpartition(".")[2]
    chosen = choices.format or _json_format(head, suffix)
    if chosen in ("json", "jsonl"):
        layout.format = chosen
        return json_records(text) if chosen == "json" else json_line_records(text)
    tabbed = suffix in ("tsv", "tab")
    named_table = chosen or tabbed or suffix == "csv" or choices.column
    if not named_table and is_transcript(head, cast := find_cast(head, {})):
        layout.conversations = "a transcript"
        return (
            Record(line, {"role": cast.roles[name], "content": said}, undecodable(said))
            for line, name, said in turns(lines(text), cast)
            if name
        )
    if chosen != "text":
        delimiters = "\t" if chosen == "tsv" else "\t,;|" if tabbed else _DELIMITERS
        table = find_table(head, delimiters, choices.column)
        if named_table or _is_clearly_table(table):
            layout.format = "tsv" if table.delimiter == "\t" else "csv"
            layout.delimiter, layout.header_line = table.delimiter, table.header_line
            layout.columns = table.names
            return table_records(text, table)
    return line_records(text)


def _is_clearly_table(table: Table) -> bool:
    """For a file whose name does not say. Sentences have commas, so the header must."""
    if len(table.names) == 1:
        return table.recognised and table.header_line == 1
    return (
        table.evenness > 0.5 if table.recognised else (table.delimiter, table.evenness) == ("\t", 1)
    )


def _json_format(head: str, suffix: str) -> Format | None:
    if filler := FILLER.match(head):
        head = head[filler.end() :]
    first, *rest = [line for line in head.split("\n", 50)[:50] if not FILLER.fullmatch(line)] or [
        ""
    ]

    def whole(line: str) -> bool:
        return line[0] in '{["' and not parse(line).problem

    if rest and first[0] in "{[" and whole(first):
        return "jsonl"
    if not first.lstrip().startswith("["):  # The first line may be the bad one.
        objects = sum(line.lstrip().startswith("{") and whole(line.strip()) for line in rest)
        if objects > len(rest) / 2:
            return "jsonl"
    lined = suffix in ("jsonl", "ndjson")
    # A sentence may open with a piece of JSON, and go on in words.
    in_words = rest and first.rstrip()[-1] not in '{[,:]}"' and not lined and suffix != "json"
    if _OPENS_JSON.match(head) and not in_words:
        return "jsonl" if lined and rest and re.match(r'\s*\{\s*"', first) else "json"
    return "jsonl" if lined else "json" if suffix == "json" else None
