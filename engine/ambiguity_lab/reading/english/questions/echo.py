"""Say the user's words back."""

from ..parse.message import Message
from ..words import COMMANDS, DETERMINERS, POINTERS
from .wording import Wording

LONGEST_PHRASE = 7
_NEVER_CAPITALS = DETERMINERS | POINTERS


def turned(message: Message, start: int, end: int) -> str:
    """Tokens `start:end` as the assistant would say them back: "my essay" is "your essay"."""
    if not 0 < end - start <= LONGEST_PHRASE:
        return ""
    said, reached = "", message.spans[start][0]
    for (first, last), word in zip(message.spans[start:end], message.words[start:end], strict=True):
        if first >= reached:  # The two words of "it's" share one span.
            is_lowered = word in _NEVER_CAPITALS or (not said and word in COMMANDS)
            typed = word if is_lowered else message.text[first:last]
            said += " " * (first > reached) + Wording.turned.get(word, typed)
            reached = last
    return said
