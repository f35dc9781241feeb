"""SDKs' objects and JSON text, as plain values."""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

MOST_DEPTH = 100
_NOT_BRACKETS = r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+"?)++'
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


def plain(value: Any) -> Any:
    """An SDK's own object as a dict. Anything else as it is."""
    return value.model_dump() if type(value) is not dict and hasattr(value, "model_dump") else value


def first(fields: Mapping[str, Any], *keys: str) -> Any:
    """The value under whichever of `keys` this provider uses."""
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def nests_too_deep(text: str) -> bool:
    """Ask this before decoding JSON, because in a browser its overflow cannot be caught."""
    if text.count("[") + text.count("{") <= MOST_DEPTH:
        return False
    steps = map(_DEPTH.__getitem__, re.sub(_NOT_BRACKETS, "", text))
    return max(accumulate(steps, initial=0)) > MOST_DEPTH


def decoded(text: str) -> Any:
    """The value that JSON text spells out, or else the text."""
    try:
        return text if nests_too_deep(text) else json.loads(text)
    except ValueError:
        return text


def inside(value: Any, *path: str) -> Any:
    """What stands under a path of keys, if anything does."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: object) -> list[dict[str, Any]]:
    """The objects in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
