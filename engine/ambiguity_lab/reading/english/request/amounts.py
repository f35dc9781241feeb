"""Payments whose size is left to taste."""

from itertools import takewhile

from ...sheet import Sheet
from ...stakes import STEPS
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Cues, Nouns, Verbs, singular
from .fillers import values_of

#: How far past its clause a word on the amount may stand.
_AFTERTHOUGHT = 6


def check_amount(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for clause in message.commands:
        pays = (
            (clause.verb in Verbs.pay and (clause.verb != "settle" or message.order_in(clause)))
            or clause.verb == "sell"
            or (clause.verb in cues and _hands_out_money(message.rest(clause)))
        )
        said = [*takewhile(".".__ne__, message.words[clause.head + 1 : clause.end + _AFTERTHOUGHT])]
        if (
            pays
            and not Cues.vague_amount.keys().isdisjoint(said)
            and not _has_sum(message, clause)
            and not sheet.has_gap("scope")
        ):
            sheet.stakes = "irreversible"
            span = message.span(clause.head + 1, max(clause.end, clause.head + 2))
            verb = clause.verb * (clause.verb in STEPS)  # Not "How much should I bump?"
            sheet.ask("scope.vague", span, "scope", "amount", verb=verb)


def _hands_out_money(rest: list[str]) -> bool:
    """Whether money is the object of a verb such as "give"; not "give me ways to save money"."""
    is_advice = rest[:1] == ["me"] and "to" in rest
    said = rest[: rest.index("to")] if is_advice else rest
    if rest[:1] == ["me"] and "and" in said:  # "Give me rules and some costs"
        said = said[: said.index("and")]
    return any(singular(word) in Nouns.money for word in said)


def _has_sum(message: Message, clause: Clause) -> bool:
    first, second, *_ = *message.rest(clause), "", ""
    if first.isdecimal() and second == "to":
        return True  # "Donate 75 to ..."
    values = values_of(message, clause, "money", "quantity")
    return any(value.kind == "money" or value.unit == "percent" for value in values)
