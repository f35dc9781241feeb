"""Who scores the four risks, and what happens when a scorer fails."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from .. import checks
from ..errors import AmbiguityLabError
from ..messages import Turn
from ..resolution.analysis import Analysis
from ..resolution.risk import Risk, combine
from ..spec import DIMENSIONS

_SCORER_MODES = ("heuristic", "llm")


class ScorerUsed(NamedTuple):
    """The scorer behind a decision's risks and, if the heuristic had to take over, the cause."""

    name: str
    fallback: str | None = None


HEURISTIC = ScorerUsed("heuristic")


class ScorerError(AmbiguityLabError):
    """A scorer gave up. Its one argument is the code that the decision shows as the fallback."""


@runtime_checkable
class Scorer(Protocol):
    name: str

    def score(self, analysis: Analysis, turns: Sequence[Turn]) -> Mapping[str, float]:
        """`goal`, `output_format`, `scope` and `constraints`, from 0 (specified) to 1 (missing)."""


def choose_scorer(choice: object) -> Scorer | None:
    """The scorer that `choice` names, or else `SCORER_MODE`. None is the heuristic."""
    if isinstance(choice, Scorer):
        return choice
    if choice is None:
        choice = os.environ.get("SCORER_MODE", "").strip().lower() or "heuristic"
        checks.one_of("SCORER_MODE", choice, _SCORER_MODES)
    checks.one_of("scorer", choice, _SCORER_MODES)
    if choice == "heuristic":
        return None
    from .llm import LLMScorer

    return LLMScorer()


def score(scorer: Scorer, analysis: Analysis, turns: Sequence[Turn]) -> tuple[Risk, ScorerUsed]:
    """The scorer's risks, of which none may fall below that of a critical gap the rules found."""
    try:
        scores = scorer.score(analysis, turns)
    except ScorerError as error:
        return analysis.risk, ScorerUsed(HEURISTIC.name, str(error))
    except Exception:  # A host's own scorer may raise anything, and the check must still decide.
        return analysis.risk, ScorerUsed(HEURISTIC.name, "scorer_error")
    if not are_risks(scores):
        return analysis.risk, ScorerUsed(HEURISTIC.name, "invalid_reply")
    critical = {kind.risk for f in analysis.findings if f.question for kind in f.rule.gaps}
    levels = (
        max(float(scores[name]), level if name in critical else 0.0)
        for name, level in zip(DIMENSIONS, analysis.risk, strict=False)
    )
    return combine(*levels), ScorerUsed(scorer.name)


def are_risks(scores: object) -> bool:
    """Whether `scores` holds exactly the four risks, each in range. NaN is not in range."""
    return (
        isinstance(scores, Mapping)
        and scores.keys() == set(DIMENSIONS)
        and all(
            isinstance(level, int | float) and not isinstance(level, bool) and 0 <= level <= 1
            for level in scores.values()
        )
    )
