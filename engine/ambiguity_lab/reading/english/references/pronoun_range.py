"""How far back in its own sentence a pronoun can look."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import DETERMINERS, Grammar, Verbs, verb_base

_RELATIVES = frozenset(("that", "who", "which", "where"))
_BOUNDARIES = frozenset((*Grammar.subordinator, "that", "to", "with", "(", "as", "than"))
_HANGING = frozenset(("of", "about", "behind", "for", "between"))
_HANGING_IN_FRAGMENT = _HANGING | {"in", "on", "to"}
#: This far apart, two words are taken to be in different clauses.
_LONGEST_SIMPLE_CLAUSE = 9


def reach_of(message: Message, at: int, clause: Clause) -> int:
    """Where a pronoun's antecedent must end. A plain pronoun cannot find it in its own clause."""
    word, before = message.words[at], message.word(at - 1, clause)
    if _owns(message, at, clause):
        return at if clause.verb else _before_host(message, at, clause)
    following = message.word(at + 1, clause)
    is_subject = word in Grammar.subject and (word != "it" or _is_verb(following))
    if before in _RELATIVES and asks_for_facts(clause) and _has_host(message, at - 1, clause):
        return _host_of(message, at - 1, clause)  # "The towns that they saw"
    if before in Grammar.subordinator and at - 1 > clause.head:
        return at
    if is_subject and verb_base(before) in Verbs.reporting:
        return at
    is_placed = before in ("in", "on", "with")  # "A box with a cat in it"
    holds = not {"have", "has", "with"}.isdisjoint(message.words[clause.head + 2 : at - 1])
    if is_placed and (holds or (clause.verb and clause.verb not in Verbs.asking)):
        return at
    if (before, following) == ("for", "to"):
        return at  # "For it to work" is a clause too.
    if word == "it" and message.word(at - 2, clause) == "that" and message.creation > at:
        # In "the commit that broke it", "it" is not the commit.
        articles = (i for i in range(at - 3, clause.start, -1) if message.words[i] in DETERMINERS)
        return next(articles, clause.start)
    if word in ("he", "she") or (is_subject and before in ("like", "as")):
        return at  # A subject opens a clause, whether or not a mark shows it.
    if is_subject and at > clause.head + 3 and message.is_noun(at - 1):
        return at - 2  # "A virus it has met" is a clause of its own.
    return _clause_opening(message, at, clause)


def asks_for_facts(clause: Clause) -> bool:
    """Whether a clause is a question, in which people keep to the grammar of pronouns."""
    return clause.mood == "question" or clause.verb in Verbs.asking


def _owns(message: Message, at: int, clause: Clause) -> bool:
    """Whether a pronoun is possessive: not "meet her"; but "by it's size", a slip for "its"."""
    word, following = message.words[at], message.word(at + 1, clause)
    if word in Grammar.possessive:
        return following != "" and following not in Grammar.preposition
    is_governed = bool(clause.verb) and message.word(at - 1, clause) in ("by", "with", *_HANGING)
    return is_governed and (word, following) == ("it", "is")


def _clause_opening(message: Message, at: int, clause: Clause) -> int:
    """Where the pronoun's own clause begins, with the noun that such a clause is about."""
    boundaries = (i for i in range(at - 1, clause.head, -1) if _is_boundary(message, i, at))
    boundary = next(boundaries, None)
    if boundary is None:
        return max(clause.start, at - _LONGEST_SIMPLE_CLAUSE)
    if not asks_for_facts(clause):
        return boundary
    word = message.words[boundary]
    if (word in _RELATIVES or word.endswith("ing")) and _has_host(message, boundary, clause):
        return _host_of(message, boundary, clause)  # "The poets who studied under her"
    nouns = list(message.nouns(clause.head + 2, boundary))
    is_subject_alone = (
        bool(nouns) and nouns[-1] - nouns[0] < len(nouns) and nouns[-1] < boundary - 1
    )
    if word == "to" and is_subject_alone and not message.has(Grammar.speaker):
        return clause.start  # In "Why did the senate vote to repeal it?", the senate repeals.
    return boundary


def _has_host(message: Message, link: int, clause: Clause) -> bool:
    """Whether a noun stands before `link`, or before the preposition of "in which"."""
    link -= message.words[link] == "which" and message.words[link - 1] in Grammar.preposition
    return link - 1 > clause.head and message.is_noun(link - 1)


def _host_of(message: Message, link: int, clause: Clause) -> int:
    """Where the noun phrase before `link` begins."""
    at = link - 1 - (not message.is_noun(link - 1))
    at -= at > clause.head + 1 and message.is_noun(at - 1)
    return at - (message.word(at - 1, clause) in DETERMINERS)


def _before_host(message: Message, at: int, clause: Clause) -> int:
    """In "the cause of its decline", the owner cannot be the cause, which the phrase hangs on."""
    links = _HANGING_IN_FRAGMENT if clause.mood == "fragment" else _HANGING
    while message.word(at - 1, clause) in links and at > 1 and message.is_noun(at - 2):
        at = _host_of(message, at - 1, clause)
    return at


def _is_verb(word: str) -> bool:
    return word in Grammar.auxiliary or word.endswith(("s", "ed")) or verb_base(word) is not None


def _is_boundary(message: Message, at: int, pronoun: int) -> bool:
    """Whether the word at `at` opens a clause or a phrase that the pronoun stands in."""
    word = message.words[at]
    if word in Grammar.coordinator:
        return word == "+" or at + 2 == pronoun or not message.is_noun(at + 1)
    if word in ("i", "we"):  # A new subject, in a message with no stops.
        return message.is_noun(at - 1) and at + 2 < pronoun
    if word in _BOUNDARIES:
        governs_it = at + 1 == pronoun and word in Grammar.preposition
        return not governs_it or message.words[pronoun] == "they"
    is_governed = message.words[at - 1] == "for"  # "An apology to Ada for snapping at her"
    return word.endswith("ing") and (is_governed or at + 1 == pronoun or bool(verb_base(word)))
