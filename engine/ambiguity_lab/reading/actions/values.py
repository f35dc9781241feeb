"""Recognise the value of an action's parameter in a piece of text."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from .declared import Action, Parameter
from .triggers import blank
from .words import LETTER, any_of, compiled, phrases, words_of

_LEAD_CHARACTERS = 60

_START = rf"(?<!{LETTER})(?<![\d_])"
_DIGITS = rf"{_START}(?<![-−])(?<!\d[.,])\d{{1,15}}+(?:[.,]\d{{1,3}}){{0,5}}+"
_SPELLED = rf"{words_of('number')}(?:[- ]{words_of('number')}){{0,4}}"
_NUMBER = rf"(?:{_DIGITS}(?!\d)|{_SPELLED})"
_CURRENCY = rf"(?:[$€£¥￥₹]|{words_of('currency')})"
_MONTH = words_of("month")
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)?(?!\d)"

#: Values that speak for themselves, wherever they stand.
_EVIDENT = {
    "money": compiled(
        rf"(?<![-−]){_CURRENCY} ?\d{{1,15}}(?:[.,]\d{{1,3}}){{0,5}}"
        rf"|{_NUMBER} ?{_CURRENCY}(?! ?\d)|{_START}(?<![-−.])\d{{1,9}}\.\d\d(?!\.?\d)"
    ),
    "date": compiled(
        rf"{_START}(?:\d{{4}}-\d\d-\d\d|\d{{1,4}}/\d{{1,2}}(?:/\d{{1,4}})?)(?![\d-])"
        rf"|(?:{_MONTH}\.? {_ORDINAL}|{_START}{_ORDINAL} (?:of )?{_MONTH})(?:,? \d{{4}})?"
        rf"|(?:\d{{4}}年)?\d{{1,2}}月\d{{1,2}}日|(?:next |this |last )?{words_of('day')}"
    ),
    "email": re.compile(r"(?a)(?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"),
}
#: Values that need a cue before them, or a question that they answer.
_BARE = {
    "money": compiled(rf"{_NUMBER}(?!{LETTER})"),
    "number": compiled(rf"{_NUMBER}(?!{LETTER})"),
    "identifier": re.compile(
        r"(?<![A-Za-z\d_-])(?=[A-Za-z_-]{0,40}\d)[A-Za-z\d]{1,64}+(?:[-_][A-Za-z\d]{1,64}+){0,8}"
    ),
}
_MEASURE = compiled(rf"{_NUMBER} ?{words_of('unit')}")
_FREE_TEXT = re.compile(r"[^\s:][^.,;!?\n。、]{0,200}")
_DENIAL = compiled(r"\b(?:not|isn't|wasn't)\s+(?:\w+\s+){0,2}#?$")
_LIST_JOINT = compiled(r",?\s*(?:and|or|&|と|か)\s*#?")
_COUNTED = compiled(rf" (?!{words_of('filler')}){LETTER}")
_LABEL = compiled(r"(?:#|\b(?:number|no\.|id))\s*$")


class Value(NamedTuple):
    text: str
    start: int
    end: int


def find_values(parameter: Parameter, text: str) -> list[Value]:
    """The distinct values that `text` states outright, in order."""
    found = [*_choices(parameter, text), *_shaped(parameter, text, cued=True)]
    if evident := _EVIDENT.get(parameter.type):
        found += (Value(match[0], *match.span()) for match in evident.finditer(text))
    return _distinct(found, text)


def read_answer(action: Action, parameter: Parameter, answer: str, *, asked: bool) -> str | None:
    """The one value in `answer`, or "". None where any text might do."""
    if asked and parameter.is_free_text:
        return None
    values = find_values(parameter, answer)
    if asked and not values:
        # What is plainly another parameter's is not this one's: "order 4472" is no amount.
        others = [p for p in action.parameters if p.after or p.type in _EVIDENT]
        answer = blank(answer, [(v.start, v.end) for p in others for v in find_values(p, answer)])
        bare = _shaped(parameter, answer, cued=False)
        values = _distinct(
            [v for v in bare if parameter.pattern or _stands_alone(v, answer)], answer
        )
    if asked and not values and parameter.pattern:  # The pattern may hold its own cue.
        values = find_values(parameter, f"{parameter.name} {answer}")
    return values[0].text if len(values) == 1 else ""


def _stands_alone(value: Value, answer: str) -> bool:
    """Whether a bare value is not a count or a pronoun: "2 lamps", "the blue one"."""
    if value.text.lower() == "one" and value.start:
        return False
    return not _COUNTED.match(answer, value.end)


def _distinct(found: list[Value], text: str) -> list[Value]:
    distinct: dict[str, Value] = {}
    reached = 0
    for value in sorted(found, key=lambda value: (value.start, -value.end)):
        if value.start >= reached and not _DENIAL.search(_lead(text, value.start)):
            distinct.setdefault(value.text.casefold(), value)
        reached = max(reached, value.end)
    return list(distinct.values())


def _lead(text: str, position: int) -> str:
    return text[max(position - _LEAD_CHARACTERS, 0) : position]


def _choices(parameter: Parameter, text: str) -> Iterator[Value]:
    choices = parameter.choices
    for choice in choices:
        wordings = choices[choice] if isinstance(choices, Mapping) else ()
        for match in phrases((choice, *wordings)).finditer(text):
            yield Value(choice, *match.span())


def _shaped(parameter: Parameter, text: str, *, cued: bool) -> Iterator[Value]:
    """The values of the parameter's shape; if `cued`, only those that its cues announce."""
    cues = tuple(parameter.after)
    if parameter.is_free_text:
        for cue in _cue(cues).finditer(text) if cues else ():
            if match := _FREE_TEXT.match(text, cue.end()):
                yield Value(match[0].rstrip(), *match.span())
    elif not cued or (not cues and parameter.type != "money"):
        yield from _bare(parameter, text)
    elif cues and (announced := {cue.end() for cue in _cue(cues).finditer(text)}):
        for value in _bare(parameter, text):
            if value.start in announced:
                yield value
                if joint := _LIST_JOINT.match(text, value.end):
                    announced.add(joint.end())


def _bare(parameter: Parameter, text: str) -> Iterator[Value]:
    if parameter.pattern:
        for match in re.finditer(parameter.pattern, text, re.IGNORECASE):
            if value := match[1 if match.re.groups else 0]:
                yield Value(value, *match.span())
    elif shape := _BARE.get(parameter.type):
        others = [*_EVIDENT.values(), *([] if parameter.type == "number" else [_MEASURE])]
        taken = {i for other in others for m in other.finditer(text) for i in range(*m.span())}
        for match in shape.finditer(text):
            labelled = parameter.type == "money" and _LABEL.search(_lead(text, match.start()))
            if match.start() not in taken and not labelled:
                yield Value(match[0], *match.span())


@lru_cache(maxsize=1024)
def _cue(cues: tuple[str, ...]) -> re.Pattern[str]:
    space = r"[\s:：#=]{0,4}"
    return compiled(rf"{any_of(cues)}{space}(?:{words_of('link')}\.?{space}){{0,3}}")
