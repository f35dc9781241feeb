"""Match the phrases of every language that has a folder under `data/lexicon/`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from ...resources import list_data
from ..wordlists import Words, read_wordlists

#: Scripts written without spaces, or with endings glued on, are matched a character at a time.
_UNSPACED = "\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
#: A table that puts ASCII in lower case, with a space for all but letters and digits.
_SPACED = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_UNIT = re.compile(rf"[a-z0-9]+\b(?:'[a-z]+)?|[{_UNSPACED}👍👌✅🙏👋👎🙄❌🚫]|[^\W_{_UNSPACED}]+")

#: The classes of `replies.txt` that stock replies are made of. Of two, the earlier wins.
STOCK = (
    *"go start run retry resume yes praise social defer no stop keep negator".split(),
    *"lacking shrug pointer address filler not_stock".split(),
)
#: The classes of `dialogue.txt` that say where a conversation stands.
CUES = (
    *"offer plan done lost keep negator open_question yes_no alternative".split(),
    *"not_alternative small_talk several nothing_left menu".split(),
)
_CLASSES = {
    "replies.txt": [
        *STOCK,
        *"ordinal every common step pointing greeting apology aside courtesy".split(),
        *"misspelt choosing favouring asking exclaiming narrowing requesting".split(),
        *"affirming reach person linking same_one likewise article granting predicating".split(),
        *"reporting withholding helping reserving disuse delegating doubting".split(),
    ],
    "dialogue.txt": [
        *CUES,
        *"option_lead conjunction predicate wants_figure figure which summary".split(),
        *"presenting further joining akin owning field exemplifying".split(),
        *"lesson one_of providing wanting extreme finding_fault regret speaking".split(),
        *"taking_up listing reckoning venue personal eliding offering".split(),
        *"comparing contrasting remedy misgiving editing edited closing".split(),
        *"warning consequence missing rivalry commissioning indifferent".split(),
    ],
}
#: English first: it is the likeliest, and wins where languages share a word.
LANGUAGES = sorted(list_data("lexicon"), key=lambda name: name != "en")


def units(text: str) -> list[str]:
    """The words of `text` in lower case; for an unspaced script, its characters."""
    if text.isascii() and "'" not in text:
        return text.encode().translate(_SPACED).decode().split()
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return _UNIT.findall(text.lower())


@dataclass(slots=True)
class _Node:
    """The words so far: the label of the phrase that they make, and the words that can follow."""

    label: str = ""
    following: dict[str, "_Node"] = field(default_factory=dict)


class Phrases:
    """Phrases with a label each, found by longest match."""

    def __init__(self, labelled: Words) -> None:
        self._root = _Node()
        for phrase, label in labelled.items():
            node = self._root
            for word in units(phrase):
                node = node.following.setdefault(word, _Node())
            node.label = label

    def scan(self, words: Sequence[str]) -> list[tuple[str, int]]:
        """The label and the place of each phrase in turn. A word outside any is labelled ""."""
        return [(label, place) for place, label in self._by_place(words).items()]

    def labels(self, words: Sequence[str]) -> list[str]:
        return list(self._by_place(words).values())

    def found(self, words: Sequence[str]) -> list[str]:
        """The labels of the phrases among `words`, in order."""
        if self._root.following.keys().isdisjoint(words):
            return []
        return list(filter(None, self._by_place(words).values()))

    def opens(self, words: Sequence[str]) -> bool:
        """Whether `words` begin with one of the phrases."""
        return bool(self._by_place(words).get(0))

    def _by_place(self, words: Sequence[str]) -> dict[int, str]:
        labels, openers, size = {}, self._root.following, len(words)
        start = 0
        while start < size:
            label, node = "", openers.get(words[start])
            end = reached = start + 1
            while node:
                if node.label:
                    label, end = node.label, reached
                node = node.following.get(words[reached]) if reached < size else None
                reached += 1
            labels[start], start = label, end
        return labels


@cache
def _lists(language: str) -> dict[str, Words]:
    files = [file for file in list_data(f"lexicon/{language}") if file in _CLASSES]
    lists = (read_wordlists(f"{language}/{file}", _CLASSES[file]) for file in files)
    return {name: _as_typed(words) for classes in lists for name, words in classes.items()}


def _as_typed(words: Words) -> Words:
    """`words`, with each "don't" also as "dont"."""
    return words | {
        word.replace("n't", "nt"): meaning for word, meaning in words.items() if "n't" in word
    }


def entries(language: str, name: str) -> Words:
    """One class of a language's replies or of its dialogue cues."""
    return _lists(language).get(name, {})


@cache
def phrases_of(language: str, name: str) -> Phrases:
    """One class of phrases, each labelled with its meaning."""
    return Phrases(entries(language, name))


@cache
def by_class(language: str, names: tuple[str, ...]) -> Phrases:
    """The phrases of several classes, each labelled with its class."""
    return Phrases({entry: name for name in reversed(names) for entry in entries(language, name)})


def has(language: str, name: str, words: Sequence[str]) -> bool:
    """Whether a phrase of the class `name` stands among `words`."""
    return bool(phrases_of(language, name).found(words))
