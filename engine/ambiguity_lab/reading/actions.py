"""The host's own actions: what triggers each, and what it needs before it can run."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..conversation import Turn
from .findings import Reading


@dataclass(frozen=True, kw_only=True)
class Action:
    """Something the host's agent can do."""

    name: str

    @property
    def rule_ids(self) -> tuple[str, ...]:
        return ()


def apply_actions(actions: Sequence[Action], reading: Reading, turns: Sequence[Turn]) -> Reading:
    """`reading`, with the findings of the actions that its request triggers."""
    return reading


def accept_answer(actions: Sequence[Action], rule_id: str, answer: str) -> str | None:
    """The value that `answer` gives a gap of an action's rule: "" for none, None if not ours."""
    return None
