"""Match token patterns, such as `to|with <someone|somebody> !@adjective`.

A pattern is a row of elements, each of which fits one token:

    a|b     either word; `_` stands for a space within a token
    @name   a word of that class
    NOUN    a test that the language defines
    <a>     the trigger: matching starts there, and works outwards
    a?      optional
    !a      the next token outwards is no such thing, if there is one
    ...     up to four tokens of any kind
    [ a ]   the words to mark; by default, the trigger
"""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

#: Whatever a language parses a message into.
Parsed = TypeVar("Parsed")
Test = Callable[[Parsed, int], bool]

_MOST_SKIPPED = 4


class Vocabulary(NamedTuple, Generic[Parsed]):
    """What a language gives its patterns. `words_of` raises `KeyError` for an unknown class."""

    word_at: Callable[[Parsed, int], str]
    words_of: Callable[[str], frozenset[str]]
    tests: Mapping[str, Test[Parsed]]

    def words(self, choices: list[str] | tuple[str, ...]) -> frozenset[str]:
        """The words that a list of words and classes stands for."""
        classes = (self.words_of(choice[1:]) for choice in choices if choice[0] == "@")
        plain = (choice.replace("_", " ") for choice in choices if choice[0] != "@")
        return frozenset(plain).union(*classes)


class _Element(NamedTuple, Generic[Parsed]):
    words: frozenset[str]
    tests: tuple[Test[Parsed], ...]
    #: How many tokens it takes; with neither words nor tests, of any kind.
    least: int
    most: int
    is_denied: bool
    is_marked: bool


class Pattern(Generic[Parsed]):
    """A compiled pattern. A malformed one raises `ValueError`."""

    def __init__(self, written: str, vocabulary: Vocabulary[Parsed]) -> None:
        self._word_at = vocabulary.word_at
        elements: list[_Element[Parsed]] = []
        triggers, is_marked = [], False
        for part in written.split():
            if part in ("[", "]"):
                is_marked = part == "["
                continue
            if part[0] == "<":
                triggers.append(len(elements))
            elements.append(_element(part.strip("<>"), is_marked, vocabulary))
        if len(triggers) != 1 or elements[triggers[0]].tests:
            raise ValueError(f"{written!r} needs one <trigger>, made of words and classes")
        self.triggers = elements[triggers[0]].words
        self._before = elements[: triggers[0]][::-1]
        self._after = elements[triggers[0] + 1 :]
        needed = (e for e in self._before + self._after if e.least and not (e.tests or e.is_denied))
        #: Beside its trigger, a text that it fits has a word of each of these. The shortest leads.
        self.needs = sorted((element.words for element in needed), key=len)

    def match(self, parsed: Parsed, at: int, start: int, end: int) -> tuple[int, int] | None:
        """The tokens to mark, if the pattern fits around `at` within tokens `start:end`."""
        if self._word_at(parsed, at) not in self.triggers:
            return None
        first = self._walk(parsed, self._before, range(at - 1, start - 1, -1), at)
        if first is None:
            return None
        last = self._walk(parsed, self._after, range(at + 1, end), at)
        return None if last is None else (first, last + 1)

    def _walk(
        self, parsed: Parsed, elements: list[_Element[Parsed]], places: range, marked: int
    ) -> int | None:
        """The outermost token to mark, if `elements` fit the tokens at `places` in turn."""
        if not elements:
            return marked
        element, rest = elements[0], elements[1:]
        fits = bool(places) and self._fits(parsed, element, places[0])
        if element.is_denied:
            return None if fits else self._walk(parsed, rest, places, marked)
        # An element that can take more than one token takes any.
        most = min(element.most, len(places)) if fits else 0
        for taken in range(element.least, most + 1):
            outermost = places[taken - 1] if taken and element.is_marked else marked
            if (found := self._walk(parsed, rest, places[taken:], outermost)) is not None:
                return found
        return None

    def _fits(self, parsed: Parsed, element: _Element[Parsed], at: int) -> bool:
        if self._word_at(parsed, at) in element.words or not (element.words or element.tests):
            return True
        return bool(element.tests) and any(test(parsed, at) for test in element.tests)


def _element(part: str, is_marked: bool, vocabulary: Vocabulary[Parsed]) -> _Element[Parsed]:
    if part == "...":
        return _Element(frozenset(), (), 0, _MOST_SKIPPED, False, is_marked)
    choices = part.removeprefix("!").removesuffix("?").split("|")
    try:
        words = vocabulary.words([choice for choice in choices if not choice.isupper()])
        tests = tuple(vocabulary.tests[choice] for choice in choices if choice.isupper())
    except (KeyError, IndexError) as error:
        raise ValueError(f"{part!r} names an unknown class or test: {error}") from None
    return _Element(words, tests, 0 if part[-1] == "?" else 1, 1, part[0] == "!", is_marked)
