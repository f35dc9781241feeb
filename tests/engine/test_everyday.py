"""What people really type: few questions, natural ones, and a profile for each kind of agent."""

import pytest

from ambiguity_lab import InputError, Rules, analyze, learn
from engine_helpers import derived

WORDED = {
    "Could you let her know?": "Who do you mean by “her”?",
    "Which of these shades suits me?": "Which shades do you mean?",
    "does that include everything": "Could you tell me what you're asking about?",
    "Has it been approved yet?": "Could you tell me what you're asking about?",
    "Could you chase that up for me?": "What should I chase up?",
    "which is faster": "What are you choosing between?",
    "Push the meeting back.": "Which meeting should I push back?",
    "Please let them know.": "Who do you mean by “them”?",
    "They rejected it.": "Who do you mean by “they”?",
    "It hurts.": "What hurts?",
    "Is that going to be hard?": "Could you tell me what you're asking about?",
    "can i freeze them": "What would you like to freeze?",
    "How long does it take to get there?": "Where do you mean?",
    "which one is better value": "What are you choosing between?",
    "give me an example": "What topic do you have in mind?",
    "Invite everybody.": "Who should I invite?",
    "Why am I getting this error?": "I don't see the error yet. Could you share it?",
    "can you do it for me": "What exactly would you like me to do?",
    "why won't it turn on": "What won't turn on?",
    "it does nothing": "What does nothing?",
    "When should I prune them?": "What would you like to prune?",
    "Can I afford it?": "Could you tell me what you're asking about?",
    "Give me feedback on my idea": "Could you tell me more about your idea?",
    "Calculate the total": "Which figures should I use?",
    "change the colour": "What should I change the colour of?",
    "Post a photo": "Which photo should I post?",
    "Delete it off my phone": "What should I delete?",
    "I'm getting errors": "What exactly is going wrong?",
    "Rename the variable everywhere.": "What should I rename the variable to?",
    "how do I switch it off": "What would you like to switch off?",
    "write a cover letter": "What is the cover letter for?",
    "build a dashboard": "What should the dashboard show?",
    "make it run faster": "What should I make run faster?",
    "make this sound less rude": "What should I make sound less rude?",
    "I want to dispute it.": "What would you like to dispute?",
    "remind me later": "What should I remind you about?",
    "remind Ines to buy milk": "When should I send the reminder?",
    "share a.pdf": "Who should I share a.pdf with?",
    "they won't load": "What won't load?",
    "plan my wedding": "Could you give me some details for the wedding?",
    "Is the tone okay?": "Could you paste the text you mean?",
    "hlp me with my projct": "What would you like help with?",
    "reply to this email": "Could you paste or attach the email you'd like me to reply to?",
    "delete this email": "Which email should I delete?",
    "does this product shrink": "Which product do you mean?",
    "draft a reply to that email saying no": "Which email do you mean?",
    "put these names in order for me": "Which names should I put in order?",
    "2nd option": "I don't see the 2nd option in our conversation. Could you tell me what it is?",
    "this has to go out today": "What should I send?",
    "kindly review the attached": (
        "I don't have the text to work on yet. Could you paste or attach it?"
    ),
    "check my invoice for mistakes": "I don't have your invoice yet. Could you paste or attach it?",
    "move my interview": "When would you like your interview to be?",
    "explain question 4": "I don't have question 4 yet. Could you paste it?",
    "Fill in the missing bits": "What should I fill in?",
    "send it over to her": "Who should I send it over to?",
    "sign me up for the class": "Which class should I sign you up for?",
    "give her access": "Who do you mean by “her”?",
    "its broken again": "What is broken?",
    "I need help with a form": "What would you like help with?",
    "which of the two is cheaper": "What are you choosing between?",
    "I need it in the format they asked for": "Could you tell me more about what you mean?",
    "make a payment": "How much should the payment be?",
    "tldr of this article": "Could you paste or attach the article you'd like me to summarize?",
    "Assign the task to somebody": "Who should I assign the task to?",
    "draft a report for the team": "What should the report be about?",
    "invite people": "What should I invite people to?",
    "what do you think of my resume": "I don't have your resume yet. Could you paste or attach it?",
    "check these numbers add up": "Which numbers should I check?",
    "Explain the difference": "The difference between what?",
    "work out how much I owe": "Could you tell me what this is about?",
    "or else": "Could you tell me what this is about?",
    "I am asking for the": "Your message stops at “I am asking for the”. What was the rest?",
    "it doesnt work": "What doesn't work?",
    "qwertz": "I didn't catch that. What would you like me to do?",
}


@pytest.mark.parametrize("text", WORDED)
def test_a_question_keeps_the_words_that_its_verb_and_noun_need(text):
    assert derived(text).recommended_clarification == WORDED[text]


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
    "5 names for a ferry company",
    "boiling point ethanol c2h5oh",
    "sum of these: 12, 40, 7",
    "add these up 12, 40, 7",
    "A short toast for my sister's wedding, please.",
    "Hello there, hope you're having a good day.",
    "Make a table with the planets and their moons",
    "git command to undo my last commit but keep the changes",
]
QUESTIONS = {
    "write code": "What should the code do?",
    "write a memo for me": "What should the memo be about?",
    "whip up a slide deck for work": "What should the slide deck be about?",
    "help me with my essay": "What would you like help with in your essay?",
    "quick question for you": "What would you like help with?",
    "it's not working": "What isn't working?",
    "book me a flight": "Where would you like to fly to?",
    "how do I get better": "What would you like to get better at?",
    "email john": "What should I say to john?",
    "explain my results": "I don't have your results yet. Could you paste or attach them?",
    "See screenshot, the menu is off": (
        "I don't have the screenshot yet. Could you paste or attach it?"
    ),
}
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


@pytest.mark.parametrize(("text", "question"), QUESTIONS.items())
def test_a_question_is_one_that_a_person_would_ask(text, question):
    assert derived(text).recommended_clarification == question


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


@pytest.mark.parametrize("text", ["remind me", "Warn me about that thing", "Bring it up to date"])
def test_no_question_ends_on_a_verb_that_cannot_stand_alone(text):
    question = derived(text).questions[0].text
    assert not question.endswith(f"should I {text.split()[0].lower()}?")
