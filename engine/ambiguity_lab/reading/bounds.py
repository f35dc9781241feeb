"""Numeric limits that cannot all be met."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .sheet import Sheet
from .text.layout import Span

Side = Literal["at_least", "at_most", "exactly"]


class Bound(NamedTuple):
    side: Side
    amount: float
    unit: str
    span: Span


def check_bounds(sheet: Sheet, bounds: Iterable[Bound]) -> None:
    """Flag the first floor that lies above a ceiling in the same unit."""
    floors: dict[str, Bound] = {}
    ceilings: dict[str, Bound] = {}
    for bound in bounds:
        if bound.side != "at_most":
            floors[bound.unit] = max(floors.get(bound.unit, bound), bound, key=_amount)
        if bound.side != "at_least":
            ceilings[bound.unit] = min(ceilings.get(bound.unit, bound), bound, key=_amount)
        floor, ceiling = floors.get(bound.unit), ceilings.get(bound.unit)
        if floor and ceiling and floor.amount > ceiling.amount:
            conflict(sheet, *sorted((floor.span, ceiling.span)))
            return


def conflict(sheet: Sheet, first: Span, second: Span) -> None:
    """Record that the words at `second` contradict those at `first`."""
    sides = (sheet.quote(first), sheet.quote(second))
    sheet.ask("limit.contradiction", second, "priority", "contradiction", sides, other=sides[0])


def _amount(bound: Bound) -> float:
    return bound.amount
