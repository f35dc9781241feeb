"""The slots that the request fills: its verb, with the words that belong to it, and its object."""

import re
from itertools import takewhile

from ...stakes import STEPS
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.orders import before_outcome, target_of
from ..words import (
    COMMANDS,
    FUNCTION_WORDS,
    POINTERS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
)
from .echo import turned

_QUALITIES = frozenset((*Grammar.adjective, *Cues.comparative))
_AFTER_OBJECT = _QUALITIES.union(Grammar.negator, ("everywhere",))
_PLACING = ("in", "into", "on", "onto", "to")
_PARTICLES = ("back", "up", "off", "out", "down")


def of_clause(message: Message, clause: Clause) -> dict[str, str]:
    """The slots that the sort of the request fills."""
    return {
        "figures": "figures" * (clause.verb in Verbs.computing),
        "choosing": "choosing" * (clause.verb in ("pick", "choose", "decide")),
        "remind": "remind"
        * (clause.verb == "remind" and message.rest(clause)[:1] in (["me"], ["us"])),
    }


def of_request(
    message: Message, doubt: range, clause: Clause, *, is_person: bool
) -> dict[str, str]:
    order = message.order_in(clause)
    verb = order.verb if order else clause.verb
    if verb not in COMMANDS and not (order and order.step):
        return {}
    if verb in Verbs.unasked or (is_person and not order):
        return _echo(message, doubt, clause, is_person=is_person)
    verb = Grammar.turned.get(verb, verb)
    start, end = order[3:5] if order else target_of(message, clause.head + 1, clause.end)
    end = before_outcome(message, clause, start, end)
    while end - 1 > start and message.words[end - 1] in _AFTER_OBJECT:
        end -= 1
    acted_on = _with_complement(message, verb, range(start, end), doubt, clause)
    if acted_on is None:
        return {}
    if verb == "make" and message.word(start, clause) not in Grammar.indefinite:
        verb, acted_on = "change", _made(message, end, clause)
    thing = "" if message.word(start, clause) in Grammar.wh else turned(message, start, end)
    action, space, particle = verb.partition(" ")
    found = {"verb": verb, "object": re.sub(r"^an? ", "the ", thing)}
    if thing in POINTERS and particle and action in Verbs.directed:  # "Send it over"
        found = {"verb": action, "object": f"{thing} {particle}"}
    found["deed"] = found["object"] * (verb in Verbs.carrying and verb not in STEPS)
    found["to"] = "with" if verb == "share" else "to"
    found["link"] = "to" if message.words[doubt.start - 1] == "to" else "with"
    is_rescheduled = verb == "move" and message.words[end - 1] in Nouns.engagement
    found["engagement"] = found["object"] * is_rescheduled
    if start in doubt or start == end:
        takes_thing = is_person and verb in Verbs.directed and verb not in Verbs.addressing
        found["aimed_at" if is_person or verb == "invite" else "acted_on"] = (
            f"{action} it{space}{particle} to" if takes_thing else acted_on
        )
    if (
        start < end
        and is_plural(head := message.words[end - 1])
        and singular(head) in Nouns.counted
    ):
        found["counted"] = turned(message, start + (message.words[start] in Cues.some), end)
    if message.word(clause.head - 1, clause) in Cues.own_act:
        found["own_verb"] = verb
        found["own_act"] = found.get("acted_on", "")
    return found


def _with_complement(
    message: Message, verb: str, target: range, doubt: range, clause: Clause
) -> str | None:
    """A verb with the words that belong to it: "reply to", "push back". None if it is a noun."""
    link = message.word(clause.head + 1, clause)
    if link == "me" and message.words[doubt.start - 1] in Grammar.preposition:  # "Sign me up for"
        return turned(message, clause.head, doubt.start).lower()
    is_linked = not target and link in Grammar.preposition and doubt.start == clause.head + 2
    if link in ("using", "without") and verb in Verbs.transform:
        return ""
    if is_linked and verb == clause.verb:  # Not the "of" after "tldr".
        return None if link == "for" and verb in Nouns.material else f"{verb} {link}"
    is_further_on = not target and message.word(doubt.start - 1, clause) in ("about", "for")
    if is_further_on or verb == "make sure":
        return ""
    beside = (link, message.word(target.stop, clause)) if target and " " not in verb else ()
    is_governing = message.word(target.stop + 1, clause) in ("of", "to", "front", *Grammar.definite)
    particles = [
        word for word in beside if word in _PARTICLES and (word == link or not is_governing)
    ]
    return " ".join([verb, *particles[:1]])


def _made(message: Message, end: int, clause: Clause) -> str:
    """What "make" does to the object that ends at `end`: "make shorter", or just "change"."""
    if singular(message.words[end - 1]) in Nouns.work:  # "Make those changes"
        return "make"
    rest = message.words[end : clause.end]
    lead = [*takewhile(Cues.outcome.__contains__, rest)]
    quality = message.word(end + len(lead), clause)
    is_graded = lead[-1:] in (["more"], ["less"]) and quality.isalpha()
    is_plain = quality in _QUALITIES or (is_graded and quality not in FUNCTION_WORDS)
    is_whole = not lead or len(rest) == len(lead) + 1
    return " ".join(["make", *lead, quality]) if is_plain and is_whole else "change"


def _echo(message: Message, doubt: range, clause: Clause, *, is_person: bool) -> dict[str, str]:
    """A verb with the words that it needs to be asked about: "reply to", "put in a table"."""
    lead = message.words[clause.head : doubt.start]
    if is_person:
        is_linked = len(lead) == 2 and lead[1] in Grammar.preposition
        is_whole = len(lead) == 1 and clause.verb not in ("give", "let", "make")
        return {"aimed_at": " ".join(lead)} if is_whole or is_linked else {}
    is_placed = len(lead) == 1 and message.word(doubt.stop, clause) in _PLACING
    end = clause.end - (message.words[clause.end - 1] in Grammar.courtesy)
    rest = turned(message, doubt.stop, end) if is_placed else ""
    return {"acted_on": f"{clause.verb} {rest}"} if rest else {}
