"""Find where a passage gives an argument's value, in any usual spelling."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from ..values import CURRENCY_SIGNS, Value, convert, currency_of, fold
from .arguments import Argument
from .passages import Mention, Passage, squeeze
from .schema import Scalar
from .step import Step
from .vocabulary import (
    WORD,
    WORDS,
    codes_of_city,
    is_short_for,
    name_words,
    names_of_code,
    sense,
    senses,
    senses_of,
    singular,
)

_MOST_MENTIONS = 50
_KEY_REACH = 60
_LONGEST_RESPACED = 60
#: A number this large, or with a fraction, is unlikely to stand in a result by chance.
_DISTINCTIVE = 100
_BARE_RESULT = 40
#: A later ordinal than this is a day of the month, and no place in a list.
_LONGEST_LIST = 6
_KEY = re.compile(r"[\"']([^\"'\n]{1,60})[\"']: ?[\[\"']*$")
_ENTRY = re.compile(r"^ *\d\d?[.)] \S", re.MULTILINE)
_SPACING = " -_#()+"
_MONEY = senses_of(word for word, kind in WORDS.kinds.items() if kind == "sum")


def find(argument: Argument, passage: Passage, step: Step, others: set[str]) -> list[Mention]:
    """Each mention of `argument`. `others` are the terms of the call's other arguments."""
    match argument.kind:
        case "identifier":
            return find_identifier(argument, passage, exact=step.stakes != "harmless")
        case "sum" | "number":
            return _find_number(argument, passage, others)
        case "date" | "time":
            return _find_moment(argument, passage)
        case "choice":
            return find_member(argument, argument.value, passage, in_part=True)
        case "name":
            return _find_name(argument, passage, exact=step.stakes == "irreversible")
        case "text":
            return literal(argument.folded, passage)
    return []


def literal(folded: str, passage: Passage, joiners: str = "") -> list[Mention]:
    """Where `folded` stands whole. Any of `joiners` beside it may tie it to a longer name."""
    found: list[Mention] = []
    at = passage.folded.find(folded) if folded else -1
    while at >= 0 and len(found) < _MOST_MENTIONS:
        if _stands_whole(passage.folded, at, at + len(folded), joiners):
            found.append(Mention(passage, at, at + len(folded)))
        at = passage.folded.find(folded, at + len(folded))
    return found


def _stands_whole(text: str, start: int, end: int, joiners: str) -> bool:
    def joins(edge: str, near: str, far: str, marks: str) -> bool:
        if _is_latin(near):
            return _is_latin(edge) or bool(joiners)
        in_a_number = near in (",", ":") and edge.isdigit() and far.isdigit() and bool(joiners)
        return in_a_number or (near != "" and near in marks and _is_latin(far))

    before, earlier = text[max(start - 1, 0) : start], text[max(start - 2, 0) : max(start - 1, 0)]
    if earlier == "\\" and before in "nrt":  # A line break, as JSON writes it.
        before = ""
    if joiners and before and before in CURRENCY_SIGNS:
        return False
    return not joins(text[start], before, earlier, joiners.replace("/", "")) and not joins(
        text[end - 1], text[end : end + 1], text[end + 1 : end + 2], joiners
    )


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()


def find_identifier(argument: Argument, passage: Passage, *, exact: bool) -> list[Mention]:
    """Only letter case and spacing may differ."""
    wanted = argument.folded.removeprefix("#").removesuffix("/") or argument.folded
    joiners = "-_.@/" if exact else "."
    if found := literal(wanted, passage, joiners):
        return found
    if passage.role == "tool":
        return []
    if (plain := squeeze(wanted)) and len(plain) <= _LONGEST_RESPACED and plain in passage.squeezed:
        found = list(_respaced(wanted, passage, joiners))
    elif (bare := re.sub("^https?://", "", wanted)) != wanted:
        found = literal(bare, passage, joiners)
    if found or not plain.isdecimal() or len(plain) > _LONGEST_RESPACED:
        return found
    return _of(passage, (value for value in passage.values if _spells(value, wanted, plain)))


def _spells(value: Value, wanted: str, digits: str) -> bool:
    """A number in words, or a telephone number with or without its country's code."""
    if value.kind == "phone":
        shorter, longer = sorted((str(value.normal).lstrip("0"), digits.lstrip("0")), key=len)
        return longer.endswith(shorter) and len(longer) - len(shorter) <= 3
    return value.kind == "number" and str(value.normal) == wanted


def _respaced(wanted: str, passage: Passage, joiners: str) -> Iterator[Mention]:
    """A separator may be added, dropped or written as a space, but not become another."""
    if "@" in wanted or "/" in wanted:
        return
    pattern = ""
    for gap, character in re.findall(rf"([{re.escape(_SPACING)}]*)(.)", wanted.strip(_SPACING)):
        if pattern:
            pattern += f"[ (){re.escape(gap)}]{{0,3}}" if gap.strip() else "[-_() ]{0,2}"
        pattern += re.escape(character)
    for match in re.finditer(pattern or "(?!)", passage.folded):
        if _stands_whole(passage.folded, *match.span(), joiners):
            yield Mention(passage, *match.span())


def _of(passage: Passage, values: Iterable[Value]) -> list[Mention]:
    return [Mention(passage, value.start, value.end) for value in values]


def _find_number(argument: Argument, passage: Passage, others: set[str]) -> list[Mention]:
    if (amount := argument.amount) is None:
        return []
    if passage.role in ("tool", "system"):
        found = (
            m
            for form in _forms(amount)
            for m in literal(form, passage, "-_./") or _priced(form, passage)
        )
        return [mention for mention in found if _is_labelled(argument, mention, amount)]
    return _of(
        passage,
        (
            value
            for value in passage.values
            if _equals(argument, value) and could_fill(argument, value, passage, others)
        ),
    )


def _forms(amount: Decimal) -> set[str]:
    if abs(amount.adjusted()) > 20:
        return set()
    forms = {f"{amount.normalize():f}", f"{amount.normalize():,f}"}
    return forms | {
        form
        for n in (1, 2)
        for form in (f"{amount:.{n}f}", f"{amount:,.{n}f}")
        if Decimal(form.replace(",", "")) == amount
    }


def _priced(form: str, passage: Passage) -> list[Mention]:
    """Where a number follows a currency's sign."""
    signs = (sign for sign in CURRENCY_SIGNS if sign in passage.folded)
    return [mention for sign in signs for mention in literal(sign + form, passage, "-_.")]


def _equals(argument: Argument, value: Value) -> bool:
    own = argument.read
    if own and own.kind == value.kind == "quantity":
        return convert(value.amounts[0], value.unit, own.unit) == argument.amount
    return argument.amount in value.amounts


def could_fill(argument: Argument, value: Value, passage: Passage, others: set[str]) -> bool:
    """Whether a number is of the argument's sort. "2 bags" is no sum, and no count of seats."""
    mention = Mention(passage, value.start, value.end)
    if value.kind == "money":
        counts = argument.is_named("counting") or not argument.terms.isdisjoint(("person", "bag"))
        is_label = isinstance(argument.value, str)
        is_money = not argument.described.isdisjoint(_MONEY)
        return argument.kind == "sum" or is_money or not (counts or is_label)
    counts_steps = mention.words_before(1) == ["all"] and not mention.words_after(1)
    if counts_steps or _numbers_an_entry(mention):  # "Go ahead with all three."
        return False
    counted = set(takewhile(bool, map(sense, mention.words_after(2))))
    counted = counted if value.kind == "number" else set()
    if counted & others - argument.described and not counted & argument.described:
        return False
    if argument.kind != "sum":
        return True
    labelled = senses_of(mention.words_before(1)) & others - argument.described
    is_measure = value.kind == "quantity" and not others.isdisjoint(("unit", "portion"))
    return (value.kind == "number" or is_measure) and not labelled


def _numbers_an_entry(mention: Mention) -> bool:
    """As in "2. Economy", in a turn of several lines or of the assistant's."""
    passage = mention.passage
    is_list = passage.role == "assistant" or len(_ENTRY.findall(passage.text)) > 1
    return is_list and mention.sentence.text.strip(" \n*#.)") == mention.text


def _is_labelled(argument: Argument, mention: Mention, amount: Decimal) -> bool:
    """Whether a number in a result or a system prompt is there as this kind of thing."""
    text = mention.passage.text
    if len(text) <= _BARE_RESULT:
        return True
    label = key_of(mention) or {
        *senses_of(mention.words_before(4)),
        *senses_of(mention.words_after(3)),
    }
    if argument.kind == "sum" and (label & _MONEY or mention.text[0] in CURRENCY_SIGNS):
        return True
    is_quoted = text[mention.start - 1 : mention.start] == '"'
    distinctive = amount >= _DISTINCTIVE or amount != amount.to_integral_value()
    return bool(label & argument.terms) or (
        distinctive and not (is_quoted and argument.kind == "sum")
    )


def key_of(mention: Mention) -> set[str]:
    """What the key says under which a value stands in JSON."""
    key = _KEY.search(mention.passage.text, max(mention.start - _KEY_REACH, 0), mention.start)
    return senses_of(name_words(key[1])) if key else set()


def _find_moment(argument: Argument, passage: Passage) -> list[Mention]:
    own = argument.read
    assert own
    if passage.role == "tool":
        minutes = own.normal if isinstance(own.normal, int) else None
        forms = [f"{minutes // 60:02}:{minutes % 60:02}"] if minutes is not None else []
        for form in (*forms, *(str(day.to_date()) for day in own.days), argument.folded):
            if (at := passage.folded.find(form)) >= 0 and not passage.folded[at - 1 : at].isdigit():
                return [Mention(passage, at, at + len(form))]
        if own.days and not re.search(rf"\b0?{own.days[0].day}(?:\D|$)", passage.folded):
            return []
    return _of(passage, (value for value in passage.values if _is_moment(own, value, passage)))


def _is_moment(own: Value, said: Value, passage: Passage) -> bool:
    if own.kind == "time" and said.kind == "number":  # "At 7."
        hour = int(own.readings[0]) / 60  # type: ignore[arg-type]
        led = Mention(passage, said.start, said.end).words_before(1)
        in_range = "-" in (passage.text[said.start - 1 : said.start], passage.text[said.end :][:1])
        is_hour = in_range or led in (["at"], ["to"], ["from"], ["for"], ["until"], ["around"], [])
        return is_hour and said.normal in (hour, hour - 12)
    if said.kind == "ordinal":
        return any(day.day == said.normal for day in own.days) and _is_a_day(said, passage)
    if said.kind != own.kind or not own.agrees(said):
        return False
    if not own.days or not (day := own.days[0].to_date()):
        return True
    return any(_is_near(day, d.year, d.month, d.day, passage.today) for d in said.days)


def days_alone(turn: Passage) -> dict[int, Mention]:
    """The days of a month that a turn gives without the month: "the 22nd"."""
    found = {}
    for value in turn.values:
        if value.days and not value.days[0].month and (day := value.days[0].day):
            found[day] = Mention(turn, value.start, value.end)
        elif value.kind == "ordinal" and _is_a_day(value, turn):
            found[int(value.amounts[0])] = Mention(turn, value.start, value.end)
    return found


def _is_a_day(ordinal: Value, turn: Passage) -> bool:
    """As in "on the third" and "the twentieth", but not "the second flight" or "the first one"."""
    words = Mention(turn, ordinal.start, ordinal.end)
    if (after := words.words_after(1)) == ["one"]:
        return False
    if ordinal.text[0].isdigit():
        return True
    is_led = " ".join(words.words_before(2)) in WORDS.before_a_day
    return not senses_of(after) and (is_led or ordinal.amounts[0] > _LONGEST_LIST)


def _is_near(
    day: date, year: int | None, month: int | None, of_month: int | None, today: date | None
) -> bool:
    """What a date leaves unsaid must be near today. A month alone gives its first or last day."""
    if month and not of_month and 1 < day.day < 28:
        return False
    if year or today is None:
        return True
    return abs((day - today).days) <= (366 if month else 92)


def find_member(
    argument: Argument, member: Scalar, passage: Passage, *, in_part: bool = False
) -> list[Mention]:
    """Where a passage names one member of an enumeration; if `in_part`, by any word of its own."""
    written = fold(str(member))
    if passage.role == "tool":
        found = literal(written, passage, "_")
        return [m for m in found if passage.text[m.end : m.end + 2] != '":']  # A key is no choice.
    spoken = _spoken(member)
    ways = [*WORDS.meanings.get(spoken, "").split("|"), *names_of_code(spoken)]
    rivals = [_spoken(other) for other in argument.field.members if other != member]
    found = _phrase(spoken, passage) if senses(spoken) and len(spoken) > 1 else []
    if " " in spoken and len(senses(spoken)) == 1:  # "The way home" is not "one way".
        found = [
            m
            for form in (spoken, spoken.replace(" ", "-"), written)
            for m in literal(form, passage)
        ]
    if not found and (len(spoken) < 3 or not senses(spoken)):
        found = [m for m in literal(written, passage, "'") if m.text == str(member) != "I"]
    if longer := [m for rival in rivals if spoken in rival for m in _phrase(rival, passage)]:
        found = [mention for mention in found if not any(map(mention.overlaps, longer))]
    found = [m for m in found if not _opens_a_compound(m)]
    found += (mention for way in ways for mention in literal(way, passage))
    if code := currency_of(spoken):
        found += _of(passage, (value for value in passage.values if value.unit == code))
    if found or not in_part:
        return found
    own = senses(spoken) - senses(" ".join(rivals))
    near = {said for word in own for said in passage.senses if is_short_for(said, word)}
    return [m for m in passage.where(near | own) if not _opens_a_compound(m)]


def _opens_a_compound(words: Mention) -> bool:
    return " ".join([words.folded, *words.words_after(1)]) in WORDS.compounds


@lru_cache(maxsize=4096, typed=True)
def _spoken(member: Scalar) -> str:
    text = str(member)
    words = name_words(text) if text.isalpha() else WORD.findall(fold(text).replace("_", " "))
    return fold(" ".join(words))


def _phrase(folded: str, passage: Passage, slack: int = 0) -> list[Mention]:
    """Where the words of `folded` stand together, in any order and any form."""
    wanted = senses(folded)
    if not wanted or not wanted <= passage.senses:
        return []
    tokens, size = passage.tokens, len(wanted) + slack
    found: list[Mention] = []
    for at, token in enumerate(tokens):
        if token.sense in wanted and (not found or token.start >= found[-1].end):
            run = [t for t in tokens[at : at + size] if t.sense in wanted]
            is_broken = " not " in passage.folded[token.end : run[-1].start] and "not" not in folded
            if len({t.sense for t in run}) == len(wanted) and not is_broken:
                found.append(Mention(passage, token.start, run[-1].end))
    return found


def _find_name(argument: Argument, passage: Passage, *, exact: bool) -> list[Mention]:
    name = argument.folded
    if len(name) < 3 and name.isascii():  # "CA" and "OR", but not "or".
        found = [m for m in literal(name, passage, "'") if m.text == argument.text or sense(name)]
    else:
        found = literal(name, passage)
    if found or passage.role == "tool":
        return found or _listed_words(name, passage)
    found = _by_another_name(name, passage)
    if code := currency_of(name):
        found += _of(passage, (value for value in passage.values if value.unit == code))
        words = (Mention(passage, token.start, token.end) for token in passage.tokens)
        found = found or [word for word in words if currency_of(word.folded) == code]
    place, comma, region = name.partition(",")
    if not found and comma and region.count(" ") <= 4 and not re.search(r"\d", name):
        found = _with_region(place.strip(), region, passage)
        if found or literal(place.strip(), passage):
            return found
    return found or _reworded(name, passage, exact=exact)


def _by_another_name(name: str, passage: Passage) -> list[Mention]:
    """What a code stands for, a city's nickname or its airport's code, or a way of saying it."""
    names = (*names_of_code(name), *WORDS.meanings.get(name.replace("-", " "), "").split("|"))
    codes = (m for code in codes_of_city(name) for m in literal(code, passage) if m.text.isupper())
    return [*(mention for other in names for mention in literal(other, passage)), *codes]


def _with_region(place: str, region: str, passage: Passage) -> list[Mention]:
    """ "Austin" gives "Austin, TX", unless the user put it somewhere else."""

    def is_elsewhere(mention: Mention) -> bool:
        said = re.match(r", ([A-Z]{2})\b", passage.text[mention.end : mention.end + 5])
        own = region.strip()
        return bool(said and len(own) == 2 and said[1].lower() != own)

    found = literal(place, passage) or _by_another_name(place, passage)
    return [mention for mention in found if not is_elsewhere(mention)]


def _reworded(name: str, passage: Passage, *, exact: bool) -> list[Mention]:
    """The same words in another order, number or spacing."""
    plain = squeeze(name)
    if 3 < len(plain) <= _LONGEST_RESPACED and plain in passage.squeezed:
        spaced = re.finditer(r"[\W_]{0,2}".join(map(re.escape, plain)), passage.folded)
        whole = (m.span() for m in spaced if _stands_whole(passage.folded, *m.span(), ""))
        if found := [Mention(passage, *span) for span in whole]:
            return found
    has_digits = bool(re.search(r"\d", name))
    words = {singular(word.removesuffix("'s")) for word in WORD.findall(name) if sense(word)}
    if exact and not has_digits and not words <= passage.words:
        return []
    return _phrase(name, passage, slack=12 if has_digits else 0 if exact else 3)


def _listed_words(name: str, passage: Passage) -> list[Mention]:
    """A name that a result has in pieces: a first and a last name, or the lines of an address."""
    words = [word for word in WORD.findall(name) if sense(word)]
    if len(words) < 2 or not all(word in passage.folded for word in words):
        return []
    return _phrase(name, passage, slack=2 * len(words))
