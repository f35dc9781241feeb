"""The one reader of numbers, money, measures, dates, times, addresses and identifiers."""

from .amounts import convert, currency_of, names_currency, unit_of
from .scan import find_values
from .value import Day, Kind, Value
from .words import CURRENCY_SIGNS, fold

__all__ = [
    "CURRENCY_SIGNS",
    "Day",
    "Kind",
    "Value",
    "convert",
    "currency_of",
    "find_sums",
    "find_values",
    "fold",
    "has_sum",
    "unit_of",
]


def find_sums(text: str) -> list[Value]:
    """The sums of money in `text`."""
    values = find_values(text) if names_currency(text) else []
    return [value for value in values if value.kind == "money"]


def has_sum(text: str) -> bool:
    """Whether `text` names a sum of money."""
    return bool(find_sums(text))
