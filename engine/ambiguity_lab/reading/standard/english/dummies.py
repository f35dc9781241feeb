"""Words that look like references and are not: dummy "it", relative "that", existential "there"."""

from .clauses import Clause
from .message import Message
from .words import COMMANDS, MAKING_VERBS, Cues, Grammar, Nouns, Verbs, verb_base

_BEFORE_SUBJECT = frozenset((*Grammar.auxiliary, *Grammar.subordinator))
_BEFORE_DEMONSTRATIVE = frozenset(
    (*_BEFORE_SUBJECT, *Grammar.preposition, *Grammar.particle, *Grammar.courtesy, *Cues.follow_up)
).union(Grammar.wish, ("not", "all", "me", "us")) - {"and", "but"}
#: The words that bring in the real subject of "it is safe to ...".
_LINKS = frozenset(
    ("to", "that", "if", "whether", "when", "for", "how", "why", "which", "what", "who", "where")
)
_FARTHEST_LINK = 7


def is_dummy_it(message: Message, at: int, clause: Clause) -> bool:
    """As in "it rains", "is it safe to swim", "I would appreciate it if"."""
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    if at != clause.head and before not in _BEFORE_SUBJECT:
        return before in Verbs.anticipating or rest[:1] in (["so"], ["so that"], ["possible"])
    if _tells_time_or_weather(message, at, clause):
        return True
    if "worth" in rest[:2] and any(word.endswith("ing") for word in rest[1:3]):
        return len(rest) > 2  # "Is it worth learning Latin?"
    if rest[:1] == ["that"] and before in Grammar.be:
        return True  # "Why is it that ..."
    link = next((i for i, word in enumerate(rest[:_FARTHEST_LINK]) if word in _LINKS), None)
    if link is None:
        return False
    lead, tail = rest[:link], rest[link:]
    if any(word in Verbs.extraposing for word in lead[:2]):
        is_to_someone = tail[:1] == ["to"] and tail[1:2] in (["you"], ["me"]) and len(tail) == 2
        return not is_to_someone and ("to" in tail or tail[0] != "for")
    is_copular = before in Grammar.be or any(word in Grammar.be for word in lead[:3])
    has_predicate = bool(lead) and lead[-1] not in Grammar.be and not _takes_to(lead[-1])
    return is_copular and has_predicate and _is_whole_clause(tail)


def _tells_time_or_weather(message: Message, at: int, clause: Clause) -> bool:
    rest = message.words[at + 1 : clause.end]
    if (
        message.word(at - 2, clause) in Grammar.time
    ):  # "What time is it in Lima?", not "... is it on?"
        return len(rest) != 1 or rest[0] not in Grammar.preposition
    if any(word in Verbs.weather for word in message.words[max(clause.start, at - 3) : at]):
        return True  # "How hot does it get?"
    is_clock = rest[:1] == ["is"] and len(rest) > 1 and rest[1][0].isdigit()
    is_season = rest[:1] in (["is"], ["was"]) and len(rest) > 1 and rest[1] in Grammar.time
    return (
        is_clock or is_season or rest[:1] == ["time"] or any(w in Verbs.weather for w in rest[:4])
    )


def _takes_to(word: str) -> bool:
    """In "it is related to" and "it is similar to", "to" belongs to the word before it."""
    is_participle = word.endswith(("ed", "ing")) and word not in Grammar.adjective
    return is_participle or word in Grammar.takes_to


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
    rest = message.words[at + 1 : clause.end]
    is_habit = message.words[at] == "they" and message.word(at - 1, clause) == "do"
    return is_habit and "in" in message.vocabulary and bool(rest) and rest[0] in Verbs.custom


def is_existential_there(message: Message, at: int, clause: Clause) -> bool:
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    beside_verb = (
        before in Grammar.auxiliary or after in Grammar.auxiliary or after in Verbs.weather
    )
    return at <= clause.head or beside_verb or before in ("out", "you")


def that_opens_clause(message: Message, at: int, clause: Clause) -> bool:
    """As in "a list that grows", "check that it runs"; not "check that file"."""
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    if not rest:
        return False
    if rest[0] in Grammar.subject or rest[0] in Grammar.definite or rest[0] in ("a", "an"):
        return len(rest) > 2 and before not in Grammar.auxiliary and before not in MAKING_VERBS
    if at <= clause.head:
        return False
    if before in Verbs.reporting or verb_base(before) in Verbs.reporting:
        return _reports_a_clause(message, at, clause)
    if before in _BEFORE_DEMONSTRATIVE or at - 1 == clause.head:
        return rest[0] == "of" or (before == "have" and rest[0] in Grammar.be)
    return verb_base(before) is None or message.is_noun(at - 1)


def _reports_a_clause(message: Message, at: int, clause: Clause) -> bool:
    rest = message.words[at + 1 : clause.end]
    is_inverted = message.words[at - 1] == "is" and at - 2 <= clause.head
    if is_inverted or len(rest) < 2 or rest[0] in Grammar.preposition or rest[0] == "one":
        return False
    is_material = message.noun_phrase(at + 1, clause).noun in Nouns.material
    return not is_material or any(word in Grammar.auxiliary for word in rest)
