"""Walk a text once, and read a value wherever one can start."""

import re
from datetime import date

from .amounts import read_amount
from .dates import read_date, read_last_day
from .times import read_time
from .value import Hit, Value
from .words import CURRENCY_SIGNS, WORDS, fold, lazy, one_of


def _openers(*classes: str) -> frozenset[str]:
    return frozenset(entry.split()[0] for name in classes for entry in WORDS[name])


_OPENS_DATE = _openers("month", "weekday", "near_day", "shift", "ordinal") | {"twenty", "thirty"}
_OPENS_TIME = _openers("number", "day_part", "named_time") | {"half", "quarter"}
_OPENS_AMOUNT = _openers("number", "scale", "ordinal", "currency") | {"a", "an", "half"}
_OPENS_ENDING = _openers("ending")
_OPENERS = _OPENS_DATE | _OPENS_TIME | _OPENS_AMOUNT | _OPENS_ENDING
_UNSPACED = one_of(word for word in _OPENERS if word.isalpha() and not word.isascii())

_JOINT = r"(?:[-./\\@+]|(?<=\d):|:(?=[/\\])){1,3}+"
#: A run of letters and digits, with the marks that join or lead the parts of an identifier.
_token = lazy(
    rf"(?:(?<![\w)])(?:[-+#(]|[~.]{{0,2}}/|\.|\*{{4}} ?))?(?:[a-z]{{0,2}}[{CURRENCY_SIGNS}] ?)?"
    rf"\w++(?:{_JOINT}\w++)*+|{_UNSPACED}"
)
_letters = lazy("[a-z]+")
_url = lazy(r"(?:[a-z][a-z\d+]{1,15}://|www\.)[!#-&(-;=?-_a-z~]{1,2000}(?<![.,;:!?)\]*])")
_email = lazy(r"[\w.+'-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}")
_phone = lazy(
    r"(?:\+\d{1,3}(?:[ .-]?\(?\d{1,4}\)?){2,5}(?<=\d\d)"
    r"|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}"
    r"|0\d{1,4}[ -]\d{3,4}[ -]?\d{3,4})(?![-.]?\w)"
)
_ending = lazy(r"(?:<ending>(?: (?:in|with|digits|are|is|of)){0,3}:? \**|\*{4} ?)(\d{3,6})\b")
_identifier = lazy(r"(?=.*[\d_])|[~.]*/\w|\.\w\w|.*\w(?:\w\.[a-z]|\.[a-z]\w{1,7})$|.*[/\\].*[/\\.]")
_goes_on = lazy(rf"\w|{_JOINT}\w")
_range_or_rate = lazy(
    r"[-/][a-z]{2,12}\b(?![-./]\w)|-(?:\d\d?(?::\d\d)?(?:[ap]m|th)?\b(?![-./]\w))"
)


def find_values(text: str, today: date | None = None) -> list[Value]:
    """The values in `text`, in order and never overlapping. `today` anchors "next Friday"."""
    folded = fold(text)
    values: list[Value] = []
    reached = 0
    for token in _token().finditer(folded):
        word = token[0]
        if word.isalpha() and word not in _OPENERS:
            continue
        at = max(token.start(), reached)
        while at < token.end() and (found := _read(folded, at, token, today)):
            at, (kind, reached, readings, unit) = found
            values.append(Value(kind, at, reached, text[at:reached], readings, unit))
            if kind == "date" and (last := read_last_day(folded, reached, values[-1].days[0])):
                at, (_, reached, readings, _) = last
                values.append(Value(kind, at, reached, text[at:reached], readings))
            at = reached
    return values


def _read(text: str, at: int, token: re.Match[str], today: date | None) -> tuple[int, Hit] | None:
    """The next value in `token` from `at`, and where it starts."""
    if at > token.start():  # The rest of a range, or the time after a date.
        at += 1
        if at < token.end() and (day := read_date(text, at, today)) and day.end > token.end():
            return at, day  # The "15 April" of "10-15 April".
        hit = read_time(text, at) or read_amount(text, at) if at < token.end() else None
        return (at, hit) if hit else None
    if hit := _address(text, at, token[0]) or _whole(text, at, today):
        return at, hit
    if text[at] in "(-+*":
        at = token.end() - len(token[0].lstrip("(-+* "))
        if hit := _address(text, at, token[0]) or _whole(text, at, today):
            return at, hit
    if _identifier().match(name := text[at : token.end()][:300]):
        return at, Hit("identifier", token.end(), (name.lstrip("#"),))
    return None


def _address(text: str, at: int, word: str) -> Hit | None:
    if word.isalpha():
        match = _ending().match(text, at) if word in _OPENS_ENDING else None
        return match and Hit("ending", match.end(), (match[1],))
    if match := _url().match(text, at):
        return Hit("url", match.end(), (match[0].rstrip("/"),))
    if "@" in word and (match := _email().match(text, at)):
        return Hit("email", match.end(), (match[0],))
    if (match := _phone().match(text, at)) and len(digits := re.sub(r"\D", "", match[0])) > 7:
        return Hit("phone", match.end(), (digits,))
    match = _ending().match(text, at)
    return match and Hit("ending", match.end(), (match[1],))


def _whole(text: str, at: int, today: date | None) -> Hit | None:
    """A date, time or amount that is no mere part of an identifier."""
    word = spelled[0] if (spelled := _letters().match(text, at)) else None
    hit = (
        ((not word or word in _OPENS_DATE) and read_date(text, at, today))
        or ((not word or word in _OPENS_TIME) and read_time(text, at))
        or (
            (not word or word in _OPENS_AMOUNT or "$" in text[at : at + 3])
            and read_amount(text, at)
        )
    )
    if not hit:
        return None
    if not text[hit.end - 1].isascii() or not _goes_on().match(text, hit.end):
        return hit
    if hit.kind == "date" and text[hit.end] == "t":
        return hit
    short = hit.kind != "number" or (hit.end - at < 3 and not word)
    return hit if short and _range_or_rate().match(text, hit.end) else None
