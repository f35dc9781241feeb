"""Read a coding agent's event, and answer it in that agent's own terms."""

import os.path
from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ...escaping import safe
from ...messages import Turn, read_call
from ...messages.agent_logs import read_agent_log
from .transcript import Transcript
from .wording import WORDING, quoted

if TYPE_CHECKING:
    from ...gate.policy import Policy

Event = Mapping[str, Any]

#: The other sources are timers and the like, with no person to ask.
_PEOPLE = (None, "user", "sdk")
_PATIENCE_SECONDS = 1
_PAUSE_SECONDS = 0.05


def answer(event: object, load_policy: Callable[[], "Policy"]) -> dict[str, Any] | None:
    """What to print for `event`. None is no opinion: the agent's own checks stay in force."""
    if not isinstance(event, Mapping) or not isinstance(name := event.get("hook_event_name"), str):
        raise InputError("the event must be a JSON object with a hook_event_name")
    output = None
    if name == "UserPromptSubmit":
        output = _on_prompt(event, load_policy)
    elif name == "PreToolUse":
        output = _on_call(event, load_policy)
    return output and {"hookSpecificOutput": {"hookEventName": name, **output}}


def _on_prompt(event: Event, load_policy: Callable[[], "Policy"]) -> dict[str, str] | None:
    if not isinstance(prompt := event.get("prompt"), str):
        raise InputError("the event has no prompt")
    first_word = "".join(prompt.split(maxsplit=1)[:1])
    is_command = first_word[:1] in ("/", "!") and first_word.count("/") <= 1
    if is_command or event.get("source") not in _PEOPLE:
        return None
    line = {"type": "user", "message": {"role": "user", "content": prompt}}
    typed = [t for session in read_agent_log([line]) for t in session.turns if t.role == "user"]
    if not typed:
        return None
    listed = event.get("attachments")
    kinds = [str(each.get("type")) for each in listed or () if isinstance(each, Mapping)]
    turns = _in_sight(Transcript(_path(event)).turns())
    if turns and turns[-1].role == "user" and turns[-1].text.split() == typed[0].text.split():
        kinds += turns.pop().attachments
    turns.append(typed[0]._replace(attachments=(*typed[0].attachments, *kinds)))

    from ...gate.gate import Gate
    from ..checkpoint import Checkpoint

    stop = Checkpoint(Gate(policy=load_policy(), scorer="heuristic")).turn(turns)
    return stop and {"additionalContext": WORDING["prompt"].format(question=quoted(stop.question))}


def _in_sight(turns: list[Turn]) -> list[Turn]:
    """What the model still has. After a compaction that starts with its own summary."""
    turns = [turn for turn in turns if turn.role != "system"]
    for at in reversed(range(len(turns))):
        if turns[at].role == "tool" and not turns[at].call_id and not turns[at].attachments:
            return [turns[at]._replace(role="assistant"), *turns[at + 1 :]]
    return turns


def _on_call(event: Event, load_policy: Callable[[], "Policy"]) -> dict[str, str] | None:
    from .steps import Effects
    from .targets import Workspace

    call = read_call({key: event.get(key) for key in ("tool_name", "tool_input", "tool_use_id")})
    workspace = Workspace(_as_posix(event.get("cwd") or "."), _as_posix("~"))
    steps = Effects(call.name, call.arguments, workspace).steps
    if not steps and not call.name.startswith("mcp__"):
        return None

    from ...reading.calls.templates import FEEDBACK
    from .review import Review, is_irreversible

    policy = load_policy()
    checked = [step for step in steps if is_irreversible(step.kind.name, policy, is_step=True)]
    if policy.mode == "observe" or not (checked if steps else is_irreversible(call.name, policy)):
        return None
    if not (transcripts := _transcripts(event)):
        return None
    review = Review(call, transcripts, workspace, policy)
    if not (findings := safe(" ".join(review.of_steps(checked) if steps else review.of_tool()))):
        return None
    # Codex takes "ask" for a failure of the hook, and runs the tool.
    is_codex = "turn_id" in event or Path(str(_path(event))).name.startswith("rollout-")
    decision = "deny" if is_codex else "ask"
    reason = WORDING[decision].format(findings=findings, stopped=FEEDBACK["opening"])
    return {"permissionDecision": decision, "permissionDecisionReason": reason}


def _transcripts(event: Event) -> list[Transcript]:
    """The session's transcript and the subagent's, once they hold the present turn; else none."""
    if not (path := _path(event)):
        return []
    marks = [(key, event.get(name)) for key, name in (("promptId", "prompt_id"), ("turn_id",) * 2)]
    deadline = monotonic() + _PATIENCE_SECONDS
    while True:
        transcripts = [Transcript(path)]
        if not any(transcripts[0].lacks(key, value) for key, value in marks if value):
            break
        if monotonic() > deadline:
            return []
        sleep(_PAUSE_SECONDS)
    if agent := event.get("agent_id"):
        own = path.with_suffix("") / "subagents" / f"agent-{Path(str(agent)).name}.jsonl"
        transcripts.append(Transcript(own, sidechain=True))
    return transcripts if all(transcripts) else []


def _path(event: Event) -> Path | None:
    path = event.get("transcript_path")
    return Path(path).expanduser() if path and isinstance(path, str) else None


def _as_posix(folder: object) -> str:
    return Path(os.path.normpath(Path(str(folder)).expanduser().absolute())).as_posix()
