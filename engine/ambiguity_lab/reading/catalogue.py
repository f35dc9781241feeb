"""Every rule's id, message and example sentences, from `data/rules/`."""

from typing import Any, NamedTuple

from ..resources import list_data, read_json, require
from ..spec import GAP_KINDS, SIGNALS, GapKind

KINDS = {"task", "object", "format", "constraint", "reference", "material", "answer", "gap", "note"}


class Rule(NamedTuple):
    """`step` names the score step that the rule feeds, and `gaps` what it can leave open."""

    id: str
    kind: str
    message: str
    step: str | None = None
    gaps: tuple[GapKind, ...] = ()


_SHAPE = {
    "id": str,
    "kind": KINDS,
    "message": str,
    "step?": {signal.id for signal in SIGNALS},
    "gaps?": [set(GAP_KINDS)],
    "fires": list,
    "quiet": list,
}


def entries() -> list[dict[str, Any]]:
    """The catalogue as written. An example is a sentence, or a list of turns ending in one."""
    found: dict[str, dict[str, Any]] = {}
    for name in list_data("rules"):
        for entry in read_json(f"rules/{name}", [_SHAPE]):
            require(entry["id"] not in found, f"rules/{name}", f"{entry['id']} is defined twice")
            found[entry["id"]] = entry
    return list(found.values())


def _rule(entry: dict[str, Any]) -> Rule:
    gaps = tuple(GAP_KINDS[kind] for kind in entry.get("gaps", ()))
    step = entry.get("step", "hard_rule" if gaps else None)
    return Rule(entry["id"], entry["kind"], entry["message"], step, gaps)


RULES = {entry["id"]: _rule(entry) for entry in entries()}
