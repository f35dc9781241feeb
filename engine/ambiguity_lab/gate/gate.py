"""The gate: one call in front of an agent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from time import time
from typing import TYPE_CHECKING, Literal, TypeVar

from .. import checks
from ..errors import InputError
from ..messages import Message
from ..reading.stakes import Stakes
from ..resolution.analyze import make_request
from ..resolution.learning import learn
from .caller import Caller, identify, new_id
from .caller import check_names as check_names
from .decision import Decision
from .defaults import SECONDS_A_DAY
from .judge import Judge, check_in, step_session
from .keeper import Keeper, is_recorded
from .listener import Listener, atell, tell
from .policy import MODES, Mode, Policy
from .record import Observation, Report, Stamp, observe, summarise
from .scoring import Scorer, choose_scorer
from .stores.memory import MemoryStore
from .stores.store import NEW_SESSION, Store

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from datetime import date

    from .call_decision import CallDecision

T = TypeVar("T")

#: Most of an async check is spent waiting for a scorer or a file, so this is far above the cores.
_THREADS = 64


class Gate:
    """Decides whether an agent should act on an instruction, ask first, or hold. Thread-safe.

    `mode`, if given, overrides the policy's for every tenant. `store` defaults to memory, and
    `scorer` to the one that the environment's `SCORER_MODE` names, or else the heuristic.
    `on_decision` is called with each decision; it may be async, and its errors are only logged.
    """

    def __init__(
        self,
        *,
        policy: Policy | None = None,
        mode: Mode | None = None,
        store: Store | None = None,
        scorer: Scorer | Literal["heuristic", "llm"] | None = None,
        on_decision: Listener | None = None,
    ) -> None:
        if not isinstance(policy, Policy | None):
            raise checks.refuse("policy", "a Policy, such as Policy.load(path)", policy)
        if mode is not None:
            checks.one_of("mode", mode, MODES)
        if store is not None and not isinstance(store, Store):
            raise checks.refuse("store", "a Store, such as SQLiteStore(path)", store)
        if on_decision is not None and not callable(on_decision):
            raise checks.refuse("on_decision", "a function", on_decision)
        self._policy = policy or Policy()
        self._mode = mode
        self._store = MemoryStore() if store is None else store
        self._keeper = Keeper(self._store)
        self._scorer = choose_scorer(scorer)
        self._on_decision = on_decision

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
        request_id: str | None = None,
    ) -> Decision:
        """Decide on the instruction `text`, which is read as by `analyze`.

        Within a `session`, a reply merges into the request that prompted it, and rounds are
        counted. `tenant` picks the settings, and keeps state apart. Learned preferences belong to
        `user`, or else to the session. A session's last check can be sent again under the same
        `request_id`: it gets the same decision, and counts once.
        """
        caller = identify(session, tenant, user, request_id)
        decision = self._check(text, context, attachments, answers, caller)
        tell(self._on_decision, decision)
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
        request_id: str | None = None,
    ) -> Decision:
        """`check`, on a thread, so that the event loop runs on."""
        caller = identify(session, tenant, user, request_id)
        return await self._on_thread(
            partial(self._check, text, context, attachments, answers, caller)
        )

    def check_call(
        self,
        call: object,
        *,
        context: Sequence[Message] | None = None,
        tools: object = None,
        today: "date | str | None" = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        request_id: str | None = None,
    ) -> "CallDecision":
        """Decide on a tool `call` that the model proposes, by tracing it to the conversation.

        `context` is the whole conversation so far. `call` and `tools` may be in any provider's
        form. `today` anchors "next Friday" where the context gives no date. `answers` holds a
        reply that the context lacks, under its question's id. The rest is as for `check`.
        """
        caller = identify(session, tenant, None, request_id)
        decision = self._check_call(call, context, tools, today, answers, caller)
        tell(self._on_decision, decision)
        return decision

    async def acheck_call(
        self,
        call: object,
        *,
        context: Sequence[Message] | None = None,
        tools: object = None,
        today: "date | str | None" = None,
        answers: Mapping[str, str] | None = None,
        session: str | None = None,
        tenant: str | None = None,
        request_id: str | None = None,
    ) -> "CallDecision":
        """`check_call`, on a thread, so that the event loop runs on."""
        caller = identify(session, tenant, None, request_id)
        return await self._on_thread(
            partial(self._check_call, call, context, tools, today, answers, caller)
        )

    def preferences(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> dict[str, str]:
        """What has been learned for `user`, or else for `session`."""
        return self._store.preferences(identify(session, tenant, user).keys()[-1])

    def forget(
        self, *, session: str | None = None, tenant: str | None = None, user: str | None = None
    ) -> None:
        """Drop the state of `session` and the preferences of `user`. The record stays."""
        self._keeper.forget(identify(session, tenant, user).keys())

    def observations(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Iterator[Observation]:
        """One tenant's record, oldest first; given `days`, only that far back."""
        check_names(None, tenant, None)
        checks.flag("all_tenants", all_tenants)
        if all_tenants and tenant:
            raise InputError("pass tenant or all_tenants, not both")
        if days is not None:
            checks.number("days", days)
        since = 0 if days is None else time() - days * SECONDS_A_DAY
        return self._keeper.observations(None if all_tenants else tenant or "", since)

    def report(
        self, *, tenant: str | None = None, all_tenants: bool = False, days: float | None = None
    ) -> Report:
        """A summary of `observations`."""
        return summarise(self.observations(tenant=tenant, all_tenants=all_tenants, days=days))

    def _mode_of(self, tenant: str | None) -> Mode:
        return self._mode or self._policy.for_tenant(tenant).mode

    def _may_wait(self, tenant: str | None, named: bool) -> bool:
        """Whether a check may wait for the scorer or the store. `named`: has a session or user."""
        policy = self._policy.for_tenant(tenant)
        stored = named or is_recorded(policy, self._mode or policy.mode)
        return self._scorer is not None or (stored and self._keeper.backlog is not None)

    def _check(
        self, text: str, context: object, attachments: object, answers: object, caller: Caller
    ) -> Decision:
        policy = self._policy.for_tenant(caller.tenant)
        mode = self._mode or policy.mode
        request = make_request(
            text, context=context, attachments=attachments, answers=answers, rules=policy.rule_set
        )
        owner = caller.owner_key if policy.learn else None
        if owner:
            request = request._replace(preferences=self._keeper.preferences(owner, mode))
        check = caller.check_id(text, request.attachments, request.answers)
        judge = Judge(policy, mode, self._scorer)
        if caller.session_key and mode != "observe":
            decision, full = check_in(self._store, caller.session_key, check, request, judge)
        else:
            decision, full = judge.decide(request, NEW_SESSION)
        if is_recorded(policy, mode):
            stamp = Stamp(check or new_id(), caller.tenant, caller.session, policy)
            self._keeper.record(observe(decision, full, stamp), policy)
            decision = replace(decision, id=stamp.id) if policy.record else decision
        if owner and (stated := learn(decision.analysis)):
            self._keeper.remember(owner, stated, mode)
        return decision

    def _check_call(
        self,
        call: object,
        context: object,
        tools: object,
        today: object,
        answers: object,
        caller: Caller,
        stakes: Stakes | None = None,
    ) -> "CallDecision":
        # Loaded on first use, so that a gate for text alone starts without it.
        from .call_decision import make_proposed
        from .call_rounds import observe_call, step_call

        policy = self._policy.for_tenant(caller.tenant)
        mode = self._mode or policy.mode
        proposed = make_proposed(call, context, tools, today, answers)._replace(stakes=stakes)
        check = caller.check_id(proposed.call[1:], len(proposed.turns), answers)
        step = partial(step_call, proposed, policy, mode)
        if caller.session_key and mode != "observe":
            decision, full = step_session(self._store, caller.session_key, check, step)
        else:
            (decision, full), _ = step(NEW_SESSION)
        if is_recorded(policy, mode):
            stamp = Stamp(check or new_id(), caller.tenant, caller.session, policy)
            self._keeper.record(observe_call(decision, full, stamp), policy)
            decision = replace(decision, id=stamp.id) if policy.record else decision
        return decision

    async def _on_thread(self, check: Callable[[], T]) -> T:
        from asyncio import get_running_loop

        decision = await get_running_loop().run_in_executor(self._threads, check)
        await atell(self._on_decision, decision)
        return decision

    @cached_property
    def _threads(self) -> "Executor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(_THREADS, thread_name_prefix="ambiguity-lab")
