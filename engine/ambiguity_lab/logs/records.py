"""Records to rows: each user turn, with the turns before it."""

import ast
import re
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from ..messages import Turn
from .conversations import History, chatgpt_messages, format_name, is_message, read_turn
from .fields import FieldFinder, Fields, holds_json, look_up
from .json_records import parse
from .rows import LABELS_VERSION, BadRow, Choices, Layout, Record, Row
from .vocabulary import LIMITS, label_of, role_of

_SAMPLE = 100
#: Keys under which batch files and request logs keep the request or the message.
_ENVELOPES = ("body", "params", "request", "message")
#: A column by which our own results are known.
_RESULT_KEY = "context_resolution_score"


class NewerFileError(InputError):
    """Not one bad row: the whole file is refused."""


def rows(records: Iterator[Record], layout: Layout, choices: Choices) -> Iterator[Row | BadRow]:
    """The rows of a file's records. The columns are found at once, and noted in `layout`."""
    sample = list(islice(records, _SAMPLE if layout.format != "json" else _SAMPLE // 5))
    return _Rows(sample, layout, choices).of(chain(sample, records))


class _Rows:
    def __init__(self, sample: list[Record], layout: Layout, choices: Choices) -> None:
        self._layout = layout
        self._choices = choices
        #: The histories of conversations that are logged a message a record, the stalest first.
        self._threads: OrderedDict[str, History] = OrderedDict()
        values = [self._opened(record.value) for record in sample if not record.problem]
        objects = [value for value in values if isinstance(value, dict)]
        layout.columns = layout.columns or tuple(dict.fromkeys(chain.from_iterable(objects)))
        self._finder = FieldFinder(objects, layout.columns, choices.column)
        fields = self._finder.of(layout.columns)
        names = filter(None, map(self._format_name, values))
        layout.conversations = layout.conversations or next(names, None)
        if objects and not (layout.conversations or fields.instruction or fields.messages):
            self._finder.guess_column(named=bool(layout.header_line or not layout.delimiter))
            fields = self._finder.of(layout.columns)
        if layout.conversations and not choices.column:
            layout.column = None
        else:
            layout.column = fields.instruction or None
        if fields.instruction and (fields.role or fields.thread) and not layout.conversations:
            layout.conversations = "a message a row"
        layout.label_column = fields.label or None
        if _RESULT_KEY in layout.columns and not fields.context:
            layout.conversations = "results saved without their context and attachments"

    def of(self, records: Iterable[Record]) -> Iterator[Row | BadRow]:
        file = self._layout.file
        # A JSON document may be all one line, so its problems name the item too.
        where = "item {}: " if self._layout.format == "json" else ""
        for number, (line, value, problem) in enumerate(records, 1):
            try:
                if problem:
                    raise InputError(problem)
                for row in self._read(Row(file, line, "", thread=number), self._opened(value)):
                    if isinstance(row, BadRow):
                        row = row._replace(problem=where.format(number) + row.problem)
                    yield row
            except NewerFileError:
                raise
            except InputError as error:
                yield BadRow(file, line, where.format(number) + str(error))

    def _opened(self, value: Any) -> Any:
        if isinstance(value, dict) and "." not in (self._choices.column or ""):
            for key in _ENVELOPES:
                if isinstance(value.get(key), dict):
                    return {k: v for k, v in value.items() if k != key} | value[key]
        return value

    def _format_name(self, value: Any) -> str | None:
        if isinstance(value, dict):
            if isinstance(value.get("mapping"), dict):
                return "ChatGPT export"
            fields = self._finder.of(tuple(value))
            if not self._layout.delimiter and is_message(value) and "from" in value:
                return format_name([value])
            value = self._messages(value, fields)
        return format_name(value) if value and isinstance(value, list) else None

    def _messages(self, record: dict[str, Any], fields: Fields) -> Any:
        """The conversation that a record holds in place of an instruction, if it does."""
        said = look_up(record, fields.instruction) if fields.instruction else None
        if isinstance(said, list) and not fields.role and any(map(is_message, said)):
            return said
        if fields.messages:
            return _structured(record[fields.messages], "the conversation", lenient=True)
        if self._layout.delimiter and holds_json(said):
            held = _structured(said, "the conversation", lenient=True)
            return held if isinstance(held, list) and any(map(is_message, held)) else None
        return None

    def _read(self, row: Row, value: Any) -> Iterable[Row | BadRow]:
        if isinstance(value, str):
            return [row._replace(text=value)]
        if isinstance(value, list):
            return self._conversation(row, value)
        if not isinstance(value, dict):
            raise InputError(f"it is {_kind(value)}, not an instruction or a conversation")
        _check_version(value.get("labels_version"))
        fields = self._finder.of(tuple(value))
        row = row._replace(
            id=_name(value.get(fields.id)),
            expected=_label(value.get(fields.label)),
            group=_name(value.get(fields.group)),
            profile=_name(value.get(fields.profile)),
        )
        if isinstance(value.get("mapping"), dict):
            title = _name(value.get("conversation_id")) or row.id or _name(value.get("title"))
            return self._conversation(row._replace(id=title), chatgpt_messages(value))
        messages = self._messages(value, fields)
        if isinstance(messages, list):
            system = [{"role": "system", "content": value["system"]}] if value.get("system") else []
            thread = _name(value.get(fields.thread))
            return self._conversation(row._replace(id=row.id or thread), system + messages)
        if messages and not fields.instruction:
            raise InputError(f'"{fields.messages}" is not a list of messages')
        return self._single(row, value, fields)

    def _conversation(self, row: Row, messages: list[Any]) -> list[Row | BadRow]:
        """A label on the record is about its last user turn."""
        history = History()
        found: list[Row | BadRow] = []
        last = None
        for number, message in enumerate(messages, 1):
            try:
                turn = read_turn(message)
                label = _label(message.get("expected"))
            except InputError as error:
                found.append(BadRow(row.file, row.line, f"message {number}: {error}"))
                continue
            if turn.role == "user" and turn.text.strip():
                last = len(found)
                found.append(_turn_row(row, turn, history)._replace(expected=label))
            history.add(turn)
        if last is not None and isinstance(final := found[last], Row):
            found[last] = final = final._replace(expected=final.expected or row.expected)
            if self._choices.last_turn:
                return [item for item in found if item is final or isinstance(item, BadRow)]
        return found

    def _single(self, row: Row, record: dict[str, Any], fields: Fields) -> list[Row]:
        """A record with one message. It may bring its own context, or continue a conversation."""
        turn = self._turn(record, fields)
        if names := _attachments(record.get(fields.attachments)):
            turn = turn._replace(attachments=turn.attachments or names)
        thread = _name(record.get(fields.thread))
        if fields.context or not (fields.role or thread):
            if turn.role != "user":
                return []
            if not fields.context and _is_later_result(record):
                raise InputError(
                    "this result was saved without its earlier turns; "
                    "use Save labels on the page, or batch --with-context"
                )
            context = _context(record.get(fields.context))
            return [row._replace(text=turn.text, context=context, attachments=turn.attachments)]
        history = self._threads.pop(thread or "", None) or History()
        self._threads[thread or ""] = history
        if len(self._threads) > LIMITS["open_conversations"]:
            self._threads.popitem(last=False)
        found = []
        if turn.role == "user" and (turn.text.strip() or not turn.attachments):
            found.append(_turn_row(row._replace(id=thread or row.id, thread=thread), turn, history))
        history.add(turn)
        if isinstance(reply := record.get(fields.reply), str):
            history.add(Turn("assistant", reply))
        return found

    def _turn(self, record: dict[str, Any], fields: Fields) -> Turn:
        if (
            fields.role
            and is_message(record)
            and not (self._layout.delimiter or self._finder.column)
        ):
            return read_turn(record)
        role = role_of(record.get(fields.role)) if fields.role else "user"
        if role is None:
            speaker = record.get(fields.role) or ""
            raise InputError(f"the role {speaker!r:.40} is not user, assistant, system or tool")
        said = look_up(record, fields.instruction) if fields.instruction else None
        if isinstance(said, list) and any(isinstance(part, dict) for part in said):
            return read_turn({"role": role, "content": said})
        if said is None and role == "user" and not self._layout.delimiter:
            raise InputError(
                f'it has no "{fields.instruction or self._layout.column or "messages"}"'
            )
        if not isinstance(said, str | None):
            raise InputError(f'"{fields.instruction}" is {_kind(said)}, not text')
        return Turn(role, said or "")


def _turn_row(row: Row, turn: Turn, history: History) -> Row:
    return row._replace(
        text=turn.text,
        context=history.context(),
        attachments=turn.attachments,
        turn=history.length + 1,
    )


def _is_later_result(record: dict[str, Any]) -> bool:
    """Whether a record is one of our own results, on a turn that was not the first."""
    return _RESULT_KEY in record and record.get("turn") not in (None, "", 1, "1")


def _context(value: Any) -> tuple[Turn, ...]:
    """Earlier messages. Plain text stands for what the assistant last said."""
    value = _structured(value, "the context")
    if not value:
        return ()
    if isinstance(value, str):
        return (Turn("assistant", value),)
    if not isinstance(value, list):
        raise InputError(f"the context is {_kind(value)}, not a list of messages")
    history = History()
    for number, message in enumerate(value, 1):
        try:
            history.add(read_turn(message))
        except InputError as error:
            raise InputError(f"message {number} of the context: {error}") from None
    return history.context()


def _structured(value: Any, what: str, lenient: bool = False) -> Any:
    """The list that a cell spells out, as JSON or as pandas writes it. Other values as they are."""
    if not holds_json(value):
        return value
    record = parse(value)
    if not record.problem:
        return record.value
    try:
        return ast.literal_eval(value)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        if lenient:
            return value
        raise InputError(f"{what} cannot be read: {record.problem}") from None


def _attachments(value: Any) -> tuple[str, ...]:
    if not value:
        return ()
    if isinstance(value, str):
        listed = parse(value).value if value.startswith("[") else None
        value = listed or [name.strip("[]'\" ") for name in re.split(r"[;,\n]", value)]
    if not isinstance(value, list):
        raise InputError(f"the attachments are {_kind(value)}, not a list of names")
    names = [
        (item.get("name") or item.get("file_name") or "file") if isinstance(item, dict) else item
        for item in value
    ]
    return tuple(str(name) for name in names if name)


def _label(value: object) -> str | None:
    if value is None or value == "":
        return None
    if label := label_of(value):
        return label
    raise InputError(f"the label {value!r:.40} is neither act nor ask")


def _check_version(version: object) -> None:
    if version not in (None, "", LABELS_VERSION, str(LABELS_VERSION)):
        raise NewerFileError(
            f"these labels have version {version!r:.20}, and this release reads version "
            f"{LABELS_VERSION}. Upgrade Ambiguity Lab."
        )


def _name(value: object) -> str | None:
    return str(value) if isinstance(value, str | int) and value != "" else None


def _kind(value: object) -> str:
    kinds = {dict: "an object", list: "a list", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")
