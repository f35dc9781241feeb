"""The words of a request that a natural question about it is built from.

`data/lexicon/en/phrases.toml` has the wordings, and says what each slot holds.
"""

from ...text.layout import Span
from ..parse.message import Message
from ..words import NEAR, Verbs
from .asides import is_aside
from .nouns import of_words
from .pronouns import of_question
from .texts import UNSEEN, of_shown
from .verbs import of_clause, of_request

#: Beside these, "it" is a piece of work: "give it a title", "write tests for it".
_WORKING_ON = frozenset((*Verbs.create, "make", "give", "add"))


def slots(message: Message, span: Span, *, has_talk: bool) -> dict[str, str]:
    """What the words at `span`, and the clause that they stand in, give a question."""
    doubt = message.tokens_in(span)
    start, end = doubt.start, doubt.stop
    clause = next((c for c in message.clauses if c.start <= start < c.end), None)
    if clause is None or start == end:
        return {}
    found = of_words(message, start, end, clause) | of_clause(message, clause)
    found |= of_request(message, doubt, clause, is_person="person" in found)
    found["aside"] = "me" * is_aside(message, start, clause)
    if not has_talk and message.words[start] in NEAR and clause.mood != "statement":
        found |= of_shown(message, doubt, found, clause)
    if not (has_talk or message.orders) and message.words[start:end] == ["it"]:
        found["unseen"] = UNSEEN * (clause.verb in _WORKING_ON)
    if clause.mood == "question" and "noun" not in found:
        found |= of_question(message, start, end, clause)
    return found
