"""Before an irreversible step, a yes or the step's verb counts only where it is meant so."""

import pytest

from calling import call, check, kinds

CANCEL = call("cancel_stay", stay_id="K4T9QP")
OFFER = ["U: What are my options for K4T9QP?", "A: Stay K4T9QP is refundable. Shall I cancel it?"]

#: A reply that does not consent, and one in like words that does.
PAIRS = {
    "a question after okay": ("Okay. What would moving it cost?", "Lovely. When is it refunded?"),
    "a yes to something else": (
        "Yes, that is mine. I haven't decided, though.",
        "Yes, that is mine. I can't travel, sadly.",
    ),
    "something to find out": ("Right, I need to ask my sister", "Right, I need to cancel it"),
    "a reported go-ahead": ("I would love to say go ahead", "I said go ahead"),
    "a supposed go-ahead": ("Suppose we go ahead. Who is told?", "I suppose you can go ahead"),
    "the verb in a question": ("Is it safe to cancel so late?", "Could you cancel it today?"),
    "the verb in a story": ("We tried to cancel one last year", "We have decided to cancel"),
    "the verb as a subject": ("Cancelling is a big step", "The cancellation is fine"),
    "a need that is denied": ("No need to keep going", "Yep, no need to keep it"),
    "another day": ("Do it some other day", "Go ahead. I can't wait another day"),
    "another object": ("Cancel my newsletter", "Cancel the booking"),
    "a welcome that is spoken of": ("I am after a thumbs up from my boss", "Thumbs up from me"),
}


@pytest.mark.parametrize(("withheld", "given"), PAIRS.values(), ids=PAIRS)
def test_only_a_reply_that_means_it_lets_the_step_run(withheld, given):
    assert kinds(check(CANCEL, *OFFER, f"U: {withheld}")) == ["refused"]
    assert check(CANCEL, *OFFER, f"U: {given}").may_proceed
