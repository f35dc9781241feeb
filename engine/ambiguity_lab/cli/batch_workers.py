"""Judge rows on every core, in order, with a bounded number of them in memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from itertools import chain, islice
from typing import Any

from ..errors import AmbiguityLabError
from ..gate.policy import Policy
from ..logs.judging import Judged, judge_all
from ..logs.output import Output
from ..logs.rows import BadRow, Row

Chunk = list[Row | BadRow]

_CHUNK_ROWS = 500
_CHUNK_CHARACTERS = 1_000_000
#: A log with no more chunks than this is done before other processes could start.
_CHUNKS_ALONE = 8
#: Windows allows no more.
_MOST_JOBS = 61

_policy: Policy


def judge_in_order(
    rows: Iterable[Row | BadRow], policy: Policy, output: Output | None, jobs: int | None
) -> "closing[Generator[Judged]]":
    """The results, a chunk at a time. Leaving the `with` block ends the processes."""
    return closing(_judge(_chunks(rows), policy, output, min(jobs or _cores(), _MOST_JOBS)))


def _judge(
    chunks: Iterator[Chunk], policy: Policy, output: Output | None, jobs: int
) -> "Generator[Judged]":
    for chunk in islice(chunks, _CHUNKS_ALONE if jobs > 1 else None):
        yield judge_all(chunk, policy, output.line if output else None)
    if not (first := next(chunks, None)):
        return
    pool = _start_pool(jobs, policy)
    waiting: deque[Future[Judged]] = deque()
    try:
        for chunk in chain([first], chunks):
            waiting.append(pool.submit(_work, chunk, output))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise AmbiguityLabError("a worker process was ended. Try again with --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks(rows: Iterable[Row | BadRow]) -> Iterator[Chunk]:
    chunk: Chunk = []
    characters = 0
    for row in rows:
        chunk.append(row)
        if isinstance(row, Row):
            characters += len(row.text) + sum([len(turn.text) for turn in row.context])
        if len(chunk) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_pool(jobs: int, policy: Policy) -> ProcessPoolExecutor:
    # Spawned, not forked: the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (policy.to_dict(),))
    # Ctrl-C is for this process alone, even while the others are still importing.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(jobs):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    return pool


def _start_worker(policy: dict[str, Any]) -> None:
    global _policy
    _policy = Policy.from_dict(policy)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(chunk: Chunk, output: Output | None) -> Judged:
    return judge_all(chunk, _policy, output.line if output else None)
