"""The one of several things that a word such as "cheapest" picks by their figures."""

from collections.abc import Sequence
from decimal import Decimal

from ..text.phrasebook import phrases_of, units
from ..text.shapes import Shapes
from ..values import convert, find_values

_NOON = 12 * 60
#: As figures of the form YYYYMMDD.
_FIRST_YEAR, _HALF_YEAR = 1_00_00, 6_00


def extreme(things: Sequence[str], words: str, code: str) -> int | None:
    """The place of the thing that `words` pick, if every thing has one figure of that measure."""
    for meaning in phrases_of(code, "extreme").found(units(words))[:1]:
        end, *measures = meaning.split()
        if end in ("least", "most") and _span_days(things):  # Hours do not order days.
            measures = [measure for measure in measures if measure != "time"]
        if figures := next(filter(None, (_measured(things, unit) for unit in measures)), None):
            if end in ("am", "pm"):
                figures = [Decimal((figure < _NOON) == (end == "am")) for figure in figures]
            best = min(figures) if end == "least" else max(figures)
            return figures.index(best) if figures.count(best) == 1 else None
    return None


def _span_days(things: Sequence[str]) -> bool:
    days = {
        value.text.lower()
        for thing in things
        for value in find_values(thing)
        if value.kind == "date"
    }
    return len(days.union(*(Shapes.near_day.findall(thing.lower()) for thing in things))) > 1


def _measured(things: Sequence[str], unit: str) -> list[Decimal]:
    """One figure for each thing, or none at all."""
    figures = [_figures(thing, unit) for thing in things]
    if unit == "time":
        # A time that could be in either half of the day is in the first: beside 18:45, and in a
        # timetable that would then be in order.
        early = [[m for m in own if m - _NOON not in own] for own in figures]
        figures = early if early == sorted(early) or 1 in map(len, figures) else figures
    if not figures or any(len(own) != 1 for own in figures):
        return []
    each = [own[0] for own in figures]
    # With no year, "3 December" may come before "5 January" or after it.
    is_unsure = unit == "date" and min(each) < _FIRST_YEAR and max(each) - min(each) > _HALF_YEAR
    return [] if is_unsure else each


def _figures(text: str, unit: str) -> list[Decimal]:
    values = find_values(text)
    if unit == "money":
        return [value.amounts[0] for value in values if value.kind == "money"]
    if unit == "time":
        readings = (r for value in values if value.kind == "time" for r in value.readings)
        return [Decimal(minutes) for minutes in readings if isinstance(minutes, int)]
    if unit == "date":
        days = (value.days[0] for value in values if len(value.days) == 1)
        known = [Decimal(f"{d.year or 0}{d.month:02}{d.day:02}") for d in days if d.month and d.day]
        return known or [
            Decimal(f"{year}0000") for year in filter(Shapes.year.fullmatch, units(text))
        ]
    sizes = (convert(v.amounts[0], v.unit, unit) for v in values if v.kind == "quantity")
    return [size for size in sizes if size is not None]
