"""Find what a pronoun or a demonstrative stands for within its own message."""

from .clauses import Clause
from .material import has_inline_material
from .message import Message
from .tokens import IDENTIFIER, NAME, QUOTE
from .words import DETERMINERS, Grammar, Nouns, is_plural, singular, verb_base

NEAR = ("this", "these")

_BOUNDARIES = frozenset((*Grammar.subordinator, "that", "to", "with", "(", "as", "than"))
#: This far apart, two words are taken to be in different clauses.
_LONGEST_SIMPLE_CLAUSE = 9
#: After this many nouns, one of them is taken to agree with a pronoun of the kind.
_ENOUGH_NOUNS = {"thing": 1, "plural": 4, "person": 6}


def reach_of(message: Message, at: int, clause: Clause) -> int:
    """Where a pronoun's antecedent must end. A plain pronoun cannot find it in its own clause."""
    word, before = message.words[at], message.word(at - 1, clause)
    if clause.mood == "fragment" and clause.start == 0 and word in Grammar.possessive:
        return 0
    opens_clause = before in Grammar.subordinator and at - 1 > clause.head
    is_locative = bool(clause.verb) and before in ("in", "on", "with")  # "a box with a cat in it"
    if opens_clause or is_locative or word in Grammar.possessive:
        return at
    if clause.mood == "question" and before == "that":
        return clause.start  # In "the towns that they saw", "they" are not the towns.
    if word == "it" and message.word(at - 2, clause) == "that" and message.creation > at:
        # In "the commit that broke it", "it" is not the commit.
        articles = (i for i in range(at - 3, clause.start, -1) if message.words[i] in DETERMINERS)
        return next(articles, clause.start)
    if word in ("it", "they") and at > clause.head + 3 and message.is_noun(at - 1):
        return at - 2  # "A virus it has met" is a clause of its own.
    boundaries = (i for i in range(at - 1, clause.head, -1) if _is_boundary(message, i, at))
    return next(boundaries, max(clause.start, at - _LONGEST_SIMPLE_CLAUSE))


def _is_boundary(message: Message, at: int, pronoun: int) -> bool:
    """Whether the word at `at` opens a clause or a phrase that the pronoun stands in."""
    word = message.words[at]
    if word in Grammar.coordinator:
        return word == "+" or not message.is_noun(at + 1)
    if word in _BOUNDARIES:
        governs_it = at + 1 == pronoun and word in Grammar.preposition
        return not governs_it or message.words[pronoun] == "they"
    return word.endswith("ing") and verb_base(word) is not None


def antecedent(message: Message, reach: int, kind: str, clause: Clause) -> int | None:
    """The nearest noun before `reach` that agrees with a pronoun of this kind."""
    nouns = [at for at in message.nouns(0, reach) if not _is_asked_about(message, at, clause)]
    if len(nouns) >= _ENOUGH_NOUNS[kind] or (len(nouns) > 1 and message.is_set_up(clause)):
        return nouns[-1]
    for at in reversed(nouns):
        is_joined = at != nouns[0] and message.words[at - 1] in ("and", ",")
        if _is_person(message, at) or (kind == "plural" and (is_joined or _is_many(message, at))):
            return at
    return None


def _is_asked_about(message: Message, at: int, clause: Clause) -> bool:
    """Whether a word is the unknown of a question, as in "Which firms are its rivals?"."""
    is_unknown = at == clause.head + 1 and message.words[clause.head] in Grammar.wh
    return clause.mood == "question" and (is_unknown or message.words[at] == "people")


def _is_person(message: Message, at: int) -> bool:
    is_name = message.shapes[at] <= NAME and message.text[message.spans[at][0]].isupper()
    return is_name or singular(message.words[at]) in Nouns.person or message.words[at + 1] == "who"


def _is_many(message: Message, at: int) -> bool:
    word = message.words[at]
    return is_plural(word) or "*" in word or word == QUOTE


def points_ahead(message: Message, at: int, clause: Clause) -> bool:
    """As in "When it boots, restart nginx", or "Is this true? Cats have nine lives."."""
    if clause.mood == "statement" and message.words[clause.head] in Grammar.subordinator:
        return message.names_something(clause.end, clause.end + _LONGEST_SIMPLE_CLAUSE)
    is_preamble = clause.mood == "statement" and any(
        request.start > clause.start and message.pins_down(request.head, request.end)
        for request in message.commands
    )
    return message.words[at] in NEAR and (is_preamble or has_inline_material(message, clause))


def is_introduced(message: Message, at: int, end: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought in something that tokens `at:end` could call `noun`."""
    if noun in (singular(message.words[earlier]) for earlier in message.nouns(0, at)):
        return True
    # "That place my coworker likes" brings its own description, so it was not said before.
    is_recalled = message.words[at] == "that" and message.word(end, clause) in ("i", "my", "we")
    if is_recalled or not message.names_something(0, clause.start):
        return False
    is_made_or_named = (
        message.creation < clause.start or IDENTIFIER in message.shapes[: clause.start]
    )
    # In "create a table, then load that file into it", the table is taken by "it".
    has_rival = "it" in message.words[clause.start : clause.end]
    could_be_it = noun in Nouns.abstract or (
        is_made_or_named and noun not in Nouns.unit and not has_rival
    )
    return could_be_it or message.is_set_up(clause)
