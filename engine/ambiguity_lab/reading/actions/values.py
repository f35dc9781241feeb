"""Recognise the value of an action's parameter, and tell one that is meant from one in passing."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .. import values as reader
from ..text.negation import is_negated
from .declared import Action, Parameter
from .triggers import blank, clauses, find_trigger, trigger_pattern
from .words import LETTER, any_of, compiled, phrases, words_of

_LEAD_CHARACTERS = 60

#: Values that speak for themselves, and those that need a cue or a question that they answer.
_EVIDENT = {"money": ("money",), "date": ("date",), "email": ("email",)}
_BARE = {
    "money": ("number",),
    "number": ("number", "quantity"),
    "identifier": ("identifier", "number", "phone"),
}
_CENTS = re.compile(r"\d+\.\d\d")
_FREE_TEXT = re.compile(r"[^\s:][^.,;!?\n。、]{0,200}")
_LIST_JOINT = compiled(r"\s*(?:,?\s*(?:and|or|&|と|か)|[,、])\s*#?")
_ALTERNATIVE = compiled(words_of("alternative"))
_FILLER = compiled(words_of("filler"))
_ASIDE = compiled(words_of("aside"))
_OWING = compiled(words_of("owing"))
_COUNTED = compiled(rf" (?!{words_of('filler')}){LETTER}")
_LABEL = compiled(rf"(?:#|{words_of('label')}\.?)\s*$")


class Value(NamedTuple):
    text: str
    start: int
    end: int


def find_values(parameter: Parameter, text: str) -> list[Value]:
    """The distinct values that `text` states outright, in order."""
    found = [*_choices(parameter, text), *_shaped(parameter, text, cued=True)]
    if kinds := _EVIDENT.get(parameter.type):
        found += (
            Value(v.text, v.start, v.end)
            for v in _read(text)
            if v.kind in kinds or (parameter.type == "money" and _CENTS.fullmatch(v.text))
        )
    return _distinct(found, text)


def meant_values(action: Action, parameter: Parameter, text: str) -> list[Value]:
    """The values that `text` gives for the action. A price paid or a date in passing is none.

    A value is meant where a cue announces it, or where its clause asks for the action or says
    nothing else.
    """
    found = find_values(parameter, text)
    if parameter is action.target or parameter.type not in _EVIDENT:
        return found
    cued = {value.start for value in _shaped(parameter, text, cued=True)}
    return [v for v in found if v.start in cued or _is_tied(action, _clause_at(text, v.start))]


def are_all_meant(values: list[Value], text: str) -> bool:
    """Whether several values are joined as "a and b", and are no alternatives."""
    gaps = [text[one.end : other.start] for one, other in pairwise(values)]
    return all(
        len(gap) < 20 and _LIST_JOINT.match(gap) and not _ALTERNATIVE.search(gap) for gap in gaps
    )


def gives_only_values(action: Action, text: str) -> bool:
    """Whether `text` holds nothing but values, the action's own words and filler."""
    spans = [(v.start, v.end) for p in action.parameters for v in find_values(p, text)]
    spans += [(v.start, v.end) for v in _read(text) if v.kind == "number"]
    cues = tuple(cue for p in action.parameters for cue in (p.name, *p.after))
    rest = trigger_pattern(action).sub(" ", blank(text, spans))
    return not any(
        map(str.isalnum, _FILLER.sub("", phrases(cues).sub(" ", rest) if cues else rest))
    )


def read_answer(action: Action, parameter: Parameter, answer: str, *, asked: bool) -> str | None:
    """The value in `answer`, or "". None where any text might do."""
    if asked and parameter.is_free_text:
        return None
    if asked and (lead := _ASIDE.match(answer)):  # "It was $80" is no remark, but the answer.
        answer = answer[lead.end() :]
    values = meant_values(action, parameter, answer)
    if asked and not values:
        # What is plainly another parameter's is not this one's: "order 4472" is no amount.
        others = [p for p in action.parameters if p.after or p.type in _EVIDENT]
        rest = blank(answer, [(v.start, v.end) for p in others for v in find_values(p, answer)])
        bare = [
            v
            for v in _shaped(parameter, rest, cued=False)
            if _stands_alone(action, parameter, v, rest)
        ]
        values = _distinct(bare, rest)
    if asked and not values and parameter.pattern:  # The pattern may hold its own cue.
        values = find_values(parameter, f"{parameter.name} {answer}")
    if len(values) > 1 and not (parameter is action.target and are_all_meant(values, answer)):
        return ""
    return " and ".join(value.text for value in values)


@lru_cache(maxsize=16)
def _read(text: str) -> list[reader.Value]:
    """The values of a text, less any with a minus sign."""
    return [
        v for v in reader.find_values(text) if "-" not in text[max(0, v.start - 1) : v.start + 1]
    ]


def _clause_at(text: str, position: int) -> str:
    start = max(0, position - 200)
    return next(
        (c for end, c in clauses(text[start : position + 200]) if end > position - start), ""
    )


def _is_tied(action: Action, clause: str) -> bool:
    is_asked_for = find_trigger(action, clause, offer=True) or _OWING.search(clause)
    return bool(is_asked_for) or (not _ASIDE.match(clause) and gives_only_values(action, clause))


def _stands_alone(action: Action, parameter: Parameter, value: Value, answer: str) -> bool:
    """Whether a bare value is no count, pronoun or aside: "2 lamps", "the blue one"."""
    if parameter.pattern:
        return True
    if (value.text.lower() == "one" and value.start) or _COUNTED.match(answer, value.end):
        return False
    return gives_only_values(action, _clause_at(answer, value.start)) or (
        not value.text.isdigit() and parameter.type == "identifier"
    )


def _distinct(found: list[Value], text: str) -> list[Value]:
    distinct: dict[str, Value] = {}
    reached = 0
    for value in sorted(found, key=lambda value: (value.start, -value.end)):
        if value.start >= reached and not _is_denied(_lead(text, value.start)):
            distinct.setdefault(value.text.casefold(), value)
        reached = max(reached, value.end)
    return list(distinct.values())


def _is_denied(lead: str) -> bool:
    """As in "not order 4472"; not "I never got order 4471"."""
    words = re.split(r"[,.;:!?]\s", lead)[-1].split()
    return (
        is_negated(" ".join(words[-3:] if "on" in words[-2:] else words[-2:]))
        and not words[-1][0].isdigit()
    )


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
                joint = _LIST_JOINT.match(text, value.end)
                if joint and (joint[0].strip(" ,、") or _goes_on(text, joint.end())):
                    announced.add(joint.end())


def _goes_on(text: str, position: int) -> bool:
    """Whether what follows a comma is the middle of a list: "1, 2 and 3"."""
    return (
        re.match(r"[\w#-]{1,40}(?:, [\w#-]{1,40}){0,20},? (?:and|or) ", text[position:]) is not None
    )


def _bare(parameter: Parameter, text: str) -> Iterator[Value]:
    if parameter.pattern:
        for match in re.finditer(parameter.pattern, text, re.IGNORECASE):
            if value := match[1 if match.re.groups else 0]:
                yield Value(value, *match.span())
        return
    for found in _read(text) if parameter.type in _BARE else ():
        said = found.text.lstrip("#")
        start = found.end - len(said)
        if found.kind not in _BARE[parameter.type]:
            continue
        if parameter.type == "identifier" and (
            not any(map(str.isdigit, said)) or _CENTS.fullmatch(said)
        ):
            continue
        if parameter.type == "number" and found.kind == "quantity":
            said = said.split()[0]
        if not (parameter.type == "money" and _LABEL.search(_lead(text, start))):
            yield Value(said, start, start + len(said))


@lru_cache(maxsize=1024)
def _cue(cues: tuple[str, ...]) -> re.Pattern[str]:
    space = r"""[\s:：#="_]{0,5}"""
    return compiled(rf"{any_of(cues)}{space}(?:{words_of('link')}\.?{space}){{0,3}}")
