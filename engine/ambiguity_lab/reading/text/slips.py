"""Undo a slip of the keys in a word that matters."""

import re
from collections.abc import Iterable, Iterator

_REPEATS = re.compile(r"(.)\1+")
#: A letter that is merely doubled within a word makes another word: "latter", "later".
_HELD_DOWN = re.compile(r"(.)\1(?:\1|$)")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
#: Shorter words have too many real neighbours: "send" and "sand".
_SHORTEST_SWAPPED, _SHORTEST_CLIPPED, _SHORTEST_MISHIT = 4, 5, 6


class Slips:
    """The usual slips in some words: letters swapped, left out, held down or hit beside."""

    def __init__(self, words: Iterable[str], *, held_down: Iterable[str] = ()) -> None:
        """The words of `held_down` are known by that slip alone: "yesss"."""
        words = list(words)
        # Of words that squeeze alike, such as "yes" and "yess", the shortest is kept.
        drawn_out = sorted((*held_down, *words), key=lambda word: (-len(word), word))
        self._meant = {slip: word for word in words for slip in slips_of(word)}
        self._by_letters = {squeezed(word): word for word in drawn_out}

    def meant(self, word: str) -> str | None:
        """The word of which `word` is a slip. The caller knows that it is no word itself."""
        if meant := self._meant.get(word):
            return meant
        return self._by_letters.get(squeezed(word)) if _HELD_DOWN.search(word) else None


def squeezed(word: str) -> str:
    return _REPEATS.sub(r"\1", word)


def slips_of(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        if len(word) >= _SHORTEST_SWAPPED and tail:
            yield head + tail[0] + letter + tail[1:]
        if len(word) >= _SHORTEST_CLIPPED:
            yield head + tail
        if len(word) >= _SHORTEST_MISHIT and (key := _KEYBOARD.find(letter)) > 0:
            yield from (head + near + tail for near in _KEYBOARD[key - 1 : key + 2 : 2].strip())
