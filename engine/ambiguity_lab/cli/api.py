"""`ambiguity-lab api`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import AmbiguityLabError, InputError
from ..escaping import safe
from ..gate.defaults import RECORDS, SESSIONS
from ..reading.rules import ProfileName
from .batch_options import PolicyOption, load_policy

if TYPE_CHECKING:
    from ..gate.policy import Policy

_STORE_HELP = "A SQLite file, a redis:// URL that replicas share, or :memory:."


def api(
    host: Annotated[str, Option(help="Anything but loopback needs --keys.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    policy_file: PolicyOption = None,
    profile: Annotated[
        ProfileName | None, Option(help="The kind of agent, for every tenant of the policy.")
    ] = None,
    store: Annotated[
        str, Option(metavar="FILE|URL", envvar="AMBIGUITY_LAB_STORE", help=_STORE_HELP)
    ] = "ambiguity-lab.db",
    keys_file: Annotated[
        Path | None, Option("--keys", metavar="FILE", help="Each tenant's API keys.")
    ] = None,
    ttl_seconds: Annotated[
        int, Option(min=1, help="How long a session lasts after its last change.")
    ] = SESSIONS["ttl_seconds"],
    retention_days: Annotated[
        int, Option(min=1, help="How long preferences and the record last.")
    ] = RECORDS["retention_days"],
    max_body_bytes: Annotated[int, Option(min=1, help="A larger request gets a 413.")] = 2_000_000,
) -> None:
    """Serve the gate over HTTP."""
    from ..gate.gate import Gate

    try:
        from ..integrations.service import access, app, keys, server
    except ModuleNotFoundError as error:
        advice = 'install the server extra: pip install ".[server]" in a clone'
        raise AmbiguityLabError(f"{error.name} is missing; {advice}") from None
    if keys_file is None and not access.is_loopback(host):
        raise InputError(f"--host {host!r} is not loopback, so it needs --keys FILE")
    known = None if keys_file is None else keys.Keys.load(keys_file)
    policy = _with_profile(load_policy(policy_file, None), profile)
    with server.listen(host, port) as listener:
        state = server.open_store(store, ttl_seconds=ttl_seconds, retention_days=retention_days)
        application = app.create_app(Gate(policy=policy, store=state), known, max_body_bytes)
        address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        print(safe(f"Serving on http://{address}, with state in {state}"), flush=True)
        for name in sorted(policy.tenants.keys() - known.tenants if known else ()):
            _warn(f"the policy's tenant {name!r} has no key")
        try:
            state.load(("", "health"))
        except AmbiguityLabError as error:
            _warn(f"sessions get a 503 until the store answers: {error}")
        server.serve(application, listener)


def _with_profile(policy: "Policy", profile: ProfileName | None) -> "Policy":
    if profile is None:
        return policy
    tenants = {name: {**own, "profile": profile} for name, own in policy.tenants.items()}
    return replace(policy, profile=profile, tenants=tenants)


def _warn(message: str) -> None:
    print(f"warning: {safe(message)}", file=sys.stderr, flush=True)
