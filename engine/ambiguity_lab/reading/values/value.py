"""A value as it stands in a text, and what it may mean."""

from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

Kind = Literal[
    "number",
    "ordinal",
    "money",
    "quantity",
    "date",
    "time",
    "email",
    "url",
    "phone",
    "identifier",
    "ending",
]


class Day(NamedTuple):
    """As much of a date as was said. Monday is weekday 0."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None

    @classmethod
    def of(cls, known: date) -> "Day":
        return cls(known.year, known.month, known.day, known.weekday())

    def to_date(self) -> date | None:
        return (
            date(self.year, self.month, self.day) if self.year and self.month and self.day else None
        )

    def fits(self, other: "Day") -> bool:
        """Whether the two could be one day."""
        return all(a is None or b is None or a == b for a, b in zip(self, other, strict=True))


#: An amount is a `Decimal`, a date a `Day`, a time its minutes since midnight, and the rest text.
Normal = Decimal | Day | int | str


class Value(NamedTuple):
    """`text` stands at code points `start:end`."""

    kind: Kind
    start: int
    end: int
    text: str
    #: Every normal form that the words allow, the likeliest first: "6:30" and "3/4/2025" have two.
    readings: tuple[Normal, ...]
    #: A currency's ISO code, or a unit's name.
    unit: str = ""

    @property
    def normal(self) -> Normal:
        return self.readings[0]

    @property
    def amounts(self) -> list[Decimal]:
        return [reading for reading in self.readings if isinstance(reading, Decimal)]

    @property
    def days(self) -> list[Day]:
        return [reading for reading in self.readings if isinstance(reading, Day)]

    def agrees(self, other: "Value") -> bool:
        """Whether the two could mean the same, whatever their units."""
        if days := self.days:
            return any(mine.fits(theirs) for mine in days for theirs in other.days)
        comparable = (self.kind == "time") == (other.kind == "time")
        return comparable and any(reading in other.readings for reading in self.readings)


class Hit(NamedTuple):
    """What a reader finds at a place: a value that ends at `end`."""

    kind: Kind
    end: int
    readings: tuple[Normal, ...]
    unit: str = ""
