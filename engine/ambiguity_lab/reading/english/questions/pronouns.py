"""The slots that a pronoun in doubt fills: who it is, or what is said of it."""

import re
from itertools import takewhile

from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.spelling import respell
from ..words import FUNCTION_WORDS, POINTERS, Cues, Grammar, Nouns, Verbs, is_known, verb_base
from .wording import Wording

_LONGEST_COMPLAINT, _SHORTEST_SLIP = 4, 6
_PERSONAL = POINTERS.union(Grammar.speaker, Grammar.possessive, ("you", "my", "our"))
_UNTELLING_VERBS = FUNCTION_WORDS.union(
    Verbs.light, Nouns.citing, "like mean know take afford give believe stand feed".split()
)
_BEFORE_PEOPLE = frozenset((*Verbs.addressing, *Wording.social, "to", "with", "from", "for"))
_PADDING = frozenset((*Grammar.courtesy, "still")) - {"no"}
_UNTOLD = frozenset((*Grammar.vague_noun, *Grammar.time, "all")) - {"nothing"}
_PAST = ("did", "was", "were", "had", "have")


def of_pointer(message: Message, at: int, clause: Clause) -> dict[str, str]:
    word = message.words[at]
    is_receiver = word == "her" and message.word(at - 1, clause) in ("give", "let", "make", "help")
    owns = word in ("his", "her", "their") and not is_receiver
    if owns and (owned := message.noun_phrase(at + 1, clause)).noun:
        is_whole = message.word(owned.end, clause) != "of"  # Not "his point of view"
        last = owned.end - 1  # Not the last word of "their email addressing each point"
        last -= last > owned.start and message.words[last].endswith("ing")
        return {"owned": message.words[last] * is_whole}
    if Grammar.pronoun.get(word) == "person" or _are_people(message, at, clause):
        is_background = clause.mood == "statement" and bool(message.requests)
        return {"person": word * (not is_background and word not in ("his", "hers"))}
    if message.words[clause.head : at - 1] == ["i", "can", "not"]:
        return {"attempted": _bare_verb(message, at, clause)}
    if word == "it" and message.word(clause.head, clause) == "why":
        return {"complaint": _fault_in_question(message, at, clause)}
    # After a request or another remark, what is said of "it" is not the fault.
    opens = at == clause.head and clause.mood == "statement" and clause is message.first_said
    is_embedded = message.word(at - 1, clause) in Grammar.subordinator or clause.mood == "question"
    is_slip = word == "its" and not is_embedded
    if not (opens or is_slip):
        return {}
    said = ["is"] * (word == "its") + [
        *takewhile(_is_same_clause, message.words[at + 1 : clause.end])
    ]
    is_plain = word in ("it", "its") and not message.pins_down(at, clause.end)
    agrees = word != "they" or said[:1] in (["will"], ["can"])
    return {"complaint": _complaint(said) * (is_plain or (agrees and message.has(Cues.problem)))}


def of_question(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    """The slots of words that have no noun, and stand in a question."""
    return {
        "asking": "asking" * (message.word(clause.head, clause) not in Cues.more),
        "more": "more" * (message.word(clause.head, clause) == "tell me more"),
        "choosing": "choosing" * ("which" in message.words[max(0, start - 1) : start + 1]),
        "wished": _wish(message, start, clause) if end == start + 1 else "",
    }


def _wish(message: Message, pronoun: int, clause: Clause) -> str:
    """What the user asks how to do: the "turn off" of "how do I turn it off"."""
    doer = message.word(pronoun - 2, clause)
    is_own = doer in ("i", "we", "to") or (doer == "you" and message.words[clause.head] == "how")
    is_person = Grammar.pronoun.get(message.words[pronoun]) == "person"
    is_person = is_person or _are_people(message, pronoun, clause) or message.has(("who", "or"))
    return _bare_verb(message, pronoun, clause) * (is_own and not (is_person or message.has(_PAST)))


def _bare_verb(message: Message, pronoun: int, clause: Clause) -> str:
    """The verb before a pronoun, with its particle, if it says what is to be done."""
    verb, particle = message.word(pronoun - 1, clause), message.word(pronoun + 1, clause)
    verb = respell(verb) if len(verb) >= _SHORTEST_SLIP else verb
    if not verb.isalpha() or verb_base(verb) not in (None, verb) or verb in _UNTELLING_VERBS:
        return ""
    if particle in ("in", "on") and verb in Verbs.particled:
        return ""  # It may or may not belong to the verb.
    return f"{verb} {particle}" if particle in Grammar.particle else verb


def _are_people(message: Message, at: int, clause: Clause) -> bool:
    """Whether "they" act or "them" are spoken to. Of "are they safe", nothing can be told."""
    word, before, after = (message.word(at + step, clause) for step in (0, -1, 1))
    if word == "they":
        return after not in (*Grammar.be, "will", "can", "have", "both") and (
            before == "did" or before not in Grammar.auxiliary
        )
    is_given = after == "know" or after in Grammar.indefinite
    return word == "them" and (before in _BEFORE_PEOPLE or is_given)


def _fault_in_question(message: Message, at: int, clause: Clause) -> str:
    """The "won't turn on" of "why won't it turn on"."""
    said = [*message.words[clause.head + 1 : at], *message.words[at + 1 : clause.end]]
    return _complaint(said) * (said[1:2] == ["not"] and said[0] in Grammar.auxiliary)


def _is_same_clause(word: str) -> bool:
    return word not in Grammar.coordinator and word not in Grammar.subordinator


def _complaint(rest: list[str]) -> str:
    """What is said of "it" in "it's not working", if that is short."""
    said = [word for word in rest if word not in _PADDING]
    if not 0 < len(said) <= _LONGEST_COMPLAINT or not _PERSONAL.isdisjoint(" ".join(said).split()):
        return ""
    if (
        not _UNTOLD.isdisjoint(said)
        or said[-1] in (*Grammar.auxiliary, "not")
        or not all(map(is_known, said))
    ):
        return ""
    if "not" not in said and not Cues.assent.keys().isdisjoint(said):
        return ""  # "It was fine yesterday" is not the fault.
    if said[0] not in Grammar.auxiliary and not (
        said[0] in Verbs.past or said[0].endswith(("s", "ed"))
    ):
        return ""
    text = " ".join(said).replace("will not", "won't").replace("can not", "can't")
    return re.sub(r" not\b", "n't", text) if said[0] in Grammar.auxiliary else text
