"""Whether a conversation holds what a detail of an irreversible step points at."""

import re

from ..dialogue.choices import stems
from ..dialogue.history import History
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from ..values import find_values, has_sum
from .parse.message import Message
from .things import suits
from .words import (
    FUNCTION_WORDS,
    KNOWN,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
    verb_base,
)

_CHARACTERS_PARSED = 600
_NUMBER_OR_ADDRESS = re.compile(r"\d|\w@\w")
_BEFORE_PLACES = ("in", "on", "at", "through", "via")
_SUMS = frozenset((*Nouns.money, "amount", "total", "figure"))


def bears_out(history: History, words: list[str], order: str) -> bool:
    """Whether the talk has something of the kind that "that guy" or "the same amount" needs."""
    said = set(map(singular, words))
    if any(word in Nouns.person or Grammar.pronoun.get(word) == "person" for word in said):
        return speaks_of_someone(history)
    if not _SUMS.isdisjoint(said):
        return has_sum(history.text) or any(map(str.isdigit, history.scene.text))
    if not Grammar.time.keys().isdisjoint(said):
        return any(value.kind in ("date", "time") for value in find_values(history.text))
    if not Cues.stand_in.keys().isdisjoint(words) or FUNCTION_WORDS.issuperset(words):
        return bool(history.scene.things) or is_related(history, order)
    return is_related(history, " ".join(words))


def is_related(history: History, text: str) -> bool:
    """Whether the talk shares a word with `text`, or has just named or offered something."""
    if history.latest is None:
        return False
    if history.standing.kind not in ("nothing", "done"):
        return True
    is_shared = bool(stems(text, "en") & stems(history.text, "en"))
    talk = history.scene.text[-_CHARACTERS_PARSED:]
    return is_shared or bool(_names(_parsed(talk))) or bool(_NUMBER_OR_ADDRESS.search(talk))


def may_bear_on(history: History, text: str) -> bool:
    """Whether the talk could fill in what `text` leaves out, as any of the user's affairs can."""
    return is_related(history, text) or (history.latest is not None and _is_personal(history))


def _is_personal(history: History) -> bool:
    return has("en", "personal", units(history.scene.text.partition("\n")[0]))


def speaks_of_someone(history: History) -> bool:
    said = _parsed(history.text[-_CHARACTERS_PARSED:])
    if said.names and _is_personal(history):
        return True
    is_hinted = said.has(("who",)) or "person" in map(Grammar.pronoun.get, said.vocabulary)
    return is_hinted or bool(people(said.text))


def people(talk: str) -> list[str]:
    """Who an exchange is about. A name counts only beside something to send or to pay."""
    said = _parsed(talk[-_CHARACTERS_PARSED:])
    has_business = suits("send", said.words) or suits("pay", said.words) or has_sum(said.text)
    has_business = has_business or Shapes.file_name.search(said.text) is not None
    addresses = [at for at, word in enumerate(said.words) if "@" in word[1:]]
    roles = [at for at in said.nouns() if singular(said.words[at]) in Nouns.person]
    # After "in" or "on", a name is that of a place or a service.
    names = [at for at in _names(said) if said.words[at - 1] not in _BEFORE_PLACES]
    found = addresses or (names if has_business else []) or roles
    return list(dict.fromkeys(said.text[slice(*said.spans[at])] for at in found))


def _parsed(talk: str) -> Message:
    return Message.of(talk.replace("\n", ". "))


def _names(said: Message) -> list[int]:
    # A name that opens a sentence shows no capital of its own.
    openers = [c.head for c in said.clauses if c.mood == "statement" and _is_name(said, c.head)]
    return [*openers, *said.names]


def _is_name(said: Message, at: int) -> bool:
    word, verb = said.words[at], "".join(said.words[at + 1 : at + 2])
    is_subject = verb in Verbs.past or (verb.endswith("ed") and verb_base(verb) is not None)
    return is_subject and word not in KNOWN and word.isalpha() and not is_plural(word)
