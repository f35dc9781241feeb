"""How well decisions agree with labels."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any


@dataclass
class Confusion:
    """Labelled rows, counted by what should have happened and what did."""

    caught: int = 0
    missed: int = 0
    needless: int = 0
    passed: int = 0

    def add(self, expected: str, asked: bool, count: int = 1) -> None:
        name = outcome(expected, asked)
        setattr(self, name, getattr(self, name) + count)

    @property
    def should_ask(self) -> int:
        return self.caught + self.missed

    @property
    def should_act(self) -> int:
        return self.needless + self.passed

    @property
    def asks_caught(self) -> float | None:
        return self.caught / self.should_ask if self.should_ask else None

    @property
    def needless_asks(self) -> float | None:
        return self.needless / self.should_act if self.should_act else None

    @property
    def questions_needed(self) -> float | None:
        asked = self.caught + self.needless
        return self.caught / asked if asked else None

    @property
    def balanced_accuracy(self) -> float | None:
        """The mean of the two labels' accuracies. It needs rows of both."""
        if self.asks_caught is None or self.needless_asks is None:
            return None
        return (self.asks_caught + 1 - self.needless_asks) / 2

    def to_dict(self) -> dict[str, Any]:
        rates = ("asks_caught", "needless_asks", "balanced_accuracy", "questions_needed")
        return vars(self) | {name: getattr(self, name) for name in rates}


def outcome(expected: str, asked: bool) -> str:
    """The cell of the confusion matrix that a row falls in."""
    if expected == "ask":
        return "caught" if asked else "missed"
    return "needless" if asked else "passed"


def interruptions(stopped: Collection[bool]) -> dict[str, Any] | None:
    """The share of conversations in which some turn was stopped."""
    if not stopped:
        return None
    return {
        "total": len(stopped),
        "interrupted": sum(stopped),
        "share": sum(stopped) / len(stopped),
    }


def is_held_out(instruction: str) -> bool:
    """True for a third of all instructions, whichever file they are in."""
    digest = hashlib.sha256(instruction.encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest, "big") % 3 == 0
