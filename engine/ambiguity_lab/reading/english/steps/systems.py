"""Tell a command for a running system from an edit of the code that speaks of one."""

from ...dialogue.things import Scene
from ...text.phrasebook import units
from ...wordlists import WordLists, Words
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.orders import Order
from ..patterns import shape
from ..words import Grammar, Nouns, Verbs, singular, with_plurals


class _Systems(WordLists):
    production: Words
    system: Words
    estate: Words
    source: Words
    data: Words
    either: Words
    trial: Words
    command: Words


Systems = _Systems("en/systems.txt")

_SYSTEMS = with_plurals(Systems.system, Systems.production)
_ESTATE = _SYSTEMS | with_plurals(Systems.estate)
_SOURCE, _TRIALS = with_plurals(Systems.source), with_plurals(Systems.trial)
_PARTS = with_plurals(Nouns.element) - with_plurals(Nouns.stored)
_CODE = _SOURCE | _PARTS
_ONLY_CODE = _CODE - with_plurals(Systems.data, Systems.either)
_IN_PRODUCTION = shape("in_production")
_PLACING = frozenset(("from", "in", "on"))
#: Records grow old, and the parts of a text do not.
_AGED = frozenset(("old", "older", "stale", "expired"))
#: How many words may stand between a preposition and the system that it leads to.
_FARTHEST = 3


def is_on_system(message: Message, order: Order) -> bool:
    """As in "the keys from redis" and "the old tags"; not "the keys from the redis client"."""
    words, said = message.words, message.words[order.start : order.end]
    if not said or said[-1] in _PARTS:
        return False
    is_aged = singular(said[-1]) in Systems.data and not _AGED.isdisjoint(said)
    return (is_aged and not message.names_something(order.end, order.stop)) or any(
        words[at] in _SYSTEMS
        and not _PLACING.isdisjoint(words[max(order.end, at - _FARTHEST) : at])
        and not _is_code(message, at, order.clause)
        for at in range(order.end, order.stop)
    )


def is_about_records(scene: Scene, noun: str) -> bool:
    """Whether the talk is of such things in a system: "Which topics are idle?", and then a list."""
    if not noun or noun in _CODE:
        return False
    asked = units(scene.text.partition("\n")[0])
    is_listed = scene.is_list and f"{noun}s" in asked
    return is_listed or (noun in Systems.data and not _SYSTEMS.isdisjoint(asked))


def speaks_of_system(talk: str) -> bool:
    return not _ESTATE.isdisjoint(units(talk))


def speaks_of_code(talk: str) -> bool:
    return not _ONLY_CODE.isdisjoint(units(talk))


def is_trial(message: Message, clause: Clause) -> bool:
    """Whether what is run only tests or looks: "a dry run", "the health checks"."""
    return not _TRIALS.isdisjoint(message.rest(clause))


def changes_production(message: Message, clause: Clause) -> bool:
    """As in "apply the migration on prod", whose verb could be undone anywhere else."""
    if clause.verb not in Verbs.applying or is_trial(message, clause):
        return False
    if message.word(clause.head + 1, clause) in Grammar.indefinite and clause.verb == "do":
        return False  # "Do a report on production costs"
    return is_in_production(message, clause)


def is_in_production(message: Message, clause: Clause) -> bool:
    return any(
        message.words[at] in Systems.production
        and _IN_PRODUCTION(message, at, clause)
        and not _is_code(message, at, clause)
        for at in range(clause.head + 1, clause.end)
    )


def _is_code(message: Message, system: int, clause: Clause) -> bool:
    """Whether the name of a system only says which code is meant: "the redis call"."""
    head = message.noun_phrase(system + 1, clause)
    is_kept = head.is_pinned or head.noun in Nouns.stored or head.noun in Systems.system
    is_kept = is_kept or head.noun in Grammar.time
    return bool(head.noun) and (head.noun in _CODE or not is_kept)
