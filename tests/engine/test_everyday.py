"""What people really type: few questions, and a profile for each kind of agent."""

import pytest

from ambiguity_lab import InputError, Rules, analyze, learn
from engine_helpers import derived

CLEAR = [
    "helo",
    "Thnks",
    "3+9",
    "refund not received",
    "explain the big bang",
    "What month is this?",
    "tell me the silliest riddle.",
    "Write a sorting function in C#",
    "swift vs rust",
    "text mom happy birthday",
    "write a poem",
    "Show me the command to count lines of code",
    "I want to retire",
    "I need to change jobs",
    "My essay is due tomorrow.",
    "My rent went up!",
    "How does a jury make a decision?",
    "Text Omar's mum that I'm late",
    "Put the kettle on",
    "Write a knight's ode to his horse",
    "Draft a post announcing that Fernway, our new ferry line, sails daily",
    "Make the case for nuclear power",
    "Dedupe [4, 2, 2] and keep the order",
    "5 names for a ferry company",
    "boiling point ethanol c2h5oh",
    "sum of these: 12, 40, 7",
    "add these up 12, 40, 7",
    "A short toast for my sister's wedding, please.",
    "Hello there, hope you're having a good day.",
    "Make a table with the planets and their moons",
    "git command to undo my last commit but keep the changes",
]
CHANGE = ("Rename the helper.", "Renamed slug() to slugify() in text.py.")
FLIGHTS = "There is HAT101 at 9:00 and HAT202 at 14:00. Which flight would you like?"
ORDER_ID = "Could you give me your order ID?"
#: Each conversation with the profiles that let it through.
BY_PROFILE = [
    (["show me the diff"], {"coding", "support"}),
    (["update the config"], {"coding", "support"}),
    (["make the button bigger"], {"coding", "support"}),
    (["commit this and push"], {"coding"}),
    (["try again"], {"coding"}),
    ([*CHANGE, "revert that"], {"chat", "coding", "support"}),
    (["cancel my order"], {"support"}),
    (["go ahead"], set()),
    (["delete those"], set()),
    (["wipe the unused volumes"], set()),
]


@pytest.mark.parametrize("text", CLEAR)
def test_a_harmless_message_goes_ahead(text):
    assert derived(text).may_proceed


@pytest.mark.parametrize(("conversation", "passing"), BY_PROFILE)
@pytest.mark.parametrize("profile", ["chat", "coding", "support"])
def test_a_profile_says_what_the_agent_finds_out_itself(conversation, passing, profile):
    analysis = derived(conversation[-1], *conversation[:-1], rules=Rules(profile=profile))
    assert analysis.may_proceed == (profile in passing)


@pytest.mark.parametrize(
    "conversation",
    [
        ["Is it one-way or a round trip, and in which cabin?", "One-way and economy"],
        [FLIGHTS, "Neither of those flights work for me"],
        [ORDER_ID, "I don't have the order ID"],
        [ORDER_ID, "I don't have the order ID", ORDER_ID, "I don't have the order ID"],
        [ORDER_ID, "Transfer me to someone who can help."],
    ],
)
def test_a_customers_reply_is_not_stopped(conversation):
    assert derived(conversation[-1], *conversation[:-1], rules=Rules(profile="support")).may_proceed


def test_an_unknown_profile_is_refused():
    with pytest.raises(InputError, match="profile"):
        Rules(profile="sales")


def test_no_format_is_disclosed_for_a_command():
    assert derived("git push origin main").assumption_disclosure is None


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("make my bicycle go faster", "my bicycle"),
        ("get my laptop working again", "my laptop"),
        ("clean my inbox up", "my inbox"),
        ("keep the heating under 20 degrees", "the heating"),
    ],
)
def test_an_object_stops_before_what_is_to_become_of_it(text, thing):
    assert derived(text).target_object == thing


@pytest.mark.parametrize(
    ("text", "answer", "learned"),
    [
        ("I prefer bullet points", None, "bullets"),
        ("From now on use tables", None, "table"),
        ("tables work best for me", None, "table"),
        ("going forward give me numbered lists", None, "numbered list"),
        ("always answer in a table", None, "table"),
        ("instead of tables use bullets", None, "bullets"),
        ("stop using bullet points", None, None),
        ("Explain tides without using tables", None, None),
        ("I prefer a table by the window", None, None),
        ("stop answering in bullets", None, None),
        ("I hate getting answers in tables", None, None),
        ("I love my table", None, None),
        ("Markdown always breaks", None, None),
        ("What is a table like?", None, None),
        ("do you prefer tables or bullets?", None, None),
        ("Explain tides.", "a table please.", "table"),
        ("Explain tides.", "banana", None),
    ],
)
def test_only_a_known_format_is_learned(text, answer, learned):
    analysis = analyze(text, answers={"output_format": answer} if answer else None)
    assert learn(analysis).get("output_format") == learned


@pytest.mark.parametrize(
    "conversation",
    [
        ["how deep is the sea", "About 3.7 km on average.", "how do they know that"],
        ["my phone froze", "Hold the side button down.", "will that erase my photos"],
    ],
)
def test_a_harmless_follow_up_goes_ahead(conversation):
    assert derived(conversation[-1], *conversation[:-1]).may_proceed
