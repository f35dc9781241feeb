"""The one reader of numbers, money, measures, dates, times, addresses and identifiers."""

from .amounts import convert, currency_of, unit_of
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
    "find_values",
    "fold",
    "has_sum",
    "unit_of",
]


def has_sum(text: str) -> bool:
    """Whether `text` names a sum of money."""
    return any(value.kind == "money" for value in find_values(text))
