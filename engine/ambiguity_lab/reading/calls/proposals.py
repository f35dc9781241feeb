"""Which of the assistant's turns propose the step, and ask for a yes to it."""

from itertools import pairwise, takewhile

from .case import Case
from .passages import Mention, Passage
from .rivals import known_words, shaped_like
from .step import is_irreversible
from .vocabulary import WORD, WORDS, sense, senses, senses_of

#: The kinds of value that tell one call from another.
TELLING = ("identifier", "name", "sum", "date", "time")

_DESTROYING = senses("delete cancel")
_NO_OBJECT = senses_of(WORDS.for_now)


def asks_for_a_yes(passage: Passage) -> list[Mention]:
    """The sentences that offer something, or ask whether all is right."""
    sentences = (Mention(passage, *span) for span in pairwise(passage.sentence_ends))
    return [sentence for sentence in sentences if _asks(sentence)]


def _asks(sentence: Mention) -> bool:
    if sentence.has("confirming"):
        return not sentence.has("moving_on")
    offers = sentence.text.endswith("?") or sentence.has("offering")
    return offers and not sentence.has("opening") and not sentence.has("moving_on")


def proposes(case: Case, passage: Passage) -> bool:
    """Whether a turn puts this step to the user, and not another or the same on another target."""
    if passage.is_own or not (asking := asks_for_a_yes(passage)):
        return False
    step, asked = case.step, " ".join(sentence.folded for sentence in asking)
    has_verb = not step.verbs.isdisjoint(senses(asked))
    if step.stakes == "harmless":
        return bool(step.nouns) and step.nouns <= senses(asked) and (has_verb or "look" in asked)
    questions = " ".join(s.folded for s in asking if s.text.endswith("?")) or asked
    if not has_verb and _offers_another_step(case, passage, questions):
        return False
    stated = [
        m for a in case.arguments if a.kind in (*TELLING, "text") for m in case.mentions(a, passage)
    ]
    if _is_for_another_target(case, passage):
        return False
    if any(sentence.has("confirming") for sentence in asking):
        is_related = bool(stated) or not passage.senses.isdisjoint(known_words(case))
        request = case.talk.users[: -len(case.talk.users_after(passage)) or None][-1:]
        return is_related or any(map(case.is_requested_in, request))
    if has_verb:
        return bool(stated) or not _names_another_thing(case, asked)
    is_bare = len(senses(asked)) <= 1  # "Shall I take it?"
    return any(is_bare or mention.overlaps(sentence) for mention in stated for sentence in asking)


def _offers_another_step(case: Case, passage: Passage, asked: str) -> bool:
    if not senses(asked).isdisjoint(_DESTROYING):
        return not case.step.removes
    if case.verbs_in(passage):
        return False
    words = WORD.findall(asked)
    other = any(is_irreversible(word) or sense(word) == sense("change") for word in words)
    return other and (case.step.removes or case.step.nouns.isdisjoint(passage.senses))


def _names_another_thing(case: Case, asked: str) -> bool:
    """Whether the verb's object is something else: "shall I book a car too?" for a flight."""
    words = WORD.findall(asked)
    at = next(index for index, word in enumerate(words) if sense(word) in case.step.verbs) + 1
    at += words[at : at + 1] in (["a"], ["an"], ["the"], ["your"], ["this"], ["that"])
    objects = set(takewhile(bool, map(sense, words[at : at + 3]))) - _NO_OBJECT
    return bool(objects and case.step.nouns) and objects.isdisjoint(known_words(case))


def _is_for_another_target(case: Case, passage: Passage) -> bool:
    targets = [argument for argument in case.arguments if case.is_target(argument)]
    if any(case.mentions(target, passage) for target in targets):
        return False
    shaped = (target for target in targets if target.kind == "identifier" or "/" in target.text)
    return any(any(shaped_like(target, passage)) for target in shaped)
