"""The FastAPI application: a gate's methods behind keys, limits and metrics."""

import json
import logging
from collections.abc import Iterator
from functools import partial
from time import monotonic
from traceback import format_tb
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic_core import to_json

from ...errors import InputError
from ...gate.gate import Gate
from ...gate.stores.store import StoreError
from ...version import VERSION
from . import openapi
from .access import authenticate, confine
from .fields import from_body, from_query, read_body
from .keys import Keys
from .lane import Lane
from .metrics import Metrics
from .refusal import Refusal
from .routes import ROUTES, Route

#: A body up to this size is decided in less time than handing it to a thread would cost others.
_SMALL_BYTES = 16_000
_QUIET_SECONDS = 5
_JSON = "application/json"
_HEADERS = {"unauthorized": {"WWW-Authenticate": "Bearer"}, "unavailable": {"Retry-After": "1"}}

_log = logging.getLogger("ambiguity_lab")


def create_app(gate: Gate, keys: Keys | None, most_bytes: int) -> FastAPI:
    service = _Service(gate, keys, most_bytes)
    # The interactive docs are off, since they load their scripts from a third party.
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False)
    app.openapi = partial(openapi.document, keyed=keys is not None)  # type: ignore[method-assign]
    # The routes declare no models: the gate checks its own input.
    for route in ROUTES:
        app.add_api_route(route.path, partial(service.answer, route), methods=[route.method])
    for path in ("health", "live", "metrics"):
        app.add_route(f"/{path}", getattr(service, path))
    for status in (404, 405):
        app.add_exception_handler(status, _misrouted)
    return app


class _Service:
    def __init__(self, gate: Gate, keys: Keys | None, most_bytes: int) -> None:
        self._gate, self._keys, self._most_bytes = gate, keys, most_bytes
        self._metrics = Metrics(gate._keeper.backlog)
        # Apart, so that checks which wait for the store never hold up those that only observe.
        self._enforcing, self._observing, self._other = Lane(), Lane(), Lane()
        self._quiet_until = 0.0

    async def answer(self, route: Route, request: Request) -> Response:
        start = monotonic()
        try:
            response = await self._answer(route, request)
        except Exception as error:
            response = _refuse(self._refusal(error))
        self._metrics.count_request(route.path, response.status_code, monotonic() - start)
        return response

    async def health(self, request: Request) -> Response:
        try:
            await self._other.run(partial(self._gate._store.load, ("", "health")))
        except Exception as error:
            return _refuse(self._refusal(error))
        return await self.live(request)

    async def live(self, _: Request) -> Response:
        return Response(_encode({"status": "ok", "version": VERSION}), media_type=_JSON)

    async def metrics(self, _: Request) -> Response:
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def _answer(self, route: Route, request: Request) -> Response:
        headers, body = dict(request.scope["headers"]), b""
        tenant = authenticate(headers, self._keys)
        if route.method == "GET":
            fields = from_query(route, request.scope["query_string"])
        else:
            body = await read_body(headers, request.receive, self._most_bytes)
            fields = from_body(route, body)
        confine(fields, tenant)
        work = partial(route.run, self._gate, **fields)
        lane = self._lane(route, fields, len(body))
        result = await lane.run(work) if lane else work()
        if isinstance(result, Iterator):
            return StreamingResponse(_as_array(result), media_type=_JSON)
        reply = result if isinstance(result, dict) else result.to_dict()
        if "would_have" in reply and "action" in reply:
            self._metrics.count_decision(route.path, reply)
        return Response(_encode(reply), media_type=_JSON)

    def _lane(self, route: Route, fields: dict[str, Any], size: int) -> Lane | None:
        """Where a request runs: on the event loop itself, if it is small and waits for nothing."""
        if not route.required:
            return self._other
        tenant = fields.get("tenant")
        tenant = tenant if isinstance(tenant, str) else None
        in_session = "session" in fields or "user" in fields
        waits = route.reply != "Analysis" and self._gate._may_wait(tenant, in_session)
        if size <= _SMALL_BYTES and not waits:
            return None
        return self._observing if self._gate._mode_of(tenant) == "observe" else self._enforcing

    def _refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, InputError):
            return Refusal("bad_input", str(error))
        if isinstance(error, RecursionError):
            return Refusal("bad_input", "a value is nested too deeply")
        if isinstance(error, StoreError):
            if monotonic() >= self._quiet_until:
                self._quiet_until = monotonic() + _QUIET_SECONDS
                _log.warning("answering 503: %s", error)
            return Refusal("unavailable", "the store is not available; send the request again")
        # Where it arose and not what it says, since that may quote a user.
        _log.error("%s at:\n%s", type(error).__name__, "".join(format_tb(error.__traceback__)))
        return Refusal("internal")


def _encode(value: object) -> bytes:
    try:
        return to_json(value, inf_nan_mode="null")
    except ValueError:  # A lone surrogate, which only an escape can carry.
        return json.dumps(value).encode()


def _as_array(batches: Iterator[list[Any]]) -> Iterator[bytes]:
    """One JSON array, in pieces. If the store fails midway, the array is left unclosed."""
    yield b"["
    for number, batch in enumerate(batches):
        yield (b"," if number else b"") + _encode(batch)[1:-1]
    yield b"]"


def _refuse(refusal: Refusal, headers: dict[str, str] | None = None) -> Response:
    body = _encode({"error": {"code": refusal.code, "message": str(refusal)}})
    return Response(body, refusal.status.value, headers or _HEADERS.get(refusal.code), _JSON)


def _misrouted(_: Request, error: Any) -> Response:
    if error.status_code == 404:
        return _refuse(Refusal("not_found", "there is no such route; /openapi.json lists them"))
    return _refuse(Refusal("wrong_method", f"use {error.headers['Allow']}"), error.headers)
