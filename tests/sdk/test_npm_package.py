"""The built SDK, installed with npm into a project of its own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from ambiguity_lab import Gate, Policy, analyze
from varied_inputs import varied_inputs

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
POLICY = {
    "version": 1,
    "defaults": {"failure_cost": 15, "learn": True},
    "actions": {
        "refund": {
            "triggers": ["refund"],
            "parameters": {
                "order": {"type": "identifier", "after": ["order"], "question": "Which order?"}
            },
        }
    },
    "tenants": {"terse": {"ask_friction": 40}},
}
ROUNDS = [
    *("Refund my order", "order 4471", "Delete those.", "whatever", "the usual", "anything"),
    *("Delete those.", "Explain rain in a table.", "Explain snow.", "それを要約して"),
]


def run(project, *command, stdin=None):
    done = subprocess.run(command, cwd=project, input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project é")
    (folder / "package.json").write_text('{"type": "module"}')
    # A copy, as npm would pack it, so that a file left out of the package shows.
    run(folder, "npm", "install", "--offline", "--install-links", "--no-audit", site / "sdk")
    for script in HERE.glob("*.js"):
        shutil.copy(script, folder)
    return folder


@pytest.fixture(scope="module")
def checks():
    """Rounds of questions in two tenants, then varied first requests."""
    shared = ("text", "context", "attachments", "answers")
    return [
        *({"text": text, "session": "a", "tenant": t} for text in ROUNDS for t in (None, "terse")),
        *({key: inputs.get(key) for key in shared} for inputs in varied_inputs()[::14]),
    ]


def test_decisions_in_node_equal_pythons(project, checks):
    modes = ["suggest", "observe", "auto"]
    job = json.dumps({"policy": POLICY, "modes": modes, "checks": checks})
    by_mode = json.loads(run(project, "node", "decide.js", stdin=job))
    for mode, decisions in zip(modes, by_mode, strict=True):
        gate = Gate(policy=Policy.from_dict(POLICY), mode=mode, scorer="heuristic")
        for check, decision in zip(checks, decisions, strict=True):
            assert decision == gate.check(**check).to_dict(), (mode, check)
    assert len({decision["action"] for decision in by_mode[0]}) == 4


def test_the_sdks_own_behaviour(project):
    assert "# fail 0" in run(project, "node", "--test", "--test-reporter=tap", "behaviour.test.js")


def test_the_types_describe_exactly_what_python_returns(project, checks):
    """As literals, results fail to compile if they hold a key or a value that the types lack."""
    gate, watcher = Gate(policy=Policy.from_dict(POLICY), scorer="heuristic"), Gate(mode="observe")
    watcher.check("Delete those.", session="a")
    values = {
        "Analysis": [analyze(**inputs).to_dict() for inputs in varied_inputs()[::20]],
        "Decision": [gate.check(**check).to_dict() for check in checks[:60]],
        "Observation": [observation.to_dict() for observation in watcher.observations()],
        "PolicyFile": [POLICY, Policy.from_dict(POLICY).to_dict()],
    }
    lines = [f"{json.dumps(v)} satisfies sdk.{name}[];" for name, v in values.items()]
    source = "\n".join(['import type * as sdk from "ambiguity-lab";', *lines])
    (project / "results.ts").write_text(source)
    flags = ("--noEmit", "--strict", "--module", "nodenext")
    run(project, ROOT / "node_modules/.bin/tsc", *flags, "results.ts")


def test_the_examples_in_the_docs_print_what_they_say(project):
    guide = (ROOT / "docs/typescript.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```js\n(.*?)```", guide, re.DOTALL))
    printed = run(project, "node", "--input-type=module", stdin=script)
    assert printed.splitlines() == re.findall(r"; // (.*)", script) != []
