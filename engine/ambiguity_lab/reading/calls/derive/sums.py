"""Sums of money: totals, shares, remainders and fees."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, combinations, combinations_with_replacement, product

from ...values import Value, fold
from ..arguments import Argument
from ..case import Case
from ..passages import Mention, Passage, whole
from ..records import Record, record_of
from ..rivals import stated_instead
from ..schema import as_number
from ..vocabulary import name_words, senses, senses_of
from .figures import (
    MOST_FIGURES,
    PRICE,
    TURNS_BACK,
    Ways,
    adjusted,
    fees_set,
    head_counts,
    last_values,
    multipliers,
    shares_in,
    to_cents,
)


def derive_sum(case: Case, argument: Argument) -> Ways:
    """A total, a share or a remainder. The last figures that were stated outrank any others."""
    amount = argument.amount or Decimal(0)
    targets = {amount, case.total_of(argument)} if argument.read is None else {amount}
    if "cent" in argument.described or "smallest" in argument.described:
        targets = {target / 100 for target in targets}
    stated = last_values(case, "money")
    latest = [pair for pair in stated if pair[1].passage is stated[0][1].passage]
    for figure, mention in _from_figures(case, argument, latest):
        if to_cents(figure) in targets:
            yield mention
    yield from adjusted(case, argument)
    yield from _remainder(case, argument)
    yield from (mention for figure, mention in _amended(case, argument) if figure in targets)
    passage = latest[0][1].passage if latest else None
    if passage and passage.role != "user" and not _has_looked_since(case, passage):
        return
    figures = _from_records(case, argument)
    if not latest or not stated_instead(case, argument):
        figures = chain(figures, _fees_for_each(case, argument))
    if not targets.isdisjoint(map(to_cents, figures)):
        yield None


def _remainder(case: Case, argument: Argument) -> Ways:
    """The rest of a total that the assistant gave, once the other payments are spent in full."""
    others = [other for other in case.alike(argument) if other is not argument]
    if not others or not all(_is_a_balance(case, other) for other in others):
        return
    total = case.total_of(argument)
    for turn in reversed(case.talk.answered[-TURNS_BACK:]):
        yield from (Mention(turn, v.start, v.end) for v in turn.sums if v.amounts[0] == total)
        if turn.sums and (turn.has("totalling") or turn.order < case.start):
            return


def _is_a_balance(case: Case, argument: Argument) -> bool:
    records = (record_of(case.talk, a) for a in case.beside(argument) if a.kind == "identifier")
    return any(record and argument.value in record.fields.values() for record in records)


def _has_looked_since(case: Case, passage: Passage) -> bool:
    """Whether a record that the call names was fetched after it, so that its sums are of others."""
    named = (record_of(case.talk, a, first=True) for a in case.arguments if a.kind == "identifier")
    return any(record and record.result.order > passage.order for record in named)


def _amended(case: Case, argument: Argument) -> Iterator[tuple[Decimal, Mention]]:
    """The user answers a sum with a share of it, or adds or drops a thing that has a fee."""
    if not case.talk.users or not (reply := case.talk.users[-1]).partner:
        return
    extras = set().union(*(a.terms for a in case.arguments if a.kind in ("number", "flag")))
    fees = (
        {Decimal(0), *fees_set(case), *_fees_for_each(case, argument)}
        if reply.where(extras)
        else set()
    )
    changes = {one + other for one, other in combinations_with_replacement(fees, 2) if one + other}
    offered = [value.amounts[0] for value in reply.partner.sums]
    for figure in offered[-MOST_FIGURES:]:
        yield from ((to_cents(figure * share), whole(reply)) for share in shares_in(reply))
        yield from ((figure + sign * fee, whole(reply)) for fee in changes for sign in (1, -1))


def _from_figures(
    case: Case, argument: Argument, figures: list[tuple[Value, Mention]]
) -> Iterator[tuple[Decimal, Mention]]:
    for value, mention in figures:
        figure, passage = value.amounts[0], mention.passage
        yield figure, mention
        if passage.has("sharing"):
            counted = (v.amounts[0] for v in passage.values if v.kind in ("number", "quantity"))
            for count in {*counted, *head_counts(case, argument)} - {Decimal(0)}:
                yield from ((figure * count, mention), (figure / count, mention))
        for share in shares_in(passage):
            yield from ((figure * part, mention) for part in (share, 1 + share, 1 - share))
    if len(figures) > 1 and (passage := figures[0][1].passage).has("summing"):
        span = Mention(passage, figures[0][1].start, figures[-1][1].end)
        yield sum((value.amounts[0] for value, _ in figures), Decimal(0)), span
    if len(figures) > 1 and figures[0][1].passage.has("subtracting"):
        for (one, mention), (other, _) in combinations(figures, 2):
            yield abs(one.amounts[0] - other.amounts[0]), mention


def _from_records(case: Case, argument: Argument) -> Iterator[Decimal]:
    """The prices of what the call names, for each person, with the fees that the host has set."""
    named = (record_of(case.talk, a) for a in case.arguments if a.kind == "identifier")
    records = [record for record in named if record]
    counts = multipliers(case, argument) | {Decimal(1)}
    fees = {Decimal(0), *(fee * count for fee in fees_set(case) for count in counts)}
    shares = [share for user in case.talk.users[-TURNS_BACK:] for share in shares_in(user)]
    for price in _prices(case, records):
        yield from (price * part for share in shares for part in (share, 1 + share, 1 - share))
        for count, (fee, other) in product(counts, combinations_with_replacement(fees, 2)):
            yield price * count + fee + other
    if case.talk.users and any(user.has("summing") for user in case.talk.users[-2:]):
        yield from _named_prices(case)


def _prices(case: Case, records: list[Record]) -> set[Decimal]:
    """Each price summed over the records that have it. Of prices by class, the call's class."""
    totals: dict[tuple[str, ...], Decimal] = {}
    for record in records:
        for keys, value in record.leaves:
            is_price = any(PRICE in senses_of(name_words(key)) or "total" in key for key in keys)
            fits = len(keys) == 1 or any(a.folded == keys[-1].lower() for a in case.arguments)
            if is_price and (fits or PRICE in senses(keys[-1])) and as_number(value) is not None:
                totals[keys] = totals.get(keys, Decimal(0)) + Decimal(str(value))
    return set(totals.values())


def _named_prices(case: Case) -> Iterator[Decimal]:
    """The total of the priced things in a result that the user's last turns name."""
    said = set().union(*(user.senses for user in case.talk.users[-2:]))
    for result in case.talk.results[-TURNS_BACK:]:
        yield from _prices(
            case, [r for r in Record.within(result) if r.name and senses(fold(r.name)) & said]
        )


def _fees_for_each(case: Case, argument: Argument) -> Iterator[Decimal]:
    yield from (fee * count for fee, count in product(fees_set(case), head_counts(case, argument)))
