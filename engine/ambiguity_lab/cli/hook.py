"""`ambiguity-lab hook`. It runs before each of an agent's steps, so it starts without Typer.

An agent takes exit status 2 for a refusal and erases the prompt, so nothing here may fail.
"""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..escaping import safe

if TYPE_CHECKING:
    from ..gate.policy import Policy

SUMMARY = "Answer a coding agent's event, read from standard input."
_HELP = f"""\
Usage: ambiguity-lab hook [OPTIONS]

  {SUMMARY}
  It serves UserPromptSubmit and PreToolUse for Claude Code and Codex, and always exits 0.

Options:
  --policy FILE     The gate's policy, in TOML or JSON.
  --print-settings  Print the settings to paste into the agent's own.
  -h, --help        Show this message and exit."""
_TIMEOUT_SECONDS = 10


def hook(arguments: Sequence[str]) -> None:
    try:
        if output := _respond(arguments):
            print(output, flush=True)
    except Exception as error:
        with suppress(Exception):
            sys.stderr.write(f"ambiguity-lab hook checked nothing: {safe(str(error))}\n")


def _respond(arguments: Sequence[str]) -> str | None:
    if {"-h", "--help"} & {*arguments}:
        return _HELP
    match [part for word in arguments if word != "--print-settings" for part in _parts(word)]:
        case []:
            file = None
        case ["--policy", name]:
            file = Path(name).expanduser()
        case other:
            raise InputError(f"it takes --policy FILE and --print-settings, not {' '.join(other)}")
    if "--print-settings" in arguments:
        _load_policy(file)
        return json.dumps(_settings(file), indent=2)
    if sys.stdin.isatty():
        return _HELP

    from ..integrations.hook.events import answer

    try:
        event = json.loads(sys.stdin.buffer.read())
    except ValueError as error:
        raise InputError(f"standard input is not a JSON event ({error})") from None
    output = answer(event, lambda: _load_policy(file))
    return json.dumps(output) if output else None


def _parts(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith("--") else [word]


def _load_policy(file: Path | None) -> "Policy":
    from ..gate.policy import Policy

    return replace(Policy.load(file), profile="coding") if file else Policy(profile="coding")


def _settings(policy: Path | None) -> dict[str, object]:
    """Paths are whole, since an agent starts its hooks elsewhere and with another PATH."""
    from shlex import join

    installed = Path(sys.executable).with_name("ambiguity-lab")
    words = [str(installed) if installed.exists() else installed.name, "hook"]
    words += ["--policy", str(policy.absolute())] if policy else []
    hooks = {"hooks": [{"type": "command", "command": join(words), "timeout": _TIMEOUT_SECONDS}]}
    matcher = {"matcher": "Bash|apply_patch|mcp__.*"}
    return {"hooks": {"UserPromptSubmit": [hooks], "PreToolUse": [matcher | hooks]}}
