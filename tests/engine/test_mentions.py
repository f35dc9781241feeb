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
    ],
)
def test_a_mention_approves_nothing(text):
    assert "approval.open" not in fired(derived(text, DROP))


@pytest.mark.parametrize(
    "text", ["you have the green light", "I give you the go ahead", "Dana gave the go ahead"]
)
def test_a_grant_approves(text):
    assert "approval.open" in fired(derived(text, DROP))
