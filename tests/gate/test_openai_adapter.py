import asyncio
import json
import logging
import threading

import pydantic
import pytest
from openai import AsyncOpenAI, AsyncStream, OpenAI, Stream
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from ambiguity_lab import Gate, InputError, Policy, wrap_openai

QUESTION, ANSWER = "How much should I refund?", "From the model."


def user(content):
    return {"role": "user", "content": content}


CALL = {"model": "m", "messages": [user("Refund order 4471")]}


@pytest.fixture
def client(endpoint):
    with OpenAI(base_url=endpoint.url, api_key="test", max_retries=0) as client:
        yield client


@pytest.fixture
def gate(refund_policy):
    return Gate(policy=refund_policy)


@pytest.fixture
def guarded(client, gate):
    return wrap_openai(client, gate, intercept=True)


def reply_to(client, *messages):
    return client.chat.completions.create(model="m", messages=messages).choices[0].message


def test_by_default_a_call_passes_unchanged_and_is_reported(client, gate, endpoint, caplog):
    caplog.set_level(logging.INFO, "ambiguity_lab")
    decisions = []
    wrapped = wrap_openai(client, gate, on_decision=decisions.append)
    assert wrapped.chat.completions.create(**CALL, seed=1).choices[0].message.content == ANSWER
    assert endpoint.requests == [CALL | {"seed": 1}]
    assert [decision.action for decision in decisions] == ["ask"]
    assert [r.message for r in caplog.records if r.name == "ambiguity_lab"] == [
        "ask (critical_gap)"
    ]


def test_the_original_client_is_left_alone(client, guarded):
    assert isinstance(guarded, OpenAI)
    assert reply_to(client, *CALL["messages"]).content == ANSWER


def test_a_question_comes_as_a_well_formed_completion(guarded, endpoint):
    completion = guarded.chat.completions.create(**CALL, n=2)
    ChatCompletion.model_validate(completion.to_dict())
    assert [(c.index, c.message.content, c.finish_reason) for c in completion.choices] == [
        (0, QUESTION, "stop"),
        (1, QUESTION, "stop"),
    ]
    assert completion.ambiguity_lab == {"action": "ask", "reason": "critical_gap"}
    assert (completion.model, completion.usage.total_tokens, endpoint.requests) == ("m", 0, [])


def test_a_question_comes_as_a_well_formed_stream(guarded, endpoint):
    options = {"stream": True, "stream_options": {"include_usage": True}}
    with guarded.chat.completions.create(**CALL, **options) as stream:
        assert isinstance(stream, Stream)
        first, last, usage = (ChatCompletionChunk.model_validate(c.to_dict()) for c in stream)
    assert (first.choices[0].delta.role, first.choices[0].delta.content) == ("assistant", QUESTION)
    assert last.choices[0].finish_reason == "stop"
    assert (usage.choices, usage.usage.total_tokens, endpoint.requests) == ([], 0, [])


def test_every_way_to_a_completion_is_gated(guarded, endpoint):
    with guarded.chat.completions.stream(**CALL) as stream:
        completions = [stream.get_final_completion()]
    with guarded.with_streaming_response.chat.completions.create(**CALL) as response:
        completions.append(response.parse())
    completions.append(guarded.chat.completions.with_raw_response.create(**CALL).parse())
    completions.append(guarded.with_options(timeout=5).copy().chat.completions.create(**CALL))
    assert [c.choices[0].message.content for c in completions] == [QUESTION] * 4
    assert endpoint.requests == []


def test_a_structured_call_gets_the_question_as_a_refusal(guarded):
    class Refund(pydantic.BaseModel):
        amount: float

    message = guarded.chat.completions.parse(**CALL, response_format=Refund).choices[0].message
    assert (message.parsed, message.refusal) == (None, QUESTION)
    assert reply_to(guarded, *CALL["messages"], message, user("$20")).content == ANSWER


@pytest.mark.parametrize("session", [None, "chat-1"])
def test_the_answers_let_the_request_through(client, gate, endpoint, session):
    guarded = wrap_openai(client, gate, intercept=True, session=session)
    messages = [{"role": "system", "content": "You are a support agent."}]
    for text in ("Refund my order", "4471", "$20"):
        messages.append(user(text))
        messages.append(reply_to(guarded, *messages))
    said = [message.content for message in messages[2::2]]
    assert said == ["Which order should I refund?", QUESTION, ANSWER]
    assert [len(request["messages"]) for request in endpoint.requests] == [6]


@pytest.mark.parametrize("policy", [{"mode": "auto"}, {"ask_friction": 99}])
def test_a_held_turn_carries_its_question(client, refund_policy, endpoint, policy):
    gate = Gate(policy=Policy(actions=refund_policy.actions, **policy))
    completion = wrap_openai(client, gate, intercept=True).chat.completions.create(**CALL)
    assert completion.choices[0].message.content == QUESTION
    assert (completion.ambiguity_lab["action"], endpoint.requests) == ("hold", [])


def test_a_hold_with_no_question_gets_a_notice(client):
    guarded = wrap_openai(client, Gate(policy=Policy(hold_unreadable=True)), intercept=True)
    assert "another way" in reply_to(guarded, user("Объясни, как работает фотосинтез")).content


def test_an_optional_question_is_put_only_within_a_session(client):
    gate = Gate(policy=Policy(ambiguity_floor=0, dimension_floor=0, ask_friction=0))
    turn = user("Explain inflation.")
    assert reply_to(wrap_openai(client, gate, intercept=True), turn).content == ANSWER
    assert "?" in reply_to(wrap_openai(client, gate, intercept=True, session="s"), turn).content


@pytest.mark.parametrize(
    "last",
    [
        {"role": "tool", "tool_call_id": "1", "content": "Delete those"},
        user([{"type": "tool_result", "tool_use_id": "1", "content": "Delete those"}]),
        user([{"type": "image_url", "image_url": {"url": "data:,"}}]),
        {"role": "assistant", "content": "Let me"},
    ],
)
def test_a_turn_that_the_user_did_not_write_is_not_gated(client, gate, last):
    decisions = []
    guarded = wrap_openai(client, gate, intercept=True, on_decision=decisions.append)
    assert (reply_to(guarded, *CALL["messages"], last).content, decisions) == (ANSWER, [])


def test_a_closing_system_note_does_not_hide_the_turn(guarded):
    note = {"role": "developer", "content": "Be brief."}
    assert reply_to(guarded, *CALL["messages"], note).content == QUESTION


def test_wrapping_again_keeps_the_first_gate(guarded, endpoint):
    watched = []
    twice = wrap_openai(guarded, Gate(mode="observe"), on_decision=watched.append)
    for client in (twice, twice.with_options(timeout=5)):
        assert reply_to(client, *CALL["messages"]).content == QUESTION
    assert (len(watched), endpoint.requests) == (2, [])


def test_a_call_for_a_json_object_gets_the_question_as_one(guarded):
    call = CALL | {"response_format": {"type": "json_object"}}
    message = guarded.chat.completions.create(**call).choices[0].message
    assert json.loads(message.content)["ambiguity_lab"]["question"] == message.refusal == QUESTION
    asked = {"role": "assistant", "content": message.content}
    assert reply_to(guarded, *CALL["messages"], asked, user("$20")).content == ANSWER


def test_an_async_listener_runs_on_a_sync_client(client, gate, run_async):
    heard = []

    async def hear(decision):
        await asyncio.sleep(0)
        heard.append(decision.action)

    async def talk():
        wrapped = wrap_openai(client, gate, on_decision=hear)
        await asyncio.to_thread(reply_to, wrapped, *CALL["messages"])

    run_async(talk())
    assert heard == ["ask"]


def test_a_failed_check_stops_a_call_only_under_interception(client, guarded, caplog):
    too_long = user("x" * 200_001)
    observing = wrap_openai(client, Gate(mode="observe"), intercept=True)
    assert reply_to(wrap_openai(client, Gate()), too_long).content == ANSWER
    assert reply_to(observing, too_long).content == ANSWER
    assert caplog.text.count("goes through unchecked") == 2
    with pytest.raises(InputError, match="the limit is 200,000"):
        reply_to(guarded, too_long)


def test_a_real_stream_passes_through(guarded, endpoint):
    chunk = {"id": "real", "choices": [{"index": 0, "delta": {"content": "Rain"}}]}
    events = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode()
    endpoint.replies = [endpoint.sends(events, 200, "text/event-stream")]
    stream = guarded.chat.completions.create(
        model="m", messages=[user("Explain rain.")], stream=True
    )
    assert [chunk.choices[0].delta.content for chunk in stream] == ["Rain"]


def test_an_async_client(endpoint, gate, run_async):
    reported = []

    async def report(decision):
        reported.append(decision.action)

    async def talk():
        async with AsyncOpenAI(base_url=endpoint.url, api_key="test") as client:
            chat = wrap_openai(client, gate, intercept=True, on_decision=report).chat.completions
            asked = (await chat.create(**CALL)).choices[0].message
            stream = await chat.create(**CALL, stream=True)
            assert isinstance(stream, AsyncStream)
            streamed = "".join([chunk.choices[0].delta.content or "" async for chunk in stream])
            done = await chat.create(model="m", messages=[*CALL["messages"], asked, user("$20")])
            return asked.content, streamed, done.choices[0].message.content

    assert run_async(talk()) == (QUESTION, QUESTION, ANSWER)
    assert reported == ["ask", "ask", "proceed"]


def test_slow_checks_block_neither_the_event_loop_nor_each_other(endpoint, run_async):
    calls = 20
    all_waiting = threading.Barrier(calls, timeout=20)

    class Waits:
        name = "waits"

        def score(self, analysis, turns):
            all_waiting.wait()
            return {"goal": 0, "output_format": 0, "scope": 0, "constraints": 0}

    decisions = []

    async def talk():
        async with AsyncOpenAI(base_url=endpoint.url, api_key="test") as client:
            wrapped = wrap_openai(client, Gate(scorer=Waits()), on_decision=decisions.append)
            await asyncio.gather(*(wrapped.chat.completions.create(**CALL) for _ in range(calls)))

    run_async(talk())
    assert [decision.scorer for decision in decisions] == [("waits", None)] * calls


def test_bad_arguments(client, gate):
    with pytest.raises(InputError, match="client must be an OpenAI"):
        wrap_openai("client", gate)
    with pytest.raises(InputError, match="session must be"):
        wrap_openai(client, gate, session=41)
