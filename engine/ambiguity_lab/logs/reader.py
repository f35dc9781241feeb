"""Read a log from a binary stream: the one way in for `batch`, `evaluate` and the page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO, TextIO

from ..errors import InputError
from ..messages import Turn
from ..messages.agent_logs import agent_of
from .archives import NO_LOG, Member, members, unpacking
from .conversations import agent_items
from .decoding import detect_encoding, line_records, lines, open_text, undecodable
from .json_records import FILLER, json_line_records, json_records, parse
from .records import Records
from .rows import BadRow, Choices, Format, Item, Layout, Row, Said
from .tables import find_table, table_records
from .threads import rows
from .transcripts import find_cast, is_transcript, turns
from .vocabulary import LIMITS

_HEAD = 1 << 18
_OPENS_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(\{\s*["}]|\[\s*[\[{"\]]|"|\]\s*$))')
POLICY = re.compile(
    r"(\s*(#.*|version *=.*)\n)*+\s*\[(defaults\]|(actions|tenants|tools)\.\S+\])"
    r'|\s*\{\s*("version":\s*\d+,\s*)?"(defaults|actions|tenants)":\s*\{'
)


@dataclass
class Log:
    """The rows of a file, read as they are asked for. `stream` must be seekable.

    A file that cannot be read at all raises `InputError`, unless it is `among` others or one of
    several in an archive: then its layout says why it was skipped. A bad row is a `BadRow`.
    """

    stream: IO[bytes]
    name: str
    choices: Choices = field(default_factory=Choices)
    sizes: dict[str, int] = field(default_factory=LIMITS["command"].copy)
    among: bool = False

    def __post_init__(self) -> None:
        #: How each file met so far is read. An archive may hold several.
        self.layouts, self._size = list[Layout](), self.stream.seek(0, 2)

    @property
    def progress(self) -> float:
        """The share of the file that has been read, from 0 to 1."""
        return min(self.stream.tell() / (self._size or 1), 1)

    def __iter__(self) -> Iterator[Row | BadRow]:
        return rows(self.items())

    def items(self) -> Iterator[Item]:
        """The turns of every file, each in the order of its conversation."""
        found = members(self.stream, self.name, self.sizes)
        among = self.among or sum(member.refusal != NO_LOG for member in found) > 1
        for member in found:
            self.layouts.append(layout := Layout(file=member.name, among=among))
            item = None
            try:
                with unpacking():
                    for item in self._read(member, layout):
                        yield item
            except (InputError, UnicodeError) as error:
                if member.refusal != NO_LOG and (item or not among):
                    raise InputError(f"{member.name}: {error}") from None
                layout.skipped = str(error)
        self.stream.seek(0, 2)

    def _read(self, member: Member, layout: Layout) -> Iterator[Item]:
        if member.refusal:
            raise InputError(member.refusal)
        stream = member.open()
        layout.encoding = self.choices.encoding or detect_encoding(stream)
        text = open_text(stream, layout.encoding)
        try:
            head = text.read(_HEAD).lstrip("\ufeff")
            text.seek(0)
            yield from _items(text, head, layout, self.choices)
        finally:
            if not stream.closed:
                text.detach()  # The stream is the caller's to close.


def _items(text: TextIO, head: str, layout: Layout, choices: Choices) -> Iterable[Item]:
    """What the file holds, by the format that was chosen or else that its start shows."""
    suffix = layout.file.lower().removesuffix(".gz").rpartition(".")[2]
    if (suffix == "toml" or POLICY.match(head)) and not choices.format:
        raise InputError("this is a policy file (--policy), not a log")
    chosen = choices.format or _json_format(head, suffix)
    if chosen in ("json", "jsonl"):
        layout.format = chosen
        records = json_records(text) if chosen == "json" else json_line_records(text)
        first = list(islice(records, 20))
        agents = [agent for record in first if (agent := agent_of(record.value))]
        if agents and not choices.columns:
            layout.conversations = f"{agents[0]} transcript"
            return agent_items(chain(first, records), layout.file)
        return Records(chain(first, records), layout, choices)
    tabbed = suffix in ("tsv", "tab")
    named_table = chosen or tabbed or suffix == "csv" or choices.columns
    if not named_table and is_transcript(head, cast := find_cast(head, choices.roles)):
        layout.conversations, layout.roles = "a transcript", cast.roles
        return (
            BadRow(layout.file, line, undecodable(said))
            if undecodable(said)
            else Said(Row(layout.file, line, ""), Turn(cast.roles[name], said))
            for line, name, said in turns(lines(text), cast)
            if name
        )
    if chosen != "text":
        delimiters = "\t" if chosen == "tsv" else "\t,;|" if tabbed else ",;\t|"
        table = find_table(head, delimiters, choices.columns.get("instruction"))
        if named_table or table.is_clear:
            layout.format = "tsv" if table.delimiter == "\t" else "csv"
            layout.delimiter, layout.header_line = table.delimiter, table.header_line
            layout.columns = table.names
            return Records(table_records(text, table), layout, choices)
    return Records(line_records(text), layout, choices)


def _json_format(head: str, suffix: str) -> Format | None:
    filled = [line.strip() for line in head.split("\n", 200)[:200] if not FILLER.fullmatch(line)]
    first, *rest = filled[:50] or [""]
    whole = [line[0] in "{[" and not parse(line).problem for line in filled[:50]]
    if rest and (whole[0] or (first[0] != "[" and sum(whole) > len(rest) / 2)):
        return "jsonl"  # The first line may be the bad one.
    lined = suffix in ("jsonl", "ndjson")
    # A sentence may open with a piece of JSON, and go on in words.
    in_words = rest and first[-1] not in '{[,:]}"' and not lined and suffix != "json"
    if _OPENS_JSON.match("".join(filled[:3])) and not in_words:
        return "jsonl" if lined and rest and re.match(r'\{\s*"', first) else "json"
    return "jsonl" if lined else "json" if suffix == "json" else None
