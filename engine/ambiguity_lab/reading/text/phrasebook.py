"""Match stock phrases in every language that has a folder under `data/lexicon/`."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from ...resources import list_data
from ..wordlists import Words, read_wordlists

#: Scripts written without spaces, or with endings glued on, are matched a character at a time.
_UNSPACED = "\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_ASCII_UNIT = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
_UNIT = re.compile(rf"[a-z0-9]+\b(?:'[a-z]+)?|[{_UNSPACED}👍👌✅🙏👋👎]|[^\W_{_UNSPACED}]+")
_KANJI = re.compile("[\u4e00-\u9fff]")
_LONGEST_STOCK_REPLY = 120

_STOCK = "go resume yes praise social stop negator shrug pointer filler not_stock".split()
_DIALOGUE = (
    "plan done lost negator open_question yes_no alternative not_alternative small_talk several "
    "nothing_left menu"
).split()
_CLASSES = {
    "replies.txt": [*_STOCK, "ordinal", "every", "common"],
    "dialogue.txt": [
        *_DIALOGUE,
        "option_lead",
        "conjunction",
        "predicate",
        "wants_figure",
        "figure",
    ],
}
#: English first: it is the likeliest, and wins where languages share a word.
LANGUAGES = sorted(list_data("lexicon"), key=lambda name: (name != "en", name != "ja"))


def units(text: str) -> list[str]:
    """The words of `text` in lower case; for an unspaced script, its characters."""
    if text.isascii():
        return _ASCII_UNIT.findall(text.lower())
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

    def scan(self, words: Sequence[str]) -> Iterator[str | None]:
        """The label of each phrase in turn, and None for each word outside any."""
        index = 0
        while index < len(words):
            label, size = self._match(words, index)
            yield label
            index += size

    def found(self, words: Sequence[str]) -> list[str]:
        """The labels of the phrases among `words`, in order."""
        labels, free = [], 0
        for index, word in enumerate(words):
            if word in self._root.following and index >= free:
                label, size = self._match(words, index)
                free = index + size
                labels += [label] if label else []
        return labels

    def _match(self, words: Sequence[str], index: int) -> tuple[str | None, int]:
        label, size, node = None, 1, self._root
        for end in range(index, len(words)):
            if (following := node.following.get(words[end])) is None:
                break
            node = following
            if node.label:
                label, size = node.label, end + 1 - index
        return label, size


@cache
def _lists(language: str, file: str) -> dict[str, Words]:
    if file not in list_data(f"lexicon/{language}"):
        return {}
    return read_wordlists(f"{language}/{file}", _CLASSES[file])


def entries(language: str, name: str) -> Words:
    """One class of a language's replies or, failing that, of its dialogue cues."""
    return _lists(language, "replies.txt").get(name) or _lists(language, "dialogue.txt").get(
        name, {}
    )


def _by_class(lists: dict[str, Words], names: Collection[str]) -> Phrases:
    return Phrases({entry: name for name in reversed([*names]) for entry in lists.get(name, ())})


@cache
def stock_phrases(language: str) -> Phrases:
    return _by_class(_lists(language, "replies.txt"), _STOCK)


@cache
def dialogue_cues(language: str) -> Phrases:
    return _by_class(_lists(language, "dialogue.txt"), _DIALOGUE)


@cache
def phrases_of(language: str, name: str) -> Phrases:
    """One class of phrases, each labelled with its meaning."""
    return Phrases(entries(language, name))


@cache
def _stock_words() -> dict[str, list[str]]:
    """For each word that is part of a stock phrase, the languages in which it is."""
    languages: dict[str, list[str]] = {}
    for language in LANGUAGES:
        lists = _lists(language, "replies.txt")
        for word in set(units(" ".join(entry for name in _STOCK for entry in lists.get(name, ())))):
            languages.setdefault(word, []).append(language)
    return languages


def stock_reply(text: str) -> tuple[str, set[str]] | None:
    """The language and the classes of `text`, if it is made of stock phrases alone."""
    if len(text) > _LONGEST_STOCK_REPLY:
        return None
    known = _stock_words()
    # Nearly every request has a plain word after its first that is in no stock phrase,
    # or such a character among its first few.
    for word in text.split(None, 8)[1:8]:
        if word not in known and word.isascii() and word.isalpha() and word.islower():
            return None
    if not text.isascii() and not all(map(known.__contains__, _KANJI.findall(text, 0, 12))):
        return None
    if not (words := units(text)):
        return None
    words[0] = _unstretched(words[0])
    if not all(map(known.__contains__, words)):
        return None
    for language in known[words[0]]:
        classes = set(stock_phrases(language).scan(words))
        if None not in classes and "not_stock" not in classes:
            return language, set(filter(None, classes))
    return None


def _unstretched(word: str) -> str:
    """A word less the letters that draw it out: "yesss"."""
    return word.rstrip(word[-1]) + word[-1] if word.endswith(word[-1] * 3) else word


def opens_with_approval(text: str, language: str) -> bool:
    """Whether a message starts by agreeing, and names little."""
    labels = list(stock_phrases(language).scan(units(text[:_LONGEST_STOCK_REPLY])))
    most_unknown = 5 if language in ("zh", "ko") else 3
    first = next((label for label in labels if label not in ("pointer", "filler")), None)
    agrees = first in ("yes", "praise", "go", "resume") and "stop" not in labels
    return agrees and labels.count(None) <= most_unknown and not any(map(str.isdigit, text))


def gives_the_word(text: str) -> bool:
    """Whether English text opens by agreeing and closes by saying to go ahead."""
    if len(text) > _LONGEST_STOCK_REPLY:
        return False
    labels = list(stock_phrases("en").scan(units(text)))
    return labels[:1] in (["yes"], ["praise"]) and labels[-1] == "go" and "negator" not in labels
