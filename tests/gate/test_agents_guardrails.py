"""The guardrails in the OpenAI Agents SDK's own runner, with a model that follows a script."""

import pytest
from agents import (
    Agent,
    AgentHooks,
    InputGuardrailTripwireTriggered,
    Runner,
    SQLiteSession,
    function_tool,
    set_tracing_disabled,
)
from agents.testing import ScriptedModel, assistant_message, function_call

from ambiguity_lab import Gate, InputError
from ambiguity_lab.integrations.openai_agents import guard

set_tracing_disabled(True)

LOOK_UP = ("get_order", {"order": "4471"})


@pytest.fixture
def refunds():
    return []


@pytest.fixture
def clerk(refunds):
    def make(*calls, needs_approval=False, **options):
        @function_tool(needs_approval=needs_approval)
        def refund(order: str, amount: float) -> str:
            """Refund an order."""
            refunds.append((order, amount))
            return "Refunded."

        @function_tool
        def get_order(order: str) -> str:
            """Look an order up."""
            return "The total was $37.50."

        steps = [[function_call(*call, call_id=f"c{n}")] for n, call in enumerate(calls)]
        model = ScriptedModel([*steps, [assistant_message("Done.")]])
        return Agent("Clerk", model=model, tools=[refund, get_order], **options)

    return make


def refund(amount):
    return "refund", {"order": "4471", "amount": amount}


def test_a_question_trips_the_wire_before_the_model_is_called(clerk, refund_policy, run_async):
    agent, history = guard(clerk(), Gate(policy=refund_policy)), SQLiteSession("1")
    with pytest.raises(InputGuardrailTripwireTriggered) as tripped:
        run_async(Runner.run(agent, "Refund order 4471", session=history))
    question = tripped.value.guardrail_result.output.output_info.question
    assert (question, len(agent.model.calls)) == ("How much should I refund?", 0)

    run_async(history.add_items([{"role": "assistant", "content": question}]))
    assert run_async(Runner.run(agent, "$20", session=history)).final_output == "Done."
    assert [item["content"] for item in agent.model.calls[0].input] == [
        "Refund order 4471",
        question,
        "$20",
    ]


def test_a_made_up_call_gives_the_model_feedback(clerk, refunds, run_async):
    agent = guard(clerk(refund(500), refund(20)), Gate())
    run_async(Runner.run(agent, "Refund order 4471 $20"))
    assert refunds == [("4471", 20)]
    assert "500" in agent.model.calls[1].input[-1]["output"]


@pytest.mark.parametrize("streamed", [False, True])
def test_results_of_the_same_run_and_the_instructions_are_sources(
    clerk, refunds, run_async, streamed
):
    bare = clerk(LOOK_UP, refund(37.5), refund(15), instructions="The goodwill amount is $15.")
    given = guard(bare, Gate()), "Refund order 4471 in full, and refund the goodwill amount too"

    async def stream():
        return [event async for event in Runner.run_streamed(*given).stream_events()]

    run_async(stream() if streamed else Runner.run(*given))
    assert refunds == [("4471", 37.5), ("4471", 15)]


def test_a_call_that_a_person_approved_runs_when_the_run_resumes(clerk, refunds, run_async):
    agent = guard(clerk(LOOK_UP, refund(37.5), needs_approval=True), Gate())
    paused = run_async(Runner.run(agent, "Refund order 4471 in full"))
    state = paused.to_state()
    state.approve(paused.interruptions[0])
    run_async(Runner.run(agent, state))
    assert refunds == [("4471", 37.5)]


def test_the_agents_own_hooks_run_and_the_agent_is_left_alone(clerk, refunds, run_async):
    heard = []

    class Hooks(AgentHooks):
        async def on_llm_start(self, *_):
            heard.append("model")

        async def on_tool_start(self, context, agent, tool):
            heard.append(tool.name)

    bare = clerk(refund(20), hooks=Hooks())
    run_async(Runner.run(guard(bare, Gate()), "Refund order 4471 $20"))
    assert heard == ["model", "refund", "model"]
    assert (bare.input_guardrails, bare.tools[0].tool_input_guardrails) == ([], None)


def test_an_observing_gate_stops_nothing(clerk, refunds, run_async):
    run_async(Runner.run(guard(clerk(refund(500)), Gate(mode="observe")), "Delete those"))
    assert refunds == [("4471", 500)]


def test_bad_arguments():
    with pytest.raises(InputError, match="agent must be an Agent"):
        guard("agent", Gate())
