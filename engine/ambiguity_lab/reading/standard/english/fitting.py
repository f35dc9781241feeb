"""Which earlier turn, if any, holds something that an English expression could stand for."""

from ....conversation import Turn
from ..history import History
from .message import Message
from .words import Grammar, Nouns, is_plural

_CHARACTERS_PARSED = 600


def turn_for_pronoun(history: History, kind: str) -> Turn | None:
    """The last turn, if the conversation holds anything of the pronoun's kind."""
    if history.latest is None or kind == "thing" or history.workspace:
        return history.latest
    text = history.text[-_CHARACTERS_PARSED:]
    said = Message.of(text)
    if kind == "plural" and ("and" in said.vocabulary or history.turns[-1].role == "user"):
        return history.latest
    for at in said.nouns():
        word = said.words[at]
        agrees = is_plural(word) if kind == "plural" else text[said.spans[at][0]].isupper()
        if agrees or word in Nouns.person:
            return history.latest
    is_spoken_of = any(Grammar.pronoun.get(word) == kind for word in said.vocabulary)
    return history.latest if is_spoken_of or history.listed else None


def turn_with(history: History, noun: str) -> Turn | None:
    """The last turn that could hold a thing called `noun`."""
    if not history.turns:
        return None
    if turn := history.mention(noun[:-1] if len(noun) > 4 else noun) or history.handed_in:
        return turn
    if noun in Nouns.abstract or noun in Nouns.reply:
        return history.latest
    if noun in Nouns.material:
        return history.material or history.workspace
    could_hold = noun not in Nouns.instance or history.material or history.figures
    return history.latest if could_hold else None
