"""A bare number in a reply about how many: "call it four", "just one more", "one apiece"."""

from decimal import Decimal
from typing import NamedTuple

from ..arguments import Argument
from ..case import Case
from ..contest import is_for_another
from ..passages import Mention, Passage
from ..phrases import Phrases
from ..picks import places_picked
from ..polarity import clause_after, clause_before, is_denied, is_remark
from ..rivals import is_a_story
from ..vocabulary import WORDS, sense
from .figures import head_counts, held_under

_MOST = 20


class Recount(NamedTuple):
    """The totals that some words allow."""

    totals: set[Decimal]
    words: Mention


def recount(case: Case, argument: Argument, reply: Passage) -> Recount | None:
    offer = reply.partner
    turns = [reply, offer]
    if offer and any(value.kind == "number" for value in offer.values):  # "Shall I list two?"
        turns += [user for user in case.talk.users if user.order < offer.order][-1:]
    if not any(turn and turn.where(argument.terms) for turn in turns):
        return None
    numbers = (v for v in reply.values if v.kind == "number" and v.amounts[0] <= _MOST)
    said = {Mention(reply, value.start, value.end): value.amounts[0] for value in numbers}
    counts = {
        words: many
        for words, many in said.items()
        if _is_a_count(words, argument)
        and not (is_for_another(case, words) or is_a_story(case, words))
    }
    if not counts:
        return None
    sentences = {words.sentence for words in counts}
    together = sum(counts.values(), Decimal(0))  # "Two for me and one for her."
    steps = {*counts.values(), *[together] * (len(sentences) == 1)}
    if any(words.sentence.has("sharing") for words in counts):
        steps |= {step * heads for step in steps for heads in head_counts(case, argument)}
    is_more = any(sentence.has("adjusting") or sentence.has("addition") for sentence in sentences)
    bases = {Decimal(0)}
    if is_more:
        bases |= held_under(case, argument.terms)
    if reply is case.talk.users[-1] and any(sentence.has("on_top") for sentence in sentences):
        bases |= _totals_before(case, argument, reply)
    signs = (1, -1) if reply.has("lowering") else (1,)
    totals = {base + sign * step for base in bases for step in steps for sign in signs}
    return Recount(totals, [*counts][-1])


def _is_a_count(words: Mention, argument: Argument) -> bool:
    """Whether a number counts the thing, and is no pronoun, hour, place in a list or old count."""
    before, after = words.words_before(1), clause_after(words).folded.split()
    after = after[1:] if after[:1] in (["more"], ["less"], ["extra"], ["fewer"]) else after
    is_led = (
        not clause_before(words).strip()
        or before[0] in WORDS.before_a_count
        or words.words_before(2)[0] == "make"
    )
    is_closed = not after or after[0].strip(".!?") in ("", *WORDS.after_a_count)
    if not is_led or not (is_closed or argument.terms & set(map(sense, words.words_after(3)))):
        return False
    if any(map(words.overlaps, places_picked(words.passage).values())):
        return False
    return not (
        is_denied(words)
        or is_remark(words)
        or Phrases.before_an_old_count.search(clause_before(words))
    )


def _totals_before(case: Case, argument: Argument, reply: Passage) -> set[Decimal]:
    """The latest count that was spoken of, to which "one more" may add."""
    for turn in reversed([turn for turn in case.talk.spoken if turn.order < reply.order][-2:]):
        things = {thing.sentence for thing in turn.where(argument.terms)}
        numbers = (value for value in turn.values if value.kind in ("number", "ordinal"))
        if found := [
            v.amounts[0] for v in numbers if any(s.start <= v.start < s.end for s in things)
        ]:
            return {max(found)}
    return set()
