"""Phrases that say outright that they look back: "the previous draft", "the table I sent"."""

from itertools import pairwise

from ....conversation import Turn
from .. import options
from ..history import History
from ..layout import Span
from ..referents import settle, settle_place
from ..sheet import Sheet
from .clauses import Clause
from .fitting import turn_with
from .message import OPENING, Message, NounPhrase
from .tokens import IDENTIFIER
from .words import (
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

_EARLIER = frozenset(Cues.earlier)
_SHARED_PAST = frozenset(Cues.shared_past)
CUES = _EARLIER | _SHARED_PAST
_OBJECTS = DETERMINERS.union(Grammar.pronoun)
_RECALLABLE = frozenset((*Nouns.material, *Nouns.reply, *Nouns.choice))
#: This far into the description of something to be made, "the previous output" is part of it.
_INSIDE_CREATION = 6


def read_backward(message: Message, sheet: Sheet) -> None:
    if sheet.material:
        return
    for words, read in ((_EARLIER, _read_earlier), (_SHARED_PAST, _read_shared_past)):
        for at, clause in message.each(words, before=OPENING):
            if not sheet.has_gap("referent", "material"):
                read(message, sheet, at, clause)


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
        if message.names_something(0, clause.start):
            return
        if clause.mood == "question" and sheet.history.latest and not sheet.history.listed:
            settle(sheet, span, sheet.history.latest)
        else:
            settle_place(sheet, span, 1 if word == "former" else -1)
    elif not message.is_set_up(clause):
        noun = phrase.noun or (singular(before) if before in Nouns.material else "")
        settle(sheet, span, _earlier_turn(sheet.history, noun, word))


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
    if word == "other":
        return not message.has(Grammar.excepting)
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
    is_named = IDENTIFIER in message.shapes[: clause.start] and bool(phrase.noun)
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
    is_pair = len(history.listed or options.identifiers(history.text)) == 2
    is_loose = is_plural(sheet.quote(span).lower()) or not message.commands
    is_talk = bool(history.substance) and all(
        c.verb in MAKING_VERBS or c.verb in TEXT_VERBS for c in message.commands
    )
    is_in_view = history.workspace and not any(is_binding(c.verb) for c in message.commands)
    if is_pair or is_talk or ((is_loose or is_in_view) and history.latest and not history.listed):
        settle(sheet, span, history.latest)
    elif not (is_loose and message.size > 12 and message.names_something(0, at)):
        sheet.ask("referent.unresolved", span, "referent", "which", history.listed)


def _read_shared_past(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "the table I sent earlier", "the plan we agreed on" and "You said ..."."""
    words, history = message.words, sheet.history
    if at == 0:
        is_recalled = words[0].startswith("you") and not message.pins_down(0, message.size)
    else:
        is_ours = words[at].startswith(("you", "did you")) and words[at - 1] == "why"
        is_recalled = at > clause.head and (
            is_ours or words[at - 1] not in ("when", "how", "why", "where")
        )
    noun = singular(words[max(0, at - 1 - (words[at - 1] == "that"))])
    is_known = (message.is_set_up(clause) and noun not in Nouns.value) or clause.verb in (
        "find",
        "search",
        "look for",
    )
    if not is_recalled or is_known or message.pins_down(max(0, at - 2), at + 2):
        return
    if "you" in words[at].split()[:2] and noun not in Nouns.value:
        turn = turn_with(history, noun) or (history.reply if history.substance else None)
    elif noun in Nouns.value:
        turn = history.mention(noun) or (history.latest if history.figures else None)
    elif noun in Nouns.material or noun in Nouns.instance:
        turn = turn_with(history, noun)
    else:
        turn = history.latest
    settle(sheet, message.span(max(clause.head, at - 2), at + 1), turn)
