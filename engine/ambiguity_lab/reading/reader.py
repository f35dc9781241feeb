"""Read one message with a rule set."""

from collections.abc import Sequence
from typing import NamedTuple

from ..messages import Turn
from . import reference
from . import standard_rules as standard
from .actions import apply_actions
from .dialogue.history import History
from .dialogue.standing import Standing
from .findings import Reading
from .rules import Rules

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
            reading = standard.read(
                text,
                History(turns, asked) if turns else _NO_HISTORY,
                self.attachments,
                frozenset(rules.disabled),
            )
        if rules.actions and not reading.is_answer:
            reading = apply_actions(rules.actions, reading, turns, rules.disabled)
        if rules.disabled:
            kept = [f for f in reading.findings if f.rule.id not in rules.disabled]
            reading = reading._replace(findings=kept)
        return reading
