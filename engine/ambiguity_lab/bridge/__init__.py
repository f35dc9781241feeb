"""The one door through which JavaScript reaches the engine. JSON goes in, and JSON comes out."""

import json
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from ..errors import AmbiguityLabError, InputError

#: Each has a dict `METHODS`, and is imported by the first call that names it.
MODULES = ("analysis", "calls", "gate", "logs", "policy", "transcript", "typed_call")


def dispatch(method: str, params: str, binary: Mapping[str, bytes] | None = None) -> str:
    """Call `method`, such as "analysis.analyze", with the JSON object `params` and any `binary`.

    The reply is `{"result": ...}`, or `{"error": {"name", "message", "input"}}` for an error raised
    on purpose, `input` telling whether the caller is at fault. Any other error is left to rise.
    """
    reply: dict[str, Any]
    try:
        reply = {"result": _call(_find(method), {**json.loads(params), **(binary or {})})}
    except AmbiguityLabError as error:
        name, at_fault = type(error).__name__, isinstance(error, InputError)
        reply = {"error": {"name": name, "message": str(error), "input": at_fault}}
    # ASCII, so that a lone surrogate crosses unharmed.
    return json.dumps(reply, ensure_ascii=True, allow_nan=False, separators=(",", ":"))


def _find(method: str) -> Callable[..., Any]:
    module, _, name = method.partition(".")
    methods: dict[str, Callable[..., Any]] = (
        import_module(f"{__name__}.{module}").METHODS if module in MODULES else {}
    )
    if name not in methods:
        raise InputError(f"the engine has no method {method!r:.60}")
    return methods[name]


def _call(function: Callable[..., Any], params: dict[str, Any]) -> Any:
    try:
        return function(**params)
    except TypeError:
        from inspect import signature

        try:
            signature(function).bind(**params)
        except TypeError as mismatch:  # A misspelt or missing option, rather than a bug.
            raise InputError(f"the call does not fit: {mismatch}") from None
        raise
