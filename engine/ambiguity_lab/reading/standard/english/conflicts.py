"""Instructions that contradict themselves."""

from collections.abc import Iterator

from ..bounds import Bound, check_bounds, conflict
from ..sheet import Sheet
from .clauses import Clause
from .message import Message
from .tokens import NUMBER, QUOTE
from .words import FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, singular, verb_base

_BOUNDS = frozenset((*Cues.at_least, *Cues.at_most, "exactly"))
_PER_PART = frozenset("each every per another second other or if".split())
_NEGATORS = frozenset((*Grammar.negator, "no"))
_OPPOSED = frozenset(Cues.opposite)
#: Words too light to be what a prohibition is about.
_LIGHT = frozenset("go get use make make sure ensure include have let put any do anything".split())
_MOST_CLAUSES = 8


def check_conflicts(message: Message, sheet: Sheet) -> None:
    if not _BOUNDS.isdisjoint(message.vocabulary):
        check_bounds(sheet, _bounds(message))
    if message.commands and len(message.clauses) <= _MOST_CLAUSES and not sheet.has_gap("priority"):
        _check_prohibitions(message, sheet)
        _check_opposites(message, sheet)


def _bounds(message: Message) -> Iterator[Bound]:
    words = message.words
    for at, clause in message.each(_BOUNDS):
        amount = _amount(message, at + 1, clause)
        around = words[clause.start : clause.end]
        if amount is None or not _PER_PART.isdisjoint(around) or clause.mood == "question":
            continue
        figure = words[at + 1]
        unit = figure[0] if figure[0] in "$€£¥" else singular(message.word(at + 2, clause) or "-")
        is_floor = (words[at] in Cues.at_least) != (
            clause.negated or "not" in words[clause.start : at]
        )
        span = message.span(at, min(at + 3 - (len(unit) == 1), clause.end))
        if unit not in FUNCTION_WORDS and unit not in ("-", "time"):
            side = "exactly" if words[at] == "exactly" else "at_least" if is_floor else "at_most"
            yield Bound(side, amount, unit, span)  # type: ignore[arg-type]


def _amount(message: Message, at: int, clause: Clause) -> float | None:
    word = message.word(at, clause)
    figure = (
        Grammar.number.get(word, "1" if word == "one" else word).lstrip("$€£¥").replace(",", "")
    )
    return (
        float(figure)
        if figure.isascii() and figure.replace(".", "", 1).isdigit() and len(figure) < 16
        else None
    )


def _check_prohibitions(message: Message, sheet: Sheet) -> None:
    """Flag a clause that forbids just what another one orders."""
    for clause in message.clauses:
        forbidden = _forbidden(message, clause)
        if not forbidden:
            continue
        for order in message.commands:
            if order is clause or _forbidden(message, order):
                continue
            ordered = _content(message, order.head, order.end)
            is_all_ordered = forbidden <= ordered or (
                forbidden - {"change"} <= ordered - {"change"}
                and "change" in forbidden
                and len(forbidden) > 1
                and order.verb in Verbs.alter
            )
            if is_all_ordered:
                conflict(
                    sheet,
                    *sorted(
                        message.span(
                            c.start + (message.words[c.start] in Grammar.coordinator), c.end
                        )
                        for c in (order, clause)
                    ),
                )
                return


def _forbidden(message: Message, clause: Clause) -> set[str]:
    """The content words of what a clause rules out, if it rules anything out."""
    words = message.words[clause.start : clause.end]
    if clause.verb in Cues.keep and not clause.negated:
        content = _content(message, clause.head + 1, clause.end) - set(Cues.unchanged)
        is_frozen = any(word in Cues.unchanged for word in words)
        return content | {"change" if is_frozen else "delete"} if content else set()
    is_rule = clause.verb or not {"must", "should", "can"}.isdisjoint(words)
    if not is_rule or not {"if", "other", "else", "yet", "until", "unless", "before"}.isdisjoint(
        words
    ):
        return set()
    negator = next((at for at, word in enumerate(words, clause.start) if word in _NEGATORS), None)
    if negator is None or (clause.verb and not clause.negated and clause.verb not in _LIGHT):
        return set()
    return _content(message, clause.start, clause.end)


def _content(message: Message, start: int, end: int) -> set[str]:
    stems = set()
    for at in range(start, end):
        word = message.words[at]
        if word == QUOTE:
            word = message.text[slice(*message.spans[at])]
        elif word in FUNCTION_WORDS or not (word[0].isalnum() or message.shapes[at] >= NUMBER):
            continue
        stem = word if message.shapes[at] else verb_base(word) or singular(word)
        stems.add(Cues.alike.get(word) or Cues.alike.get(stem, stem))
    return stems - _LIGHT


def _check_opposites(message: Message, sheet: Sheet) -> None:
    """Flag a request for both of two things that exclude each other."""
    words = message.words
    if not message.vocabulary.isdisjoint(
        ("or", "versus", "from", "into", "between", "both", "two", "not", "no", "one")
    ):
        return
    for at, clause in message.each(_OPPOSED):
        if (opposite := Cues.opposite[words[at]]) in message.vocabulary:
            other = words.index(opposite)
            if not clause.start <= other < clause.end:
                conflict(sheet, *sorted((message.spans[at], message.spans[other])))
                return
    if "only" in message.vocabulary or "entirely" in message.vocabulary:
        languages = [
            at
            for at, word in enumerate(words)
            if word in Nouns.language and "in" in words[max(0, at - 2) : at]
        ]
        if len({words[at] for at in languages}) > 1:
            conflict(sheet, message.spans[languages[0]], message.spans[languages[-1]])
