"""The decision table, by example and as properties."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import Gate, IntentSpec, Policy, analyze
from ambiguity_lab.gate.decision import first_action

REFUND = Policy.load(Path(__file__).parents[2] / "examples/refund-policy.toml").actions
SCHEMA = jsonschema.Draft202012Validator(IntentSpec.json_schema())
BLOCKED, HARMLESS = "Summarize that in a table.", "Explain inflation."
COMPLETE, FOREIGN = "Delete build/tmp.log", "Объясни, как работает фотосинтез"
EAGER = {"ambiguity_floor": 0, "dimension_floor": 0, "ask_friction": 0}


@pytest.mark.parametrize(
    ("text", "policy", "action", "may_proceed", "reason"),
    [
        (BLOCKED, {}, "ask", False, "critical_gap"),
        (BLOCKED, {"ambiguity_floor": 0.765, "dimension_floor": 0.9}, "ask", False, "critical_gap"),
        (BLOCKED, {"ambiguity_floor": 0.77}, "hold", False, "below_ambiguity_floor"),
        (BLOCKED, {"dimension_floor": 0.91}, "hold", False, "below_dimension_floor"),
        (BLOCKED, {"ask_friction": 9.127}, "ask", False, "critical_gap"),
        (BLOCKED, {"ask_friction": 9.128}, "hold", False, "not_worth_asking"),
        (BLOCKED, {"mode": "auto"}, "hold", False, "auto_mode"),
        (BLOCKED, {"mode": "observe"}, "proceed", True, "observe_mode"),
        (HARMLESS, {}, "disclose_and_proceed", True, "below_ambiguity_floor"),
        (HARMLESS, EAGER, "ask", True, "worth_asking"),
        (HARMLESS, EAGER | {"mode": "auto"}, "disclose_and_proceed", True, "auto_mode"),
        (COMPLETE, {}, "proceed", True, "below_ambiguity_floor"),
        (FOREIGN, {}, "disclose_and_proceed", True, "below_ambiguity_floor"),
        (FOREIGN, {"hold_unreadable": True}, "hold", False, "unreadable_language"),
    ],
)
def test_the_table(text, policy, action, may_proceed, reason):
    decision = Gate(policy=Policy(**policy)).check(text)
    assert (decision.action, decision.may_proceed, decision.reason) == (action, may_proceed, reason)


def test_a_decision_shows_its_arithmetic():
    decision = Gate().check(BLOCKED)
    assert decision.conditions[2].text == (
        "Regret (0.765 × 12 = 9.18) exceeds the cost of asking (4 × 1 + 0.052 = 4.052)."
    )
    assert Gate().check("Explain rain. " * 100).arithmetic.request_length_cost == 1


def test_the_gate_never_matches_a_preset():
    text = "Summarize the DCRL explanation."
    assert (analyze(text).preset, Gate().check(text).analysis.preset) == ("preset-2", None)


def test_imports_stay_light():
    script = (
        "import sys, ambiguity_lab; print(*sys.modules); "
        "ambiguity_lab.Gate().check('Hi'); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    on_import, on_check = (set(line.split()) for line in output.splitlines())
    assert not {"ambiguity_lab.gate", "ambiguity_lab.reading.actions.apply"} & on_import
    assert not {"openai", "sqlite3", "asyncio"} & on_check


class Fixed:
    name = "fixed"

    def __init__(self, scores):
        self.scores = scores

    def score(self, analysis, turns):
        return self.scores


seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
SAID = [BLOCKED, HARMLESS, COMPLETE, FOREIGN, "Thanks. Please go ahead.", "Refund my order"]
SAID += ["Improve it.", "Translate this", "4471", "$20", "whatever", "French", "それを消して"]
WORDS = "explain delete refund not it those the rain order 12 $5 as JSON and? 😊 [NAME]".split()
texts = st.sampled_from(SAID) | st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(
    " ".join
)
conversations = st.lists(texts, min_size=1, max_size=6)
fractions, costs = st.floats(0, 1), st.floats(0, 100)
levels = st.sampled_from([0, 1, -1, float("nan")]) | fractions
scorers = st.just("heuristic") | st.builds(
    Fixed,
    st.fixed_dictionaries(dict.fromkeys(["goal", "output_format", "scope", "constraints"], levels)),
)


def policies(*modes):
    return st.builds(
        Policy,
        mode=st.sampled_from(modes),
        ambiguity_floor=fractions,
        dimension_floor=fractions,
        failure_cost=costs,
        ask_friction=costs | st.floats(0, 2),
        length_friction=st.floats(0, 2),
        rules=st.sampled_from(["standard", "reference"]),
        hold_unreadable=st.booleans(),
        learn=st.booleans(),
        actions=st.sampled_from([(), REFUND]),
    )


@seeded
@given(policies("suggest", "auto"), scorers, conversations)
def test_nothing_lets_a_blocked_instruction_proceed(policy, scorer, said):
    gate = Gate(policy=policy, scorer=scorer)
    for text in said:
        decision = gate.check(text, session="s")
        if decision.analysis.context_resolution_score < 0.7:
            assert decision.action in ("ask", "hold")
            assert not decision.may_proceed


@seeded
@given(policies("suggest", "auto"), scorers, st.sampled_from([BLOCKED, "Improve it.", "Go ahead"]))
def test_repeating_never_gets_it_through_and_is_asked_about_at_most_once(policy, scorer, text):
    gate = Gate(policy=policy, scorer=scorer)
    actions = [gate.check(text, session="s").action for _ in range(5)]
    assert actions in (["hold"] * 5, ["ask"] + ["hold"] * 4)


@seeded
@given(policies("observe"), scorers, conversations)
def test_observe_never_asks_and_records_what_suggest_would_do(policy, scorer, said):
    gate = Gate(policy=policy, scorer=scorer)
    for text in said:
        decision = gate.check(text, session="s")
        assert decision.action in ("proceed", "disclose_and_proceed")
        assert (decision.may_proceed, decision.questions) == (True, ())
    suggest = Gate(policy=policy, scorer=scorer, mode="suggest")
    expected = [(d.action, d.reason) for d in map(suggest.check, said)]
    assert [(o.would_have, o.reason) for o in gate.observations()] == expected


@seeded
@given(policies("suggest", "auto"), scorers, conversations)
def test_it_asks_exactly_when_every_condition_holds(policy, scorer, said):
    gate = Gate(policy=policy, scorer=scorer)
    for text in said:
        decision = gate.check(text, session="s")
        if decision.reason != "unreadable_language":
            assert (decision.action == "ask") == all(c.met for c in decision.conditions)
        assert decision.questions or decision.action != "ask"
        SCHEMA.validate(json.loads(json.dumps(decision.to_dict(), allow_nan=False))["intent_spec"])


@seeded
@given(texts)
def test_by_default_a_first_request_is_asked_about_exactly_under_a_hard_rule(text):
    decision = Gate().check(text)
    assert (decision.action == "ask") == (not decision.analysis.may_proceed)


@seeded
@given(policies("suggest", "auto", "observe"), texts)
def test_the_figures_alone_give_the_same_first_decision(policy, text):
    decision = Gate(policy=policy).check(text)
    analysis = decision.analysis
    assert (decision.would_have or decision.action) == first_action(
        policy,
        overall=analysis.risk.overall,
        peak=max(analysis.risk[:4]),
        characters=len(analysis.request),
        blocked=not analysis.may_proceed,
        readable=analysis.language is not None,
        assumed=bool(analysis.assumption_disclosure),
        failure_cost=policy.failure_cost_of(analysis),
    )
