"""What a gate remembers, and what it asks of a store."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol, runtime_checkable

from ... import checks
from ...errors import AmbiguityLabError
from ...messages import Turn
from ...reading.findings import Question
from ..record import Observation
from . import form

#: A tenant, and a name within it. The default tenant is "".
Key = tuple[str, str]


class StoreError(AmbiguityLabError):
    """A store cannot be opened, read or written. The message names the store and the cause."""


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


class Receipt(NamedTuple):
    """The last check that came with a `request_id`, and the session as that check found it."""

    check: str
    fruitless: int
    asked: tuple[str, ...]
    pending: Round | None


class Session(NamedTuple):
    """What a gate remembers of one conversation. To a store it is a value to keep and compare."""

    #: Rounds since an answer last closed a gap or a request went ahead.
    fruitless: int = 0
    #: Digests of the exact requests that have had their round.
    asked: tuple[str, ...] = ()
    pending: Round | None = None
    receipt: Receipt | None = None

    def to_json(self) -> str:
        return form.dump(self)

    @classmethod
    def from_json(cls, stored: str | bytes) -> "Session":
        """The reverse of `to_json`, for what any release wrote. Damage raises `StoreError`."""
        try:
            return form.restore(cls, stored)
        except ValueError as error:
            raise StoreError(str(error)) from None


NEW_SESSION = Session()


@runtime_checkable
class Store(Protocol):
    """Where a gate keeps its state. Threads call it at once, and a failure is a `StoreError`."""

    def load(self, key: Key) -> Session:
        """The session, or `Session()` if it is unknown or has expired."""

    def swap(self, key: Key, before: Session, after: Session) -> bool:
        """Save `after` in one step, unless the session is no longer `before`."""

    def preferences(self, key: Key) -> dict[str, str]:
        """The preferences under `key`, if any."""

    def remember(self, key: Key, preferences: Mapping[str, str]) -> None:
        """Add to the preferences under `key`, replacing those of the same name."""

    def forget(self, key: Key) -> None:
        """Drop the session and the preferences under `key`."""

    def record(self, observation: Observation) -> None:
        """Add a row to the record."""

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        """The record from the time `since`, oldest first, of one tenant or, given None, of all."""


def check_lifetimes(**lifetimes: float) -> None:
    for key, lifetime in lifetimes.items():
        checks.number(key, lifetime)
        if not lifetime:
            raise checks.refuse(key, "above 0", lifetime)


def check_counts(**counts: int) -> None:
    for key, most in counts.items():
        if type(most) is not int or not 0 < most <= checks.LARGEST:
            raise checks.refuse(key, f"a whole number from 1 to {checks.LARGEST:,}", most)
