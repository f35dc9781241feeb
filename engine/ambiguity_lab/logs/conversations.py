"""Where each kind of export and request log keeps its messages."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError
from ..messages import Turn, read_turns
from ..messages.agent_logs import read_agent_log
from ..messages.plain import first, inside, objects
from .rows import BadRow, Record, Row, Said
from .threads import moment
from .vocabulary import columns_for, role_of

_FORMATS = {"from": "ShareGPT conversations", "sender": "Claude.ai export"}
_PLAIN = ("user", "assistant", "system", "tool")
_ENVELOPES, _HOLDERS = ("body", "params", "request", "message", "_embedded"), ("data", "attributes")
_SPEAKER, _SAID = ("role", "from", "sender"), ("content", "value", "text")


def opened(record: Any) -> list[Any]:
    """A record out of its envelope. A help desk's ticket gives a record for each of its parts."""
    if not isinstance(record, dict):
        return [record]
    for key in _ENVELOPES + (() if columns_for("instruction", record) else _HOLDERS):
        if isinstance(record.get(key), dict):
            record = {k: v for k, v in record.items() if k != key} | record[key]
    if "role" in record and "parts" in record:
        record = record | {"content": record.get("content") or record["parts"]}
    responses = record.keys() & {"instructions", "previous_response_id", "tools"}
    if responses and "input" in record and not isinstance(record.get("output"), str):
        record = {"system" if key == "instructions" else key: v for key, v in record.items()}
        if isinstance(said := record["input"], str):
            record["input"] = [{"role": "user", "content": said}]
    if "body" in record and (author := inside(record, "author", "type")):
        record = record | {"author": author}
    elif "body" in record and (author := inside(record, "createdBy", "type")):  # Help Scout's.
        staff = "agent" if author == "user" else author
        record = record | {"author": staff, "thread type": record.get("type")}
    if not (parts := first(record, "comments", "conversation_parts", "conversations", "threads")):
        return [record]
    parts = objects(inside(parts, "conversation_parts") or parts)
    if any("_embedded" in part for part in parts):  # A page of Help Scout's conversations.
        return [message for part in parts for message in opened(part)]
    if not any("body" in part or "body_text" in part for part in parts):
        return [record]
    # Intercom and Freshdesk keep the opening message apart.
    opening = record.get("source"), {"body_text": record.get("description_text"), "incoming": True}
    parts = [part for part in objects([*opening, *parts]) if first(part, "body", "body_text")]
    ticket = {"ticket id": record.get("id")} | {k: record[k] for k in ["created_at"] if k in record}
    ticket["requester id"] = record.get("requester_id") or inside(record, "requester", "id")
    return [ticket | opened(part)[0] for part in parts]


def is_message(value: dict[str, Any]) -> bool:
    return bool(value.keys() & _SPEAKER and value.keys() & {*_SAID, "tool_calls", "parts"})


def format_name(messages: list[Any]) -> str:
    keys = next(iter(objects(messages)), {})
    usual = "ChatGPT export" if "author" in keys else "OpenAI or Anthropic messages"
    return next((name for key, name in _FORMATS.items() if key in keys), usual)


def last_shown(record: dict[str, Any], messages: list[Any]) -> list[Any]:
    """Of an export's tree, the branch that the user last saw. A request gains its logged reply."""
    if isinstance(mapping := record.get("mapping"), dict):
        nodes = {k: (inside(n, "parent"), inside(n, "message")) for k, n in mapping.items()}
    elif any(message.get("parent_message_uuid") for message in objects(messages)):
        nodes = {str(m.get("uuid")): (m.get("parent_message_uuid"), m) for m in objects(messages)}
    else:
        reply = inside(record, "response", "body") or record.get("response") or record
        chosen = [choice.get("message") for choice in objects(inside(reply, "choices"))[:1]]
        alone = [message for message in objects([reply]) if is_message(message)]
        return messages + objects(chosen or inside(reply, "output") or alone)
    key = str(first(record, "current_node", "current_leaf_message_uuid"))
    if key not in nodes:
        parents = {str(parent) for parent, _ in nodes.values()}
        leaves = {k: objects([nodes[k][1], {}])[0] for k in reversed(nodes) if k not in parents}
        times = {k: moment(first(m, "create_time", "created_at")) or 0 for k, m in leaves.items()}
        key = max(times, key=times.__getitem__, default="")
    branch: dict[str, Any] = {}
    while key in nodes:
        if key in branch:
            raise InputError("the conversation's messages form a loop")
        branch[key], key = nodes[key][1], str(nodes[key][0])
    return [message for message in reversed(branch.values()) if message]


def turns_of(message: Any) -> list[Turn]:
    """A logged message, whose keys may be in any case and its speaker go by any usual name."""
    if isinstance(message, dict) and not ("content" in message and message.get("role") in _PLAIN):
        message = {str(key).lower(): value for key, value in message.items()}
        role, said = role_of(first(message, *_SPEAKER)), first(message, *_SAID)
        if role and "sender" in message and "role" not in message:
            message["sender"] = role
        elif role:
            message |= {"role": role} if said is None else {"role": role, "content": said}
    return [t for t in read_turns(message) if t.text.strip() or t.attachments or t.calls]


def agent_items(records: Iterable[Record], file: str) -> Iterator[Said | BadRow]:
    """A coding agent's sessions, without what the tool wrote in the user's name."""
    kept = list(records)
    yield from [BadRow(file, line, problem) for line, _, problem in kept if problem]
    for number, session in enumerate(read_agent_log(record.value for record in kept)):
        for turn in [turn for turn in session.turns if turn.role != "system"]:
            row = Row(file, kept[turn.position or 0].line, "", id=session.id or None, thread=number)
            yield Said(row, turn, None, bool(turn.calls or (turn.text and not turn.call_id)))
