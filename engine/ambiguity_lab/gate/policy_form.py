"""The form of a policy file: its version, its tables and its actions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, fields
from typing import Any

from .. import checks
from ..errors import InputError
from ..reading.actions import Action, Parameter

VERSION = 1


@contextmanager
def under(prefix: str) -> Iterator[None]:
    """Say where a refusal from inside the block arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{prefix}{error}") from None


def check_version(data: object) -> None:
    version = table("", data).get("version", VERSION)
    if type(version) is not int or version < 1:
        raise checks.refuse("version", str(VERSION), version)
    if version > VERSION:
        raise InputError(
            f"this policy is version {version}, and this release reads up to version {VERSION}; "
            "upgrade ambiguity-lab"
        )


def table(where: str, value: object, keys: Collection[str] | None = None) -> dict[str, Any]:
    """A copy of the table at `where`, which may hold only `keys`."""
    if not isinstance(value, Mapping):
        raise checks.refuse(where or "a policy", "a table of keys and values", value)
    for key in value:
        if keys is not None and key not in keys:
            from difflib import get_close_matches

            close = get_close_matches(str(key).lower(), keys, n=1)
            hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(keys)}"
            name = key if str(key).isidentifier() else f"{key!r:.60}"
            raise InputError(f"{where}{where and '.'}{name} is not a known key; {hint}")
    return dict(value)


def merge(base: object, own: object) -> object:
    """`own` laid over `base`: tables merge key by key, and any other value replaces."""
    if not isinstance(base, Mapping) or not isinstance(own, Mapping):
        return own
    return {**base, **{key: merge(base.get(key), value) for key, value in own.items()}}


def read_actions(declared: object) -> list[Action]:
    actions = []
    for name, given in table("actions", declared).items():
        where = f"actions.{name}"
        keys = _keys_of(Action, where, given)
        parameters = []
        by_name = table(f"{where}.parameters", keys.get("parameters", {}))
        for parameter, described in by_name.items():
            inner = f"{where}.parameters.{parameter}"
            description = _keys_of(Parameter, inner, described)
            with under(f"{inner}."):
                parameters.append(Parameter(name=parameter, **description))
        keys["parameters"] = parameters
        with under(f"{where}."):
            actions.append(Action(name=name, **keys))
    return actions


def actions_to_dict(actions: Sequence[Action]) -> dict[str, Any]:
    return {
        action.name: _stated(action)
        | {"parameters": {p.name: _stated(p) for p in action.parameters}}
        for action in actions
    }


def _keys_of(kind: type[Action | Parameter], where: str, given: object) -> dict[str, Any]:
    declared = [f for f in fields(kind) if f.name != "name"]
    keys = table(where, given, [f.name for f in declared])
    if absent := [f.name for f in declared if f.default is MISSING and f.name not in keys]:
        raise InputError(f"{where}.{absent[0]} is required")
    return keys


def _stated(declaration: Action | Parameter) -> dict[str, Any]:
    values = ((f, getattr(declaration, f.name)) for f in fields(declaration) if f.name != "name")
    return {f.name: value for f, value in values if value != f.default}
