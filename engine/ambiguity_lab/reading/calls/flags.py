"""What the conversation says of a yes-or-no argument."""

from typing import NamedTuple

from .arguments import Argument
from .case import Case
from .passages import Mention
from .polarity import clause_after, clause_before, is_denied, is_waved_off, is_wondering
from .vocabulary import WORDS, cue, is_short_for, sense


class Wish(NamedTuple):
    on: bool
    mention: Mention


def topic_of(case: Case, terms: set[str]) -> set[str]:
    """The words that raise the matter of a flag, and of nothing else in the call."""
    return terms - case.step.nouns - case.step.verbs - {sense(word) for word in WORDS.degree}


def last_wish(case: Case, argument: Argument, topic: set[str]) -> Wish | None:
    """The last word on `topic`: the user's own, or a reply to the assistant's."""
    for passage in reversed(case.talk.spoken):
        near = {
            said
            for word in topic
            for said in passage.senses
            if said[:3] == word[:3]
            and (said == word or (is_short_for(said, word) and abs(len(said) - len(word)) <= 2))
        }
        found = passage.where(near)[::-1]
        if passage.role != "user":  # A plan for two bookings has a line for each.
            found.sort(key=lambda mention: -_values_beside(case, mention))
        for mention in found:
            if (on := _wished(case, argument, mention)) is not None:
                return Wish(on, mention)
    return None


def _values_beside(case: Case, topic: Mention) -> int:
    """How many of the call's names stand in its sentence."""
    names = (argument for argument in case.arguments if argument.kind == "name")
    return sum(any(map(topic.sentence.overlaps, case.mentions(a, topic.passage))) for a in names)


def _wished(case: Case, argument: Argument, mention: Mention) -> bool | None:
    passage = mention.passage
    stated = not is_denied(mention) and not is_waved_off(mention)
    if stated and not _is_asked_for(mention):
        return None
    if passage.role == "user":
        # "If it's cheap, add insurance" allows it, and does not demand it.
        is_allowed = stated == argument.is_on and "?" not in mention.sentence.text
        is_allowed &= not cue("wondering").search(clause_before(mention))
        return stated if is_allowed or not is_wondering(mention) else None
    if passage.is_own or not passage.partner:
        return None
    sentence = mention.sentence
    if sentence.has("opening") or " or " in sentence.text:
        return None  # It asks which, so a yes settles nothing.
    if case.is_agreed(passage):
        return stated
    is_the_question = sentence.text.rstrip().endswith("?") and not any(
        found.overlaps(sentence) for a in case.arguments for found in case.mentions(a, passage)
    )
    return False if is_the_question and stated and passage.partner.stance == "no" else None


def _is_asked_for(mention: Mention) -> bool:
    """As in "with insurance" and "Insurance: yes", and not in "insurance is available"."""
    passage = mention.passage
    is_label = passage.folded[mention.end : mention.end + 4].lstrip("*_ ").startswith(":")
    if is_label or cue("wanting").search(clause_before(mention)):
        return True
    return passage.role == "user" or _is_listed(mention)


def _is_listed(mention: Mention) -> bool:
    """As in "economy, three bags, insured, $624"."""
    is_alone = not clause_before(mention).strip() and not clause_after(mention).folded.strip(" .\n")
    return is_alone and mention.start > mention.sentence.start + 1
