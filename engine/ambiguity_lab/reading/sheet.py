"""The work sheet on which the rules note what they find in one instruction."""

import re
from collections.abc import Sequence
from operator import attrgetter, countOf
from typing import Any

from ..messages import Turn
from .catalogue import BY_NAME
from .dialogue.history import History
from .findings import Finding, Reading
from .language import Language
from .phrasing import either, excerpt, phrase
from .profile import Profile
from .rule import Detector
from .stakes import RANK, Stakes
from .text.layout import Span, is_empty
from .text.shapes import Shapes

#: A rule that has fired this often has made its point.
_MOST_PER_RULE = 6
_MOST_OPTIONS = 12
_LONGEST_SNIPPET = 60
_RULE_ID = attrgetter("rule.id")
_OPEN_ENDS = tuple(":：>\"'”」`")
_OPEN_END = re.compile(r"""(?:[:：][\s>"'“”「」]*|```|""|“”|「」)\s*$""")


class Sheet:
    """`text` is the instruction less its frame. A rule is named by its id or by its entry."""

    def __init__(
        self,
        text: str,
        language: Language,
        history: History,
        attachments: Sequence[str],
        profile: Profile,
        disabled: frozenset[str],
    ) -> None:
        self.text = text
        self.language = language
        self.history = history
        self.attachments = attachments
        self.profile = profile
        self.disabled = disabled
        #: What the language made of the text, and the entry that is at work on it.
        self.parsed: Any = None
        self.detector: Detector | None = None
        self.findings: list[Finding] = []
        #: The spans of pasted text, code and quotations.
        self.material: list[Span] = []
        self.stakes: Stakes = "harmless"
        self.assumption = ""
        self.textual = False
        self.words = 0
        self.specifics = 0
        self.is_answer = False
        self.is_checked = language.is_read
        #: The parameters that a rule has put in doubt, whether or not that made a gap.
        self.doubts: set[str] = set()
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
        if entry := self._entry(rule):
            start, end = span
            words = self.text[start:end]
            found = entry.rule, start, end, words, name, value, source, "", (), entry.name, ()
            self.findings.append(Finding._make(found))

    def ask(
        self,
        rule: str,
        span: Span,
        name: str,
        wording: str | Sequence[str],
        options: Sequence[str] = (),
        **slots: str,
    ) -> None:
        """Record a gap in the parameter `name`, unless the stakes or the profile let it pass."""
        self.doubts.add(name)
        if (entry := self._entry(rule)) and not self._lets_pass(entry):
            words, code = self.text[span[0] : span[1]], self.language.code
            slots = {**self.language.slots(self, span), "options": either(options, code), **slots}
            if options and not slots.get("kind") and all(map(Shapes.file_name.search, options[:4])):
                slots["kind"] = "file"
            question = phrase(wording, code, words.rstrip(".!,:。！、："), **slots)
            offered = tuple(options[:_MOST_OPTIONS])
            gap = entry.rule, *span, words, name, "", "instruction", question, offered
            self.findings.append(Finding(*gap, entry.name, tuple(options)))
            self._open.add(name)

    def add_material(self, spans: Sequence[Span]) -> None:
        for span in spans:
            if len(self.material) < _MOST_PER_RULE and not is_empty(self.text[span[0] : span[1]]):
                self.material.append(span)
                self.note("material.present", span, "material", self.quote(span))

    def found_in(self, turn: Turn, span: Span) -> None:
        """Record that the words at `span` refer to something in an earlier turn."""
        self.found(", ".join(turn.attachments) or excerpt(turn.text), span)

    def found(self, value: str, span: Span) -> None:
        self.note("referent.in_conversation", span, "referent", value, "conversation")

    def found_attached(self, span: Span) -> None:
        names = excerpt(", ".join(self.attachments or self.history.attachments))
        self.note("material.attached", span, "referent", names, "attachment")

    def has_gap(self, *names: str) -> bool:
        """Whether a gap is open: in one of the parameters `names`, if any are given."""
        return bool(self._open) and not (names and self._open.isdisjoint(names))

    def reading(self, request: str) -> Reading:
        """What was found in `request`, the instruction as it was typed."""
        code = self.language.code if self.language.is_read else "en"
        return Reading(
            self.findings,
            request,
            code if self.is_checked else "",
            self.textual and self.profile.assumes_format,
            self.words,
            self.specifics,
            self.is_answer,
            self.stakes,
            self.assumption,
        )

    def _entry(self, rule: str) -> Detector | None:
        """The entry to file a finding under, unless it is switched off or has made its point."""
        entry = self.detector
        if entry is None or entry.rule.id != rule:
            entry = BY_NAME[rule]
        if self.disabled and (entry.rule.id in self.disabled or entry.name in self.disabled):
            return None
        if len(self.findings) < _MOST_PER_RULE:
            return entry
        is_spent = countOf(map(_RULE_ID, self.findings), entry.rule.id) >= _MOST_PER_RULE
        return None if is_spent else entry

    def _lets_pass(self, entry: Detector) -> bool:
        names = (entry.name, entry.rule.id, (self.detector or entry).name)
        is_looked_up = self.stakes != "irreversible" and not self.profile.looks_up.isdisjoint(names)
        is_collected = not self.profile.collects.isdisjoint(names[:2])
        return RANK[self.stakes] < RANK[entry.stakes] or is_looked_up or is_collected
