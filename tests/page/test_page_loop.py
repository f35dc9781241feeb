"""Clarify, Resolve and Learn; the conversation; the rule sets; the story."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Gate, Policy, Rules, analyze, learn
from page.visitor import (
    TWO_FILES,
    answer,
    button,
    contents,
    fixture,
    follow,
    instruction,
    link,
    paste_transcript,
    radio,
    result,
    settle,
    share,
    show,
    store,
    stored,
    turns,
    write,
)

PROFILES = ("chat", "coding", "support")
LEARN = "Remember my preferred format"


def test_a_typed_answer_closes_the_gap_and_can_be_taken_back(lab):
    assert answer(lab, "the Q3 sales report")["resolution_state"] == "READY"
    expect(lab.locator("#resolve")).to_contain_text("the Q3 sales report from answer")
    expect(lab.locator("#resolve")).to_contain_text("summarize from instruction")
    button(lab, "Take back").click()
    assert result(lab)["resolution_state"] == "CLARIFICATION_REQUIRED"


def test_a_non_answer_leaves_the_gap_open_and_says_so(lab):
    assert not answer(lab, "whatever")["may_proceed"]
    expect(lab.locator("#non-answer")).to_contain_text("the gap is still open")
    expect(lab.get_by_label("Your answer")).to_have_value("whatever")
    assert answer(lab, "the Q3 sales report")["may_proceed"]
    expect(lab.locator("#non-answer")).to_be_empty()


def test_two_gaps_are_asked_about_one_at_a_time(lab):
    lab.get_by_test_id("preset-5").click()
    first, second = (question["text"] for question in result(lab)["questions"])
    expect(lab.locator("#reply-text")).to_have_text(first)
    answer(lab, "my cover letter")
    expect(lab.get_by_label("Your answer")).to_be_focused()
    expect(lab.get_by_label("Your answer")).to_have_value("")
    expect(lab.locator("#reply-text")).to_have_text(second)
    assert answer(lab, "make it shorter")["may_proceed"]


def test_a_candidate_from_the_conversation_answers_with_one_click(lab):
    show(lab, text="Delete it.", context=TWO_FILES)
    candidates = lab.locator("#candidates button")
    assert sorted(candidates.all_inner_texts()) == ["app.log", "sync.log"]
    candidates.get_by_text("sync.log").click()
    assert result(lab)["target_object"] == "sync.log"


def test_an_answer_does_not_carry_over_to_another_instruction(lab):
    answer(lab, "the Q3 sales report")
    assert write(lab, "Delete that.") == analyze("Delete that.").to_dict()


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page.get_by_label("Text of turn 2").fill("I found a.log and b.log."),
        lambda page: page.get_by_label("Speaker of turn 2").select_option("system"),
        lambda page: button(page, "Remove turn 2").click(),
        lambda page: button(page, "Clear").click(),
    ],
    ids=["edited", "recast", "removed", "cleared"],
)
def test_an_answer_does_not_outlive_the_turn_that_it_came_from(lab, change):
    show(lab, text="Delete it.", context=TWO_FILES)
    assert answer(lab, "sync.log")["target_object"] == "sync.log"
    change(lab)
    assert result(lab) == analyze("Delete it.", context=turns(lab)).to_dict()


@pytest.mark.parametrize(
    "reply", ["sync.log", "keep app.log", "keep both", "is app.log still needed?", "asdf"]
)
def test_a_typed_answer_fares_as_it_does_in_the_gate(lab, reply):
    gate, asked = Gate(), {"context": TWO_FILES, "session": "s"}
    [question] = gate.check("Delete it.", **asked).questions
    decision = gate.check("Delete it.", **asked, answers={question.id: reply})
    show(lab, text="Delete it.", context=TWO_FILES)
    assert answer(lab, reply) == decision.analysis.to_dict()


@pytest.mark.parametrize(
    ("said", "text"),
    [
        (["I can drop the table users. Shall I?", "Absolutely not.", "Understood."], "Go ahead"),
        ([], "Sorry for the delay. Go ahead"),
        ([], "Hey Claude, delete those\n\nSent from my iPhone"),
        (["Added slugify() to text.py. All tests pass."], "delete those"),
        (["I found alpha.zip. I also found beta.zip."], "Delete it"),
        ([], "Transfer loyalty points to account 88-2041."),
        ([], "删除那些"),
    ],
)
def test_a_guess_at_an_irreversible_step_is_stopped_as_in_the_engine(lab, said, text):
    roles = cycle(("assistant", "user"))
    context = [{"role": next(roles), "content": content} for content in said]
    shown = show(lab, text=text, context=context)
    assert shown == analyze(text, context=context).to_dict()
    assert not shown["may_proceed"]
    expect(lab.locator("#reply-text")).to_have_text(shown["questions"][0]["text"])


def test_ruling_one_out_asks_about_the_other(lab):
    show(lab, text="Delete it.", context=TWO_FILES)
    assert not answer(lab, "keep app.log")["may_proceed"]
    expect(lab.locator("#reply-text")).to_contain_text("sync.log")
    agreed = answer(lab, "yes")
    assert (agreed["may_proceed"], agreed["target_object"]) == (True, "sync.log")


@pytest.mark.parametrize(
    ("text", "words"), [("transfer $500 to Bob", "Bob"), ("rename a.txt to b.txt", "b.txt")]
)
def test_the_agent_goes_ahead_with_all_that_was_said(lab, text, words):
    write(lab, text)
    expect(lab.locator("#reply-text")).to_contain_text(words)


def test_a_request_that_is_called_off_does_not_read_as_leave_to_act(lab):
    show(lab, text="Delete it.", context=TWO_FILES)
    answer(lab, "never mind")
    expect(lab.locator("#state-label")).to_have_text("Do nothing")
    expect(lab.locator("#reply")).to_contain_text("drops the request")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Explain tides.", "Harmless"),
        ("Rename a.txt to b.txt", "Can be undone"),
        ("Delete build/tmp.log", "Hard to undo"),
    ],
)
def test_the_stakes_are_said_in_plain_words(lab, text, words):
    write(lab, text)
    expect(lab.locator("#stakes")).to_contain_text(words)


def test_the_conversation_is_edited_turn_by_turn(lab):
    write(lab, "Delete it.")
    for number, turn in enumerate(TWO_FILES, 1):
        button(lab, "Add a turn").click()
        lab.keyboard.type(turn["content"])
        lab.get_by_label(f"Speaker of turn {number}").select_option(turn["role"])
    assert result(lab) == analyze("Delete it.", context=TWO_FILES).to_dict()
    assert result(lab)["plausible_interpretations"]

    button(lab, "Clear").click()
    assert result(lab) == analyze("Delete it.").to_dict()
    button(lab, "Bring the conversation back").click()
    button(lab, "Remove turn 1").click()
    assert turns(lab) == TWO_FILES[1:]


def test_a_long_conversation_is_drawn_from_its_end(lab):
    context = [{"role": "user", "content": f"Note {number}"} for number in range(40)]
    show(lab, text="Explain tides.", context=context)
    lab.get_by_label("Text of turn 40").fill("Last")
    button(lab, "earlier turns").click()
    assert turns(lab) == [*context[:-1], {"role": "user", "content": "Last"}]


def test_a_turn_that_the_engine_refuses_can_be_mended_in_place(lab):
    follow(lab, link(text="Explain tides.", context=[{"role": "narrator", "content": "Once"}]))
    expect(lab.locator("#explanation")).to_contain_text("role must be one of")
    lab.get_by_label("Speaker of turn 1").select_option("user")
    assert result(lab)["input"] == "Explain tides."


def test_an_attachment_supplies_promised_material(lab):
    assert not write(lab, "Summarize the attached lease.")["may_proceed"]
    lab.get_by_label("Name of an attached file").fill("lease.pdf")
    lab.keyboard.press("Enter")
    assert result(lab)["may_proceed"]
    button(lab, "Remove lease.pdf").click()
    assert not result(lab)["may_proceed"]


def test_the_switch_shows_where_the_rule_sets_disagree(lab):
    text = "Summarize the previous report as JSON."
    write(lab, text)
    expect(lab.locator("#agreement")).to_have_text("Reference says: Act")
    button(lab, "See where").click()
    verdicts = lab.locator("#differences tr", has_text="Verdict").locator("td")
    expect(verdicts).to_have_text(["Ask first", "Act"])
    lab.locator("#rule-sets").get_by_label("Reference").check()
    assert result(lab) == analyze(text, rules="reference").to_dict()
    expect(lab.locator("#agreement")).to_have_text("Standard says: Ask first")
    expect(verdicts).to_have_text(["Ask first", "Act"])


def test_the_profile_switch_shows_each_verdict_and_is_shared_and_exported(lab):
    text = "Update the config."
    analyses = {name: analyze(text, rules=Rules(profile=name)) for name in PROFILES}
    assert len({analysis.resolution_state for analysis in analyses.values()}) > 1
    write(lab, text)
    settle(lab)
    for name, analysis in analyses.items():
        fate = lab.inner_text(f"[data-profile={name}]")
        radio(lab, name).check()
        assert result(lab) == analysis.to_dict()
        assert fate == lab.inner_text("#state-label")
    assert contents(share(lab))["policy"] == {"profile": "support"}
    with lab.expect_download() as download:
        lab.click("#gate-export")
    assert Policy.parse(download.value.path().read_bytes()) == Policy(profile="support")


def test_a_rule_that_the_policy_switches_off_is_off_in_the_verdict(lab):
    text, gap = "Close ticket {ticket_id}.", "text.placeholder"
    shown = show(lab, text=text, policy={"disabled_rules": [gap]})
    assert shown == analyze(text, rules=Rules(disabled=[gap])).to_dict() != analyze(text).to_dict()
    expect(lab.locator("#switched-off")).to_contain_text(gap)
    button(lab, "Switch back on").click()
    assert result(lab) == analyze(text).to_dict()


def test_the_story_shows_one_approval_with_and_without_its_plan(lab):
    button(lab, "How it began").click()
    expect(lab.locator("#story")).to_contain_text("Thanks, please go ahead")
    kept = result(lab)
    expect(lab.locator("#reply-lead")).to_contain_text("matches an open plan")
    expect(button(lab, "With its plan")).to_contain_text("Act")
    expect(button(lab, "Plan wiped")).to_contain_text("Stop")
    button(lab, "Plan wiped").click()
    lost = result(lab)
    expect(lab.locator("#verdict-note")).to_contain_text("In English: ")
    assert kept["input"] == lost["input"] == "ありがとう。進めてください😊"
    assert kept["may_proceed"]
    assert lost["resolution_state"] == "PENDING_SPECIFICATION"


def test_an_approved_plan_is_shown_to_its_last_step(lab):
    steps = [f"{number}. Copy the table orders_{number} to the archive" for number in range(14)]
    plan = "\n".join(["Plan:", *steps, "Shall I proceed?"])
    shown = show(lab, text="Go ahead", context=[{"role": "assistant", "content": plan}])
    expect(lab.locator("#reply-text")).to_have_text(shown["target_object"])
    expect(lab.locator("#reply-text")).to_contain_text(steps[-1])
    for box in (".turn textarea", "#turns-scroll"):
        below = "box => box.scrollHeight - box.scrollTop - box.clientHeight"
        assert lab.locator(box).evaluate(below) <= 1


def test_nothing_is_learned_from_a_preset_however_it_is_used(lab):
    lab.get_by_label(LEARN).check()
    lab.get_by_test_id("preset-1").click()
    assert result(lab)["output_format"] == "bullets"
    instruction(lab).press("End")
    instruction(lab).press_sequentially("!")
    instruction(lab).blur()
    result(lab)
    lab.wait_for_timeout(700)
    lab.get_by_test_id("preset-3").click()
    assert answer(lab, "the Q3 sales report")["may_proceed"]
    settle(lab)
    assert json.loads(stored(lab))["preferences"] == {}


def test_a_presets_words_teach_nothing_in_a_draft_or_under_a_pasted_conversation(lab):
    lab.get_by_label(LEARN).check()
    paste_transcript(lab, "User: Hello.\nAssistant: The Q3 report is ready.")
    assert result(lab)["output_format"] == "table"
    lab.get_by_test_id("preset-2").click()
    button(lab, "Bring back what I wrote").click()
    assert result(lab)["output_format"] == "table"
    lab.wait_for_timeout(800)
    assert json.loads(stored(lab))["preferences"] == {}


@pytest.mark.parametrize("text", ["I prefer bullet points", "From now on use tables"])
def test_a_stated_preference_is_learned(lab, text):
    lab.get_by_label(LEARN).check()
    write(lab, text)
    expect(lab.locator("#learn dd")).to_contain_text(learn(analyze(text))["output_format"])


def test_nothing_is_learned_without_opting_in(lab):
    lab.get_by_test_id("preset-1").click()
    result(lab)
    assert "concise prose" in write(lab, "Explain tides.")["assumption_disclosure"]
    assert stored(lab) is None


def test_a_format_is_learned_shown_disclosed_and_forgotten(lab):
    lab.get_by_label(LEARN).check()
    write(lab, "Explain tides in a table.")
    expect(lab.locator("#learn dd")).to_contain_text("table")
    assert json.loads(stored(lab)) == fixture("preferences-v1.json")

    assert "table" in write(lab, "Explain rainbows.")["assumption_disclosure"]
    expect(lab.locator("#learn-status")).to_have_text("In use")
    expect(lab.locator("#resolve")).to_contain_text("table from preference")
    assert not write(lab, "Summarize that.")["may_proceed"]

    button(lab, "Forget").click()
    assert "concise prose" in write(lab, "Explain rainbows.")["assumption_disclosure"]
    lab.get_by_label(LEARN).uncheck()
    assert stored(lab) is None


def test_a_format_given_as_an_answer_is_learned_and_stays_forgotten(lab):
    lab.get_by_label(LEARN).check()
    write(lab, "Explain tides.")
    assert answer(lab, "bullets")["output_format"] == "bullets"
    button(lab, "Forget").click()
    result(lab)
    lab.locator("#rule-sets").get_by_label("Reference").check()
    result(lab)
    assert json.loads(stored(lab))["preferences"] == {}


def test_newer_preferences_are_refused_and_left_untouched(lab):
    newer = '{"version": 2, "formats": ["table"]}'
    store(lab, newer)
    expect(lab.locator("#learn")).to_contain_text("newer version")
    expect(lab.get_by_label(LEARN)).to_be_disabled()
    assert "concise prose" in write(lab, "Explain rainbows.")["assumption_disclosure"]
    assert stored(lab) == newer


@pytest.mark.parametrize("text", ["{", "null", '{"version": 1, "preferences": {"scope": "all"}}'])
def test_damaged_preferences_are_reported_and_not_used(lab, text):
    store(lab, text)
    expect(lab.locator("#learn")).to_contain_text("could not be read")
    assert "concise prose" in write(lab, "Explain rainbows.")["assumption_disclosure"]
