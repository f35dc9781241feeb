"""A term that is made rough by its ending: "7ish", "new-ish"."""

from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.message import Message


def check_rough_word(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.has_gap():
        return
    if rough := message.each(frozenset(filter(Shapes.rough.search, message.vocabulary))):
        at, _ = rough[0]
        sheet.ask("rough_word", message.spans[at], "detail", "more_exact")
