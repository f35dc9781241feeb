"""What kind of value each argument holds, since that decides what can support it."""

import re
from decimal import Decimal
from typing import Literal

from ..lazy import lazy
from ..values import Value, find_values, fold
from .schema import Field, Scalar, as_number
from .step import Step
from .vocabulary import GENERIC, WORDS, name_words, senses, senses_of, singular

Kind = Literal["identifier", "sum", "number", "date", "time", "flag", "choice", "name", "text"]

_LONGEST_NAME = 120
_MOST_WORDS_OF_A_NAME = 12
_MOST_PARTS = 200
_CODE_LIKE = re.compile(r"(?=.*[\d@_])[!-~]+|[!-~]*\w\.[A-Za-z]\w+[!-~]*|[~.]*/[!-~]+|[A-Z]{5,}")
_PLACEHOLDER = re.compile(
    r"<[\w -]+>|\{\{?[\w .-]+\}\}?|\$\{\w+\}|\[[a-z_ ]+\]|(?:your|insert|enter)[_-]\w+|\w+_here"
)
_EXACT_INSIDE_TEXT: dict[str, Kind] = {
    "money": "sum",
    **dict.fromkeys(("identifier", "email", "url", "phone"), "identifier"),
}


class Argument:
    """One value of a call, or one part of a value: the date in a timestamp, a sum in a message."""

    def __init__(self, field: Field, value: Scalar, kind: Kind, read: Value | None = None) -> None:
        self.field, self.value, self.kind = field, value, kind
        #: A part, as the value reader has it.
        self.read = read
        self.text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
        self.folded = fold(self.text).strip()

    @lazy
    def amount(self) -> Decimal | None:
        if self.read:
            return next(iter(self.read.amounts), None)
        return None if as_number(self.value) is None else Decimal(self.text.strip())

    @lazy
    def name_words(self) -> list[str]:
        return name_words(self.field.name)

    @lazy
    def terms(self) -> set[str]:
        """What its name says that it is about."""
        return senses_of(self.name_words) - GENERIC

    @lazy
    def described(self) -> set[str]:
        """What its name and its description say."""
        return self.terms | senses(fold(self.field.description)) - GENERIC

    @lazy
    def senses(self) -> set[str]:
        return senses(self.folded)

    @property
    def is_on(self) -> bool:
        return WORDS.switch.get(self.folded) == "on"

    def is_named(self, words: str) -> bool:
        """Whether its name has a word of that class."""
        return any(
            singular(w) in WORDS.classes[words] or w in WORDS.classes[words]
            for w in self.name_words
        )

    @property
    def is_placeholder(self) -> bool:
        if not isinstance(self.value, str) or self.field.members:
            return False
        return self.folded in WORDS.placeholder or bool(_PLACEHOLDER.fullmatch(self.folded))


def read_argument(field: Field, value: Scalar, step: Step) -> list[Argument]:
    """The parts of a value that each need a source. Most values are one part."""
    kind = named_kind(field, step)
    text = str(value).strip()
    if _is_flag(field, text):
        return [Argument(field, value, "flag")]
    if as_number(value) is not None:
        labels = isinstance(value, str) and re.match(r"\+|0\d", text)
        if labels or (kind == "identifier" and not isinstance(value, float)):
            return [Argument(field, value, "identifier")]
        return [Argument(field, value, "sum" if kind == "sum" else "number")]
    if field.members:
        return [Argument(field, value, "choice")]
    is_long = len(text) > _LONGEST_NAME or text.count(" ") > _MOST_WORDS_OF_A_NAME
    if kind == "text" or (is_long and (kind != "identifier" or " " in text)):
        return [Argument(field, value, "text"), *_exact_parts(field, text, step)]
    if parts := _measured_parts(field, text):
        return parts
    named_so = kind == "identifier" and (" " not in text or re.search(r"\d", text))
    return [
        Argument(field, value, "identifier" if named_so or _CODE_LIKE.fullmatch(text) else "name")
    ]


def named_kind(field: Field, step: Step) -> str | None:
    """The kind that the name alone suggests: that of its last word, or of "number of"."""
    words = name_words(field.name)
    if not words or "of" in words or words == ["number"]:
        return None
    head = words[-1] if words[-1] in WORDS.kinds else singular(words[-1])
    if step.makes and head in WORDS.heading:
        return "text"
    return WORDS.kinds.get(head) or ("sum" if "amount" in words else None)


def _is_flag(field: Field, text: str) -> bool:
    if text.lower() not in WORDS.switch:
        return False
    members = (str(member).lower() for member in field.members)
    return all(member in WORDS.switch or member in WORDS.neutral for member in members)


def _measured_parts(field: Field, text: str) -> list[Argument]:
    """The dates, times, sums and measures of a text that holds nothing else."""
    if not re.search(r"\d", text) and {"day", "date", "time"}.isdisjoint(name_words(field.name)):
        return []
    kinds: dict[str, Kind] = {"date": "date", "time": "time", "money": "sum", "quantity": "number"}
    values = [value for value in find_values(text) if value.kind in kinds]
    rest = text
    for value in values:
        rest = rest.replace(value.text, " ", 1)
    if not values or senses(fold(rest)) - {"t", "z", *WORDS.zone}:
        return []
    if any(value.kind == "date" for value in values):  # A day's two ends say nothing of their own.
        values = [v for v in values if v.kind != "time" or v.normal not in (0, 24 * 60 - 1)]
    return [Argument(field, v.text, kinds[v.kind], _as_written(v, field)) for v in values]


def _as_written(value: Value, field: Field) -> Value:
    """A call's "10:30" is on the 24-hour clock, and its schema says which way "03/04" runs."""
    order = re.search(r"dd?[-/.]mm|mm?[-/.]dd", field.description.lower())
    if value.kind == "time" or order:
        day_first = value.kind == "date" and order and order[0][0] == "d"
        return value._replace(readings=value.readings[-1:] if day_first else value.readings[:1])
    return value


def _exact_parts(field: Field, text: str, step: Step) -> list[Argument]:
    """Where a step is irreversible, what it says about sums and identifiers must be so."""
    if step.stakes != "irreversible":
        return []
    found = {
        value.text: Argument(field, value.text, kind, value)
        for value in find_values(text)
        if (kind := _EXACT_INSIDE_TEXT.get(value.kind) or _long_number(value))
        and (value.kind != "identifier" or re.search(r"\d{3}|[./]\w", value.text))
    }
    return list(found.values())[:_MOST_PARTS]


def _long_number(value: Value) -> Kind | None:
    """Four digits or more that are no year."""
    is_long = value.kind == "number" and re.fullmatch(r"(?!(?:19|20)\d\d$)\d{4,}", value.text)
    return "identifier" if is_long else None
