"""Instructions that contradict themselves."""

from collections.abc import Iterator

from ...bounds import Bound, Side, check_bounds, conflict
from ...sheet import Sheet
from ...values import CURRENCY_SIGNS, find_values
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import NUMBER, QUOTE
from ..words import FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, singular, verb_base

_BOUNDS = frozenset((*Cues.at_least, *Cues.at_most, *Cues.exactly))
_CLOCK_BOUNDS = frozenset((*Cues.clock_after, *Cues.clock_before))
_NEGATORS = frozenset((*Grammar.negator, "no", "nobody", "none"))
_OPPOSED = frozenset(Cues.opposite)
_PARTIAL = frozenset(Cues.partial)
_CONFLICTING = _NEGATORS.union(_OPPOSED, Cues.keep, Cues.wholly)
_MOST_CLAUSES = 8


def check_conflicts(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if not message.commands:
        return
    if message.has(_BOUNDS):
        check_bounds(sheet, _bounds(message))
    if message.has(Cues.clock_after) and not message.has(("or", "tomorrow", "next", "except")):
        check_bounds(sheet, _clock_bounds(message))
    if len(message.clauses) > _MOST_CLAUSES or not message.has(_CONFLICTING):
        return
    for check in (_check_prohibitions, _check_opposites, _check_languages):
        if not sheet.has_gap("priority"):
            check(message, sheet)


def _bounds(message: Message) -> Iterator[Bound]:
    words = message.words
    found = message.each(_BOUNDS)
    if len(found) < 2:  # One bound contradicts nothing.
        return
    for at, clause in found:
        amount = _amount(message.word(at + 1, clause))
        is_partial = not _PARTIAL.isdisjoint(words[clause.start : clause.end])
        if amount is None or is_partial:
            continue
        is_sum = words[at + 1][0] in CURRENCY_SIGNS
        unit = words[at + 1][0] if is_sum else singular(message.word(at + 2, clause) or "time")
        is_floor = (words[at] in Cues.at_least) != ("not" in words[clause.start : at])
        side: Side = (
            "exactly" if words[at] in Cues.exactly else "at_least" if is_floor else "at_most"
        )
        if unit not in FUNCTION_WORDS and unit != "time":
            yield Bound(side, amount, Cues.alike.get(unit, unit), message.span(at, at + 3 - is_sum))


def _clock_bounds(message: Message) -> Iterator[Bound]:
    """As in "after 3pm" and "before noon", where at most one day is named."""
    if sum(word.endswith("day") for word in message.vocabulary if len(word) > 5) > 1:
        return
    for at, clause in message.each(_CLOCK_BOUNDS):
        said = find_values(f"{message.word(at + 1, clause)} {message.word(at + 2, clause)}")[:1]
        if (
            said
            and said[0].kind == "time"
            and len(said[0].readings) == 1
            and isinstance(minute := said[0].normal, int)
        ):
            side: Side = "at_least" if message.words[at] in Cues.clock_after else "at_most"
            yield Bound(side, minute, "o'clock", message.span(at, at + 2))


def _amount(word: str) -> float | None:
    whole = (value for value in find_values(word) if value.text == word and value.amounts)
    return next((float(value.amounts[0]) for value in whole), None)


def _check_prohibitions(message: Message, sheet: Sheet) -> None:
    """Flag a clause that forbids just what another one orders."""
    if len(message.clauses) < 2 or not (message.has(_NEGATORS) or message.has(Cues.keep)):
        return
    for clause in message.clauses:
        if not (forbidden := _forbidden(message, clause)):
            continue
        for order in message.commands:
            if order is clause or len(forbidden) > order.end - order.head + 1:
                continue
            ordered = _content(message, order.head, order.end)
            if order.verb in Verbs.alter and len(forbidden) > 1:
                ordered.add("change")
            if forbidden <= ordered and not _forbidden(message, order):
                conflict(sheet, *sorted((message.span_of(order), message.span_of(clause))))
                return


def _forbidden(message: Message, clause: Clause) -> set[str]:
    """The content words of what a clause rules out, if it rules anything out."""
    words = message.words[clause.start : clause.end]
    if (_NEGATORS.isdisjoint(words) and clause.verb not in Cues.keep) or not _PARTIAL.isdisjoint(
        words
    ):
        return set()
    if clause.verb in Cues.keep and not clause.negated:
        kept = _content(message, clause.head + 1, clause.end) - set(Cues.unchanged)
        is_frozen = any(word in Cues.unchanged for word in words)
        return kept | {"change" if is_frozen else "delete"} if kept else set()
    is_rule = clause.negated or clause.verb in Verbs.light or any(w in Grammar.modal for w in words)
    is_bare_ban = clause.mood == "fragment" and "no" in words[:2]
    return _content(message, clause.start, clause.end) if is_rule or is_bare_ban else set()


def _content(message: Message, start: int, end: int) -> set[str]:
    """The words of tokens `start:end` that carry meaning, with like words made one."""
    stems = set()
    for at in range(start, end):
        word = message.words[at]
        if word == QUOTE:
            stems.add(message.text[slice(*message.spans[at])])
        elif message.shapes[at] >= NUMBER or (word[0].isalpha() and word not in FUNCTION_WORDS):
            stem = word if message.shapes[at] else verb_base(word) or singular(word)
            stems.add(Cues.alike.get(word) or Cues.alike.get(stem, stem))
    return stems.difference(Verbs.light)


def _check_opposites(message: Message, sheet: Sheet) -> None:
    """Flag a request for one thing to be both of two that exclude each other."""
    for at, clause in message.each(_OPPOSED):
        for opposite in Cues.opposite[message.words[at]].split("/"):
            for other, other_clause in message.each(frozenset((opposite,))):
                if not message.has(Cues.contrasting) and _share_subject(
                    message, clause, other_clause
                ):
                    conflict(sheet, *sorted((message.spans[at], message.spans[other])))
                return


def _share_subject(message: Message, one: Clause, other: Clause) -> bool:
    """Whether the later of two clauses brings in no thing of its own, by "the" or by name."""
    first, later = (one, other) if one.start <= other.start else (other, one)
    named = {message.words[at] for at in range(later.start, later.end) if message.shapes[at]}
    is_new = "the" in message.words[later.head : later.head + 2]
    return one is other or not (is_new or named.difference(message.words[first.start : first.end]))


def _check_languages(message: Message, sheet: Sheet) -> None:
    """Flag a request to write wholly in one language, and in another."""
    if not message.has(Cues.wholly) or message.has(Cues.contrasting):
        return
    words = message.words
    asked = {
        w: at
        for at, w in enumerate(words)
        if w in Nouns.language and not {"in", "only"}.isdisjoint(words[max(0, at - 2) : at])
    }
    if len(asked) > 1:
        first, second, *_ = asked.values()
        conflict(sheet, message.spans[first], message.spans[second])
