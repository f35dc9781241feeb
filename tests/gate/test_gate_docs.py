"""The examples of the integration guide and the policy reference run, and print what they show."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from ambiguity_lab import Action, Gate, Parameter, Policy
from ambiguity_lab.gate.arithmetic import Reason

ROOT = Path(__file__).parents[2]
POLICY_PAGE = (ROOT / "docs/policy.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["integration.md", "policy.md"])
def test_each_example_prints_what_the_page_shows(
    page, endpoint, tmp_path, monkeypatch, run_examples
):
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert run_examples(ROOT / "docs" / page) > 0


def test_the_references_policy_file_works():
    (content,) = re.findall(r"```toml\n(.*?)```", POLICY_PAGE, re.DOTALL)
    gate = Gate(policy=Policy.parse(content))
    decision = gate.check("Cancel my booking", tenant="eu")
    assert [question.id for question in decision.questions] == ["booking"]
    assert (decision.arithmetic.failure_cost, decision.arithmetic.ask_friction) == (20, 6)
    assert gate.check("Cancel booking AB-1234").would_have == "proceed"


def test_the_reference_names_every_default_key_and_reason():
    for key, default in Policy().to_dict()["defaults"].items():
        assert f"| `{key}` | `{json.dumps(default)}` |" in POLICY_PAGE
    keys = {field.name for kind in (Action, Parameter) for field in fields(kind)} - {"name"}
    assert [name for name in (*keys, *get_args(Reason)) if f"`{name}" not in POLICY_PAGE] == []


def test_the_refund_bot():
    command = [sys.executable, ROOT / "examples/refund_bot.py"]
    output = subprocess.check_output(command, input="Refund my order\n4471\n\n$20\n", text=True)
    assert output.splitlines()[1:] == [
        "Which order should I refund?",
        "How much should I refund?",
        "Refunding $20 on order 4471.",
    ]
