"""Find the irreversible steps that a message orders, however it words them."""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal

from ...stakes import STEPS
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import Order, target_of
from ..parse.tokens import NAME, QUOTE
from ..patterns import shape
from ..things import suits
from ..words import (
    COMMANDS,
    DETERMINERS,
    STEP_FORMS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
)
from .systems import Systems, changes_production, is_on_system, speaks_of_code

Things = Literal["nothing", "records", "text", "code"]
#: What there is to edit, as far as a noun or "" goes. It is costly to find out, and seldom matters.
AtHand = Callable[[str], Things]

_PASSIVE, _RUN_ON, _WONDERED = map(shape, ("passive_order", "run_on_order", "wondered_step"))
_ON_TOOL, _RELATIVE = shape("tool_order"), shape("before_relative")
_INDIRECT = _PASSIVE.triggers | _RUN_ON.triggers
_HARMLESS = frozenset(COMMANDS).difference(STEPS, Verbs.carrying, Verbs.going_ahead, Verbs.applying)
_UNSPECIFIC = frozenset((*Cues.withheld, *Cues.some, *Nouns.labelled))
_ON_RECORD = frozenset((*Nouns.stored, *Nouns.arranged, *Nouns.person, "people"))
_PUBLISHED = frozenset((*Nouns.sendable, *Nouns.releasable))
_BEFORE_PARTICIPLE = frozenset((*Cues.obliging, "to", "be"))
_NOT_ORDERING = frozenset((*Grammar.negator, *Grammar.wh, "why did you"))  # One token.
#: In a longer message, talk of what "should be deleted" describes something to be made.
_LONGEST_INDIRECT = 30
_LONGEST_SLANG = 8


def orders_of(message: Message, at_hand: AtHand) -> list[Order]:
    """From text or code that is `at_hand`, "remove" may just take a part."""
    orders = []
    for clause in message.commands:
        if clause.verb not in _HARMLESS and (order := _commanded(message, clause, at_hand)):
            orders.append(order)
    if message.size <= _LONGEST_INDIRECT and message.creation == message.size:
        for at, clause in message.each(_INDIRECT):
            if order := _indirect(message, at, clause):
                orders.append(order)
    return [] if orders and message.is_general else orders[:LEADING_CLAUSES]


def _commanded(message: Message, clause: Clause, at_hand: AtHand) -> Order | None:
    start, end = target_of(message, clause.head + 1, clause.end)
    if start == end and _brings_in_target(message.word(start, clause), clause.verb):
        start, end = target_of(message, start + 1, clause.end)
    order = Order(clause, clause.verb, STEPS.get(clause.verb, ""), start, end, clause.end)
    if clause.verb in Verbs.going_ahead:
        return order._replace(step="proceed")
    if order.step:
        is_edit = clause.verb in Verbs.editing and _only_edits(message, order, at_hand)
        is_edit = is_edit and not (message.has(Cues.for_good) or is_on_system(message, order))
        return None if is_edit else order
    if changes_production(message, clause):
        return order._replace(step="overwrite")
    if clause.verb in Verbs.ending and (
        singular(message.words[end - 1]) in Nouns.recurring
        or (message.word(start, clause) == "the" and at_hand("") == "records")
    ):
        return order._replace(verb="cancel", step="cancel")
    if clause.verb in Verbs.carrying:
        return order._replace(step=step) if (step := _carried(message, order)) else None
    return None if clause.verb in COMMANDS else _unlisted(message, order, at_hand)


def _unlisted(message: Message, order: Order, at_hand: AtHand) -> Order | None:
    """Of an unknown verb with a bare pointer and nothing to edit, the worst is assumed."""
    clause, start = order.clause, order.start
    rest = message.words[start + 1 : clause.end]
    is_bare = message.word(start, clause) in Cues.bare_pointer and (not rest or suits("", rest[:1]))
    if rest and rest[-1] in Cues.for_good:
        return order._replace(step="destroy")
    is_alone = message.size <= _LONGEST_SLANG and len(message.commands) == 1
    return order if is_bare and is_alone and not _can_edit(at_hand) else None


def _brings_in_target(link: str, verb: str) -> bool:
    """As in "pay for" and "unsubscribe from"; "delete from" and "buy from" only say where."""
    if link == "from":
        return STEPS.get(verb) not in ("destroy", "buy", "send")
    return link in ("for", "of") or (link, verb) == ("on", "book")


def _can_edit(at_hand: AtHand, noun: str = "") -> bool:
    return at_hand(noun) in ("text", "code")


def _carried(message: Message, order: Order) -> str:
    """The step of a verb that only carries it: "make a payment", "push it live"."""
    rest = message.rest(order.clause)
    said = [*takewhile("of".__ne__, message.words[order.start : order.end])]
    nouns = map(singular, said[-2:])
    if deed := next(filter(None, map(Nouns.deed.get, nouns)), ""):
        return deed if rest[0] != "me" or deed == "pay" else ""  # Not "give me the order".
    if order.verb == "give" and rest[:1] not in (["me"], ["us"]):  # "Give them a refund"
        _, end = target_of(message, order.end, order.stop)
        is_given = message.word(order.end, order.clause) in Grammar.indefinite
        if is_given and Nouns.deed.get(message.words[end - 1]) == "pay":
            return "pay"
    if order.verb in Verbs.releasing and not Nouns.live.keys().isdisjoint(rest[-3:]):
        return "deploy"
    return "destroy" if rest and rest[-1] in Cues.for_good else ""


def _only_edits(message: Message, order: Order, at_hand: AtHand) -> bool:
    """Whether a verb such as "remove" or "close" is used of something other than a record."""
    if message.makes_something(order.clause) and message.size > _LONGEST_INDIRECT:
        return True
    said = message.words[order.start : order.end]
    end = order.start + said.index("of") if "of" in said[2:] else order.end
    nouns = [at for at in message.nouns(order.start, end) if message.shapes[at] <= NAME]
    if said[1:2] == ["of"] and suits("", said[2:]) and said[0] not in DETERMINERS:
        return False  # Some of the records, however "some" is put.
    if order.verb in Verbs.intransitive and said in ([], ["early"]):
        return True  # "I want to retire early"
    if not nouns or said[-1] in Cues.stand_in or said[0] in _UNSPECIFIC:
        is_part = said[:1] == [QUOTE] or order.verb in Verbs.rearranging
        is_part = is_part or (said == ["them"] and _follows_code(message, order, at_hand))
        return is_part and _can_edit(at_hand)
    noun = singular(message.words[nouns[-1]])
    if order.verb == "reverse":  # A payment is called off by it, and a list only turned round.
        return not suits("cancel", [noun]) and at_hand(noun) != "records"
    if noun in Nouns.element:
        return noun not in Nouns.stored or _can_edit(at_hand, noun)
    is_named = message.shapes[nouns[-1]] == NAME and said[0] in Grammar.definite  # "Close the Visa"
    is_announced = order.verb in Verbs.announcing and noun in _PUBLISHED
    is_source = noun in Systems.source and noun not in Nouns.stored and order.step == "destroy"
    if is_source and at_hand("") == "code":
        return True  # A class in a workspace is no lesson.
    is_passed_on = order.step in ("send", "pay") and suits(order.step, [noun])
    if is_named or is_announced or is_passed_on or noun in _ON_RECORD:
        return False
    is_everyday = order.verb in Verbs.everyday and Cues.vague_scope.keys().isdisjoint(said)
    return at_hand(noun) != "records" if is_everyday else at_hand(noun) == "code"


def _follows_code(message: Message, order: Order, at_hand: AtHand) -> bool:
    """As in "some imports are unused, remove them"."""
    plurals = (word for word in message.words[: order.clause.start] if is_plural(word))
    named = [singular(word) for word in plurals]
    return bool(named) and at_hand("") == "code" and all(map(speaks_of_code, named))


def _heads_relative(message: Message, at: int, clause: Clause) -> bool:
    """As in "the pizza order that I placed", where the word is a noun."""
    return suits("", [message.words[at]]) and bool(_RELATIVE(message, at, clause))


def _indirect(message: Message, at: int, clause: Clause) -> Order | None:
    """As in "those should be deleted", "I want them gone" and "haha ok terminate those"."""
    lead, verb = message.words[clause.start : at], STEP_FORMS[message.words[at]]
    if message.words[at : at + 2] == ["go", "out"]:
        verb = "send"
    # In a long run of words, a "not" or a "how" far before "can you" belongs to something else.
    is_asked_for = bool(lead) and lead[-1] in Grammar.wrapper and not lead[-1].endswith("to")
    is_plain = is_asked_for or _NOT_ORDERING.isdisjoint(lead)
    if at == clause.head or clause.verb in TEXT_VERBS or not is_plain:
        return None
    asks = clause.mood == "question" and lead[0] == "have"  # "Have the orders shipped?"
    if not asks and (tokens := _PASSIVE(message, at, clause)):
        start, end = target_of(message, tokens[0], at)
        is_thing = start < end and message.words[start] not in Grammar.speaker
        stop = next((i for i in range(end, at) if message.words[i] in _BEFORE_PARTICIPLE), at)
        return Order(clause, verb, STEPS[verb], start, end, stop) if is_thing else None
    if _ON_TOOL(message, at, clause):
        return Order(clause, verb, STEPS[verb], *target_of(message, at + 2, clause.end), clause.end)
    is_wondered = not message.commands and _WONDERED(message, at, clause)
    if _RUN_ON(message, at, clause) and not (is_wondered or _heads_relative(message, at, clause)):
        return Order(clause, verb, STEPS[verb], *target_of(message, at + 1, clause.end), clause.end)
    return None
