"""Made-up sessions of Claude Code and Codex, and the events that their hooks get."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

CWD = "/home/dev/shop"


class Ran(NamedTuple):
    """A call with its result. Text stands for a shell command."""

    given: str | dict[str, Any]
    result: str = ""
    tool: str = "Bash"


class Said(NamedTuple):
    """The assistant's words."""

    text: str


#: Text is what the user typed, and a dict holds the fields of a line.
Moment = str | Said | Ran | dict[str, Any]


def claude_lines(moments: Sequence[Moment]) -> Iterator[dict[str, Any]]:
    def line(role: str, content: object) -> dict[str, Any]:
        return {"type": role, "message": {"role": role, "content": content}}

    lines = []
    for number, moment in enumerate(moments):
        if isinstance(moment, Ran):
            given = {"command": moment.given} if isinstance(moment.given, str) else moment.given
            use = {"type": "tool_use", "id": f"t{number}", "name": moment.tool, "input": given}
            result = {"tool_use_id": f"t{number}", "type": "tool_result", "content": moment.result}
            lines += [line("assistant", [use]), line("user", [result])]
        elif isinstance(moment, Said):
            lines.append(line("assistant", [{"type": "text", "text": moment.text}]))
        else:
            lines.append(line("user", moment) if isinstance(moment, str) else moment)
    for number, fields in enumerate(lines):
        links = {"parentUuid": f"u{number - 1}" if number else None, "uuid": f"u{number}"}
        yield links | {"isSidechain": False, "sessionId": "s", "cwd": CWD} | fields


def codex_lines(moments: Sequence[Moment]) -> Iterator[dict[str, Any]]:
    def line(kind: str, **payload: object) -> dict[str, Any]:
        return {"timestamp": "2026-05-03T10:00:00Z", "type": kind, "payload": payload}

    yield line("session_meta", id="s", cwd=CWD)
    for number, moment in enumerate(moments):
        if isinstance(moment, Ran):
            call = {"call_id": f"t{number}", "name": "exec_command"}
            arguments = json.dumps({"cmd": moment.given})
            yield line("response_item", type="function_call", arguments=arguments, **call)
            yield line("response_item", type="function_call_output", output=moment.result, **call)
        elif isinstance(moment, Said):
            yield line("response_item", type="message", role="assistant", content=moment.text)
        else:
            yield line("response_item", type="message", role="user", content=moment)
            yield line("event_msg", type="user_message", message=moment)


def write(path: Path, lines: Iterator[dict[str, Any]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = "".join(
        json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n" for line in lines
    )
    path.write_text(text, encoding="utf-8")
    return path


def prompt_event(transcript: object, prompt: str, **more: object) -> dict[str, Any]:
    return _event("UserPromptSubmit", transcript) | {"prompt": prompt} | more


def call_event(transcript: object, given: object, **more: object) -> dict[str, Any]:
    arguments = {"command": given} if isinstance(given, str) else given
    call = {"tool_name": "Bash", "tool_input": arguments, "tool_use_id": "now"}
    return _event("PreToolUse", transcript) | call | more


def _event(name: str, transcript: object) -> dict[str, Any]:
    path = transcript and str(transcript)
    return {"session_id": "s", "transcript_path": path, "cwd": CWD, "hook_event_name": name}
