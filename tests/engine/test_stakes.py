"""What is at stake in a request, and what its specification holds once a step goes ahead."""

import json

import pytest

from ambiguity_lab import analyze
from engine_helpers import DROP, WHAT, WHICH, WHO, derived, spec


@pytest.mark.parametrize(
    "reply",
    [
        "I'd be mad to say yes to that",
        "Ada has to say yes to all",
        "yes I follow, but don't do it",
        "would you do it if you were me?",
        "thanks, I'll do it later",
    ],
)
def test_talk_of_a_yes_is_no_approval(reply):
    assert derived(reply, DROP).target_task != "proceed"


def test_praise_approves_only_the_last_turn():
    assert derived("great", DROP).target_task == "proceed"
    assert derived("great", DROP, "Not yet.", "Okay, I'll hold it.").target_task != "proceed"


def test_only_a_whole_idiom_ends_a_message():
    assert derived("Find me a flight to Oslo on Friday, cheapest there is").may_proceed
    assert not derived("Name the peak that is highest there and").may_proceed


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        (WHICH, "keep both"),
        (WHICH, "none of them"),
        (WHAT, "talk to a human"),
        (WHAT, "no, don't delete my photos"),
        ([DROP], "Go ahead and drop my table? Are you mad? No."),
        (WHICH, "Oh, forget I asked"),
        ((), "Delete app.log. No wait, hold on"),
        ([DROP], "You don't have my consent."),
        ([DROP], "Do it? Certainly not."),
        (WHICH, "app.log has to stay. sync.log too"),
        ([DROP], "Thanks, but I'm fine as I am."),
        (["I will deploy v2 in a minute."], "abort abort"),
        (WHO, "scrap that, the bus just came"),
    ],
)
def test_a_request_that_is_called_off_takes_no_step(before, reply):
    analysis = derived(reply, *before)
    assert analysis.target_task in ("stop", "hand over", "refrain")
    assert analysis.stakes == "harmless"


@pytest.mark.parametrize(
    ("text", "stakes"),
    [
        ("Explain tides.", "harmless"),
        ("Rename a.txt to b.txt.", "reversible"),
        ("Delete a.txt.", "irreversible"),
        ("go ahead", "irreversible"),
    ],
)
def test_the_stakes(text, stakes):
    assert derived(text).stakes == stakes


def test_an_approval_has_the_stakes_of_its_plans_worst_step():
    plan = "My plan:\n1. Add a column\n2. Backfill it\n{}Shall I start?"
    assert derived("go ahead", plan.format("")).stakes == "reversible"
    assert derived("go ahead", plan.format("3. Drop the old tables\n")).stakes == "irreversible"


def test_doubt_about_a_reversible_change_is_disclosed():
    analysis = derived("Rename it to c.zip", "I found alpha.zip. I also found beta.zip.")
    assert analysis.resolution_state == "READY_WITH_DISCLOSED_ASSUMPTION"
    assert "beta.zip" in analysis.assumption_disclosure


@pytest.mark.parametrize(
    ("conversation", "name", "value"),
    [
        (["transfer $500 to Bob"], "recipient", "Bob"),
        (["transfer $500 to Bob"], "amount", "$500"),
        (["rename a.txt to b.txt"], "new_value", "b.txt"),
        (["make my website better"], "target_object", "my website"),
        (["Shall I zip the logs or mail the logs?", "the first"], "target_task", "zip the logs"),
        (
            ["go ahead", "What should I go ahead with?", "the database migration"],
            "target_object",
            "the database migration",
        ),
        (
            ["go ahead", "What should I go ahead with?", "go ahead with the Q3 report"],
            "target_object",
            "the Q3 report",
        ),
    ],
)
def test_the_specification_says_all_that_the_user_said(conversation, name, value):
    assert spec(derived(conversation[-1], *conversation[:-1]))[name][0] == value


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        ("I found a.log and b.log.", "delete those, not b.log though"),
        ("I found a.log and b.log.", "delete all of them except the second"),
        ("Shall I delete a.log and b.log?", "delete them, not b.log though"),
        ("Shall I delete a.log and b.log?", "yes, only a.log"),
        ("Shall I delete a.log and b.log?", "yes but keep b.log"),
        ("Which should I delete, a.log or b.log?", "b.log. Scratch that, a.log"),
        ("Shall I delete a.log and b.log?", "go ahead, except b.log"),
    ],
)
def test_what_is_ruled_out_is_no_part_of_the_target(before, reply):
    analysis = derived(reply, before)
    assert (analysis.may_proceed, analysis.target_object) == (True, "a.log")


def result(value):
    return {"role": "tool", "tool_call_id": "1", "content": json.dumps(value)}


def test_a_record_in_a_result_can_be_pointed_at():
    context = [{"role": "user", "content": "Find my last order"}, result({"order_id": "4471"})]
    analysis = analyze("Cancel it", context=context)
    assert analysis.may_proceed
    assert "4471" in analysis.target_object


def test_many_results_do_not_push_out_what_was_said():
    context = [{"role": "assistant", "content": DROP}, *(result({"ok": True}) for _ in range(30))]
    assert analyze("go ahead", context=context).may_proceed


@pytest.mark.parametrize("sign", "$€£¥₹")
def test_a_sum_is_a_sum_in_any_currency(sign):
    assert derived(f"Pay Dana a fair {sign}500").may_proceed


@pytest.mark.parametrize(
    "conversation",
    [
        ["What happens if I just delete yarn.lock?"],
        ["Why would the nightly script in our repo delete the logs"],
        ["The branch feature/auth is merged. Shall I delete it?", "ok but show me the diff first"],
    ],
    ids=lambda turns: turns[-1],
)
def test_talk_of_a_step_does_not_order_it(conversation):
    assert derived(conversation[-1], *conversation[:-1]).target_task not in ("delete", "proceed")
