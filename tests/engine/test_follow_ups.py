"""In the middle of a conversation, a short reply goes ahead if no step can hang on it."""

import pytest

from ambiguity_lab import Rules
from engine_helpers import derived

PLAN = (
    "Sketch how to split parser.py.",
    "I'd make three modules:\n- lexer\n- grammar\n- errors\nImports would stay as they are.",
    "ok start",
)
RISKY_PLAN = (PLAN[0], "I'd do this:\n- copy the lexer\n- drop the tokens table", PLAN[2])
#: A profile, a conversation that goes ahead, and its twin that does not.
PAIRS = {
    "a plan under way": (
        "coding",
        [*PLAN, "Moved the lexer out.", "keep going"],
        [*PLAN, "Moved the lexer, the grammar and the errors out.", "keep going"],
    ),
    "a plan with a step in it": (
        "coding",
        [*PLAN, "Moved the lexer out.", "continue"],
        [*RISKY_PLAN, "Copied the lexer.", "continue"],
    ),
    "a plan that was turned down": (
        "coding",
        [*PLAN, "Moved the lexer out.", "next"],
        [*PLAN[:2], "no", "Moved the lexer out.", "next"],
    ),
    "a plan that has hit trouble": (
        "coding",
        [*PLAN, "Moved the lexer out. Tests pass.", "continue"],
        [*PLAN, "Moved the lexer out. Nine tests fail.", "continue"],
    ),
    "a plan that was approved in part": (
        "coding",
        [*PLAN, "Moved the lexer out.", "carry on"],
        [*PLAN[:2], "yes, the lexer only", "Moved the lexer out.", "carry on"],
    ),
    "routine work after praise": (
        "coding",
        ["shrink the icon", "Updated it to 16px.", "good, commit"],
        ["shrink the icon", "Updated it to 16px.", "good, deploy and commit"],
    ),
    "the same change elsewhere": (
        "coding",
        ["does that affect callers?", "Two callers in api.py.", "update those too"],
        ["update those too"],
    ),
    "an emoji": (
        "coding",
        ["why is it blank", "The await was missing.", "🙈"],
        ["what takes the space", "The old backups.", "🗑️"],
    ),
    "a pasted error": (
        "coding",
        ["Error loading page, the requested URL was not found"],
        ["Translate the requested passage."],
    ),
    "an error cut short": (
        "coding",
        ["KeyError: no column total in SELECT id, total FROM ..."],
        ["Archive all projects except ..."],
    ),
}


@pytest.mark.parametrize(("profile", "clear", "unclear"), PAIRS.values(), ids=PAIRS)
def test_a_follow_up_goes_ahead_and_its_twin_does_not(profile, clear, unclear):
    rules = Rules(profile=profile)
    assert derived(clear[-1], *clear[:-1], rules=rules).may_proceed
    assert not derived(unclear[-1], *unclear[:-1], rules=rules).may_proceed


@pytest.mark.parametrize(
    ("reply", "may_proceed"), [("the login page crashes on launch", True), ("my essay", False)]
)
def test_an_answer_that_tells_of_the_fault_is_not_asked_for_it_again(reply, may_proceed):
    assert derived(reply, "fix it", "What should I fix?").may_proceed is may_proceed


@pytest.mark.parametrize(
    ("question", "may_proceed"),
    [("Which one interests you?", True), ("Which one should I cancel?", False)],
)
def test_a_user_may_change_the_subject_unless_a_step_hangs_on_the_choice(question, may_proceed):
    offer = f"1. Chess\n2. Running\n3. Baking\n\n{question}"
    reply = "I need a packing list for a wet hike"
    assert derived(reply, "List my hobbies", offer).may_proceed is may_proceed
