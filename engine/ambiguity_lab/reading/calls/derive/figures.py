"""What a derivation starts from: the last values that were said, or that results hold."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from ...values import Value
from ..arguments import Argument
from ..case import Case
from ..passages import Mention, Passage, whole
from ..records import Record
from ..schema import as_number
from ..vocabulary import name_words, sense, senses_of

#: For each way in which a value follows, the words that it follows from, if there are any.
Ways = Iterator[Mention | None]

#: Arithmetic reaches almost any number in the end, so it starts from the last few figures only.
MOST_FIGURES = 12
TURNS_BACK = 12
PRICE = sense("price")


def last_values(case: Case, *kinds: str) -> list[tuple[Value, Mention]]:
    """The last values of these kinds that the user gave or agreed to, the latest first."""
    spoken = case.talk.spoken[-2 * TURNS_BACK :]
    found = [
        (value, Mention(passage, value.start, value.end))
        for passage in reversed(spoken)
        for value in passage.values
        if value.kind in kinds and (passage.role == "user" or case.is_agreed(passage))
    ]
    return found[:MOST_FIGURES]


def held_under(case: Case, about: set[str]) -> set[Decimal]:
    """The numbers that the last results have under a key with one of these senses."""
    found = (
        Decimal(str(value))
        for result in reversed(case.talk.results[-TURNS_BACK:])
        for record in Record.within(result)
        for key, value in record.fields.items()
        if as_number(value) is not None and about & senses_of(name_words(key))
    )
    return set(islice(found, MOST_FIGURES))


def multipliers(case: Case, argument: Argument) -> set[Decimal]:
    """The counts in the call: its other numbers, and the lengths of its lists."""
    numbers = (a.amount for a in case.arguments if a.kind == "number" and a is not argument)
    return {Decimal(n) for n in (*numbers, *case.layout.lengths) if n and 1 < n <= 1000}


def head_counts(case: Case, argument: Argument) -> set[Decimal]:
    """How many people there are, where a fee may be due to each."""
    counts = multipliers(case, argument)
    for result in case.talk.results[-TURNS_BACK:]:
        for record in Record.within(result):
            lists = (
                v for k, v in record.fields.items() if isinstance(v, list) and sense(k) == "person"
            )
            counts.update(Decimal(len(people)) for people in lists)
    said = last_values(case, "number")
    return counts | {value.amounts[0] for value, m in said if case.counts(m) == "person"}


def fees_set(case: Case) -> set[Decimal]:
    """The sums in the system prompt."""
    sums = (value for system in case.talk.systems for value in system.sums)
    return set([value.amounts[0] for value in sums][:MOST_FIGURES])


def shares_in(passage: Passage) -> list[Decimal]:
    shares = [value.amounts[0] / 100 for value in passage.values if value.unit == "percent"]
    return shares + [Decimal("0.5")] * ("half" in passage.words)


def adjusted(case: Case, argument: Argument) -> Ways:
    """A value that a result holds, changed as the user says: "up by 2", "half of it", "4% more"."""
    about = argument.terms | ({PRICE} if argument.kind == "sum" else set())
    for user in reversed(case.talk.users[-2:]):
        steps = [v.amounts[0] for v in user.values if v.amounts and v.unit != "percent"]
        steps = steps if user.has("adjusting") else []
        shares = [part for share in shares_in(user) for part in (share, 1 + share, 1 - share)]
        for held in held_under(case, about) if steps or shares else ():
            changed = [held + sign * step for step in steps for sign in (1, -1)]
            if argument.amount in (*changed, *(to_cents(held * share) for share in shares)):
                yield whole(user)


def to_cents(figure: Decimal) -> Decimal:
    return round(figure, 2) if figure.adjusted() < 20 else figure
