"""The slots that the request fills: its verb and its object."""

import re

from ...stakes import STEPS
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.orders import before_outcome, target_of
from ..words import COMMANDS, POINTERS, Cues, Grammar, Nouns, Verbs, is_plural, singular
from .complements import QUALITIES, of_making, placed, with_complement
from .echo import turned
from .wording import Wording

_AFTER_OBJECT = QUALITIES.union(Grammar.negator, Cues.no_goal, ("everywhere",))
#: A word that is in no list, and ends so, is a verb and no slip of the keys.
_VERB_ENDINGS = ("en", "ate", "ify", "ise", "ize")
_SHORTEST_SLIP = 5
_LOOKING_BACK = frozenset(("again", "similar", "else"))
_NO_THINGS = frozenset((*Grammar.anyone, "one", "other", "another"))
_EMBEDDING = frozenset((*Grammar.wh, "whether", "if"))


def of_clause(message: Message, clause: Clause) -> dict[str, str]:
    """The slots that the sort of the request fills."""
    verb, rest = clause.verb, message.rest(clause)
    is_for_user = rest[:1] in (["me"], ["us"])
    return {
        "figures": "figures" * (verb in Verbs.computing),
        "choosing": "choosing" * (verb in ("pick", "choose", "decide") and "up" not in rest),
        "remind": "remind" * (verb == "remind" and is_for_user and _EMBEDDING.isdisjoint(rest[:2])),
        "ordered": "me" * bool(verb),
        "pasted": "the text" * (verb in Verbs.transform),
    }


def of_request(
    message: Message, doubt: range, clause: Clause, *, is_person: bool
) -> dict[str, str]:
    order = message.order_in(clause)
    verb = order.verb if order else clause.verb
    is_verb = verb in COMMANDS or (verb.endswith(_VERB_ENDINGS) and verb not in Verbs.other)
    if not (is_verb or (order and order.step)) or _is_for_another(message, clause):
        return {}
    if _may_be_misread(message, clause):
        return {}
    if is_person and (verb in Wording.unasked or not order):
        return {"aimed_at": _addressing(message, doubt, clause)}
    if verb in Wording.unasked:
        return {"acted_on": placed(message, doubt, clause)}
    verb = Wording.turned.get(verb, verb)
    start, end = order[3:5] if order else target_of(message, clause.head + 1, clause.end)
    end = before_outcome(message, clause, start, end)
    while end - 1 > start and message.words[end - 1] in _AFTER_OBJECT:
        end -= 1
    target = range(start, end)
    if (acted_on := with_complement(message, verb, target, doubt, clause)) is None:
        return {}
    found = {"verb": verb, "acted_on": acted_on}
    if verb == "make" and message.word(start, clause) not in (*Grammar.indefinite, "one"):
        found = of_making(message, target, clause)
    is_further_on = doubt.start > clause.head + max(2, len(acted_on.split()))
    if (start not in doubt if target else is_further_on) or _is_said(message, target, doubt):
        found |= {"acted_on": "", "outcome": ""}
    elif is_person or verb == "invite":
        found["aimed_at"] = _receiving(verb, found.pop("acted_on"), is_person=is_person)
    if _lacks_object(message, target, clause):
        found["lacking"] = found.get("acted_on") or found["verb"] * bool(acted_on)
    if message.word(clause.head - 1, clause) in Cues.own_act:
        found |= {"own_verb": found.get("lacking", ""), "own_act": found.get("acted_on", "")}
    before = message.word(doubt.start - 1, clause)
    found["link"] = before if before in ("to", "with", "from") else "with" * (verb == "share")
    return found | _of_object(message, found["verb"], target, clause)


def _is_said(message: Message, target: range, doubt: range) -> bool:
    """Whether words in doubt say what the object is, so that "What?" would ask for it again."""
    return not message.orders and len(doubt) > len(target) and any(map(message.is_noun, target))


def _may_be_misread(message: Message, clause: Clause) -> bool:
    """Whether a short word that was taken for a slip could be a verb of its own: "tack"."""
    typed = message.words[clause.head]
    return bool(clause.verb) and len(typed) < _SHORTEST_SLIP and not clause.verb.startswith(typed)


def _is_for_another(message: Message, clause: Clause) -> bool:
    """As in "get the plumber to come and fix it", where the agent is not the one to fix it."""
    opening = message.clauses[0]
    delegates = message.word(opening.head, opening) in ("have", "get", "ask", "tell")
    is_done = "to" in message.rest(opening) or message.has(Grammar.anyone)
    return clause is not opening and delegates and is_done and message.words[clause.start] == "and"


def _of_object(message: Message, verb: str, target: range, clause: Clause) -> dict[str, str]:
    """The slots of the verb's object, whether or not that is what is in doubt."""
    start, end = target.start, target.stop
    is_sayable = Grammar.vague_noun.keys().isdisjoint(message.words[start + 2 : end])
    is_sayable = is_sayable and message.word(start, clause) not in Grammar.wh
    is_sayable = is_sayable and message.words[end - 1] not in Grammar.definite
    thing = turned(message, start, end) if is_sayable else ""
    action, _, particle = verb.partition(" ")
    found = {"object": re.sub(r"^an? ", "the ", thing), "to": "with" if verb == "share" else "to"}
    if thing in POINTERS and particle and action in Verbs.directed:  # "Send it over"
        found |= {"verb": action, "object": f"{thing} {particle}"}
    head = message.words[end - 1]
    found["is"] = "are" if is_plural(head) and head not in Nouns.collective else "is"
    found["deed"] = found["object"] * (verb in Verbs.carrying and verb not in STEPS)
    found["engagement"] = found["object"] * (verb == "move" and head in Wording.engagement)
    found["record"] = found["object"] * (verb == "change" and singular(head) in Nouns.arranged)
    found["unnamed"] = verb * (head in Grammar.vague_noun)
    if target and is_plural(head) and singular(head) in Nouns.counted:
        found["counted"] = turned(message, start + (message.words[start] in Cues.some), end)
    return found


def _lacks_object(message: Message, target: range, clause: Clause) -> bool:
    """Whether "What should I ...?" would not ask for what is said: "log my hours", "check if"."""
    rest, opener = message.rest(clause), message.word(clause.head + 1, clause).partition(" ")[0]
    if opener in ("my", "our"):
        return message.words[target.stop - 1] in Grammar.vague_noun
    is_the_user = clause.is_action and rest in (["me"], ["us"])
    has_other = opener in _EMBEDDING or (opener == "for" and not target)
    has_other = has_other or rest[-2:] == ["by", "you"] or not _NO_THINGS.isdisjoint(rest[:4])
    has_other = has_other or (opener in ("me", "us") and not _EMBEDDING.isdisjoint(rest[1:2]))
    return not (is_the_user or has_other) and _LOOKING_BACK.isdisjoint(rest)


def _addressing(message: Message, doubt: range, clause: Clause) -> str:
    """A verb as it can follow "Who should I": "tell", "reply to"; not the "get" of "get her a"."""
    lead = message.words[clause.head : doubt.start]
    is_linked = (
        len(lead) == 2 and lead[1] in Grammar.preposition and lead[0] not in Verbs.addressing
    )
    is_last = doubt.stop == clause.end and clause.verb not in ("give", "let", "make")
    is_whole = len(lead) == 1 and (is_last or clause.verb in Verbs.addressing)
    return " ".join(lead) * (is_whole or is_linked)


def _receiving(verb: str, acted_on: str, *, is_person: bool) -> str:
    """The same for the verb of a step, which may need a thing as well: "send it to"."""
    action, space, particle = verb.partition(" ")
    takes_thing = is_person and verb in Verbs.directed and verb not in Verbs.addressing
    return f"{action} it{space}{particle} to" if takes_thing else acted_on
