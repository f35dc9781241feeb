"""The words of a turn that point to a thing to use, or to one to leave alone."""

import re
from collections.abc import Iterator

from ..text.negation import is_negated
from .passages import Mention, Passage
from .polarity import clause_after, clause_before, is_denied, is_wondering
from .vocabulary import cue

_POINTER = re.compile(
    r"\b(?:on|onto|to|use|using|with|from|off|charge|make it|would) (?:the|my|our|your)"
    r"((?: (?!(?:and|but|or|for|so|to|on|if|instead)\b)[\w'-]+){1,4})"
)
_KEPT = re.compile(r"\b(?:keep|keeping|leave|spare|still need) (?!\w+ing\b)")
_ONWARD = re.compile(r"\b(?:with|to|for) ")
_HANDS_OFF = re.compile(
    r"(?:\b(?:leave|save|forget|skip|scrap|hands off)|(?:\bnot|n't|\bnever)(?: \w+){0,2} "
    r"(?:use|touch|charge|anything (?:to|with)))(?: about)? (?:the|my|that|our) (?:\w+ )?$"
)
_SPARES = re.compile(
    r"\b(?:keep|keeping|leave|hands off|(?:don't|do not) (?:touch|do anything (?:to|with)))\b"
)
_PRONOUN = re.compile(r" (?:that|it|those|them)(?: ones?)?(?: be| alone| as it is)?(?! ?(?!and)\w)")
_THE_WHOLE = re.compile(r" (?:the|my) (?:\w+ ){1,2}(?:one|trip|booking|reservation|order)\b")


def is_put_forward(thing: Mention) -> bool:
    """Whether it is named as one to have: not denied, wondered about, kept or moved away from."""
    lead = _ONWARD.split(clause_before(thing))[-1]
    if is_denied(thing) or is_wondering(thing) or _KEPT.search(lead):
        return False
    rest = clause_after(thing).folded.partition(" and ")[0]
    return not cue("leaving").search(lead) and not is_negated(rest)


def is_left_alone(thing: Mention) -> bool:
    """As in "save the gift card", but not in "leave the Visa on it"."""
    stays_on = re.match(r"(?: card)? (?:as the|on)\b", clause_after(thing).folded)
    return bool(_HANDS_OFF.search(clause_before(thing))) and not (stays_on or is_wondering(thing))


def is_barred(thing: Mention) -> bool:
    """As in the assistant's "the gift card has $40, which doesn't cover it"."""
    rest = thing.passage.folded[thing.end : thing.sentence.end]
    bar = cue("barring").search(rest)
    return bar is not None and not re.search(r"[;:]|\b(?:but|so)\b", rest[: bar.start()])


def pointers_in(turn: Passage) -> list[Mention]:
    """As in "put it on the Visa", but not in a further request, a condition or a denial."""
    found = (Mention(turn, *match.span(1)) for match in _POINTER.finditer(turn.folded))
    meant = (m for m in found if not is_denied(m) and not is_wondering(m))
    return [m for m in meant if turn.role != "user" or not _is_aside(m.sentence)]


def _is_aside(sentence: Mention) -> bool:
    return sentence.has("addition") or sentence.text.endswith("?") or sentence.asks_for_more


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
