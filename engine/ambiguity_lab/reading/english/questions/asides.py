"""When a question about the words in doubt alone would miss the point of the message."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import FUNCTION_WORDS, Grammar, Verbs


def is_aside(message: Message, start: int, clause: Clause) -> bool:
    """Whether the words from `start` only give the background, or say whom a text is for."""
    if clause.mood == "statement":
        is_setting = message.word(start - 1, clause) in Grammar.preposition
        return is_setting and clause is not message.clauses[-1]
    if message.creation < start and message.words[start - 1 : start + 1] == ["for", "the"]:
        return True
    return message.words[start] == "it" and _was_spoken_of(message, clause)


def _was_spoken_of(message: Message, clause: Clause) -> bool:
    """As in "I want to appeal, please write it", where "Write what?" would seem deaf.

    Before a step that cannot be undone, the question still has to name that step.
    """
    if not clause.verb or (message.orders and clause.verb not in Verbs.everyday):
        return False
    earlier = (c for c in message.clauses if c.end <= clause.start and c.mood != "courtesy")
    said = (word for c in earlier for word in message.words[c.head : c.end])
    return any(word.isalpha() and word not in FUNCTION_WORDS for word in said)
