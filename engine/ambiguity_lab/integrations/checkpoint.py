"""The step that every integration shares: check a turn or a call, and say whether to stop."""

from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .. import checks
from ..gate.caller import check_names
from ..gate.decision import Decision
from ..gate.defaults import HOLD_NOTICE
from ..gate.gate import Gate
from ..gate.listener import Listener, tell
from ..messages import as_message, read_conversation

if TYPE_CHECKING:
    from logging import Logger

    from ..gate.call_decision import CallDecision
    from .client import GateClient
    from .remote import RemoteDecision

AnyGate: TypeAlias = "Gate | GateClient"
AnyDecision: TypeAlias = "Decision | CallDecision | RemoteDecision"


class Stop(NamedTuple):
    """Why a turn or a call does not go ahead."""

    decision: AnyDecision
    #: For the user: the question, or a notice if there is none.
    question: str
    options: tuple[str, ...] = ()
    #: For the model, as the result of a call that did not run.
    feedback: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The stop as plain JSON values."""
        return {
            "action": self.decision.action,
            "reason": self.decision.reason,
            "question": self.question,
            "options": list(self.options),
            "feedback": self.feedback,
        }


@dataclass(frozen=True)
class Checkpoint:
    """A gate, and whose checks these are. One that does not `enforce` only reports."""

    gate: AnyGate
    enforce: bool = True
    on_decision: Listener | None = None
    session: str | None = None
    tenant: str | None = None
    user: str | None = None

    def __post_init__(self) -> None:
        if not hasattr(self.gate, "acheck"):
            raise checks.refuse("gate", "a Gate or a GateClient", self.gate)
        if self.on_decision is not None and not callable(self.on_decision):
            raise checks.refuse("on_decision", "a function", self.on_decision)
        check_names(self.session, self.tenant, self.user)

    @property
    def stops(self) -> bool:
        """An observing gate never stops anything, not even by failing."""
        observes = isinstance(self.gate, Gate) and self.gate._mode_of(self.tenant) == "observe"
        return self.enforce and not observes

    def turn(self, messages: Sequence[Any]) -> Stop | None:
        """Check the last turn of `messages`, if the user wrote it."""
        with self.failures_logged():
            if arguments := self._of_turn(messages):
                return self._conclude(self.gate.check(**arguments))
        return None

    async def aturn(self, messages: Sequence[Any]) -> Stop | None:
        with self.failures_logged():
            if arguments := self._of_turn(messages):
                return await self._aconclude(await self.gate.acheck(**arguments))
        return None

    def call(self, call: Any, messages: Sequence[Any], **given: Any) -> Stop | None:
        """Check a call that the model proposes after `messages`, with `check_call`'s keywords."""
        with self.failures_logged():
            return self._conclude(self.gate.check_call(call, **self._of_call(messages, given)))
        return None

    async def acall(self, call: Any, messages: Sequence[Any], **given: Any) -> Stop | None:
        with self.failures_logged():
            decision = await self.gate.acheck_call(call, **self._of_call(messages, given))
            return await self._aconclude(decision)
        return None

    @contextmanager
    def failures_logged(self) -> Iterator[None]:
        """Where the gate can stop things, what it could not check does not go ahead."""
        try:
            yield
        except Exception:
            if self.stops:
                raise
            logger().exception("the check failed, and the call goes through unchecked")

    def _of_turn(self, messages: Sequence[Any]) -> dict[str, Any] | None:
        turns = read_conversation(messages)
        while turns and turns[-1].role == "system":
            turns.pop()
        if not turns or turns[-1].role != "user" or not turns[-1].text.strip():
            return None
        return self._of_call(turns, {"text": turns[-1].text, "user": self.user})

    def _of_call(self, messages: Sequence[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(self.gate, Gate):  # A client sends JSON.
            messages = [as_message(turn) for turn in read_conversation(messages)]
        return {"context": messages, "session": self.session, "tenant": self.tenant, **given}

    def _conclude(self, decision: AnyDecision) -> Stop | None:
        if self.on_decision and isinstance(heard := self.on_decision(decision), Awaitable):
            tell(lambda _: heard, decision)
        return self._stop(decision)

    async def _aconclude(self, decision: AnyDecision) -> Stop | None:
        if self.on_decision and isinstance(heard := self.on_decision(decision), Awaitable):
            await heard
        return self._stop(decision)

    def _stop(self, decision: AnyDecision) -> Stop | None:
        # Only a session can tie the answer to an optional question back to its request.
        optional = decision.action == "ask" and self.session is not None
        if not self.stops or (decision.may_proceed and not optional):
            return None
        # A turn has an analysis, whose question stands even where the decision hands over none.
        analysis, feedback = (
            getattr(decision, "analysis", None),
            getattr(decision, "feedback", None),
        )
        questions = decision.questions or (analysis and analysis.questions)
        notice = HOLD_NOTICE[(analysis and analysis.language) or "en"]
        if not questions:
            return Stop(decision, notice, (), feedback)
        return Stop(decision, questions[0].text, tuple(questions[0].options), feedback)


def logger() -> "Logger":
    """On first use, since the hook has no time to import what it does not need."""
    from logging import getLogger

    return getLogger("ambiguity_lab")
