"""The words of a request that a natural question about it is built from.

`data/lexicon/en/phrases.toml` has the wordings, and says what each slot holds.
"""

import re
from bisect import bisect_left

from ..text.layout import Span
from .parse.clauses import Clause
from .parse.message import Message
from .parse.orders import target_of
from .words import COMMANDS, DETERMINERS, Cues, Grammar, Nouns, Verbs, is_plural, singular

_LONGEST_PHRASE = 7
_LONGEST_COMPLAINT = 4
_POINTERS = frozenset((*Grammar.pronoun, *Grammar.demonstrative))
_NEVER_CAPITALS = DETERMINERS | _POINTERS
_QUALITIES = frozenset((*Grammar.adjective, *Cues.comparative))
_TEXTS = frozenset((*Nouns.material, *Nouns.enclosure, *Nouns.own_work))


def slots(message: Message, span: Span) -> dict[str, str]:
    """What the words at `span`, and the clause that they stand in, give a question."""
    start = bisect_left(message.spans, (span[0], 0))
    end = bisect_left(message.spans, (span[1], 0))
    clause = next((c for c in message.clauses if c.start <= start < c.end), None)
    if clause is None or start == end:
        return {}
    own = _of_words(message, start, end, clause)
    return own | _of_request(message, range(start, end), clause, is_person="person" in own)


def _of_words(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    first, size = message.words[start], end - start
    nouns = [at for at in message.nouns(start, end) if " " not in message.words[at]]
    is_phrase = first in DETERMINERS or first in Grammar.quantifier or nouns[:1] == [start]
    found = {}
    if nouns and (is_phrase or clause.mood == "fragment"):
        found["phrase"] = turned(message, start, end)
    if message.word(start + 1, clause) in ("with", "on"):
        found["topic"] = turned(message, start + 2, end)
    common = [message.words[at] for at in nouns if not message.shapes[at]]
    if common and (is_phrase or size < 3) and size <= _LONGEST_PHRASE:
        noun = common[0] if "of" in message.words[start:end] else common[-1]
        found |= {
            "noun": noun,
            "kind": singular(noun),
            "material": noun * (singular(noun) in _TEXTS),
        }
    elif first in _POINTERS and size < 3:
        found["person" if Grammar.pronoun.get(first) == "person" else "pointer"] = first
        if start == clause.head and clause.mood == "statement":
            found["complaint"] = _complaint(message.words[start + 1 : clause.end])
    if first in ("those", "these", "them"):
        found["several"] = "ones"
    return found


def _of_request(
    message: Message, doubt: range, clause: Clause, *, is_person: bool
) -> dict[str, str]:
    order = next((order for order in message.orders if order.clause is clause), None)
    verb = order.verb if order else clause.verb
    if not (order or verb in COMMANDS) or verb in Verbs.unasked:
        return {}
    start, end = order[3:5] if order else target_of(message, clause.head + 1, clause.end)
    while end - 1 > start and message.words[end - 1] in _QUALITIES:
        end -= 1
    acted_on = verb
    if verb == "make" and message.word(start, clause) not in Grammar.indefinite:
        quality = message.word(end, clause)  # "Make it shorter"
        verb, acted_on = "change", f"make {quality}" if quality in _QUALITIES else "change"
    found = {"verb": verb, "object": re.sub(r"^an? ", "the ", turned(message, start, end))}
    if start in doubt or start == end:
        found["aimed_at" if is_person else "acted_on"] = acted_on
    if (
        start < end
        and is_plural(head := message.words[end - 1])
        and singular(head) in Nouns.counted
    ):
        found["counted"] = found["object"]
    if message.word(clause.head - 1, clause) in Cues.own_act:
        found["own_verb"] = verb
    return found


def _complaint(rest: list[str]) -> str:
    """What is said of "it" in "it's not working", if that is short."""
    said = [word for word in rest if word not in Grammar.courtesy and word != "still"]
    is_complaint = not Cues.problem.keys().isdisjoint(said) and len(said) <= _LONGEST_COMPLAINT
    if not is_complaint or not Grammar.speaker.keys().isdisjoint(said):
        return ""
    text = " ".join(said).replace("will not", "won't").replace("can not", "can't")
    return text.replace(" not", "n't") if said[0] in Grammar.auxiliary else text


def turned(message: Message, start: int, end: int) -> str:
    """Tokens `start:end` as the assistant would say them back: "my essay" is "your essay"."""
    if not 0 < end - start <= _LONGEST_PHRASE:
        return ""
    said, reached = "", message.spans[start][0]
    for (first, last), word in zip(message.spans[start:end], message.words[start:end], strict=True):
        if first >= reached:  # The two words of "it's" share one span.
            typed = word if word in _NEVER_CAPITALS else message.text[first:last]
            said += " " * (first > reached) + Grammar.turned.get(word, typed)
            reached = last
    return said
