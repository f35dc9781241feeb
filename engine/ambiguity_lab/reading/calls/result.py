"""What the check of a call finds."""

from typing import Any, NamedTuple

from ..findings import Question
from ..stakes import Stakes
from .case import Source
from .passages import Mention


class Evidence(NamedTuple):
    """`turn` is the index of a message in the context, and `span` is in code points of its text."""

    turn: int | None = None
    span: tuple[int, int] | None = None
    text: str | None = None

    @classmethod
    def of(cls, mention: Mention | None) -> "Evidence":
        if mention is None:
            return cls()
        position = mention.passage.position
        span = None if position is None else (mention.start, mention.end)
        return cls(position, span, mention.text[:_MOST_QUOTED])


_MOST_QUOTED = 200


class TracedArgument(NamedTuple):
    """One value of the call, with the words that support it."""

    path: str
    value: Any
    source: Source
    turn: int | None
    span: tuple[int, int] | None
    text: str | None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"span": self.span and list(self.span)}


class CallGap(NamedTuple):
    """One reason to stop the call, with the words that speak against it."""

    kind: str
    #: Which case of its kind it is, such as "declined" or "unanswered".
    problem: str
    path: str | None
    message: str
    turn: int | None
    span: tuple[int, int] | None
    text: str | None

    @property
    def rule(self) -> str:
        return f"call.{self.kind}"

    def to_dict(self) -> dict[str, Any]:
        return {"rule": self.rule, **self._asdict(), "span": self.span and list(self.span)}


class CallReading(NamedTuple):
    tool: str
    stakes: Stakes
    arguments: tuple[TracedArgument, ...]
    gaps: tuple[CallGap, ...]
    #: None where there is no gap, or one that only the model can mend.
    question: Question | None
    #: For the model: without the question, and with it.
    feedback: str | None
    feedback_asking: str | None
