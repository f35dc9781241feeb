"""Stand a gate in an OpenAI client's `post`, where every way to ask a model ends."""

from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from ... import checks
from ...errors import InputError
from ...gate.listener import Listener
from ..checkpoint import AnyGate, Checkpoint, logger
from .chat import Chat
from .exchange import Exchange
from .relay import Relay, answering, relaying
from .responses import Responses

if TYPE_CHECKING:
    from openai import AsyncOpenAI, OpenAI

Client = TypeVar("Client", bound="OpenAI | AsyncOpenAI")

_UNGATED = "a call to the Responses API passed ungated; give wrap_openai responses=True to check it"
_UNSEEN = (
    "a call to the Responses API passed ungated, because only the server has its conversation; "
    "send the conversation in input, or keep a chain of responses to one gate"
)
#: Has the SDK hand over a reply as it came.
_RAW = {"X-Stainless-Raw-Response": "true"}


def wrap_openai(
    client: Client,
    gate: AnyGate,
    *,
    intercept: bool = False,
    responses: bool = False,
    check_calls: bool = False,
    on_decision: Listener | None = None,
    session: str | None = None,
    tenant: str | None = None,
    user: str | None = None,
) -> Client:
    """A copy of `client` that has `gate` check each user turn sent for a chat completion.

    `responses` extends that to the Responses API, and `check_calls` to the tool calls that the
    model returns. Calls go through unchanged, and each decision is logged and handed to
    `on_decision`. With `intercept`, what is to be asked about or held gets the question as its
    reply. The copy shares the client's connections, so one for each session is cheap.
    """
    if not all(hasattr(client, name) for name in ("post", "copy", "chat")):
        raise InputError(f"client must be an OpenAI or AsyncOpenAI, not {type(client).__name__}")
    if on_decision is not None and not callable(on_decision):
        raise checks.refuse("on_decision", "a function", on_decision)
    checks.flag("intercept", intercept)
    checks.flag("responses", responses)
    checks.flag("check_calls", check_calls)
    checkpoint = Checkpoint(gate, intercept, partial(_report, on_decision), session, tenant, user)
    adapter = _Adapter(checkpoint, responses, check_calls)
    wrapped: Client = adapter.copy_of(client.copy)
    return wrapped


@dataclass(frozen=True)
class _Adapter:
    checkpoint: Checkpoint
    responses: bool
    check_calls: bool

    def copy_of(self, copy_client: Callable[..., Any], **options: Any) -> Any:
        """A client that is wrapped already copies itself with its gate, so both gates check."""
        from openai import AsyncOpenAI

        copy = copy_client(**options)
        gated = self._async_post if isinstance(copy, AsyncOpenAI) else self._post
        copy.post = partial(gated, copy, copy.post)
        copy.copy = copy.with_options = partial(self.copy_of, copy.copy)
        return copy

    def _post(self, client: Any, post: Callable[..., Any], path: str, **call: Any) -> Any:
        if not (exchange := self._exchange(path, call.get("body"))):
            return post(path, **call)
        call["body"] = exchange.body
        if stop := self.checkpoint.turn(self._turns(exchange)):
            post = answering(client, exchange, stop).post
        elif self.check_calls or exchange.follows_reply:
            relay = Relay(exchange, self.checkpoint, self.check_calls)
            response = post(path, **_raw(call)).http_response
            content = relay if call.get("stream") else b"".join(relay.read(response.iter_bytes()))
            post = relaying(client, response, content).post
        return post(path, **call)

    async def _async_post(
        self, client: Any, post: Callable[..., Any], path: str, **call: Any
    ) -> Any:
        if not (exchange := self._exchange(path, call.get("body"))):
            return await post(path, **call)
        call["body"] = exchange.body
        if stop := await self.checkpoint.aturn(self._turns(exchange)):
            post = answering(client, exchange, stop).post
        elif self.check_calls or exchange.follows_reply:
            relay = Relay(exchange, self.checkpoint, self.check_calls)
            response = (await post(path, **_raw(call))).http_response
            whole = not call.get("stream")
            content = await _joined(relay.aread(response.aiter_bytes())) if whole else relay
            post = relaying(client, response, content).post
        return await post(path, **call)

    def _exchange(self, path: str, body: Any) -> Exchange | None:
        route = path.partition("?")[0] if isinstance(body, Mapping) else None
        with self.checkpoint.failures_logged():
            if route == "/chat/completions":
                return Chat(body)
            if route == "/responses" and self.responses:
                return Responses(body, self.checkpoint)
        if route == "/responses" and not self.responses:
            _warn_once(_UNGATED)
        return None

    def _turns(self, exchange: Exchange) -> list[Any]:
        with self.checkpoint.failures_logged():
            if exchange.messages is not None:
                return exchange.conversation()
            _warn_once(_UNSEEN)
        return []


def _report(on_decision: Listener | None, decision: Any) -> object:
    would_have = f", would have: {decision.would_have}" if decision.would_have else ""
    logger().info("%s (%s%s)", decision.action, decision.reason, would_have)
    return on_decision and on_decision(decision)


@cache
def _warn_once(message: str) -> None:
    """In the log: `warnings` would raise in a host that turns them into errors."""
    logger().warning(message)


def _raw(call: Mapping[str, Any]) -> dict[str, Any]:
    options = call.get("options") or {}
    return {**call, "options": {**options, "headers": {**(options.get("headers") or {}), **_RAW}}}


async def _joined(chunks: AsyncIterator[bytes]) -> bytes:
    return b"".join([chunk async for chunk in chunks])
