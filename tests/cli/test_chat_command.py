import json

import pytest

LEARNED = {"version": 1, "preferences": {"output_format": "table"}}


@pytest.fixture
def talk(cli):
    """The reply to each line, with runs of white space collapsed."""

    def run(*lines, flags=()):
        done = cli("chat", *flags, stdin="\n".join(lines))
        assert (done.returncode, done.stderr) == (0, "")
        return [" ".join(reply.split()) for reply in done.stdout.split("\n\n")[1:]]

    return run


@pytest.fixture
def stored(tmp_path):
    return tmp_path / "preferences.json"


def test_an_answer_closes_the_gap_and_a_non_answer_does_not(talk):
    asked, again, resolved = talk("Summarize that.", "whatever", "the Q3 sales report")
    assert "ASK FIRST" in asked
    assert "Clarify" in asked
    assert "That leaves it open" in again
    assert "Resolve" not in again
    assert "Q3 sales report from answer" in resolved


def test_a_number_picks_a_candidate_from_the_conversation(talk):
    *_, asked, resolved = talk("/agent I found draft.txt and final.txt.", "Delete it.", "2")
    assert "1. draft.txt 2. final.txt" in asked
    assert "final.txt from answer" in resolved


def test_the_same_approval_with_and_without_its_plan(talk):
    plan, approval = "/agent I can delete build/old.log. Shall I go ahead?", "Yes, go ahead."
    _, with_plan, _, _, without = talk(plan, approval, plan, "/reset", approval)
    assert "Detect ACT" in with_plan
    assert "Detect STOP" in without


def test_cancel_drops_the_open_request(talk):
    *_, fresh = talk("Summarize that.", "/cancel", "Explain rain in a table.")
    assert fresh.startswith("you> Explain rain")
    assert "from answer" not in fresh


def test_nothing_is_learned_or_used_without_opting_in(talk, stored):
    talk("Explain rain in a table.")
    assert not stored.exists()
    stored.write_text(json.dumps(LEARNED))
    assert "from default" in talk("Explain snow.")[0]


def test_a_learned_format_lasts_is_disclosed_and_can_be_seen_and_cleared(talk, stored):
    assert "Learn Remembered" in talk("/learn on", "Explain rain in a table.")[1]
    assert json.loads(stored.read_text()) == LEARNED

    lines = ("Explain snow.", "/preferences", "/forget", "Explain hail.")
    used, shown, _, after = talk(*lines, flags=["--learn"])
    assert "table from preference" in used
    assert "saved preference" in used
    assert "output_format = table" in shown
    assert "from default" in after
    assert not stored.exists()


def test_a_preference_never_fills_a_critical_gap(talk, stored):
    stored.write_text(json.dumps(LEARNED))
    assert "Clarify" in talk("Summarize that.", flags=["--learn"])[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2, "preferences": []}', "from a newer Ambiguity Lab"),
        ('{"version": 1, "prefer', "not a preferences file"),
        ('{"version": 1, "preferences": {"target_object": "x"}}', "not a preferences file"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(cli, talk, stored, content, message):
    stored.write_text(content)
    done = cli("chat", "--learn")
    assert done.returncode == 1
    assert message in done.stderr
    refused, not_cleared, goes_on = talk("/learn on", "/forget", "Explain rain in a table.")
    assert message in refused
    assert message in not_cleared
    assert "Resolve" in goes_on
    assert stored.read_text() == content


def test_a_bad_line_loses_nothing(talk):
    _, too_long, resolved = talk("Summarize that.", "x" * 200_001, "the [red]Q3\x1b[2J report")
    assert "the limit is 200,000" in too_long
    assert r"[red]Q3\x1b[2J report from answer" in resolved


def test_quit_ends_the_chat(talk):
    assert talk("/quit", "Explain rain.") == ["you> /quit"]


def test_a_blank_preference_is_no_preference(talk, stored):
    stored.write_text(json.dumps({"version": 1, "preferences": {"output_format": " "}}))
    assert talk("/preferences") == ["you> /preferences Nothing is remembered."]


def test_a_new_request_ends_the_round_and_is_not_taken_for_its_answer(talk):
    _, fresh = talk("Delete it.", "Explain inflation.")
    assert "That is a new request. The open request is dropped." in fresh
    assert "target_task explain from instruction" in fresh
    assert "delete" not in fresh


def test_a_request_answers_the_question_of_what_to_do(talk):
    _, resolved = talk("Do something useful with budget.xlsx.", "Summarize it.")
    assert "target_task summarize from answer" in resolved
    assert "budget.xlsx" in resolved


def test_a_number_that_is_no_option_is_refused(talk):
    *_, refused, resolved = talk("/agent I found draft.txt and final.txt.", "Delete it.", "3", "1")
    assert refused == "answer> 3 error: pick a number from 1 to 2, or answer in words"
    assert "draft.txt from answer" in resolved


def test_a_mistyped_command_is_not_taken_for_an_answer(talk):
    _, refused, resolved = talk("Delete it.", "/cancle", "/tmp/old.log")
    assert refused == "answer> /cancle error: /cancle is not a command; did you mean /cancel?"
    assert "/tmp/old.log from answer" in resolved


@pytest.mark.parametrize("word", ["help", "exit", "Quit"])
def test_a_command_without_its_slash_is_pointed_out(talk, word):
    assert talk(word)[0].endswith(f"The chat's own command is /{word.lower()}.")
