"""What a gate remembers, and what it asks of a store."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol, runtime_checkable

from ... import checks
from ...errors import AmbiguityLabError
from ...messages import Turn
from ...reading.findings import Question
from ..record import Observation

#: A tenant, and a name within it. The default tenant is "".
Key = tuple[str, str]


class StoreError(AmbiguityLabError):
    """A store cannot be opened, read or written. The message names the file and the cause."""


class Round(NamedTuple):
    """A request that awaits an answer. It holds the only text that a session keeps."""

    text: str
    #: `text` on one line, or the earlier request that `text` answers.
    request: str
    turns: tuple[Turn, ...]
    attachments: tuple[str, ...]
    #: The replies so far by question id, and the ids of those that closed a gap.
    answers: Mapping[str, str]
    closed: tuple[str, ...]
    questions: tuple[Question, ...]


class Session(NamedTuple):
    #: Rounds since an answer last closed a gap or a request went ahead.
    fruitless: int = 0
    #: Digests of the exact requests that have had their round.
    asked: tuple[str, ...] = ()
    pending: Round | None = None


NEW_SESSION = Session()


@runtime_checkable
class Store(Protocol):
    def load(self, key: Key) -> Session:
        """The session, or a new one if it is unknown or has expired."""

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        """Save `after` in one step, unless the session is no longer `before`."""

    def preferences(self, key: Key) -> dict[str, str]: ...

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None: ...

    def forget(self, key: Key) -> None:
        """Drop the session and the preferences under `key`."""

    def record(self, observation: Observation) -> None: ...

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        """The record from the time `since`, oldest first, of one tenant or, given None, of all."""


def check_lifetimes(ttl_seconds: float, retention_days: float) -> None:
    for key, lifetime in (("ttl_seconds", ttl_seconds), ("retention_days", retention_days)):
        checks.number(key, lifetime)
        if not lifetime:
            raise checks.refuse(key, "above 0", lifetime)
