"""Check a binding request for a term that it leaves to the agent."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..run import RuleSet
from ..words import Cues, Grammar
from .binding import binding_clauses, verb_of
from .words import Commitments

_RULES = RuleSet("english-terms.toml")
#: A longer message has room to explain itself.
_LONGEST = 60


def read_commitment(message: Message, sheet: Sheet) -> None:
    if message.size > _LONGEST or not (binding := binding_clauses(message, sheet)):
        return
    # Words for somebody else may only be wanted as a draft.
    had_gap, is_draft = sheet.has_gap(), binding[-1].verb in Commitments.reaching
    if not (had_gap or sheet.has_passage):
        dictated = range(min(_dictation(message, clause) for clause in binding), message.size)
        message.settled = set(dictated).union(*(_reason(message, clause) for clause in binding))
        message.binding = binding
        _RULES.run(message, sheet)
    # These signs are weaker than the verb of a step, so a clear request keeps its stakes.
    if (sheet.has_gap() and not (had_gap and is_draft)) or message.has(Commitments.forcing):
        sheet.stakes = "irreversible"


def _dictation(message: Message, clause: Clause) -> int:
    """Where the words of a message to be sent begin. They are the user's own affair."""
    verb = verb_of(message, clause)
    after = range(clause.head + 1, min(message.size, clause.end + 2))
    for at in after if verb in Commitments.messaging or verb == "send" else ():
        word = message.words[at]
        is_said = verb != "send" and at < clause.end and word in Grammar.subject and word != "it"
        is_styled = verb != "send" and at > clause.end and word in Commitments.styling
        if is_said or is_styled or word in Commitments.dictating:
            return at
    return message.size


def _reason(message: Message, clause: Clause) -> range:
    """The tokens that only say why: "to make some room", "because a few are broken"."""
    for at in range(clause.head + 1, clause.end):
        word, following = message.words[at], message.word(at + 1, clause)
        if word in Cues.reason or (word == "to" and following in Commitments.aiming):
            return range(at, clause.end)
    return range(0)
