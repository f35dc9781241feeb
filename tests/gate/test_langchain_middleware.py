"""The middleware in LangChain's own agent, with a model that follows a script."""

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from ambiguity_lab import Gate, InputError
from ambiguity_lab.integrations.langchain import GateMiddleware
from scripted_chat import ScriptedChat

THREAD = {"configurable": {"thread_id": "1"}}


def calls(name, **arguments):
    return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": f"{name}{arguments}"}])


class Shop:
    """An agent with two tools, and the refunds that it has made."""

    def __init__(self, run_async, asynchronous, *script, gate=None, **options):
        self.refunds = []

        def refund(order: str, amount: float) -> str:
            """Refund an order."""
            self.refunds.append((order, amount))
            return "Refunded."

        def get_order(order: str) -> dict:
            """Look an order up."""
            return {"order": order, "total": 37.5}

        self.model = ScriptedChat(messages=iter([*script, "Done."]))
        agent = create_agent(
            self.model,
            [refund, get_order],
            system_prompt="The goodwill amount is $15.",
            middleware=[GateMiddleware(gate or Gate(), **options)],
            checkpointer=InMemorySaver(),
        )
        self.run = lambda given: (
            run_async(agent.ainvoke(given, THREAD)) if asynchronous else agent.invoke(given, THREAD)
        )

    def say(self, text):
        return self.run({"messages": [{"role": "user", "content": text}]})

    def reply(self, text):
        return self.run(Command(resume=text))


@pytest.fixture(params=[False, True], ids=["sync", "async"])
def shop(request, run_async):
    return lambda *script, **options: Shop(run_async, request.param, *script, **options)


def question(result):
    (interrupt,) = result["__interrupt__"]
    return interrupt.value["question"]


def test_each_question_is_an_interrupt_and_the_model_waits(shop, refund_policy):
    agent = shop(calls("refund", order="4471", amount=20), gate=Gate(policy=refund_policy))
    assert question(agent.say("Refund my order")) == "Which order should I refund?"
    assert question(agent.reply("4471")) == "How much should I refund?"
    result = agent.reply("$20")
    assert [message.type for message in result["messages"]][:5] == ["human", "ai"] * 2 + ["human"]
    assert (result.keys(), agent.refunds) == ({"messages"}, [("4471", 20)])


def test_a_reply_that_is_no_text_is_asked_for_again(shop, refund_policy):
    agent = shop(gate=Gate(policy=refund_policy))
    agent.say("Refund order 4471")
    assert "as text" in agent.reply(20)["__interrupt__"][0].value["error"]
    assert agent.reply("$20")["messages"][-1].content == "Done."


@pytest.mark.parametrize("options", [{"interrupt": False}, {"gate": Gate(mode="auto")}])
def test_a_question_that_is_no_interrupt_ends_the_run(shop, options):
    result = shop(**options).say("Delete those")
    assert result["messages"][-1].content == Gate().check("Delete those").questions[0].text
    assert "__interrupt__" not in result


def test_a_tools_result_and_the_system_prompt_are_sources(shop):
    script = [calls("get_order", order="4471"), calls("refund", order="4471", amount=37.5)]
    agent = shop(*script, calls("refund", order="4471", amount=15))
    agent.say("Refund order 4471 in full, and refund the goodwill amount too")
    assert agent.refunds == [("4471", 37.5), ("4471", 15)]


@pytest.mark.parametrize(("reply", "refunds"), [("yes", [("4471", 500)]), ("no", [])])
def test_a_made_up_call_waits_for_the_user(shop, reply, refunds):
    agent = shop(calls("refund", order="4471", amount=500))
    assert "500" in question(agent.say("Refund order 4471 $20"))
    assert agent.refunds == []
    assert agent.reply(reply)["messages"][-1].content == "Done."
    assert agent.refunds == refunds


def test_a_correction_reaches_the_model_and_is_the_users_word(shop):
    agent = shop(
        calls("refund", order="4471", amount=500), calls("refund", order="4471", amount=25)
    )
    agent.say("Refund order 4471 $20")
    assert "No, make it $25" in agent.reply("No, make it $25")["messages"][2].content
    assert agent.refunds == [("4471", 25)]


def test_without_interrupts_the_model_gets_the_feedback(shop):
    agent = shop(calls("refund", order="4471", amount=500), interrupt=False)
    result = agent.say("Refund order 4471 $20")["messages"][2]
    assert (result.status, "500" in result.content, agent.refunds) == ("error", True, [])


def test_an_observing_gate_stops_nothing(shop):
    gate = Gate(mode="observe")
    agent = shop(calls("refund", order="4471", amount=500), gate=gate)
    agent.say("Delete those")
    assert agent.refunds == [("4471", 500)]
    assert next(gate.observations()).would_have == "ask"


def test_bad_arguments():
    with pytest.raises(InputError, match="gate must be a Gate"):
        GateMiddleware("gate")
