"""The routes under /v1. Each is one of the gate's methods, with its keywords as fields."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ...gate.caller import check_names
from ...gate.gate import Gate
from ...gate.policy_form import table
from ...resolution.analyze import analyze
from ...resources import read_json

#: The JSON Schema of each field of a request, and of each reply.
_SCHEMAS = read_json("gate/service.schemas.json", {"fields": dict, "replies": dict})
FIELDS: dict[str, dict[str, Any]] = _SCHEMAS["fields"]
REPLIES: dict[str, dict[str, Any]] = _SCHEMAS["replies"]


class Route(NamedTuple):
    method: str
    path: str
    summary: str
    #: Takes the gate and the fields.
    run: Callable[..., Any]
    fields: tuple[str, ...]
    #: The name of the reply's schema.
    reply: str
    required: str | None = None


def _analyze(gate: Gate, tenant: Any = None, rules: Any = None, **given: Any) -> object:
    """`rules` is laid over those of the tenant's policy."""
    check_names(None, tenant)
    own = gate._policy.for_tenant(tenant).rule_set
    if isinstance(rules, dict):
        own = replace(own, **table("rules", rules, ("base", "disabled", "profile")))
    elif rules is not None:
        own = replace(own, base=rules)
    return analyze(**given, rules=own)


def _forget(gate: Gate, **whose: Any) -> object:
    gate.forget(**whose)
    return {"forgotten": True}


def _observations(gate: Gate, **whose: Any) -> Iterator[list[dict[str, Any]]]:
    """The record in batches, of which the first is read at once, so that a failure has a status."""
    rows = (observation.to_dict() for observation in gate.observations(**whose))
    first = list(islice(rows, _BATCH_ROWS))

    def batches(batch: list[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
        while batch:
            yield batch
            batch = list(islice(rows, _BATCH_ROWS))

    return batches(first)


_BATCH_ROWS = 500
_WHO = ("session", "tenant", "user")
_READ = ("text", "context", "attachments", "answers")
_SPAN = ("tenant", "all_tenants", "days")

ROUTES = (
    Route(
        "POST",
        "/v1/check",
        "Should the agent act on this instruction, ask first, or hold?",
        Gate.check,
        (*_READ, *_WHO, "request_id"),
        "Decision",
        required="text",
    ),
    Route(
        "POST",
        "/v1/check-call",
        "Should the agent make this tool call, ask first, or hold?",
        Gate.check_call,
        ("call", "context", "tools", "today", "answers", "session", "tenant", "request_id"),
        "CallDecision",
        required="call",
    ),
    Route(
        "POST",
        "/v1/analyze",
        "Read an instruction by the tenant's rules, and keep nothing",
        _analyze,
        (*_READ, "preferences", "rules", "tenant"),
        "Analysis",
        required="text",
    ),
    Route(
        "POST", "/v1/forget", "Drop a session, or a user's preferences", _forget, _WHO, "Forgotten"
    ),
    Route("GET", "/v1/preferences", "What has been learned", Gate.preferences, _WHO, "Preferences"),
    Route("GET", "/v1/report", "Counts over the record", Gate.report, _SPAN, "Report"),
    Route("GET", "/v1/observations", "The record, oldest first", _observations, _SPAN, "Record"),
)
