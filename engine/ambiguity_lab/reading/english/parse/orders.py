"""The irreversible steps that a message orders, however it words them, and their targets."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...stakes import STEPS
from ..words import COMMANDS, DETERMINERS, Cues, Grammar, Nouns, Verbs, singular, verb_base
from .clauses import Clause
from .message import LEADING_CLAUSES, Message
from .tokens import NAME, QUOTE

#: The verbs of steps as they stand after "be": "deleted", "sent", and "gone" for the same.
_PARTICIPLES = {
    form: verb
    for verb in STEPS
    for form in (f"{verb}d", f"{verb}ed", f"{verb}{verb[-1]}ed")
    if form.endswith("ed")
} | Verbs.participle
_PASSIVES = frozenset(_PARTICIPLES)
_ING_FORMS = {
    f"{stem}ing": verb for verb in STEPS for stem in (verb, verb.removesuffix("e"), verb + verb[-1])
}
_BASE_FORMS = frozenset((*STEPS, *_ING_FORMS))
#: After these, the verb of a step does not order it: "I delete those", "how to delete it".
_REPORTING = frozenset(
    (
        *Grammar.subject,
        *Grammar.auxiliary,
        *Grammar.negator,
        *Grammar.preposition,
        *Grammar.wh,
        *Grammar.coordinator,
        *DETERMINERS,
        *Grammar.wrapper,
    )
) - {"you"}
_BEFORE_TARGET = frozenset((*Grammar.particle, *Grammar.courtesy, *Grammar.adverb, "me", "us")) - {
    *Grammar.ordinal,
    "one",
    "ones",
}
_AFTER_TARGET = frozenset(
    (*Grammar.preposition, *Grammar.subordinator, *Grammar.particle, *Grammar.auxiliary, "(")
).union(_BEFORE_TARGET, Grammar.subject, Grammar.wrapper, Cues.shared_past) - {
    "of",
    "it",
    "'s",
    "else",
}
_LONGEST_INDIRECT = 30


#: What there is to edit. It is costly to find out, and seldom matters.
AtHand = Callable[[], Literal["nothing", "text", "code"]]


class Order(NamedTuple):
    """`step` is the kind of step, or "" for an unknown verb. Its target is tokens `start:end`."""

    clause: Clause
    verb: str
    step: str
    start: int
    end: int
    #: Where the words that may describe the target end.
    stop: int


def orders_of(message: Message, at_hand: AtHand) -> list[Order]:
    """From text or code that is `at_hand`, "remove" may just take a part."""
    found = [order for c in message.commands if (order := _commanded(message, c, at_hand))]
    if message.size <= _LONGEST_INDIRECT and message.creation == message.size:
        found += filter(None, (_indirect(message, *at) for at in message.each(_PASSIVES)))
        found += filter(None, (_run_on(message, *at) for at in message.each(_BASE_FORMS)))
    return [] if found and message.is_general else found[:LEADING_CLAUSES]


def target_of(message: Message, start: int, stop: int) -> tuple[int, int]:
    """The noun phrase that begins at `start` or soon after, without what describes it."""
    words = message.words
    while start < stop and words[start] in _BEFORE_TARGET:
        start += 1
    end = start
    while end < stop and not _ends_target(message, start, end):
        end += 1
    return start, end


def _ends_target(message: Message, start: int, at: int) -> bool:
    word, before = message.words[at], message.words[at - 1]
    if at == start:
        return word in Grammar.preposition
    if (
        before in DETERMINERS
        and word not in Grammar.preposition
        and before not in Grammar.demonstrative
    ):
        return False
    is_second_object = before != "of" and before not in Grammar.quantifier and word in DETERMINERS
    is_second_object = is_second_object and before not in Grammar.coordinator
    is_pronoun = before in Grammar.pronoun and before not in Grammar.possessive
    ends_pronoun = is_pronoun and word not in Grammar.quantifier
    return (word in _AFTER_TARGET and not message.shapes[at]) or is_second_object or ends_pronoun


def _commanded(message: Message, clause: Clause, at_hand: AtHand) -> Order | None:
    verb = clause.verb
    goes_ahead = COMMANDS.get(verb) == "proceed" and verb != "proceed"
    if verb in COMMANDS and not (verb in STEPS or verb in Verbs.carrying or goes_ahead):
        return None
    start, end = target_of(message, clause.head + 1, clause.end)
    if start == end < clause.end and message.words[start] in ("from", "for", "of"):
        start, end = target_of(message, start + 1, clause.end)  # "Unsubscribe from ..."
    said = [singular(word) for word in message.words[start:end]]
    step: str | None = STEPS.get(verb)
    if goes_ahead:  # The plan that it names may hold any step.
        step = "proceed"
    elif verb in Verbs.carrying and step is None:
        step = _carried(message, clause, said)
    elif (
        step is None
    ):  # Of a verb that nobody listed, the worst is assumed if it has a bare pointer.
        is_bare = end == clause.end and len(said) == 1 and message.size < 9
        step = "" if is_bare and said[0] in Cues.bare_pointer and at_hand() == "nothing" else None
    elif verb in Verbs.editing and _only_edits(message, clause, start, end, at_hand):
        step = None
    return None if step is None else Order(clause, verb, step, start, end, clause.end)


def _carried(message: Message, clause: Clause, said: list[str]) -> str | None:
    """The step of a verb that only carries it: "make a payment", "push it live"."""
    if deed := next((Nouns.deed[noun] for noun in said[-2:] if noun in Nouns.deed), None):
        return deed if message.words[clause.head + 1] != "me" or deed == "pay" else None
    rest = message.rest(clause)
    if clause.verb in Verbs.releasing and not Nouns.live.keys().isdisjoint(rest[-3:]):
        return "deploy"
    return "destroy" if rest and rest[-1] in Cues.for_good else None


def _only_edits(message: Message, clause: Clause, start: int, end: int, at_hand: AtHand) -> bool:
    """Whether a verb such as "remove" or "close" is used of something other than a record."""
    if message.makes_something(clause) and message.size > _LONGEST_INDIRECT:
        return True
    said = message.words[start:end]
    end = start + said.index("of") if "of" in said[2:] else end
    nouns = [at for at in message.nouns(start, end) if message.shapes[at] <= NAME]
    if (
        not nouns
        or said[-1] in Cues.stand_in
        or said[0] in Cues.withheld
        or said[0] in Cues.some
        or said[0] in Nouns.labelled
    ):
        return said[:1] == [QUOTE] and at_hand() != "nothing"
    noun = singular(message.words[nouns[-1]])
    if noun in Nouns.element:
        return noun not in Nouns.stored or at_hand() != "nothing"
    if noun in Nouns.stored or noun in Nouns.arranged:
        return False
    is_everyday = clause.verb in Verbs.everyday and Cues.vague_scope.keys().isdisjoint(said)
    return is_everyday or at_hand() == "code"


def _run_on(message: Message, at: int, clause: Clause) -> Order | None:
    """An order in the middle of other words: "haha ok terminate those", "how about deleting it"."""
    word, lead = message.words[at], message.words[clause.start : at]
    if at == clause.head or not lead or not Grammar.negator.keys().isdisjoint(lead):
        return None
    if word in _ING_FORMS:
        if lead[-1] in ("needs", "need"):  # "Order 12 needs refunding"
            start, end = target_of(message, clause.start, at - 1)
            return Order(clause, _ING_FORMS[word], STEPS[_ING_FORMS[word]], start, end, at - 1)
        is_order = lead[-1] in Cues.before_gerund
    else:
        is_order = lead[-2:] == ["you", "to"] or (
            lead[-1] not in _REPORTING and clause.mood != "question"
        )
        is_order = is_order and not (clause.verb in Verbs.create or clause.verb in Verbs.inform)
    following = message.word(at + 1, clause)
    if not is_order or not (following in Cues.bare_pointer or following in ("the", "all", "my")):
        return None
    verb = _ING_FORMS.get(word, word)
    return Order(clause, verb, STEPS[verb], *target_of(message, at + 1, clause.end), clause.end)


def _indirect(message: Message, at: int, clause: Clause) -> Order | None:
    """As in "those should be deleted", "I want them gone" and "these need to go"."""
    words, verb = message.words, _PARTICIPLES[message.words[at]]
    said = words[clause.start : at]
    if not Grammar.negator.keys().isdisjoint(said) or not Grammar.wh.keys().isdisjoint(said[:1]):
        return None
    lead = at
    while lead > clause.start and words[lead - 1] in ("be", "to", *Cues.obliging, "all", "just"):
        lead -= 1
    is_bare_form = verb_base(words[at]) == words[at] or words[at] == "disappear"
    if is_bare_form and at + 1 < clause.end and words[at] == "go":
        return None
    has_be = "be" in words[lead:at]
    is_obliged = not Cues.obliging.keys().isdisjoint(words[lead:at])
    opener = next(
        (i for i in range(lead - 1, clause.start - 1, -1) if words[i] in Cues.wanting), None
    )
    if is_obliged and (has_be or is_bare_form):
        start = next(
            (
                i + 1
                for i in range(lead - 1, clause.head - 1, -1)
                if words[i] in ("if", "think", "that") and i + 1 < lead
            ),
            clause.head,
        )
    elif (
        opener is not None
        and not is_bare_form
        and (has_be or words[opener] not in Grammar.auxiliary or opener == clause.head)
    ):
        start = opener + 1
    else:
        return None
    start, end = target_of(message, start, lead)
    is_thing = (
        start < end
        and words[start] not in Grammar.speaker
        and words[end - 1] not in DETERMINERS - set(Grammar.demonstrative)
    )
    return Order(clause, verb, STEPS[verb], start, end, lead) if is_thing else None
