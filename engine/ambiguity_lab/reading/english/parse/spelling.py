"""Undo a slip of the keys where a verb is expected."""

from functools import cache

from ...text.slips import Slips
from ..words import COMMANDS, KNOWN


@cache
def _slips() -> Slips:
    return Slips(verb for verb in COMMANDS if verb.isalpha())


def respell(word: str) -> str:
    """The verb that was meant."""
    if word in KNOWN:
        return word
    return word + "e" if word + "e" in COMMANDS and len(word) > 3 else _slips().meant(word) or word
