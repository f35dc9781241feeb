"""A lock that threads get in the order of their coming."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock


class Line:
    """A plain `Lock` goes back to the busy thread that just let it go, so others can starve."""

    def __init__(self) -> None:
        self._guard = Lock()
        #: The first has the turn. Each of the others waits for its own lock to be released.
        self._places: deque[Lock] = deque()

    @contextmanager
    def turn(self, timeout: float) -> Iterator[bool]:
        """Whether the turn came within `timeout` seconds."""
        place = Lock()
        with self._guard:
            if self._places:
                place.acquire()
            self._places.append(place)
        try:
            yield place.acquire(timeout=timeout)
        finally:
            with self._guard:
                was_first = self._places[0] is place
                self._places.remove(place)
                if was_first and self._places:
                    self._places[0].release()
