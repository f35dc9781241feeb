"""Records to turns: a record is an instruction, a call, one message, or a whole conversation."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from ..messages import Turn, read_call
from ..messages.plain import decoded, inside, objects
from . import cells
from .conversations import format_name, is_message, last_shown, opened, turns_of
from .fields import Fields
from .rows import LABELS_VERSION, MAPPED, BadRow, Choices, Item, Layout, Record, Row, Said
from .speakers import Speakers
from .threads import History, in_order
from .vocabulary import truth_of

#: A column by which our own results are known.
_RESULT_KEY = "context_resolution_score"
_NAMING = ("id", "group", "profile", "thread")


class Records:
    """What a file's records hold. The columns are found at once, and noted in `layout`."""

    def __init__(self, records: Iterator[Record], layout: Layout, choices: Choices) -> None:
        if "json" in layout.format and "." not in "".join(choices.columns.values()):
            records = (Record(n, part, why) for n, value, why in records for part in opened(value))
        sample = list(islice(records, 20 if layout.format == "json" else 100))
        self._records, self._layout, self._choices = chain(sample, records), layout, choices
        self._thread = ""
        #: The conversation of each logged response that a later request may continue.
        self._responses: dict[str, int | str | None] = {}
        values = [record.value for record in sample if not record.problem]
        layout.columns = layout.columns or tuple(dict.fromkeys(chain(*objects(values))))
        self._fields = fields = Fields(objects(values), layout, choices.columns)
        if whole := next(filter(None, map(self._held, values)), None):
            layout.conversations = format_name(whole)
        elif fields.sample and not fields.used.keys() & {"instruction", "messages", "call"}:
            fields.guess_instructions()
        self._speakers = Speakers(fields, choices.roles, layout)
        if rowed := not (whole or "context" in fields.used) and {"role", "thread"} & {*fields.used}:
            layout.conversations = "a message a row"
            fields.find_time()
        keys = fields.used
        shown = MAPPED if rowed else ["label"] if whole else ["instruction", "label"]
        layout.mapping = {purpose: keys[purpose] for purpose in shown if purpose in keys}
        if rowed:
            self._speakers.check()
        if _RESULT_KEY in layout.columns and "context" not in keys:
            layout.conversations = "results saved without their context and attachments"

    def __iter__(self) -> Iterator[Item]:
        return in_order(self._items()) if "time" in self._layout.mapping else self._items()

    def _items(self) -> Iterator[Item]:
        file = self._layout.file
        for number, (line, value, problem) in enumerate(self._records, 1):
            version = isinstance(value, dict) and value.get("labels_version")
            if version and str(version).removesuffix(".0") != str(LABELS_VERSION):
                raise InputError(f"its labels have version {version!r:.20}. Upgrade Ambiguity Lab.")
            try:
                if problem:
                    raise InputError(problem)
                yield from self._read(Row(file, line, "", thread=number), value)
            except InputError as error:  # A JSON document may be all one line.
                where = f"item {number}: " if self._layout.format == "json" else ""
                yield BadRow(file, line, f"{where}{error}")

    def _held(self, record: Any) -> list[Any] | None:
        """The conversation that a record is, or holds in place of an instruction."""
        if not isinstance(record, dict):
            return record if isinstance(record, list) else None
        if isinstance(tree := record.get("mapping"), dict):
            return objects([inside(node, "message") for node in tree.values()])
        found = self._fields.of(record)
        said = found.get("instruction")
        said = cells.structured(said) if self._layout.delimiter else said
        if isinstance(said, str) and said.startswith("{"):  # A request's body, logged as text.
            said = inside(decoded(said), "messages")
        if "role" not in found and any(is_message(m) or "call_id" in m for m in objects(said)):
            return list(said or ())
        return held if isinstance(held := cells.structured(found.get("messages")), list) else None

    def _read(self, row: Row, record: Any) -> Iterable[Item]:
        if isinstance(record, str):
            return [row._replace(text=record)]
        if isinstance(record, list):
            return self._conversation(row, record)
        if not isinstance(record, dict):
            raise InputError(f"it is {cells.kind(record)}, not an instruction or a conversation")
        found = self._fields.of(record)
        _check_whole(record, found)
        own, group, profile, thread = map(cells.name, map(found.get, _NAMING))
        label, tools = cells.label(found.get("label")), found.get("tools")
        row = row._replace(id=own, expected=label, group=group, profile=profile, tools=tools)
        system = [{"role": "system", "content": record["system"]}] if record.get("system") else []
        if call := found.get("call"):
            row = row._replace(group=cells.name(record.get("kind")) or row.group)
            call = read_call(decoded(call) if isinstance(call, str) else call)
            return [_history(found.get("context") or found.get("messages")).with_call(row, call)]
        if (messages := self._held(record)) is not None:
            row = row._replace(id=row.id or thread or cells.name(record.get("title")))
            if "previous_response_id" in self._layout.columns:
                row, system = self._continued(row, record), []
            return self._conversation(row, system + last_shown(record, messages))
        turns = self._turns(record, found)
        if "context" in found or not (self._speakers.column or thread):
            if context := found.get("context") or system:
                row = row._replace(context=_history(context).recent())
            return [row.saying(turn) for turn in turns if turn.role == "user"]
        turns = [turn for turn in turns if turn.role == "user" or not cells.is_private(found)]
        turns += [Turn("assistant", reply)] if isinstance(reply := found.get("reply"), str) else []
        # A table may name a conversation only on its first row.
        thread = self._thread = thread or (self._layout.delimiter and self._thread)
        row, time = row._replace(id=thread or row.id, thread=thread), cells.time(found)
        return [Said(row, t, time, bool(t.text.strip() or not t.attachments)) for t in turns]

    def _continued(self, row: Row, record: dict[str, Any]) -> Row:
        """A request that names an earlier response holds only the turns since."""
        thread = self._responses.pop(str(record.get("previous_response_id")), None)
        if record.get("previous_response_id") and not thread:
            self._layout.conversations = "requests, some after a response that is not in the log"
        row = row._replace(thread=thread or str(row.thread))
        self._responses[str(inside(record, "response", "id") or row.id or "")] = row.thread
        return row

    def _conversation(self, row: Row, messages: list[Any]) -> Iterator[Item]:
        """A label on the record is about its last user turn."""
        said: list[Said] = []
        for number, message in enumerate(messages, 1):
            try:
                own = row._replace(expected=cells.label(inside(message, "expected")))
                said += [Said(own, t, None, bool(t.text or t.calls)) for t in turns_of(message)]
            except InputError as error:
                yield BadRow(row.file, row.line, f"message {number}: {error}")
        last = max([-1, *(at for at, s in enumerate(said) if s.judged and s.turn.role == "user")])
        for at, item in enumerate(said):
            item = item._replace(row=row) if at == last and not item.row.expected else item
            yield item._replace(judged=False) if self._choices.last_turn and at < last else item

    def _turns(self, record: dict[str, Any], found: dict[str, Any]) -> list[Turn]:
        """The one message that a record holds."""
        role, said = self._speakers.role(record, found.get("role")), found.get("instruction")
        table, files = self._layout.delimiter, cells.attachments(found.get("attachments"))
        flat = table or "instruction" in self._fields.chosen or (said and "content" not in record)
        item = record.keys() & {"tool_calls", "tool_call_id"} or (not role and "type" in record)
        if "role" in found and (is_message(record) or item) and not flat:
            turns = turns_of(record | {self._speakers.column: role} if role else record)
        elif not role:
            raise InputError(f"the speaker {found.get('role') or ''!r:.40} has no role (--role)")
        elif objects(said):
            turns = turns_of({"role": role, "content": said})
        elif isinstance(said, str) or (said is None and (table or role != "user")):
            turns = [Turn(role, said or "")]
            turns = [cells.without_html(turns[0])] if found.keys() & {"role", "thread"} else turns
        else:
            key = self._layout.mapping.get("instruction", "messages")
            raise InputError(f'"{key}" is {cells.kind(said)}, not text')
        return [turn._replace(attachments=files) for turn in turns] if files else turns


def _history(context: Any) -> History:
    """Earlier messages. Plain text stands for what the assistant last said."""
    if isinstance(context, str) and not cells.holds_json(context):
        context = [Turn("assistant", context)]
    if not isinstance(messages := cells.structured(context or []), list):
        raise InputError("the context is not a list of messages, or is not valid JSON")
    try:
        return History(turn for message in messages for turn in turns_of(message))
    except InputError as error:
        raise InputError(f"a message of the context: {error}") from None


def _check_whole(record: dict[str, Any], found: dict[str, Any]) -> None:
    """One of our own results cannot be judged again without what it was judged with."""
    if _RESULT_KEY in record and "context" not in found:
        # A file may not say which rows had any, and then a guess must not spoil a score.
        later = str(record.get("turn") or ("?" if found.get("label") else 1)) != "1"
        if truth_of(record.get("has_context", later)):
            raise InputError(
                "this result was saved without its earlier turns. Save labels, or save it with "
                'them (--with-context), or if it had none add an empty column "context".'
            )
