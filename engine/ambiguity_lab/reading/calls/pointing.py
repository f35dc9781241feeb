"""The words of a turn that point to a thing to use, or to one to leave alone."""

import re
from collections.abc import Iterator

from ..text.negation import is_negated
from .passages import Mention, Passage
from .polarity import clause_after, clause_before, is_denied, is_wondering
from .proposals import asks_for_a_yes

_POINTER = re.compile(
    r"\b(?:on|onto|to|use|using|with|from|off|charge|make it|would) (?:the|my|our|your)"
    r"((?: (?!(?:and|but|or|for|so|to|on|if|instead)\b)[\w'-]+){1,4})"
)
_ANOTHER = re.compile(
    r"\b(?:but|no|nope|though)\b[^.?!]{0,40}\b((?:the|my) other|another|a different)\b"
)
_SPARES = re.compile(
    r"\b(?:keep|keeping|leave|hands off|(?:don't|do not) (?:touch|do anything (?:to|with)))\b"
)
_PRONOUN = re.compile(r" (?:that|it|those|them)(?: ones?)?(?: be| alone| as it is)?(?! ?(?!and)\w)")
_THE_WHOLE = re.compile(r" (?:the|my) (?:\w+ ){1,2}(?:one|trip|booking|reservation|order)\b")


def pointers_in(turn: Passage) -> list[Mention]:
    """As in "put it on the Visa", but not in a further request, a condition or a denial."""
    found = (Mention(turn, *match.span(1)) for match in _POINTER.finditer(turn.folded))
    meant = (m for m in found if not is_denied(m) and not is_wondering(m))
    return [m for m in meant if turn.role != "user" or not _is_aside(m.sentence)]


def _is_aside(sentence: Mention) -> bool:
    return sentence.has("addition") or sentence.text.endswith("?") or sentence.asks_for_more


def offered_in(turn: Passage) -> list[Mention]:
    """What the assistant means to use, if it asks for a yes and gives no choice."""
    questions = asks_for_a_yes(turn)
    if not questions or turn.asks_which or any(" or " in asked.folded for asked in questions):
        return []
    pointers = pointers_in(turn)
    return [m for m in pointers if m.sentence.text.endswith("?")] or pointers


def another_in(reply: Passage) -> Mention | None:
    """As in "yes, but on my other card"."""
    found = _ANOTHER.search(reply.folded)
    others = [Mention(reply, *found.span(1))] if found else []
    pointing = (m for m in others if m.words_before(1) in (["use"], ["on"], ["to"], ["charge"]))
    return next((m for m in pointing if not is_negated(" ".join(m.words_before(3)))), None)


def spared_in(reply: Passage, *, removes: bool) -> Iterator[Mention]:
    """What a turn says to leave alone. A pronoun stands for the words before it."""
    for match in _SPARES.finditer(reply.folded):
        verb = Mention(reply, *match.span())
        if is_negated(clause_before(verb)) or is_wondering(verb):
            continue
        rest = clause_after(verb)
        if _PRONOUN.match(rest.folded):
            opens = len(verb.words_before(3)) < 3 and verb.sentence.start > 0
            start = reply.sentence_at(verb.sentence.start - opens)[0]
            yield Mention(reply, start, verb.end)
        # To a change, "keep the Porto leg" spares only a part.
        elif whole := _THE_WHOLE.match(rest.folded):
            yield Mention(reply, rest.start + 1, rest.start + whole.end())
        elif removes and rest.folded:
            yield Mention(
                reply, rest.start + 1, rest.start + len(rest.folded.partition(" and ")[0])
            )
