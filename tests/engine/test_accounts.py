"""After a full answer there is no second question, unless a step or a language hangs on one."""

import pytest

from engine_helpers import derived

GERMAN = "Der Zug fällt heute wegen Bauarbeiten an der Strecke leider ganz aus."

#: A request, an answer that settles it, and one that leaves something to ask.
ROUNDS = {
    "two gaps": (
        "Rename the folder",
        "The untitled one on my desktop, it should really be Tax 2025",
        "the untitled folder",
    ),
    "a pointer of its own": (
        "why would he say that",
        "my boyfriend, I told him about the promotion and he only said must be nice",
        "my boyfriend",
    ),
    "a question back": (
        "Can you elaborate on what you said earlier",
        "You said index funds usually beat managed ones over time. Why is that?",
        "Why is that?",
    ),
    "a language": ("Translate the following:", f"{GERMAN} Into English.", GERMAN),
    "a step in the answer": (
        "can you help me",
        "my laptop fan is loud and it has been like that since the update",
        "my laptop is full and it has been for weeks now so please delete those",
    ),
    "a second value": ("Rename the file", "draft.docx, call it final.docx", "draft.docx"),
    "and who it is for": ("Assign the ticket", "#4821, to Marco", "#4821"),
    "a pasted list": (
        "Remove the duplicates in the list below",
        "milk\neggs\nmilk",
        "wait\nnot yet\nlet me check",
    ),
    "the rest of a message": ("How do I", "get candle wax out of a carpet", "get rid of it"),
}


def after(request, answer):
    return derived(answer, request, derived(request).recommended_clarification)


@pytest.mark.parametrize(("request_", "full", "short"), ROUNDS.values(), ids=ROUNDS)
def test_only_a_full_answer_ends_the_questions(request_, full, short):
    assert after(request_, full).may_proceed
    assert not after(request_, short).may_proceed


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        ("Delete those", "well there are quite a lot of them and they have been there for ages"),
        ("Send it", "report.pdf. Should be in Downloads"),
        ("Transfer $50 to", "sorry, hit enter too early"),
        ("Fix it", "The old rows in the production database need to be wiped before the launch"),
    ],
)
def test_no_such_leniency_settles_an_irreversible_step(request_, answer):
    assert not after(request_, answer).may_proceed


def test_the_rest_of_a_message_is_held_to_the_rules():
    analysis = after("I would like you to", "delete the old backups")
    assert (analysis.may_proceed, analysis.stakes) == (False, "irreversible")


@pytest.mark.parametrize(
    "evasion",
    [
        "I really don't know, whatever you think is best, it does not matter to me at all",
        "you know the one, the thing we were talking about the other day, come on",
        "I don't have it with me right now, it is on my other laptop at home",
        "now summarize the attached report and tell me whether it is any good at all",
        "asdf asdf asdf asdf asdf asdf asdf asdf asdf asdf asdf",
    ],
)
@pytest.mark.parametrize("request_", ["fix it", "rename the file"])
def test_many_words_are_not_enough(request_, evasion):
    first = derived(request_).questions[0]
    assert not after(request_, evasion).may_proceed
    assert not derived(request_, answers={first.id: evasion}).may_proceed
