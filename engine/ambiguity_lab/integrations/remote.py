"""The service's replies, to be read as the gate's own results are."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from ..gate.decision import Outcome
from ..gate.intent import IntentSpec, OpenGap
from ..gate.policy import Mode
from ..reading.findings import Question
from .connection import ServiceError


class Remote(Mapping[str, Any]):
    """A JSON object whose keys are also attributes. As attributes, its lists are tuples."""

    __slots__ = ("_values",)

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(self._values)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._values:
            raise AttributeError(name)
        # An argument's value is the model's own JSON.
        return self._values[name] if name == "value" else _wrapped(self._values[name])

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values!r})"


class RemoteDecision(Remote):
    """A decision on an instruction or a call, with the fields of its `to_dict()`."""

    __slots__ = ()

    action: Outcome
    may_proceed: bool
    would_have: Outcome | None
    reason: str
    explanation: str
    mode: Mode

    def __init__(self, values: dict[str, Any]) -> None:
        if not isinstance(values, dict) or not isinstance(values.get("may_proceed"), bool):
            raise ServiceError("bad_reply", "the reply is not a decision; check the service's URL")
        super().__init__(values)

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(
            Question(q["id"], q["parameter"], q["text"], tuple(q["options"]))
            for q in self["questions"]
        )

    @property
    def intent_spec(self) -> IntentSpec:
        if "intent_spec" not in self:
            raise AttributeError("intent_spec")
        spec = {name: self["intent_spec"][name] for name in IntentSpec.__dataclass_fields__}
        gaps = (
            OpenGap(g["parameter"], g["question"], tuple(g["options"])) for g in spec["open_gaps"]
        )
        spec |= {name: tuple(spec[name]) for name in ("constraints", "assumptions")}
        spec["open_gaps"] = tuple(gaps)
        return IntentSpec(**spec)


def _wrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return Remote(value)
    return tuple(map(_wrapped, value)) if isinstance(value, list) else value
