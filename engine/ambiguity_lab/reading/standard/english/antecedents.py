"""Find what a pronoun or a demonstrative stands for within its own message."""

from .clauses import Clause
from .message import Message
from .supplied import has_inline_material
from .tokens import IDENTIFIER, NAME, QUOTE
from .words import DETERMINERS, Grammar, Nouns, Verbs, is_plural, singular, verb_base

NEAR = ("this", "these")

_BOUNDARIES = frozenset((*Grammar.subordinator, "that", "to", "with", "(", "as", "than"))
_HANGING = frozenset(("of", "about", "behind", "for", "between"))
_HANGING_IN_FRAGMENT = _HANGING | {"in", "on", "to"}
_REWORKING = frozenset((*Verbs.transform, *Verbs.reading, "make")) - {"use", "see", "take"}
#: A longer account of a text may be all that the agent needs of it.
_LONGEST_MENTION = 18
#: This far apart, two words are taken to be in different clauses.
_LONGEST_SIMPLE_CLAUSE = 9
#: After this many nouns, one of them is taken to agree with a pronoun of the kind.
_ENOUGH_NOUNS = {"thing": 1, "plural": 4, "person": 6}


def reach_of(message: Message, at: int, clause: Clause) -> int:
    """Where a pronoun's antecedent must end. A plain pronoun cannot find it in its own clause."""
    word, before = message.words[at], message.word(at - 1, clause)
    if (
        word == "it"
        and before in Grammar.preposition
        and message.word(at + 1, clause) == "is"
        and clause.verb
    ):
        return at  # "By it's size" is a slip for "by its size".
    following = message.word(at + 1, clause)
    owns = word in Grammar.possessive and following != "" and following not in Grammar.preposition
    if owns and not clause.verb:
        return _before_host(message, at, clause)
    opens_clause = before in Grammar.subordinator and at - 1 > clause.head
    holds = bool(clause.verb) or "have" in message.words[clause.head + 2 : at]
    is_locative = holds and before in ("in", "on", "with")  # "a box with a cat in it"
    is_subject = word in Grammar.subject and (
        word != "it" or _is_verb(message.word(at + 1, clause))
    )
    is_reported = is_subject and verb_base(before) in Verbs.reporting
    if opens_clause or is_locative or is_reported or owns:
        return at
    if clause.mood == "question" and before == "that":
        return clause.start  # In "the towns that they saw", "they" are not the towns.
    if word == "it" and message.word(at - 2, clause) == "that" and message.creation > at:
        # In "the commit that broke it", "it" is not the commit.
        articles = (i for i in range(at - 3, clause.start, -1) if message.words[i] in DETERMINERS)
        return next(articles, clause.start)
    if is_subject and at > clause.head + 3 and message.is_noun(at - 1):
        return at - 2  # "A virus it has met" is a clause of its own.
    boundaries = (i for i in range(at - 1, clause.head, -1) if _is_boundary(message, i, at))
    return next(boundaries, max(clause.start, at - _LONGEST_SIMPLE_CLAUSE))


def _before_host(message: Message, at: int, clause: Clause) -> int:
    """In "the cause of its decline", the owner cannot be the cause, which the phrase hangs on."""
    links = _HANGING_IN_FRAGMENT if clause.mood == "fragment" else _HANGING
    while message.word(at - 1, clause) in links and message.is_noun(at - 2):
        at -= 2
        at -= at > clause.head + 1 and message.is_noun(at - 1)
        at -= message.word(at - 1, clause) in DETERMINERS
    return at


def _is_verb(word: str) -> bool:
    return word in Grammar.auxiliary or word.endswith(("s", "ed")) or verb_base(word) is not None


def _is_boundary(message: Message, at: int, pronoun: int) -> bool:
    """Whether the word at `at` opens a clause or a phrase that the pronoun stands in."""
    word = message.words[at]
    if word in Grammar.coordinator:
        return word == "+" or at + 2 == pronoun or not message.is_noun(at + 1)
    if word in _BOUNDARIES:
        governs_it = at + 1 == pronoun and word in Grammar.preposition
        return not governs_it or message.words[pronoun] == "they"
    return word.endswith("ing") and (verb_base(word) is not None or at + 1 == pronoun)


def antecedent(message: Message, reach: int, kind: str, clause: Clause) -> int | None:
    """The nearest word before `reach` that agrees with a pronoun of this kind."""
    nouns = [at for at in message.nouns(0, reach) if not _is_asked_about(message, at, clause)]
    if len(nouns) >= _ENOUGH_NOUNS[kind] or (len(nouns) > 1 and message.is_set_up(clause)):
        return nouns[-1]
    is_several = sum(message.shapes[at] == IDENTIFIER for at in nouns) > 1
    for at in reversed(nouns):
        is_joined = at != nouns[0] and (is_several or message.words[at - 1] in ("and", ","))
        if _is_person(message, at) or (kind == "plural" and (is_joined or _is_many(message, at))):
            return at
    nameless = Grammar.number if kind == "thing" else Grammar.anyone
    return next((at for at in reversed(range(reach)) if message.words[at] in nameless), None)


def _is_asked_about(message: Message, at: int, clause: Clause) -> bool:
    """Whether a word is the unknown of a question, as in "Which firms are its rivals?"."""
    is_unknown = at == clause.head + 1 and message.words[clause.head] in Grammar.wh
    is_anyone = message.words[at] == "people" and "their" not in message.vocabulary
    return clause.mood == "question" and (is_unknown or is_anyone)


def _is_person(message: Message, at: int) -> bool:
    is_name = message.shapes[at] <= NAME and message.text[message.spans[at][0]].isupper()
    is_name = is_name and "the" not in message.words[max(0, at - 2) : at]
    is_trade = (
        message.words[at].endswith(("ist", "ian", "pher", "man")) and len(message.words[at]) > 5
    )
    return (
        is_name
        or is_trade
        or singular(message.words[at]) in Nouns.person
        or message.words[at + 1] == "who"
    )


def _is_many(message: Message, at: int) -> bool:
    word = message.words[at]
    agrees = at > 0 and message.words[at - 1] in ("do", "are", "were")  # "How do moose ..."
    return agrees or is_plural(word) or "*" in word or word == QUOTE


def mentioned_text(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """In "I wrote a poem. Shorten it.", the text that "it" stands for and that is not there."""
    first = message.clauses[0]
    is_reworked = clause.verb in _REWORKING and at <= clause.head + 2
    is_told = first.mood == "statement" and message.words[first.head] != "you"
    if not is_reworked or not is_told or clause not in message.requests[:1]:
        return None
    texts = [
        noun
        for noun in message.nouns(0, first.end)
        if singular(message.words[noun]) in Nouns.material
    ]
    is_short = clause.start < _LONGEST_MENTION and ":" not in message.vocabulary
    is_bare = is_short and not (message.has_identifier or has_inline_material(message, clause))
    return (max(0, texts[0] - 1), texts[0] + 1) if texts and is_bare else None


def points_ahead(message: Message, at: int, clause: Clause) -> bool:
    """As in "When it boots, restart nginx", or "Is this true? Cats have nine lives."."""
    if clause.mood == "statement" and message.words[clause.head] in Grammar.subordinator:
        return message.names_something(clause.end, clause.end + _LONGEST_SIMPLE_CLAUSE)
    word = message.words[at]
    if message.words[clause.head] in ("which", "who") and at == clause.head + 2:
        return word in Grammar.possessive and "or" in message.vocabulary  # "Which holds its value"
    if clause.mood == "statement" and _is_preamble(message, clause, near=word in NEAR):
        return True
    is_listed = message.words[-1] == ":" and not message.text.rstrip().endswith(":")
    return word in NEAR and (is_listed or has_inline_material(message, clause))


def _is_preamble(message: Message, clause: Clause, *, near: bool) -> bool:
    """Whether a remark only leads up to a request that names its own things."""
    for request in message.commands[:1]:
        is_named = message.pins_down(request.head, request.end)
        if request.start <= clause.start:
            return False
        if near:
            return is_named or message.words[clause.end] == ":"
        return (
            is_named
            and Grammar.pronoun.keys().isdisjoint(message.rest(request))
            and Grammar.demonstrative.keys().isdisjoint(message.rest(request))
        )
    return False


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
