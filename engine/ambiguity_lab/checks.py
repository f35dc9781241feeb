"""Check the values of a declaration. Each refusal starts with the name of its key."""

from collections.abc import Collection

from .errors import InputError

LARGEST = 10**9


def refuse(key: str, expected: str, value: object) -> InputError:
    return InputError(f"{key} must be {expected}, not {value!r:.60}")


def number(key: str, value: object, most: float = LARGEST) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        raise refuse(key, f"a number from 0 to {most:,}", value)


def flag(key: str, value: object) -> None:
    if not isinstance(value, bool):
        raise refuse(key, "true or false", value)


def one_of(key: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise refuse(key, f"one of {', '.join(allowed)}", value)


def text(key: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise refuse(key, "text that is not empty", value)
    return value


def texts(key: str, values: object) -> tuple[str, ...]:
    if not isinstance(values, list | tuple | set | frozenset):
        raise refuse(key, "a list of text", values)
    checked = [text(f"{key}[{index}]", value) for index, value in enumerate(values)]
    return tuple(checked if isinstance(values, list | tuple) else sorted(checked))
