"""Observing some rules while enforcing the rest."""

from dataclasses import replace
from itertools import cycle

import pytest

from ambiguity_lab import Action, Gate, InputError, Parameter, Policy, analyze
from ambiguity_lab.gate.observed import open_rules
from ambiguity_lab.reading.catalogue import examples

POINTER = "referent.unresolved"


def test_an_observed_rule_stops_nothing_and_is_reported():
    gate = Gate(policy=Policy(observed_rules=["*"], enforced_rules=["approval.*"]))
    watched, stopped, clear = (
        gate.check(text, session="s") for text in ("Delete those", "go ahead", "Delete tmp.log")
    )
    assert (watched.action, watched.questions, watched.intent_spec.open_gaps) == ("proceed", (), ())
    assert (watched.would_have, watched.observed) == ("ask", (POINTER,))
    assert f"Only observed: {POINTER} would ask." in watched.explanation
    assert (stopped.action, stopped.would_have, stopped.arithmetic.fatigue) == ("ask", None, 1)
    assert (clear.action, clear.would_have, clear.observed) == ("proceed", None, ())
    report = gate.report()
    assert (report.actions, report.would_have) == (
        {"proceed": 2, "ask": 1},
        {"ask": 2, "proceed": 1},
    )
    assert report.observed == {POINTER: 1}
    assert f"only observed:\n        1   33.3%  {POINTER}" in str(report)


def test_observing_one_rule_hides_no_other():
    """Whichever rule of an example is observed, the others that stopped it still do."""
    compared = 0
    for text, *later in examples():
        fired = () if later else open_rules(analyze(text))
        for rule in fired if len(fired) > 1 else ():
            decision = Gate(policy=Policy(observed_rules=[rule])).check(text)
            assert set(open_rules(decision.analysis)) >= set(fired) - {rule}, (text, rule)
            assert (decision.action, decision.observed) == ("ask", (rule,)), (text, rule)
            compared += 1
    assert compared > 0


def test_with_every_rule_observed_nothing_is_stopped():
    gate = Gate(policy=Policy(observed_rules=["*"]))
    for text in (turns[0] for turns in examples() if len(turns) == 1):
        decision = gate.check(text)
        assert decision.may_proceed, text
        assert (decision.would_have == "ask") == (Gate().check(text).action == "ask"), text


@pytest.mark.parametrize("observed", ["action.purge", "action.purge.missing_file", "action.*"])
def test_an_observed_action_leaves_the_built_in_question(observed):
    file = Parameter(name="file", type="identifier", question="Which file?")
    purge = Action(name="purge", triggers=["delete"], parameters=[file])
    gate = Gate(policy=Policy(actions=[purge], observed_rules=[observed]))
    decision = gate.check("Delete those", session="s")
    assert (decision.action, open_rules(decision.analysis)) == ("ask", (POINTER,))
    assert decision.observed == ("action.purge.missing_file",)
    assert gate.check("build/tmp.log", session="s").may_proceed


def test_one_question_of_an_action_can_be_enforced(refund_policy):
    only_order = {"observed_rules": ["*"], "enforced_rules": ["action.refund.missing_order"]}
    gate = Gate(policy=replace(refund_policy, **only_order))
    assert [q.id for q in gate.check("Refund my order", session="s").questions] == ["order"]
    decision = gate.check("4471", session="s")
    assert (decision.action, decision.observed) == ("proceed", ("action.refund.missing_amount",))
    assert decision.intent_spec.parameters == {"order": "4471"}


def test_an_observed_rule_hides_no_other_in_a_call():
    turns = ("Delete a.log", "Shall I delete a.log?", "No, don't delete it.")
    context = [{"role": r, "content": t} for r, t in zip(cycle(("user", "assistant")), turns)]
    call = {"name": "delete_file", "arguments": {"path": "a.log", "owner_id": "U-9917"}}
    fired = Gate().check_call(call, context=context).rules
    assert {"call.refused", "call.unsourced"} <= set(fired)
    for rule in fired:
        decision = Gate(policy=Policy(observed_rules=[rule])).check_call(call, context=context)
        assert (decision.may_proceed, decision.observed) == (False, (rule,))
        assert set(decision.rules) >= set(fired) - {rule}
    decision = Gate(policy=Policy(observed_rules=["call.*"])).check_call(call, context=context)
    assert (decision.action, decision.would_have, decision.feedback) == ("proceed", "ask", None)


def test_each_tenant_has_its_own_list():
    gate = Gate(policy=Policy(observed_rules=["*"], tenants={"eu": {"enforced_rules": [POINTER]}}))
    assert [gate.check("Delete those", tenant=t).action for t in ("us", "eu")] == ["proceed", "ask"]


@pytest.mark.parametrize("key", ["observed_rules", "enforced_rules"])
def test_a_pattern_that_names_no_rule_is_refused(key):
    with pytest.raises(InputError, match=rf"tenants\.eu\.{key}: no rule has the id 'referant\.\*'"):
        Policy(tenants={"eu": {key: ["referant.*"]}})
