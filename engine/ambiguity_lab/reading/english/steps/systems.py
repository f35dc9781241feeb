"""Tell a command for a running system from an edit of the code that speaks of one."""

from ...wordlists import WordLists, Words
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Verbs, with_plurals


class _Names(WordLists):
    production: Words
    system: Words
    source: Words
    trial: Words


_NAMES = _Names("en/systems.txt")
_PRODUCTION = frozenset(_NAMES.production)
_SYSTEMS = with_plurals(_NAMES.system, _NAMES.production)
_SOURCE, _TRIALS = with_plurals(_NAMES.source), with_plurals(_NAMES.trial)
_PLACING = frozenset(("from", "in", "on", "against", "into", "over", "across"))
#: How many words may stand between a preposition and the system that it leads to.
_FARTHEST = 4


def is_on_system(message: Message, clause: Clause) -> bool:
    """As in "from the registry" and "flush redis"; not "from the redis client"."""
    return _names(message, clause, _SYSTEMS)


def changes_production(message: Message, clause: Clause) -> bool:
    """As in "apply the migration on prod", whose verb could be undone anywhere else."""
    only_looks = not _TRIALS.isdisjoint(message.rest(clause))
    return clause.verb in Verbs.applying and not only_looks and _names(message, clause, _PRODUCTION)


def _names(message: Message, clause: Clause, systems: frozenset[str]) -> bool:
    words = message.words
    for at in range(clause.head + 1, clause.end):
        if words[at] in systems or words[at].partition("-")[0] in _PRODUCTION:
            lead = words[max(clause.head + 1, at - _FARTHEST) : at]
            is_placed = not _PLACING.isdisjoint(lead) or (not lead and not _modifies(message, at))
            if is_placed and _SOURCE.isdisjoint(words[at + 1 : min(at + 3, clause.end)]):
                return True
    return False


def _modifies(message: Message, at: int) -> bool:
    return at + 1 < message.size and message.is_noun(at + 1)
