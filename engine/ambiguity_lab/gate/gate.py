"""The gate: one call in front of an agent."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from time import time
from typing import TYPE_CHECKING, Literal

from .. import checks
from ..errors import InputError
from ..messages import Message
from ..resolution.analysis import Analysis
from ..resolution.analyze import Request, examine, make_request
from ..resolution.learning import learn
from ..resolution.risk import Risk
from .decision import Decision, decide
from .defaults import SECONDS_A_DAY
from .policy import MODES, Mode, Policy
from .record import Observation, Report, observe, summarise
from .replies import merge
from .rounds import advance, standing
from .scoring import HEURISTIC, Scorer, ScorerUsed, choose_scorer, score
from .stores.memory import MemoryStore
from .stores.store import Key, Store

if TYPE_CHECKING:
    from concurrent.futures import Executor

_NAME_CHARACTERS = 1000
#: Most of an async check is spent waiting for a scorer or a file, so this is far above the cores.
_THREADS = 64


class Gate:
    """Decides whether an agent should act on an instruction, ask first, or hold. Thread-safe.

    `mode`, if given, overrides the policy's for every tenant. `store` defaults to memory, and
    `scorer` to the one that the environment's `SCORER_MODE` names, or else the heuristic.
    """

    def __init__(
        self,
        *,
        policy: Policy | None = None,
        mode: Mode | None = None,
        store: Store | None = None,
        scorer: Scorer | Literal["heuristic", "llm"] | None = None,
    ) -> None:
        if not isinstance(policy, Policy | None):
            raise checks.refuse("policy", "a Policy, such as Policy.load(path)", policy)
        if mode is not None:
            checks.one_of("mode", mode, MODES)
        if store is not None and not isinstance(store, Store):
            raise checks.refuse("store", "a MemoryStore or SQLiteStore", store)
        self._policy = policy or Policy()
        self._mode = mode
        self._store = MemoryStore() if store is None else store
        self._scorer = choose_scorer(scorer)

    def check(
        self,
        text: str,
        *,
        context: Sequence[Message] | None = None,
        attachments: Sequence[str] | None = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        user: str | None = None,
    ) -> Decision:
        """Decide on the instruction `text`, which is read as by `analyze`.

        Within a `session`, a reply merges into the request that prompted it, and rounds are
        counted. `tenant` picks the settings, and keeps state apart. Learned preferences belong to
        `user`, or else to the session.
        """
        session_key, owner = _keys(session, tenant, user)
        policy = self._policy.for_tenant(tenant)
        mode = self._mode or policy.mode
        request = make_request(
            text, context=context, attachments=attachments, answers=answers, rules=policy.rule_set
        )
        if policy.learn and owner:
            request = request._replace(preferences=self._store.preferences(owner))
        if session_key and mode != "observe":
            decision = self._check_in(session_key, request, policy, mode)
        else:
            analysis = examine(request)
            decision = decide(analysis, policy, mode, *self._score(analysis, request))
        if mode == "observe":
            self._store.record(observe(decision, tenant, session, policy.keep_text))
        if policy.learn and owner and (stated := learn(decision.analysis)):
            self._store.remember(owner, stated)
        return decision

    async def acheck(
        self,
        text: str,
        *,
        context: Sequence[Message] | None = None,
        attachments: Sequence[str] | None = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        user: str | None = None,
    ) -> Decision:
        """`check`, on a thread, so that the event loop runs on."""
        from asyncio import get_running_loop

        check = partial(self.check, text, context=context, attachments=attachments, answers=answers)
        in_session = partial(check, session=session, tenant=tenant, user=user)
        return await get_running_loop().run_in_executor(self._threads, in_session)

    def preferences(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> dict[str, str]:
        """What has been learned for `user`, or else for `session`."""
        return self._store.preferences(_named_keys(session, tenant, user)[-1])

    def forget(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> None:
        """Drop the state of `session` and the preferences of `user`. The observe record stays."""
        for key in _named_keys(session, tenant, user):
            self._store.forget(key)

    def observations(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Iterator[Observation]:
        """One tenant's observe record, oldest first; given `days`, only that far back."""
        check_names(None, tenant, None)
        checks.flag("all_tenants", all_tenants)
        if all_tenants and tenant:
            raise InputError("pass tenant or all_tenants, not both")
        if days is not None:
            checks.number("days", days)
        since = 0 if days is None else time() - days * SECONDS_A_DAY
        return self._store.observations(None if all_tenants else tenant or "", since)

    def report(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Report:
        """A summary of `observations`."""
        return summarise(self.observations(tenant=tenant, all_tenants=all_tenants, days=days))

    def _mode_of(self, tenant: str | None) -> Mode:
        return self._mode or self._policy.for_tenant(tenant).mode

    def _check_in(self, key: Key, said: Request, policy: Policy, mode: Mode) -> Decision:
        """Decide with no lock held, and decide again if another check moved the session first."""
        scored = None
        while True:
            before = self._store.load(key)
            request = merge(said, before.pending) if before.pending else said
            analysis = examine(request)
            if analysis != scored:
                scored, scores = analysis, self._score(analysis, request)
            decision = decide(analysis, policy, mode, *scores, *standing(before, request, analysis))
            after = advance(before, request, decision)
            if after == before or self._store.swap(key, before, after):
                return decision

    def _score(self, analysis: Analysis, request: Request) -> tuple[Risk, ScorerUsed]:
        if self._scorer is None:
            return analysis.risk, HEURISTIC
        return score(self._scorer, analysis, request.turns)

    @cached_property
    def _threads(self) -> "Executor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(_THREADS, thread_name_prefix="ambiguity-lab")


def _keys(
    session: str | None, tenant: str | None, user: str | None
) -> tuple[Key | None, Key | None]:
    """Where the session is stored, and where the preferences are."""
    check_names(session, tenant, user)
    session_key = (tenant or "", f"session:{session}") if session else None
    return session_key, (tenant or "", f"user:{user}") if user else session_key


def _named_keys(session: str | None, tenant: str | None, user: str | None) -> list[Key]:
    if keys := [key for key in dict.fromkeys(_keys(session, tenant, user)) if key]:
        return keys
    raise InputError("name a session or a user")


def check_names(session: object, tenant: object, user: object) -> None:
    for what, name in (("session", session), ("tenant", tenant), ("user", user)):
        if name is not None and not (
            isinstance(name, str) and 0 < len(name) <= _NAME_CHARACTERS and name.isprintable()
        ):
            expected = f"printable text of 1 to {_NAME_CHARACTERS:,} characters"
            raise checks.refuse(what, expected, name)
