"""The work sheet on which the rules note what they find in one instruction."""

import re
from collections.abc import Sequence
from operator import attrgetter, countOf

from ..messages import Turn
from .catalogue import RULES
from .dialogue.history import History
from .findings import Finding, Reading
from .phrasing import excerpt, phrase
from .rule import Detector, Rule
from .text.layout import Span, is_empty

#: A rule that has fired this often has made its point.
_MOST_PER_RULE = 6
_LONGEST_SNIPPET = 60
_RULE_ID = attrgetter("rule.id")
_OPEN_ENDS = tuple(":：>\"'”」`")
_OPEN_END = re.compile(r"""(?:[:：][\s>"'“”「」]*|```|""|“”|「」)\s*$""")


class Sheet:
    def __init__(
        self,
        text: str,
        language: str,
        history: History,
        attachments: Sequence[str],
        disabled: frozenset[str],
    ):
        self.disabled = disabled
        #: The entry whose function or pattern is at work.
        self.detector: Detector | None = None
        self.text = text
        self.language = language
        self.history = history
        self.attachments = attachments
        self.findings: list[Finding] = []
        #: The spans of pasted text, code and quotations.
        self.material: list[Span] = []
        self.textual = False
        self.words = 0
        self.specifics = 0
        self.is_answer = False
        self._open: set[str] = set()

    @property
    def whole(self) -> Span:
        """The span of the text, less the white space around it."""
        return len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())

    @property
    def ends_open(self) -> bool:
        """Whether the text ends where material should begin: on a colon, or on empty wrapping."""
        return (
            not self.material
            and self.text[-60:].rstrip().endswith(_OPEN_ENDS)
            and bool(_OPEN_END.search(self.text[-60:]))
        )

    @property
    def has_passage(self) -> bool:
        """Whether any material is long or has lines of its own, and so could hold anything."""
        for start, end in self.material:
            if end - start > _LONGEST_SNIPPET or "\n" in self.text[max(0, start - 1) : end]:
                return True
        return False

    def quote(self, span: Span) -> str:
        start, end = span
        return excerpt(self.text[start : end if end - start < 200 else start + 200])

    def note(
        self, rule: str, span: Span, name: str = "", value: str = "", source: str = "instruction"
    ) -> None:
        """Record a finding, which with `name` and `value` fills a parameter."""
        start, end = span
        if self._admits(rule):
            self.findings.append(
                Finding(
                    *self._filed(rule, start, end), name, value, source, detector=self._name(rule)
                )
            )

    def ask(
        self,
        rule: str,
        span: Span,
        name: str,
        wording: str | Sequence[str],
        options: Sequence[str] = (),
        detail: str = "",
    ) -> None:
        """Record a gap in the parameter `name`, with a question that quotes `span`."""
        if self._admits(rule):
            words = self.text[span[0] : span[1]]
            question = phrase(
                wording if isinstance(wording, str) else wording[0],
                self.language,
                words.rstrip(".!,:。！、："),
                detail,
            )
            gap = Finding(
                *self._filed(rule, *span),
                name,
                question=question,
                options=(*options,),
                detector=self._name(rule),
            )
            self.findings.append(gap)
            self._open.add(name)

    def add_material(self, spans: Sequence[Span]) -> None:
        for span in spans:
            if len(self.material) < _MOST_PER_RULE and not is_empty(self.text[span[0] : span[1]]):
                self.material.append(span)
                self.note("material.present", span, "material", self.quote(span))

    def found_in(self, turn: Turn, span: Span, value: str = "") -> None:
        """Record that the words at `span` refer to something in an earlier turn."""
        value = value or ", ".join(turn.attachments) or excerpt(turn.text)
        self.note("referent.in_conversation", span, "referent", value, "conversation")

    def found_attached(self, span: Span) -> None:
        names = excerpt(", ".join(self.attachments or self.history.attachments))
        self.note("material.attached", span, "referent", names, "attachment")

    def has_gap(self, *names: str) -> bool:
        """Whether a gap is open: in one of the parameters `names`, if any are given."""
        return bool(self._open) and not (names and self._open.isdisjoint(names))

    def reading(self, readable: bool = True) -> Reading:
        language = ("ja" if self.language == "ja" else "en") if readable else ""
        return Reading(
            self.findings,
            self.text,
            language,
            self.textual,
            self.words,
            self.specifics,
            self.is_answer,
        )

    def _admits(self, rule: str) -> bool:
        return (
            rule not in self.disabled
            and countOf(map(_RULE_ID, self.findings), rule) < _MOST_PER_RULE
        )

    def _filed(self, rule: str, start: int, end: int) -> tuple[Rule, int, int, str]:
        own = self.detector and self.detector.rule
        return own if own and own.id == rule else RULES[rule], start, end, self.text[start:end]

    def _name(self, rule: str) -> str:
        return self.detector.name if self.detector else rule.replace(".", "_")
