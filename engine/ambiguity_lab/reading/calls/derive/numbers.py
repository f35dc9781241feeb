"""Counts and measures."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, product

from ...values import Value, convert, unit_of
from ...values.numbers import read_number
from ..arguments import Argument
from ..case import Case
from ..passages import Mention
from ..phrases import Phrases
from ..vocabulary import WORD, WORDS, senses_of
from .figures import TURNS_BACK, Ways, adjusted, head_counts, held_under, last_values
from .names import glossed
from .recount import recount

_TWO = senses_of(("couple", "pair"))


def derive_number(case: Case, argument: Argument) -> Ways:
    if (amount := argument.amount) is None:
        return
    yield from _converted(case, argument, amount)
    for value, mention in last_values(case, "date", "time"):
        clock = [divmod(r, 60) for r in value.readings if isinstance(r, int)]
        named = [dict(zip(("hour", "minute"), pair, strict=True)) for pair in clock]
        for parts in (*named, *(day._asdict() for day in value.days)):
            if any(parts.get(word) == amount for word in argument.name_words):
                yield mention
    yield from glossed(case, argument)
    if case.step.stakes != "irreversible":
        yield from _run_in(case, amount)
    yield from (m for user in case.talk.users[-2:] if amount == 2 for m in user.where(_TWO))
    yield from _counted(case, argument, amount)
    for user in case.talk.users[-2:] if argument.is_named("counting") else ():
        if (again := recount(case, argument, user)) and amount in again.totals:
            yield again.words
    yield from adjusted(case, argument)
    if not {"lat", "latitude", "lon", "lng", "longitude"}.isdisjoint(argument.name_words):
        yield from [None] * (case.step.stakes == "harmless")


def _run_in(case: Case, amount: Decimal) -> Ways:
    """A number that runs into other words: "three-bedroom", "1920x1080", "v2.1", "minus five"."""
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        for match in Phrases.run_in.finditer(user.folded):
            start, end = match.span(match.lastindex or 0)
            number = read_number(user.folded[start:end], 0)
            if number and number[0] * (-1 if match["minus"] else 1) == amount:
                yield Mention(user, start, end)


def _converted(case: Case, argument: Argument, amount: Decimal) -> Ways:
    """A measure in the argument's own unit, the parts of one added up, or the time between two."""
    words = [*argument.name_words, *WORD.findall(argument.field.description.lower())]
    units = {unit for word in words if len(word) > 1 and (unit := unit_of(word))}
    units = {argument.read.unit} if argument.read else units
    measures = last_values(case, "quantity")
    for (value, mention), following in zip(measures, [*measures[1:], None], strict=False):
        if value.unit == "percent" and value.amounts[0] / 100 == amount:
            yield mention
        for unit in units:
            size = convert(value.amounts[0], value.unit, unit)
            rest = following and convert(following[0].amounts[0], following[0].unit, unit)
            sizes = [size, size + rest] if size and rest else [size]
            sizes += [12 * value.amounts[0]] * ((value.unit, unit) == ("year", "month"))
            if any(s is not None and _rounds_to(s, amount) for s in sizes):
                yield mention
    for user in case.talk.users[-1:] if units else ():
        for period in Phrases.last_period.finditer(user.folded):
            if amount in (convert(Decimal(1), period[1] or "day", unit) for unit in units):
                yield Mention(user, *period.span())
    moments = last_values(case, "date", "time") if units else []
    for (one, mention), (other, _) in combinations(moments, 2):
        for seconds in _between(one, other):
            if amount in (convert(Decimal(seconds), "second", unit) for unit in units):
                yield mention


def _rounds_to(exact: Decimal, amount: Decimal) -> bool:
    """A conversion that does not come out even may be rounded."""
    uneven = exact != exact.to_integral_value()
    return exact == amount or (uneven and abs(exact - amount) <= abs(exact) / 100)


def _between(one: Value, other: Value) -> Iterator[int]:
    for a, b in product(one.readings, other.readings):
        if isinstance(a, int) and isinstance(b, int):
            yield abs(a - b) * 60
    for a, b in product(one.days, other.days):
        if a.day and b.day and (a.month == b.month or not a.month or not b.month):
            yield abs(a.day - b.day) * 86_400
        elif (start := a._replace(year=a.year or 2001).to_date()) and (
            end := b._replace(year=b.year or 2001).to_date()
        ):
            yield abs((end - start).days) * 86_400


def _counted(case: Case, argument: Argument, amount: Decimal) -> Ways:
    """A count of things named, a count changed by another, or a part of a count."""
    if "person" in argument.described:
        yield from _company(case, amount)
    is_count = argument.is_named("counting") or "person" in argument.terms
    if is_count and amount in case.layout.lengths:
        yield None
    about = argument.terms
    said = _counts_of(case, about)
    held = held_under(case, about) if said else set()
    for count, mention in said:
        is_total = "total" in (*mention.words_before(3), *mention.words_after(4))
        totals = set() if is_total else {n + sign * count for n in held for sign in (1, -1)}
        if mention.sentence.has("sharing"):
            totals.update(count * n for n in head_counts(case, argument))
        if amount in totals or amount == sum(n for n, m in said if m.passage is mention.passage):
            yield mention
    if is_a_part(case, argument):
        yield None
    if is_count and amount in _allowed(case, argument, [count for count, _ in said]):
        yield None


def is_a_part(case: Case, argument: Argument) -> bool:
    """Whether it is a part of a total in the call, as the paid bags are of all the bags."""
    others = (a for a in case.arguments if a.kind == "number" and a is not argument)
    wholes = (a for a in others if "total" in a.name_words and argument.terms & a.terms)
    amount = argument.amount if argument.kind == "number" else None
    return amount is not None and any(0 <= amount <= (whole.amount or 0) for whole in wholes)


def _company(case: Case, amount: Decimal) -> Ways:
    """How many people the user speaks of, with no number for them all."""
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        yield from (m for m in user.cues("counts") if WORDS.counts[m.folded] == str(amount))
        listed = Phrases.company.search(user.folded)  # "Me, my wife and our son."
        if listed and len(re.findall(r"\b(?:my|our) ", listed[0])) + 1 == amount:
            yield Mention(user, *listed.span())
    for value, mention in last_values(case, "number"):  # "Me and 3 friends."
        if mention.words_before(2)[:1] in (["me"], ["myself"]) and value.normal == amount - 1:
            yield mention


def _counts_of(case: Case, about: set[str]) -> list[tuple[Decimal, Mention]]:
    """How many of a thing were spoken of: "two bags", "another bag"."""
    numbers = last_values(case, "number")
    found = [(v.amounts[0], m) for v, m in numbers if about & senses_of(m.words_after(3))]
    sentences = {mention.sentence for _, mention in found}
    # "She has two bags and I have one."
    bare = [(v, m) for v, m in numbers if m.sentence in sentences and not m.words_after(1)]
    found += ((value.amounts[0], mention) for value, mention in bare)
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        ones = (m for m in user.where(about) if {"a", "an", "another"} & set(m.words_before(2)))
        found += ((Decimal(1), mention) for mention in ones)
    return found


def _allowed(case: Case, argument: Argument, said: list[Decimal]) -> set[Decimal]:
    """What the host's rules allow each person, where the user leaves the count to those rules."""
    if said and not any(user.has("allowance") for user in case.talk.users[-TURNS_BACK:]):
        return set()
    each = {
        value.amounts[0]
        for system in case.talk.systems
        for rule in {mention.sentence for mention in system.where(argument.terms)}
        for value in system.values
        if value.kind == "number" and rule.start <= value.start < rule.end
    }
    people = {Decimal(1), *head_counts(case, argument)} if each else set()
    return {n * heads + more for n in each for heads in people for more in (Decimal(0), *said)}
