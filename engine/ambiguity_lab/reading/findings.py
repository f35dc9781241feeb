"""What reading an instruction produces."""

from operator import attrgetter
from typing import Any, NamedTuple

from .rule import Rule
from .stakes import Stakes

_QUESTION = attrgetter("question")


class Finding(NamedTuple):
    """A rule that fired on `text`, which stands at code points `start:end` of the instruction.

    A finding with a `value` fills the parameter `name`, and `source` says from where: instruction,
    conversation, attachment or answer. A finding with a `question` is an open gap in `name`.
    """

    rule: Rule
    start: int
    end: int
    text: str
    name: str = ""
    value: str = ""
    source: str = "instruction"
    question: str = ""
    options: tuple[str, ...] = ()
    #: The name of the entry in `data/rules/` that found it.
    detector: str = ""
    #: All that a reply may pick from, of which `options` are the first few.
    candidates: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "rule": self.rule.id,
            "detector": self.detector or self.rule.id.replace(".", "_"),
            "kind": self.rule.kind,
            "message": self.rule.message,
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "value": self.value or None,
            "step": self.rule.step,
            "open": bool(self.question),
        }


class Question(NamedTuple):
    """One thing to ask. Pass the reply back as `answers={id: reply}`."""

    id: str
    parameter: str
    text: str
    options: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "options": list(self.options)}


class Reading(NamedTuple):
    """The findings of one instruction, and what else the later stages need to know of it."""

    findings: list[Finding]
    #: The request that was read: the instruction, or the earlier request that it answers.
    request: str
    #: "en", "ja", or "" for a language that the rules cannot read.
    language: str = "en"
    #: Whether the outcome is text, so that a format matters.
    textual: bool = True
    #: How many words the request has, and how many of them narrow it: names, numbers, places.
    words: int = 0
    specifics: int = 0
    #: Whether the message answers the assistant's question, and asks for nothing of its own.
    is_answer: bool = False
    stakes: Stakes = "harmless"
    #: A doubtful reading that was taken, in words for the user.
    assumption: str = ""
    #: One question for each open gap, the most pressing first.
    questions: tuple[Question, ...] = ()

    @property
    def gaps(self) -> list[Finding]:
        return list(filter(_QUESTION, self.findings))
