"""Phrases that say outright that they look back: "the previous draft", "option B", "what about"."""

import re

from ....conversation import Turn
from .. import options
from ..history import History
from ..layout import Span
from ..referents import settle, settle_place
from ..sheet import Sheet
from .clauses import Clause
from .fitting import turn_with
from .message import Message, NounPhrase
from .words import DETERMINERS, Cues, Grammar, Nouns, is_plural, singular

#: Further in, a phrase leans on the message's own opening.
OPENING = 30
_BARE_LABEL = re.compile(
    r"(?i)(?:(?:go with|use|take|do|pick) )?(?:#([1-9])|\(?([1-9a-f])\)?)(?:,? please)?[.!]?"
)


def read_backward(message: Message, sheet: Sheet) -> None:
    if bare := _BARE_LABEL.fullmatch(sheet.text.strip()[:40]):
        place = options.place_of_label((bare[1] or bare[2]).lower())
        settle_place(sheet, sheet.whole, place or options.MOST_OPTIONS + 1)
    if sheet.material or not message.has(_TRIGGERS):
        return
    for triggers, read in _READERS:
        for at, clause in message.each(triggers, before=OPENING):
            if not sheet.has_gap("referent", "material"):
                read(message, sheet, at, clause)


def _read_ordinal(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """A place in a list: "the second one", "your first example"; not "the first line of main.c"."""
    word, following = message.words[at], message.word(at + 1, clause)
    has_article = message.word(at - 1, clause) in Grammar.definite
    end = min(at + 2, clause.end)
    is_partitive = (
        following == "of"
        and message.word(end, clause) in ("these", "those", "them", "the")
        and not message.names_something(end, clause.end)
        and word.isalpha()
    )
    is_entry = following in Nouns.choice or (has_article and (is_partitive or not following))
    is_unanchored = has_article and end == clause.end and not message.pins_down(0, message.size)
    if word in ("top", "bottom", "middle") and following not in Nouns.choice:
        return
    if not (is_entry or is_unanchored) or message.is_set_up(clause) or _has_own_list(message, at):
        return
    history = sheet.history
    is_described = message.word(end, clause) in ("of", "in", "that", "to")
    if history.listed or not (is_described and message.names_something(end, clause.end)):
        in_prose = history.material if is_entry else history.latest
        span = message.span(at - has_article, end)
        place = int(Grammar.ordinal[word])
        settle_place(
            sheet, span, place, in_prose=None if following in ("one", "of", "") else in_prose
        )


def _has_own_list(message: Message, at: int) -> bool:
    return len(list(message.nouns(0, at))) > 3


def _read_label(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """An entry by its label: "option B", "number 5", "step (c)", "#2"."""
    word = message.words[at]
    label_at = at + 1 + (message.word(at + 1, clause) == "(")
    label, after = message.word(label_at, clause), message.word(label_at + 1, clause)
    place = options.place_of_label(
        Grammar.number.get(label, "1" if label == "one" else label).lstrip("#")
    )
    is_article = label == "a" and after not in ("", ")", "please")
    is_described = (
        after in ("of", "in", "on", "from") or message.word(at - 1, clause) in DETERMINERS
    )
    if not place or is_article or is_described or message.is_set_up(clause):
        return
    if message.pins_down(label_at + 1, message.size) or message.pins_down(0, at):
        return
    span = message.span(at, label_at + 1)
    if word in Nouns.choice or word == "number":
        is_counted = word == "number" and at > 0 and message.is_noun(at - 1)
        if not is_counted or message.words[at - 1] in Nouns.choice:
            settle_place(
                sheet, span, place, in_prose=sheet.history.mention(sheet.quote(span).lower())
            )
    elif message.creation >= at or message.words[at - 1] == "for":
        settle(sheet, span, sheet.history.latest)


def _read_earlier(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "The previous report", "the above", "the other one", "the same"."""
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
        if not message.names_something(0, at):
            settle_place(sheet, span, 1 if word == "former" else -1)
    elif not message.is_set_up(clause):
        noun = phrase.noun or (singular(before) if before in Nouns.material else "")
        settle(sheet, span, _earlier_turn(sheet.history, noun, word))


def _stands_bare(message: Message, at: int, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the word looks back with no article: "the text above", "same again", "other one"."""
    word = message.words[at]
    if word in ("same", "other"):
        opens = at == clause.head or message.word(at - 1, clause) in ("what", "any")
        return opens and at < 4 and not message.pins_down(0, message.size)
    has_complement = phrase.end > phrase.start or message.word(at + 1, clause) in DETERMINERS
    follows_noun = at > 0 and (message.is_noun(at - 1) or word == "above")
    return word in ("above", "earlier") and follows_noun and not has_complement


def _looks_back(message: Message, word: str, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the phrase leans on the conversation: "the previous king of Spain" does not."""
    noun, after = phrase.noun, message.words[phrase.end : clause.end]
    if word == "same":
        is_compared = "as" in after and phrase.start - 1 > clause.head
        sharers = list(message.nouns(clause.head, phrase.start - 1))
        is_shared = len(sharers) > 1 or any(is_plural(message.words[at]) for at in sharers)
        return not is_compared and not is_shared and not message.is_general
    if word in ("above", "aforementioned"):
        return True
    if (
        message.pins_down(phrase.end, clause.end)
        and after[0] in Grammar.preposition
        and after[0] != "to"
    ):
        return False
    if word in ("last", "original"):
        return noun in Nouns.reply or noun in Nouns.turn
    if word == "other":
        return not message.has(("than", "besides", "apart from", "other than"))
    is_listed = noun in Nouns.material or noun in Nouns.reply or noun in Nouns.choice
    # Deep in the description of something to be made, "the previous output" is part of that thing.
    return (not noun or is_listed) and phrase.start < message.creation + 6


def _earlier_turn(history: History, noun: str, word: str) -> Turn | None:
    if word == "usual":
        return history.mention("usual")
    if noun in Nouns.reply:
        return history.reply
    if noun in Nouns.material and noun not in Nouns.turn:
        return history.mention(noun) or history.material
    return history.latest


def _settle_other(message: Message, sheet: Sheet, span: Span, at: int) -> None:
    """ "The other one" needs a pair, of which one is already taken."""
    if message.names_something(0, at) and (
        message.has(("two", "both")) or "one" in message.words[: at - 1]
    ):
        return
    history = sheet.history
    is_loose = is_plural(sheet.quote(span).lower()) or not message.commands
    if len(history.listed or options.identifiers(history.text)) == 2 or (
        is_loose and history.latest and not history.listed
    ):
        settle(sheet, span, history.latest)
    elif not (is_loose and message.names_something(0, at - 1) and message.size > 12):
        sheet.ask("referent.unresolved", span, "referent", "which", history.listed)


def _read_shared_past(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "The table I sent earlier", "the plan we agreed on"."""
    is_inside = at > clause.head and message.words[at - 1] not in ("when", "how", "why", "where")
    is_recalled = is_inside or (
        at == 0 and message.words[0].startswith("you") and not message.pins_down(0, message.size)
    )
    if not is_recalled or message.pins_down(max(0, at - 2), at + 2):
        return
    if message.is_set_up(clause) and message.words[at - 1] not in Nouns.value:
        return
    noun = singular(message.words[max(0, at - 1 - (message.words[at - 1] == "that"))])
    history = sheet.history
    is_named = noun in Nouns.material or noun in Nouns.instance or noun in Nouns.value
    turn = turn_with(history, noun) if is_named else history.latest
    if noun in Nouns.value and not history.figures and not history.mention(noun):
        turn = None
    settle(sheet, message.span(max(clause.head, at - 2), at + 1), turn)


def _read_follow_up(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "What about Spain?", "give more details": the rest of the request was said before."""
    if message.is_set_up(clause) or message.names_something(0, at):
        return
    word = message.words[at]
    has_topic = message.word(at + 1, clause) in ("about", "on", "of") and message.names_something(
        at, clause.end
    )
    if not (has_topic and word in Cues.more) and (at == clause.head or word in Cues.more):
        settle(sheet, message.span(at, clause.end), sheet.history.latest)


def _read_reaction(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "Interesting. How did they react?" goes on from something just said."""
    if at == 0 and clause.end == 1 and message.requests and not message.pins_down(0, message.size):
        settle(sheet, message.span(0, message.requests[0].end), sheet.history.latest)


def _read_comparative(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "Is there a cheaper way?" does not say cheaper than what."""
    is_alone = len(message.clauses) == 1 and clause.mood == "question" and message.size < 12
    has_standard = message.has(Grammar.standard) or message.pins_down(0, message.size)
    if is_alone and not has_standard and not message.is_general:
        settle(sheet, message.span_of(clause), sheet.history.latest)


_READERS = (
    (frozenset(Cues.reaction), _read_reaction),
    (frozenset(Cues.comparative), _read_comparative),
    (frozenset(Grammar.ordinal), _read_ordinal),
    (frozenset(Nouns.labelled), _read_label),
    (frozenset(Cues.earlier), _read_earlier),
    (frozenset(Cues.shared_past), _read_shared_past),
    (frozenset((*Cues.follow_up, *Cues.more)), _read_follow_up),
)
_TRIGGERS = frozenset(word for triggers, _ in _READERS for word in triggers)
