"""The transcripts of Claude Code and the rollouts of Codex. Only typed words are a user's turn."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from .plain import inside
from .turns import Turn, read_turns

_CODEX = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_CLAUDE_KEYS = {"parentUuid", "isSidechain", "leafUuid", "isSnapshotUpdate"}
_BOOKKEEPING = (
    *("queue-operation", "file-history-snapshot", "permission-mode", "last-prompt"),
    *("custom-title", "ai-title", "agent-name", "pr-link"),
)
_GENERATED = re.compile(
    r"<(?:command-|local-command-|bash-|task-notification|teammate-message|user-\w+-|user_\w+>"
    r"|environment_context)|# AGENTS\.md|\[Request interrupted|Caveat: The messages below"
    r"|This session is being continued from a previous conversation|\w+ hook feedback:"
    r"|<([a-z]+[-_][\w-]+)[^<>]*>(?s:.*)</\1>\s*$"
)
_INSERTED = re.compile(r"<(ide_\w+|system-reminder)>(.*?)(?:</\1>|\Z)", re.DOTALL)
_OPEN_FILE = re.compile(r"(?:opened the file|from) (\S+?):?(?:\s|$)")
_CODEX_REQUEST = "## My request for Codex:"


class AgentSession(NamedTuple):
    """A turn's `position` is its line's index. A user turn with a `call_id` answers a form."""

    id: str
    turns: list[Turn]


def agent_of(line: object) -> str | None:
    """Which coding agent writes such a line, if either does."""
    if not isinstance(line, Mapping) or "type" not in line:
        return None
    if line["type"] in _CODEX and "payload" in line:
        return "Codex"
    kept = "sessionId" in line and line["type"] in ("user", "assistant") and "uuid" in line
    booked = line["type"] in _BOOKKEEPING
    return "Claude Code" if kept or booked or _CLAUDE_KEYS & line.keys() else None


def read_agent_log(lines: Iterable[object], *, sidechain: bool = False) -> list[AgentSession]:
    """The sessions in a log's decoded lines, or in a tail of them. Unknown lines are passed over.

    What the tool itself wrote in the user's name is a system turn, and a summary of compacted turns
    a tool turn. Turns that the user abandoned by going back are left out, and so are a subagent's
    unless `sidechain`.
    """
    sessions, lines = [AgentSession("", [])], list(lines)
    kinds = {str(inside(line, *path)) for line in lines for path in (["type"], ["payload", "type"])}
    eventless = "session_meta" in kinds and "user_message" not in kinds
    #: How many turns the session had after each line.
    lengths: dict[str, int] = {}
    for position, line in enumerate(lines):
        if not isinstance(line, Mapping) or (line.get("isSidechain") and not sidechain):
            continue
        payload = _object(line.get("payload"))
        name = payload.get("id") if line.get("type") == "session_meta" else line.get("sessionId")
        parent = str(line.get("parentUuid") or line.get("logicalParentUuid"))
        if (
            name
            and name != sessions[-1].id
            and parent not in lengths
            and (payload or "uuid" in line)
        ):
            sessions.append(
                AgentSession(str(name), [] if sessions[-1].id else sessions.pop().turns)
            )
            lengths = {}
        try:
            new = _codex_turns(line, payload, eventless) if payload else _claude_turns(line)
        except InputError:
            new = []
        turns = sessions[-1].turns
        fork = lengths.get(parent, len(turns))
        if _has_typed(new) and _has_typed(turns[fork:]):
            del turns[fork:]
        turns += [t._replace(position=position) for t in new if t.text.strip() or any(t[2:5])]
        if "uuid" in line:
            lengths[str(line["uuid"])] = len(turns)
    return [session for session in sessions if session.turns]


def _claude_turns(line: Mapping[str, Any]) -> list[Turn]:
    attachment = _object(line.get("attachment"))
    if attachment.get("type") == "queued_command":
        turns = read_turns({"role": "user", "content": attachment.get("prompt")})
    elif line.get("type") in ("user", "assistant"):
        turns = read_turns(line.get("message"))
    else:
        return []
    if line.get("type") == "assistant":
        return [] if line.get("isApiErrorMessage") else turns
    if line.get("isCompactSummary"):
        return [turn._replace(role="tool") for turn in turns]
    results = [turn for turn in turns if turn.role == "tool"]
    call_id = (results[0].call_id if results else "") or "question"
    for question, answer in _object(_object(line.get("toolUseResult")).get("answers")).items():
        results += [Turn("assistant", question), Turn("user", str(answer), call_id=call_id)]
    said = [turn for turn in turns if turn.role == "user"]
    if line.get("isMeta") or line.get("isSidechain"):
        return results + [turn._replace(role="system") for turn in said]
    return results + [part for turn in said for part in _typed(turn)]


def _typed(turn: Turn) -> list[Turn]:
    """A user's turn apart from what the tool put in it. A file in their editor is an attachment."""
    inserted = list(_INSERTED.finditer(turn.text))
    editor, _, text = _INSERTED.sub("", turn.text).rpartition(_CODEX_REQUEST)
    added, text = Turn("system", editor + "\n".join(found[0] for found in inserted)), text.strip()
    if _GENERATED.match(text):
        return [added, Turn("tool" if text.startswith("This session") else "system", text)]
    shown = [_OPEN_FILE.search(found[2]) for found in inserted if found[1].startswith("ide_")]
    files = (*turn.attachments, *(found[1] for found in shown if found))
    return [added, Turn("user", text, files)] if text or turn.attachments else [added]


def _codex_turns(
    line: Mapping[str, Any], payload: Mapping[str, Any], eventless: bool
) -> list[Turn]:
    """Typed text is logged as an item, among what Codex adds, and in most rollouts as an event."""
    match line.get("type"), payload:
        case "event_msg", {"type": "user_message", "message": str(text)}:
            images = ("image",) * bool(payload.get("images") or payload.get("local_images"))
            return _typed(Turn("user", text, images))
        case "response_item", {"role": "user"} if eventless:
            return [part for turn in read_turns(payload) for part in _typed(turn)]
        case "response_item", {"role": "user"}:
            added_turns = [turn for turn in read_turns(payload) if _GENERATED.match(turn.text)]
            return [turn._replace(role="system") for turn in added_turns]
        case "response_item", _:
            return read_turns(payload)
        case "compacted", {"message": str(summary)}:
            return [Turn("tool", summary)]
    return []


def _has_typed(turns: list[Turn]) -> bool:
    return any(turn.role == "user" and not turn.call_id for turn in turns)


def _object(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}
