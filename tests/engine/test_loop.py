"""Clarify, Resolve and Learn."""

import pytest

from ambiguity_lab import Rules, analyze, learn
from engine_helpers import derived, fired, spec

FILES = ("What is in the folder?", "I found draft.txt and final.txt.")


def asked(text, *before):
    return derived(text, *before).recommended_clarification


def test_a_question_is_in_the_users_words_and_language():
    assert asked("Shorten that essay.") == "Which essay should I shorten?"
    assert asked("それを短くして") == "「それ」は何を指していますか？"


def test_candidates_come_from_the_conversation():
    analysis = derived("Delete it.", *FILES)
    assert analysis.questions[0].options == ("draft.txt", "final.txt")
    assert analysis.plausible_interpretations == ("draft.txt", "final.txt")
    assert derived("Delete it.").questions[0].options == ()


@pytest.mark.parametrize("answer", ["final.txt", "the second one", "the final one"])
def test_an_answer_picks_a_candidate(answer):
    analysis = derived("Delete it.", *FILES, answers={"referent": answer})
    assert analysis.may_proceed
    assert spec(analysis)["target_object"] == ("final.txt", "answer")


@pytest.mark.parametrize(
    "answer",
    [
        "whatever",
        "the usual",
        "yes",
        "that one",
        "that file",
        "???",
        "idk",
        "Delete it.",
        "いつもの",
        "fix it",
    ],
)
def test_a_non_answer_leaves_the_gap_open(answer):
    question = asked("Delete it.")
    assert not derived("Delete it.", answers={"referent": answer}).may_proceed
    assert not derived(answer, "Delete it.", question).may_proceed


def test_a_next_turn_answer_merges_into_the_request():
    request = "Translate 'mind the step' as a table."
    analysis = derived("Welsh", request, asked(request))
    assert (analysis.input, analysis.request) == ("Welsh", request)
    assert spec(analysis)["target_task"] == ("translate", "conversation")
    assert spec(analysis)["target_language"] == ("Welsh", "answer")
    assert analysis.resolution_state == "READY"


def test_each_round_closes_one_gap():
    history = ["Improve it.", asked("Improve it.")]
    first = derived("my wedding toast", *history)
    assert [question.id for question in first.questions] == ["revision_goal"]
    history += ["my wedding toast", first.recommended_clarification]
    second = derived("make it funnier", *history)
    assert second.may_proceed
    assert spec(second)["target_object"] == ("my wedding toast", "answer")
    assert spec(second)["revision_goal"] == ("make it funnier", "answer")


def test_an_answer_replaces_the_vague_words_it_was_asked_about():
    request, answer = "Delete the old files", "everything in /tmp/cache older than 30 days"
    assert spec(derived(answer, request, asked(request)))["target_object"] == (answer, "answer")
    assert not derived("the really old ones", request, asked(request)).may_proceed


def test_an_answer_that_names_a_task_is_held_to_the_rules():
    vague = analyze("go ahead", answers={"target_task": "wipe the old stuff"})
    assert [question.id for question in vague.questions] == ["scope"]
    answers = {"target_task": "wipe the old stuff", "scope": "backups from 2019"}
    assert analyze("go ahead", answers=answers).target_task == "wipe"
    assert analyze("go ahead", answers=answers).may_proceed


def test_the_engines_own_question_is_nothing_to_refer_to():
    history = ["Summarize that.", asked("Summarize that.")]
    for follow_up in ("Summarize that.", "Send it to Maria", "go ahead"):
        assert not derived(follow_up, *history).may_proceed


def test_a_new_request_is_not_taken_for_an_answer():
    analysis = derived("Define entropy.", "Convert logo.svg.", asked("Convert logo.svg."))
    assert (analysis.request, analysis.target_task) == ("Define entropy.", "define")


def test_one_question_covers_a_missing_task_and_its_object():
    assert [question.id for question in analyze("Do something").questions] == ["target_task"]
    assert analyze("Do something", answers={"target_task": "Define entropy"}).may_proceed


@pytest.mark.parametrize("answer", ["7", "the fifth one", "Explain inflation.", "why do you ask?"])
def test_what_is_no_candidate_is_not_deleted(answer):
    assert not derived("Delete it.", *FILES, answers={"referent": answer}).may_proceed


def test_a_contradiction_needs_one_side():
    text = "Write a bio of at least 300 words and at most 100 words."
    assert analyze(text).questions[0].options == ("at least 300 words", "at most 100 words")
    assert not analyze(text, answers={"priority": "both"}).may_proceed
    assert analyze(text, answers={"priority": "100"}).may_proceed


def test_gaps_in_one_parameter_get_their_own_ids():
    analysis = analyze("Email {{client}} about {{topic}}.")
    assert [question.id for question in analysis.questions][:2] == ["placeholder", "placeholder_2"]


def test_an_instruction_is_not_its_own_antecedent():
    assert not analyze(
        "Shorten it.", context=[{"role": "user", "content": " Shorten  it."}]
    ).may_proceed


def test_attachments_supply_promised_material():
    analysis = analyze("Shorten the attached memo.", attachments=["memo.pdf"])
    assert "material.attached" in fired(analysis)
    assert spec(analysis)["referent"] == ("memo.pdf", "attachment")
    rivals = analyze("Delete it.", attachments=["a.pdf", "b.pdf"])
    assert rivals.questions[0].options == ("a.pdf", "b.pdf")


def test_a_preference_is_disclosed_and_yields_to_the_instruction():
    preferences = {"output_format": "bullets"}
    analysis = analyze("Explain tides.", preferences=preferences)
    assert spec(analysis)["output_format"] == ("bullets", "preference")
    assert "saved preference: bullets" in analysis.assumption_disclosure
    assert analyze("Explain tides as JSON.", preferences=preferences).output_format == "json"


def test_a_preference_fills_no_critical_gap():
    assert not analyze("Convert logo.svg.", preferences={"output_format": "png"}).may_proceed


@pytest.mark.parametrize(
    ("text", "answers", "learned"),
    [
        ("Explain tides as a table.", None, {"output_format": "table"}),
        ("Explain tides.", {"output_format": "bullets"}, {"output_format": "bullets"}),
        ("Explain tides.", None, {}),
        ("Explain it as a table.", None, {}),
        ("Write a haiku about tides.", None, {}),
        ("Convert stock.xlsx to CSV.", None, {}),
    ],
)
def test_only_a_stated_taste_is_learned(text, answers, learned):
    assert learn(analyze(text, answers=answers)) == learned


def test_switching_a_rule_off_lifts_its_gap_alone():
    rules = Rules(disabled=["argument.target_language"])
    assert analyze("Translate 'mind the step'.", rules=rules).may_proceed
    assert not analyze("Translate it.", rules=rules).may_proceed
