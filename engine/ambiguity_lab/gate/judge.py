"""Decide on one message, alone or as the next step of a session."""

import os
from collections.abc import Callable
from dataclasses import replace
from time import monotonic, sleep
from typing import NamedTuple, TypeVar

from ..resolution.analysis import Analysis
from ..resolution.analyze import Request, examine
from ..resolution.risk import Risk
from .decision import Decision, decide
from .observed import examine_enforced, open_rules
from .policy import Mode, Policy
from .replies import merge
from .rounds import advance, standing
from .scoring import HEURISTIC, Scorer, ScorerUsed, score
from .stores.store import Key, Receipt, Session, Store, StoreError

T = TypeVar("T")

#: A check that keeps losing its session to other checks gives up at the first of these limits.
_MOST_TRIES = 100
_MOST_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 0.02


class Judged(NamedTuple):
    decision: Decision
    #: The decision by all the rules. It is `decision` itself unless an observed rule found a gap.
    full: Decision


class Judge:
    """The settings of one check. It asks the scorer once, unless the analysis changes."""

    __slots__ = ("_mode", "_policy", "_scored", "_scorer")

    def __init__(self, policy: Policy, mode: Mode, scorer: Scorer | None) -> None:
        self._policy, self._mode, self._scorer = policy, mode, scorer
        self._scored: tuple[Analysis, tuple[Risk, ScorerUsed]] | None = None

    def decide(self, request: Request, session: Session) -> Judged:
        policy, mode = self._policy, self._mode
        analysis = full = examine(request)
        if policy._enforced is not policy.rule_set and mode != "observe":
            analysis = examine_enforced(request, policy._enforced, full)
        scores = self._score(analysis, request)
        decision = decide(analysis, policy, mode, *scores, *standing(session, request, analysis))
        if analysis is not full and (
            observed := tuple(r for r in open_rules(full) if r in policy._enforced.disabled)
        ):
            would = decide(full, policy, mode, None, HEURISTIC, *standing(session, request, full))
            return Judged(replace(decision, would_have=would.action, observed=observed), would)
        return Judged(decision, decision)

    def _score(self, analysis: Analysis, request: Request) -> tuple[Risk, ScorerUsed]:
        if self._scorer is None:
            return analysis.risk, HEURISTIC
        if self._scored is None or self._scored[0] != analysis:
            self._scored = analysis, score(self._scorer, analysis, request.turns)
        return self._scored[1]


def check_in(store: Store, key: Key, check: str | None, said: Request, judge: Judge) -> Judged:
    """Decide on a message as the next step of the session under `key`."""

    def step(before: Session) -> tuple[Judged, Session]:
        request = merge(said, before.pending) if before.pending else said
        judged = judge.decide(request, before)
        return judged, advance(before, request, judged.decision)

    return step_session(store, key, check, step)


def step_session(
    store: Store, key: Key, check: str | None, step: Callable[[Session], tuple[T, Session]]
) -> T:
    """Decide with no lock held, and decide again if another check moved the session first.

    `check` is an id that a retry shares. Its first try left a receipt, from which it is decided
    again; so a reply that was lost on its way costs the user no round.
    """
    deadline = monotonic() + _MOST_SECONDS
    for tries in range(_MOST_TRIES):
        stored = store.load(key)
        before = stored
        if receipt := stored.receipt:
            before = Session(*(receipt[1:] if receipt.check == check else stored[:-1]))
        judged, after = step(before)
        if receipt and receipt.check == check:
            return judged
        if check and after != before:
            after = after._replace(receipt=Receipt(check, *before[:-1]))
        elif after == before and receipt and receipt.pending in (None, before.pending):
            after = stored  # The receipt still holds, and keeps no text that the session has shed.
        if after == stored or store.swap(key, stored, after):
            return judged
        if monotonic() > deadline:
            break
        # At random, so that the checks that collided do not meet again.
        sleep(os.urandom(1)[0] / 255 * min(tries / 1000, _LONGEST_PAUSE_SECONDS))
    raise StoreError("the session keeps changing under this check; send its messages in turn")
