"""Times of day, as minutes since midnight."""

import re

from .value import Hit
from .words import WORDS, lazy

_HALF_DAY = 12 * 60
_FRACTIONS = {"half": 30, "quarter": 15, "半": 30}

_SPELLED = r"<number>(?:[ -]<number>)?"
_HOUR = r"(?P<hour>\d\d?(?!\d)|<number>|<named_time>)"
_BEFORE = r"(?:(?P<before><day_part>)(?: at)? ?)?"
_AFTER = r"(?:(?: in the| at| this| tomorrow)? ?(?P<after><day_part>)(?<![ap]m\.))?"
_OCLOCK = r"(?P<sure> ?o['\" ]? ?clock\b)?"

#: Each has an `hour` and `minutes`. It is a time if it is `sure`, or has a part of the day.
_FORMS = (
    lazy(
        rf"{_BEFORE}(?:a )?(?P<minutes>(?P<sure>half|quarter)|\d\d?|{_SPELLED})(?: minutes?)? "
        rf"(?P<way>past|after|to|till) {_HOUR}{_AFTER}"
    ),
    lazy(
        rf"{_BEFORE}(?P<hour>\d\d?)(?P<sure>:)(?P<minutes>\d\d)(?::\d\d(?:\.\d{{1,9}})?)?"
        rf"(?:z|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d)?(?!\d){_AFTER}"
    ),
    lazy(rf"{_BEFORE}(?P<hour>\d\d?)(?P<sure>時)(?!間)(?P<minutes>半|\d\d?)?分?(?P<after>)"),
    lazy(rf"{_BEFORE}{_HOUR}(?:[. ](?P<minutes>\d\d(?!\d)|{_SPELLED}))?{_OCLOCK}{_AFTER}"),
)
_counts_something = lazy(r" (?!<after_day>)[a-z]|[.,]\d")


def read_time(text: str, at: int) -> Hit | None:
    """The time that starts at `at` of the folded `text`."""
    for form in _FORMS:
        if (match := form().match(text, at)) and _is_a_time(match):
            readings = _readings(match)
            return Hit("time", match.end(), readings) if readings else None
    return None


def _is_a_time(match: re.Match[str]) -> bool:
    way = match.groupdict().get("way")
    if match["sure"] or match["hour"] in WORDS["named_time"] or way == "past":
        return True
    if way and match["minutes"] not in ("five", "ten", "twenty") and "minute" not in match[0]:
        return False  # A range: "2 to 4 pm".
    if after := match["after"]:
        # "1 night" is a stay, and "9 at night" a time.
        return after != "night" or " at " in match[0] or " the " in match[0]
    spoken_part = match["before"] not in (None, "am", "pm")
    return spoken_part and not _counts_something().match(match.string, match.end())


def _readings(match: re.Match[str]) -> tuple[int, ...]:
    written, minutes = match["hour"], _number(match["minutes"] or "0")
    named = WORDS["named_time"].get(written)
    hour = int(named) // 60 if named else _number(written)
    part = WORDS["day_part"].get(match["after"] or match["before"])
    if hour > 24 or minutes > 59:
        return ()
    if named or hour > 12 or (written[0] == "0" and part in (None, "am")):
        hours = [hour]
    elif part is None:
        hours = [hour, (hour + 12) % 24]
    else:
        early = part == "am" or (part == "night" and hour % 12 < 5)
        hours = [hour % 12 + (0 if early else 12)]
    minutes *= -1 if match.groupdict().get("way") in ("to", "till") else 1
    return tuple((hour * 60 + minutes) % (2 * _HALF_DAY) for hour in hours)


def _number(written: str) -> int:
    words = re.split("[ -]", written)
    return sum(int(_FRACTIONS.get(word) or WORDS["number"].get(word, word)) for word in words)
