"""Write conversations, tools and calls briefly."""

import json
from itertools import count

from ambiguity_lab import Gate, Policy

_ROLES = {"U": "user", "A": "assistant", "S": "system"}
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def call(name, /, **arguments):
    return {"name": name, "arguments": arguments}


def ran(proposed, result):
    """A call that was made, and what it gave."""
    return proposed, result


def talk(*turns):
    """Messages from lines such as "U: Hello", and from `ran`."""
    messages, ids = [], count(1)
    for turn in turns:
        if isinstance(turn, str):
            messages.append({"role": _ROLES[turn[0]], "content": turn[3:]})
            continue
        (proposed, result), identity = turn, f"c{next(ids)}"
        function = {"name": proposed["name"], "arguments": json.dumps(proposed["arguments"])}
        calls = [{"id": identity, "type": "function", "function": function}]
        content = result if isinstance(result, str) else json.dumps(result)
        messages.append({"role": "assistant", "content": None, "tool_calls": calls})
        messages.append({"role": "tool", "tool_call_id": identity, "content": content})
    return messages


def schema(shape):
    """A type, a tuple of members, a list of one shape, or a dict in which "key?" is optional."""
    if isinstance(shape, type):
        return {"type": _TYPES[shape]}
    if isinstance(shape, tuple):
        return {"type": "string", "enum": list(shape)}
    if isinstance(shape, list):
        return {"type": "array", "items": schema(shape[0])}
    if "type" in shape:
        return shape
    properties = {key.rstrip("?"): schema(inner) for key, inner in shape.items()}
    return {
        "type": "object",
        "properties": properties,
        "required": [k for k in shape if k[-1] != "?"],
    }


def tool(name, shape, description=""):
    function = {"name": name, "description": description, "parameters": schema(shape)}
    return {"type": "function", "function": function}


def check(proposed, *turns, tools=None, policy=None, **options):
    gate = Gate(policy=policy and Policy(**policy))
    return gate.check_call(proposed, context=talk(*turns), tools=tools, **options)


def kinds(decision):
    return [gap.kind for gap in decision.gaps]
