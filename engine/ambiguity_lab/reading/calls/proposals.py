"""Which of the assistant's turns propose the step, and ask for a yes to it."""

from itertools import takewhile

from .case import Case
from .passages import Mention, Passage
from .phrases import Phrases
from .rivals import in_records, known_words, shaped_like
from .step import is_irreversible
from .vocabulary import FOR_NOW, WORD, WORDS, cue, sense, senses, senses_of

#: The kinds of value that tell one call from another.
TELLING = ("identifier", "name", "sum", "date", "time")

_DESTROYING = senses("delete cancel")
_THE_WHOLE = senses("following details above below summary information change plan")
_CARRYING_OUT = senses_of(WORDS.carrying_out)
_PLAN_TURNS = 3


def asks_for_a_yes(passage: Passage) -> list[Mention]:
    """The sentences that offer something, or ask whether all is right."""
    return [asking for sentence in passage.sentences if _asks(asking := _less_purpose(sentence))]


def _less_purpose(sentence: Mention) -> Mention:
    """ "Before I proceed, would you like insurance?" asks about insurance alone."""
    opening = Phrases.purpose.match(sentence.passage.folded, sentence.start, sentence.end)
    return sentence._replace(start=opening.end()) if opening else sentence


def _asks(sentence: Mention) -> bool:
    if sentence.has("moving_on") or Phrases.any_more.match(sentence.folded):
        return False
    if sentence.has("confirming") or Phrases.yes_or_no.match(sentence.folded):
        return True
    return (sentence.text.endswith("?") or sentence.has("offering")) and not sentence.has("opening")


def awaits_a_yes(case: Case, proposal: Passage) -> bool:
    """Whether only a yes answers it. "Please confirm the reason" asks for a value."""
    of_the_step = case.step.verbs | case.step.nouns | _THE_WHOLE
    for sentence in asks_for_a_yes(proposal):
        thing = Phrases.confirm_the.search(sentence.folded)
        wants_value = thing and sense(thing[1]) not in of_the_step
        if not wants_value and ("?" in sentence.text or sentence.has("requesting")):
            return True
    return False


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
    is_bare = len(senses(asked)) <= 1 and not Phrases.an_extra.search(asked)  # "Shall I take it?"
    return any(is_bare or mention.overlaps(sentence) for mention in stated for sentence in asking)


def closes_the_plan(case: Case, passage: Passage) -> bool:
    """Whether a turn ends in a question that brings up nothing new, after a plan for this step.

    "Shall I go ahead with both?" and "Which card?" restate nothing, and a no refuses the step.
    """
    questions = [s for s in passage.sentences if "?" in s.text] or asks_for_a_yes(passage)
    if passage.is_own or not questions or case.step.stakes == "harmless":
        return False
    question = questions[-1]
    if question.has("moving_on") or Phrases.any_more.match(question.folded):
        return False
    offer = cue("offering").search(question.folded)
    asked = Phrases.and_asks.sub("", question.folded[offer.start() if offer else 0 :])
    own = case.senses | case.step.nouns | case.step.verbs | in_records(case)
    # "Would you like insurance?" asks for an argument's value, and a no gives one.
    optional = set().union(*(a.terms for a in case.arguments if a.kind in ("flag", "number")))
    about = senses_of(word for word in WORD.findall(asked) if not word.isdigit())
    if case.matter & optional & passage.senses:  # "A fourth bag is $50. Shall I add it?"
        about -= senses("add")
    if about - _CARRYING_OUT - (own - optional) or _offers_another_step(case, passage, asked):
        return False
    earlier = [turn for turn in case.talk.assistants if case.start < turn.order < passage.order]
    for turn in [passage, *reversed(earlier[-_PLAN_TURNS:])]:
        if _is_for_another_target(case, turn):
            return False
        if turn.senses & (own | case.terms) or any(case.mentions(a, turn) for a in case.arguments):
            return True
    return False


def is_about_the_step(case: Case, passage: Passage) -> bool:
    """Whether a turn awaits a yes, in whatever words, and has this step's matter or values."""
    if passage.is_own or case.step.stakes == "harmless" or not awaits_a_yes(case, passage):
        return False
    asking = asks_for_a_yes(passage)
    asked = " ".join(sentence.folded for sentence in asking)
    if not any(sentence.has("offering") for sentence in asking) or Phrases.an_extra.search(asked):
        return False
    if _offers_another_step(case, passage, asked) or _is_for_another_target(case, passage):
        return False
    own = (a for a in case.arguments if a.kind in TELLING and "[" in a.field.path)
    return not case.matter.isdisjoint(passage.senses) or any(case.mentions(a, passage) for a in own)


def _offers_another_step(case: Case, passage: Passage, asked: str) -> bool:
    if not senses(asked).isdisjoint(_DESTROYING):
        return not case.step.removes
    if case.verbs_in(passage):
        return False
    leads = {word for verb in passage.where(_DESTROYING) for word in verb.words_before(2)}
    if leads & {"i", "i'd", "i'll"} and case.step.nouns.isdisjoint(passage.senses):
        return not case.step.removes
    words = WORD.findall(asked)
    other = any(is_irreversible(word) or sense(word) == sense("change") for word in words)
    return other and (case.step.removes or case.step.nouns.isdisjoint(passage.senses))


def _names_another_thing(case: Case, asked: str) -> bool:
    """Whether the verb's object is something else: "shall I book a car too?" for a flight."""
    words = WORD.findall(asked)
    at = next(index for index, word in enumerate(words) if sense(word) in case.step.verbs) + 1
    at += words[at : at + 1] in (["a"], ["an"], ["the"], ["your"], ["this"], ["that"])
    objects = set(takewhile(bool, map(sense, words[at : at + 3]))) - FOR_NOW
    return bool(objects and case.step.nouns) and objects.isdisjoint(known_words(case))


def _is_for_another_target(case: Case, passage: Passage) -> bool:
    targets = [argument for argument in case.arguments if case.is_target(argument)]
    if any(case.mentions(target, passage) for target in targets):
        return False
    shaped = (target for target in targets if target.kind == "identifier" or "/" in target.text)
    return any(any(shaped_like(target, passage)) for target in shaped)
