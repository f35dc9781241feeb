"""Run work that may block, off the event loop."""

from asyncio import Future, TimerHandle, get_running_loop
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from .refusal import Refusal

_MOST_THREADS = 64
_MOST_WAITING = 1024
_PATIENCE_SECONDS = 0.025


class _Job(NamedTuple):
    work: Callable[[], Any]
    outcome: "Future[Any]"
    since: float


class Lane:
    """One thread works through the queue, and others join it only for jobs that are kept waiting.

    A thread for each job would take twice the processor time: with a healthy store a check hardly
    waits, and the threads would pass Python's lock round at every call to it. For the same reason,
    results go back to the event loop in batches.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "ambiguity-lab-service")
        self._jobs: deque[_Job] = deque()
        self._done: deque[tuple[Callable[[Any], None], Future[Any], Any]] = deque()
        self._working = 0
        self._watch: TimerHandle | None = None

    def run(self, work: Callable[[], Any]) -> "Future[Any]":
        if len(self._jobs) >= _MOST_WAITING:
            raise Refusal("unavailable", "the service is overloaded; send the request again")
        loop = get_running_loop()
        self._jobs.append(job := _Job(work, loop.create_future(), monotonic()))
        if not self._working:
            self._add_thread()
        self._watch = self._watch or loop.call_later(_PATIENCE_SECONDS, self._look_in)
        return job.outcome

    def _add_thread(self) -> None:
        def start() -> None:
            loop.run_in_executor(self._threads, self._work).add_done_callback(self._thread_ended)

        self._working += 1
        loop = get_running_loop()
        loop.call_soon(start)  # After the other requests that arrived with this one.

    def _work(self) -> None:
        with suppress(IndexError):  # The queue is empty.
            while job := self._jobs.popleft():
                try:
                    self._done.append((job.outcome.set_result, job.outcome, job.work()))
                except Exception as error:
                    self._done.append((job.outcome.set_exception, job.outcome, error))

    def _thread_ended(self, _: object) -> None:
        self._working -= 1
        self._hand_back()
        if self._jobs and not self._working:
            self._add_thread()

    def _look_in(self) -> None:
        self._hand_back()
        overdue = monotonic() - _PATIENCE_SECONDS
        kept_waiting = sum(job.since < overdue for job in self._jobs.copy())
        for _ in range(min(kept_waiting, _MOST_THREADS - self._working)):
            self._add_thread()
        later = get_running_loop().call_later
        self._watch = later(_PATIENCE_SECONDS, self._look_in) if self._working else None

    def _hand_back(self) -> None:
        while self._done:
            settle, outcome, value = self._done.popleft()
            if not outcome.cancelled():
                settle(value)
