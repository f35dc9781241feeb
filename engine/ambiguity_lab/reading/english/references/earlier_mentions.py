"""Phrases that say outright that they look back: "the previous draft", "the same"."""

from itertools import pairwise

from ....messages import Turn
from ...dialogue.history import History
from ...dialogue.lists import identifiers
from ...dialogue.referents import settle, settle_place
from ...sheet import Sheet
from ...text.layout import Span
from ..parse.clauses import Clause
from ..parse.message import OPENING, Message, NounPhrase
from ..words import (
    DETERMINERS,
    MAKING_VERBS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    is_binding,
    is_plural,
    singular,
)

_OBJECTS = DETERMINERS.union(Grammar.pronoun)
_RECALLABLE = frozenset((*Nouns.material, *Nouns.reply, *Nouns.choice))
#: This far into the description of something to be made, "the previous output" is part of it.
_INSIDE_CREATION = 6


def read_backward(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for at, clause in message.each(cues, before=2 * OPENING):
        is_supplied = sheet.has_passage or (
            sheet.material and message.words[at] not in Cues.outside
        )
        if not (is_supplied or sheet.has_gap("referent", "material")):
            _read_earlier(message, sheet, at, clause)


def _read_earlier(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "the previous report", "the above", "the other one" and "the same"."""
    word, before = message.words[at], message.word(at - 1, clause)
    phrase = message.noun_phrase(at + 1, clause)
    if before not in Grammar.definite and not _stands_bare(message, at, phrase, clause):
        return
    if phrase.noun in Grammar.time or not _looks_back(message, word, phrase, clause):
        return
    end = phrase.end + (not phrase.noun and message.word(phrase.end, clause) in Cues.stand_in)
    span = message.span(max(clause.start, at - 1), end)
    if word == "other":
        _settle_other(message, sheet, span, at)
    elif word in ("former", "latter"):
        if not {"and", "or", "than", "versus"}.isdisjoint(message.words[:at]):
            return
        is_talk = clause.mood == "question" or (
            sheet.stakes != "irreversible" and message.names_something(at + 1)
        )
        if is_talk and sheet.history.latest and not sheet.history.listed:
            settle(sheet, span, sheet.history.latest)
        else:
            settle_place(sheet, span, 1 if word == "former" else -1)
    else:
        noun = phrase.noun or (singular(before) if before in Nouns.material else "")
        has_own = message.is_set_up(clause) or sheet.material or at >= OPENING
        if not has_own or _is_outside(message, at, noun, clause):
            settle(sheet, span, _earlier_turn(sheet.history, noun, word))


def _is_outside(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether the phrase means something that the message's own sentences do not supply."""
    word = message.words[at]
    is_repeated = message.is_introduced(noun, at - 1)
    if not noun or is_repeated or message.makes_something(clause) or message.is_general:
        return False
    if word == "same":
        return noun in Nouns.undertaking
    if word == "above":
        return noun in Nouns.program or noun == "version"
    is_modifier = message.words[at - 1] in Grammar.definite
    return (
        is_modifier and word in Cues.outside and noun not in Nouns.remark and noun not in Nouns.unit
    )


def _stands_bare(message: Message, at: int, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the word looks back with no article: "the text above", "same again", "other one"."""
    word = message.words[at]
    if word in ("same", "other"):
        opens = at == clause.head or message.word(at - 1, clause) in ("what", "any", "some")
        return opens and at < 4 and not message.pins_down(0, message.size)
    has_complement = phrase.end > phrase.start or message.word(at + 1, clause) in _OBJECTS
    follows_noun = at > 0 and (message.is_noun(at - 1) or word == "above")
    return word in ("above", "earlier") and follows_noun and not has_complement


def _looks_back(message: Message, word: str, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the phrase leans on the conversation: "the previous king of Spain" does not."""
    noun, link = phrase.noun, message.word(phrase.end, clause)
    is_ordinary = bool(noun) and noun not in _RECALLABLE and noun not in Nouns.undertaking
    is_talk = not (message.orders or clause.is_action)
    if is_ordinary and is_talk and message.names_at_least(2, end=phrase.start):
        return False  # What the message has named gives it something to be the same as.
    if word == "same":
        return not _says_same_as_what(message, phrase, clause)
    if word in ("above", "aforementioned"):
        return True
    if link in Grammar.preposition and link != "to" and message.pins_down(phrase.end, clause.end):
        return False
    if word == "usual" and (link in ("to", "of", "for") or clause.mood == "question"):
        return False
    if word in ("last", "original"):
        return noun in Nouns.reply or noun in Nouns.turn
    if word == "other" and "way" in (noun, link) and message.names_at_least(2, end=phrase.start):
        return False
    if word == "other":
        is_twin = bool(noun) and message.is_introduced(noun, phrase.start)
        return not (message.has(Grammar.excepting) or (is_twin and message.creation < phrase.start))
    is_recallable = (
        not noun
        or noun in _RECALLABLE
        or not (
            message.names
            or noun in Nouns.person
            or message.is_general
            or link in Grammar.preposition
        )
    )
    return is_recallable and phrase.start < message.creation + _INSIDE_CREATION


def _says_same_as_what(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "the same size as A4", or "do twins have the same blood?"."""
    at = phrase.start - 1
    pairs = pairwise(message.words[phrase.end : clause.end])
    is_compared = at > clause.head and any(a == "as" and b not in Nouns.format for a, b in pairs)
    sharers = [
        message.words[noun]
        for noun in message.nouns(clause.head, at)
        if not message.has_figure(noun - 1, noun + 1)
    ]
    is_shared = len(sharers) > 1 or any(map(is_plural, sharers))
    is_shared = is_shared or (bool(phrase.noun) and message.is_introduced(phrase.noun, at))
    is_shared = is_shared or (not clause.verb and message.word(at - 2, clause) == "they")
    is_shared = is_shared or (
        clause.end < message.creation < message.size
    )  # Of what is to be written.
    is_named = message.has_identifier and bool(phrase.noun) and phrase.noun not in Nouns.undertaking
    return (
        is_compared or is_shared or is_named or message.is_general or "twice" in message.vocabulary
    )


def _earlier_turn(history: History, noun: str, word: str) -> Turn | None:
    if word == "usual":
        return history.mention("usual")
    if noun in Nouns.reply:
        return history.reply
    if noun in Nouns.material and noun not in Nouns.turn and word != "same":
        in_view = history.workspace if word == "above" else None
        return history.mention(noun) or history.material or in_view
    return history.latest


def _settle_other(message: Message, sheet: Sheet, span: Span, at: int) -> None:
    """One thing called "the other" needs a pair. Several need only something to differ from."""
    history = sheet.history
    has_own_pair = not {"one", "two", "both"}.isdisjoint(message.words[:at])
    if has_own_pair and message.names_something(0, at):
        return
    is_pair = len(history.listed or identifiers(history.text)) == 2
    is_loose = is_plural(sheet.quote(span).lower()) or not message.commands
    is_talk = bool(history.substance) and all(
        c.verb in MAKING_VERBS or c.verb in TEXT_VERBS for c in message.commands
    )
    is_in_view = history.workspace and not any(is_binding(c.verb) for c in message.commands)
    if is_pair or is_talk or ((is_loose or is_in_view) and history.latest and not history.listed):
        settle(sheet, span, history.latest)
    elif not (is_loose and message.size > 12 and message.names_something(0, at)):
        sheet.ask("referent.unresolved", span, "referent", "which", history.listed)
