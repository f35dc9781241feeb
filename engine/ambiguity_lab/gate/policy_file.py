"""The syntax of a policy file: TOML or JSON in, TOML out."""

import codecs
import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import InputError

_MOST_BYTES = 10_000_000


def load(path: str | os.PathLike[str], what: str = "policy") -> Any:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    return parse(content, is_json=os.fspath(path).lower().endswith(".json"), what=what)


def parse(content: object, *, is_json: bool = False, what: str = "policy") -> Any:
    """The values in a file. JSON is told from TOML by the file's name or its opening brace."""
    if not isinstance(content, str | bytes):
        raise InputError(f"a policy file must be text, not {type(content).__name__}")
    if len(content) > _MOST_BYTES:
        raise InputError(f"a {what} file may have at most {_MOST_BYTES:,} bytes")
    text = content if isinstance(content, str) else _decode(content)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError(f"the {what} is empty")
    syntax = "JSON" if is_json or re.match(r"\s*(\{|\[\s*[{\]])", text) else "TOML"
    try:
        if syntax == "JSON":
            return json.loads(text, object_pairs_hook=_without_repeats)
        import tomllib

        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid {syntax}: {error}") from None


def plain(value: object) -> Any:
    """A copy of `value` that is made of dicts and lists, less any key whose value is None."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def to_toml(data: Mapping[str, Any]) -> str:
    return "\n".join(_toml_lines((), data)) + "\n"


def _decode(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError("not UTF-8 text; save the file as UTF-8")
    return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise ValueError(f"the key {key!r:.60} stands twice")
        values[key] = value
    return values


def _toml_lines(path: tuple[str, ...], values: Mapping[str, Any]) -> Iterator[str]:
    tables = {key: value for key, value in values.items() if isinstance(value, Mapping)}
    if path and (len(tables) < len(values) or not values):
        yield f"\n[{'.'.join(map(_toml_key, path))}]"
    for key, value in values.items():
        if key not in tables:
            yield f"{_toml_key(key)} = {_toml_value(value)}"
    for key, value in tables.items():
        yield from _toml_lines((*path, key), value)


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml_value(key)


def _toml_value(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
