"""The words that a verb has to keep when it is said back: "fill in", "mark as done"."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import COMMANDS, FUNCTION_WORDS, POINTERS, Cues, Grammar, Nouns, Verbs, singular
from .echo import turned

QUALITIES = frozenset((*Grammar.adjective, *Cues.comparative))
_PARTICLES = ("back", "up", "off", "out", "down")
#: These are particles only where no noun phrase follows them.
_STRANDED = frozenset("in on over around round across through along away together forward".split())
_AFTER_STRANDED = frozenset(("", "at", "for", "before", *Grammar.courtesy, *Grammar.adverb))
_AFTER_STRANDED -= {"here", "there"}
_GOVERNED = ("of", "to", "front", *Grammar.definite)
_UNSAYABLE = POINTERS.union(Grammar.vague_noun, Grammar.wh, Grammar.subject, Cues.shared_past)
_NO_OUTCOMES = _UNSAYABLE.union(Cues.no_goal) - {"work"}
_LINKS = Grammar.preposition.keys() - Grammar.subordinator
_DEEDS = frozenset((*COMMANDS, *Verbs.other)).difference(QUALITIES, FUNCTION_WORDS)
_ADJECTIVE_ENDINGS = ("ble", "ful", "ive", "al", "ous", "ic", "ish", "less")
_GOALS = ("to", "into", "onto", "at", "as")
_PLACES = ("to", "into", "onto", "in", "on")
_LONGEST_GOAL = 5


def with_complement(
    message: Message, verb: str, target: range, doubt: range, clause: Clause
) -> str | None:
    """A verb as it can follow "What should I"; "" if it cannot, and None if it is a noun."""
    link, before = message.word(clause.head + 1, clause), message.word(doubt.start - 1, clause)
    if link == "me" and before in Grammar.preposition:  # "Sign me up for"
        return turned(message, clause.head, doubt.start) * (message.words[doubt.start] != "a")
    if _is_more_than_verb(message, verb, target, clause):
        return ""
    is_next = doubt.start == clause.head + 2 or message.word(clause.head + 2, clause) in POINTERS
    is_linked = not target and link in _LINKS and is_next
    if is_linked and verb == clause.verb:  # Not the "of" after "tldr".
        return None if link == "for" and verb in Nouns.material else f"{verb} {link}"
    if (not target and (before in ("about", "for") or link == "on")) or verb == "make sure":
        return ""
    if " " not in verb and (particle := _particle(message, target, clause)):
        return f"{verb} {particle}"
    is_aimed = len(target) == 1 and message.words[target.start] in POINTERS and not message.orders
    return f"{verb} {_goal(message, target.stop, clause, _GOALS) * is_aimed}".rstrip()


def _is_more_than_verb(message: Message, verb: str, target: range, clause: Clause) -> bool:
    """Whether the words after a verb give it another sense: "fill me in", "drop them a line"."""
    link, following = (message.word(clause.head + step, clause) for step in (1, 2))
    if link in ("me", "us"):
        return following in Grammar.preposition and verb not in Verbs.inform
    if link in POINTERS:
        return len(target) == 1 and following in ("a", "an") and link != "it"
    if link in ("in", "on") and not (verb.endswith(link) or target):
        return following in Grammar.indefinite
    is_means = link in ("using", "without") and verb in Verbs.transform
    opener = following if link in Grammar.particle else link
    return is_means or (opener.partition(" ")[0] in Grammar.wh and not message.orders)


def _particle(message: Message, target: range, clause: Clause) -> str:
    """The particle before or after the object, if it does not open a phrase of its own."""
    first = message.word(clause.head + 1, clause)
    last, after = message.word(target.stop, clause), message.word(target.stop + 1, clause)
    if first in _PARTICLES or (first in _STRANDED and clause.end == clause.head + 2):
        return first
    if last in ("up", "down") and after == "to" and message.word(target.start, clause) == "it":
        return last  # "Cut it down to size"
    is_free = after not in _GOVERNED if last in _PARTICLES else after in _AFTER_STRANDED
    return last * (bool(target) and is_free and (last in _PARTICLES or last in _STRANDED))


def placed(message: Message, doubt: range, clause: Clause) -> str:
    """A light verb with where its object is to go, without which it says nothing: "put on hold"."""
    is_object = doubt.start == clause.head + 1 and clause.verb != "get"
    place = _goal(message, doubt.stop, clause, _PLACES) if is_object else ""
    return place and f"{clause.verb} {place}"


def _goal(message: Message, start: int, clause: Clause, links: tuple[str, ...]) -> str:
    """The rest of a clause, if it opens with one of `links` and is short and plain."""
    end = clause.end - (message.words[clause.end - 1] in Grammar.courtesy)
    said = message.words[start:end]
    is_plain = 1 < len(said) <= _LONGEST_GOAL and said[0] in links and _UNSAYABLE.isdisjoint(said)
    return turned(message, start, end) if is_plain else ""


def of_making(message: Message, target: range, clause: Clause) -> dict[str, str]:
    """The slots of "make" with a thing that exists: "make shorter", or just "change"."""
    is_pronoun = message.word(target.start, clause) in ("it", "them")
    end = target.start + 1 if is_pronoun else target.stop
    noun = singular(message.words[end - 1])
    if noun in Nouns.work or noun in Nouns.deed or noun in Nouns.arranged:  # "Make those changes"
        return {"verb": "make", "acted_on": "make"}
    found = {"verb": "change", "acted_on": "change"}
    rest = message.words[end : clause.end]
    if rest and rest[0] in QUALITIES:
        return found | {"acted_on": f"make {rest[0]}"}
    if not rest or len(rest) > _LONGEST_GOAL or not _NO_OUTCOMES.isdisjoint(rest):
        return found
    outcome = turned(message, end, clause.end)
    if rest[0] in _DEEDS:
        return found | {"outcome": outcome}
    is_graded = len(rest) > 1 and rest[0] in ("more", "less") and rest[1] not in FUNCTION_WORDS
    is_quality = is_graded or (
        rest[0].endswith(_ADJECTIVE_ENDINGS) and rest[0] not in FUNCTION_WORDS
    )
    return found | ({"outcome": f"be {outcome}"} if is_quality else {"acted_on": ""})
