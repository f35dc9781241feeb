"""Load every rule from `data/rules/`."""

from collections.abc import Iterator
from typing import Any

from ..resources import list_data, read_toml, require
from ..spec import GAP_KINDS, SIGNALS
from .rule import Detector, Rule
from .stakes import RANK

KINDS = {"task", "object", "format", "constraint", "reference", "material", "answer", "gap", "note"}

_SHAPE = {
    "id": str,
    "message": str,
    "kind?": KINDS,
    "step?": {signal.id for signal in SIGNALS},
    "gaps?": [set(GAP_KINDS)],
    "stakes?": set(RANK),
    "also?": [str],
    "find?": str,
    "when?": [str],
    "longest?": int,
    "match?": [str],
    "only?": [str],
    "unless?": [str],
    "parameter?": str,
    "question?": [str],
    "asks?": {"*": str},
    "acts?": [str],
    "quiet": [str],
}


def entries() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The file, the name and the content of each entry, as written."""
    for file in list_data("rules"):
        for name, entry in read_toml(f"rules/{file}", {"*": _SHAPE}).items():
            yield file, name, entry


def _detector(name: str, entry: dict[str, Any]) -> Detector:
    gaps = tuple(GAP_KINDS[kind] for kind in entry.get("gaps", ()))
    step = entry.get("step", "hard_rule" if gaps else None)
    rule = Rule(entry["id"], entry.get("kind", "gap"), entry["message"], step, gaps)
    given = {key: entry[key] for key in Detector._fields if key in entry}
    settings: Any = {key: tuple(v) if isinstance(v, list) else v for key, v in given.items()}
    return Detector(name, rule, **settings)


#: Every detector by name, and those of each file in the order of their questions.
DETECTORS: dict[str, Detector] = {}
BY_FILE: dict[str, list[Detector]] = {}
#: For each id, the rule of the first entry to have it.
RULES: dict[str, Rule] = {}

for _file, _name, _entry in entries():
    _where = f"rules/{_file}"
    require(_name not in DETECTORS, _where, f"[{_name}] is defined twice")
    require(("gaps" in _entry) != ("kind" in _entry), _where, f"[{_name}] needs gaps or a kind")
    require(
        ("match" in _entry) == ("question" in _entry) and not {"match", "find"} <= _entry.keys(),
        _where,
        f"[{_name}] needs match and question together, and then no find",
    )
    DETECTORS[_name] = _detector(_name, _entry)
    BY_FILE.setdefault(_file, []).append(DETECTORS[_name])
    RULES.setdefault(_entry["id"], DETECTORS[_name].rule)

#: The entry that a name stands for, or an id: that named after it, or else the first to have it.
BY_NAME = DETECTORS | {
    d.rule.id: DETECTORS.get(d.rule.id.replace(".", "_"), d) for d in reversed(DETECTORS.values())
}


def examples() -> list[list[str]]:
    """The example conversations of every rule. The last turn of each is the user's."""
    keys = ("asks", "acts", "quiet")
    return [
        text.split(" → ") for *_, entry in entries() for key in keys for text in entry.get(key, ())
    ]
