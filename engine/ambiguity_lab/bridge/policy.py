"""The lab's policy: what it decides, and its file."""

from collections.abc import Callable
from typing import Any

from ..gate.decision import decide
from ..gate.policy import Policy
from ..resolution.analyze import analyze

_ROUNDS_SHOWN = 3


def weigh(policy: Any, request: dict[str, Any]) -> dict[str, Any]:
    """The decision on `request`, which holds the arguments of `analyze`."""
    checked = Policy.from_dict(policy)
    return with_rounds(decide(analyze(**request, rules=checked.rule_set), checked))


def with_rounds(decision: Any) -> dict[str, Any]:
    """A decision on an instruction or a call, with the costs of its first rounds."""
    costs = [decision.arithmetic.cost_at(n + 1) for n in range(_ROUNDS_SHOWN)]
    return {
        "decision": decision.to_dict(),
        "rounds": [{"cost": cost, "pays": decision.expected_regret > cost} for cost in costs],
    }


def export(policy: Any) -> str:
    return Policy.from_dict(policy).to_toml()


def read(content: bytes) -> dict[str, Any]:
    """A policy file as the lab holds it: with only the settings that differ from their defaults."""
    declared, usual = Policy.parse(content).to_dict(), Policy().to_dict()["defaults"]
    del declared["version"]
    settings = declared.pop("defaults")
    rules = settings.pop("rules")
    changed = {key: value for key, value in settings.items() if value != usual.get(key)}
    return {"rules": rules, "policy": changed, "declared": declared}


METHODS: dict[str, Callable[..., Any]] = {"weigh": weigh, "export": export, "read": read}
