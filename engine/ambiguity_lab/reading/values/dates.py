"""Dates, written out or said from today. The clock is never read."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from .numbers import read_ordinal
from .value import Day, Hit
from .words import WORDS, lazy

_YEAR = r"(?:,? (?:of )?(?P<year>(?:19|20)\d\d)(?![\d:]))?"
_NTH = r"\d\d?(?:st|nd|rd|th)\b|(?:(?:twenty|thirty)[ -])?<ordinal>"
_DAY = rf"(?P<day>{_NTH}|\d\d?\b(?![:.]\d| ?[ap]\.?m\b))"

_year_first = lazy(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?=t\d|(?![-/.]?\w))")
_year_last = lazy(r"(\d\d?)(?:([-/.])(\d\d?)\2(\d{4})|/(\d\d?)(?:/(\d\d))?)(?![-/.]?\w)")
_WRITTEN = (
    lazy(rf"(?P<month><month>)\.? (?:the )?{_DAY}{_YEAR}"),
    lazy(
        rf"{_DAY}(?: of |[ -])(?P<month><month>)"
        r"(?:(?:-|,? )(?P<year>(?:19|20)\d\d)\b)?"
    ),
    lazy(  # The "10" of "10-15 April".
        r"(?P<day>\d\d?(?:st|nd|rd|th)?)(?= ?<until> ?(?:the )?\d\d?(?:st|nd|rd|th)?(?: of)? "
        r"(?P<month><month>)\b(?:,? (?P<year>(?:19|20)\d\d)\b)?)"
    ),
    lazy(r"(?P<month><month>),? (?:of )?(?P<year>(?:19|20)\d\d)\b(?P<day>)"),
    lazy(r"(?:(?P<year>\d{4})年)?(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?"),
)
_of_month = lazy(rf"(?P<day>{_NTH})(?: of)? (?:(?P<shift><shift>)|the) month\b")
_day_alone = lazy(r"\d\d?(?:st|nd|rd|th)\b(?= <after_day>| ?[^ a-z]| ?$)|\d\d?日(?!間)")
_month_alone = lazy(r"<month>")
_before_month = lazy(r"\b<before_month> $")
_near_day = lazy(r"<near_day>")
_weekday = lazy(
    r"(?:(?P<before><shift>) ?(?:week,? (?:on )?)?)?(?P<name><weekday>)日?"
    r"(?:,? (?:of )?(?P<after><shift>) week\b)?"
)
_last_day = lazy(r" ?<until> ?(\d\d?)(?=,? <after_day>|[,.;!?)](?!\d)|\s*$)")
_then_date = lazy(r",? (?:the )?")
_period = lazy(r"(<shift>) (weekend|week|month)\b")


def read_date(text: str, at: int, today: date | None) -> Hit | None:
    """The date that starts at `at` of the folded `text`."""
    return _numeric(text, at) or _written(text, at, today) or _relative(text, at, today)


def read_last_day(text: str, at: int, first: Day) -> tuple[int, Hit] | None:
    """The "6" of "June 3 to 6", where the first day ends at `at`; and where it starts."""
    if not (match := _last_day().match(text, at)) or not first.day or int(match[1]) <= first.day:
        return None
    hit = _hit(match.end(), [_day(first.year, first.month, int(match[1]))])
    return hit and (match.start(1), hit)


def _hit(end: int, days: Iterable[Day | None]) -> Hit | None:
    readings = tuple(dict.fromkeys(day for day in days if day is not None))
    return Hit("date", end, readings) if readings else None


def _day(year: int | None, month: int | None, day: int | None) -> Day | None:
    """None if no calendar has it."""
    try:
        known = date(
            *(usual if n is None else n for n, usual in ((year, 2000), (month, 1), (day, 1)))
        )
    except ValueError:
        return None
    return Day.of(known) if year and month and day else Day(year, month, day)


def _numeric(text: str, at: int) -> Hit | None:
    if match := _year_first().match(text, at):
        return _hit(match.end(), [_day(int(match[1]), int(match[3]), int(match[4]))])
    if match := _year_last().match(text, at):
        one, other = int(match[1]), int(match[3] or match[5])
        years: list[int | None] = [int(match[4]) if match[4] else None]
        if match[6]:  # 7/31/76 is as likely a birthday.
            years = [2000 + int(match[6]), 1900 + int(match[6])]
        orders = ((one, other), (other, one))
        return _hit(match.end(), [_day(year, *order) for year in years for order in orders])
    return None


def _written(text: str, at: int, today: date | None) -> Hit | None:
    for pattern in _WRITTEN:
        if match := pattern().match(text, at):
            month = int(WORDS["month"].get(match["month"], match["month"]))
            year = int(match["year"]) if match["year"] else None
            return _hit(match.end(), [_day(year, month, _day_number(match["day"]))])
    if match := _of_month().match(text, at):
        shift = int(WORDS["shift"].get(match["shift"], 0))
        return _hit(match.end(), [_day(*_month_from(today, shift), _day_number(match["day"]))])
    if match := _day_alone().match(text, at):
        return _hit(match.end(), [_day(None, None, _day_number(match[0].rstrip("日")))])
    if (match := _month_alone().match(text, at)) and _before_month().search(
        text, max(at - 9, 0), at
    ):
        return _hit(match.end(), [Day(month=int(WORDS["month"][match[0]]))])
    return None


def _day_number(written: str | None) -> int | None:
    if not written:
        return None
    return place[0] if (place := read_ordinal(written, 0)) else int(written)


def _month_from(today: date | None, shift: int) -> tuple[int | None, int | None]:
    if today is None:
        return None, None
    year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
    return year, month + 1


def _relative(text: str, at: int, today: date | None) -> Hit | None:
    if match := _near_day().match(text, at):
        return _hit(match.end(), _from(today, [int(WORDS["near_day"][match[0]])]))
    if match := _weekday().match(text, at):
        joint = _then_date().match(text, match.end())
        dated = joint and (_numeric(text, joint.end()) or _written(text, joint.end(), today))
        return dated or _hit(match.end(), _named_weekday(match, today))
    if match := _period().match(text, at):
        shift = int(WORDS["shift"][match[1]])
        if match[2] == "month":
            return _hit(match.end(), [Day(*_month_from(today, shift))])
        monday = 7 * shift - (today.weekday() if today else 0)
        first = 5 if match[2] == "weekend" else 0
        return _hit(match.end(), _from(today, range(monday + first, monday + 7)))
    return None


def _named_weekday(match: re.Match[str], today: date | None) -> list[Day]:
    """People differ on "next Friday", so it is next week's, or the first to come."""
    weekday = int(WORDS["weekday"][match["name"]])
    if today is None:
        return [Day(weekday=weekday)]
    this_week = weekday - today.weekday()
    coming = this_week % 7
    if not (said := match["after"] or match["before"]):
        return _from(today, [coming, coming or 7, coming - 7])
    shift = int(WORDS["shift"][said])
    if shift and ("week" in match[0] or not said.isascii()):
        return _from(today, [this_week + 7 * shift])
    return _from(today, [this_week + 7 * shift, (coming, coming or 7, coming - 7)[shift]])


def _from(today: date | None, offsets: Iterable[int]) -> list[Day]:
    """With no `today`, it could be any day."""
    if today is None or not date.min.year < today.year < date.max.year:
        return [Day()]
    return [Day.of(today + timedelta(days)) for days in offsets]
