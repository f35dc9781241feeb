"""`ambiguity-lab check-call`."""

import json

import pytest

from ambiguity_lab import Gate
from ambiguity_lab.cli import main
from calling import call, talk, tool

CONTEXT = talk("U: Refund order 4471 $20 \x1b[2J")
TOOLS = [tool("refund_order", {"order": str, "amount": float})]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chat.json").write_text(json.dumps(CONTEXT))
    (tmp_path / "tools.json").write_text(json.dumps(TOOLS), encoding="utf-16")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["check-call", *arguments])
        return stop.value.code, capsys.readouterr().out

    return run


def test_it_shows_each_source_and_the_question(run):
    proposed = json.dumps(call("refund_order", order="4471", amount="500\x1b"))
    status, out = run(proposed, "--context", "chat.json")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, lines[0]) == (3, "ASK FIRST refund_order, irreversible")
    assert 'order "4471" user message 0: “4471”' in lines
    assert "Ask the user" in lines
    assert "\x1b" not in out


def test_json_is_that_of_the_gate_from_options_or_from_one_file(run, tmp_path):
    proposed = call("refund_order", order="4471", amount=20)
    expected = Gate().check_call(proposed, context=CONTEXT, tools=TOOLS).to_dict()
    row = {"call": proposed, "context": CONTEXT, "tools": TOOLS}
    (tmp_path / "row.json").write_text(json.dumps(row), encoding="utf-8-sig")
    apart = (json.dumps(proposed), "--context", "chat.json", "--tools", "tools.json")
    for arguments in (apart, ["row.json"]):
        status, out = run(*arguments, "--json")
        assert (status, json.loads(out)) == (0, expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (['{"name": '], "the call: line 1, column 10 is not JSON"),
        (['{"name": "a"} {"name": "b"}'], "holds several values"),
        (['{"arguments": {}}'], "the name of its tool"),
        (["absent.json"], "absent.json: No such file"),
        (['{"name": "a"}', "--today", "Friday"], "today must be a date"),
    ],
)
def test_bad_input_is_explained(run, arguments, message):
    assert message in run(*arguments)[0]
