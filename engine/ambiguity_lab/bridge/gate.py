"""The gate, for JavaScript. A gate lives here, and is known there by a handle."""

from collections.abc import Callable
from itertools import count
from typing import Any

from ..errors import InputError
from ..gate.gate import Gate
from ..gate.policy import Mode, Policy

_gates: dict[int, Gate] = {}
_handles = count(1)


def create(policy: Any = None, mode: Mode | None = None) -> int:
    gate = Gate(policy=read_policy(policy), mode=mode, scorer="heuristic")
    _gates[handle := next(_handles)] = gate
    return handle


def close(handle: int) -> None:
    _gates.pop(handle, None)


def check(
    handle: int,
    text: str,
    context: Any = None,
    attachments: Any = None,
    answers: Any = None,
    session: str | None = None,
    tenant: str | None = None,
    user: str | None = None,
    request_id: str | None = None,
) -> dict[str, Any]:
    inputs = {"context": context, "attachments": attachments, "answers": answers}
    inputs |= {"session": session, "tenant": tenant, "user": user, "request_id": request_id}
    return _gate(handle).check(text, **inputs).to_dict()


def check_call(
    handle: int,
    call: Any,
    context: Any = None,
    tools: Any = None,
    today: str | None = None,
    answers: Any = None,
    session: str | None = None,
    tenant: str | None = None,
    request_id: str | None = None,
) -> dict[str, Any]:
    inputs = {"context": context, "tools": tools, "today": today, "answers": answers}
    who: dict[str, Any] = {"session": session, "tenant": tenant, "request_id": request_id}
    return _gate(handle).check_call(call, **inputs, **who).to_dict()


def preferences(
    handle: int, session: str | None = None, tenant: str | None = None, user: str | None = None
) -> dict[str, str]:
    return _gate(handle).preferences(session=session, tenant=tenant, user=user)


def forget(
    handle: int, session: str | None = None, tenant: str | None = None, user: str | None = None
) -> None:
    _gate(handle).forget(session=session, tenant=tenant, user=user)


def report(
    handle: int, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
) -> dict[str, Any]:
    return _gate(handle).report(tenant=tenant, all_tenants=all_tenants, days=days).to_dict()


def observations(
    handle: int, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
) -> list[dict[str, Any]]:
    record = _gate(handle).observations(tenant=tenant, all_tenants=all_tenants, days=days)
    return [observation.to_dict() for observation in record]


def read_policy(policy: Any) -> Policy:
    if isinstance(policy, str):
        return Policy.parse(policy)
    return Policy() if policy is None else Policy.from_dict(policy)


def _gate(handle: object) -> Gate:
    if not isinstance(handle, int) or handle not in _gates:
        raise InputError("this gate is closed")
    return _gates[handle]


METHODS: dict[str, Callable[..., Any]] = {
    method.__name__: method
    for method in (create, close, check, check_call, preferences, forget, report, observations)
}
