"""Put a gate in front of an OpenAI client's chat completions."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, TypeVar

from .. import checks
from ..errors import InputError
from ..gate.decision import Decision
from ..gate.gate import Gate, check_names
from ..messages import read_message
from .completion import local_client

if TYPE_CHECKING:
    from openai import AsyncOpenAI, OpenAI

Client = TypeVar("Client", bound="OpenAI | AsyncOpenAI")

_CHAT = "/chat/completions"
_log = logging.getLogger("ambiguity_lab")


def wrap_openai(
    client: Client,
    gate: Gate,
    *,
    intercept: bool = False,
    on_decision: Callable[[Decision], Awaitable[object] | object] | None = None,
    session: str | None = None,
    tenant: str | None = None,
    user: str | None = None,
) -> Client:
    """A copy of `client` that has `gate` check each user turn sent for a chat completion.

    Calls go through unchanged, and each decision is logged and handed to `on_decision`. With
    `intercept`, a turn to be asked about or held gets the question as its completion, and the model
    is not called. The copy shares the client's connections, so one for each session is cheap.
    """
    if not all(hasattr(client, name) for name in ("post", "copy", "chat")):
        raise InputError(f"client must be an OpenAI or AsyncOpenAI, not {type(client).__name__}")
    if not isinstance(gate, Gate):
        raise checks.refuse("gate", "a Gate", gate)
    if on_decision is not None and not callable(on_decision):
        raise checks.refuse("on_decision", "a function", on_decision)
    checks.flag("intercept", intercept)
    check_names(session, tenant, user)
    # An observing gate never stops a call, not even by failing.
    intercept = intercept and gate._mode_of(tenant) != "observe"
    names = {"session": session, "tenant": tenant, "user": user}
    wrapped: Client = _Adapter(gate, intercept, on_decision, names).copy_of(client)
    return wrapped


@dataclass(frozen=True)
class _Adapter:
    gate: Gate
    intercept: bool
    on_decision: Callable[[Decision], object] | None
    names: Mapping[str, str | None]

    def copy_of(self, client: Any, **options: Any) -> Any:
        """Every way to ask for a completion ends in the client's `post`: the gate stands there."""
        from openai import AsyncOpenAI

        copy = type(client).copy(client, **options)
        gated = self._async_post if isinstance(copy, AsyncOpenAI) else self._post
        copy.post = partial(gated, copy, copy.post)
        copy.copy = copy.with_options = partial(self.copy_of, copy)
        return copy

    def _post(self, client: Any, post: Callable[..., Any], path: str, **call: Any) -> Any:
        decision = None
        with self._failures_logged():
            if arguments := self._arguments(path, call.get("body")):
                decision = self.gate.check(**arguments)
                self._report(decision)
        if decision and self._stops(decision):
            post = local_client(client, decision, call["body"]).post
        return post(path, **call)

    async def _async_post(
        self, client: Any, post: Callable[..., Any], path: str, **call: Any
    ) -> Any:
        decision = None
        with self._failures_logged():
            if arguments := self._arguments(path, call.get("body")):
                decision = await self.gate.acheck(**arguments)
                if isawaitable(reported := self._report(decision)):
                    await reported
        if decision and self._stops(decision):
            post = local_client(client, decision, call["body"]).post
        return await post(path, **call)

    def _arguments(self, path: str, body: Any) -> dict[str, Any] | None:
        """What to check, unless the call does not end in something that the user wrote."""
        if path != _CHAT or not isinstance(body, Mapping):
            return None
        messages = [_as_said(message) for message in body.get("messages") or ()]
        while messages and read_message(messages[-1]).role == "system":
            messages.pop()
        if not messages or (last := read_message(messages[-1])).role != "user":
            return None
        return {"text": last.text, "context": messages, **self.names} if last.text.strip() else None

    def _report(self, decision: Decision) -> object:
        would_have = f", would have: {decision.would_have}" if decision.would_have else ""
        _log.info("%s (%s%s)", decision.action, decision.reason, would_have)
        return self.on_decision and self.on_decision(decision)

    def _stops(self, decision: Decision) -> bool:
        # Only a session can tie the answer to an optional question back to its request.
        optional = decision.action == "ask" and self.names["session"] is not None
        return self.intercept and (optional or not decision.may_proceed)

    @contextmanager
    def _failures_logged(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            if self.intercept:
                raise
            _log.exception("the check failed, and the call goes through unchecked")


def _as_said(message: Any) -> Any:
    """A refusal as the text of its turn, since that is where a question to `parse` goes."""
    if isinstance(message, Mapping) and message.get("refusal") and not message.get("content"):
        return {**message, "content": message["refusal"]}
    return message
