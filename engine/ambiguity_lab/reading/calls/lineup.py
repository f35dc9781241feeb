"""The values that could fill an argument: those that the results have in the same field."""

import re
from collections.abc import Iterator
from decimal import Decimal

from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .case import Case
from .marks import marks_of_name, minutes_in, sum_in
from .records import Record, peers_of, record_of, records_of
from .vocabulary import PLACES, sense, senses

_FULL_NAME = re.compile(r"\b([A-Z][a-z]{1,30}) [A-Z][a-z]{1,30}\b")
_MOST_CANDIDATES = 60
#: The hour at which each part of the day ends.
DAY_PARTS = {sense("morning"): 12, sense("afternoon"): 17, sense("evening"): 24}


class Candidate:
    """One value, with the records that say what it stands for."""

    def __init__(self, text: str) -> None:
        self.text, self.folded = text, fold(text).strip().removeprefix("#")
        self.records: list[Record] = []

    @lazy
    def leaves(self) -> list[tuple[tuple[str, ...], object]]:
        return [leaf for record in self.records for leaf in record.leaves]

    @lazy
    def names(self) -> set[str]:
        """The marks that the value itself gives."""
        return marks_of_name(self.folded)

    @lazy
    def marks(self) -> set[str]:
        start = self.start
        ahead = [part for part, end in DAY_PARTS.items() if start is not None and start < 60 * end]
        return self.names.union(ahead[:1], *(record.marks for record in self.records))

    @lazy
    def start(self) -> int | None:
        """Its first time of day, in minutes."""
        times = (minutes_in(value) for _, value in self.leaves)
        return next((time for time in times if time is not None), None)

    @lazy
    def moment(self) -> tuple[int, int]:
        """Its first day, as 20240521, and its `start`; -1 for what it lacks."""
        days = (str(value).replace("-", "") for keys, value in self.leaves if keys[-1] == "date")
        day = next((int(day) for day in days if day.isdecimal() and len(day) == 8), -1)
        return day, -1 if self.start is None else self.start

    @lazy
    def sums(self) -> dict[tuple[str, ...], Decimal]:
        """Its prices and balances."""
        found = {keys: sum_in(keys, value) for keys, value in self.leaves}
        return {keys: figure for keys, figure in found.items() if figure is not None}

    def is_beside(self, other: "Candidate") -> bool:
        """Whether one result lists both."""
        return any(a.result is b.result for a in self.records for b in other.records)


def line_up(case: Case, argument: Argument) -> list[Candidate]:
    """The argument's own value, and then the others. The latest results come first."""
    own = Candidate(argument.text)
    found = {own.folded: own}
    entries = _identifiers if argument.kind == "identifier" else _names
    for text, record in entries(case, argument):
        candidate = Candidate(text)
        if candidate.folded in found or (text and len(found) < _MOST_CANDIDATES):
            found.setdefault(candidate.folded, candidate).records += filter(None, [record])
    return [*found.values()]


def described(case: Case, argument: Argument) -> Candidate:
    """An identifier of the call, with every record of it."""
    candidate = Candidate(argument.text)
    candidate.records += records_of(case.talk, argument)
    return candidate


def changed_records(case: Case) -> list[Record]:
    """The records of what the call acts on."""
    targets = (a for a in case.arguments if a.kind == "identifier" and case.is_target(a))
    return [record for target in targets if (record := record_of(case.talk, target))]


def is_held(case: Case, argument: Argument, folded: str) -> bool:
    """Whether the record that the call changes has this already, in the argument's list."""
    lists = (record.fields.get(argument.field.keys[0]) for record in changed_records(case))
    return any(isinstance(held, list) and folded in fold(str(held)) for held in lists)


def _identifiers(case: Case, argument: Argument) -> Iterator[tuple[str, Record | None]]:
    talk, is_entry = case.talk, argument.field.path.endswith("]")
    # A wallet says more of a card than the record of a payment does.
    fullest = (r for r in records_of(talk, argument) if r.key_of(argument) in ("", "id"))
    if not (record := next(fullest, None) or record_of(talk, argument, first=is_entry)):
        return
    key = record.key_of(argument) or ""
    if key in ("", "id", "name") or is_entry:
        yield from ((peer.identity(key), peer) for peer in peers_of(talk, record, key))
        return
    for result in reversed(talk.results):
        records = Record.within(result) if key in result.text else ()
        alike = (r for r in records if key in r.fields and r.is_identified_by(key))
        yield from ((other.identity(key), other) for other in alike)


def _names(case: Case, argument: Argument) -> Iterator[tuple[str, Record | None]]:
    """What the results have under the argument's own key, and people who were only spoken of."""
    talk, key = case.talk, argument.field.name
    records = (r for p in reversed(talk.results) if key in p.text for r in Record.within(p))
    values = [value for record in records if isinstance(value := record.fields.get(key), str)]
    yield from ((value, None) for value in values)
    if values and argument.name_words == ["first", "name"]:
        known = " ".join(passage.folded for passage in (*talk.results, *talk.systems))
        for name in (match for user in talk.users for match in _FULL_NAME.finditer(user.text)):
            is_new = senses(first := fold(name[1])) - PLACES and first not in known
            if is_new and any(name[0] in turn.text for turn in talk.assistants):
                yield name[1], None
