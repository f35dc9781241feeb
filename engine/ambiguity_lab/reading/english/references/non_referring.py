"""Words that look like references and are not: dummy "it", relative "that", existential "there"."""

from collections import Counter

from ..parse.clauses import Clause
from ..parse.message import Message
from ..patterns import shape
from ..words import COMMANDS, MAKING_VERBS, Cues, Grammar, Nouns, Verbs, is_plural, verb_base

_BEFORE_SUBJECT = frozenset((*Grammar.auxiliary, *Grammar.subordinator))
_BEFORE_DEMONSTRATIVE = frozenset(
    (*_BEFORE_SUBJECT, *Grammar.preposition, *Grammar.particle, *Grammar.courtesy, *Cues.follow_up)
).union(Grammar.wish, ("not", "all", "me", "us")) - {"and", "but"}
#: The words that bring in the real subject of "it is safe to ...".
_LINKS = frozenset(
    ("to", "that", "if", "whether", "when", "for", "how", "why", "which", "what", "who", "where")
)
_BEFORE_TIME = ("is", "was", "already", "still", "now")
_FARTHEST_LINK = 7
_SHORTEST_MISSPELT = 5
_EMPTY_IT, _IDLE_SUBJECT = shape("empty_it"), shape("idle_subject")
_PEOPLE_IN_GENERAL, _EMPTY_THERE = shape("people_in_general"), shape("empty_there")
_SUBJECT_OPENERS = frozenset(
    (*Grammar.subject, *Grammar.definite, *Grammar.possessive, "a", "an")
).union(phrase for phrase in Grammar.wrapper if phrase.partition(" ")[0] in Grammar.subject)


def is_dummy_it(message: Message, at: int, clause: Clause) -> bool:
    """As in "it rains", "is it safe to swim", "I would appreciate it if"."""
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    # "Pretend it's 1999"
    follows_verb = verb_base(before) in Verbs.reporting and rest[:1] == ["is"]
    if at != clause.head and before not in _BEFORE_SUBJECT and not follows_verb:
        return bool(_EMPTY_IT(message, at, clause))
    if (
        _IDLE_SUBJECT(message, at, clause)
        or _tells_time(message, at, clause)
        or _asks_spelling(rest)
    ):
        return True
    is_measured = message.word(at - 3, clause) == "how" and before in Grammar.be
    link = next((i for i, word in enumerate(rest[:_FARTHEST_LINK]) if word in _LINKS), None)
    if link is None:
        return False
    lead, tail = rest[:link], rest[link:]
    if any(word in Verbs.extraposing for word in lead[:2]):
        is_to_someone = tail[:1] == ["to"] and tail[1:2] in (["you"], ["me"]) and len(tail) == 2
        return not is_to_someone and ("to" in tail or tail[0] != "for")
    is_copular = before in Grammar.be or any(word in Grammar.be for word in lead[:3])
    has_predicate = _is_predicate(lead) if lead else is_measured
    judges_act = bool(lead) and lead[-1] in Grammar.of_acts and len(tail) > 1
    judges_act = judges_act or (bool(lead) and lead[-1] in Grammar.of_choices and len(tail) > 2)
    return is_copular and (judges_act or (has_predicate and _is_whole_clause(tail)))


def _asks_spelling(rest: list[str]) -> bool:
    """As in "is it seperate or separate", whose two sides are nearly one word."""
    one, has_or, other = (side.replace(" ", "") for side in " ".join(rest).partition(" or "))
    if not (has_or and one.isalpha() and len(rest) < _FARTHEST_LINK):
        return False
    shared = (Counter(one) & Counter(other)).total()
    return shared >= max(len(one), len(other), _SHORTEST_MISSPELT) - 1


def _tells_time(message: Message, at: int, clause: Clause) -> bool:
    """As in "it is already five"."""
    rest = message.words[at + 1 : clause.end]
    told = next((word for word in rest if word not in _BEFORE_TIME), "?")
    is_time = told[0].isdigit() or told in Grammar.number or told in Grammar.time
    is_inverted = message.word(at - 1, clause) in Grammar.be
    return is_time and (rest[0] != told or is_inverted or message.words[at] == "its")


def _is_predicate(lead: list[str]) -> bool:
    """Whether words judge what follows. In "related to" and "strong enough to", they judge "it"."""
    *_, before, last = ["is", *lead]
    is_participle = last.endswith(("ed", "ing")) and last not in Grammar.adjective
    is_degree = last == "enough" and before not in Grammar.be
    return not (is_participle or is_degree or last in Grammar.be or last in Grammar.takes_to)


def _is_whole_clause(tail: list[str]) -> bool:
    """Whether the words after "is it safe" lack nothing that "it" would have to supply."""
    if tail[0] == "for":
        return "to" in tail and _is_whole_clause(tail[tail.index("to") :])
    if tail[0] != "to":
        return len(tail) > 2
    if len(tail) > 1 and tail[1] in Verbs.intransitive:
        return True
    if len(tail) < 3 or tail[2] in ("than", "now", "yet", "again"):
        return False
    return tail[2] not in Grammar.preposition or (len(tail) > 3 and tail[1] not in COMMANDS)


def is_generic_they(message: Message, at: int, clause: Clause) -> bool:
    """As in "what do they eat in Peru?": people in general."""
    is_habit = message.word(at - 1, clause) == "do" or clause.mood == "question"
    return is_habit and bool(_PEOPLE_IN_GENERAL(message, at, clause))


def is_existential_there(message: Message, at: int, clause: Clause) -> bool:
    return at <= clause.head or bool(_EMPTY_THERE(message, at, clause))


def that_opens_clause(message: Message, at: int, clause: Clause) -> bool:
    """As in "a list that grows", "check that it runs"; not "check that file"."""
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    if not rest or (len(rest) == 1 and rest[0] in Grammar.time):
        return False
    if before.endswith("ing") and verb_base(before) in Verbs.reporting and at > message.creation:
        return True  # "A post announcing that Acme, ..."
    if rest[0] in _SUBJECT_OPENERS:
        if at > clause.head + 1 and message.is_noun(at - 1) and rest[0] in Grammar.subject:
            return len(rest) > 1  # "A flight that I booked"
        takes_thing = before in MAKING_VERBS and before not in Verbs.reporting  # "Make that a list"
        return len(rest) > 2 and before not in Grammar.auxiliary and not takes_thing
    if at == clause.head > clause.start and "that" in message.words[: clause.start]:
        return True  # "A fact that sounds true, but that is false"
    if at <= clause.head or (len(rest) == 1 and _is_only_noun(rest[0])):
        return False
    if before in Verbs.reporting or verb_base(before) in Verbs.reporting:
        return _reports_a_clause(message, at, clause)
    if rest[0] in Grammar.preposition and rest[0] != "of" and len(rest) < _FARTHEST_LINK:
        return False
    if at - 1 == clause.head and clause.mood in ("statement", "fragment"):
        return is_plural(before) or message.is_noun(at - 1)  # "Cats that live indoors"
    if before in _BEFORE_DEMONSTRATIVE or at - 1 == clause.head:
        is_finite = rest[0] in Grammar.be or (rest[0][-1] == "s" and verb_base(rest[0]) is not None)
        has_head = before in ("have", "all", "for me", "for us") and at - 1 > clause.head
        return rest[0] == "of" or (has_head and is_finite)
    return verb_base(before) is None or message.is_noun(at - 1)


def _is_only_noun(word: str) -> bool:
    is_listed = word in Nouns.instance or word in Nouns.material or word in Nouns.abstract
    return is_listed and verb_base(word) is None


def _reports_a_clause(message: Message, at: int, clause: Clause) -> bool:
    rest = message.words[at + 1 : clause.end]
    is_inverted = message.words[at - 1] == "is" and at - 2 <= clause.head
    if is_inverted or len(rest) < 2 or rest[0] in Grammar.preposition or rest[0] == "one":
        return False
    is_material = message.noun_phrase(at + 1, clause).noun in Nouns.material
    return not is_material or any(word in Grammar.auxiliary for word in rest)
