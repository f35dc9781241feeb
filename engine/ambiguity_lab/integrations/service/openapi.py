"""The service's OpenAPI document, made from its routes."""

from typing import Any

from ...gate.intent import IntentSpec
from ...version import VERSION
from .refusal import CODES
from .routes import FIELDS, REPLIES, ROUTES, Route

_ABOUT = "Should an AI agent act, or ask first? Act only on a 200 whose may_proceed is true."


def document(*, keyed: bool) -> dict[str, Any]:
    paths = {route.path: {route.method.lower(): _operation(route)} for route in ROUTES}
    unavailable = {"503": _reply("The store is away.", "Error")}
    for path, summary, responses in (
        (
            "/health",
            "Whether the store answers",
            {"200": _reply("It does.", "Health")} | unavailable,
        ),
        ("/live", "Whether the process answers", {"200": _reply("It does.", "Health")}),
        ("/metrics", "Prometheus metrics", {"200": {"description": "In the text format."}}),
    ):
        operation = {"operationId": path[1:], "summary": summary, "responses": responses}
        paths[path] = {"get": operation | {"security": []}}
    intent_spec = {k: v for k, v in IntentSpec.json_schema().items() if k not in ("$schema", "$id")}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ambiguity Lab", "description": _ABOUT, "version": VERSION},
        "paths": paths,
        "security": [{"key": []}] if keyed else [],
        "components": {
            "schemas": REPLIES | {"IntentSpec": intent_spec},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route) -> dict[str, Any]:
    responses = {"200": _reply(route.summary, route.reply)}
    for code, (status, meaning) in CODES.items():
        responses[str(status.value)] = _reply(f"{code}: {meaning}", "Error")
    operation: dict[str, Any] = {
        "operationId": route.path.rpartition("/")[2].replace("-", "_"),
        "summary": route.summary,
        "responses": responses,
    }
    if route.method == "GET":
        parameters = [{"name": n, "in": "query", "schema": FIELDS[n]} for n in route.fields]
        return operation | {"parameters": parameters}
    schema = {
        "type": "object",
        "properties": {name: FIELDS[name] for name in route.fields},
        "required": [route.required] if route.required else [],
        "additionalProperties": False,
    }
    return operation | {"requestBody": {"required": True, **_json(schema)}}


def _reply(description: str, schema: str) -> dict[str, Any]:
    return {"description": description, **_json({"$ref": f"#/components/schemas/{schema}"})}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
