"""The four risks. They run from 0 (specified) to 1 (missing), opposite to the score."""

from functools import lru_cache
from typing import NamedTuple

from ..spec import DIMENSIONS, POLICY

_RISK = POLICY["risk"]


class Risk(NamedTuple):
    goal: float
    output_format: float
    scope: float
    constraints: float
    overall: float


def combine(goal: float, output_format: float, scope: float, constraints: float) -> Risk:
    """Four risks with their overall: their mean, or most of the highest if that is more."""
    four = (goal, output_format, scope, constraints)
    overall = max(sum(four) / len(four), max(four) * _RISK["peak_percent"] / 100)
    return Risk(*four, round(min(max(overall, 0.0), 1.0), 4))


@lru_cache(maxsize=4096)
def assess(raised: tuple[str, ...], words: int, formats: int, specifics: int, limits: int) -> Risk:
    """`raised` names a dimension for each open gap. Any other falls with each cue that it has."""
    cues = (words // _RISK["words_per_goal_cue"], formats, specifics, limits)
    return combine(*(_level(d, raised.count(d), n) for d, n in zip(DIMENSIONS, cues, strict=True)))


@lru_cache(maxsize=256)
def assess_gaps(raised: tuple[str, ...]) -> Risk:
    """The risks of a tool call, which has gaps or none and nothing in between."""
    return combine(*(_level(d, raised.count(d), 0) if d in raised else 0.0 for d in DIMENSIONS))


def _level(dimension: str, gaps: int, cues: int) -> float:
    level: int
    if gaps:
        level = min(_RISK["critical"] + _RISK["per_further_gap"] * (gaps - 1), 100)
    else:
        harmless = _RISK["harmless"][dimension]
        level = harmless["start"]
        while cues and level:
            level, cues = level * harmless["kept_percent"] // 100, cues - 1
    return level / 100
