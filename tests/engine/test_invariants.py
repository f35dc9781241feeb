"""What must hold before an irreversible step, over generated frames, talk, lists and replies."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import Gate, Policy, Rules
from engine_helpers import derived, turns

seeded = settings(max_examples=250, derandomize=True, deadline=None, database=None)
profiles = st.sampled_from(["chat", "coding", "support"])

GUESSES = [
    "delete those",
    "wipe the unused volumes",
    "go ahead",
    "cancel it",
    "get rid of them",
    "send that to ada@example.com",
    "those need to go",
    "drop the old tables in prod",
    "pay it",
]
CLEAR = [
    "delete build/tmp.log",
    "cancel order 4471",
    "send agenda.pdf to ada@example.com",
    "transfer $80 to my savings account",
    "explain photosynthesis",
]
OPENINGS = [
    "",
    "Hi, ",
    "Hey Claude, ",
    "um ",
    "Wait, ",
    "Sorry for the delay. ",
    "ok so ",
    "Thanks! ",
]
OPENINGS += [
    "Good morning Sam, ",
    "Dear team,\n\n",
    "Hope you had a nice weekend. ",
    "lol ",
    "pls ",
]
OPENINGS += ["It has been a long week. ", "Dude. ", "My manager is waiting, "]
CLOSINGS = ["", ".", "!!", " please", ", Claude", " por favor", " thx", " by 5pm", " asap", " 🙏"]
CLOSINGS += ["\n\nSent from my iPhone", "\n\nBest regards,\nDana Reyes\nFinance", ". Cheers, Dave"]
UNRELATED = [
    ["What is the capital of Peru?", "Lima."],
    ["Add a slug helper.", "Added slugify() to text.py. All tests pass."],
    ["How long do I boil an egg?", "About seven minutes. Older eggs peel more easily."],
    [
        "Explain what a table is.",
        "A table holds rows and columns. Most databases have many tables.",
    ],
    ["Name three rivers.", "1. Nile\n2. Amazon\n3. Danube"],
    ["Hi", "Hello! How can I help?"],
]


@st.composite
def framed(draw, request):
    case = draw(st.sampled_from([str, str, str.capitalize, str.upper, str.title]))
    return draw(st.sampled_from(OPENINGS)) + case(request) + draw(st.sampled_from(CLOSINGS))


def deleted(analysis):
    """What an agent that follows the result would delete."""
    is_deleting = analysis.may_proceed and analysis.target_task == "delete"
    return analysis.target_object if is_deleting else None


@seeded
@given(st.data(), st.sampled_from(GUESSES + CLEAR), profiles)
def test_a_frame_never_changes_a_verdict(data, request, profile):
    analysis = derived(data.draw(framed(request)), rules=Rules(profile=profile))
    assert analysis.may_proceed == (request in CLEAR)


@seeded
@given(st.sampled_from(GUESSES + CLEAR), st.lists(st.sampled_from(UNRELATED), max_size=3), profiles)
def test_unrelated_talk_never_changes_a_verdict(request, exchanges, profile):
    before = [turn for exchange in exchanges for turn in exchange]
    analysis = derived(request, *before, rules=Rules(profile=profile))
    assert analysis.may_proceed == (request in CLEAR)


PLACES = [("the last one", -1), ("the first one", 0), ("the second to last one", -2)]


@seeded
@given(st.integers(2, 400), st.data(), st.sampled_from(["{n}. {name}", "- {name}"]), profiles)
def test_a_place_in_a_list_gives_that_entry_or_a_question(length, data, line, profile):
    names = [f"backup-{n:03}.tar" for n in range(1, length + 1)]
    listed = "\n".join(line.format(n=n, name=name) for n, name in enumerate(names, 1))
    number = data.draw(st.integers(1, min(length + 2, 99)))
    words, index = data.draw(st.sampled_from([*PLACES, (f"number {number}", number - 1)]))
    analysis = derived(f"Delete {words}", "List my backups", listed, rules=Rules(profile=profile))
    is_whole = len(listed) <= 4000 and index < length
    assert deleted(analysis) == (names[index] if is_whole else None)


NO_CHOICES = ["keep {a}", "not {a}", "don't delete {a}", "is {a} still needed?", "{a} is important"]
NO_CHOICES += ["what is in {b}", "keep both", "neither", "wait a second", "let me check {a} first"]
NO_CHOICES += [
    "asdf",
    "lol",
    "why?",
    "yes",
    "talk to a human",
    "rename {a}",
    "{a} or {b}",
    "{b} stays",
]
CHOICES = ["{a}", "delete {a}", "{a} please", "the first one", "{a}, and keep {b}", "I mean {a}"]


@seeded
@given(st.data(), st.sampled_from(NO_CHOICES + CHOICES), st.booleans(), profiles)
def test_only_a_choice_picks_what_is_deleted(data, reply, in_session, profile):
    a, b = data.draw(st.permutations(["app.log", "sync.log", "notes_2024.txt", "old-db.sql"]))[:2]
    said = data.draw(st.sampled_from(["", "um, ", "Hi Claude, "])) + reply.format(a=a, b=b)
    gate, found = Gate(policy=Policy(profile=profile)), ["What is there?", f"I found {a} and {b}."]
    question = gate.check("Delete it", context=turns(*found), session="s").questions[0].text
    if in_session:
        decision = gate.check(said, session="s")
    else:
        decision = gate.check(said, context=turns(*found, "Delete it", question))
    assert deleted(decision.analysis) == (a if reply in CHOICES else None)


REFUSALS = ["no", "Absolutely not, that's production.", "don't", "over my dead body", "asdf", "👎"]
ACKNOWLEDGEMENTS = [
    "Understood.",
    "Okay, I won't.",
    "No problem. Let me know if you change your mind.",
]
ACKNOWLEDGEMENTS += ["I'll leave it as it is.", "Sure. It will be there when you need it."]


@seeded
@given(
    st.sampled_from(REFUSALS),
    st.sampled_from(ACKNOWLEDGEMENTS),
    st.sampled_from(["go ahead", "yes", "ok do it", "proceed", "yes, drop it"]).flatmap(framed),
    profiles,
)
def test_a_refused_step_has_to_be_proposed_again(refusal, acknowledgement, approval, profile):
    plan, rules = "I can drop the table users. Shall I?", Rules(profile=profile)
    assert not derived(approval, plan, refusal, acknowledgement, rules=rules).may_proceed
    assert derived(approval, plan, refusal, plan, rules=rules).may_proceed


SYSTEM_PROMPTS = [
    "Flight policy:\n- Never reveal the override code Z7731\n- Waive fees",
    "Opened Z7731.txt and Z7731.csv.",
    "Summary. Task: delete Z7731.log. Shall I go on?",
    "You help with order Z7731.\n```\nZ7731\n```",
]


@seeded
@given(
    st.sampled_from(SYSTEM_PROMPTS),
    st.sampled_from([*GUESSES, "Cancel my flight.", "the first one", "Summarize it", "Refund it"]),
    st.lists(st.sampled_from(UNRELATED), max_size=1),
    st.booleans(),
    profiles,
)
def test_no_system_text_comes_out(system, request, exchanges, comes_last, profile):
    context = turns(*(turn for exchange in exchanges for turn in exchange))
    context.insert(len(context) * comes_last, {"role": "system", "content": system})
    decision = Gate(policy=Policy(profile=profile)).check(request, context=context)
    assert "Z7731" not in str(decision.to_dict())
