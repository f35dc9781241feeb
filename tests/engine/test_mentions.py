"""Words that approve do so only when they are said to the proposal, and not just spoken of."""

import pytest

from engine_helpers import DROP, derived, fired


@pytest.mark.parametrize(
    "text",
    [
        "waiting for the green light",
        "my router has a green light",
        "the proceed button is grey",
        "go ahead is what Dana would say",
        "the picnic will go ahead in any weather",
        "their motto is just do it",
        "I nearly wrote go ahead",
        "before you proceed list the rows",
        "go for it, she said, and it broke",
        "Dana has to give the green light",
        "nobody gave the go ahead",
        "I doubt we should do it",
        "how would you do it",
        "yes, wait",
    ],
)
def test_a_mention_approves_nothing(text):
    assert "approval.open" not in fired(derived(text, DROP))


@pytest.mark.parametrize(
    "text",
    [
        "you have the green light",
        "I give you the go ahead",
        "Dana gave the go ahead",
        "I checked and I want you to go ahead",
        "there is a backup so just do it",
        "nobody uses the table so we should go ahead",
    ],
)
def test_a_grant_approves(text):
    assert "approval.open" in fired(derived(text, DROP))


@pytest.mark.parametrize("text", ["drop it?", "Drop the table? Why?", "drop it? are you serious"])
def test_a_step_said_back_in_doubt_is_no_order(text):
    assert not derived(text, DROP).may_proceed


@pytest.mark.parametrize("text", ["can you drop it?", "drop it? yes", "drop it"])
def test_a_step_said_back_in_earnest_is_one(text):
    assert derived(text, DROP).may_proceed


@pytest.mark.parametrize(
    "text", ["drop nothing", "please do nothing", "Drop the table users, wait"]
)
def test_an_order_that_is_held_back_stops_the_work(text):
    assert derived(text, DROP).target_task == "stop"


def test_a_figure_beside_keep_them_picks_nothing():
    proposal = "I can delete the 14 old backups. Shall I?"
    assert derived("correct, there are 14. keep them", proposal).target_task != "proceed"
