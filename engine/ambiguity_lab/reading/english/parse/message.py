"""An English message, parsed once for all the rules."""

from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count, islice
from typing import TYPE_CHECKING

from ...lazy import lazy
from ...text.layout import Span
from ...text.stock import stock_reply
from ..words import (
    DETERMINERS,
    FUNCTION_WORDS,
    MAKING_VERBS,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
    verb_base,
)
from .clauses import REQUESTS, Clause, clauses_of
from .tokens import NAME, NUMBER, QUOTE, Tokens, tokenise

if TYPE_CHECKING:
    from .orders import Order

_LISTED_NOUNS = frozenset((*Nouns.material, *Nouns.instance, *Nouns.reply))
_NEVER_NOUNS = (
    FUNCTION_WORDS.union(Grammar.adjective, Grammar.time, Grammar.number, Nouns.light, ".,?!:;")
    - _LISTED_NOUNS
)
_NUMBERS = frozenset(Grammar.number)
_MODIFIERS = frozenset((*Grammar.adjective, *Grammar.number))
_BEFORE_NOUNS = DETERMINERS.union(_MODIFIERS, Grammar.quantifier, Grammar.preposition, ["'s"]) - {
    "to",
    "that",
    "this",
}
_BEFORE_VERBS = frozenset((*Grammar.auxiliary, *Grammar.speaker, *Grammar.pronoun, "to", "not"))
_BEFORE_OTHERS = frozenset((*Grammar.degree, *"i we they he she who should must would".split()))
_AFTER_SUBJECTS = frozenset((*Grammar.be, "will", "can"))
_DO_SUPPORT = frozenset((*Grammar.modal, "does", "did"))
_BEFORE_BASE_FORMS = _DO_SUPPORT.union(("do", "could", "are", "were"))
_BEFORE_INVERSION = ("", "when", "how", "why")
_NEVER_NAMING = frozenset((*Nouns.language, *Nouns.medium, *Grammar.time))
_OBJECT_OPENERS = frozenset(("the", "a", "an", "its"))
_EMBEDDING = frozenset((*Grammar.wh, "whether", "if", "that"))
_HOW = frozenset(("how",))
_AFTER_PREDICATE = frozenset(("", *Grammar.adverb))
_PROGRAMS = frozenset(Nouns.program)
_NO_TOKENS = Tokens([], [], [])
LONGEST_PHRASE = 5
_LONGEST_REACTION = 4
_ENOUGH_TO_ANSWER, _PLENTY = 3, 4
#: Rules that compare clauses with each other look at this many.
LEADING_CLAUSES = 12
#: Further in than this many tokens, a phrase leans on the message's own opening.
OPENING = 30


@dataclass(slots=True)
class NounPhrase:
    """Tokens `start:end` after a determiner. `noun` is its head in the singular, or ""."""

    start: int
    end: int
    noun: str
    #: Whether another noun narrows the head: "the login page".
    is_compound: bool
    #: Whether a name, a number or an identifier stands in it.
    is_pinned: bool


class Message:
    def __init__(self, text: str, lines: Iterable[Tokens]) -> None:
        """`lines` are the tokens of each stretch of prose in `text`."""
        tokens = _NO_TOKENS
        self.clauses: list[Clause] = []
        for line in lines:
            first = len(tokens.words)
            tokens = tokens + line if first else line
            sentence = self.clauses[-1].sentence + 1 if self.clauses else 0
            self.clauses += clauses_of(tokens, first, sentence)
        self.text = text
        self.words, self.spans, self.shapes = tokens.words, tokens.spans, tokens.shapes
        self.size = len(self.words)
        self.vocabulary = frozenset(self.words)
        self.requests: list[Clause] = []
        #: The first few requests that order something done.
        self.commands: list[Clause] = []
        #: Where the first command to make something stands. Later words may speak of its result.
        self.creation = self.size
        #: The irreversible steps that it orders, and the tokens that their rule has dealt with.
        self.orders: Sequence[Order] = ()
        self.settled: set[int] = set()
        #: The clauses that bind the user, by a step or in any other way.
        self.binding: Sequence[Clause] = ()
        self._starts: list[int] = []
        self._not_nouns: set[int] = set()
        for clause in self.clauses:
            self._index(clause)
        if self.requests and 0 < self.requests[0].start <= _LONGEST_REACTION:
            self._skip_reaction(self.requests[0])

    @classmethod
    def of(cls, prose: str) -> "Message":
        """A text that is all prose."""
        return cls(prose, [tokenise(prose, 0, len(prose))])

    def _index(self, clause: Clause) -> None:
        self._starts.append(clause.start)
        if clause.mood in REQUESTS:
            self.requests.append(clause)
        if clause.verb:
            self._not_nouns.add(clause.head)
            if not clause.negated and len(self.commands) < LEADING_CLAUSES:
                self.commands.append(clause)
                if clause.verb in MAKING_VERBS and clause.head < self.creation:
                    self.creation = clause.head

    def _skip_reaction(self, request: Clause) -> None:
        """In "Brutal. How long was she out?", the first word names nothing."""
        *said, stop = self.words[: request.start]
        is_remark = stop in ".!," if request.is_action else stop in ".!" and not request.verb
        is_remark = is_remark and request.mood != "wish" and not any(self.shapes[: request.start])
        if is_remark and DETERMINERS.isdisjoint(said) and not any(map(is_plural, said[-1:])):
            self._not_nouns.update(range(request.start))

    @property
    def first_said(self) -> Clause | None:
        """The first clause that is more than a courtesy."""
        return next((clause for clause in self.clauses if clause.mood != "courtesy"), None)

    def word(self, at: int, clause: Clause) -> str:
        """The word at `at`, or "" outside `clause`."""
        return self.words[at] if clause.start <= at < clause.end else ""

    def span(self, start: int, end: int) -> Span:
        """Where tokens `start:end` stand in the text."""
        return self.spans[start][0], self.spans[end - 1][1]

    def tokens_in(self, span: Span) -> range:
        """The tokens that begin within `span`."""
        return range(bisect_left(self.spans, (span[0], 0)), bisect_left(self.spans, (span[1], 0)))

    def span_of(self, clause: Clause) -> Span:
        """Where a clause stands, less its opening courtesies."""
        start = clause.head - 2 * clause.negated
        return self.span(max(clause.start, min(start, clause.end - 1)), clause.end)

    def rest(self, clause: Clause) -> list[str]:
        """The words of a clause after its head."""
        return self.words[clause.head + 1 : clause.end]

    def has(self, words: Iterable[str]) -> bool:
        if type(words) is dict:  # This way round, only the smaller of the two is gone through.
            return not words.keys().isdisjoint(self.vocabulary)
        return not self.vocabulary.isdisjoint(words)

    def each(self, words: frozenset[str], before: int | None = None) -> list[tuple[int, Clause]]:
        """Each token that is one of `words`, with its clause, up to the place `before`."""
        if self.vocabulary.isdisjoint(words) or not self.clauses:
            return []
        found = []
        for at, word in enumerate(self.words[:before]):
            if word in words and at not in self.settled:
                clause = self.clauses[bisect(self._starts, at) - 1]
                if clause.start <= at < clause.end:
                    found.append((at, clause))
        return found

    def order_in(self, clause: Clause) -> "Order | None":
        """The irreversible step that `clause` orders, if any."""
        for order in self.orders:
            if order.clause is clause:
                return order
        return None

    def is_noun(self, at: int) -> bool:
        """Whether the token names something, judged by its shape and the words before it."""
        word = self.words[at]
        if self.shapes[at]:
            return word not in Grammar.time and at not in self._not_nouns
        if word in _NEVER_NOUNS or at in self._not_nouns or not word[0].isalpha():
            return False
        if word.endswith(("ly", "ble", "ed")):
            if word[-1] != "d":
                return word in _LISTED_NOUNS or self._closes_phrase(at)
            if len(word) > 4 and word[-3] != "e":
                return False
        before = self.words[at - 1] if at else ""
        if before in _BEFORE_NOUNS:
            return True
        if before in _BEFORE_OTHERS or (
            before in _AFTER_SUBJECTS and self.words[at - 2] in Grammar.subject
        ):
            return False  # "we ship", "so busy", "you are busy"
        if verb_base(word) is None or at - 1 in self._not_nouns:
            return True
        if before in _BEFORE_BASE_FORMS and is_plural(word):
            return True  # "Why do leaves fall?"
        return before not in _BEFORE_VERBS and verb_base(word) not in Verbs.other

    def _closes_phrase(self, at: int) -> bool:
        """Whether a word stands alone after an article, and so modifies nothing: "a fly"."""
        after = self.words[at + 1] if at + 1 < self.size else "."
        is_last = after in FUNCTION_WORDS or not after[0].isalnum() or after in Verbs.intransitive
        return is_last and at > 0 and self.words[at - 1] in _OBJECT_OPENERS

    def nouns(self, start: int = 0, end: int | None = None) -> Iterator[int]:
        for at, word in enumerate(self.words[start:end], start):
            if (word not in _NEVER_NOUNS or self.shapes[at]) and self.is_noun(at):
                yield at

    def names_something(self, start: int = 0, end: int | None = None) -> bool:
        return next(self.nouns(start, end), None) is not None

    def names_at_least(self, least: int, *, end: int | None = None) -> bool:
        return next(islice(self.nouns(0, end), least - 1, None), None) is not None

    def pins_down(self, start: int, end: int) -> bool:
        """Whether tokens `start:end` hold a name, a number or an identifier."""
        return any(self.shapes[start:end])

    def has_figure(self, start: int, end: int) -> bool:
        """Whether tokens `start:end` hold a number, in digits or in words."""
        return NUMBER in self.shapes[start:end] or not _NUMBERS.isdisjoint(self.words[start:end])

    @lazy
    def has_identifier(self) -> bool:
        """Whether a path, a record number or the like stands anywhere."""
        return any(self.identifies(at) for at, shape in enumerate(self.shapes) if shape >= NUMBER)

    @property
    def has_address(self) -> bool:
        """Whether an email address or a handle stands anywhere."""
        return any("@" in word for word in self.words)

    def identifies(self, at: int) -> bool:
        word = self.words[at]
        if self.shapes[at] != NUMBER:
            return self.shapes[at] > NUMBER and word != QUOTE
        is_quantity = at + 1 < self.size and is_plural(self.words[at + 1])
        return (word.isdigit() and len(word) > 2 and not is_quantity) or word.count(".") > 1

    @lazy
    def names(self) -> list[int]:
        """Where each proper name begins. In "a Spotify playlist", the name only gives a kind."""
        words, shapes = self.words, self.shapes
        return [
            at
            for at in compress(count(), shapes)
            if shapes[at] == NAME
            and words[at] not in _NEVER_NAMING
            and len(words[at]) > 1
            and not (at and (shapes[at - 1] == NAME or words[at - 1] in ("a", "an")))
        ]

    @lazy
    def is_general(self) -> bool:
        """Whether the message asks how a thing is done, and so about no thing in particular."""
        for at, clause in self.each(_HOW):
            is_told = clause.mood not in REQUESTS
            if is_told and any(c.is_action and c.end <= clause.start for c in self.commands):
                continue  # It is only a remark on an order: "..., no idea how many we have".
            subjects = Grammar.generic_subject.keys() & self.words[at + 1 : at + LONGEST_PHRASE]
            if subjects and not stock_reply(self.text[slice(*self.span(at, clause.end))]):
                return True  # But not "How are you?"
        if self.words[:1] in (["which"], ["what"]) and "command" in self.words[1:3]:
            return True
        if self.is_search_phrase:
            return True
        programs = self.each(_PROGRAMS) if self.creation < self.size else ()
        return any(self.words[at - 1] != "the" for at, _ in programs)

    @lazy
    def is_search_phrase(self) -> bool:
        """As in "delete a file in python", which asks how, with the "how" left out."""
        words = self.words[: self.clauses[0].end] if len(self.clauses) == 1 else []
        is_of_any = words[1:2] in (["a"], ["an"]) and self.clauses[0].head == 0
        return is_of_any and words[-1] in Nouns.technology and words[-2] in ("in", "with", "using")

    def tells_at_least(self, count: int, untelling: frozenset[str]) -> bool:
        """Whether it names something, and has `count` different words beside the `untelling`."""
        told = {word for word in self.vocabulary if word[0].isalnum()} - untelling
        return len(told) >= count and self.names_something()

    def is_introduced(self, noun: str, before: int) -> bool:
        """Whether the message has used `noun`, in either number, before the token `before`."""
        return noun in map(singular, self.words[:before])

    def is_set_up(self, clause: Clause) -> bool:
        """Whether an earlier sentence, or a statement, gives `clause` something to lean on."""
        return any(
            (earlier.sentence < clause.sentence or earlier.mood == "statement")
            and earlier.end <= clause.start
            and self.names_something(earlier.head, earlier.end)
            for earlier in self.clauses[:LEADING_CLAUSES]
        )

    def asks_of_world(self, start: int, end: int) -> bool:
        """Whether a question names enough, beside tokens `start:end`, to be answered as it is."""
        if self.commands or not any(request.mood == "question" for request in self.requests):
            return False
        others = [at for at in self.nouns(0, OPENING) if not start <= at < end]
        is_named_after = any(self.shapes[at] == NAME and at >= end for at in others)
        return is_named_after or len(others) >= _ENOUGH_TO_ANSWER

    def says_plenty(self, start: int, end: int, least: int = _PLENTY) -> bool:
        """Whether the words beside tokens `start:end` give much to go on, of whatever sort."""
        others = (*self.words[:start], *self.words[end:OPENING])
        return sum(word[0].isalnum() and word not in FUNCTION_WORDS for word in others) >= least

    def is_asked_for(self, at: int, clause: Clause) -> bool:
        """Whether the phrase from `at` is what a question is after: "What is the word for ..."."""
        asks = self.word(clause.head, clause) in Grammar.wh
        return asks and at == clause.head + 2 and self.words[at - 1] in Grammar.be

    def makes_something(self, clause: Clause) -> bool:
        """Whether a text or a thing is asked for before `clause`, which may speak of its parts."""
        return self.creation < clause.start and self.words[self.creation] not in Verbs.pose

    def is_object(self, phrase: NounPhrase, clause: Clause) -> bool:
        """Whether a phrase, with its determiner, comes right after the verb of a command."""
        last_of_verb = clause.verb.rpartition(" ")[2]
        is_next = (
            phrase.start == clause.head + 2 or self.word(phrase.start - 2, clause) == last_of_verb
        )
        return bool(clause.verb) and is_next

    def whole_of(self, clause: Clause) -> Clause:
        """`clause`; or if it only goes on with a list, the request that the list began in."""
        if clause.mood == "fragment":
            for request in reversed(self.requests[:LEADING_CLAUSES]):
                if request.start < clause.start and request.sentence == clause.sentence:
                    return replace(request, end=clause.end)
        return clause

    def noun_phrase(self, start: int, clause: Clause) -> NounPhrase:
        """The adjectives and nouns from `start` on."""
        start = min(start, clause.end)
        words, end = self.words, start
        nouns: list[int] = []
        # In "Why did the band split?" and "Is the disease rare?", the last word is no noun.
        auxiliary = self.word(start - 2, clause)
        awaits_verb = auxiliary in _DO_SUPPORT
        is_inverted = auxiliary in Grammar.be and self.word(start - 3, clause) in _BEFORE_INVERSION
        awaits_predicate = awaits_verb or (is_inverted and clause.mood == "question")
        stop = min(clause.end, start + LONGEST_PHRASE)
        while end < stop:
            word = words[end]
            if nouns and (
                (awaits_verb and verb_base(word) == word)
                or (awaits_predicate and self.word(end + 1, clause) in _AFTER_PREDICATE)
                or (word[-1] == "s" and self._is_finite(end, start, clause))
            ):
                break
            if (
                (word in Grammar.time and not (nouns and word in Grammar.adverb))
                or self.is_noun(end)
                or (word in Nouns.light if nouns else end == start and word in _LISTED_NOUNS)
            ):
                nouns.append(end)
            elif nouns or not (word in _MODIFIERS or word.endswith(("ed", "ly"))):
                break
            end += 1
        noun = singular(words[nouns[-1]]) if nouns else ""
        return NounPhrase(start, end, noun, len(nouns) > 1, any(self.shapes[start:end]))

    def _is_finite(self, at: int, start: int, clause: Clause) -> bool:
        """Whether a word in "s" is the verb of the phrase from `start`, and no plural in it."""
        opener = self.word(start - 2, clause)
        if (following := self.word(at + 1, clause)) in _OBJECT_OPENERS or following == "me":
            return not clause.verb or opener in _EMBEDDING
        is_embedded = not _EMBEDDING.isdisjoint(self.words[clause.head + 1 : start])
        is_subject = opener not in Grammar.preposition and opener not in Grammar.auxiliary
        return is_embedded and is_subject and self.words[at - 1] in _LISTED_NOUNS
