"""Which rules read an instruction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from .. import checks
from ..errors import InputError
from .actions import Action
from .calls.settings import RULE_IDS as CALL_RULES
from .catalogue import DETECTORS, RULES
from .profile import ProfileName as ProfileName

RuleSet = Literal["standard", "reference"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A base rule set, plus the host's own actions, less the rules switched off by id."""

    base: RuleSet = "standard"
    actions: Sequence[Action] = ()
    disabled: Collection[str] = frozenset()
    #: What the agent can find out for itself, and so need not be told.
    profile: ProfileName = "chat"

    def __post_init__(self) -> None:
        if self.base not in get_args(RuleSet):
            raise InputError(f"rules must be 'standard' or 'reference', not {self.base!r:.40}")
        checks.one_of("profile", self.profile, get_args(ProfileName))
        if not _holds_only(self.actions, Action):
            raise InputError("actions must be a list of Action values")
        if not _holds_only(self.disabled, str):
            raise InputError("disabled must be a list of rule ids")
        object.__setattr__(self, "actions", tuple(self.actions))
        object.__setattr__(self, "disabled", frozenset(self.disabled))
        known = {*RULES, *DETECTORS, *(rule for a in self.actions for rule in a.rule_ids)}
        if unknown := sorted(set(self.disabled) - known - CALL_RULES):
            raise InputError(f"no rule has the id {unknown[0]!r}")


def _holds_only(values: object, kind: type) -> bool:
    return isinstance(values, list | tuple | set | frozenset) and all(
        isinstance(value, kind) for value in values
    )
