"""Pronouns and demonstratives, resolved within the message and then against the conversation."""

from ..referents import settle, settle_material
from ..sheet import Sheet
from .antecedents import NEAR, antecedent, is_introduced, points_ahead, reach_of
from .clauses import Clause
from .dummies import is_dummy_it, is_existential_there, is_generic_they, that_opens_clause
from .fitting import turn_for_pronoun, turn_with
from .message import Message, NounPhrase
from .tokens import NAME, NUMBER
from .words import Grammar, Nouns, is_binding, verb_base

_REFERRING = frozenset((*Grammar.pronoun, *Grammar.demonstrative, "there", "one"))
_PLURAL = ("these", "those")
#: This far into a message, a pronoun has its antecedent in the message.
_SELF_CONTAINED = 45


def read_pronouns(message: Message, sheet: Sheet) -> None:
    """A pronoun that recurs is taken to keep its referent."""
    seen = set()
    for at, clause in message.each(_REFERRING, before=_SELF_CONTAINED):
        word = message.words[at]
        if word in Grammar.demonstrative:
            _read_demonstrative(message, sheet, at, clause)
        elif word == "one":
            _read_one(message, sheet, at, clause)
        elif word == "there":
            _read_there(message, sheet, at, clause)
        elif (kind := Grammar.pronoun[word]) not in seen and _refers(message, at, clause):
            seen.add(kind)
            _resolve(message, sheet, at, at + 1, clause, reach_of(message, at, clause))


def _refers(message: Message, at: int, clause: Clause) -> bool:
    if message.words[at] in ("it", "its"):
        return not is_dummy_it(message, at, clause)
    return not is_generic_they(message, at, clause)


def _read_one(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "one" where it stands for a noun in a question: "Can I build one at home?"."""
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    is_object = not after or (after in Grammar.preposition and after != "of")
    is_figure = before in Grammar.auxiliary or message.has(Grammar.number) or any(message.shapes)
    follows_article = message.word(at - 2, clause) in ("a", "an")
    is_label = at > 0 and message.is_noun(at - 1) and not follows_article  # "day one"
    if clause.mood == "question" and is_object and not (is_figure or is_label or sheet.has_gap()):
        _resolve(message, sheet, at, at + 1, clause, at - follows_article)


def _read_there(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    if not is_existential_there(message, at, clause) and not message.is_set_up(clause):
        names_place = message.has(("in", "to", "at"))
        _resolve(message, sheet, at, at + 1, clause, at if names_place else clause.start)


def _read_demonstrative(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    word, following = message.words[at], message.word(at + 1, clause)
    if word == "that" and that_opens_clause(message, at, clause):
        return
    if word == "those" and at > 1 and following in ("who", "with", "that", "in", "of", "which"):
        return
    phrase = message.noun_phrase(at + 1 + (following == "other"), clause)
    if following in ("2", "4") and message.word(at + 2, clause) in Grammar.speaker:
        phrase.noun = ""  # "that 4 me"
    # In "how does that work", the word after the pronoun is its verb.
    is_subject = message.word(at - 1, clause) in Grammar.auxiliary and at + 2 == clause.end
    if not phrase.noun and message.word(phrase.end, clause) in Grammar.vague_noun:
        _resolve(message, sheet, at, phrase.end + 1, clause, 0)
    elif not phrase.noun or (is_subject and verb_base(following)):
        end = at + 1 + (following in ("one", "ones"))
        _resolve(message, sheet, at, end, clause, _demonstrative_reach(message, at, clause))
    elif phrase.noun not in Grammar.time and len(phrase.noun) > 1:
        _resolve_noun(message, sheet, at, phrase, clause)


def _demonstrative_reach(message: Message, at: int, clause: Clause) -> int:
    """Only an earlier clause will do, and for "that one" it must lay several things out."""
    if message.words[at : at + 2] == ["that", "one"] and not message.is_set_up(clause):
        return 0
    # A figure is something to point at, even in the same run of words: "5 stone what's that".
    return at if NUMBER in message.shapes[clause.start : at] and not clause.verb else clause.start


def _resolve(message: Message, sheet: Sheet, at: int, end: int, clause: Clause, reach: int) -> None:
    """Find what a pronoun stands for: in the message before `reach`, or in the conversation."""
    word, span = message.words[at], message.span(at, end)
    kind = "plural" if word in _PLURAL else Grammar.pronoun.get(word, "thing")
    if (noun := antecedent(message, reach, kind, clause)) is not None:
        sheet.note("referent.in_message", span, "referent", sheet.quote(message.spans[noun]))
    elif sheet.material or points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    else:
        needs_one = kind != "plural" and any(is_binding(c.verb) for c in message.commands)
        settle(sheet, span, turn_for_pronoun(sheet.history, kind), needs_one=needs_one)


def _resolve_noun(
    message: Message, sheet: Sheet, at: int, phrase: NounPhrase, clause: Clause
) -> None:
    """Find what "that file" or "these results" stands for."""
    word, span = message.words[at], message.span(at, phrase.end)
    if max(message.shapes[at : phrase.end + 1]) > NAME:
        return  # "That file main.c" says which.
    is_in_message = is_introduced(message, at, phrase.end, phrase.noun, clause)
    is_setting = phrase.noun in Nouns.setting or message.words[at + 1] in Nouns.setting
    if sheet.material or is_in_message or points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    elif not (word == "this" and is_setting):
        needs_one = word not in _PLURAL and is_binding(clause.verb)
        settle(sheet, span, turn_with(sheet.history, phrase.noun), needs_one=needs_one)
