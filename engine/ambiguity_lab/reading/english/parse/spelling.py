"""Undo a slip of the keys in a word that the rules care about."""

from functools import lru_cache

from ..words import COMMANDS, KNOWN, Cues, Nouns

_SHORTEST = 5


@lru_cache(maxsize=1)
def _slips() -> dict[str, str]:
    """Each verb with two letters swapped, or, if it is long enough to tell, one left out."""
    slips = {}
    for word in (*Nouns.material, *Cues.promise, *Cues.earlier, *COMMANDS):
        for at in range(1, len(word) - 1):
            if len(word) >= _SHORTEST - 1:
                slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
            if len(word) > _SHORTEST:
                slips[word[:at] + word[at + 1 :]] = word
    return slips


def respell(word: str) -> str:
    """The word that was meant, where a verb is expected."""
    if word in KNOWN:
        return word
    return _slips().get(word) or (word + "e" if word + "e" in COMMANDS and len(word) > 3 else word)
