"""Find the shipped data files, and check their shape as they load."""

import json
import os.path
from collections.abc import Callable
from typing import Any

from .errors import DataError

# `os.path`, because `pathlib` would add to the page's start-up time.
_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def folder(name: str) -> str:
    """Where `data`, `templates` or `site` is: inside an installed package, else in the checkout."""
    packaged = os.path.join(_PACKAGE, name)
    if os.path.isdir(packaged):
        return packaged
    return os.path.normpath(os.path.join(_PACKAGE, "..", "..", name))


def list_data(name: str) -> list[str]:
    """The entries of a folder under `data/`, sorted."""
    return sorted(e for e in os.listdir(os.path.join(folder("data"), name)) if e[0] != ".")


def read_text(name: str) -> str:
    """The text of a file under `data/`."""
    try:
        with open(os.path.join(folder("data"), name), encoding="utf-8") as file:
            return file.read().removeprefix("\ufeff")
    except (OSError, UnicodeDecodeError) as error:
        raise DataError(f"data/{name}: {error}") from error


def read_json(name: str, shape: object) -> Any:
    """A JSON file under `data/`, checked against `shape`.

    A shape is a type, a set of allowed values, a list holding the shape of every item, or a dict
    of shapes. In a dict, "key?" is optional and "*" stands for any key.
    """
    return _read(name, json.loads, shape)


def read_toml(name: str, shape: object) -> Any:
    """A TOML file under `data/`, checked as by `read_json`."""
    return _read(name, _parse_toml, shape)


def _parse_toml(text: str) -> Any:
    if text.startswith("{"):  # The page's build turns these files into JSON, to start sooner.
        return json.loads(text)
    import tomllib

    return tomllib.loads(text)


def _read(name: str, parse: Callable[[str], Any], shape: object) -> Any:
    try:
        value = parse(read_text(name))
    except ValueError as error:
        raise DataError(f"data/{name}: {error}") from error
    _check(value, shape, f"data/{name}: $")
    return value


def require(condition: object, name: str, problem: str) -> None:
    """Refuse a data file whose shape is right and whose content is not."""
    if not condition:
        raise DataError(f"data/{name}: {problem}")


def _check(value: Any, shape: object, where: str) -> None:
    if isinstance(shape, set):
        if isinstance(value, list | dict) or value not in shape:
            raise DataError(f"{where} must be one of {sorted(shape)}, not {value!r}")
        return
    expected = shape if isinstance(shape, type) else type(shape)
    if type(value) is not expected and (expected, type(value)) != (float, int):
        raise DataError(f"{where} must be {expected.__name__}, not {type(value).__name__}")
    if isinstance(shape, list):
        for index, item in enumerate(value):
            _check(item, shape[0], f"{where}[{index}]")
    elif isinstance(shape, dict):
        _check_keys(value, shape, where)


def _check_keys(value: dict[str, Any], shape: dict[str, object], where: str) -> None:
    for key in shape:
        if key[-1] not in "?*" and key not in value:
            raise DataError(f"{where} lacks {key!r}")
    for key, item in value.items():
        item_shape = shape.get(key) or shape.get(f"{key}?") or shape.get("*")
        if item_shape is None:
            raise DataError(f"{where} has the unknown key {key!r}")
        _check(item, item_shape, f"{where}.{key}")
