"""What the readers are told, and what they produce."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from ..errors import InputError
from ..messages import Turn

Format = Literal["text", "csv", "tsv", "json", "jsonl"]
FORMAT_NAMES = {
    "text": "plain text",
    "csv": "CSV",
    "tsv": "TSV",
    "json": "JSON",
    "jsonl": "JSON Lines",
}
#: The version that every row of a saved label file carries, as `labels_version`.
LABELS_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user settled. Whatever is None is detected."""

    format: Format | None = None
    #: A column's name or number, or a JSON key such as "request.prompt".
    column: str | None = None
    encoding: str | None = None
    #: Judge only the last user turn of each record, for logs that repeat the history.
    last_turn: bool = False

    def __post_init__(self) -> None:
        if self.format not in (None, *get_args(Format)):
            formats = ", ".join(get_args(Format))
            raise InputError(f"the format must be one of {formats}, not {self.format!r:.40}")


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
    column: str | None = None
    columns: tuple[str, ...] = ()
    label_column: str | None = None

    def __str__(self) -> str:
        if not self.encoding:
            return ""
        separator = {";": " with semicolons", "|": " with bars"}.get(self.delimiter, "")
        parts = [FORMAT_NAMES[self.format] + separator, self.encoding, self.conversations]
        if self.delimiter and self.header_line != 1:
            parts.append(f"header on line {self.header_line}" if self.header_line else "no header")
        if self.column:
            parts.append(f'instructions in "{self.column}"')
        if self.label_column:
            parts.append(f'labels in "{self.label_column}"')
        return ", ".join(filter(None, parts))


class Record(NamedTuple):
    """A table's row as a dict, a JSON value or a line of text; or else why it is unreadable."""

    line: int
    value: Any
    problem: str = ""


class Row(NamedTuple):
    """One instruction to judge, from the record that starts on `line`."""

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
    #: The source or kind that `evaluate` reports the row under.
    group: str | None = None
    #: The row's `domain`, which `evaluate` takes as its profile if it names one.
    profile: str | None = None
    #: The same for all turns of one conversation in a file, whether or not it has an id.
    thread: int | str | None = None

    def surroundings(self) -> dict[str, Any]:
        """The `context` and `attachments` arguments of `analyze`, as JSON values."""
        return {"context": list(map(_message, self.context)), "attachments": list(self.attachments)}

    def refused(self, error: InputError) -> "BadRow":
        turn = f"turn {self.turn}: " if self.turn else ""
        return BadRow(self.file, self.line, f"{turn}{error}")


class BadRow(NamedTuple):
    """A record or a turn that cannot be judged."""

    file: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem}"


def _message(turn: Turn) -> dict[str, Any]:
    files = [{"type": "file", "file": {"filename": name}} for name in turn.attachments]
    content = [{"type": "text", "text": turn.text}, *files] if files else turn.text
    return {"role": turn.role, "content": content}
