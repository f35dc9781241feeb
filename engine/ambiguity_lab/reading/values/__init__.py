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
    "unit_of",
]
