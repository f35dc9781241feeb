"""Read one message with a rule set."""

from collections.abc import Sequence
from typing import NamedTuple

from ..messages import Turn
from . import reference
from .actions import apply_actions
from .dialogue.history import History
from .dialogue.standing import Standing
from .dialogue.stock_replies import read_stock_reply
from .findings import Reading
from .language import language
from .profile import profile
from .rules import Rules
from .sheet import Sheet
from .text.detection import detect
from .text.frames import without_frame

_NO_HISTORY = History(())


class Reader(NamedTuple):
    """A rule set, and the names of the files that the host holds."""

    rules: Rules
    attachments: Sequence[str]

    def read(self, text: str, turns: Sequence[Turn], asked: Standing | None = None) -> Reading:
        """The findings of the base rules and the host's actions, less those switched off.

        `asked` is the question that the message is known to follow.
        """
        rules = self.rules
        if rules.base == "reference":
            reading = reference.read(text)
        else:
            reading = self._read_standard(text, History(turns, asked) if turns else _NO_HISTORY)
        if rules.actions and not reading.is_answer:
            reading = apply_actions(rules.actions, reading, turns, rules.disabled)
            if any(finding.rule.id.startswith("action.") for finding in reading.findings):
                reading = reading._replace(stakes="irreversible")
        if rules.disabled:
            kept = [f for f in reading.findings if f.rule.id not in rules.disabled]
            reading = reading._replace(findings=kept)
        return reading

    def _read_standard(self, text: str, history: History) -> Reading:
        said, rules = without_frame(text), self.rules
        settings = self.attachments, profile(rules.profile), frozenset(rules.disabled)
        sheet = Sheet(said, language(detect(said)), history, *settings)
        if not read_stock_reply(sheet):
            sheet.language.read(sheet)
        return sheet.reading(text)
