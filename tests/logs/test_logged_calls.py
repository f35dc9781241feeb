import io
import json

import pytest

from ambiguity_lab import Policy
from ambiguity_lab.logs.judging import judge, judge_all
from ambiguity_lab.logs.reader import Log
from ambiguity_lab.logs.review import Review
from ambiguity_lab.logs.vocabulary import DATA
from ambiguity_lab.reading.calls.settings import RULE_IDS
from logs.log_files import json_lines, read, refund

LOG = json_lines(refund(20), refund(500))
SCHEMA = {"type": "object", "properties": {"order": {}, "amount": {}}, "required": ["order"]}


def call_row(amount, kind, expected):
    asked, answered = refund(amount)["messages"]
    row = {"call": answered["tool_calls"][0], "context": [asked], "expected": expected}
    return row | {"tools": [{"name": "refund", "parameters": SCHEMA}], "source": "s", "kind": kind}


LABELLED = json_lines(call_row(20, "supported", "act"), call_row(500, "invented", "ask"))


def test_calls_are_counted_and_get_rows_only_on_request(cli):
    plain, more = (cli("batch", "-", "--json", *flag, stdin=LOG) for flag in ([], ["--calls"]))
    assert "Rows judged: 2." in plain.stderr
    assert "Tool calls checked: 2. Stopped: 1." in plain.stderr
    rows = [json.loads(line) for line in more.stdout.splitlines()]
    assert [json.loads(line) for line in plain.stdout.splitlines()] == rows[::2]
    assert [(r["call"]["arguments"]["amount"], r["action"]) for r in rows[1::2]] == [
        (20, "proceed"),
        (500, "ask"),
    ]
    assert "amount" in rows[3]["feedback"]


def test_evaluate_reports_each_kind_of_call(cli, tmp_path):
    cli("batch", "-", "--with-context", "-o", str(tmp_path / "out.csv"), stdin=LABELLED)
    result, again = (
        json.loads(cli("evaluate", file, "--json", stdin=LABELLED).stdout)
        for file in ("-", str(tmp_path / "out.csv"))
    )
    assert result["groups"]["invented"]["standard"]["caught"] == 1
    assert result["groups"]["supported"]["standard"]["passed"] == 1
    assert result["calls"] == {"total": 2, "stopped": 1, "share": 0.5}
    assert again["overall"] == result["overall"]


@pytest.mark.parametrize(("name", "action"), [("refund", "proceed"), ("cancel", "hold")])
def test_a_requests_tools_and_logged_response_are_used(name, action):
    asked, answered = refund(20)["messages"]
    request = {"messages": [asked], "tools": [{"name": name, "parameters": SCHEMA}]}
    _, row = read(
        json_lines({"request": request, "response": {"choices": [{"message": answered}]}})
    )
    assert judge(row, Policy()).case.action == action


def test_a_value_far_back_in_the_conversation_is_a_source():
    asked, answered = refund(20)["messages"]
    steps = [{"role": "tool", "content": "searching"}] * 40
    _, row = read(json_lines({"messages": [asked, *steps, answered]}))
    assert judge(row, Policy()).case.action == "proceed"


def test_the_panel_judges_calls_again_under_each_policy():
    review, actions = Review(Log(io.BytesIO(LOG.encode()), "log")), []
    off = Policy(disabled_rules=judge(read(LOG)[3], Policy()).case.rules)
    for policy in (Policy(), Policy(ask_friction=50), off, Policy()):
        review.tune(policy)
        while review.advance() is not None:
            pass
        assert review.cases() == judge_all(read(LOG), policy, None).cases
        actions.append(review.case(3).action)
    assert actions == ["ask", "hold", "proceed", "ask"]


def test_every_rule_for_calls_says_what_it_finds():
    assert DATA["call_rules"].keys() == RULE_IDS
