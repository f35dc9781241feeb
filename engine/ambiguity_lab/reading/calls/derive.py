"""Values that nobody said, but that follow from what was said."""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import combinations, combinations_with_replacement, islice, product

from ..values import Value, convert, fold, unit_of
from .arguments import Argument
from .case import Case, Support
from .mentions import literal
from .passages import Mention, Passage, whole
from .records import Record, record_of
from .schema import as_number
from .vocabulary import GENERIC, WORD, WORDS, cue, name_words, sense, senses, senses_of

#: Arithmetic reaches almost any number in the end, so it starts from the last few figures only.
_MOST_FIGURES = 12
_TURNS_BACK = 12
_SHORTEST_MISSPELT = 5
_PRICE = sense("price")


def derive(case: Case, argument: Argument) -> Support | None:
    ways = {
        "sum": _sum,
        "number": _number,
        "date": _date,
        "time": _time,
        "choice": _choice,
        "name": _name,
        "identifier": _identifier,
    }
    way = ways.get(argument.kind)
    return (
        next((Support("derived", mention) for mention in way(case, argument)), None)
        if way
        else None
    )


Ways = Iterator[Mention | None]


def _said(case: Case, *kinds: str) -> list[tuple[Value, Mention]]:
    """The last values of these kinds that the user gave or agreed to, the latest first."""
    spoken = case.talk.spoken[-2 * _TURNS_BACK :]
    found = [
        (value, Mention(passage, value.start, value.end))
        for passage in reversed(spoken)
        for value in passage.values
        if value.kind in kinds and (passage.role == "user" or case.is_agreed(passage))
    ]
    return found[:_MOST_FIGURES]


def _multipliers(case: Case, argument: Argument) -> set[Decimal]:
    """The counts in the call: its other numbers, and the lengths of its lists."""
    numbers = (a.amount for a in case.arguments if a.kind == "number" and a is not argument)
    return {Decimal(n) for n in (*numbers, *case.layout.lengths) if n and 1 < n <= 1000}


def _sum(case: Case, argument: Argument) -> Ways:
    """A total, a share or a remainder. The last figures that were stated outrank any others."""
    amount = argument.amount or Decimal(0)
    alike = [a.amount or Decimal(0) for a in case.arguments if a.field.keys == argument.field.keys]
    targets = {amount, sum(alike, Decimal(0))} if argument.read is None else {amount}
    if "cent" in argument.described or "smallest" in argument.described:
        targets = {target / 100 for target in targets}
    stated = _said(case, "money")
    latest = [pair for pair in stated if pair[1].passage is stated[0][1].passage]
    for figure, mention in _from_figures(case, argument, latest):
        if _cents(figure) in targets:
            yield mention
    if not latest or latest[0][1].passage.role == "user":
        for figure in _from_records(case, argument):
            if _cents(figure) in targets:
                yield None
    yield from _adjusted(case, argument)
    if not latest:
        yield from (
            None for fee, n in product(_fees(case), _counts(case, argument)) if fee * n in targets
        )


def _held(case: Case, about: set[str]) -> set[Decimal]:
    """The numbers that the last results have under a key with one of these senses."""
    found = (
        Decimal(str(value))
        for result in reversed(case.talk.results[-_TURNS_BACK:])
        for record in Record.within(result)
        for key, value in record.fields.items()
        if as_number(value) is not None and about & senses_of(name_words(key))
    )
    return set(islice(found, _MOST_FIGURES))


def _adjusted(case: Case, argument: Argument) -> Ways:
    """A value that a result holds, changed as the user says: "up by 2", "half of it", "4% more"."""
    about = argument.terms | ({_PRICE} if argument.kind == "sum" else set())
    for user in reversed(case.talk.users[-2:]):
        steps = [v.amounts[0] for v in user.values if v.amounts and v.unit != "percent"]
        steps = steps if user.has("adjusting") else []
        shares = [part for share in _shares(user) for part in (share, 1 + share, 1 - share)]
        for held in _held(case, about) if steps or shares else ():
            changed = [held + sign * step for step in steps for sign in (1, -1)]
            if argument.amount in (*changed, *(_cents(held * share) for share in shares)):
                yield whole(user)


def _cents(figure: Decimal) -> Decimal:
    return round(figure, 2) if figure.adjusted() < 20 else figure


def _from_figures(
    case: Case, argument: Argument, figures: list[tuple[Value, Mention]]
) -> Iterator[tuple[Decimal, Mention]]:
    for value, mention in figures:
        figure, passage = value.amounts[0], mention.passage
        yield figure, mention
        if passage.has("sharing"):
            counted = (v.amounts[0] for v in passage.values if v.kind in ("number", "quantity"))
            for count in {*counted, *_multipliers(case, argument)} - {Decimal(0)}:
                yield from ((figure * count, mention), (figure / count, mention))
        for share in _shares(passage):
            yield from ((figure * part, mention) for part in (share, 1 + share, 1 - share))
    if len(figures) > 1 and (passage := figures[0][1].passage).has("summing"):
        span = Mention(passage, figures[0][1].start, figures[-1][1].end)
        yield sum((value.amounts[0] for value, _ in figures), Decimal(0)), span
    if len(figures) > 1 and figures[0][1].passage.has("subtracting"):
        for (one, mention), (other, _) in combinations(figures, 2):
            yield abs(one.amounts[0] - other.amounts[0]), mention


def _shares(passage: Passage) -> list[Decimal]:
    shares = [value.amounts[0] / 100 for value in passage.values if value.unit == "percent"]
    return shares + [Decimal("0.5")] * ("half" in passage.words)


def _from_records(case: Case, argument: Argument) -> Iterator[Decimal]:
    """The prices of what the call names, for each person, with the fees that the host has set."""
    named = (record_of(case.talk, a) for a in case.arguments if a.kind == "identifier")
    records = [record for record in named if record]
    counts = _multipliers(case, argument) | {Decimal(1)}
    fees = {Decimal(0), *(fee * count for fee in _fees(case) for count in counts)}
    shares = [share for user in case.talk.users[-_TURNS_BACK:] for share in _shares(user)]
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
            is_price = any(_PRICE in senses_of(name_words(key)) or "total" in key for key in keys)
            fits = len(keys) == 1 or any(a.folded == keys[-1].lower() for a in case.arguments)
            if is_price and (fits or _PRICE in senses(keys[-1])) and as_number(value) is not None:
                totals[keys] = totals.get(keys, Decimal(0)) + Decimal(str(value))
    return set(totals.values())


def _named_prices(case: Case) -> Iterator[Decimal]:
    """The total of the priced things in a result that the user's last turns name."""
    said = set().union(*(user.senses for user in case.talk.users[-2:]))
    for result in case.talk.results[-_TURNS_BACK:]:
        yield from _prices(
            case, [r for r in Record.within(result) if r.name and senses(fold(r.name)) & said]
        )


def _fees(case: Case) -> set[Decimal]:
    sums = (v for system in case.talk.systems for v in system.values if v.kind == "money")
    return set([value.amounts[0] for value in sums][:_MOST_FIGURES])


def _counts(case: Case, argument: Argument) -> set[Decimal]:
    """How many people there are, where a fee may be due to each."""
    counts = _multipliers(case, argument)
    for result in case.talk.results[-_TURNS_BACK:]:
        for record in Record.within(result):
            lists = (
                v for k, v in record.fields.items() if isinstance(v, list) and sense(k) == "person"
            )
            counts.update(Decimal(len(people)) for people in lists)
    said = _said(case, "number")
    return counts | {value.amounts[0] for value, m in said if case.counts(m) == "person"}


def _number(case: Case, argument: Argument) -> Ways:
    if (amount := argument.amount) is None:
        return
    yield from _converted(case, argument, amount)
    for value, mention in _said(case, "date", "time"):
        clock = [divmod(r, 60) for r in value.readings if isinstance(r, int)]
        named = [dict(zip(("hour", "minute"), pair, strict=True)) for pair in clock]
        for parts in (*named, *(day._asdict() for day in value.days)):
            if any(parts.get(word) == amount for word in argument.name_words):
                yield mention
    yield from _glossed(case, argument)
    yield from _counted(case, argument, amount)
    yield from _adjusted(case, argument)
    if not {"lat", "latitude", "lon", "lng", "longitude"}.isdisjoint(argument.name_words):
        yield from [None] * (case.step.stakes == "harmless")


def _converted(case: Case, argument: Argument, amount: Decimal) -> Ways:
    """A measure in the argument's own unit, the parts of one added up, or the time between two."""
    words = [*argument.name_words, *WORD.findall(argument.field.description.lower())]
    units = {unit for word in words if len(word) > 1 and (unit := unit_of(word))}
    units = {argument.read.unit} if argument.read else units
    measures = _said(case, "quantity")
    for (value, mention), following in zip(measures, [*measures[1:], None], strict=False):
        if value.unit == "percent" and value.amounts[0] / 100 == amount:
            yield mention
        for unit in units:
            size = convert(value.amounts[0], value.unit, unit)
            rest = following and convert(following[0].amounts[0], following[0].unit, unit)
            sizes = [size, size + rest] if size and rest else [size]
            if any(s is not None and _rounds_to(s, amount) for s in sizes):
                yield mention
    for (one, mention), (other, _) in combinations(_said(case, "date", "time") if units else (), 2):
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
        for user in reversed(case.talk.users[-_TURNS_BACK:]):
            company = (m for m in cue("counts").finditer(user.folded))
            yield from (
                Mention(user, *m.span()) for m in company if WORDS.counts[m[0]] == str(amount)
            )
        for value, mention in _said(case, "number"):  # "Me and 3 friends."
            if mention.words_before(2)[:1] in (["me"], ["myself"]) and value.normal == amount - 1:
                yield mention
    is_count = argument.is_named("counting") or "person" in argument.terms
    if is_count and amount in case.layout.lengths:
        yield None
    about = argument.terms
    said = [
        (v.amounts[0], m) for v, m in _said(case, "number") if about & senses_of(m.words_after(3))
    ]
    held = _held(case, about) if said else set()
    for count, mention in said:
        totals = {*(n + count for n in held), *(n - count for n in held)}
        if mention.sentence.has("sharing"):
            totals.update(count * n for n in _counts(case, argument))
        if amount in totals or amount == sum(n for n, m in said if m.passage is mention.passage):
            yield mention
    for other in case.arguments:
        is_whole = other.kind == "number" and other is not argument and "total" in other.name_words
        if is_whole and about & other.terms and 0 <= amount <= (other.amount or 0):
            yield None


def _date(case: Case, argument: Argument) -> Ways:
    """So many days from today, or from another date."""
    assert argument.read
    if not (wanted := argument.read.days[0].to_date()):
        return
    others = [a.read for a in case.arguments if a.kind == "date" and a is not argument and a.read]
    days = [day for value in (*others, *(v for v, _ in _said(case, "date"))) for day in value.days]
    anchors = [d._replace(year=d.year or wanted.year) for d in days if (d.month, d.day) != (2, 29)]
    known = [day for day in (case.talk.today, *(a.to_date() for a in anchors)) if day]
    for value, mention in _said(case, "quantity"):
        if (length := convert(value.amounts[0], value.unit, "day")) and 1 <= length <= 36_500:
            slack = 1 + int(length) // 30 if value.unit in ("month", "year") else 0
            held = (
                str(wanted + n * timedelta(int(length)))
                for n in (-1, 1)
                if 200 < wanted.year < 9000
            )
            if any(day in result.text for day in held for result in case.talk.results):
                yield mention
            gaps = [abs(wanted - day) - timedelta(int(length)) for day in known]
            if not known or any(
                -1 <= gap.days <= slack and (gap.days == 0 or slack or others) for gap in gaps
            ):
                yield mention
    is_after_another = any(0 < (wanted - day).days <= 7 for day in known if day != case.talk.today)
    for value, mention in _said(case, "date") if is_after_another else ():
        if value.text.isalpha() and value.days[0].weekday == wanted.weekday():
            yield mention  # "July 7th, and back on Friday."
    for user in reversed(case.talk.users[-_TURNS_BACK:]):
        if said := cue("next_day").search(user.folded):
            in_results = (
                str(wanted + timedelta(n)) in r.text for r in case.talk.results for n in (-1, 1)
            )
            if any(abs((wanted - day).days) == 1 for day in known) or any(in_results):
                yield Mention(user, *said.span())
        if (wanted.month, wanted.day) in ((1, 1), (12, 31)):
            yield from literal(str(wanted.year), user, "-/")


def _time(case: Case, argument: Argument) -> Ways:
    """A time so long after another, one in another zone, or a length written as a time."""
    wanted = argument.read and argument.read.normal
    assert isinstance(wanted, int)
    times = _said(case, "time")
    starts = [r for value, _ in times for r in value.readings if isinstance(r, int)]
    for result in case.talk.results[-_TURNS_BACK:]:
        starts += (int(h) * 60 + int(m) for h, m in re.findall(r"(\d\d):(\d\d)", result.text))
    for value, mention in _said(case, "quantity"):
        if minutes := convert(value.amounts[0], value.unit, "minute"):
            is_length = "duration" in argument.name_words and wanted in (minutes, minutes * 60)
            if is_length or any(abs(wanted - start) == minutes for start in starts):
                yield mention
    for value, mention in times:
        on_the_minute = any(isinstance(r, int) and (r - wanted) % 30 == 0 for r in value.readings)
        if on_the_minute and mention.passage.has("zone"):
            yield mention


def _glossed(case: Case, argument: Argument) -> Ways:
    """The description says what a member stands for: "2 for ironing"."""
    description = fold(argument.field.description)
    glosses = re.findall(rf"(?<![\w.]){re.escape(argument.folded)}\b([^,;.]*)", description)
    meant = senses(" ".join(glosses))
    shared = senses(re.sub("|".join(map(re.escape, glosses)) or "$", " ", description))
    for user in reversed(case.talk.users[-_TURNS_BACK:]):
        own = meant - shared - GENERIC
        yield from (Mention(user, t.start, t.end) for t in user.tokens if t.sense in own)


def _choice(case: Case, argument: Argument) -> Ways:
    yield from _glossed(case, argument)
    yield from _misspelt(case, argument)


def _name(case: Case, argument: Argument) -> Ways:
    """A name put right or filled out by the model, or a short form of one."""
    if re.fullmatch("[A-Z]{2,4}", argument.text):
        initials = "[a-z ]*".join(argument.folded)
        for user in reversed(case.talk.users[-_TURNS_BACK:]):
            for name in re.finditer(r"[A-Z][a-z]{2,20}(?: [A-Z][a-z]{1,20}){0,3}", user.text):
                if name.start() and re.match(initials, name[0].lower()):
                    yield Mention(user, *name.span())
    if case.step.stakes != "irreversible":
        yield from _misspelt(case, argument)
        words = argument.text.partition(",")[0].split()
        for user in case.talk.users[-_TURNS_BACK:] if len(words) > 1 else ():
            initials = "".join(word[0] for word in words)
            yield from (m for m in literal(initials.lower(), user) if m.text.isupper())


def _misspelt(case: Case, argument: Argument) -> Ways:
    """Each word was said, perhaps with a slip, or comes from the schema. One at least was said."""
    from_schema = argument.described | case.step.nouns
    wanted_words = senses(argument.folded.partition(",")[0])  # A region may follow a comma.
    for user in reversed(case.talk.users[-_TURNS_BACK:]):
        if "," in argument.folded and wanted_words <= user.senses:
            continue  # The place was said as it is, and so with another region.
        found = {
            wanted: token
            for token in user.tokens
            for wanted in wanted_words
            if wanted == token.sense or _is_slip(wanted, token.sense)
        }
        if found.keys() - GENERIC and wanted_words <= found.keys() | from_schema:
            tokens = sorted(found.values(), key=lambda token: token.start)
            yield Mention(user, tokens[0].start, tokens[-1].end)


def _is_slip(one: str, other: str) -> bool:
    """One letter is added, dropped or changed, or two have changed places."""
    if min(len(one), len(other)) < _SHORTEST_MISSPELT or not (one + other).isalpha():
        return False
    at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return abs(len(one) - len(other)) <= 2
    a, b = one[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def _identifier(case: Case, argument: Argument) -> Ways:
    """A path or an address put together from parts that each have a source, or a glossed code."""
    if argument.field.members:
        yield from _glossed(case, argument)
    if case.step.stakes == "harmless" and (
        digits := re.fullmatch(r"\D{1,8}(\d{4,})", argument.text)
    ):
        yield from (m for user in case.talk.users for m in literal(digits[1], user, "."))
    template = fold(
        str(argument.field.schema.get("default", "")) + " " + argument.field.description
    )
    folder, slash, name = argument.folded.rstrip("/").rpartition("/")
    passages = [p for p in reversed(case.talk.passages) if p.role != "assistant"]
    if case.step.stakes != "irreversible" and "://" in folder:
        pieces = [
            p for p in re.split(r"[/?&=]|:(?=//)", argument.folded) if p and p not in template
        ]
        found = [next((m for p in passages for m in literal(piece, p)), None) for piece in pieces]
        yield from found[-1:] if all(found) else [None] * (not found)
        return
    while slash and folder:
        if any(literal(folder, passage, "-_./") for passage in passages):
            yield from (m for passage in passages for m in literal(name, passage, "-_./"))
        folder, slash, parent = folder.rpartition("/")
        name = f"{parent}/{name}"
