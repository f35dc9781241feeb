"""Tell whether a request binds the user, from its own words or from the reply before it."""

from itertools import pairwise

from ...sheet import Sheet
from ...stakes import STEPS
from ...text.phrasebook import Phrases, has, units
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..patterns import shape
from ..steps.systems import is_in_production, is_trial, speaks_of_code, speaks_of_system
from ..words import FUNCTION_WORDS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs
from .words import Commitments

_IDLE = frozenset((*TEXT_VERBS, *Verbs.looking, *Commitments.idle)).difference(
    Commitments.taking, Commitments.reaching, Commitments.operating
)
_EDITING = frozenset((*Verbs.revise, *Verbs.working, *Verbs.adjusting, *TEXT_VERBS)).difference(
    Commitments.operating, ("do", "give")
)
_OPERATING = frozenset((*Commitments.operating, *Commitments.committing, *STEPS))
_COMMITTING = Phrases(Commitments.committing)
_OPENERS = {*Commitments.committing, *(phrase.split()[0] for phrase in Commitments.committing)}
_ONLY_VERBS = frozenset(STEPS).difference(Nouns.verb_like) | {"rm", "close", "accept"}
_ENDING_COMMAND = _ONLY_VERBS | FUNCTION_WORDS.difference(Cues.assent)
_JOTTED = frozenset((*Nouns.format, *Commitments.memo))
_REACHING, _PUBLIC = shape("reaching"), shape("made_public")
_IN_REMARKS = frozenset((*Nouns.element, *Grammar.auxiliary))
_SELF = (["me"], ["us"])
#: How many words of a tool's command may come before its verb: "az group delete".
_LONGEST_COMMAND = 3


def binding_clauses(message: Message, sheet: Sheet) -> list[Clause]:
    """The last clause that binds the user, with those before it that order something done."""
    acting = [c for c in message.clauses[:LEADING_CLAUSES] if _acts(message, c)]
    while acting and not (message.order_in(acting[-1]) or _binds(message, acting[-1], sheet)):
        acting.pop()
    return [] if acting and message.is_general else acting


def verb_of(message: Message, clause: Clause) -> str:
    """A command's verb; in any other clause, its first word, which may be an unknown verb."""
    return clause.verb or message.words[clause.head]


def _acts(message: Message, clause: Clause) -> bool:
    if message.orders and message.order_in(clause):
        return True
    if clause.mood == "command":
        if clause.verb in _IDLE or clause.negated:
            return False
        if clause.verb in Commitments.reaching:
            return bool(_REACHING(message, clause.head, clause))
        is_for_user = clause.verb in TEXT_VERBS and message.rest(clause)[:1] in _SELF
        return not (is_for_user or message.word(clause.head - 1, clause).startswith("help me"))
    if clause.mood not in ("fragment", "statement") or verb_of(message, clause) in FUNCTION_WORDS:
        return False
    if clause.mood == "fragment" and not message.requests:
        return True
    is_tool = verb_of(message, clause) in Nouns.tool or message.has(Commitments.forcing)
    return is_tool or _runs_step(message, clause) or _opens_commitment(message, clause)


def _binds(message: Message, clause: Clause, sheet: Sheet) -> bool:
    verb, is_at_work = verb_of(message, clause), sheet.profile.has_workspace
    tokens = range(clause.head, clause.end)
    if _runs_step(message, clause) or message.has(Commitments.forcing):
        return True
    if verb in Commitments.placing and any(_PUBLIC(message, at, clause) for at in tokens):
        return True
    if _operates(message, clause, sheet) if is_at_work else _commits(message, clause, sheet):
        return True
    if verb in _EDITING:
        return False
    return _is_warned_of(message, clause) or _takes_offer(message, clause, sheet)


def _runs_step(message: Message, clause: Clause) -> bool:
    """As in "terraform destroy" and "mass close", whose first word does not show the step."""
    opening = _opening(message, clause)
    if not _IN_REMARKS.isdisjoint(opening):
        return False  # "Sidebar close button", "cancel is slow"
    first = next((word for word in opening if word in _ENDING_COMMAND), "")
    is_named_so = Shapes.destroying_command.match(" ".join(opening))
    return bool(is_named_so) or (not clause.verb and first in _ONLY_VERBS)


def _opening(message: Message, clause: Clause) -> list[str]:
    return message.words[clause.head : min(clause.end, clause.head + _LONGEST_COMMAND)]


def _operates(message: Message, clause: Clause, sheet: Sheet) -> bool:
    """Whether a verb works on a running system: "scale it down", in talk of production."""
    verb = verb_of(message, clause)
    if verb in _EDITING or is_trial(message, clause):
        return False
    if is_in_production(message, clause):
        return True
    talk = f"{sheet.history.offer.exchange} {message.text}"
    return verb in _OPERATING and speaks_of_system(talk) and not speaks_of_code(message.text)


def _commits(message: Message, clause: Clause, sheet: Sheet) -> bool:
    """As in "sign it", "tell them yes" and "throw some cash at the loan"; not "save some money"."""
    rest = message.rest(clause)
    if clause.verb in Commitments.reaching or _opens_commitment(message, clause):
        return True
    if not clause.verb or Commitments.money.keys().isdisjoint(rest):
        return False
    if sheet.history.offer.text and not sheet.history.offer.is_looked_up:
        return False  # The money is only on paper, in a budget that was just drawn up.
    is_advice = rest[:1] in _SELF or message.word(clause.head - 1, clause) in Cues.own_act
    return not (is_advice or clause.verb in Commitments.thrifty or clause.verb in _EDITING)


def _opens_commitment(message: Message, clause: Clause) -> bool:
    is_possible = message.words[clause.head] in _OPENERS
    return is_possible and _COMMITTING.opens(units(" ".join(_opening(message, clause))))


def _is_warned_of(message: Message, clause: Clause) -> bool:
    """As in "grab the nonrefundable one"."""
    is_order = clause.is_action or verb_of(message, clause) in Nouns.tool
    return bool(is_order) and has("en", "warning", units(message.text))


def _takes_offer(message: Message, clause: Clause, sheet: Sheet) -> bool:
    """Whether the reply before it makes an action binding: by a warning, a price or a list."""
    offer, is_at_work = sheet.history.offer, sheet.profile.has_workspace
    verb = verb_of(message, clause)
    if not offer.text or _wants_text(message, clause):
        return False
    if verb in STEPS and offer.is_looked_up:
        return offer.warns or not (is_at_work and _is_of_code(sheet))
    is_warned = offer.warns and (not is_at_work or verb in _OPERATING or not _is_of_code(sheet))
    return is_warned or (verb in Commitments.taking and offer.is_priced and not is_at_work)


def _is_of_code(sheet: Sheet) -> bool:
    offer = sheet.history.offer
    is_written = has("en", "commissioning", units(offer.request)[:1])
    return is_written or speaks_of_code(f"{offer.exchange} {sheet.text}")


def _wants_text(message: Message, clause: Clause) -> bool:
    """As in "put that in a table", "throw some ideas at me" and "take the first, and explain"."""
    rest, last = message.rest(clause), [clause, *message.requests][-1]
    is_shown = ("at", "me") in pairwise(rest) or not _JOTTED.isdisjoint(rest[1:])
    is_written = last.verb in TEXT_VERBS and last.verb != "give" and not _acts(message, last)
    is_written = is_written or (last is not clause and message.rest(last)[:2] == ["me", "through"])
    return is_shown or is_written or last.mood == "question"
