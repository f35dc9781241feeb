"""A count that does not follow from the last word on how many there are to be."""

from decimal import Decimal
from typing import NamedTuple

from .arguments import Argument
from .case import Case, Problem
from .derive.figures import head_counts, held_under
from .derive.recount import recount
from .passages import Mention, Passage
from .polarity import is_denied, is_wondering
from .proposals import asks_for_a_yes

_TURNS_BACK = 12
#: As in "two more checked bags".
_MOST_WORDS_BETWEEN = 2
_WITHOUT_A_NUMBER = {"no": 0, "a": 1, "an": 1, "another": 1, "couple": 2, "pair": 2, "both": 2}


class _Count(NamedTuple):
    many: Decimal
    words: Mention


def check_count(case: Case, argument: Argument) -> Problem | None:
    is_total = argument.kind == "number" and argument.is_named("counting")
    if not is_total or case.step.stakes == "harmless" or "[" in argument.field.path:
        return None
    for turn in reversed(case.talk.spoken[-_TURNS_BACK:]):
        is_spent = turn.order < case.start and case.talk.users_after(turn)
        if not is_spent and turn.role == "user" and (again := recount(case, argument, turn)):
            if argument.amount in again.totals:
                return None
            if turn is case.talk.users[-1] and turn.order > case.start:
                return Problem("replaced", argument.field, argument.value, again.words)
        if is_spent or case.affirmed(argument, turn):
            return None
        if counts := _counts_in(argument, turn):
            counts = [count for count in counts if not count.words.sentence.has("entitling")]
            counts = [] if any("paid" in count.words.folded for count in counts) else counts
            is_final = counts and _is_final(case, argument, counts)
            if is_final and argument.amount not in _totals(case, argument, counts):
                return Problem("contradicted", argument.field, argument.value, counts[-1].words)
            return None
    return None


def _counts_in(argument: Argument, turn: Passage) -> list[_Count]:
    """Each "two bags", "a bag" and "no bags"."""
    found = []
    for thing in turn.where(argument.terms):
        before = (v for v in turn.values if thing.sentence.start <= v.start < thing.start)
        number = next(reversed([value for value in before if value.kind == "number"]), None)
        word = next((w for w in reversed(thing.words_before(2)) if w in _WITHOUT_A_NUMBER), None)
        if word in ("a", "an") and not (turn.role == "user" and thing.sentence.has("adjusting")):
            word = None  # "A flexible ticket" may be one for each.
        if number and len(turn.folded[number.end : thing.start].split()) <= _MOST_WORDS_BETWEEN:
            found.append(_Count(number.amounts[0], thing._replace(start=number.start)))
        elif word and (start := turn.folded.rfind(f"{word} ", 0, thing.start)) >= 0:
            found.append(_Count(Decimal(_WITHOUT_A_NUMBER[word]), thing._replace(start=start)))
    return found


def _is_final(case: Case, argument: Argument, counts: list[_Count]) -> bool:
    """Whether their turn says how many there are to be, and the user has let that stand."""
    turn = counts[0].words.passage
    if turn.is_own or (turn.role != "user" and "?" not in turn.text and not asks_for_a_yes(turn)):
        return False
    for user in case.talk.users_after(turn):
        is_recounted = any(value.kind in ("number", "ordinal") for value, _ in case.unused(user))
        if is_recounted or user.amends or user.has("restricting") or user.where(argument.terms):
            return False
    return not any(is_wondering(words) or is_denied(words) for _, words in counts)


def _totals(case: Case, argument: Argument, counts: list[_Count]) -> set[Decimal]:
    """What those counts allow: added up, for each person, or on top of what there is."""
    turn, sentences = counts[0].words.passage, {words.sentence for _, words in counts}
    said = [count.many for count in counts]
    numbers = (value for value in turn.values if value.kind == "number")
    beside = [v.amounts[0] for v in numbers if any(s.start <= v.start < s.end for s in sentences)]
    totals = {*said, sum(said, Decimal(0)), sum(beside, Decimal(0))}
    if any(sentence.has("sharing") for sentence in sentences):
        totals |= {total * heads for total in totals for heads in head_counts(case, argument)}
    bases = {Decimal(0)}
    if is_more := any(s.has("adjusting") or s.has("addition") for s in sentences):
        earlier = (t for t in case.talk.spoken[-_TURNS_BACK:] if t.order < turn.order)
        bases.update(count.many for before in earlier for count in _counts_in(argument, before))
    if is_more or turn.role == "user":
        bases |= held_under(case, argument.terms)
    return {abs(base + sign * total) for base in bases for total in totals for sign in (1, -1)}
