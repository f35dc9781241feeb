"""The gate's methods, answered by a running `ambiguity-lab api`."""

from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from datetime import date
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec

from ..gate.caller import new_id
from ..gate.record import Observation, Report
from ..messages import Message
from .connection import Connection
from .remote import Remote, RemoteDecision

_Arguments = ParamSpec("_Arguments")


def _on_thread(
    method: Callable[Concatenate["GateClient", _Arguments], RemoteDecision],
) -> Callable[Concatenate["GateClient", _Arguments], Coroutine[Any, Any, RemoteDecision]]:
    """The async twin of a method. It waits on a thread, so that the event loop runs on."""

    @wraps(method)
    async def twin(
        client: "GateClient", /, *args: _Arguments.args, **keywords: _Arguments.kwargs
    ) -> RemoteDecision:
        return await client._connection.on_thread(partial(method, client, *args, **keywords))

    return twin


class GateClient:
    """Calls the service at `url`, with the API key `key`. Thread-safe.

    A call raises `ServiceError` if it has no answer within `timeout` seconds in all. Within that
    time, one that meets a broken connection or a 503 is sent again up to `retries` times, and
    still counts once. Bad input raises `InputError`.
    """

    def __init__(
        self, url: str, *, key: str | None = None, timeout: float = 10, retries: int = 2
    ) -> None:
        self._connection = Connection(url, key, timeout, retries)

    def check(
        self,
        text: str,
        *,
        context: Sequence[Message] | None = None,
        attachments: Sequence[str] | None = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        user: str | None = None,
        request_id: str | None = None,
    ) -> RemoteDecision:
        """As `Gate.check`."""
        read = {"text": text, "context": context, "attachments": attachments, "answers": answers}
        return self._decide("check", request_id, **read, session=session, tenant=tenant, user=user)

    def check_call(
        self,
        call: object,
        *,
        context: Sequence[Message] | None = None,
        tools: object = None,
        today: date | str | None = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        request_id: str | None = None,
    ) -> RemoteDecision:
        """As `Gate.check_call`."""
        read = {"call": call, "context": context, "tools": tools, "today": today}
        who = {"session": session, "tenant": tenant}
        return self._decide("check-call", request_id, **read, answers=answers, **who)

    acheck = _on_thread(check)
    acheck_call = _on_thread(check_call)

    def analyze(
        self,
        text: str,
        *,
        context: Sequence[Message] | None = None,
        attachments: Sequence[str] | None = None,
        answers: Mapping[str, str] | None = None,
        preferences: Mapping[str, str] | None = None,
        rules: str | Mapping[str, Any] | None = None,
        tenant: str | None = None,
    ) -> Remote:
        """As `analyze`, by the tenant's rules. `rules` may set `base`, `disabled` and `profile`."""
        read = {"text": text, "context": context, "attachments": attachments, "answers": answers}
        own = {"preferences": preferences, "rules": rules, "tenant": tenant}
        return Remote(self._connection.post("analyze", read | own))

    def preferences(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> dict[str, str]:
        """As `Gate.preferences`."""
        return dict(self._connection.get("preferences", session=session, tenant=tenant, user=user))

    def forget(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> None:
        """As `Gate.forget`."""
        self._connection.post("forget", {"session": session, "tenant": tenant, "user": user})

    def observations(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Iterator[Observation]:
        """As `Gate.observations`."""
        rows = self._connection.get(
            "observations", tenant=tenant, all_tenants=all_tenants, days=days
        )
        return map(Observation.from_dict, rows)

    def report(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Report:
        """As `Gate.report`."""
        counts = self._connection.get("report", tenant=tenant, all_tenants=all_tenants, days=days)
        return Report(**{k: v for k, v in counts.items() if k in Report.__dataclass_fields__})

    def _decide(self, route: str, request_id: str | None, **fields: object) -> RemoteDecision:
        fields["request_id"] = new_id() if request_id is None else request_id
        return RemoteDecision(self._connection.post(route, fields))
