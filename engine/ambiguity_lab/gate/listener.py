"""Hand a decision to the host's `on_decision`, which may be async, and may fail."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

Listener = Callable[[Any], Awaitable[object] | object]

#: An event loop holds its tasks only weakly.
_running: set[object] = set()


def tell(listener: Listener | None, decision: object) -> None:
    """From plain code. An async listener joins this thread's event loop, or runs to its end."""
    if listener is None:
        return
    with _failure_logged():
        if not isinstance(result := listener(decision), Awaitable):
            return
        import asyncio

        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            asyncio.run(_finish(result))
        else:
            _running.add(task := loop.create_task(_finish(result)))
            task.add_done_callback(_running.discard)


async def atell(listener: Listener | None, decision: object) -> None:
    """From a coroutine."""
    with _failure_logged():
        if listener is not None and isinstance(result := listener(decision), Awaitable):
            await result


async def _finish(result: Awaitable[object]) -> None:
    with _failure_logged():
        await result


@contextmanager
def _failure_logged() -> Iterator[None]:
    """The session has moved on by now, so raising would lose the user's round."""
    try:
        yield
    except Exception:
        from logging import getLogger

        getLogger("ambiguity_lab").exception("on_decision failed, and the decision stands")
