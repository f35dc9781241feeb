"""The word classes and tests that English token patterns can name."""

from functools import cache

from ...resources import read_toml
from ..match import Pattern, Vocabulary
from ..sieve import Demand
from ..values import currency_of, find_values
from .parse.clauses import Clause
from .parse.message import Message
from .parse.tokens import NAME, NUMBER
from .words import (
    STEP_CLASSES,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    with_endings,
    with_plurals,
)

_QUALIFYING = frozenset((*Grammar.adjective, *Nouns.medium, *Nouns.language, *Nouns.sort))


@cache
def _words_of(name: str) -> frozenset[str]:
    """`@wh` is a class of the grammar. `@noun.x` has its plurals, and `@verbs.x` its endings."""
    file, _, heading = name.rpartition(".")
    if file == "step":
        return frozenset(STEP_CLASSES[heading])
    if file == "noun":
        return with_plurals(Nouns.classes[heading])
    if file == "verbs":
        return with_endings(Verbs.classes[heading])
    return frozenset({"": Grammar, "verb": Verbs, "cue": Cues}[file].classes[heading])


def only_qualifies(message: Message, at: int) -> bool:
    """Whether a word gives a thing's sort, and nothing of its subject: "short", "SQL"."""
    word = message.words[at]
    return word in _QUALIFYING or (word[0].isdigit() and word.endswith(("word", "page")))


ENGLISH = Vocabulary[Message](
    lambda message, at: message.words[at],
    _words_of,
    {
        "ANY": lambda message, at: True,
        "NOUN": Message.is_noun,
        "COMMON": lambda message, at: message.is_noun(at) and not message.shapes[at],
        "PLURAL": lambda message, at: message.is_noun(at) and is_plural(message.words[at]),
        "NAME": lambda message, at: message.shapes[at] == NAME,
        "FIGURE": lambda message, at: message.has_figure(at, at + 1),
        "EXACT": lambda message, at: message.shapes[at] >= NUMBER,
        "CURRENCY": lambda message, at: currency_of(message.words[at]) is not None,
        "CLOCK": lambda message, at: any(v.kind == "time" for v in find_values(message.words[at])),
        "GERUND": lambda message, at: message.words[at].endswith("ing"),
        "ABSTRACT": lambda message, at: message.words[at].endswith(("ion", "sis", "ison", "ment")),
        "KIND": only_qualifies,
        "HEAD": lambda message, at: any(clause.head == at for clause in message.requests),
        "VERB": lambda message, at: any(clause.head == at for clause in message.commands),
    },
)


class Shape:
    """Token patterns for a search to test a word with, in place of counting tokens."""

    def __init__(self, *written: str) -> None:
        self._patterns = [Pattern(pattern, ENGLISH) for pattern in written]
        self.triggers = frozenset().union(*(pattern.triggers for pattern in self._patterns))

    @property
    def demands(self) -> list[Demand]:
        """For each pattern, the words without which it cannot fit."""
        return [[pattern.triggers, *pattern.needs] for pattern in self._patterns]

    def __call__(self, message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
        """The tokens that the first pattern to fit around `at` marks."""
        word, lacks = message.words[at], message.vocabulary.isdisjoint
        for pattern in self._patterns if word in self.triggers else ():
            could_fit = word in pattern.triggers and not any(map(lacks, pattern.needs))
            if could_fit and (tokens := pattern.match(message, at, clause.start, clause.end)):
                return tokens
        return None


_SHAPES: dict[str, list[str]] = read_toml("lexicon/en/patterns.toml", {"*": [str]})


def shape(name: str) -> Shape:
    """The patterns of that name in `data/lexicon/en/patterns.toml`."""
    return Shape(*_SHAPES[name])
