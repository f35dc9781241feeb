"""When a question about the words in doubt alone would miss the point of the message."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import FUNCTION_WORDS, Grammar, Verbs


def is_aside(message: Message, start: int, clause: Clause) -> bool:
    """Whether the words from `start` are the background, or the very thing that is asked for."""
    if clause.mood == "statement":
        is_setting = message.word(start - 1, clause) in Grammar.preposition
        return is_setting and clause is not message.clauses[-1]
    if message.creation < start and message.words[start - 1 : start + 1] == ["for", "the"]:
        return True
    if message.words[start] in ("the", "that") and _is_sought(message, start, clause):
        return True
    if message.words[start] in ("they", "he", "she") and clause.verb:
        return start > clause.head + 1 and message.is_noun(start - 1)  # "Fix the bug they found"
    return message.words[start] == "it" and _was_spoken_of(message, clause)


def _is_sought(message: Message, start: int, clause: Clause) -> bool:
    """As in "What is the right dose?", which "Which dose?" would only hand back."""
    is_wished = clause.mood == "wish" and start == clause.head + 1
    is_asked = message.is_asked_for(start, clause) and message.words[clause.head] in ("what", "who")
    return is_wished or is_asked


def _was_spoken_of(message: Message, clause: Clause) -> bool:
    """As in "I want to appeal, please write it", where "Write what?" would seem deaf.

    Before a step that cannot be undone, the question still has to name that step.
    """
    if not clause.verb or (message.orders and clause.verb not in Verbs.everyday):
        return False
    earlier = (c for c in message.clauses if c.end <= clause.start and c.mood != "courtesy")
    said = (word for c in earlier for word in message.words[c.head : c.end])
    return any(word.isalpha() and word not in FUNCTION_WORDS for word in said)
