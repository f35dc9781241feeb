"""How well decisions agree with labels."""

import hashlib
from collections import Counter
from typing import Any


def rates(cells: Counter[str]) -> dict[str, Any]:
    """A confusion matrix, and its rates where it has the rows for them."""
    found = {name: cells[name] for name in ("caught", "missed", "needless", "passed")}
    caught, missed, needless, passed = found.values()
    hits, slips = _share(caught, caught + missed), _share(needless, needless + passed)
    balanced = None if hits is None or slips is None else (hits + 1 - slips) / 2
    shares = {"asks_caught": hits, "needless_asks": slips, "balanced_accuracy": balanced}
    return {**found, **shares, "questions_needed": _share(caught, caught + needless)}


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def is_held_out(instruction: str) -> bool:
    """True for a third of all instructions, whichever file they are in."""
    digest = hashlib.sha256(instruction.encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest, "big") % 3 == 0
