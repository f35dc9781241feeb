"""A program's missing value, where a record's id or an amount should be: "order undefined"."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Cues, Nouns

NULLS = frozenset(Cues.null)
_BEFORE_VALUE = frozenset((*Nouns.instance, *Nouns.person, "id", "#", "$", "for", "to", "at", "of"))


def check_nulls(message: Message, sheet: Sheet) -> None:
    if sheet.material or message.has(Cues.templating):
        return
    for at, clause in message.each(NULLS):
        if clause.mood != "statement" and _holds_place(message, at, clause):
            sheet.ask("text.placeholder", message.spans[at], "placeholder", "placeholder")


def _holds_place(message: Message, at: int, clause: Clause) -> bool:
    before, unit = message.word(at - 1, clause), message.noun_phrase(at + 1, clause).noun
    if unit:  # "NaN degrees", but not "a null pointer".
        is_amount = message.words[at] == "nan" or unit in Nouns.currency
        return is_amount and before in _BEFORE_VALUE
    if before in Nouns.person:
        return True
    if message.has(Cues.about_null):
        return before in _BEFORE_VALUE and before not in ("to", "for")
    is_last = at + 1 == clause.end and at > 2
    is_field = "_" in before  # "paid_at nil" is a condition.
    return before in _BEFORE_VALUE or (is_last and message.is_noun(at - 1) and not is_field)
