"""Work for the store that must neither fail a check nor keep it waiting."""

import atexit
from collections import deque
from collections.abc import Callable
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import Any, TypeVar
from weakref import WeakSet

from .stores.store import StoreError
from .warning import warn

T = TypeVar("T")

#: How long a check waits for a store that has been keeping up.
_PATIENCE_SECONDS = 0.1
_SETTLE_SECONDS = 1.0
_RETRY_SECONDS = 0.25
_GIVE_UP_SECONDS = 300
_MOST_WAITING = 10_000

_backlogs: "WeakSet[Backlog]" = WeakSet()


class _Errand:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work
        self.since = monotonic()
        #: Set after the first try, whether or not it worked.
        self.tried = Event()
        self.result: Any = None


class Backlog:
    """Runs errands in order on a thread, and tries again while the store is away.

    A caller waits a moment, so that a healthy store has the write by the time a check returns.
    Once the store fails or falls behind, callers do not wait at all.
    """

    def __init__(self) -> None:
        #: The errands given up, because too many were waiting or the store stayed away.
        self.lost = 0
        self._waiting: deque[_Errand] = deque()
        self._lock = Lock()
        self._worker: Thread | None = None
        self._failing = False
        _backlogs.add(self)

    def __len__(self) -> int:
        return len(self._waiting)

    def write(self, work: Callable[[], object]) -> None:
        behind = self._is_behind()
        errand = self._add(work)
        if not behind:
            errand.tried.wait(_PATIENCE_SECONDS)

    def read(self, work: Callable[[], T]) -> T | None:
        """What `work` returns, if the store answers at once."""
        if self._is_behind():
            return None
        errand = self._add(work)
        errand.tried.wait(_PATIENCE_SECONDS)
        result: T | None = errand.result
        return result

    def _is_behind(self) -> bool:
        with self._lock:
            return bool(self._waiting) and (
                self._failing or monotonic() - self._waiting[0].since > _PATIENCE_SECONDS
            )

    def _add(self, work: Callable[[], object]) -> _Errand:
        errand = _Errand(work)
        with self._lock:
            if len(self._waiting) >= _MOST_WAITING:
                self.lost += 1
                errand.tried.set()
                return errand
            self._waiting.append(errand)
            if not (self._worker and self._worker.is_alive()):  # A fork leaves it behind.
                self._worker = Thread(target=self._work, name="ambiguity-lab-backlog", daemon=True)
                self._worker.start()
        return errand

    def _work(self) -> None:
        while True:
            errand = self._waiting[0]
            while not self._try(errand):
                errand.tried.set()
                sleep(_RETRY_SECONDS)
            with self._lock:
                self._waiting.popleft()
                errand.tried.set()
                if not self._waiting:
                    self._worker = None
                    return

    def _try(self, errand: _Errand) -> bool:
        """Whether the errand is over: done, or given up."""
        try:
            errand.result = errand.work()
        except Exception as error:  # A host's own store may raise anything.
            if not self._failing:
                warn("the store failed, and checks go on without waiting for it", error)
            self._failing = True
            may_pass = isinstance(error, StoreError | OSError)
            if may_pass and monotonic() - errand.since < _GIVE_UP_SECONDS:
                return False
            self.lost += 1
        else:
            self._failing = False
        return True


def settle() -> None:
    """Give this process's errands a moment to reach their stores, unless those are failing."""
    deadline = monotonic() + _SETTLE_SECONDS
    for backlog in list(_backlogs):
        while len(backlog) and not backlog._failing and monotonic() < deadline:
            sleep(0.005)


@atexit.register
def finish(seconds: float = _SETTLE_SECONDS) -> None:
    """Before the process ends: wait for a store that may yet come back, and say what is lost."""
    deadline = monotonic() + seconds
    while (waiting := sum(map(len, list(_backlogs)))) and monotonic() < deadline:
        sleep(0.005)
    if waiting:
        warn(f"writes lost, since the store did not take them before the process ended: {waiting}")
