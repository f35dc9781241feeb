"""Pronouns and demonstratives, resolved within the message and then against the conversation."""

from ..referents import settle, settle_material
from ..sheet import Sheet
from .clauses import Clause
from .dummies import is_dummy_it, is_existential_there, is_generic_they, that_opens_clause
from .fitting import turn_for_pronoun, turn_with
from .material import has_inline_material
from .message import Message
from .tokens import IDENTIFIER, NAME, QUOTE
from .words import BINDING_VERBS, Grammar, Nouns, is_plural, singular, verb_base

_REFERRING = frozenset((*Grammar.pronoun, *Grammar.demonstrative, "there"))
_BOUNDARIES = frozenset((*Grammar.subordinator, "that", "to", "with", "(", "as", "than"))
_PLURAL = ("these", "those")
_NEAR = ("this", "these")
#: This far into a message, a pronoun has its antecedent in the message.
_SELF_CONTAINED = 45
#: This far apart, two words are taken to be in different clauses.
_LONGEST_SIMPLE_CLAUSE = 9


def read_pronouns(message: Message, sheet: Sheet) -> None:
    """A pronoun that recurs is taken to keep its referent."""
    seen = set()
    for at, clause in message.each(_REFERRING, before=_SELF_CONTAINED):
        word = message.words[at]
        if word in Grammar.demonstrative:
            _read_demonstrative(message, sheet, at, clause)
        elif word == "there":
            if not is_existential_there(message, at, clause) and not message.is_set_up(clause):
                _resolve(
                    message,
                    sheet,
                    at,
                    at + 1,
                    clause,
                    at if message.has(("in", "to", "at")) else clause.start,
                )
        elif (kind := Grammar.pronoun[word]) not in seen and _refers(message, at, clause):
            seen.add(kind)
            _resolve(message, sheet, at, at + 1, clause, _reach(message, at, clause))


def _refers(message: Message, at: int, clause: Clause) -> bool:
    if message.words[at] in ("it", "its"):
        return not is_dummy_it(message, at, clause)
    return not is_generic_they(message, at, clause)


def _reach(message: Message, at: int, clause: Clause) -> int:
    """Where a pronoun's antecedent must end. A plain pronoun cannot find it in its own clause."""
    words = message.words
    is_subordinate = words[at - 1] in Grammar.subordinator and at - 1 > clause.head
    if (
        is_subordinate
        or words[at] in Grammar.possessive
        or (clause.verb and words[at - 1] in ("in", "on", "with"))
    ):
        return at if clause.mood != "fragment" or clause.start else 0
    if clause.mood == "question" and words[at - 1] == "that":
        return clause.start  # In "the towns that they saw", "they" are not the towns.
    if words[at] in ("it", "they") and at - 1 > clause.head + 2 and message.is_noun(at - 1):
        return at - 2  # "A virus it has met" is a clause of its own.
    boundary = next((i for i in range(at - 1, clause.head, -1) if _is_boundary(message, i, at)), 0)
    return boundary or max(clause.start, at - _LONGEST_SIMPLE_CLAUSE)


def _is_boundary(message: Message, at: int, pronoun: int) -> bool:
    """Whether the word at `at` opens a clause or a phrase that the pronoun stands in."""
    word = message.words[at]
    if word in Grammar.coordinator:
        return word == "+" or not message.is_noun(at + 1)
    if word in _BOUNDARIES:
        return (
            at + 1 < pronoun or word not in Grammar.preposition or message.words[pronoun] == "they"
        )
    return word.endswith("ing") and verb_base(word) is not None


def _read_demonstrative(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    word, following = message.words[at], message.word(at + 1, clause)
    if word == "that" and that_opens_clause(message, at, clause):
        return
    if word == "those" and following in ("who", "with", "that", "in", "of", "which") and at > 1:
        return
    phrase = message.noun_phrase(at + 1 + (following == "other"), clause)
    if message.word(phrase.end, clause) in Grammar.vague_noun and not phrase.noun:
        _resolve(message, sheet, at, phrase.end + 1, clause, 0)
        return
    # In "how does that work", the word after the pronoun is its verb.
    is_subject = message.word(at - 1, clause) in Grammar.auxiliary and at + 2 == clause.end
    if not phrase.noun or (is_subject and verb_base(following)):
        is_object = at - 1 > clause.head or message.word(at - 2, clause) in ("that", "which")
        reach = clause.start if is_object else min(at, clause.head)
        if following == "one" and word == "that" and not message.is_set_up(clause):
            reach = 0  # "That one" picks from several, and one clause seldom lays them out.
        _resolve(message, sheet, at, at + 1 + (following in ("one", "ones")), clause, reach)
    elif (
        phrase.noun not in Grammar.time
        and max(message.shapes[at : phrase.end + 1]) <= NAME
        and len(phrase.noun) > 1
    ):
        _resolve_noun(message, sheet, at, phrase.end, phrase.noun, clause)


def _resolve(message: Message, sheet: Sheet, at: int, end: int, clause: Clause, reach: int) -> None:
    """Find what a pronoun stands for: in the message before `reach`, or in the conversation."""
    word, span = message.words[at], message.span(at, end)
    kind = "plural" if word in _PLURAL else Grammar.pronoun.get(word, "thing")
    if (antecedent := _antecedent(message, reach, kind, clause)) is not None:
        sheet.note("referent.in_message", span, "referent", sheet.quote(message.spans[antecedent]))
    elif sheet.material or _points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in _NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    else:
        needs_one = kind != "plural" and any(c.verb in BINDING_VERBS for c in message.commands)
        settle(sheet, span, turn_for_pronoun(sheet.history, kind), needs_one=needs_one)


def _antecedent(message: Message, reach: int, kind: str, clause: Clause) -> int | None:
    """The nearest noun before `reach` that agrees with a pronoun of this kind."""
    nouns = list(message.nouns(0, reach))
    if not nouns:
        return None
    if (
        kind == "thing"
        or (len(nouns) > 1 and message.is_set_up(clause))
        or (kind == "plural" and len(nouns) > 3)
    ):
        return nouns[-1]
    for at in reversed(nouns):
        word = message.words[at]
        is_name = message.shapes[at] <= NAME and message.text[message.spans[at][0]].isupper()
        if is_name or singular(word) in Nouns.person or message.words[at + 1] == "who":
            return at
        is_joined = at > 0 and message.words[at - 1] in ("and", ",") and at != nouns[0]
        if kind == "plural" and (is_plural(word) or is_joined or "*" in word or word == QUOTE):
            return at
    return nouns[-1] if len(nouns) > 5 else None


def _points_ahead(message: Message, at: int, clause: Clause) -> bool:
    """ "When it boots, restart nginx", or "Is this true? Cats have nine lives."."""
    if clause.mood == "statement" and message.words[clause.head] in Grammar.subordinator:
        return message.names_something(clause.end, clause.end + _LONGEST_SIMPLE_CLAUSE)
    is_aside = clause.mood == "statement" and any(
        request.start > clause.start and message.pins_down(request.head, request.end)
        for request in message.commands
    )
    return message.words[at] in _NEAR and (is_aside or has_inline_material(message, clause))


def _resolve_noun(
    message: Message, sheet: Sheet, at: int, end: int, noun: str, clause: Clause
) -> None:
    """Find what "that file" or "these results" stands for."""
    word, span = message.words[at], message.span(at, end)
    if (
        sheet.material
        or _is_introduced(message, at, noun, clause)
        or _points_ahead(message, at, clause)
    ):
        sheet.note("referent.in_message", span)
    elif word in _NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    elif word != "this" or not {noun, message.words[at + 1]} & Nouns.setting.keys():
        needs_one = word not in _PLURAL and clause.verb in BINDING_VERBS
        settle(sheet, span, turn_with(sheet.history, noun), needs_one=needs_one)


def _is_introduced(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought in something that could be called `noun`."""
    if noun in (singular(message.words[earlier]) for earlier in message.nouns(0, at)):
        return True
    if not message.names_something(0, clause.start):
        return False
    is_made = message.creation < clause.start and noun not in Nouns.unit
    is_named = IDENTIFIER in message.shapes[: clause.start] and noun not in Nouns.unit
    # "That place my coworker likes" brings its own description, so it was not said before.
    phrase_end = message.noun_phrase(at + 1, clause).end
    is_recalled = message.words[at] == "that" and message.word(phrase_end, clause) in (
        "i",
        "my",
        "we",
    )
    return not is_recalled and (
        noun in Nouns.abstract or is_made or is_named or message.is_set_up(clause)
    )
