"""What the readers are told, and what they produce."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from ..escaping import to_json
from ..messages import Call, Turn, as_message

Format = Literal["text", "csv", "tsv", "json", "jsonl"]
FORMAT_NAMES = {"text": "plain text", "csv": "CSV", "tsv": "TSV", "json": "JSON"}
FORMAT_NAMES["jsonl"] = "JSON Lines"
#: The version that every row of a saved label file carries, as `labels_version`.
LABELS_VERSION = 1
#: The purposes whose columns are shown, each with what the user calls it.
MAPPED = {"instruction": "instructions", "thread": "conversations", "role": "speakers"}
MAPPED |= {"time": "times", "label": "labels"}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user settled. Whatever is left out is detected."""

    format: Format | None = None
    encoding: str | None = None
    #: For each of `MAPPED`, a column's name or number, a path of JSON keys, or "none".
    columns: dict[str, str] = field(default_factory=dict)
    #: The role of a speaker, or with "*" of all who are not known.
    roles: dict[str, str] = field(default_factory=dict)
    #: Judge only the last user turn of each record, for logs that repeat the history.
    last_turn: bool = False


@dataclass(kw_only=True)
class Layout:
    """How one file is read. Each stage of reading fills in what it detects."""

    file: str
    encoding: str = ""
    format: Format = "text"
    delimiter: str = ""
    header_line: int | None = None
    #: The conversation format, such as "ChatGPT export".
    conversations: str | None = None
    columns: tuple[str, ...] = ()
    #: The column in use for each purpose, and the role of each speaker ("" if it is unknown).
    mapping: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    #: Whether the file is one of several, and if so why it was passed over.
    among: bool = False
    skipped: str = ""

    def __str__(self) -> str:
        if self.skipped or not self.encoding:
            return self.skipped and f"skipped: {self.skipped}"
        separator = {";": " with semicolons", "|": " with bars"}.get(self.delimiter, "")
        parts = [FORMAT_NAMES[self.format] + separator, self.encoding, self.conversations]
        if self.delimiter and self.header_line != 1:
            parts.append(f"header on line {self.header_line}" if self.header_line else "no header")
        for purpose, name in MAPPED.items():
            parts.append(self.mapping.get(purpose) and f'{name} in "{self.mapping[purpose]}"')
        roles = [f"{who[:40]} = {role or '?'}" for who, role in self.roles.items() if who != role]
        return ", ".join(filter(None, parts + roles[:12]))


class Record(NamedTuple):
    """A table's row as a dict, a JSON value or a line of text; or else why it is unreadable."""

    line: int
    value: Any
    problem: str = ""


class Row(NamedTuple):
    """One instruction or tool call to judge, from the record that starts on `line`."""

    file: str
    line: int
    text: str
    context: tuple[Turn, ...] = ()
    attachments: tuple[str, ...] = ()
    #: The record's or the conversation's own id, and the turn's number in its conversation.
    id: str | None = None
    turn: int | None = None
    #: "act" or "ask".
    expected: str | None = None
    #: The source or kind that `evaluate` reports the row under, and the profile that it asks for.
    group: str | None = None
    profile: str | None = None
    #: The same for all turns of one conversation in a file, whether or not it has an id.
    thread: int | str | None = None
    #: With a call, `text` is the user's last message and `context` the whole conversation.
    call: Call | None = None
    tools: Any = None

    @property
    def shown(self) -> str:
        return f"{self.call.name} {to_json(self.call.arguments)}" if self.call else self.text

    def saying(self, turn: Turn) -> "Row":
        return self._replace(text=turn.text, attachments=turn.attachments)

    def surroundings(self) -> dict[str, Any]:
        """What the text or the call is judged with, as JSON values."""
        found = {"context": list(map(as_message, self.context)), "attachments": [*self.attachments]}
        return found | {"call": self.call._asdict(), "tools": self.tools} if self.call else found

    def refused(self, error: InputError) -> "BadRow":
        return BadRow(self.file, self.line, f"turn {self.turn}: " * bool(self.turn) + str(error))


class Said(NamedTuple):
    """One turn of the conversation `row.thread`. Unless `judged`, it is only history."""

    row: Row
    turn: Turn
    time: Any = None
    judged: bool = True


class BadRow(NamedTuple):
    """A record or a turn that cannot be judged."""

    file: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem}"


Item = Said | Row | BadRow
