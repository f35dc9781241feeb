"""The phrase that an irreversible step is aimed at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from ...dialogue.pointers import Pointer
from ...lazy import lazy
from ...text.layout import Span
from ...text.phrasebook import entries
from ...text.shapes import Shapes
from ..parse.material import has_inline_material
from ..parse.message import Message
from ..parse.orders import Order
from ..parse.tokens import NUMBER, QUOTE
from ..patterns import Shape, shape
from ..words import COMMANDS, FUNCTION_WORDS, Cues, Grammar, Nouns, is_plural, singular

_DEADLINE, _DATED, _REMARK, _WORDING = map(shape, ("deadline", "dated", "remark", "wording"))
_MEANS = shape("means")
_NO_NOUNS = frozenset((*Cues.stand_in, *Grammar.vague_noun))
_CLOSED_CLASSES = FUNCTION_WORDS.union(Grammar.adjective, Grammar.number, Grammar.time, Nouns.light)
_COUNTS = frozenset((*Grammar.number, *Cues.whole))
EXCEPTING = frozenset(("but", "except", "apart from", "other than", "excluding", "besides"))
EXTREMES = frozenset(entries("en", "extreme"))
SINGLING = EXTREMES.union(Grammar.ordinal)
_HANDING_OVER = ("this", "these", "following")
_OWNED = ("hers", "ours", "yours", "theirs")
_LONGEST_DEADLINE = 6
_UNDOING = ("destroy", "cancel", "overwrite", "proceed", "")


class Target:
    def __init__(self, message: Message, order: Order) -> None:
        self.message, self.order, self.step = message, order, order.step
        self.tokens = range(order.start, order.end)
        #: The tokens after it that may describe it.
        self.tail = range(order.end, order.stop)
        self.words = message.words[order.start : order.end]
        #: Those of its tokens that name something. A count and a stand-in do not.
        self.nouns = [at for at in self.tokens if self._names(at)]
        self.noun = singular(message.words[self.nouns[-1]]) if self.nouns else ""
        #: Whether the step is taken on what exists, so that the wrong one would be lost.
        self.is_at_risk = order.step in _UNDOING

    @property
    def span(self) -> Span:
        return self.message.span(self.order.start, self.order.end)

    def text(self, tokens: Iterable[int]) -> str:
        return " ".join(self.message.text[slice(*self.message.spans[at])] for at in tokens)

    def has(self, words: Iterable[str]) -> bool:
        return not set(self.words).isdisjoint(words)

    @property
    def number(self) -> Literal["one", "many"]:
        last = self.words[-1]
        if self.words[2:3] == ["of"] and self.words[1] in SINGLING:  # "The cheapest of those"
            return "one"
        is_many = self.has(Cues.several) or last in Grammar.number
        is_many = is_many or (is_plural(last) and last not in _OWNED)
        return "many" if is_many else "one"

    @property
    def is_exact(self) -> bool:
        """Whether it holds an identifier, a record's number, a sum or a quotation."""
        return any(self.message.shapes[at] >= NUMBER for at in self.nouns)

    @property
    def is_either_or(self) -> bool:
        """Whether it leaves a choice between two things that exist: "a.log or maybe b.log"."""
        said = self.message.words[self.order.start : self.order.end + 2]
        is_one_step = "or" in said[:-1] and said[said.index("or") + 1] not in COMMANDS
        after = self.message.words[self.order.stop : self.order.stop + 3]
        wavers = after[1:] in (["or", "was"], ["or", "is"], ["or", "maybe"])
        return wavers or (self.is_at_risk and self.number == "one" and is_one_step)

    def is_figure(self, at: int) -> bool:
        """Whether a token is a time or a price, by which one of a list may be called."""
        return self.message.shapes[at] >= NUMBER and not self.message.identifies(at)

    def is_deadline(self, at: int) -> bool:
        """Whether a token says when to act, and not on what: "by 5pm", "within 10 minutes"."""
        places = range(max(self.order.end, at - _LONGEST_DEADLINE), at)
        rest = replace(self.order.clause, end=self.message.size)
        return any((t := _DEADLINE(self.message, lead, rest)) and at < t[1] for lead in places)

    @lazy
    def is_described(self) -> bool:
        """Whether the words after it say which: "from Groupon", "I made on Monday"."""
        message = self.message
        link = message.words[self.tail[0]] if self.tail else ""
        leads_away = link in Cues.destination and self.step in ("send", "deploy", "overwrite")
        leads_away = leads_away or (self.step == "pay" and self._is_at(_MEANS))
        is_dated = link == "from before" and any(message.shapes[at] for at in self.tail)
        recalls = link in Cues.shared_past and not is_dated
        if not link or leads_away or recalls or link in Cues.reason:
            return False
        if self.tail[0] in self.remarks and link != "for":  # "In that list"
            return False
        for at in self.tail:
            if (
                message.is_noun(at) or _DATED(message, at, self.order.clause)
            ) and not self.is_deadline(at):
                return self.number == "many" or message.words[at] not in Nouns.live
        return False

    @property
    def is_wording(self) -> bool:
        """Whether what is to be sent is said on the spot: "text that I am late"."""
        return self.step == "send" and bool(
            _WORDING(self.message, self.tokens[0], self.order.clause)
        )

    @property
    def remarks(self) -> range:
        """The tokens that only say why, where it was listed or what to send: "for her birthday"."""
        clause = self.order.clause
        tests = (_REMARK, _WORDING) if self.step == "send" else (_REMARK,)
        after = range(self.order.start + 1, clause.end)
        starts = (at for at in after if any(test(self.message, at, clause) for test in tests))
        first = next(starts, clause.end)
        return range(first, clause.end)

    @property
    def is_spelled_out(self) -> bool:
        """Whether the sentences after the order give the words to send, or name the thing."""
        message, clause = self.message, self.order.clause
        is_named = any(shape >= NUMBER for shape in message.shapes[clause.end :])
        return (is_named or self.step == "send") and has_inline_material(message, clause)

    def is_listed_in(self, material: Sequence[Span]) -> bool:
        """Whether lines after it name its things. A signature or a footer does not."""
        text, later = self.message.text, [span for span in material if span[0] > self.span[0]]
        if later and (self.has(_HANDING_OVER) or text[: later[0][0]].rstrip().endswith(":")):
            return True
        lines = text[slice(*later[0])].splitlines() if later else []
        is_name = len(lines) == 1 and not Shapes.exact.search(lines[0])  # "- Ada"
        are_things = all(map(Shapes.listed_line.search, filter(str.strip, lines[:3])))
        return bool(lines) and are_things and not is_name

    def pointer(self, *, by_noun: bool) -> Pointer:
        """The target as something to look for in the conversation."""
        is_stand_in = self.words[-1] in ("one", "ones")
        is_untold = is_stand_in and not any(map(self._tells, self.tokens))
        tokens = [*self.tokens, *(self._relative() if is_untold else ())]
        head = self.nouns[-1:] if by_noun else []
        description = self.text(at for at in tokens if at not in head and self._tells(at))
        noun = self.noun if by_noun else ""
        after = self.message.words[self.order.end : self.order.end + 2]
        excepts = self.number == "many" and not EXCEPTING.isdisjoint(after)
        rest = self.message.text[self.span[1] :]
        rest = f"not{rest.partition('but')[2]}" if excepts and "but" in after else rest
        # "Two more of those" may follow a single thing.
        number: Literal["one", "many", "any"] = (
            "any" if "more" in self.words[:2] and self.step == "buy" else self.number
        )
        return Pointer(self.step, number, noun, description, rest, excepts, self._count())

    def _is_at(self, pattern: Shape) -> bool:
        """Whether `pattern` fits the words right after it."""
        return bool(self.tail and pattern(self.message, self.tail[0], self.order.clause))

    def _relative(self) -> Iterable[int]:
        """The words after "the one" that say which, short of where it is to go."""
        words = self.message.words
        is_relative = bool(self.tail) and words[self.tail[0]] in ("that", "which")
        is_relative = is_relative or self.words == ["the", "one"]  # "Send the one to Ada"
        said = takewhile(lambda at: words[at] != "to" or at == self.tail[0], self.tail)
        return said if is_relative or self.is_described else ()

    def _count(self) -> int:
        """The 2 of "both", and the 3 of "those three"."""
        said = ("2" if word == "both" else Grammar.number.get(word, word) for word in self.words)
        counts = (int(word) for word in said if word.isdecimal() and len(word) < 3)
        return next(counts, 0) if self.number == "many" and "more" not in self.words else 0

    def _names(self, at: int) -> bool:
        message, word = self.message, self.message.words[at]
        if word in _NO_NOUNS or not (message.shapes[at] or word[0].isalnum()):
            return False
        if word.isdigit() and len(word) < 3:  # "Receipt 12", but not "those 3 files".
            return at == self.tokens[0] or message.is_noun(at - 1)
        return message.is_noun(at) or (at == self.tokens[-1] and word not in _CLOSED_CLASSES)

    def _tells(self, at: int) -> bool:
        """Whether a word tells one thing from another: "red", "other"; not "the" or "three"."""
        word = self.message.words[at]
        is_count = word in _COUNTS or (word.isdigit() and len(word) < 3 and self.number == "many")
        is_contrast = word in Cues.unlike or word in Grammar.negator or word in EXTREMES
        return is_contrast or word == QUOTE or not (word in FUNCTION_WORDS or is_count)
