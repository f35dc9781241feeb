"""Tool calls, and the definitions of tools."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from .plain import decoded, first, plain

#: Keys under which a provider keeps the name, with the arguments or the schema.
_INNER = ("function", "custom", "params", "functionCall", "function_call", "toolInvocation")
_SCHEMAS = ("parameters", "input_schema", "inputSchema", "parameters_json_schema")


class Call(NamedTuple):
    """`arguments` is a dict, unless the model wrote something else: then it is what it wrote."""

    id: str
    name: str
    arguments: Any


class Tool(NamedTuple):
    """`annotations` are MCP's hints, such as "readOnlyHint". Other providers' tools have None."""

    name: str
    description: str
    schema: Mapping[str, Any]
    annotations: Mapping[str, Any] | None = None


def read_call(call: object) -> Call:
    """A call in any provider's form. The free text of a custom tool becomes its "input"."""
    if isinstance(call, Call):
        return call
    fields = _fields(call, 'a call must be an object such as {"name": "...", "arguments": {...}}')
    name = first(fields, "name", "toolName", "tool_name")
    if not isinstance(name, str):
        raise InputError("a call must have the name of its tool")
    arguments = first(fields, "arguments", "args", "input", "tool_input")
    if fields.get("type") in ("custom", "custom_tool_call"):
        arguments = {"input": arguments}
    elif isinstance(arguments, str):
        arguments = decoded(arguments) if arguments.strip() else {}
    identity = first(fields, "call_id", "toolCallId", "tool_call_id", "tool_use_id", "id")
    return Call(
        "" if identity is None else str(identity), name, {} if arguments is None else arguments
    )


def read_tools(tools: object) -> list[Tool]:
    """A list of tools, MCP's listing of them, or a dict of them by name."""
    tools = plain(tools)
    if isinstance(tools, Mapping):
        by_name = all(isinstance(tool, Mapping) for tool in tools.values())
        listed = [{"name": name, **tool} for name, tool in tools.items()] if by_name else None
        tools = tools.get("tools", listed)
    elif tools is None:
        return []
    if not isinstance(tools, list | tuple):
        raise InputError("tools must be a list of tool definitions")
    found = []
    for index, tool in enumerate(tools):
        try:
            found += _read_tool(tool)
        except InputError as error:
            raise InputError(f"tools[{index}]: {error}") from None
    return found


def _read_tool(tool: Any) -> list[Tool]:
    if isinstance(tool, Tool):
        return [tool]
    if (model := getattr(tool, "tool_call_schema", None)) is not None:  # LangChain's.
        schema = model if isinstance(model, Mapping) else model.model_json_schema()
        return [Tool(tool.name, tool.description, schema)]
    fields = _fields(tool, "a tool must be an object with a name")
    if group := first(fields, "tools", "functionDeclarations", "function_declarations"):
        return read_tools(group)
    if not isinstance(name := fields.get("name"), str):
        if fields.get("type") in (None, "function", "custom"):
            raise InputError("the tool has no name")
        return []  # One that the provider runs itself, such as a web search.
    schema = first(fields, *_SCHEMAS) or {}
    if not isinstance(schema, Mapping):
        raise InputError(f"the schema of {name!r:.40} must be an object")
    hints = plain(fields.get("annotations"))
    if "annotations" in fields or "inputSchema" in fields:
        given = hints.items() if isinstance(hints, Mapping) else ()
        hints = {_camel(key): hint for key, hint in given if hint is not None}
    return [
        Tool(name, str(fields.get("description") or ""), schema.get("jsonSchema", schema), hints)
    ]


def _fields(value: object, refusal: str) -> Mapping[str, Any]:
    fields = plain(value)
    if not isinstance(fields, Mapping):
        raise InputError(f"{refusal}, not {type(value).__name__}")
    inner = plain(first(fields, *_INNER))
    return {**fields, **inner} if isinstance(inner, Mapping) else fields


def _camel(key: object) -> str:
    return re.sub("_(.)", lambda letter: letter[1].upper(), str(key))
