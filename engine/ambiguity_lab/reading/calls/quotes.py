"""The sum that the assistant quoted for a step says which record it meant.

"I'll move you to that one for $29" names no flight, but only one fare is $29 above the old one.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from .arguments import Argument
from .case import Case
from .contest import ROUND, Contest
from .derive.figures import fees_set, head_counts
from .lineup import Candidate, changed_records, line_up
from .marks import said_in, sum_in
from .passages import Mention, Passage
from .phrases import Phrases
from .picks import places_picked
from .records import Record, records_of
from .vocabulary import sense

_TURNS_BACK = 3


class Quote(NamedTuple):
    """The one record that accounts for the sum in `words`."""

    candidate: Candidate
    record: Record
    words: Mention
    is_ours: bool


def quote_for(contest: Contest) -> Quote | None:
    """What the last quote was for, if the user has not picked again since."""
    for turn in reversed(contest.case.talk.answered[-_TURNS_BACK:]):
        if turn.is_own or not turn.partner or _picks_again(contest, turn.partner):
            break
        if sums := _sums_in(turn):
            return _accounted_for(contest, sums)
    return None


def is_quoted(case: Case, argument: Argument) -> bool:
    """Whether the last quote is that of the argument's record, and of no other."""
    quote = quote_for(Contest(case, argument, line_up(case, argument)))
    return quote is not None and quote.is_ours


def _sums_in(turn: Passage) -> dict[Decimal, Mention]:
    """Each sum, and their total, since a charge may be split between cards."""
    sums = {v.amounts[0]: Mention(turn, v.start, v.end) for v in turn.sums}
    return {sum(sums, Decimal(0)): words for words in sums.values()} | sums


def _picks_again(contest: Contest, reply: Passage) -> bool:
    """Whether a reply may be asking for another than the one that was quoted."""
    if reply.stance in ("no", "deferral") or places_picked(reply):
        return True
    for sentence in (s for s in reply.sentences if not contest.is_aside(s)):
        values = (v for v in reply.values if sentence.start <= v.start < sentence.end)
        if any(value.kind in ("date", "time") for value in values):
            return True
        if any(map(sentence.overlaps, said_in(reply, contest.telling & contest.own.marks))):
            return True
        if Phrases.the_one.search(sentence.folded) or any(
            map(sentence.has, ("repicking", "comparing"))
        ):
            return True
    return reply.amends and not reply.has("paying")


def _accounted_for(contest: Contest, sums: dict[Decimal, Mention]) -> Quote | None:
    case, own, turn = contest.case, contest.own, next(iter(sums.values())).passage
    days = [a.text for a in case.beside(contest.argument) if a.kind == "date"]
    ours = [record for record in own.records if not days or day_of(record) in (*days, "")]
    if not ours or all(record.result.order > turn.order for record in ours):
        return None
    bill = _Bill(contest)
    if not any(bill.exact(record) for record in ours):
        return None
    others = [(c, r) for c in (own, *contest.rivals) for r in c.records if r not in ours]
    fitting = [
        Quote(candidate, record, sums[figure], False)
        for candidate, record in others
        if record.result.order < turn.order and (candidate is not own or day_of(record))
        for figure in sorted(bill.with_fees(record) & sums.keys())
        if figure % ROUND
    ]
    if found := [(r, f) for r in ours for f in sorted(bill.loose(r) & sums.keys())]:
        record, figure = found[0]
        is_shared = any(not bill.loose(other).isdisjoint(sums) for _, other in others)
        return None if is_shared else Quote(own, record, sums[figure], True)
    return fitting[0] if len({quote.candidate for quote in fitting}) == 1 else None


def day_of(record: Record) -> str:
    """Its own date, or else the one that was searched for."""
    asked = record.result.call and record.result.call.arguments
    day = record.fields.get("date", asked.get("date") if isinstance(asked, Mapping) else None)
    return day if isinstance(day, str) else ""


class _Bill:
    """What the call would cost or refund, with some record in the argument's place."""

    def __init__(self, contest: Contest) -> None:
        self.case, self.argument, self.is_target = contest.case, contest.argument, contest.is_target
        self.classes = {a.folded for a in self.case.arguments if a.kind == "choice"}

    def exact(self, record: Record) -> set[Decimal]:
        if self.is_target:
            return self._of_target(record)
        if (price := self._price(record)) is None:
            return set()
        changed = changed_records(self.case)
        held = _entries(changed[0]) if changed else []
        rest = [a for a in self.case.alike(self.argument) if a is not self.argument]
        prices = [self._price_of(other, held) for other in rest]
        if None in prices:
            return set()
        # The call lists either all that there is to be, or what goes and what comes in its place.
        named = {a.text for a in self.case.arguments if a.field.keys != self.argument.field.keys}
        going = [entry for entry in held if not named.isdisjoint(map(str, entry.values()))]
        going = held if "." in self.argument.field.path else going
        change = abs(price + sum(filter(None, prices)) - _total(going))
        return {change * self._heads(changed)}

    def loose(self, record: Record) -> set[Decimal]:
        """Or what it would cost one person, or a part of it."""
        parts, heads = self._parts(record), {Decimal(1), *head_counts(self.case, self.argument)}
        shares = {figure / n for figure, n in product(self.exact(record), heads)}
        return self.with_fees(record) | shares | {part * n for part, n in product(parts, heads)}

    def with_fees(self, record: Record) -> set[Decimal]:
        """Each extra that the call has may cost one of the fees that the host has set."""
        figures, heads = self.exact(record), self._heads(changed_records(self.case))
        counts = [a.amount for a in self.case.arguments if a.kind == "number" and a.amount]
        flags = [Decimal(heads) for a in self.case.arguments if a.kind == "flag" and a.is_on]
        for count in (*counts[-1:], *flags[:1]):
            figures |= {
                figure + fee * count for figure, fee in product(figures, fees_set(self.case))
            }
        return figures

    def _parts(self, record: Record) -> set[Decimal]:
        if self.is_target:
            return set(filter(None, (sum_in(*leaf) for leaf in record.leaves)))
        price = self._price(record)
        held = (_total([e]) for changed in changed_records(self.case) for e in _entries(changed))
        return set() if price is None else {price, *(abs(price - old) for old in held)}

    def _of_target(self, record: Record) -> set[Decimal]:
        """Its refund, or the cost of the same entries in the call's class."""
        held, heads = _entries(record), self._heads([record])
        if self.case.step.removes:
            paid = (sum_in(*leaf) for leaf in record.leaves if leaf[0][-1] != "price")
            return {_total(held) * heads, sum(filter(None, paid), Decimal(0))} - {Decimal(0)}
        fares = [self._fare_of(entry) for entry in held]
        if not fares or None in fares:
            return set()
        return {abs(sum(filter(None, fares)) - _total(held)) * heads}

    def _fare_of(self, entry: Mapping[str, object]) -> Decimal | None:
        keys = {a.field.name for a in self.case.arguments if a.kind == "identifier"} & entry.keys()
        listed = (r for result in reversed(self.case.talk.results) for r in Record.within(result))
        same = (r for r in listed if keys and all(r.fields.get(k) == entry[k] for k in keys))
        offers = (r for r in same if "price" not in r.fields and day_of(r) == entry.get("date"))
        return next(filter(None, map(self._price, offers)), None)

    def _price_of(self, argument: Argument, held: list[Mapping[str, object]]) -> Decimal | None:
        """What another entry of the call costs. One that stays as it is keeps its price."""
        values = [a.value for a in self.case.beside(argument) if "." in a.field.path]
        is_same_class = all(
            any(str(value).lower() == choice for value in record.fields.values())
            for choice in self.classes
            for record in changed_records(self.case)
        )
        for entry in held if values and is_same_class else ():
            if all(value in entry.values() for value in values):
                return _total([entry])
        records = (r for r in records_of(self.case.talk, argument) if day_of(r) in (*values, ""))
        return next(filter(None, map(self._price, records)), None)

    def _price(self, record: Record) -> Decimal | None:
        """Its one price, or of its prices by class, that of the call's class."""
        fits = (
            leaf for leaf in record.leaves if leaf[0] == ("price",) or leaf[0][-1] in self.classes
        )
        return next(filter(None, (sum_in(*leaf) for leaf in fits)), None)

    def _heads(self, records: list[Record]) -> int:
        lists = [r.fields for r in records] or [self.case.call.arguments]
        return next(_people_in(lists[0]), 1)


def _people_in(fields: object) -> Iterator[int]:
    pairs = fields.items() if isinstance(fields, Mapping) else ()
    return (len(v) for key, v in pairs if isinstance(v, list) and v and sense(key) == "person")


def _entries(record: Record) -> list[Mapping[str, object]]:
    """The priced things that it lists: its flights, its items."""
    lists = (value for value in record.fields.values() if isinstance(value, list))
    return [e for listed in lists for e in listed if isinstance(e, Mapping) and "price" in e]


def _total(entries: list[Mapping[str, object]]) -> Decimal:
    return sum(filter(None, (sum_in(("price",), e["price"]) for e in entries)), Decimal(0))
