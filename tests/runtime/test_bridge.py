import json

import pytest

from ambiguity_lab import analyze, learn
from ambiguity_lab.bridge import analysis, dispatch
from varied_inputs import varied_inputs


def call(method, **params):
    return json.loads(dispatch(method, json.dumps(params)))


def test_learn_gives_from_json_what_it_gives_from_an_analysis():
    answered = {"text": "Explain rain.", "answers": {"output_format": "a haiku"}}
    analyses = [analyze(**inputs) for inputs in [answered, *varied_inputs()]]
    learned = [call("analysis.learn", analysis=a.to_dict())["result"] for a in analyses]
    assert learned == [learn(a) for a in analyses]
    assert {"output_format": "table"} in learned


def test_rules_can_be_switched_off():
    asked = call("analysis.analyze", text="Explain that.", rules="reference")["result"]
    gaps = [finding["rule"] for finding in asked["findings"] if finding["open"]]
    rules = {"base": "reference", "disabled": gaps}
    assert not asked["may_proceed"]
    assert call("analysis.analyze", text="Explain that.", rules=rules)["result"]["may_proceed"]


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("analysis.analyze", {}, "must be text"),
        ("analysis.analyze", {"text": "Go", "contxt": []}, "'contxt'"),
        ("analysis.analyze", {"text": "Go", "rules": {"off": []}}, "unknown key 'off'"),
        ("analysis.learn", {"analysis": "Go"}, "a result of analyze"),
        ("analysis.guess", {}, "no method 'analysis.guess'"),
        ("os.system", {}, "no method 'os.system'"),
    ],
)
def test_a_bad_call_is_the_callers_fault(method, params, message):
    error = call(method, **params)["error"]
    assert error["input"]
    assert message in error["message"]


def test_a_bug_is_not_blamed_on_the_caller(monkeypatch):
    monkeypatch.setitem(analysis.METHODS, "broken", lambda: len(1))
    with pytest.raises(TypeError):
        call("analysis.broken")
