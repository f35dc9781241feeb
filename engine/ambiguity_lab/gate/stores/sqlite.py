"""A store in one SQLite file, which threads and processes can share."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from time import time

from ... import checks
from ..defaults import RECORDS, SECONDS_A_DAY, SESSIONS
from ..record import Observation
from .database import Database
from .store import NEW_SESSION, Key, Session, check_lifetimes

_SWEEP_SECONDS = 60
_PAGE_ROWS = 5000
_LIVE_ROW = "(tenant, name) = (?, ?) AND expires > ?"


class SQLiteStore:
    """State in the file at `path`, created if need be.

    A session ends `ttl_seconds` after its last change. Preferences and observations last for
    `retention_days`. A file that stays locked for `timeout` seconds raises `StoreError`. There is
    nothing to close, and a fork is safe.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        ttl_seconds: float = SESSIONS["ttl_seconds"],
        retention_days: float = RECORDS["retention_days"],
        timeout: float = 30,
    ) -> None:
        if not isinstance(path, str | os.PathLike) or os.fspath(path) in ("", ":memory:"):
            raise checks.refuse("path", "the name of a file", path)
        check_lifetimes(ttl_seconds=ttl_seconds, retention_days=retention_days, timeout=timeout)
        self._ttl = ttl_seconds
        self._retention = retention_days * SECONDS_A_DAY
        self._database = Database(path, timeout)
        self._sweep()

    def __str__(self) -> str:
        return str(self._database.path)

    def load(self, key: Key) -> Session:
        if time() >= self._next_sweep:
            self._sweep()
        with self._database.reading() as database:
            return _read_session(database, key)

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        with self._database.writing(time()) as database:
            if _read_session(database, key) != before:
                return False
            row = (*key, time() + self._ttl, after.to_json())
            database.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?)", row)
            return True

    def preferences(self, key: Key) -> dict[str, str]:
        query = f"SELECT preference, value FROM preferences WHERE {_LIVE_ROW}"
        with self._database.reading() as database:
            rows = database.execute(query, (*key, time())).fetchall()
            return {name: json.loads(value) for name, value in rows}

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None:
        expires = time() + self._retention
        rows = [(*key, name, expires, json.dumps(value)) for name, value in preferences.items()]
        with self._database.writing(time()) as database:
            database.executemany("REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", rows)

    def forget(self, key: Key) -> None:
        with self._database.writing(time()) as database:
            for table in ("sessions", "preferences"):
                database.execute(f"DELETE FROM {table} WHERE (tenant, name) = (?, ?)", key)

    def record(self, observation: Observation) -> None:
        expires = observation.time + self._retention
        row = (observation.tenant or "", expires, json.dumps(observation.to_dict()))
        with self._database.writing(time()) as database:
            database.execute("INSERT INTO observations VALUES (NULL, ?, ?, ?)", row)

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        whose = "" if tenant is None else "AND tenant = :tenant"
        query = (
            f"SELECT id, observation FROM observations WHERE id > :last AND +expires > :now {whose}"
            f" ORDER BY id LIMIT {_PAGE_ROWS}"
        )
        last = 0
        while True:  # A page at a time, so that a slow reader never keeps a writer waiting.
            with self._database.reading() as database:
                values = {"last": last, "now": time(), "tenant": tenant}
                rows = database.execute(query, values).fetchall()
            if not rows:
                return
            last = rows[-1][0]
            with self._database.failures_named():
                page = [Observation.from_dict(json.loads(stored)) for _, stored in rows]
            yield from (observation for observation in page if observation.time >= since)

    def _sweep(self) -> None:
        """Every write deletes what has expired; this is for a file that is only being read."""
        self._next_sweep = time() + _SWEEP_SECONDS
        self._database.tidy(time())


def _read_session(database: sqlite3.Connection, key: Key) -> Session:
    query = f"SELECT state FROM sessions WHERE {_LIVE_ROW}"
    rows = database.execute(query, (*key, time())).fetchall()
    return Session.from_json(rows[0][0]) if rows else NEW_SESSION
