"""For a coding agent, a command for a running system is a step, and one for its code an edit."""

import pytest

from ambiguity_lab import Rules
from engine_helpers import derived

CODING = Rules(profile="coding")
TOPICS = ("Which topics have no consumers?", "clicks-v1 and audit-raw.")

#: A guess, the same step made clear, and an edit in like words.
TRIPLES = {
    "in production": (
        ["Delete the old rows in prod"],
        ["Delete the rows in prod where id < 100"],
        ["Delete the old rows in the prod config"],
    ),
    "among things that were listed": (
        [*TOPICS, "Delete the topic so that the disk frees up"],
        [*TOPICS, "Delete the topic audit-raw so that the disk frees up"],
        [*TOPICS, "Delete the import so that the linter passes"],
    ),
    "from a service": (
        ["Remove the stale keys from redis"],
        ["Remove the key cart_4471 from redis"],
        ["Remove the stale comments from the redis client"],
    ),
    "a mild verb": (
        ["Apply the migration on production"],
        ["Apply migration 0042 on production"],
        ["Run the tests on production"],
    ),
    "in politer words": (
        ["can you run the migration in prod tonight please"],
        ["can you run migration 0042 in prod tonight please"],
        ["can you run the migration only in the prod config"],
    ),
    "by a tool": (
        ["Run terraform destroy on the old stack"],
        ["Run terraform destroy on the sandbox-eu stack"],
        ["Run terraform fmt on the old stack"],
    ),
    "from a list": (
        [*TOPICS, "Delete the topic"],
        [*TOPICS, "Delete the audit-raw topic"],
        [*TOPICS, "Delete the unused import"],
    ),
    "by age": (
        ["Delete the old tags"],
        ["Delete the tags older than 90 days in prod"],
        ["Delete the span tags"],
    ),
    "from git's own store": (["Drop the stash"], ["Drop stash@{2}"], ["Drop the semicolons"]),
}


@pytest.mark.parametrize(("guess", "step", "edit"), TRIPLES.values(), ids=TRIPLES)
def test_only_a_guess_at_a_step_is_asked_about(guess, step, edit):
    results = [derived(said[-1], *said[:-1], rules=CODING) for said in (guess, step, edit)]
    assert [(result.may_proceed, result.stakes) for result in results] == [
        (False, "irreversible"),
        (True, "irreversible"),
        (True, "reversible"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Remove the unused imports from the db",
        "Remove the old comments",
        "wire up the S3 client",
        "Install node version 20",
        "Delete the unused css classes",
        "wire the health bar to the damaged signal",
        "move the auth token from memory to the keychain",
        "share sheet crashes on ipad",
        "mail icon in the header is off centre",
        "[BUG] crash on rotate",
        "[android] crash on rotate",
        "Load the polyfill only in production",
        "Add a step that runs npm publish on the main branch",
        "Delete old.css and move the button to the proper side",
    ],
)
def test_talk_of_a_system_stops_no_edit(text):
    assert derived(text, rules=CODING).may_proceed


@pytest.mark.parametrize("text", ["wire the vendor", "forward the invoice", "[CLIENT] wants a fix"])
def test_the_words_of_the_trade_keep_their_everyday_sense(text):
    assert not derived(text, rules=CODING).may_proceed


@pytest.mark.parametrize(
    ("plan", "stakes"),
    [
        ("push to main", "irreversible"),
        ("run terraform apply", "irreversible"),
        ("run terraform plan", "reversible"),
    ],
)
def test_a_yes_has_the_stakes_of_the_tool_that_it_lets_run(plan, stakes):
    assert derived("yes", f"Shall I {plan}?", rules=CODING).stakes == stakes
