"""What the reading asks of a language.

`Language` itself serves one that has only word lists. English and Japanese extend it.
"""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from .text.phrasebook import entries, has, phrases_of, units
from .text.shapes import Shapes

if TYPE_CHECKING:
    from .sheet import Sheet

#: How a free reply suits a gap: as its value, as words to read back, as a new request, or not.
Fit = Literal["value", "doubtful", "request", "none"]

#: An answer in one of these parameters says what the words that it was asked about stand for.
NAMING = ("referent", "scope", "material", "target_object")

_EXTENDED = {"en": "english.language.English", "ja": "japanese.language.Japanese"}


class Thing(NamedTuple):
    """Something that a turn names, and that a later word can point at."""

    text: str
    is_plural: bool = False
    #: All that was said of it.
    said: str = ""
    #: Whether it is only where something else is, as the file in "added a test to app.py".
    is_place: bool = False


class Language:
    #: Whether the rules read it in full.
    is_read = False

    def __init__(self, code: str) -> None:
        self.code = code
        word = next(iter(entries(code, "go")), "")
        self.is_spaced = len(units(word)) < len(word)

    def read(self, sheet: "Sheet") -> None:
        """Note the findings of a message that is no stock reply."""
        from .unread import read

        read(sheet)

    def steps(self, text: str) -> dict[str, str]:
        """The irreversible steps that `text` speaks of: each verb, with its kind of step."""
        kinds = phrases_of(self.code, "step").found(units(text))
        return {"delete" if kind == "destroy" else kind: kind for kind in kinds}

    def things(self, sentence: str) -> list[Thing]:
        """What `sentence` presents in ordinary words, with no identifier."""
        return []

    def suits(self, step: str, text: str) -> bool:
        """Whether `text` speaks of things that a step of this kind can be taken on."""
        return bool(Shapes.identifier.search(text))

    def bears_out(self, sheet: "Sheet", span: tuple[int, int]) -> bool:
        """Whether the talk holds what the words at `span` point at, if they are part of a step."""
        return True

    def fit(self, parameter: str, reply: str, *, strict: bool) -> Fit:
        """How `reply` suits a gap in `parameter`. With `strict`, only a telling shape will do."""
        return "doubtful" if strict and not Shapes.exact.search(reply) else "value"

    def is_request(self, text: str) -> bool:
        """Whether `text` orders something done."""
        return bool(self.steps(text))

    def is_sentence(self, text: str) -> bool:
        """Whether `text` says something, and does not only name a thing."""
        return self.is_request(text)

    def informs(self, text: str) -> bool:
        """Whether `text` has several things to tell, and does not open by asking back."""
        return False

    def orders_text(self, text: str) -> bool:
        """Whether `text` asks for something to be written, and for nothing else."""
        return False

    def orders_one_text(self, text: str) -> bool:
        """Whether `text` asks for a single piece of writing."""
        return False

    def opens_question(self, question: str) -> bool:
        """Whether the question word of a question makes it one that "yes" does not answer."""
        return True

    def sides(self, question: str) -> list[str]:
        """The sides of an either/or question, as they stand."""
        words = "|".join(entries(self.code, "alternative"))
        either = rf",? (?:{words}) " if self.is_spaced else words
        asked = re.split(r": | [-–—] ", question)[-1]
        *sides, last = re.split(either, asked, flags=re.IGNORECASE)
        parts = [part for side in sides for part in re.split(", |，", side)] + [last]
        opens = len(parts) > 2 and has(self.code, "open_question", units(parts[0]))
        return parts[opens:]

    def is_predicate(self, part: str) -> bool:
        """Whether what follows an "and" goes on with the sentence, and is no entry of a list."""
        return not entries(self.code, "predicate").keys().isdisjoint(part.lower().split()[:1])

    def entries_of(self, parts: list[str]) -> list[str] | None:
        """The entries of an enumeration in running text, if it needs no conjunction to be one."""
        return None

    def slots(self, sheet: "Sheet", span: tuple[int, int]) -> dict[str, str]:
        """The words that a question about `span` can be built from."""
        return {}


@cache
def language(code: str) -> Language:
    if code not in _EXTENDED:
        return Language(code)
    module, _, name = _EXTENDED[code].rpartition(".")
    extended: Language = getattr(import_module(f".{module}", __package__), name)(code)
    return extended
