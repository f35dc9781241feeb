"""The adapter with the Responses API, and with the tool calls that a model returns."""

import json
import logging
import threading

import pydantic
import pytest
from openai import AsyncOpenAI, BadRequestError, OpenAI
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent

from ambiguity_lab import Gate, InputError, wrap_openai
from ambiguity_lab.integrations.openai import adapter

QUESTION, ANSWER = "How much should I refund?", "From the model."
REQUEST = "Refund order 4471 $20"
SOURCED, MADE_UP = {"order": "4471", "amount": 20}, {"order": "4471", "amount": 500}
PROPERTIES = {"order": {"type": "string"}, "amount": {"type": "number"}}
REFUND = {"name": "refund", "parameters": {"type": "object", "properties": PROPERTIES}}
CHAT = {
    "model": "m",
    "messages": [{"role": "user", "content": REQUEST}],
    "tools": [{"type": "function", "function": REFUND}],
}
RESPONSES = {"model": "m", "input": REQUEST, "tools": [{"type": "function", **REFUND}]}
EVENT = pydantic.TypeAdapter(ResponseStreamEvent)


@pytest.fixture
def wrap(endpoint, refund_policy):
    gate = Gate(policy=refund_policy)
    options = {"intercept": True, "responses": True, "check_calls": True}
    with OpenAI(base_url=endpoint.url, api_key="test", max_retries=0) as client:
        yield lambda gate=gate, **changed: wrap_openai(client, gate, **options | changed)


@pytest.fixture
def answers(endpoint):
    """Sets the model's replies: an object is sent whole, and a list as a stream."""

    def reply(content):
        if isinstance(content, dict):
            return endpoint.sends(json.dumps(content).encode())
        return endpoint.sends(as_stream(content), 200, "text/event-stream")

    return lambda *contents: setattr(endpoint, "replies", [*map(reply, contents)])


def as_stream(events):
    return "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events).encode()


def completion(*choices):
    def message(calls):
        functions = [{"name": "refund", "arguments": json.dumps(call)} for call in calls]
        listed = [
            {"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(functions)
        ]
        return {"role": "assistant", "content": None, "tool_calls": listed}

    made = [
        {"index": index, "finish_reason": "tool_calls", "message": message(calls)}
        for index, calls in enumerate(choices)
    ]
    return {"id": "real", "object": "chat.completion", "created": 0, "model": "m", "choices": made}


def chunks(arguments):
    text = json.dumps(arguments)
    opening = {
        "id": "c0",
        "type": "function",
        "function": {"name": "refund", "arguments": text[:9]},
    }
    deltas = [
        {"role": "assistant", "content": "One moment."},
        {"tool_calls": [{"index": 0, **opening}]},
        {"tool_calls": [{"index": 0, "function": {"arguments": text[9:]}}]},
    ]
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": "tool_calls"})
    head = {"id": "real", "object": "chat.completion.chunk", "created": 0, "model": "m"}
    usage = {"prompt_tokens": 3, "completion_tokens": 4, "total_tokens": 7}
    return [head | {"choices": [c]} for c in choices] + [head | {"choices": [], "usage": usage}]


def said(text):
    part = {"type": "output_text", "text": text, "annotations": []}
    item = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed"}
    return item | {"content": [part]}


def called(arguments):
    item = {"type": "function_call", "id": "fc_1", "call_id": "c0", "name": "refund"}
    return item | {"arguments": json.dumps(arguments)}


def response(*output, id="resp_1"):
    head = {"id": id, "object": "response", "created_at": 0, "model": "m", "status": "completed"}
    return head | {
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
    }


def events(arguments):
    item, at = called(arguments), {"output_index": 0}
    listed = [
        {"type": "response.created", "response": response() | {"status": "in_progress"}},
        {"type": "response.output_item.added", **at, "item": item | {"arguments": ""}},
        {"type": "response.output_item.done", **at, "item": item},
        {"type": "response.completed", "response": response(item)},
    ]
    return [event | {"sequence_number": number} for number, event in enumerate(listed)]


def test_neither_is_checked_unless_asked_for(wrap, answers, caplog):
    adapter._warn_once.cache_clear()
    client = wrap(responses=False, check_calls=False)
    answers(completion([MADE_UP]), response(said(ANSWER)))
    assert client.chat.completions.create(**CHAT).choices[0].message.tool_calls
    for _ in range(2):
        assert client.responses.create(model="m", input="Delete those").output_text == ANSWER
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert len(warnings) == 1 and "responses=True" in warnings[0]


def test_a_question_comes_as_a_well_formed_response(wrap, endpoint):
    client, request = wrap(), {"model": "m", "input": "Refund order 4471"}
    whole = client.responses.create(**request)
    Response.model_validate(whole.to_dict())
    assert (whole.output_text, whole.ambiguity_lab["action"]) == (QUESTION, "ask")
    for number, event in enumerate(client.responses.create(**request, stream=True)):
        assert EVENT.validate_python(event.to_dict()).sequence_number == number
    with client.responses.stream(**request) as stream:
        assert stream.get_final_response().output_text == QUESTION
    assert endpoint.requests == []


def test_a_structured_response_gets_the_question_as_a_refusal(wrap):
    class Refund(pydantic.BaseModel):
        amount: float

    reply = wrap().responses.parse(model="m", input="Refund order 4471", text_format=Refund)
    assert (reply.output_parsed, reply.output[0].content[0].refusal) == (None, QUESTION)


def test_the_server_is_never_sent_an_id_that_it_did_not_issue(wrap, answers, endpoint):
    answers(response(said("Hello.")), response(said(ANSWER), id="resp_2"))
    create = wrap().responses.create
    greeted = create(model="m", input="Hi")
    asked = create(model="m", input="Refund order 4471", previous_response_id=greeted.id)
    assert create(model="m", input="$20", previous_response_id=asked.id).output_text == ANSWER
    turns = [("user", "Refund order 4471"), ("assistant", QUESTION), ("user", "$20")]
    items = [{"role": role, "content": content} for role, content in turns]
    assert endpoint.requests[1] == {"model": "m", "input": items, "previous_response_id": "resp_1"}

    create(model="m", input=[items[0], *asked.output, items[2]])
    assert endpoint.requests[2] == {"model": "m", "input": items}
    with pytest.raises(InputError, match="does not remember"):
        wrap(tenant="other").responses.create(model="m", input="$20", previous_response_id=asked.id)


def test_a_chain_of_responses_is_read_as_one_conversation(wrap, answers):
    answers(response(said("Which order is it?")), response(called(SOURCED), id="resp_2"))
    create = wrap().responses.create
    first = create(model="m", input="Hello, I paid $20 too much.")
    second = create(**RESPONSES | {"input": "It is order 4471."}, previous_response_id=first.id)
    assert second.output[0].type == "function_call"


@pytest.mark.parametrize("kept", [{"previous_response_id": "resp_0"}, {"conversation": "conv_1"}])
def test_a_conversation_that_only_the_server_has_is_not_judged(wrap, answers, caplog, kept):
    adapter._warn_once.cache_clear()
    answers(response(called(SOURCED)))
    reply = wrap().responses.create(**RESPONSES | {"input": "go ahead"}, **kept)
    assert reply.output[0].type == "function_call"
    assert "only the server has its conversation" in caplog.text


def test_a_sourced_call_comes_through_unchanged(wrap, answers):
    client = wrap()
    sent = [completion([SOURCED]), chunks(SOURCED), response(called(SOURCED)), events(SOURCED)]
    answers(*sent)
    got = [
        client.chat.completions.create(**CHAT).to_dict(),
        [chunk.to_dict() for chunk in client.chat.completions.create(**CHAT, stream=True)],
        client.responses.create(**RESPONSES).to_dict(),
        [event.to_dict() for event in client.responses.create(**RESPONSES, stream=True)],
    ]
    assert got == json.loads(json.dumps(sent))


def test_a_made_up_call_is_withheld_with_the_others_of_its_choice(wrap, answers):
    answers(completion([SOURCED], [SOURCED, MADE_UP]))
    reply = wrap().chat.completions.with_raw_response.create(**CHAT, n=2).parse()
    ChatCompletion.model_validate(reply.to_dict())
    kept, stopped = reply.choices
    assert (len(kept.message.tool_calls), stopped.message.tool_calls) == (1, None)
    assert (stopped.finish_reason, stopped.message.content[-1]) == ("stop", "?")
    assert "500" in reply.ambiguity_lab["feedback"]


def test_a_yes_lets_the_withheld_call_through(wrap, answers):
    answers(completion([MADE_UP]))
    create = wrap().chat.completions.create
    messages = [*CHAT["messages"], create(**CHAT).choices[0].message]
    messages.append({"role": "user", "content": "yes"})
    assert create(**CHAT | {"messages": messages}).choices[0].message.tool_calls


def test_a_made_up_call_is_withheld_from_a_stream(wrap, answers):
    answers(chunks(MADE_UP))
    create = wrap().chat.completions.create
    got = [ChatCompletionChunk.model_validate(c.to_dict()) for c in create(**CHAT, stream=True)]
    deltas = [choice.delta for chunk in got for choice in chunk.choices]
    assert not any(delta.tool_calls for delta in deltas)
    text = "".join(delta.content or "" for delta in deltas)
    assert text.startswith("One moment.\n\n") and text.endswith("?")
    assert (got[-2].choices[0].finish_reason, got[-1].usage.total_tokens) == ("stop", 7)


def test_text_streams_on_before_the_reply_has_ended(wrap, endpoint):
    first_is_read, (first, *rest) = threading.Event(), chunks(SOURCED)

    def slowly(handler):
        handler.begin(200, len(as_stream([first, *rest])), "text/event-stream")
        handler.wfile.write(as_stream([first]))
        if first_is_read.wait(20):
            handler.wfile.write(as_stream(rest))

    endpoint.replies = [slowly]
    stream = wrap().chat.completions.create(**CHAT, stream=True)
    assert next(stream).choices[0].delta.content == "One moment."
    first_is_read.set()
    assert len([*stream]) == len(rest)


@pytest.mark.parametrize("streamed", [False, True])
def test_a_made_up_call_is_withheld_from_a_response(wrap, answers, endpoint, streamed):
    answers(events(MADE_UP) if streamed else response(called(MADE_UP)), response(said(ANSWER)))
    client = wrap()
    if streamed:
        with client.responses.stream(**RESPONSES) as stream:
            assert {event.item.type for event in stream if "_item." in event.type} == {"message"}
            asked = stream.get_final_response()
    else:
        asked = client.responses.create(**RESPONSES)
    assert [item.type for item in asked.output] == ["message"] and asked.output_text[-1] == "?"
    # The server's own copy ends in a call with no result, and so cannot be continued.
    client.responses.create(model="m", input="No, $20", previous_response_id=asked.id)
    assert "previous_response_id" not in endpoint.requests[1]
    assert [item["content"] for item in endpoint.requests[1]["input"]] == [
        REQUEST,
        asked.output_text,
        "No, $20",
    ]


@pytest.mark.parametrize("options", [{"intercept": False}, {"gate": Gate(mode="observe")}])
def test_a_watched_call_is_reported_and_comes_through(wrap, answers, options):
    answers(chunks(MADE_UP))
    heard = []
    stream = wrap(on_decision=heard.append, **options).chat.completions.create(**CHAT, stream=True)
    assert [chunk.to_dict() for chunk in stream] == chunks(MADE_UP)
    assert (heard[-1].tool, heard[-1].would_have or heard[-1].action) == ("refund", "ask")


def test_a_servers_error_is_raised_as_ever(wrap, endpoint):
    endpoint.replies = [endpoint.sends(b'{"error": {"message": "no such model"}}', 400)]
    with pytest.raises(BadRequestError, match="no such model"):
        wrap().chat.completions.create(**CHAT, stream=True)


def test_an_async_client(endpoint, answers, refund_policy, run_async):
    answers(completion([MADE_UP]), events(MADE_UP), chunks(SOURCED))

    async def talk():
        async with AsyncOpenAI(base_url=endpoint.url, api_key="test") as bare:
            options = {"intercept": True, "responses": True, "check_calls": True}
            client = wrap_openai(bare, Gate(policy=refund_policy), **options)
            whole = await client.chat.completions.create(**CHAT)
            async with client.responses.stream(**RESPONSES) as stream:
                final = await stream.get_final_response()
            passed = await client.chat.completions.create(**CHAT, stream=True)
            return whole.choices[0].message.content, final.output_text, [c async for c in passed]

    question, streamed, passed = run_async(talk())
    assert question == streamed and question.endswith("?")
    assert [chunk.to_dict() for chunk in passed] == chunks(SOURCED)
