"""A store in one SQLite file, which threads and processes can share."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from time import time

from ... import checks
from ...messages import Turn
from ...reading.findings import Question
from ..defaults import RECORDS, SECONDS_A_DAY, SESSIONS
from ..record import Observation
from .store import NEW_SESSION, Key, Round, Session, StoreError, check_lifetimes

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"AmLa")
_BUSY_SECONDS = 30
_SWEEP_SECONDS = 60
_PAGE_ROWS = 5000
_LIVE_ROW = "(tenant, name) = (?, ?) AND expires > ?"
_SCHEMA = f"""
CREATE TABLE sessions (
    tenant TEXT, name TEXT, expires REAL NOT NULL, state TEXT NOT NULL, PRIMARY KEY (tenant, name));
CREATE TABLE preferences (
    tenant TEXT, name TEXT, preference TEXT, expires REAL NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (tenant, name, preference));
CREATE TABLE observations (
    id INTEGER PRIMARY KEY, tenant TEXT NOT NULL, expires REAL NOT NULL, observation TEXT NOT NULL);
CREATE INDEX sessions_by_expiry ON sessions (expires);
CREATE INDEX preferences_by_expiry ON preferences (expires);
CREATE INDEX observations_by_expiry ON observations (expires);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION}
"""


class SQLiteStore:
    """State in the file at `path`, created if need be.

    A session ends `ttl_seconds` after its last change. Preferences and observations last for
    `retention_days`.

    Each operation has a connection of its own, so there is nothing to close and a fork is safe.
    The file uses a rollback journal, since a write-ahead log would keep text that was deleted.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        ttl_seconds: float = SESSIONS["ttl_seconds"],
        retention_days: float = RECORDS["retention_days"],
    ) -> None:
        if not isinstance(path, str | os.PathLike) or os.fspath(path) in ("", ":memory:"):
            raise checks.refuse("path", "the name of a file", path)
        check_lifetimes(ttl_seconds, retention_days)
        self._path = Path(path).absolute()
        self._ttl = ttl_seconds
        self._retention = retention_days * SECONDS_A_DAY
        try:
            if not self._path.exists():
                self._path.touch(mode=0o600)  # It will hold users' text.
        except (OSError, ValueError) as error:
            raise StoreError(f"{self._path}: {getattr(error, 'strerror', error)}") from None
        self._sweep()

    def load(self, key: Key) -> Session:
        if time() >= self._next_sweep:
            self._sweep()
        with self._transaction() as database:
            return _read_session(database, key)

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        with self._transaction(write=True) as database:
            if _read_session(database, key) != before:
                return False
            row = (*key, time() + self._ttl, json.dumps(after))
            database.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?)", row)
            return True

    def preferences(self, key: Key) -> dict[str, str]:
        query = f"SELECT preference, value FROM preferences WHERE {_LIVE_ROW}"
        with self._transaction() as database:
            return {
                name: json.loads(value) for name, value in database.execute(query, (*key, time()))
            }

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None:
        expires = time() + self._retention
        rows = [(*key, name, expires, json.dumps(value)) for name, value in preferences.items()]
        with self._transaction(write=True) as database:
            database.executemany("REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", rows)

    def forget(self, key: Key) -> None:
        with self._transaction(write=True) as database:
            for table in ("sessions", "preferences"):
                database.execute(f"DELETE FROM {table} WHERE (tenant, name) = (?, ?)", key)

    def record(self, observation: Observation) -> None:
        expires = observation.time + self._retention
        row = (observation.tenant or "", expires, json.dumps(observation.to_dict()))
        with self._transaction(write=True) as database:
            database.execute("INSERT INTO observations VALUES (NULL, ?, ?, ?)", row)

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        query = (
            "SELECT id, observation FROM observations WHERE id > :last AND expires > :now"
            f" AND (:tenant IS NULL OR tenant = :tenant) ORDER BY id LIMIT {_PAGE_ROWS}"
        )
        last = 0
        while True:  # A page at a time, so that a slow reader never keeps a writer waiting.
            with self._transaction() as database:
                rows = database.execute(query, {"last": last, "now": time(), "tenant": tenant})
                page = {number: _observation(stored) for number, stored in rows}
            if not page:
                return
            last = max(page)
            yield from (observation for observation in page.values() if observation.time >= since)

    def _sweep(self) -> None:
        """Every write deletes what has expired; this is one for a file that is only being read."""
        self._next_sweep = time() + _SWEEP_SECONDS
        with self._transaction(write=True):
            pass

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with closing(
                sqlite3.connect(self._path, _BUSY_SECONDS, isolation_level=None)
            ) as database:
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                _check_schema(database, create=write)
                for table in ("sessions", "preferences", "observations") if write else ():
                    database.execute(f"DELETE FROM {table} WHERE expires <= ?", (time(),))
                yield database
                database.commit()
        except (sqlite3.Error, StoreError) as error:
            raise StoreError(f"{self._path}: {error}") from None
        except (ValueError, TypeError, KeyError) as error:
            raise StoreError(f"{self._path}: a row is damaged ({type(error).__name__})") from None


def _check_schema(database: sqlite3.Connection, *, create: bool) -> None:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application == _APPLICATION_ID and version > SCHEMA_VERSION:
        raise StoreError(
            f"the file has schema version {version}, and this release reads up to version "
            f"{SCHEMA_VERSION}; upgrade ambiguity-lab"
        )
    if application == _APPLICATION_ID:
        return
    if application or version or database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("the file is another program's database; give the gate a file of its own")
    if not create:
        raise StoreError("the file was emptied or removed while in use")
    for statement in _SCHEMA.split(";"):
        database.execute(statement)


def _read_session(database: sqlite3.Connection, key: Key) -> Session:
    query = f"SELECT state FROM sessions WHERE {_LIVE_ROW}"
    row = database.execute(query, (*key, time())).fetchone()
    if row is None:
        return NEW_SESSION
    fruitless, asked, pending = json.loads(row[0])
    if pending:
        stored = Round(*pending)
        pending = stored._replace(
            turns=tuple(Turn(role, text, tuple(names)) for role, text, names in stored.turns),
            attachments=tuple(stored.attachments),
            closed=tuple(stored.closed),
            questions=tuple(Question(*q[:3], tuple(q[3])) for q in stored.questions),
        )
    return Session(fruitless, tuple(asked), pending)


def _observation(stored: str) -> Observation:
    values = json.loads(stored)
    return Observation(**values | {"rules": tuple(values["rules"])})
