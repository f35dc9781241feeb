"""A program's missing value, where a record's id or an amount should be: "order undefined"."""

from ..sheet import Sheet
from .message import Message
from .words import Cues, Nouns

_NULLS = frozenset(Cues.null)
_BEFORE_VALUE = frozenset((*Nouns.instance, *Nouns.person, "id", "#", "$", "for", "to", "at", "of"))


def check_nulls(message: Message, sheet: Sheet) -> None:
    for at, clause in message.each(_NULLS):
        before, after = message.word(at - 1, clause), message.noun_phrase(at + 1, clause).noun
        is_figure = message.words[at] == "nan"
        stands_alone = not after or is_figure or after + "s" in Nouns.currency
        is_meant = sheet.material or (
            before in ("to", "for") and not after and message.has(Cues.about_null)
        )
        takes_value = before in _BEFORE_VALUE or (
            at + 1 == clause.end
            and at > 2
            and message.is_noun(at - 1)
            and not message.has(Cues.about_null)
        )
        if clause.mood != "statement" and takes_value and stands_alone and not is_meant:
            sheet.ask("text.placeholder", message.spans[at], "placeholder", "placeholder")
