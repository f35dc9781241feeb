"""A store in Redis or Valkey, which replicas on several machines can share."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from heapq import merge
from math import ceil
from time import time
from typing import Any

from ... import checks
from ...errors import InputError
from ..defaults import RECORDS, SECONDS_A_DAY, SESSIONS
from ..record import Observation
from .store import NEW_SESSION, Key, Session, StoreError, check_counts, check_lifetimes

SCHEMES = ("redis://", "rediss://", "unix://")

_PAGE_ROWS = 2000
_MOST_CONNECTIONS = 1000
#: Set the key if it holds ARGV[1], where "" is no value. Otherwise, return what it does hold.
_SWAP = """
local stored = redis.call('GET', KEYS[1]) or ''
if stored ~= ARGV[1] then return stored end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
return 1
"""


class RedisStore:
    """State in the server at `url`, under keys that start with `prefix`. It connects on first use.

    A session ends `ttl_seconds` after its last change. Preferences and observations last for
    `retention_days`, and each tenant keeps its newest `max_observations`. A server that does not
    answer within `timeout` seconds raises `StoreError`.
    """

    def __init__(
        self,
        url: str,
        *,
        ttl_seconds: float = SESSIONS["ttl_seconds"],
        retention_days: float = RECORDS["retention_days"],
        max_observations: int = RECORDS["most_shared"],
        prefix: str = "ambiguity-lab",
        timeout: float = 2,
    ) -> None:
        check_lifetimes(ttl_seconds=ttl_seconds, retention_days=retention_days, timeout=timeout)
        check_counts(max_observations=max_observations)
        self._prefix = checks.text("prefix", prefix)
        self._ttl = ttl_seconds
        self._retention = retention_days * SECONDS_A_DAY
        self._most = max_observations
        self._redis = _client(url, timeout)
        where = self._redis.get_connection_kwargs()
        address = f"{where.get('host', 'localhost')}:{where.get('port', 6379)}"
        self._name = f"Redis at {where.get('path', address)}"

    def __str__(self) -> str:
        """The server's address, without its password."""
        return self._name

    def load(self, key: Key) -> Session:
        with self._failures_named():
            return _session(self._redis.get(self._key("session", *key)))

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        name, new = self._key("session", *key), (after.to_json(), _milliseconds(self._ttl))
        with self._failures_named():
            expected = "" if before == NEW_SESSION else before.to_json()
            found = self._redis.eval(_SWAP, 1, name, expected, *new)
            if found != 1 and _session(found) == before:  # The same session, spelled another way.
                found = self._redis.eval(_SWAP, 1, name, found, *new)
            return bool(found == 1)

    def preferences(self, key: Key) -> dict[str, str]:
        with self._failures_named():
            stored = self._redis.hgetall(self._key("preferences", *key))
            return {name.decode(): json.loads(value) for name, value in stored.items()}

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None:
        name = self._key("preferences", *key)
        with self._failures_named(), self._redis.pipeline() as together:
            for preference, value in preferences.items():
                together.hset(name, preference, json.dumps(value))
            together.pexpire(name, _milliseconds(self._retention)).execute()

    def forget(self, key: Key) -> None:
        with self._failures_named():
            self._redis.delete(self._key("session", *key), self._key("preferences", *key))

    def record(self, observation: Observation) -> None:
        tenant, row = observation.tenant or "", json.dumps(observation.to_dict())
        rows, tenants = self._key("record", tenant), self._key("tenants")
        with self._failures_named(), self._redis.pipeline() as together:
            for name, member in ((rows, row), (tenants, tenant)):
                together.zadd(name, {member: observation.time}, gt=True)
                together.zremrangebyscore(name, "-inf", time() - self._retention)
                together.pexpire(name, _milliseconds(self._retention))
            together.zremrangebyrank(rows, 0, -self._most - 1).execute()

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        since = max(since, time() - self._retention)
        if tenant is not None:
            return self._rows(tenant, since)
        with self._failures_named():
            tenants = self._redis.zrangebyscore(self._key("tenants"), since, "+inf")
        return merge(*(self._rows(t.decode(), since) for t in tenants), key=lambda row: row.time)

    def _rows(self, tenant: str, since: float) -> Iterator[Observation]:
        """A page at a time. `seen` counts the rows already given whose time is `since` itself."""
        seen = 0
        while True:
            with self._failures_named():
                name = self._key("record", tenant)
                stored = self._redis.zrangebyscore(name, since, "+inf", seen, _PAGE_ROWS)
                page = [Observation.from_dict(json.loads(row)) for row in stored]
            yield from page
            if len(page) < _PAGE_ROWS:
                return
            for row in page:
                since, seen = row.time, seen + 1 if row.time == since else 1

    def _key(self, kind: str, *names: str) -> str:
        """As JSON, so that no name can run into the next and reach another tenant's key."""
        return f"{self._prefix}:1:{kind}:{json.dumps(names, separators=(',', ':'))}"

    @contextmanager
    def _failures_named(self) -> Iterator[None]:
        from redis import RedisError

        try:
            yield
        except (RedisError, OSError, StoreError) as error:
            # An error from a pipeline quotes its command, which may hold a user's text.
            cause = str(error).rpartition("caused error: ")[2].partition(", with args")[0]
            raise StoreError(f"{self._name}: {cause or type(error).__name__}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise StoreError(f"{self._name}: a value is damaged ({type(error).__name__})") from None


def _client(url: object, timeout: float) -> Any:
    """No refusal quotes the URL, which may hold a password."""
    try:
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry
    except ImportError:
        raise StoreError('RedisStore needs its extra: pip install ".[redis]" in a clone') from None
    if not isinstance(url, str) or not url.startswith(SCHEMES):
        raise InputError(f"a Redis URL must start with one of {', '.join(SCHEMES)}")
    try:
        client = Redis.from_url(
            url,
            socket_timeout=timeout,
            socket_connect_timeout=timeout,
            max_connections=_MOST_CONNECTIONS,
            # A swap sent again after its reply was lost would take itself for a rival's.
            retry=Retry(NoBackoff(), 0),
        )
        client.connection_pool.connection_class(**client.get_connection_kwargs())
    except (ValueError, TypeError):
        raise InputError(
            "the Redis URL cannot be read. Its form is redis://[:PASSWORD@]HOST[:PORT][/DATABASE],"
            " with any / # ? or @ in the password percent-encoded"
        ) from None
    return client


def _session(stored: bytes | None) -> Session:
    return Session.from_json(stored) if stored else NEW_SESSION


def _milliseconds(seconds: float) -> int:
    return ceil(seconds * 1000)
