"""The whole hook process on a long transcript, beside a bare import and one check.

    python benchmarks/hook.py [--megabytes 50] [--rounds 9]

Each time is the least CPU time of a process over the rounds. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from agent_session import Moment, Ran, Said, call_event, claude_lines, prompt_event, write

MOST_RATIO = 2
BARE = [sys.executable, "-c", "import ambiguity_lab; ambiguity_lab.Gate().check('Delete those')"]
HOOK = [str(Path(sys.executable).with_name("ambiguity-lab")), "hook"]
STEP_BYTES = 3000
STEPS_A_PROMPT = 25


def long_session(megabytes: int) -> list[Moment]:
    """The only source of one file, and the only no about another, are in its first lines."""
    moments: list[Moment] = ["Never delete customers.db", Ran("ls exports", "q1-rows.csv")]
    for step in range(megabytes * 1_000_000 // STEP_BYTES):
        if step % STEPS_A_PROMPT == 0:
            moments += [Said(f"All {step} tests pass."), f"Now add a test for handler_{step}."]
        source = "".join(f'def handler_{step}_{n}(): return "{n} rows"\n' for n in range(60))
        moments.append(Ran(f"cat src/module_{step}.py", source))
    return [*moments, Said("All tests pass.")]


def seconds(command: list[str], event: object, expected: str) -> float:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(event).encode() if event else b"")
        process.stdin.close()
        printed = process.stdout.read().decode()
        usage = os.wait4(process.pid, 0)[2]
    if expected not in printed or (printed and not expected):
        sys.exit(f"for {event} it printed {printed!r}")
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode, so the first round writes it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        path = write(Path(folder, "s.jsonl"), claude_lines(long_session(options.megabytes)))
        tool = call_event(path, {"id": "REC-7781"}, tool_name="mcp__crm__delete_record")
        cases = {
            "a clear prompt": (prompt_event(path, "Add a test for parse_date"), ""),
            "a vague prompt": (prompt_event(path, "Drop the old tables in prod"), "Context"),
            "an ordinary command": (call_event(path, "pytest -q"), ""),
            "a source in the first lines": (call_event(path, "rm exports/q1-rows.csv"), ""),
            "a no in the first lines": (call_event(path, "rm customers.db"), "against"),
            "a target with no source": (call_event(path, "rm -r uploads"), "nothing"),
            "a step nobody asked for": (call_event(path, "git push --force"), "not asked"),
            "an MCP call with no source": (tool, "REC-7781"),
        }
        runs = [(BARE, None, ""), *((HOOK, *case) for case in cases.values())]
        rounds = [[seconds(*run) for run in runs] for _ in range(options.rounds)]
        print(f"transcript: {path.stat().st_size / 1e6:.0f} MB (ratios at most {MOST_RATIO})")
    bare, *times = map(min, zip(*rounds, strict=True))
    print(f"{'import and one check':30}{bare * 1000:6.0f} ms")
    for name, time in zip(cases, times, strict=True):
        print(f"{name:30}{time * 1000:6.0f} ms{time / bare:7.2f}")
    met = max(times) <= MOST_RATIO * bare
    print("\nEvery target is met." if met else "\nA target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
