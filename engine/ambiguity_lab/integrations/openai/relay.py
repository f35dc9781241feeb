"""Pass a model's reply on to the caller, holding its tool calls back until they are checked.

Replies are handled as bytes, below the SDK. It reads them as it would a server's, so a stream, a
raw response or a parsed reply comes out as the very type that the caller expects.
"""

import json
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from importlib import import_module
from typing import Any

from ...messages.plain import decoded
from ..checkpoint import Checkpoint, Stop
from .exchange import Exchange, Json, Stops

_EVENT_END = re.compile(rb"\r?\n\r?\n")
_DONE = b"data: [DONE]\n\n"
_DESCRIBE_BYTES = ("content-length", "content-encoding", "transfer-encoding")


class Relay:
    """Takes a reply's bytes, and gives those that may go on. It does no I/O of its own."""

    def __init__(self, exchange: Exchange, checkpoint: Checkpoint, checks_calls: bool) -> None:
        self._exchange, self._checkpoint = exchange, checkpoint
        self._checks_calls = checks_calls and exchange.messages is not None
        self._streamed = bool(exchange.body.get("stream"))
        self._unread = b""
        self._sent: list[Json] = []
        self._held: list[Json] = []
        self._held_bytes: list[bytes] = []

    def read(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield self._feed(chunk)
        stops: dict[int, Stop] = {}
        for choice, call, turns in self._proposed():
            if choice not in stops and (
                stop := self._checkpoint.call(call, turns, tools=self._exchange.tools)
            ):
                stops[choice] = stop
        yield self._release(stops)

    async def aread(self, chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        async for chunk in chunks:
            yield self._feed(chunk)
        stops: dict[int, Stop] = {}
        for choice, call, turns in self._proposed():
            if choice not in stops and (
                stop := await self._checkpoint.acall(call, turns, tools=self._exchange.tools)
            ):
                stops[choice] = stop
        yield self._release(stops)

    def _feed(self, chunk: bytes) -> bytes:
        """Text streams on. All from the first call, or else from the reply's end, is held."""
        self._unread += chunk
        if not self._streamed:
            return b""
        *events, self._unread = _EVENT_END.split(self._unread)
        passed: list[bytes] = []
        for raw in events:
            lines = [line[5:] for line in raw.splitlines() if line.startswith(b"data:")]
            event = decoded(b"\n".join(lines).decode(errors="replace"))
            holds = bool(self._held_bytes) or self._starts_hold(event)
            (self._held_bytes if holds else passed).append(raw + b"\n\n")
            if isinstance(event, dict):
                (self._held if holds else self._sent).append(event)
        return b"".join(passed)

    def _starts_hold(self, event: object) -> bool:
        if not isinstance(event, dict):
            return str(event).strip() == "[DONE]"
        withholds = self._checks_calls and self._checkpoint.stops
        return self._exchange.is_last(event) or (withholds and self._exchange.opens_call(event))

    def _reply(self) -> Json:
        if self._streamed:
            return self._exchange.assemble(self._sent + self._held)
        reply = decoded(self._unread.decode(errors="replace"))
        return reply if isinstance(reply, dict) else {}

    def _proposed(self) -> Iterator[tuple[int, Any, Sequence[Any]]]:
        with self._checkpoint.failures_logged():
            proposals = self._exchange.proposals(self._reply()) if self._checks_calls else {}
            for choice, (said, calls) in proposals.items():
                yield from ((choice, call, self._exchange.conversation(said)) for call in calls)

    def _release(self, stops: Stops) -> bytes:
        with self._checkpoint.failures_logged():
            self._exchange.note(self._reply(), stops)
        if not stops:
            return b"".join(self._held_bytes) + self._unread
        if not self._streamed:
            return json.dumps(self._exchange.amend(self._reply(), stops)).encode()
        return _as_stream(self._exchange.amend_events(self._sent, self._held, stops))


def answering(like: Any, exchange: Exchange, stop: Stop) -> Any:
    """A client that answers with the question of `stop`, without leaving the process."""
    reply, events = exchange.blank()
    stops = dict.fromkeys(exchange.proposals(reply), stop)
    exchange.note(reply, stops)
    if exchange.body.get("stream"):
        content = _as_stream(exchange.amend_events([], events, stops))
        return _client(like, {"content-type": "text/event-stream"}, content=content)
    return _client(like, {}, json=exchange.amend(reply, stops))


def relaying(like: Any, response: Any, content: bytes | Relay) -> Any:
    """A client that answers as the server did in `response`: with `content`, or as it streams."""
    headers = {k: v for k, v in response.headers.items() if k.lower() not in _DESCRIBE_BYTES}
    if isinstance(content, bytes):
        return _client(like, headers, content=content)
    relay, http = content, _httpx(like)

    class Body(http.SyncByteStream, http.AsyncByteStream):  # type: ignore[misc,name-defined]
        close, aclose = staticmethod(response.close), staticmethod(response.aclose)

        def __iter__(self) -> Iterator[bytes]:
            return relay.read(response.iter_bytes())

        def __aiter__(self) -> AsyncIterator[bytes]:
            return relay.aread(response.aiter_bytes())

    return _client(like, headers, stream=Body())


def _client(like: Any, headers: dict[str, str], **body: Any) -> Any:
    from openai import AsyncOpenAI, OpenAI

    http = _httpx(like)
    transport = http.MockTransport(lambda _: http.Response(200, headers=headers, **body))
    kind, pool = (
        (AsyncOpenAI, http.AsyncClient) if isinstance(like, AsyncOpenAI) else (OpenAI, http.Client)
    )
    local = pool(transport=transport)
    return kind(api_key="unused", base_url=like.base_url, http_client=local, max_retries=0)


def _httpx(client: Any) -> Any:
    """The SDK's own httpx, whose name differs among its versions."""
    return import_module(type(client.base_url).__module__.partition(".")[0])


def _as_stream(events: Sequence[Json]) -> bytes:
    """Only the Responses API names its events, and only a chat completion ends in a mark."""
    named = "type" in events[0]
    names = [f"event: {event['type']}\n" if named else "" for event in events]
    text = "".join(f"{n}data: {json.dumps(e)}\n\n" for n, e in zip(names, events, strict=True))
    return text.encode() + (b"" if named else _DONE)
