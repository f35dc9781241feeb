"""Numbers in digits, in English words and in kanji."""

import re
from decimal import Decimal

from .words import WORDS, lazy, one_of

_HALF = Decimal("0.5")
_KANJI = "".join(w for w in (*WORDS["number"], *WORDS["scale"]) if not w.isascii())
_SCALE = one_of(word for word in WORDS["scale"] if word.isascii())

_GROUPED = (
    r"[1-9]\d{0,2}(?:(?:,\d{2,3}){0,4},\d{3}(?:\.\d{1,12})?|(?:\.\d{3}){1,5},\d{1,2}"
    r"|(?:'\d{3}){1,5}(?:\.\d{1,2})?)"
)
_digits = lazy(
    rf"(?P<digits>-?(?:{_GROUPED}|(?:0|[1-9]\d{{0,17}})(?:\.\d{{1,18}}|,\d\d(?!,\d))?|\.\d{{1,12}}))"
    rf"(?!\.?\d)(?: ?(?P<scale>{_SCALE}))?"
)
_kanji = lazy(rf"(?=[\d,.]{{0,12}}[{_KANJI}])(?:\d[\d,.]{{0,11}}|[{_KANJI}]){{1,16}}")
_word = lazy(r"(?: and |[ -])?([a-z]+)")
_and_a_half = lazy(r" and a half\b")
_point = lazy(r" point((?: <number>){1,6})")
_ordinal = lazy(r"(\d{1,3})(?:st|nd|rd|th|番目|つ目)(?![a-z])|(?:(twenty|thirty)[ -])?(<ordinal>)")


def read_number(text: str, at: int) -> tuple[Decimal, int] | None:
    """The number that starts at `at` of the folded `text`, and where it ends."""
    if not text.isascii() and (match := _kanji().match(text, at)):
        return _from_kanji(match[0]), match.end()
    if match := _digits().match(text, at):
        scale = int(WORDS["scale"].get(match["scale"], 1))
        number, end = _from_digits(match["digits"]) * scale, match.end()
    elif spelled := _from_words(text, at):
        number, end = spelled
    else:
        return None
    if half := _and_a_half().match(text, end):
        return number + _HALF, half.end()
    return number, end


def read_ordinal(text: str, at: int) -> tuple[int, int] | None:
    if not (match := _ordinal().match(text, at)):
        return None
    place = int(match[1] or WORDS["ordinal"][match[3]]) + int(WORDS["number"].get(match[2], 0))
    return place, match.end()


def _from_digits(digits: str) -> Decimal:
    if re.search(r",\d\d?$", digits):  # A decimal comma.
        digits = digits.replace(".", "").replace(",", ".")
    return Decimal(digits.replace(",", "").replace("'", ""))


def _from_words(text: str, at: int) -> tuple[Decimal, int] | None:
    """As in "two thousand and five". It stops at a word that cannot go on: "five six"."""
    total, group, room, last_scale, end = 0, 0, 100, 10**12, at
    while match := _word().match(text, end):
        word, joined = match[1], match[0].startswith(" and ")
        number, scale = int(WORDS["number"].get(word, -1)), int(WORDS["scale"].get(word, 0))
        if 0 <= number < room and (room == 100 or not joined):
            group, room = group + number, 10 if number >= 20 else 0
        elif not scale or joined or scale >= last_scale or not (group or end == at):
            break
        elif scale >= 1000:
            total, group, room, last_scale = total + (group or 1) * scale, 0, 100, scale
        elif group < 100:
            group, room = (group or 1) * scale, 100 if scale == 100 else 0
        else:
            break
        end = match.end()
    if end == at:
        return None
    if point := _point().match(text, end):
        decimals = "".join(WORDS["number"][word] for word in point[1].split())
        return Decimal(f"{total + group}.{decimals}"), point.end()
    return Decimal(total + group), end


def _from_kanji(written: str) -> Decimal:
    total = group = digits = Decimal(0)
    for part in re.findall(r"\d+(?:\.\d+)?|[^\d.]", written.replace(",", "")):
        if (scale := int(WORDS["scale"].get(part, 0))) >= 10_000:
            total, group, digits = total + (group + digits or 1) * scale, Decimal(0), Decimal(0)
        elif scale:
            group, digits = group + (digits or 1) * scale, Decimal(0)
        else:
            digits = digits * 10 + Decimal(WORDS["number"].get(part, part))
    return total + group + digits
