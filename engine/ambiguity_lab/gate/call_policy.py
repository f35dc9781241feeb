"""The `tools` section of a policy: each tool's stakes, `confirm`, and its arguments' sources."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

from .. import checks
from ..reading.calls.settings import SOURCES, ToolSettings
from ..reading.stakes import RANK
from .policy_form import table

ToolTables = Mapping[str, Mapping[str, Any]]


def check_tools(tools: object) -> None:
    for name, given in table("tools", tools).items():
        checks.text("a tool's name", name)
        where = f"tools.{name}"
        own = table(where, given, ToolSettings._fields)
        if "stakes" in own:
            checks.one_of(f"{where}.stakes", own["stakes"], RANK)
        checks.flag(f"{where}.confirm", own.get("confirm", False))
        for path, sources in _by_path(f"{where}.sources", own.get("sources", {})).items():
            if not checks.texts(key := f"{where}.sources.{path}", sources):
                raise checks.refuse(key, "a list of one source or more", sources)
            for source in sources:
                checks.one_of(key, source, SOURCES)


def settings_of(tools: ToolTables, name: str) -> ToolSettings:
    """What the patterns that fit `name` say, the longer over the shorter, and its own over all."""
    patterns = sorted((key for key in tools if "*" in key and fnmatchcase(name, key)), key=len)
    merged: dict[str, Any] = {}
    sources: dict[str, tuple[str, ...]] = {}
    for given in (tools[key] for key in (*patterns, name) if key in tools):
        merged |= given
        sources |= {k: tuple(v) for k, v in _by_path("", given.get("sources", {})).items()}
    return ToolSettings(merged.get("stakes"), merged.get("confirm", False), sources)


def _by_path(where: str, sources: object) -> dict[str, Any]:
    """TOML reads the key `payee.iban` as a table within a table."""
    flat: dict[str, Any] = {}
    for key, value in table(where, sources).items():
        checks.text(f"a key of {where}", key)
        inner = _by_path(f"{where}.{key}", value) if isinstance(value, Mapping) else {"": value}
        flat |= {f"{key}.{rest}".rstrip("."): allowed for rest, allowed in inner.items()}
    return flat
