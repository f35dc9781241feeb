"""Dates and times that lie so far from others."""

import re
from datetime import date

from ...values import convert
from ..arguments import Argument
from ..case import Case
from ..mentions import days_alone, literal
from ..passages import Mention
from ..phrases import Phrases
from ..vocabulary import cue
from .figures import (
    TURNS_BACK,
    Ways,
    last_values,
)

_MOST_DAYS = 36_500


def derive_date(case: Case, argument: Argument) -> Ways:
    """So many days from today, or from another date."""
    assert argument.read
    if not (wanted := argument.read.days[0].to_date()):
        return
    others = [a.read for a in case.arguments if a.kind == "date" and a is not argument and a.read]
    said = last_values(case, "date")
    days = [day for value in (*others, *(v for v, _ in said)) for day in value.days]
    anchors = [d._replace(year=d.year or wanted.year) for d in days if (d.month, d.day) != (2, 29)]
    known = [day for day in (case.talk.today, *(a.to_date() for a in anchors)) if day]
    yield from _days_apart(case, wanted, known, is_range=bool(others))
    yield from _in_two_parts(case, wanted)
    is_after_another = any(0 < (wanted - day).days <= 7 for day in known if day != case.talk.today)
    for value, mention in said if is_after_another else ():
        if value.text.isalpha() and value.days[0].weekday == wanted.weekday():
            yield mention  # "July 7th, and back on Friday."
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        if step := cue("next_day").search(user.folded):
            is_next = any(abs(wanted - day).days == 1 for day in known)
            if is_next or _is_on_record(case, wanted, 1):
                yield Mention(user, *step.span())
        if (wanted.month, wanted.day) in ((1, 1), (12, 31)):
            yield from literal(str(wanted.year), user, "-/")


def _in_two_parts(case: Case, wanted: date) -> Ways:
    """A day whose year is said apart from it, or is on record: "June 26", and later "in '88"."""
    year = re.compile(rf"(?:\b{wanted.year // 100}|'){wanted.year % 100:02}\b")
    is_on_record = any(f"{wanted.year}-" in result.text for result in case.talk.results)
    for value, mention in last_values(case, "date"):
        day = value.days[0]
        if (day.month, day.day) == (wanted.month, wanted.day):
            users = [u for u in case.talk.users if not day.year or u.order > mention.passage.order]
            if (is_on_record and not day.year) or any(year.search(user.folded) for user in users):
                yield mention
    if any(f"-{wanted.month:02}-{wanted.day:02}" in result.text for result in case.talk.results):
        for user in case.talk.users[-2:]:  # "Same day, but 2013."
            years = (v for v in user.values if v.kind == "number" and v.text == str(wanted.year))
            yield from (Mention(user, year.start, year.end) for year in years)
    if case.talk.users and (reply := case.talk.users[-1]).partner:
        shown = (day for value in reply.partner.values for day in value.days)
        if any(day[:2] == (wanted.year, wanted.month) for day in shown):  # "It's the eighteenth."
            yield from (words for day, words in days_alone(reply).items() if day == wanted.day)
    if any(f"{wanted.year}-{wanted.month:02}-" in result.text for result in case.talk.results):
        for value, mention in last_values(case, "ordinal", "date"):  # "The 22nd, not the 20th."
            is_day = value.normal == wanted.day or (None, None, wanted.day) in (
                d[:3] for d in value.days
            )
            yield from [mention] * (is_day and mention.sentence.has("excluding"))


def _days_apart(case: Case, wanted: date, known: list[date], *, is_range: bool) -> Ways:
    """Each length of time that parts it from a known day. A range may count both its ends."""
    for value, mention in last_values(case, "quantity", "number"):
        length = convert(value.amounts[0], value.unit, "day") if value.unit else None
        if Phrases.more_days.match(mention.passage.folded, mention.end):
            length = value.amounts[0]
        if not length or not 1 <= length <= _MOST_DAYS:
            continue
        days = int(length)
        slack = 1 + days // 30 if value.unit in ("month", "year") else 0
        least = -1 if slack or is_range else 0
        fits = any(least <= abs(wanted - day).days - days <= slack for day in known)
        if fits or not known or _is_on_record(case, wanted, days):
            yield mention


def _is_on_record(case: Case, wanted: date, days: int) -> bool:
    """Whether a result, or the search that gave it, has the date so many days before or after."""
    numbers = (wanted.toordinal() + sign * days for sign in (-1, 1))
    near = [str(date.fromordinal(n)) for n in numbers if 0 < n <= date.max.toordinal()]
    texts = (f"{r.text} {r.call.arguments if r.call else ''}" for r in case.talk.results)
    return any(day in text for text in texts for day in near)


def derive_time(case: Case, argument: Argument) -> Ways:
    """A time so long after another, one in another zone, or a length written as a time."""
    wanted = argument.read and argument.read.normal
    assert isinstance(wanted, int)
    times = last_values(case, "time")
    starts = [r for value, _ in times for r in value.readings if isinstance(r, int)]
    for result in case.talk.results[-TURNS_BACK:]:
        starts += (int(h) * 60 + int(m) for h, m in re.findall(r"(\d\d):(\d\d)", result.text))
    for value, mention in last_values(case, "quantity"):
        if minutes := convert(value.amounts[0], value.unit, "minute"):
            is_length = "duration" in argument.name_words and wanted in (minutes, minutes * 60)
            if is_length or any(abs(wanted - start) == minutes for start in starts):
                yield mention
    for value, mention in times:
        on_the_minute = any(isinstance(r, int) and (r - wanted) % 30 == 0 for r in value.readings)
        if on_the_minute and mention.passage.has("zone"):
            yield mention
