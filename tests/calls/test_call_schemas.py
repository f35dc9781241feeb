"""Tools' schemas as hosts have them, and calls that a model got wrong."""

import json
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import Gate, InputError
from calling import call, check, kinds, ran, tool

SCHEMA = {
    "type": "object",
    "$defs": {
        "Size": {"enum": ["small", "large"]},
        "Item": {
            "type": "object",
            "properties": {"sku": {"type": "string"}, "size": {"$ref": "#/$defs/Size"}},
            "required": ["sku"],
            "additionalProperties": False,
        },
    },
    "properties": {
        "items": {"type": "array", "items": {"$ref": "#/$defs/Item"}, "minItems": 1},
        "copies": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "null"}]},
    },
    "required": ["items", "copies"],
}
FORMS = {
    "chat": {"type": "function", "function": {"name": "buy", "parameters": SCHEMA}},
    "responses": {"type": "function", "name": "buy", "parameters": SCHEMA},
    "anthropic": {"name": "buy", "input_schema": SCHEMA},
    "mcp": {"name": "buy", "inputSchema": SCHEMA},
}
SAID = "U: Buy a large AB-12. Maybe 12 copies."


@pytest.mark.parametrize("form", FORMS)
def test_every_providers_schema_is_read(form):
    proposed = call("buy", items=[{"sku": "AB-12", "size": "large"}], copies=None)
    decision = check(proposed, SAID, tools=[FORMS[form]])
    assert decision.may_proceed
    assert [argument.path for argument in decision.arguments] == ["items[0].sku", "items[0].size"]


@pytest.mark.parametrize(
    ("arguments", "action", "problem", "path"),
    [
        ({"items": [], "copies": None}, "ask", "absent", "items"),
        ({"items": [{"size": "large"}], "copies": None}, "ask", "absent", "items[0].sku"),
        (
            {"items": [{"sku": "AB-12", "size": "huge"}], "copies": None},
            "ask",
            "member",
            "items[0].size",
        ),
        ({"items": [{"sku": "AB-12"}], "copies": 12}, "ask", "range", "copies"),
        ({"items": "AB-12", "copies": None}, "hold", "type", "items"),
        ({"items": [{"sku": "AB-12", "x": 1}], "copies": None}, "hold", "undeclared", "items[0].x"),
        ({"items": [{"sku": "AB-12"}], "copies": float("nan")}, "hold", "type", "copies"),
        ('{"items": [', "hold", "arguments", None),
        ("[1]", "hold", "arguments", None),
        (reduce(lambda inner, _: {"a": inner}, range(5000), {}), "hold", "size", None),
        ({"a": list(range(2001))}, "hold", "size", None),
    ],
    ids=range(11),
)
def test_arguments_that_do_not_fit(arguments, action, problem, path):
    decision = check({"name": "buy", "arguments": arguments}, SAID, tools=[FORMS["chat"]])
    assert (decision.action, decision.gaps[0].problem, decision.gaps[0].path) == (
        action,
        problem,
        path,
    )
    assert bool(decision.questions) == (action == "ask")
    assert decision.gaps[0].message in decision.feedback
    json.dumps(decision.to_dict(), allow_nan=False)


def test_an_unknown_tool_is_held_and_the_model_is_told_of_the_others():
    decision = check(call("purchase"), SAID, tools=[FORMS["chat"]])
    assert (decision.action, decision.reason, kinds(decision)) == (
        "hold",
        "invalid_call",
        ["unknown_tool"],
    )
    assert "Use one of buy." in decision.feedback


def test_a_schema_that_refers_to_itself_or_elsewhere_says_nothing():
    loop = {"anyOf": [{"$ref": "#/properties/sku"}] * 9, "allOf": [{"$ref": "other.json"}]}
    tools = [{"name": "buy", "input_schema": {"properties": {"sku": loop}}}]
    assert check(call("buy", sku="AB-12"), SAID, tools=tools).may_proceed


@pytest.mark.parametrize(
    ("name", "annotations", "stakes", "is_stopped"),
    [
        ("get_order", None, "harmless", True),
        ("OrderSearch", None, "harmless", True),
        ("mcp__shop__update_order", None, "reversible", True),
        ("make_payment", None, "irreversible", True),
        ("find_and_delete", None, "irreversible", True),
        ("frobnicate", None, "reversible", True),
        ("frobnicate", {}, "irreversible", True),
        ("get_order", {"destructiveHint": True}, "irreversible", True),
        ("frobnicate", {"readOnlyHint": True}, "harmless", False),
        ("transfer_to_human_agents", None, "harmless", False),
    ],
)
def test_stakes_come_from_the_annotations_or_else_the_name(name, annotations, stakes, is_stopped):
    tools = (
        None
        if annotations is None
        else [{"name": name, "inputSchema": {}, "annotations": annotations}]
    )
    decision = check(call(name, order_id="9999"), "U: See to my order.", tools=tools)
    assert (decision.stakes, not decision.may_proceed) == (stakes, is_stopped)


@pytest.mark.parametrize(
    "options",
    [
        {"call": None},
        {"call": {}},
        {"context": "Hi"},
        {"tools": 3},
        {"today": "soon"},
        {"answers": ["yes"]},
        {"session": 3},
    ],
)
def test_a_hosts_own_bad_input_raises(options):
    with pytest.raises(InputError):
        Gate().check_call(**{"call": call("buy")} | options)


ALPHABET = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
IDENTIFIERS = st.from_regex(r"\A(?:[A-Z]{2}-[0-9]{3,6}|[0-9]{4,9}|[A-Z0-9]{6}|[a-z]{4}_[0-9]{4})\Z")
SUMS = st.from_regex(r"\A[1-9][0-9]{0,4}(?:\.[0-9]{2})?\Z")
SETTINGS = [
    lambda order, amount: [f"U: Refund ${amount} on order {order}."],
    lambda order, amount: [
        f"U: Order {order} came broken.",
        f"A: Shall I refund ${amount}?",
        "U: Yes",
    ],
    lambda order, amount: [
        "U: Refund my order in full.",
        ran(call("get_orders"), [{"order_id": order, "total": float(amount)}]),
    ],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(IDENTIFIERS, SUMS, st.sampled_from(SETTINGS), st.booleans(), st.data())
def test_one_changed_character_stops_an_irreversible_call(order, amount, setting, in_sum, data):
    turns = setting(order, amount)
    assert check(call("refund", order_id=order, amount=float(amount)), *turns).may_proceed
    value = amount if in_sum else order
    at = data.draw(st.sampled_from([n for n, c in enumerate(value) if c != "."]))
    others = [c for c in ALPHABET[: 10 if in_sum else None] if c != value[at].upper()]
    changed = value[:at] + data.draw(st.sampled_from(others)) + value[at + 1 :]
    order, amount = (order, changed) if in_sum else (changed, amount)
    assert not check(call("refund", order_id=order, amount=float(amount)), *turns).may_proceed


WORDS = "no yes keep only delete $5 2 May 3rd 9:30 the second one ? a.log A-1".split()
WORDS += ["\n", "\ud800", "İ", "😀", "1e999"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
KEYS = st.sampled_from(
    "id amount date time name body type enum anyOf items default $ref _ 0".split()
)
JSON = st.recursive(
    TEXTS | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
TURNS = st.tuples(st.sampled_from(["U: ", "A: ", "S: "]), TEXTS).map("".join) | JSON.map(
    lambda result: ran(call("get"), result)
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, JSON), st.dictionaries(KEYS, JSON), st.lists(TURNS, max_size=5))
def test_whatever_a_model_writes_gets_a_decision(arguments, properties, turns):
    tools = [tool("delete", {"type": "object", "properties": properties})]
    decision = check({"name": "delete", "arguments": arguments}, *turns, tools=tools)
    assert decision.may_proceed == (not decision.gaps) == (decision.feedback is None)
    json.dumps(decision.to_dict(), allow_nan=False)
