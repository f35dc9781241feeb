"""Read one message with the standard rules."""

from collections.abc import Sequence

from .dialogue.history import History
from .dialogue.replies import approve, read_answer, read_stock_reply
from .english import read as english
from .findings import Reading
from .japanese import read as japanese
from .sheet import Sheet
from .text.detection import detect
from .text.phrasebook import opens_with_approval

_READERS = {"en": english.read, "ja": japanese.read}
_LONGEST_FOREIGN_ANSWER = 40


def read(
    text: str, history: History, attachments: Sequence[str], disabled: frozenset[str]
) -> Reading:
    sheet = Sheet(text, detect(text), history, attachments, disabled)
    if read_stock_reply(sheet):
        return sheet.reading()
    if reader := _READERS.get(sheet.language):
        reader(sheet)
    elif opens_with_approval(text, sheet.language):
        approve(sheet, {"go"})
    elif not (
        history.awaits_answer
        and len(text) <= _LONGEST_FOREIGN_ANSWER
        and read_answer(sheet, "phrase")
    ):
        sheet.note("language.unread", sheet.whole)
        return sheet.reading(readable=False)
    return sheet.reading()
