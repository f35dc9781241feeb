"""The SQLite file behind `SQLiteStore`: its schema, its migrations and its connections.

It uses a rollback journal, since a write-ahead log would keep text that was deleted.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import finalize

from ..warning import warn
from .line import Line
from .store import StoreError

_APPLICATION_ID = int.from_bytes(b"AmLa")
_TABLES = ("sessions", "preferences", "observations")
#: Each takes a file from the version of its index to the next.
_MIGRATIONS = (
    f"""
    CREATE TABLE sessions (
        tenant TEXT, name TEXT, expires REAL NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (tenant, name));
    CREATE TABLE preferences (
        tenant TEXT, name TEXT, preference TEXT, expires REAL NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (tenant, name, preference));
    CREATE TABLE observations (
        id INTEGER PRIMARY KEY, tenant TEXT NOT NULL, expires REAL NOT NULL,
        observation TEXT NOT NULL);
    CREATE INDEX sessions_by_expiry ON sessions (expires);
    CREATE INDEX preferences_by_expiry ON preferences (expires);
    CREATE INDEX observations_by_expiry ON observations (expires);
    PRAGMA application_id = {_APPLICATION_ID}
    """,
    # Version 2 also has rows in a form that version 1 cannot read. Older rows stay as they are.
    "CREATE INDEX observations_by_tenant ON observations (tenant, id)",
)
SCHEMA_VERSION = len(_MIGRATIONS)
#: A file in one of these states is ours, or may be, and could work again later.
_OUT_OF_REACH = ("SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")
#: Windows cannot delete or replace a file that is open.
_MOST_IDLE = 0 if os.name == "nt" else 8


class _Connection(sqlite3.Connection):
    #: The process that opened it, and the file that it opened.
    identity: tuple[int, ...]


class Database:
    """Transactions on one file, which is made again if it is deleted while in use."""

    def __init__(self, path: str | os.PathLike[str], timeout: float) -> None:
        self.path, self._timeout = Path(path).absolute(), timeout
        self._idle: list[_Connection] = []
        # By process, since a fork may copy a lock that is held.
        self._lines: dict[int, Line] = {}
        finalize(self, _close, self._idle)
        with self.failures_named():
            self._create()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._turn(), self.failures_named(), self._connection() as connection:
            connection.execute("BEGIN")
            if not _version(connection):
                connection.rollback()
                connection.execute("BEGIN IMMEDIATE")
                _migrate(connection)
            yield connection

    @contextmanager
    def writing(self, now: float) -> Iterator[sqlite3.Connection]:
        """A transaction that brings the schema up to date, and deletes what expired by `now`."""
        with self._turn(), self.failures_named(), self._connection() as connection:
            connection.execute("BEGIN IMMEDIATE")
            _migrate(connection)
            _delete_expired(connection, now)
            yield connection

    def tidy(self, now: float) -> None:
        """Refuse a file that is not ours, and delete what has expired if that can be done at once.

        It does not migrate, so a report leaves the file to an older release that is using it.
        """
        with self.failures_named():
            try:
                with self._connection(patient=False) as connection:
                    connection.execute("BEGIN")
                    if not _version(connection):
                        _migrate(connection)
                    _delete_expired(connection, now)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith(_OUT_OF_REACH):
                    raise

    @contextmanager
    def failures_named(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, StoreError, OSError) as error:
            raise StoreError(f"{self.path}: {getattr(error, 'strerror', error)}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise StoreError(f"{self.path}: a row is damaged ({type(error).__name__})") from None

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Threads queue here. Left to poll for SQLite's lock, a reader starves among writers."""
        with self._lines.setdefault(os.getpid(), Line()).turn(self._timeout) as has_come:
            if not has_come:
                raise StoreError(f"{self.path}: database is locked")
            yield

    @contextmanager
    def _connection(self, *, patient: bool = True) -> Iterator[_Connection]:
        """A connection to the file that is at the path now. It commits unless the block fails."""
        identity = self._identity()
        connection = self._reuse(identity) if patient else None
        connection = connection or self._connect(identity, self._timeout if patient else 0)
        try:
            yield connection
            connection.commit()
        except BaseException:
            connection.close()
            raise
        if patient and len(self._idle) < _MOST_IDLE:
            self._idle.append(connection)
        else:
            connection.close()

    def _reuse(self, identity: tuple[int, ...]) -> _Connection | None:
        with suppress(IndexError):
            while (connection := self._idle.pop()).identity != identity:
                connection.close()
            return connection
        return None

    def _connect(self, identity: tuple[int, ...], timeout: float) -> _Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",  # Left to create it, SQLite would let all read it.
            timeout,
            isolation_level=None,
            check_same_thread=False,
            factory=_Connection,
            uri=True,
        )
        connection.identity = identity
        connection.execute("PRAGMA secure_delete = ON").fetchall()
        return connection

    def _identity(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            self._create()
            warn(f"{self.path} was removed while in use, and starts again empty")
            status = self.path.stat()
        return os.getpid(), status.st_dev, status.st_ino, status.st_mode

    def _create(self) -> None:
        try:
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It will hold users' text.
        except ValueError as error:
            raise StoreError(str(error)) from None


def _version(connection: sqlite3.Connection) -> int:
    """The file's schema version, 0 if it is empty. Any file that is not ours to use is refused."""
    ((application,),) = connection.execute("PRAGMA application_id")
    ((version,),) = connection.execute("PRAGMA user_version")
    if application == _APPLICATION_ID and version > SCHEMA_VERSION:
        raise StoreError(
            f"the file has schema version {version}, and this release reads up to version "
            f"{SCHEMA_VERSION}; upgrade ambiguity-lab"
        )
    if application != _APPLICATION_ID and (
        application or version or connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    ):
        raise StoreError("the file is another program's database; give the gate a file of its own")
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    if migrations := _MIGRATIONS[_version(connection) :]:
        for statement in ";".join(migrations).split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _delete_expired(connection: sqlite3.Connection, now: float) -> None:
    for table in _TABLES:
        connection.execute(f"DELETE FROM {table} WHERE expires <= ?", (now,))


def _close(connections: list[_Connection]) -> None:
    while connections:
        connections.pop().close()
