"""The resolution score, step by step. All arithmetic is in whole hundredths."""

from functools import cache
from typing import NamedTuple

from ..spec import HARD_RULES, POLICY, SIGNALS


class ScoreStep(NamedTuple):
    """One move of the score. The deltas of an analysis's steps add up to its score."""

    id: str
    label: str
    delta: float
    total: float


@cache
def score_steps(
    fed: frozenset[str | None], task: bool, target: bool, form: bool, rule_number: int, pinned: bool
) -> tuple[ScoreStep, ...]:
    """The steps from the starting score, through the signals, into the band of a hard rule.

    The task, the object and the format count if the specification has them; any other signal
    counts if a finding `fed` it. A `pinned` score goes to the bottom of its band.
    """
    specified = {"task": task, "object": target, "format": form}
    rule = HARD_RULES[rule_number - 1]
    steps: list[ScoreStep] = []
    total = 0

    def move(step: str, label: str, target: int) -> None:
        nonlocal total
        steps.append(ScoreStep(step, label, (target - total) / 100, target / 100))
        total = target

    move("start", POLICY["start"]["label"], POLICY["start"]["score"])
    for signal in SIGNALS:
        if specified.get(signal.id, signal.id in fed):
            move(signal.id, signal.label, total + signal.weight)
    if not 0 <= total <= 100:
        move("clamp", "Kept between 0 and 1", min(max(total, 0), 100))
    banded = rule.low if pinned else min(max(total, rule.low), rule.high)
    move("hard_rule", f"Rule {rule.number}: {rule.when.lower()}", banded)
    return tuple(steps)
