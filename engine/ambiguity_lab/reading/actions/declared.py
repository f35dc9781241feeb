"""An action and its parameters, as the host declares them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from ... import checks
from ...errors import InputError
from ..text.slips import slips_of

ValueType = Literal["text", "identifier", "number", "money", "date", "email"]

#: A longer message is a request of its own, whatever values it holds.
LONGEST_REPLY = 300
_RESERVED = {"target_task", "target_object", "referent", "output_format", "constraints"}


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """A value that an action needs: how to recognise it, and how to ask for it."""

    name: str
    #: The question, or one for each language: {"en": ..., "ja": ...}.
    question: str | Mapping[str, str]
    type: ValueType = "text"
    #: A regular expression, in place of a type. Its first group, if it has one, is the value.
    pattern: str | None = None
    #: Words that announce the value, as "order" does in "order 4471".
    after: Sequence[str] = ()
    #: Values to recognise and to offer, optionally each with other ways to say it.
    choices: Sequence[str] | Mapping[str, Sequence[str]] = ()
    #: Whether this is what the action applies to. None leaves that to `Action.target`.
    is_object: bool | None = None
    #: Whether the agent looks it up or collects it. It is then noted if given, and never asked for.
    looked_up: bool = False

    def __post_init__(self) -> None:
        _check_name(self.name)
        if self.name in _RESERVED:
            raise InputError(f"name {self.name!r} is one of the engine's own; choose another")
        checks.one_of("type", self.type, get_args(ValueType))
        if self.is_object is not None:
            checks.flag("is_object", self.is_object)
        checks.flag("looked_up", self.looked_up)
        if self.pattern is not None:
            _check_pattern(self.pattern, self.type)
        object.__setattr__(self, "question", _question(self.question))
        object.__setattr__(self, "after", checks.texts("after", self.after))
        object.__setattr__(self, "choices", _choices(self.choices))

    def __hash__(self) -> int:
        return hash((self.name, self.type, self.pattern, self.after))

    @property
    def is_free_text(self) -> bool:
        return self.type == "text" and self.pattern is None and not self.choices

    def ask(self, language: str) -> str:
        if isinstance(self.question, str):
            return self.question
        return self.question.get(language) or next(iter(self.question.values()))


@dataclass(frozen=True, kw_only=True)
class Action:
    """Something the host's agent can do."""

    name: str
    triggers: Sequence[str]
    parameters: Sequence[Parameter] = ()
    #: What getting it wrong costs, in place of the policy's `failure_cost`.
    failure_cost: float | None = None

    def __post_init__(self) -> None:
        _check_name(self.name)
        object.__setattr__(self, "triggers", checks.texts("triggers", self.triggers))
        if not self.triggers:
            raise InputError("triggers must hold at least one word")
        if not isinstance(self.parameters, list | tuple) or not all(
            isinstance(parameter, Parameter) for parameter in self.parameters
        ):
            raise checks.refuse("parameters", "a list of Parameter values", self.parameters)
        object.__setattr__(self, "parameters", tuple(self.parameters))
        if len(set(self.rule_ids)) < len(self.rule_ids):
            raise InputError("parameters must each have a name of their own")
        if sum(parameter.is_object is True for parameter in self.parameters) > 1:
            raise InputError("parameters may have is_object set on one of them only")
        if self.failure_cost is not None:
            checks.number("failure_cost", self.failure_cost)

    @cached_property
    def rule_id(self) -> str:
        return f"action.{self.name}"

    def value_id(self, parameter: Parameter) -> str:
        return f"{self.rule_id}.{parameter.name}"

    def gap_id(self, parameter: Parameter) -> str:
        return f"{self.rule_id}.missing_{parameter.name}"

    @property
    def rule_ids(self) -> tuple[str, ...]:
        ids = (name(p) for p in self.parameters for name in (self.value_id, self.gap_id))
        return (self.rule_id, *ids)

    @cached_property
    def target(self) -> Parameter | None:
        """What it applies to: the parameter so marked, else the first identifier or pattern."""
        marked = [p for p in self.parameters if p.is_object]
        unmarked = [p for p in self.parameters if p.is_object is None]
        return next(
            iter(marked + [p for p in unmarked if p.type == "identifier" or p.pattern]), None
        )

    def may_be_in(self, lowered: str) -> bool:
        """A quick test that text in lower case could hold a trigger."""
        return any(map(lowered.__contains__, self._keywords))

    @cached_property
    def _keywords(self) -> tuple[str, ...]:
        pieces = (trigger.lower().replace("’", "'").replace("'", " ") for trigger in self.wordings)
        return tuple(max(piece.split(), key=len, default="") for piece in pieces)

    @cached_property
    def wordings(self) -> tuple[str, ...]:
        """The triggers, and the slips of the keys in those that are one long word."""
        words = (t.lower() for t in self.triggers if t.isascii() and t.isalpha() and len(t) > 5)
        return (*self.triggers, *(slip for word in words for slip in slips_of(word)))


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.replace("-", "_").isidentifier():
        raise checks.refuse("name", "one word of letters, digits, _ and -", name)


def _check_pattern(pattern: str, value_type: str) -> None:
    if value_type != "text":
        raise InputError("pattern cannot stand beside a type; keep one of the two")
    try:
        compiled = re.compile(checks.text("pattern", pattern))
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(f"pattern is not a regular expression: {error}") from None
    if compiled.search(""):
        raise InputError("pattern must not match empty text")


def _question(question: object) -> str | dict[str, str]:
    if not isinstance(question, Mapping) or not question:
        return checks.text("question", question)
    for language in question:
        checks.one_of("question's language", language, ("en", "ja"))
    return {key: checks.text(f"question.{key}", text) for key, text in question.items()}


def _choices(choices: object) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
    if not isinstance(choices, Mapping):
        return checks.texts("choices", choices)
    return {
        checks.text("choices", choice): checks.texts(f"choices.{choice}", wordings)
        for choice, wordings in choices.items()
    }
