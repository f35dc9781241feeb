"""What a rule is. Each is one entry of a file under `data/rules/`."""

from typing import NamedTuple

from ..spec import GapKind
from .stakes import Stakes


class Rule(NamedTuple):
    """What a finding is filed under. Several detectors may share one `id`."""

    id: str
    kind: str
    message: str
    #: The score step that it feeds.
    step: str | None = None
    #: What it can leave open.
    gaps: tuple[GapKind, ...] = ()


class Detector(NamedTuple):
    """One way to find something: token patterns to `match`, or a function to `find` it with."""

    name: str
    rule: Rule
    #: Below these stakes, what it finds is no gap.
    stakes: Stakes = "harmless"
    #: The other ids that its function can report.
    also: tuple[str, ...] = ()
    find: str = ""
    #: The words without which its function has nothing to find.
    when: tuple[str, ...] = ()
    #: It leaves alone a message of more tokens than this, which has room to explain itself.
    longest: int | None = None
    match: tuple[str, ...] = ()
    #: Conditions on a match: all of `only` must hold, and none of `unless`.
    only: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    #: What a match leaves missing, and how to ask for it, the best wording first.
    parameter: str = "referent"
    question: tuple[str, ...] = ()

    def is_off(self, disabled: frozenset[str]) -> bool:
        """Whether it is switched off by name, or can report nothing that is left on."""
        return self.name in disabled or disabled.issuperset((self.rule.id, *self.also))
