"""The built SDK, installed with npm into a project of its own."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from ambiguity_lab import Gate, Policy, analyze
from ambiguity_lab.integrations.service.keys import Keys
from ambiguity_lab.page.files import read_folder
from ambiguity_lab.page.tarball import TARBALL, pack
from serving import serving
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
    "tenants": {
        "terse": {"ask_friction": 40},
        "coder": {"profile": "coding", "observed_rules": ["approval.*"]},
        "audited": {"record": True},
    },
}
ROUNDS = [
    *("Refund my order", "order 4471", "Delete those.", "whatever", "the usual", "anything"),
    *("Delete those.", "Explain rain in a table.", "Explain snow.", "それを要約して"),
    *("Fix the failing test", "Update the config", "go ahead"),
]
TENANTS = (None, "terse", "coder")


def run(project, *command, stdin=None, env=None):
    options = {"capture_output": True, "encoding": "utf-8", "env": os.environ | (env or {})}
    done = subprocess.run(command, cwd=project, input=stdin, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project é")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / TARBALL).write_bytes(pack(read_folder(site)))
    # Every test runs on what is left after a later install, which undoes a mere copy.
    for arguments in (("install", f"./{TARBALL}"), ("install",)):
        run(folder, "npm", *arguments, "--offline", "--no-audit", "--cache", folder / ".npm")
    for script in HERE.glob("*.js"):
        shutil.copy(script, folder)
    return folder


@pytest.fixture(scope="module")
def service():
    """The environment that leads a client to a running service."""
    key = "a-key-for-the-audited"
    gate = Gate(policy=Policy.from_dict(POLICY), scorer="heuristic")
    with serving(gate, Keys({"tenants": {"audited": key}})) as url:
        yield {"GATE_URL": url, "GATE_KEY": key}


@pytest.fixture(scope="module")
def checks():
    """Rounds of questions in each tenant, then varied first requests."""
    shared = ("text", "context", "attachments", "answers")
    return [
        *({"text": text, "session": "a", "tenant": t} for text in ROUNDS for t in TENANTS),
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


def test_the_client_needs_nothing_of_the_engine(project, service, tmp_path):
    needed = ("package.json", "client.js", "errors.js", "options.js")
    (package := tmp_path / "node_modules/ambiguity-lab").mkdir(parents=True)
    for name in needed:
        shutil.copy(project / "node_modules/ambiguity-lab" / name, package)
    shutil.copy(HERE / "client.test.js", tmp_path / "client.test.mjs")
    command = ("node", "--test", "--test-reporter=tap", "client.test.mjs")
    assert "# fail 0" in run(tmp_path, *command, env=service)


def test_the_types_describe_exactly_what_python_returns(project, checks):
    """As literals, results fail to compile if they hold a key or a value that the types lack."""
    gate, watcher = Gate(policy=Policy.from_dict(POLICY), scorer="heuristic"), Gate(mode="observe")
    watcher.check("Delete those.", session="a")
    values = {
        "Analysis": [analyze(**inputs).to_dict() for inputs in varied_inputs()[::20]],
        "Decision": [gate.check(**check).to_dict() for check in checks[:60]],
        "Observation": [observation.to_dict() for observation in watcher.observations()],
        "Report": [watcher.report().to_dict(), gate.report(tenant="coder").to_dict()],
        "PolicyFile": [POLICY, Policy.from_dict(POLICY).to_dict()],
    }
    lines = [f"{json.dumps(v)} satisfies sdk.{name}[];" for name, v in values.items()]
    lines += ['import { GateClient } from "ambiguity-lab/client";']
    lines += ['const stands_in: sdk.Gate = new GateClient("http://127.0.0.1");']
    source = "\n".join(['import type * as sdk from "ambiguity-lab";', *lines])
    (project / "results.ts").write_text(source)
    flags = ("--noEmit", "--strict", "--module", "nodenext")
    run(project, ROOT / "node_modules/.bin/tsc", *flags, "results.ts")


def test_the_examples_in_the_docs_print_what_they_say(project, service):
    guide = (ROOT / "docs/typescript.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```js\n(.*?)```", guide, re.DOTALL))
    printed = run(project, "node", "--input-type=module", stdin=script, env=service)
    assert printed.splitlines() == re.findall(r"; // (.*)", script) != []
