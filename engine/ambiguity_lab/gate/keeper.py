"""A gate's dealings with its store, but for sessions: the record and the preferences."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from .backlog import Backlog, settle
from .policy import Mode, Policy
from .record import Observation, once_each
from .stores.memory import MemoryStore
from .stores.store import Key, Store, StoreError


def is_recorded(policy: Policy, mode: Mode) -> bool:
    return policy.record or mode == "observe" or policy._enforced is not policy.rule_set


class Keeper:
    """Observing never waits on the store. No write fails a decision that is already made."""

    def __init__(self, store: Store) -> None:
        self._store = store
        #: Memory neither fails nor waits, and the page has no threads to hand it to.
        self.backlog = None if type(store) is MemoryStore else Backlog()

    def preferences(self, key: Key, mode: Mode) -> dict[str, str]:
        if mode == "observe" and self.backlog is not None:
            return self.backlog.read(partial(self._store.preferences, key)) or {}
        return self._store.preferences(key)

    def remember(self, key: Key, preferences: Mapping[str, str], mode: Mode) -> None:
        self._write(partial(self._store.remember, key, preferences), wait=mode != "observe")

    def record(self, observation: Observation, policy: Policy) -> None:
        wait = policy.record and observation.mode != "observe"
        self._write(partial(self._store.record, observation), wait=wait)

    def forget(self, keys: Iterable[Key]) -> None:
        settle()
        for key in keys:
            self._store.forget(key)
            if self.backlog:  # Or a preference that is still waiting there would come back.
                self.backlog.write(partial(self._store.forget, key))

    def observations(self, tenant: str | None, since: float) -> Iterator[Observation]:
        settle()
        return once_each(self._store.observations(tenant, since))

    def _write(self, write: Callable[[], None], *, wait: bool) -> None:
        if self.backlog is None:
            return write()
        if wait and not self.backlog:
            with suppress(StoreError):
                return write()
        return self.backlog.write(write)
