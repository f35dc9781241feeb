"""One request to a model and its reply, in terms that OpenAI's two APIs share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...messages import Turn, read_conversation
from ...messages.plain import decoded
from ..checkpoint import Stop

Json = dict[str, Any]
#: By the index of the choice whose calls are withheld. The Responses API has one choice, 0.
Stops = Mapping[int, Stop]

_FIELD = "ambiguity_lab"


class Proposal(NamedTuple):
    """What one choice of a reply says, and the calls that it makes."""

    said: str
    calls: Sequence[Any]


class Exchange(ABC):
    #: What to send to the server.
    body: Mapping[str, Any]
    #: The conversation so far, or None if only the server has it.
    messages: list[Any] | None
    #: The type of format that the reply is to have, such as "json_schema".
    format: str | None
    #: Whether the reply must be read even if its calls are not checked.
    follows_reply = False

    @property
    def tools(self) -> Any:
        return self.body.get("tools") or self.body.get("functions") or None

    @abstractmethod
    def blank(self) -> tuple[Json, list[Json]]:
        """A reply that says nothing, whole and as a stream's events."""

    @abstractmethod
    def proposals(self, reply: Json) -> dict[int, Proposal]:
        """By choice."""

    @abstractmethod
    def amend(self, reply: Json, stops: Stops) -> Json:
        """`reply` with a question in place of the calls of each stopped choice."""

    @abstractmethod
    def opens_call(self, event: Json) -> bool: ...

    @abstractmethod
    def is_last(self, event: Json) -> bool:
        """Whether a reader of the stream may act on the reply once it has this event."""

    @abstractmethod
    def assemble(self, events: Sequence[Json]) -> Json:
        """The reply that a stream adds up to."""

    @abstractmethod
    def amend_events(self, sent: Sequence[Json], held: Sequence[Json], stops: Stops) -> list[Json]:
        """The events to follow those `sent`, in place of those `held` back."""

    def note(self, reply: Json, stops: Stops) -> None:  # noqa: B027
        """Hear the model's reply, or a blank one, and what is stopped in it."""

    def words(self, stop: Stop) -> tuple[str | None, str | None]:
        """The reply's text, and its refusal: the API's way to say that a format cannot be kept."""
        if self.format == "json_schema":
            return None, stop.question
        if self.format == "json_object":
            return json.dumps({_FIELD: stop.to_dict()}, ensure_ascii=False), stop.question
        return stop.question, None

    def conversation(self, said: str = "") -> list[Turn]:
        """The turns so far, with each question that went out as JSON in its plain words."""
        turns = read_conversation([*(self.messages or ()), Turn("assistant", said)])
        for index, turn in enumerate(turns):
            if turn.role == "assistant" and _FIELD in turn.text[:20]:
                match decoded(turn.text):
                    case {"ambiguity_lab": {"question": str(question)}}:
                        turns[index] = turn._replace(text=question)
        return turns


def mark(stops: Stops) -> Json:
    """The extra field by which a caller tells the gate's reply from the model's."""
    stop = next(iter(stops.values()))
    told = {"feedback": stop.feedback} if stop.feedback else {}
    return {_FIELD: {"action": stop.decision.action, "reason": stop.decision.reason, **told}}
