"""The words of a request that a natural question about it is built from."""

import re
from bisect import bisect_left

from ..text.layout import Span
from .parse.clauses import Clause
from .parse.message import Message
from .parse.orders import target_of
from .words import COMMANDS, DETERMINERS, Cues, Grammar, Nouns, Verbs, is_plural, singular

_LONGEST_OBJECT = 7


def slots(message: Message, span: Span) -> dict[str, str]:
    """For a gap at `span`: the request's `verb` and `object`, and what the span itself holds.

    `acted_on` is the verb only if the span is its object.
    """
    start = bisect_left(message.spans, (span[0], 0))
    end = bisect_left(message.spans, (span[1], 0))
    clause = next((c for c in message.clauses if c.start <= start < c.end), None)
    if clause is None or start == end:
        return {}
    is_phrase = end - start == 1 or message.words[start] in DETERMINERS or clause.mood == "fragment"
    found = _about_span(message, start, end, clause)
    found["phrase"] = (
        turned(message, start, end) if is_phrase and message.names_something(start, end) else ""
    )
    found["topic"] = (
        turned(message, start + 2, end) if message.word(start + 1, clause) in ("with", "on") else ""
    )
    order = next((order for order in message.orders if order.clause is clause), None)
    verb = order.verb if order else clause.verb
    if (verb not in COMMANDS and not order) or verb in Verbs.unasked:
        return found
    first, last = (
        (order.start, order.end) if order else target_of(message, clause.head + 1, clause.end)
    )
    if verb == "make" and message.word(first, clause) not in Grammar.indefinite:
        verb = "change"
    while last - 1 > first and (
        message.words[last - 1] in Grammar.adjective or message.words[last - 1] in Cues.comparative
    ):
        last -= 1
    is_object = start <= first < end or first == last
    object_ = turned(message, first, last) if first < last else ""
    object_ = re.sub(r"^an? ", "the ", object_)
    is_payee = order and order.step in ("pay", "send") and found.get("person")
    found["payee"] = verb if is_payee and start == first else ""
    head = message.words[last - 1] if first < last else ""
    found["counted"] = (
        object_ if head and is_plural(head) and singular(head) in Nouns.counted else ""
    )
    return found | {
        "verb": verb,
        "object": object_,
        "acted_on": verb if is_object and not is_payee else "",
    }


def _about_span(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    words = message.words[start:end]
    found = {}
    nouns = [at for at in message.nouns(start, end) if not message.shapes[at]]
    is_phrase = words[0] in DETERMINERS or words[0] in Grammar.quantifier or nouns[:1] == [start]
    nouns = [at for at in nouns if " " not in message.words[at]]
    if nouns and (is_phrase or len(words) < 3) and end - start <= _LONGEST_OBJECT:
        last = nouns[-1] if "of" not in words else nouns[0]
        noun = message.words[last]
        found["noun"] = noun
        found["kind"] = singular(noun)
        found["material"] = (
            noun if singular(noun) in Nouns.material or singular(noun) in Nouns.enclosure else ""
        )
    if (
        len(words) < 3
        and not nouns
        and (words[0] in Grammar.pronoun or words[0] in Grammar.demonstrative)
    ):
        found["pointer"] = words[0]
    if len(words) == 1 and Grammar.pronoun.get(words[0]) == "person":
        found["person"] = words[0]
    if words[0] in ("those", "these", "them"):
        found["several"] = "ones"
    if start == clause.head and not nouns and clause.mood == "statement":
        found["complaint"] = _complaint(message, start + 1, clause)
    return found


def _complaint(message: Message, start: int, clause: Clause) -> str:
    """What is said of "it" in "it's not working", if that is short."""
    said = [
        word
        for word in message.words[start : clause.end]
        if word not in Grammar.courtesy and word != "still"
    ]
    if (
        not 0 < len(said) < 5
        or Cues.problem.keys().isdisjoint(said)
        or not Grammar.speaker.keys().isdisjoint(said)
    ):
        return ""
    text = " ".join(said).replace("will not", "won't").replace("can not", "can't")
    return text.replace(" not", "n't") if said[0] in Grammar.auxiliary else text


def turned(message: Message, start: int, end: int) -> str:
    """Tokens `start:end` as the assistant would say them back: "my essay" is "your essay"."""
    if not 0 < end - start <= _LONGEST_OBJECT:
        return ""
    said, reached = "", message.spans[start][0]
    for at in range(start, end):
        (first, last), word = message.spans[at], message.words[at]
        if first >= reached:
            typed = message.text[first:last]
            is_plain = (
                not message.shapes[at]
                and word
                in Grammar.classes["definite"].keys() | DETERMINERS | Grammar.pronoun.keys()
            )
            said += " " * (first > reached) + Grammar.turned.get(word, word if is_plain else typed)
            reached = last
    return said
