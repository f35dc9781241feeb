"""Read a request's fields from its body or its query, within limits."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from starlette.types import Receive

from ...errors import InputError
from ...gate.policy_form import table
from .refusal import Refusal
from .routes import FIELDS, Route

_BODY_SECONDS = 10


async def read_body(headers: Mapping[bytes, bytes], receive: Receive, most_bytes: int) -> bytes:
    """The body, read no further than it takes to know that it is too large."""
    size, parts, more = int(headers.get(b"content-length", 0)), [], True
    received = 0
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more and max(size, received) <= most_bytes:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise Refusal("bad_json", "the body broke off")
                parts.append(message["body"])
                received, more = received + len(parts[-1]), message.get("more_body", False)
    except TimeoutError:
        raise Refusal("too_slow", f"the body took more than {_BODY_SECONDS} seconds") from None
    if max(size, received) > most_bytes:
        raise Refusal("too_large", f"the body is over the limit of {most_bytes:,} bytes")
    return b"".join(parts)


def from_body(route: Route, body: bytes) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal("bad_json", f"the body is not valid JSON: {cause}") from None
    if not isinstance(given, dict):
        raise Refusal("bad_json", f"the body must be a JSON object with {', '.join(route.fields)}")
    return _checked(route, given)


def from_query(route: Route, query: bytes) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, value in parse_qsl(query.decode(errors="replace"), keep_blank_values=True):
        if name in given:
            raise InputError(f"{name!r:.60} stands twice in the query")
        given[name] = value
        if FIELDS.get(name, {}).get("type") in ("number", "boolean"):
            with suppress(ValueError, RecursionError):  # The gate says what it should have been.
                given[name] = json.loads(value.lower())
    return _checked(route, given)


def _checked(route: Route, given: dict[str, Any]) -> dict[str, Any]:
    """The gate checks the values. A null is a field left out."""
    known = table("", given, route.fields)
    fields = {name: value for name, value in known.items() if value is not None}
    if route.required and route.required not in fields:
        raise InputError(f"{route.required} is required")
    answers, most = fields.get("answers"), FIELDS["answers"]["maxProperties"]
    if isinstance(answers, dict) and len(answers) > most:  # Each is read, at the replica's cost.
        raise InputError(f"answers has {len(answers):,} entries; the limit is {most}")
    return fields
