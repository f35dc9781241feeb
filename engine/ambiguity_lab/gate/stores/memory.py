"""The default store: in this process's memory, bounded, with expiry."""

from collections import OrderedDict, deque
from collections.abc import Iterator, Mapping
from threading import Lock
from time import time
from typing import Generic, TypeVar

from ..defaults import RECORDS, SECONDS_A_DAY, SESSIONS
from ..record import Observation
from .store import NEW_SESSION, Key, Session, check_counts, check_lifetimes

T = TypeVar("T")


class MemoryStore:
    """State for one process, safe across its threads. When full, it drops what is oldest.

    A session ends `ttl_seconds` after its last change. Preferences and observations last for
    `retention_days`.
    """

    def __init__(
        self,
        *,
        ttl_seconds: float = SESSIONS["ttl_seconds"],
        retention_days: float = RECORDS["retention_days"],
        max_sessions: int = SESSIONS["most"],
        max_observations: int = RECORDS["most"],
    ) -> None:
        check_lifetimes(ttl_seconds=ttl_seconds, retention_days=retention_days)
        check_counts(max_sessions=max_sessions, max_observations=max_observations)
        self._retention = retention_days * SECONDS_A_DAY
        self._sessions = _Expiring[Session](ttl_seconds, max_sessions)
        self._preferences = _Expiring[dict[str, str]](self._retention, max_sessions)
        self._observations: deque[Observation] = deque(maxlen=max_observations)
        self._lock = Lock()

    def __str__(self) -> str:
        return "this process's memory"

    def load(self, key: Key) -> Session:
        with self._lock:
            return self._sessions.get(key, NEW_SESSION)

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        with self._lock:
            if self._sessions.get(key, NEW_SESSION) != before:
                return False
            self._sessions.put(key, after)
            return True

    def preferences(self, key: Key) -> dict[str, str]:
        with self._lock:
            return dict(self._preferences.get(key, {}))

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None:
        with self._lock:
            self._preferences.put(key, {**self._preferences.get(key, {}), **preferences})

    def forget(self, key: Key) -> None:
        with self._lock:
            self._sessions.drop(key)
            self._preferences.drop(key)

    def record(self, observation: Observation) -> None:
        with self._lock:
            self._observations.append(observation)
            self._drop_old_observations()

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        with self._lock:
            self._drop_old_observations()
            kept = list(self._observations)
        return (o for o in kept if o.time >= since and tenant in (None, o.tenant or ""))

    def _drop_old_observations(self) -> None:
        oldest = time() - self._retention
        while self._observations and self._observations[0].time < oldest:
            self._observations.popleft()


class _Expiring(Generic[T]):
    """At most `most` values, each for `lifetime` seconds, in the order that they were put."""

    def __init__(self, lifetime: float, most: int) -> None:
        self._lifetime, self._most = lifetime, most
        self._entries: OrderedDict[Key, tuple[float, T]] = OrderedDict()
        self._next_expiry = 0.0

    def get(self, key: Key, default: T) -> T:
        if (now := time()) >= self._next_expiry:
            self._sweep(now)
        entry = self._entries.get(key)
        return entry[1] if entry else default

    def put(self, key: Key, value: T) -> None:
        self._entries[key] = (time() + self._lifetime, value)
        self._entries.move_to_end(key)
        if len(self._entries) > self._most:
            self._entries.popitem(last=False)

    def drop(self, key: Key) -> None:
        self._entries.pop(key, None)

    def _sweep(self, now: float) -> None:
        while self._entries and (expiry := next(iter(self._entries.values()))[0]) <= now:
            self._entries.popitem(last=False)
        self._next_expiry = expiry if self._entries else now + self._lifetime
