"""What it costs to get a request wrong, and the kinds of step that cannot be taken back."""

from typing import Literal, get_args

from .wordlists import read_wordlists

Stakes = Literal["harmless", "reversible", "irreversible"]

#: Each level with its rank, to compare them by.
RANK: dict[Stakes, int] = {level: rank for rank, level in enumerate(get_args(Stakes))}

_VERBS = read_wordlists("en/verbs.txt")
#: Each English verb for an irreversible step, with the kind of step.
STEPS = {
    verb: step
    for step in ("destroy", "cancel", "overwrite", "pay", "buy", "send", "deploy")
    for verb in _VERBS[step]
}
_HARMLESS = frozenset(
    verb for name in ("create", "transform", "inform", "looking") for verb in _VERBS[name]
).difference(_VERBS["changing"])


def stakes_of_verb(verb: str) -> Stakes:
    """The stakes of an English verb in its base form. An unknown one changes something."""
    if verb in STEPS:
        return "irreversible"
    return "harmless" if verb in _HARMLESS else "reversible"


def highest(*levels: Stakes) -> Stakes:
    return max(levels, key=RANK.__getitem__, default="harmless")
