"""JSON over HTTP to the service, within one deadline for all the tries of a call."""

import json
import os
import re
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from time import monotonic, sleep
from typing import Any, TypeVar
from urllib.parse import quote, urlencode, urlsplit
from weakref import finalize

from .. import checks
from ..errors import AmbiguityLabError, InputError
from ..gate.caller import check_names

T = TypeVar("T")

_INPUT_CODES = ("bad_json", "bad_input", "too_large")
_WORTH_RETRYING = ("unreachable", "unavailable")
_FIRST_PAUSE_SECONDS = 0.05
_MOST_IDLE = 64


class ServiceError(AmbiguityLabError):
    """The service gave no answer, so nothing may proceed.

    `code` is timeout, unreachable, bad_reply, or the service's own, such as unavailable or
    unauthorized. `status` is the HTTP status, if there was one.
    """

    def __init__(self, code: str, message: str, status: int | None = None) -> None:
        super().__init__(code, message, status)
        self.code, self.status = code, status

    def __str__(self) -> str:
        return str(self.args[1])


class Connection:
    """Keeps connections open between calls. It uses no proxy, and follows no redirect."""

    def __init__(self, url: object, key: object, timeout: float, retries: int) -> None:
        self._connect, self._address, self._path = _read_url(url)
        checks.number("timeout", timeout, 3600)
        if not timeout:
            raise checks.refuse("timeout", "above 0", timeout)
        if type(retries) is not int or retries < 0:
            raise checks.refuse("retries", "a whole number, 0 or more", retries)
        self._timeout, self._retries = timeout, retries
        self._headers = {"Content-Type": "application/json"}
        if key is not None:
            if not isinstance(key, str) or not re.fullmatch("[!-~]+", key.strip()):
                raise InputError("key must be ASCII text without spaces")
            self._headers["Authorization"] = f"Bearer {key.strip()}"
        # By process, so that a fork never shares a socket or waits for its parent's threads.
        self._idle: dict[int, list[HTTPConnection]] = {}
        self._threads: dict[int, ThreadPoolExecutor] = {}
        finalize(self, _close_idle, self._idle)

    def post(self, route: str, fields: Mapping[str, object]) -> Any:
        given = {name: value for name, value in fields.items() if value is not None}
        try:
            body = json.dumps(given, default=_plain, separators=(",", ":")).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"the request cannot be sent as JSON: {error}") from None
        return self._call("POST", route, body)

    def get(self, route: str, **fields: object) -> Any:
        check_names(*map(fields.get, ("session", "tenant", "user")))  # A query has no types.
        query = urlencode({name: value for name, value in fields.items() if value is not None})
        return self._call("GET", f"{route}?{query}", None)

    async def on_thread(self, call: Callable[[], T]) -> T:
        """The wait for a thread counts towards the timeout."""
        import asyncio

        if os.getpid() not in self._threads:
            self._threads[os.getpid()] = ThreadPoolExecutor(_MOST_IDLE, "ambiguity-lab-client")
        future: Future[T] = self._threads[os.getpid()].submit(call)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), self._timeout)
        except TimeoutError:
            raise self._timed_out() from None

    def _call(self, method: str, route: str, body: bytes | None) -> Any:
        deadline = monotonic() + self._timeout
        for tries in range(self._retries):
            try:
                return self._try(method, route, body, deadline)
            except ServiceError as error:
                pause = min(_FIRST_PAUSE_SECONDS * 2 ** min(tries, 5), 1)
                if error.code not in _WORTH_RETRYING or monotonic() + pause >= deadline:
                    raise
                sleep(pause)
        return self._try(method, route, body, deadline)

    def _try(self, method: str, route: str, body: bytes | None, deadline: float) -> Any:
        idle = self._idle.setdefault(os.getpid(), [])
        try:
            connection, reused = idle.pop(), True
        except IndexError:
            connection, reused = self._connect(self._address), False
        try:
            status, content = self._exchange(connection, method, route, body, deadline)
        except (OSError, HTTPException) as error:
            connection.close()
            if isinstance(error, TimeoutError):
                raise self._timed_out() from None
            if reused:  # The other end closed it while it lay idle.
                return self._try(method, route, body, deadline)
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise ServiceError("unreachable", f"cannot reach {self._address}: {cause}") from None
        if len(idle) < _MOST_IDLE:
            idle.append(connection)
        else:
            connection.close()
        return _read_reply(status, content)

    def _exchange(
        self, connection: HTTPConnection, method: str, route: str, body: bytes | None, end: float
    ) -> tuple[int, bytes]:
        """A socket's timeout is for each read, so it is set again to the time that is left."""

        def left() -> float:
            if (seconds := end - monotonic()) <= 0:
                raise TimeoutError
            return seconds

        connection.timeout = left()
        if connection.sock is None:
            connection.connect()
        socket = connection.sock
        socket.settimeout(left())
        connection.request(method, f"{self._path}/v1/{route}", body, self._headers)
        socket.settimeout(left())
        parts = []
        with connection.getresponse() as response:
            while not response.isclosed() and response.length != 0:
                socket.settimeout(left())
                parts.append(response.read1())
            if response.length:
                raise ConnectionResetError
        return response.status, b"".join(parts)

    def _timed_out(self) -> ServiceError:
        return ServiceError("timeout", f"no answer from {self._address} in {self._timeout:g} s")


def _read_url(url: object) -> tuple[type[HTTPConnection], str, str]:
    with suppress(ValueError, HTTPException):
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        if parts.scheme in ("http", "https") and parts.hostname and "@" not in parts.netloc:
            kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
            HTTPConnection(parts.hostname, parts.port)
            return kind, parts.netloc, quote(parts.path.rstrip("/"), safe="/%")
    raise InputError("url must be like http://127.0.0.1:8000, and a key goes in key=")


def _read_reply(status: int, content: bytes) -> Any:
    try:
        reply = json.loads(content)
        if status == 200:
            return reply
        code, message = reply["error"]["code"], reply["error"]["message"]
    except (ValueError, LookupError, TypeError):
        code = "unavailable" if status in (502, 503, 504) else "bad_reply"
        message = f"the reply has status {status}, and is not the service's"
    raise InputError(message) if code in _INPUT_CODES else ServiceError(code, message, status)


def _plain(value: object) -> object:
    if hasattr(value, "model_dump"):  # An SDK's own message, call or tool.
        return value.model_dump(mode="json")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Collection) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _close_idle(idle: dict[int, list[HTTPConnection]]) -> None:
    for connection in idle.get(os.getpid(), ()):
        connection.close()
