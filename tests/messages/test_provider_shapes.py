import json
from pathlib import Path

import pytest

from ambiguity_lab import Gate, InputError, Policy, analyze
from ambiguity_lab.messages import (
    Call,
    Tool,
    Turn,
    as_message,
    read_call,
    read_conversation,
    read_tools,
)
from ambiguity_lab.messages.dialogue import spoken

ARGS, DATA = {"path": "a"}, {"order_id": "4471"}
ARGS_TEXT, DATA_TEXT = json.dumps(ARGS), json.dumps(DATA)
ASKS, THANKS = {"role": "user", "content": "Remove a"}, {"role": "user", "content": "Thanks"}
CHAT_CALL = {"id": "c1", "type": "function", "function": {"name": "rm", "arguments": ARGS_TEXT}}
TOOL_USE = {"type": "tool_use", "id": "c1", "name": "rm", "input": ARGS}
ITEM = {
    "type": "function_call",
    "id": "fc_9",
    "call_id": "c1",
    "name": "rm",
    "arguments": ARGS_TEXT,
}
VERCEL = {"type": "tool-call", "toolCallId": "c1", "toolName": "rm", "input": ARGS}
CHAIN = [
    {"type": "human", "content": "Remove a"},
    {"type": "ai", "content": [TOOL_USE], "tool_calls": [{"name": "rm", "args": ARGS, "id": "c1"}]},
    {"type": "tool", "content": DATA_TEXT, "tool_call_id": "c1"},
    {"type": "human", "content": "Thanks"},
]
CLASSES = {"human": "HumanMessage", "ai": "AIMessage", "tool": "ToolMessage"}
MCP_RESULT = {"content": [{"type": "text", "text": "ok"}], "structuredContent": DATA}


class Model:
    def __init__(self, fields):
        self.model_dump = lambda: fields


def said(role, *parts, key="content"):
    return {"role": role, key: list(parts)}


SHAPES = {
    "chat": [
        ASKS,
        {"role": "assistant", "content": None, "tool_calls": [CHAT_CALL]},
        {"role": "tool", "tool_call_id": "c1", "content": DATA_TEXT},
        THANKS,
    ],
    "responses": [
        {"type": "message"} | said("user", {"type": "input_text", "text": "Remove a"}),
        {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": "Hm"}]},
        ITEM,
        {"type": "function_call_output", "call_id": "c1", "output": DATA_TEXT},
        THANKS,
    ],
    "anthropic": [
        ASKS,
        said("assistant", {"type": "thinking", "thinking": "Hm"}, TOOL_USE),
        said(
            "user",
            {
                "type": "tool_result",
                "tool_use_id": "c1",
                "content": [{"type": "text", "text": DATA_TEXT}],
            },
            {"type": "text", "text": "Thanks"},
        ),
    ],
    "mcp": [ASKS, ITEM, {"role": "tool", "tool_call_id": "c1", "content": MCP_RESULT}, THANKS],
    "langchain": [*map(Model, CHAIN)],
    "langchain dicts": [{"type": message["type"], "data": message} for message in CHAIN],
    "langchain dumps": [{"lc": 1, "id": ["x", CLASSES[m["type"]]], "kwargs": m} for m in CHAIN],
    "langchain pairs": [("human", "Remove a"), *CHAIN[1:3], ("user", "Thanks")],
    "vercel": [
        ASKS,
        said("assistant", VERCEL),
        said(
            "tool",
            {"type": "tool-result", "toolCallId": "c1", "output": {"type": "json", "value": DATA}},
        ),
        THANKS,
    ],
    "vercel ui": [
        said("user", {"type": "text", "text": "Remove a"}, key="parts"),
        said(
            "assistant",
            {"type": "step-start"},
            {"type": "tool-rm", "toolCallId": "c1", "state": "done", "input": ARGS, "output": DATA},
            key="parts",
        ),
        THANKS,
    ],
    "opentelemetry": [
        said("user", {"type": "text", "content": "Remove a"}, key="parts"),
        said(
            "assistant",
            {"type": "tool_call", "id": "c1", "name": "rm", "arguments": ARGS},
            key="parts",
        ),
        said("tool", {"type": "tool_call_response", "id": "c1", "response": DATA}, key="parts"),
        THANKS,
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_turns(shape):
    turns = read_conversation(SHAPES[shape])
    assert [turn._replace(position=None) for turn in turns] == [
        Turn("user", "Remove a"),
        Turn("assistant", "", calls=(Call("c1", "rm", ARGS),)),
        Turn("tool", DATA_TEXT, call_id="c1"),
        Turn("user", "Thanks"),
    ]
    assert (turns[0].position, turns[-1].position) == (0, len(SHAPES[shape]) - 1)
    assert list(map(as_message, turns)) == [
        message | {"content": message["content"] or ""} for message in SHAPES["chat"]
    ]


@pytest.mark.parametrize(
    "call",
    [
        CHAT_CALL,
        ITEM,
        Model(TOOL_USE),
        VERCEL,
        {"name": "rm", "args": ARGS, "id": "c1", "type": "tool_call"},
        {"jsonrpc": "2.0", "id": "c1", "params": {"name": "rm", "arguments": ARGS}},
        {"tool_name": "rm", "tool_input": ARGS, "tool_use_id": "c1"},
    ],
)
def test_every_form_of_a_call(call):
    assert read_call(call) == Call("c1", "rm", ARGS)


@pytest.mark.parametrize(
    ("given", "read"), [(None, {}), ("", {}), ('{"a": ', '{"a": '), ("[" * 999, "[" * 999)]
)
def test_arguments_that_are_absent_are_empty_and_malformed_ones_are_kept(given, read):
    assert read_call({"name": "rm", "arguments": given}).arguments == read


def test_a_custom_tools_text_is_its_input():
    call = {"type": "custom", "custom": {"name": "sh", "input": "ls"}}
    assert read_call(call).arguments == {"input": "ls"}


def test_every_form_of_a_tool():
    schema = {"type": "object"}
    named = {"name": "rm", "description": "Remove"}
    tools = [
        {"type": "function", "function": named | {"parameters": schema}},
        {"type": "web_search"},
        {"type": "namespace", "name": "fs", "tools": [named | {"parameters": schema}]},
        named | {"input_schema": schema},
    ]
    assert read_tools(tools) == [Tool("rm", "Remove", schema)] * 3
    listing = {"tools": [named | {"inputSchema": schema, "annotations": {"read_only_hint": True}}]}
    assert read_tools(listing) == [Tool("rm", "Remove", schema, {"readOnlyHint": True})]
    assert read_tools({"rm": {"parameters": {"jsonSchema": schema}}}) == [Tool("rm", "", schema)]


@pytest.mark.parametrize(
    ("read", "value", "message"),
    [
        (read_call, "rm", "must be an object"),
        (read_call, {"arguments": {}}, "name of its tool"),
        (read_tools, "rm", "must be a list"),
        (read_tools, [{"name": "rm", "parameters": 5}], r"tools\[0\]: the schema"),
        (read_conversation, [{"role": "assistant", "tool_calls": 5}], "must be a list"),
        (read_conversation, [{"type": "message", "content": "Hi"}], "role must be"),
    ],
)
def test_a_hosts_mistake_is_named(read, value, message):
    with pytest.raises(InputError, match=message):
        read(value)


def test_many_steps_do_not_push_the_users_words_out():
    steps = [{"role": "assistant", "content": "Looking."}, {"role": "tool", "content": "none"}] * 12
    context = [{"role": "user", "content": "Look at lease.pdf"}, *steps]
    assert [turn.role for turn in spoken(read_conversation(context))][:2] == ["user", "tool"]
    assert len(spoken(read_conversation(context))) == 5
    assert analyze("Summarize the lease.", context=context).may_proceed


@pytest.mark.parametrize("result", [DATA_TEXT, {"orderId": 4471}, [{"order": "4471"}]])
def test_a_value_in_a_json_result_is_seen(result):
    gate = Gate(policy=Policy.load(Path(__file__).parents[2] / "examples/refund-policy.toml"))
    context = [{"role": "user", "content": "Find my purchase"}, {"role": "tool", "content": result}]
    assert gate.check("Refund it in full", context=context).may_proceed
