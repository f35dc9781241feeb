"""Comparisons and pairs with a side left unsaid: "Is Suez longer?", "Who uses both?"."""

from ...dialogue.referents import settle
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Cues, Grammar, Nouns, Verbs, is_plural

_DEGREES = ("more", "less", "as")
_HOW_MUCH = ("that", *Grammar.degree)
_PAIRS = ("both", "either", "neither")
_ADJECTIVE_ENDINGS = ("ed", "ble", "ous", "ful", "ive")


def read_comparison(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material or message.has(Grammar.standard):
        return
    for at, clause in message.each(cues):
        if sheet.has_gap("referent", "material") or message.names_something(0, clause.start):
            return
        if _lacks_side(message, at, clause) and not _is_answerable(message, at):
            is_pair = "the two" in message.text or message.has((*_PAIRS, "which"))
            wording = "pair" if is_pair else "compared"
            wording = "alternative" if message.words[at].startswith("alternative") else wording
            wording = wording if clause.mood == "question" else "referent"
            settle(sheet, message.span_of(clause), sheet.history.latest, wording=wording)


def _is_answerable(message: Message, at: int) -> bool:
    """As in "Are days longer near the poles in June?", whose other words imply the contrast."""
    seeks_rival = message.commands or message.has(("there", *_PAIRS))
    return not seeks_rival and message.says_plenty(at, at)


def _lacks_side(message: Message, at: int, clause: Clause) -> bool:
    word, following = message.words[at], message.word(at + 1, clause)
    if word in _PAIRS:
        is_bare = not following or (following in Grammar.preposition and following != "of")
        return is_bare and clause.mood == "question"
    if word == "such":  # "Such loans", with no loans described.
        is_one = following in ("a", "an") and message.word(at - 1, clause) in ("of", "for", "with")
        is_one = is_one and message.word(at + 2, clause) not in Grammar.adjective  # "Such a long"
        is_many = bool(following) and is_plural(following)
        return (is_one or is_many) and not message.has(("as", "that"))
    if following in Nouns.variant:  # "A milder version", but not "a milder version of korma".
        return word in Cues.comparative and message.word(at + 2, clause) != "of"
    if clause.mood != "question" or message.is_general or message.names_something(clause.end):
        return False
    if word in Cues.symmetric:
        is_mutual = any(is_plural(message.words[noun]) for noun in message.nouns())
        return not (following or is_mutual or message.word(at - 1, clause) in _HOW_MUCH)
    if word in _DEGREES:
        return _is_bare_degree(message, at, clause)
    if word in Nouns.variant or message.noun_phrase(at + 1, clause).noun:
        return _is_bare_attribute(message, at, clause)
    return _is_bare_predicate(message, at, at + 1, clause)


def _is_bare_degree(message: Message, at: int, clause: Clause) -> bool:
    """As in "Is tin as durable?" and "How much less is used?"."""
    if message.words[at] == "as" and message.words.count("as") > 1:
        return False
    if message.words[max(0, at - 2) : at] == ["how", "much"]:
        return True
    following = message.word(at + 1, clause)
    is_adjective = following in Grammar.adjective or following.endswith(_ADJECTIVE_ENDINGS)
    return is_adjective and _is_bare_predicate(message, at, at + 2, clause)


def _is_bare_attribute(message: Message, at: int, clause: Clause) -> bool:
    """As in "Is there a cheaper way?"; not "a cheaper way to heat a flat"."""
    says_what = not {"to", "of", "for"}.isdisjoint(message.words[clause.head : clause.end])
    is_sought = message.word(at - 1, clause) in ("a", "any", "some", "what", "with")
    return not says_what and (is_sought or "there" in message.vocabulary)


def _is_bare_predicate(message: Message, at: int, end: int, clause: Clause) -> bool:
    """As in "Is sriracha hotter?". In "Are electric cars safer?", "electric" gives the contrast."""
    said = message.words[clause.head : at]
    if "why" in said or "it" in said or any(word in Verbs.becoming for word in said):
        return False
    subject = [noun for noun in message.nouns(clause.head, at) if not message.shapes[noun]]
    is_copular = not Grammar.be.keys().isdisjoint(said)
    if said[:1] == ["which"] and not subject:
        return True
    is_last = message.word(end, clause) in ("", "to", "for")
    return is_copular and len(subject) < 2 and is_last and not message.names_at_least(3)
