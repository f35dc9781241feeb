"""The stored form of a session or an observation: JSON, with every field under its name.

Replicas of two releases can share a store. A reader ignores a field that it does not know, and
gives one that is absent its default. It also takes fields by position, as version 1 wrote them.
"""

import json
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def dump(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"), default=str)


def restore(kind: type[T], stored: str | bytes) -> T:
    """Raises ValueError if `stored` is not the form of a `kind`."""
    try:
        restored: T = _typed(kind, json.loads(stored))
    except (TypeError, ValueError, RecursionError) as error:
        name = f"{kind.__name__.lower()} is damaged"
        raise ValueError(f"a stored {name} ({type(error).__name__})") from None
    return restored


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if hasattr(value, "_fields"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value


def _typed(kind: Any, value: Any) -> Any:
    origin, members = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        kinds = [member for member in members if member is not NoneType]
        return value if value is None or len(kinds) > 1 else _typed(kinds[0], value)
    if origin is tuple:
        return tuple([item if members[0] is str else _typed(members[0], item) for item in value])
    if kind in (str, int) and not isinstance(value, kind):
        raise TypeError
    if not hasattr(kind, "_fields"):
        return value
    kinds_by_name = _kinds_by_name(kind)
    given = value.items() if isinstance(value, dict) else zip(kinds_by_name, value, strict=False)
    return kind(**{k: _typed(kinds_by_name[k], v) for k, v in given if k in kinds_by_name})


_kinds_by_name = cache(get_type_hints)
