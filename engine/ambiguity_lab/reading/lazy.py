"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """As `functools.cached_property`, which before Python 3.12 takes one lock for all threads."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self.__doc__ = work_out.__doc__

    def __get__(self, owner: object, _: type | None = None) -> T:
        value = self._work_out(owner)
        setattr(owner, self._work_out.__name__, value)
        return value
