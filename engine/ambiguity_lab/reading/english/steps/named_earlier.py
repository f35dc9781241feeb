"""What an earlier clause of the same message gives a step to be taken on."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import NAME, QUOTE
from ..things import suits
from ..words import DETERMINERS, Cues, Grammar, Verbs, is_plural
from .target import Target

_CLAUSES_READ = 24


def named_earlier(target: Target, number: str) -> list[str]:
    """The things of the nearest clause to name any that suit the verb and agree in `number`."""
    message = target.message
    earlier = [c for c in message.clauses[:_CLAUSES_READ] if c.end <= target.order.clause.start]
    for clause in reversed(earlier):
        if found := _things(message, clause, target.step, is_many=number == "many"):
            return [target.text([at]) for at in found]
    return []


def _things(message: Message, clause: Clause, step: str, *, is_many: bool) -> list[int]:
    nouns = list(message.nouns(clause.head, clause.end))
    if "option" in message.rest(clause):
        return []  # That is itself a pointer, into a list.
    exact = [at for at in nouns if message.identifies(at) or message.words[at] == QUOTE]
    # One that follows a preposition only says where the others are.
    subjects = [at for at in exact if message.word(at - 1, clause) not in Grammar.preposition]
    agreeing = (at for at in nouns if is_plural(message.words[at]) == is_many)
    called = [at for at in agreeing if _is_thing(message, at, clause, step)][:1]
    if not is_many:
        return subjects or called or exact[:1]
    if called and len(subjects) < 2:
        return called
    is_several = len(exact) > 1 or any("*" in message.words[at] for at in exact)
    return (subjects or exact) if is_several else []


def _is_thing(message: Message, at: int, clause: Clause, step: str) -> bool:
    """Whether a noun was asked for, acquired, or described as a record, as chatter is not."""
    lead, is_suited = message.words[clause.head : at], suits(step, [message.words[at]])
    if lead[-1:] == ["from"] and message.shapes[at - 2] == NAME:
        return False  # "It's Ada from accounts"
    if clause.verb == "note":  # "Note to self" names no thing.
        return is_suited
    if clause.verb and clause.verb not in (*Verbs.inform, "be"):
        return is_suited or step != "cancel"
    is_supposed = lead == ["if"] and message.shapes[at] == NAME
    if (
        is_supposed
        or (clause.mood == "wish" and step == "buy")
        or not Verbs.acquiring.keys().isdisjoint(lead)
    ):
        return True
    has_detail = "my" in lead or len(list(message.nouns(clause.start, clause.end))) > 1
    is_particular = not DETERMINERS.isdisjoint(lead[-4:]) or is_plural(message.words[at])
    has_detail = has_detail and (is_particular or message.pins_down(clause.start, clause.end))
    return is_suited and has_detail and message.words[clause.start] not in Cues.pleasantry
