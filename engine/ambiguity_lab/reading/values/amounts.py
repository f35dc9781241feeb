"""Numbers with what they count: money and measures."""

from decimal import Decimal

from .numbers import read_number, read_ordinal
from .value import Hit
from .words import WORDS, fold, lazy, one_of

_SIGNS = one_of(
    word for word, code in WORDS["currency"].items() if not word.isalpha() or word == code.lower()
)
_CURRENCIES = (*WORDS["currency"], *WORDS["subunit"])
_sign = lazy(rf"(-?)({_SIGNS}|rs\b)(?:(?<=rs)\.)? ?(?=[-.\d])")
_currency = lazy(r"[ -]?(?:(<subunit>)|(?:us )?(<currency>))(?!\d)")
_millions = lazy(r"m\b")
_and = lazy(r"(?: and)? ")
_unit = lazy(r"[ -]?(<unit>)(?!')( and a half\b)?")
_counter = lazy(r"<counter>")
_article = lazy(r"(half )?an? (?:(<counted_by_article>)( and a half\b)?|(?=<scale>)(?!grand|k))")
_pair = lazy(r"<pair>")
_pronoun = lazy(r"(?:\b<pointing> (?:[a-z]+ )?|\b(?:last|first|other|which) )$")


def currency_of(word: str) -> str | None:
    """The ISO code of a currency's sign or name."""
    return WORDS["currency"].get(word.lower()) or WORDS["subunit"].get(word.lower())


def names_currency(text: str) -> bool:
    """Whether a currency's sign or name is in `text`, if only inside a word. Any sum has one."""
    return any(map(fold(text).__contains__, _CURRENCIES))


def unit_of(word: str) -> str | None:
    """The name of the unit that `word` spells, as a `Value` has it."""
    return WORDS["unit"].get(word.lower())


def convert(amount: Decimal, unit: str, into: str) -> Decimal | None:
    """`amount` of `unit` in another unit, or None if the two measure different things."""
    (dimension, size, zero), (other, new_size, new_zero) = _size(unit), _size(into)
    return (amount * size + zero - new_zero) / new_size if dimension == other else None


def read_amount(text: str, at: int) -> Hit | None:
    """The sum, measure, ordinal or bare number that starts at `at` of the folded `text`."""
    if sign := _sign().match(text, at):
        return _after_sign(text, sign.end(), WORDS["currency"][sign[2]], bool(sign[1]))
    if place := read_ordinal(text, at):
        return Hit("ordinal", place[1], (Decimal(place[0]),))
    if pair := _pair().match(text, at):
        return _with_unit(text, at, Decimal(2), pair.end())
    share = Decimal(1)
    if article := _article().match(text, at):
        share, at = Decimal("0.5") if article[1] else share, article.end()
        if article[2]:
            return Hit("quantity", at, (share + Decimal("0.5") * bool(article[3]),), article[2])
    elif text[at].isascii() and text.startswith(tuple(WORDS["scale"]), at):
        return None
    if not (found := read_number(text, at)):
        return None
    return _with_unit(text, at, found[0] * share, found[1])


def _after_sign(text: str, at: int, currency: str, negative: bool) -> Hit | None:
    if not (found := read_number(text, at)):
        return None
    amount, end = found
    if millions := _millions().match(text, end):
        amount, end = amount * 1_000_000, millions.end()
    elif (named := _currency().match(text, end)) and (named[2] or "").isalpha():
        currency, end = WORDS["currency"][named[2]], named.end()
    return _money(text[at:end], -amount if negative else amount, end, currency)


def _with_unit(text: str, at: int, amount: Decimal, end: int) -> Hit | None:
    if named := _currency().match(text, end):
        if named[1]:
            return Hit("money", named.end(), (amount / 100,), WORDS["subunit"][named[1]])
        cents, after = _cents(text, named.end())
        return _money(text[at:end], amount + cents, after, WORDS["currency"][named[2]])
    if unit := _unit().match(text, end):
        amount += Decimal("0.5") * bool(unit[2])
        return Hit("quantity", unit.end(), (amount,), WORDS["unit"][unit[1]])
    if not text[at].isascii() and not _counter().match(text, end):
        return None  # A numeral inside a word.
    if text[at:end] == "one" and _pronoun().search(text, max(at - 30, 0), at):
        return None
    return Hit("number", end, (amount,))


def _money(written: str, amount: Decimal, end: int, currency: str) -> Hit:
    """Where a point groups thousands, "1.500" is no sum of one and a half."""
    grouped = currency == "EUR" and len(written.partition(".")[2]) == 3 and written[-3:].isdigit()
    return Hit("money", end, (amount * 1000, amount) if grouped else (amount,), currency)


def _cents(text: str, at: int) -> tuple[Decimal, int]:
    """What "and fifty cents" adds."""
    found = (joint := _and().match(text, at)) and read_number(text, joint.end())
    if found and (named := _currency().match(text, found[1])) and named[1]:
        return found[0] / 100, named.end()
    return Decimal(0), at


def _size(unit: str) -> tuple[str, Decimal, Decimal]:
    dimension, size, *zero = WORDS["size"][unit].split()
    return dimension, Decimal(size), Decimal(zero[0] if zero else 0)
