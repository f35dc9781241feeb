"""The words of a turn that point to a thing to use, or to one to leave alone."""

import re
from collections.abc import Iterator

from ..text.negation import is_negated
from .passages import Mention, Passage
from .phrases import Phrases
from .polarity import clause_after, clause_before, is_denied, is_wondering
from .vocabulary import cue


def is_put_forward(thing: Mention) -> bool:
    """Whether it is named as one to have: not denied, wondered about, kept or moved away from."""
    lead = Phrases.onward.split(clause_before(thing))[-1]
    if is_denied(thing) or is_wondering(thing) or Phrases.kept.search(lead):
        return False
    rest = clause_after(thing).folded.partition(" and ")[0]
    return not cue("leaving").search(lead) and not is_negated(rest) and "still on" not in rest


def is_left_alone(thing: Mention) -> bool:
    """As in "save the gift card", but not in "leave the Visa on it"."""
    stays_on = re.match(r"(?: card)? (?:as the|on)\b", clause_after(thing).folded)
    return bool(Phrases.hands_off.search(clause_before(thing))) and not (
        stays_on or is_wondering(thing)
    )


def is_barred(thing: Mention) -> bool:
    """As in the assistant's "the gift card has $40, which doesn't cover it"."""
    rest = thing.passage.folded[thing.end : thing.sentence.end]
    bar = cue("barring").search(rest)
    return bar is not None and not re.search(r"[;:]|\b(?:but|so)\b", rest[: bar.start()])


def pointers_in(turn: Passage) -> list[Mention]:
    """As in "put it on the Visa", but not in a further request, a condition or a denial."""
    meant = (m for m in turn.find(Phrases.pointer, 1) if not is_denied(m) and not is_wondering(m))
    return [m for m in meant if turn.role != "user" or not _is_aside(m.sentence)]


def _is_aside(sentence: Mention) -> bool:
    return sentence.has("addition") or sentence.text.endswith("?") or sentence.asks_for_more


def spared_in(reply: Passage, *, removes: bool) -> Iterator[Mention]:
    """What a turn says to leave alone. A pronoun stands for the words before it."""
    for verb in reply.find(Phrases.spares):
        if is_negated(clause_before(verb)) or is_wondering(verb):
            continue
        rest = clause_after(verb)
        if Phrases.pronoun.match(rest.folded):
            opens = len(verb.words_before(3)) < 3 and verb.sentence.start > 0
            start = reply.sentence_at(verb.sentence.start - opens)[0]
            yield Mention(reply, start, verb.end)
        # To a change, "keep the Porto leg" spares only a part.
        elif whole := Phrases.the_whole.match(rest.folded):
            yield Mention(reply, rest.start + 1, rest.start + whole.end())
        elif removes and rest.folded:
            yield Mention(
                reply, rest.start + 1, rest.start + len(rest.folded.partition(" and ")[0])
            )
