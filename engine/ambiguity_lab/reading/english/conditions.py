"""The conditions that English rules can name under `only` and `unless` in `data/rules/`."""

from collections.abc import Callable

from ..sheet import Sheet
from ..stakes import STEPS
from ..values import has_sum
from .evidence import may_bear_on, speaks_of_someone
from .parse.clauses import Clause
from .parse.material import has_inline_material
from .parse.message import Message
from .parse.tokens import NUMBER
from .patterns import ENGLISH, only_qualifies
from .words import (
    COMMANDS,
    RECORD_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    with_plurals,
)

_LOOSENING = frozenset("whichever whoever wherever however roughly either or".split())
_GENERAL = with_plurals(Nouns.bystander, Nouns.venture, Nouns.piece)
_NO_SUBJECTS = with_plurals(Nouns.bystander, Nouns.person)
_CHANGING = frozenset((*Verbs.editing, *Verbs.revise, *Verbs.alter, *Verbs.adjusting))
_MAKING = frozenset((*Verbs.create, *Verbs.make, "do", "organize", "write up", "code")) - {
    "list",
    "name",
    "play",
}
#: After any other verb, "the ..." may be a thing that everyone knows, or is there to be found.
_WORKING = frozenset(COMMANDS).difference(
    *(Verbs.inform, Verbs.asking, Verbs.routine, Verbs.pose),
    *(Verbs.looking, Verbs.surveying, Verbs.operating, STEPS),
)

Condition = Callable[[Message, Sheet, Clause], object]


def _names_more(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a second noun says something of the subject: not "for work", "for my essay"."""
    named = [at for at in message.nouns() if NUMBER not in message.shapes[max(0, at - 1) : at + 1]]
    named = [at for at in named if message.words[at] != "number"]
    _, *others = [at for at in named if not only_qualifies(message, at)] or [0]
    return any(at - 1 in named or message.words[at] not in _GENERAL for at in others)


def _is_binding(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a clause binds the user, or is an afterthought to one that does."""
    if clause in message.binding:
        return True
    if not any(c.start < clause.start and c.sentence == clause.sentence for c in message.binding):
        return False
    opening = message.words[clause.start].partition(" ")[0]
    goes_on = clause.is_action and not (clause.negated or opening in Grammar.coordinator)
    return goes_on or clause.mood == "fragment" or opening in _LOOSENING


def _is_exact(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether each binding clause has a figure or an identifier, and nothing asks which."""
    are_exact = all(max(message.shapes[c.start : c.end]) >= NUMBER for c in message.binding)
    return are_exact and not message.has(("which", "who", "yet", "or", "give", "dm"))


def _takes_several(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a step is aimed at all that fit, so that "or" only widens the test."""
    order = message.order_in(clause)
    aim = message.words[order.start : order.end] if order and order.step == "destroy" else []
    return any(word in ("all", "every", "any") or is_plural(word) for word in aim)


def _echoes_opinion(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether a word of opinion was used in the last exchange, which so says what it means."""
    said = sheet.history.offer.exchange.lower()
    return any(word in said for word in Cues.opinion.keys() & message.vocabulary)


def _tells_twice(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """Whether another remark names something, and so may give the details."""
    remarks = (c for c in message.clauses if c.mood in ("statement", "fragment"))
    return any(c is not clause and message.names_something(c.head, c.end) for c in remarks)


CONDITIONS: dict[str, Condition] = {
    "command": lambda message, sheet, clause: clause.verb,
    "question": lambda message, sheet, clause: clause.mood == "question",
    "statement": lambda message, sheet, clause: clause.mood == "statement",
    "fragment": lambda message, sheet, clause: clause.mood == "fragment",
    "step": lambda message, sheet, clause: message.order_in(clause),
    "binding": _is_binding,
    "exact": _is_exact,
    "but": lambda message, sheet, clause: message.words[clause.end : clause.end + 1] == ["but"],
    "takes several": _takes_several,
    "echo": _echoes_opinion,
    "negated": lambda message, sheet, clause: clause.negated,
    "acts on a record": lambda message, sheet, clause: clause.verb in RECORD_VERBS,
    "changes": lambda message, sheet, clause: clause.verb in _CHANGING,
    "works on it": lambda message, sheet, clause: clause.verb in _WORKING,
    "makes": lambda message, sheet, clause: clause.verb in _MAKING or clause.mood == "wish",
    "after making": lambda message, sheet, clause: message.makes_something(clause),
    "names more": _names_more,
    "names several": lambda message, sheet, clause: message.names_at_least(3),
    "is particular": lambda message, sheet, clause: any(message.shapes),
    "asks a question": lambda message, sheet, clause: any(
        request.mood == "question" for request in message.requests
    ),
    "tells twice": _tells_twice,
    "names a thing": lambda message, sheet, clause: any(
        message.words[at] not in _NO_SUBJECTS for at in message.nouns()
    ),
    "telling": lambda message, sheet, clause: (
        clause.mood == "statement" or message.word(clause.head - 1, clause) in Cues.own_act
    ),
    "says more": lambda message, sheet, clause: (
        sum(c.mood != "courtesy" for c in message.clauses) > 1
    ),
    "tells more": lambda message, sheet, clause: (
        has_inline_material(message, clause)
        or any(c.mood in ("statement", "fragment") and c is not clause for c in message.clauses)
    ),
    "request": lambda message, sheet, clause: message.requests,
    "asks more": lambda message, sheet, clause: message.requests[:1] != [clause],
    "alone": lambda message, sheet, clause: len(message.clauses) == 1,
    "how-to": lambda message, sheet, clause: message.is_general,
    "identifier": lambda message, sheet, clause: message.has_identifier,
    "address": lambda message, sheet, clause: message.has_address,
    "apposition": lambda message, sheet, clause: message.pins_down(clause.end + 1, clause.end + 2),
    "count": lambda message, sheet, clause: any(
        message.has_figure(at - 1, at) for at in message.nouns(1) if is_plural(message.words[at])
    ),
    "sum": lambda message, sheet, clause: has_sum(message.text),
    "material": lambda message, sheet, clause: sheet.material,
    "attachment": lambda message, sheet, clause: sheet.attachments or sheet.history.attachments,
    "gap": lambda message, sheet, clause: sheet.has_gap(),
    "conversation": lambda message, sheet, clause: sheet.history.latest,
    "related talk": lambda message, sheet, clause: may_bear_on(sheet.history, message.text),
    "talk of someone": lambda message, sheet, clause: speaks_of_someone(sheet.history),
    "discussion": lambda message, sheet, clause: sheet.history.substance,
    "earlier figures": lambda message, sheet, clause: sheet.history.figures,
}


def condition(name: str) -> Condition:
    """A named condition; or for a word class, that the message has such a word."""
    if name[0] != "@":
        return CONDITIONS[name]
    words = ENGLISH.words([name])
    return lambda message, sheet, clause: message.has(words)
