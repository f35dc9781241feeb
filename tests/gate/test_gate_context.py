"""The host's record beside the session's, in the gate and through the OpenAI adapter."""

from itertools import cycle

import pytest
from openai import OpenAI

from ambiguity_lab import Gate, wrap_openai

WHICH, HOW_MUCH = "Which order should I refund?", "How much should I refund?"


def turns(*texts):
    return [{"role": r, "content": t} for r, t in zip(cycle(["user", "assistant"]), texts)]


@pytest.fixture(params=["gate", "adapter"])
def decide(request, refund_policy, endpoint):
    """A function that decides on the last of some turns, of which the first is the user's."""
    gate = Gate(policy=refund_policy)

    def by_gate(*texts, session="s"):
        return gate.check(texts[-1], context=turns(*texts[:-1]), session=session)

    def by_adapter(*texts, session="s"):
        heard, calls = [], len(endpoint.requests)
        chat = wrap_openai(client, gate, intercept=True, session=session, on_decision=heard.append)
        chat.chat.completions.create(model="m", messages=turns(*texts))
        (decision,) = heard
        assert len(endpoint.requests) == calls + decision.may_proceed
        return decision

    with OpenAI(base_url=endpoint.url, api_key="test", max_retries=0) as client:
        yield by_gate if request.param == "gate" else by_adapter


@pytest.mark.parametrize(
    ("held", "shown"),
    [
        (["Refund order 4471"], ["Refund order 9002", HOW_MUCH]),
        (["Refund order 4471"], ["Refund order 9002", "Of course. What amount?"]),
        (["Refund order 4471"], ["Refund order 4471", HOW_MUCH, "Sorry, order 9002", HOW_MUCH]),
        (["Refund my order", WHICH, "4471"], ["Refund my order", WHICH, "9002", HOW_MUCH]),
        (
            ["My order number is 4471", "Thanks.", "Refund it"],
            ["My order number is 9002", "Thanks.", "Refund it", HOW_MUCH],
        ),
    ],
)
def test_the_context_wins_over_a_stale_session(decide, held, shown):
    for end in range(1, len(held) + 1, 2):
        pending = decide(*held[:end])
    assert (pending.action, pending.intent_spec.parameters) == ("ask", {"order": "4471"})
    decision = decide(*shown, "$35")
    assert decision.action == "proceed"
    assert decision.intent_spec.parameters == {"order": "9002", "amount": "$35"}


def test_the_same_words_in_another_conversation_inherit_no_answer(decide):
    decide("Refund my order")
    decide("Refund my order", WHICH, "4471")
    again = ["My order number is 9002", "Thanks.", "Refund my order"]
    assert decide(*again).intent_spec.parameters == {"order": "9002"}
    assert decide(*again, HOW_MUCH, "$35").intent_spec.parameters["order"] == "9002"


@pytest.mark.parametrize("since", [["I refunded $20."], [HOW_MUCH, "never mind", "All right."]])
def test_a_request_that_is_over_in_the_context_takes_no_answer(decide, since):
    decide("Refund order 4471")
    assert decide("Refund order 4471", *since, "$35").intent_spec.goal != "refund"


@pytest.mark.parametrize(("order", "merges"), [("4471", True), ("9002", False)])
def test_a_context_that_holds_only_the_hosts_question(gate, order, merges):
    gate.check("Refund order 4471", session="s")
    context = [{"role": "assistant", "content": f"How much should I refund on order {order}?"}]
    spec = gate.check("$35", context=context, session="s").intent_spec
    assert (spec.parameters.get("order") == "4471") == merges


def test_a_new_system_prompt_and_a_shorter_window_are_the_same_conversation(gate):
    def context(time, *texts):
        return [{"role": "system", "content": f"It is {time}."}, *turns(*texts)]

    earlier = ["Hello", "Hello!", "My order number is 4471", "Thanks."]
    gate.check("Refund it", context=context("9:00", *earlier), session="s")
    decision = gate.check("$35", context=context("9:01", *earlier[2:]), session="s")
    assert decision.intent_spec.parameters == {"order": "4471", "amount": "$35"}


@pytest.mark.parametrize("session", [None, "s"])
@pytest.mark.parametrize("aside", ["lol", "thanks", "ok", "👍", "one sec", "why?"])
def test_an_aside_leaves_the_round_open(decide, aside, session):
    question = decide("Delete those", session=session).questions[0].text
    said = ["Delete those", question, aside]
    still = decide(*said, session=session)
    assert (still.may_proceed, still.questions[0].text) == (False, question)
    spec = decide(*said, question, "a.log", session=session).intent_spec
    assert (spec.goal, spec.object, spec.open_gaps) == ("delete", "a.log", ())
