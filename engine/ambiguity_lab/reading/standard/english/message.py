"""An English message, parsed once for all the rules."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from ..layout import Span
from .clauses import REQUESTS, Clause, clauses_of
from .tokens import NAME, NUMBER, PLAIN, Tokens
from .words import DETERMINERS, FUNCTION_WORDS, Grammar, Nouns, Verbs, singular, verb_base

_NEVER_NOUNS = FUNCTION_WORDS.union(Grammar.adjective, Grammar.time, Grammar.number)
_BEFORE_NOUNS = DETERMINERS.union(
    Grammar.adjective,
    Grammar.quantifier,
    Grammar.number,
    Grammar.preposition,
    ("'s", "what", "which"),
) - {"to", "that", "this"}
_BEFORE_VERBS = frozenset((*Grammar.auxiliary, *Grammar.speaker, *Grammar.pronoun, "to", "not"))
_LISTED_NOUNS = frozenset((*Nouns.material, *Nouns.instance, *Nouns.reply))
_LONGEST_PHRASE = 5


class NounPhrase(NamedTuple):
    """Tokens `start:end` after a determiner. `noun` is its head in the singular, or ""."""

    start: int
    end: int
    noun: str
    #: Whether another noun, a name or a number narrows the head: "the login page".
    is_narrowed: bool


class Message:
    def __init__(self, text: str, prose: list[Span]) -> None:
        tokens = Tokens(text)
        self.text, self.words, self.spans, self.shapes = (
            text,
            tokens.words,
            tokens.spans,
            tokens.shapes,
        )
        self.clauses: list[Clause] = []
        for start, end in prose:
            first = len(tokens.words)
            tokens.extend(start, end)
            sentence = self.clauses[-1].sentence + 1 if self.clauses else 0
            self.clauses += clauses_of(tokens, first, sentence)
        self.vocabulary = frozenset(self.words)
        self.requests = [clause for clause in self.clauses if clause.mood in REQUESTS]
        self.commands = [c for c in self.requests if c.verb and not c.negated]
        self._verbs = {clause.head for clause in self.requests if clause.verb}

    def word(self, at: int, clause: Clause) -> str:
        """The word at `at`, or "" outside `clause`."""
        return self.words[at] if clause.start <= at < clause.end else ""

    def span(self, start: int, end: int) -> Span:
        """Where tokens `start:end` stand in the text."""
        return self.spans[start][0], self.spans[end - 1][1]

    def rest(self, clause: Clause) -> list[str]:
        """The words of a clause after its head."""
        return self.words[clause.head + 1 : clause.end]

    def has(self, words: Container[str]) -> bool:
        return any(word in words for word in self.vocabulary)

    def each(self, words: frozenset[str]) -> Iterator[tuple[int, Clause]]:
        """Each token that is one of `words`, with its clause."""
        if not words.isdisjoint(self.vocabulary):
            for clause in self.clauses:
                for at in range(clause.start, clause.end):
                    if self.words[at] in words:
                        yield at, clause

    def is_noun(self, at: int) -> bool:
        """Whether the token names something, judged by its shape and the word before it."""
        word = self.words[at]
        if at in self._verbs:
            return False
        if self.shapes[at] != PLAIN:
            return word not in Grammar.time
        if word in _NEVER_NOUNS or not word[0].isalpha() or word.endswith(("ly", "able")):
            return word in _LISTED_NOUNS
        if verb_base(word) is None:
            return not word.endswith("ed") or word.endswith("eed") or len(word) < 5
        before = self.words[at - 1] if at else ""
        if word.endswith("ed"):
            return False
        if before in _BEFORE_NOUNS or at - 1 in self._verbs:
            return True
        is_verb = word in Verbs.other or (word[:-1] in Verbs.other and word[-1] == "s")
        return before not in _BEFORE_VERBS and not is_verb

    def nouns(self, start: int, end: int) -> Iterator[int]:
        return (at for at in range(start, end) if self.is_noun(at))

    def names_something(self, start: int, end: int) -> bool:
        return next(self.nouns(start, end), None) is not None

    def pins_down(self, start: int, end: int) -> bool:
        """Whether tokens `start:end` hold a name, a number or an identifier."""
        return any(self.shapes[start:end])

    @cached_property
    def has_identifier(self) -> bool:
        """Whether a path, a quotation, a record number or the like stands anywhere."""
        return any(
            shape > NUMBER or (shape == NUMBER and len(word) > 2 and word.isdigit())
            for word, shape in zip(self.words, self.shapes, strict=True)
        )

    @cached_property
    def has_name(self) -> bool:
        return any(
            shape == NAME and word not in Nouns.language and word not in Grammar.time
            for word, shape in zip(self.words, self.shapes, strict=True)
        )

    @cached_property
    def first_creation(self) -> int:
        """Where the first command to make something stands. Later words may speak of its result."""
        made = (
            c.head for c in self.commands if c.verb in Verbs.create or c.verb in ("make", "build")
        )
        return next(made, len(self.words))

    def noun_phrase(self, start: int, clause: Clause) -> NounPhrase:
        """The adjectives and nouns from `start` on."""
        words, end, nouns = self.words, start, []
        while end < min(clause.end, start + _LONGEST_PHRASE):
            word = words[end]
            if (
                word in Grammar.time
                or self.is_noun(end)
                or (end == start and word in _LISTED_NOUNS)
            ):
                nouns.append(end)
            elif nouns or not (
                word in Grammar.adjective or word in Grammar.number or word.endswith(("ed", "ly"))
            ):
                break
            end += 1
        noun = singular(words[nouns[-1]]) if nouns else ""
        return NounPhrase(start, end, noun, len(nouns) > 1 or self.pins_down(start, end))
