"""The word classes, tests and conditions that English rules can name in `data/rules/`."""

from collections.abc import Callable
from functools import cache

from ...resources import read_toml
from ..match import Pattern, Vocabulary
from ..sheet import Sheet
from ..sieve import Demand
from ..stakes import STEPS
from ..values import currency_of, find_values, has_sum
from .evidence import may_bear_on, speaks_of_someone
from .parse.clauses import Clause
from .parse.material import has_inline_material
from .parse.message import Message
from .parse.tokens import NAME, NUMBER
from .words import (
    COMMANDS,
    RECORD_VERBS,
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
_LOOSENING = frozenset("whichever whoever wherever however roughly either or".split())
_GENERAL = with_plurals(Nouns.bystander, Nouns.venture, Nouns.piece)
_NO_SUBJECTS = with_plurals(Nouns.bystander, Nouns.person)
_CHANGING = frozenset((*Verbs.editing, *Verbs.revise, *Verbs.alter, *Verbs.adjusting))
_MAKING = frozenset((*Verbs.create, *Verbs.make, "do", "organize", "write up", "code")) - {
    "list",
    "name",
    "play",
}
#: After any other verb, "the ..." may be a thing that everyone knows, or is there to be found.
_WORKING = frozenset(COMMANDS).difference(
    *(Verbs.inform, Verbs.asking, Verbs.routine, Verbs.pose),
    *(Verbs.looking, Verbs.surveying, Verbs.operating, STEPS),
)

Condition = Callable[[Message, Sheet, Clause], object]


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


def _only_qualifies(message: Message, at: int) -> bool:
    """Whether a word gives a thing's sort, and nothing of its subject: "short", "SQL"."""
    word = message.words[at]
    return word in _QUALIFYING or (word[0].isdigit() and word.endswith(("word", "page")))


def _names_more(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a second noun says something of the subject: not "for work", "for my essay"."""
    named = [at for at in message.nouns() if NUMBER not in message.shapes[max(0, at - 1) : at + 1]]
    named = [at for at in named if message.words[at] != "number"]
    _, *others = [at for at in named if not _only_qualifies(message, at)] or [0]
    return any(at - 1 in named or message.words[at] not in _GENERAL for at in others)


def _is_binding(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a clause binds the user, or is an afterthought to one that does."""
    first, last = message.binding[0], message.binding[-1]
    if clause in message.binding or clause.start < first.start or clause.sentence > last.sentence:
        return clause in message.binding
    opening = message.words[clause.start].partition(" ")[0]
    goes_on = clause.is_action and not (clause.negated or opening in Grammar.coordinator)
    return goes_on or clause.mood == "fragment" or opening in _LOOSENING


def _is_exact(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether each binding clause has a figure or an identifier, and nothing asks which."""
    are_exact = all(max(message.shapes[c.start : c.end]) >= NUMBER for c in message.binding)
    return are_exact and not message.has(("which", "who", "yet", "or", "give", "dm"))


def _tells_twice(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether another remark names something, and so may give the details."""
    remarks = (c for c in message.clauses if c.mood in ("statement", "fragment"))
    return any(c is not clause and message.names_something(c.head, c.end) for c in remarks)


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
        "KIND": _only_qualifies,
        "HEAD": lambda message, at: any(clause.head == at for clause in message.requests),
        "VERB": lambda message, at: any(clause.head == at for clause in message.commands),
    },
)

CONDITIONS: dict[str, Condition] = {
    "command": lambda message, sheet, clause: clause.verb,
    "question": lambda message, sheet, clause: clause.mood == "question",
    "statement": lambda message, sheet, clause: clause.mood == "statement",
    "fragment": lambda message, sheet, clause: clause.mood == "fragment",
    "step": lambda message, sheet, clause: message.order_in(clause),
    "orders": lambda message, sheet, clause: message.orders,
    "binding": _is_binding,
    "exact": _is_exact,
    "but": lambda message, sheet, clause: message.words[clause.end : clause.end + 1] == ["but"],
    "echo": lambda message, sheet, clause: any(
        word in sheet.history.offer.exchange.lower()
        for word in Cues.opinion.keys() & message.vocabulary
    ),
    "negated": lambda message, sheet, clause: clause.negated,
    "acts on a record": lambda message, sheet, clause: clause.verb in RECORD_VERBS,
    "changes": lambda message, sheet, clause: clause.verb in _CHANGING,
    "works on it": lambda message, sheet, clause: clause.verb in _WORKING,
    "makes": lambda message, sheet, clause: clause.verb in _MAKING or clause.mood == "wish",
    "after making": lambda message, sheet, clause: message.makes_something(clause),
    "names more": _names_more,
    "names several": lambda message, sheet, clause: message.names_at_least(3),
    "is particular": lambda message, sheet, clause: any(message.shapes),
    "asks a question": lambda message, sheet, clause: any(
        request.mood == "question" for request in message.requests
    ),
    "tells twice": _tells_twice,
    "names a thing": lambda message, sheet, clause: any(
        message.words[at] not in _NO_SUBJECTS for at in message.nouns()
    ),
    "telling": lambda message, sheet, clause: (
        clause.mood == "statement" or message.word(clause.head - 1, clause) in Cues.own_act
    ),
    "says more": lambda message, sheet, clause: (
        sum(c.mood != "courtesy" for c in message.clauses) > 1
    ),
    "tells more": lambda message, sheet, clause: (
        has_inline_material(message, clause)
        or any(c.mood in ("statement", "fragment") and c is not clause for c in message.clauses)
    ),
    "request": lambda message, sheet, clause: message.requests,
    "asks more": lambda message, sheet, clause: message.requests[:1] != [clause],
    "alone": lambda message, sheet, clause: len(message.clauses) == 1,
    "how-to": lambda message, sheet, clause: message.is_general,
    "identifier": lambda message, sheet, clause: message.has_identifier,
    "address": lambda message, sheet, clause: message.has_address,
    "apposition": lambda message, sheet, clause: message.pins_down(clause.end + 1, clause.end + 2),
    "count": lambda message, sheet, clause: any(
        message.has_figure(at - 1, at) for at in message.nouns(1) if is_plural(message.words[at])
    ),
    "sum": lambda message, sheet, clause: has_sum(message.text),
    "material": lambda message, sheet, clause: sheet.material,
    "attachment": lambda message, sheet, clause: sheet.attachments or sheet.history.attachments,
    "gap": lambda message, sheet, clause: sheet.has_gap(),
    "conversation": lambda message, sheet, clause: sheet.history.latest,
    "related talk": lambda message, sheet, clause: may_bear_on(sheet.history, message.text),
    "talk of someone": lambda message, sheet, clause: speaks_of_someone(sheet.history),
    "discussion": lambda message, sheet, clause: sheet.history.substance,
    "earlier figures": lambda message, sheet, clause: sheet.history.figures,
}


def condition(name: str) -> Condition:
    """A named condition; or for a word class, that the message has such a word."""
    if name[0] != "@":
        return CONDITIONS[name]
    words = _words_of(name[1:])
    return lambda message, sheet, clause: message.has(words)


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
