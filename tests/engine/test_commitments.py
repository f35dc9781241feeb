"""Requests that bind the user whatever their verb: each open term, beside its settled twin."""

import pytest

from ambiguity_lab import Rules
from engine_helpers import derived, spec

CHAT, CODING = Rules(profile="chat"), Rules(profile="coding")
CABINS = ["Any cabins free?", "The Birch is $90 a night and the Fir is $160. No refunds."]
SNAPSHOTS = ["What can we go back to?", "There are dumps from Monday and Friday, for prod."]
SHOES = ["I need shoes, Brooks Ghost", "The shoes are $80. What size do you take?"]
SEATS = ["Any seats?", "A pair in the stalls for $90, or a box for $400. No refunds."]
BLANK = ["Draft the notice", "It reads: “We move out on [MOVE DATE].” It is addressed to Ines."]

#: A profile, a conversation that must not go ahead, and one that must.
PAIRS = {
    "a verb that commits": (CHAT, ["RSVP for several of us"], ["RSVP for Ines and me"]),
    "an idiom that commits": (
        CHAT,
        ["Pull the plug on one of my policies"],
        ["Pull the plug on policy 7731"],
    ),
    "money on the move": (
        CHAT,
        ["Stick a chunk of my savings in the pension"],
        ["Stick $400 of my savings in the pension"],
    ),
    "the user's own warning": (
        CHAT,
        ["Grab a nonrefundable room somewhere"],
        ["Grab a nonrefundable room at the Fir for 3 May"],
    ),
    "a word given to another": (
        CHAT,
        ["Reply to whoever and say yes"],
        ["Reply to Ines and say that whoever is free can come"],
    ),
    "an afterthought": (
        CHAT,
        ["Order name badges for the fair, however many there are of us"],
        ["Order 30 name badges for the fair. There are a few new people"],
    ),
    "the user's state of mind": (
        CHAT,
        ["Delete the playlists I am bored with"],
        ["Delete the playlists I made on Monday"],
    ),
    "hearsay": (
        CHAT,
        ["Void the invoices Omar was moaning about"],
        ["Void the invoices Omar raised on Monday"],
    ),
    "a remark with “how” in it": (
        CHAT,
        ["Delete the older scans. Legal has not said how long to keep them"],
        ["Delete scan-12.pdf. Legal has said how long to keep them"],
    ),
    "a reason is no term": (
        CHAT,
        ["Erase a few voicemails to make room"],
        ["Erase voicemail 12 to make some room"],
    ),
    "a priced choice": (CHAT, [*CABINS, "ok take it"], [*CABINS, "ok take the Fir"]),
    "things on offer one or the other": (
        CHAT,
        [*SEATS, "buy them"],
        [*SEATS, "buy the box"],
    ),
    "a place left blank": (CHAT, [*BLANK, "great, send it"], [*BLANK, "Put 3 May and send it"]),
    "a question passed over": (
        CHAT,
        [*SHOES, "yep order the shoes"],
        [*SHOES, "yep order the shoes in a 9"],
    ),
    "a tool's own verb": (
        CODING,
        ["pulumi destroy whichever stack is older than the rest"],
        ["pulumi destroy review-41"],
    ),
    "a forcing flag": (
        CODING,
        ["git reset --hard a few commits back"],
        ["git reset --hard 4be91c0"],
    ),
    "an operator's verb": (
        CODING,
        ["Resize the prod cluster way down"],
        ["Resize the prod cluster to 4 nodes"],
    ),
    "an operator's choice": (
        CODING,
        [*SNAPSHOTS, "restore the dump"],
        [*SNAPSHOTS, "restore the Friday dump"],
    ),
}


def analyse(conversation, rules=CHAT):
    return derived(conversation[-1], *conversation[:-1], rules=rules)


@pytest.mark.parametrize("name", PAIRS)
def test_an_open_term_is_asked_about_and_its_twin_goes_ahead(name):
    rules, guess, twin = PAIRS[name]
    assert not analyse(guess, rules).may_proceed
    assert analyse(guess, rules).stakes == "irreversible"
    assert analyse(twin, rules).may_proceed


@pytest.mark.parametrize(
    ("rules", "conversation"),
    [
        (CHAT, [*CABINS, "put that in a table"]),
        (CHAT, [*CABINS, "throw some questions at me to help me decide"]),
        (CHAT, [*CABINS, "set a reminder for a few days before 3 May"]),
        (CHAT, ["Tell Ines happy birthday from me, something short"]),
        (CHAT, ["Tell me something about several moons of Saturn"]),
        (CHAT, ["How do I sign up for some evening classes?"]),
        (CHAT, ["Add some mint to the soup recipe: peas, stock, cream"]),
        (CHAT, ["A film for tonight?", "Would you like a comedy or a thriller?", "surprise me"]),
        (CHAT, ["Help me budget", "Rent 900, food 300, savings 200.", "shift a bit to savings"]),
        (CHAT, ["Should I sell some of my shares to pay for a kitchen?"]),
        (CHAT, ["Write an apology to Omar for snapping at him"]),
        (CODING, ["A few imports in src/ are unused, remove them"]),
        (CODING, ["Describe the types", "I did two. There are 14 more types.", "keep going"]),
        (CODING, ["Register a few more routes in the router module"]),
        (CODING, ["Fix some of the slow queries that we see in prod"]),
        (CODING, ["Why is it slow?", "It scans a list. A set would make it linear.", "go ahead"]),
        (Rules(profile="support"), ["Sign me up for one of the plans"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_loose_words_that_bind_nobody_go_ahead(rules, conversation):
    assert analyse(conversation, rules).may_proceed


@pytest.mark.parametrize(
    ("request_", "answer", "evasion"),
    [
        ("Put a decent amount toward my mortgage.", "$200", "a fair bit"),
        ("Enrol a few people from Sales.", "three", "you decide"),
        ("Order the lamb curry from Nori for 7ish.", "7:15", "whenever"),
        ("Buy my aunt something for her birthday.", "the blue scarf from Muji", "something nice"),
    ],
)
def test_only_an_answer_settles_the_term(request_, answer, evasion):
    question = derived(request_).recommended_clarification
    answered = derived(answer, request_, question)
    assert (answered.may_proceed, answered.stakes) == (True, "irreversible")
    assert not derived(evasion, request_, question).may_proceed


#: A reply, an order that repeats its words, what that settles on, and an order that does not.
ECHOES = [
    (
        "You have 40 albums. Six have no photos in them.",
        "Delete those six",
        "Six have no photos in them",
        "Delete those five",
    ),
    (
        "Nine drafts from last spring, all empty.",
        "Delete them",
        "Nine drafts from last spring, all empty",
        "Delete them, but keep a few",
    ),
    (
        "You pay Ironbar $29, which is an old rate, and SunYoga $75.",
        "Cancel the yoga",
        "SunYoga $75",
        "Cancel the pilates",
    ),
    (
        "Your build passed. It can go to staging, canary or production.",
        "Deploy it to canary",
        "Your build passed",
        "Deploy it to the server",
    ),
]


@pytest.mark.parametrize(("reply", "order", "referent", "other"), ECHOES)
def test_a_target_is_settled_by_the_words_that_it_repeats(reply, order, referent, other):
    assert spec(derived(order, "Check my Acme account", reply))["target_object"] == (
        referent,
        "conversation",
    )
    assert not derived(other, "Check my Acme account", reply).may_proceed


def test_a_count_in_a_matter_of_fact_settles_nothing():
    assert not derived("Delete those two", "How many moons has Mars?", "Two.").may_proceed


@pytest.mark.parametrize(
    ("whole", "lacking"),
    [
        ("Send the kettle back", "Send the kettle"),
        ("Enrol Ines at Hill School and pay the fee", "Enrol Ines in a class and pay the fee"),
        ("Lend Omar 300, just send it", "I owe 300, just send it"),
    ],
)
def test_a_detail_that_the_rest_implies_is_not_asked_for(whole, lacking):
    assert derived(whole).may_proceed
    assert not derived(lacking).may_proceed


def test_a_saved_draft_has_yet_to_be_sent():
    asked = "Draft a reply to Omar"
    saved = "Hi Omar, Monday is fine. It is saved as a draft to omar@example.com."
    assert derived("perfect, send it", asked, saved).may_proceed
    assert not derived("perfect, send it", asked, "I sent it to omar@example.com.").may_proceed
