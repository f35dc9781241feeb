"""Judge whether an answer closes the gap that it was given for."""

import re

from ..findings import Finding
from ..phrasing import excerpt
from . import options
from .english.words import FUNCTION_WORDS, Cues, Grammar, Nouns
from .japanese.tokens import Lexicon
from .languages import detect
from .phrasebook import units
from .replies import is_evasive

_LONGEST_VALUE = 400
_EMPTY_WORDS = FUNCTION_WORDS.union(
    Cues.vague_scope, Cues.vague_amount, Cues.earlier, Cues.promise
) - {"all"}
_WHOLE_SUM = re.compile(r"\d|\b(?:all|full|whole|half|everything)\b|全額|半額|[一二三五十百千万]円")
_ONLY_POINTS = re.compile(r"(?:that|this|those|these) \w+\W*", re.IGNORECASE)


def value_of(gap: Finding, answer: str) -> str:
    """The value that `answer` gives `gap`, or "" if it leaves the gap open."""
    language = detect(answer)
    if gap.options:
        choice = options.pick(gap.options, answer, language)
        if choice in gap.options or (choice and gap.name != "priority"):
            return choice
        if len(answer) < 30 and (choice or options.ordinal(answer, language) is not None):
            return ""
    if is_evasive(answer) or not _fits(gap.name, answer):
        return ""
    return excerpt(answer, _LONGEST_VALUE)


def is_typed_for(gap: Finding, answer: str) -> bool:
    """Whether `answer` is plainly a value of the gap's own kind: a language, a sum."""
    return gap.name in ("target_language", "amount") and _fits(gap.name, answer)


def _fits(parameter: str, answer: str) -> bool:
    words = units(answer[:_LONGEST_VALUE])
    if parameter == "target_language":
        return (
            "語" in answer
            or len(words) == 1
            or not Nouns.language.keys().isdisjoint(words)
            or not answer.islower()
            and len(words) < 4
        )
    if parameter == "amount":
        return bool(_WHOLE_SUM.search(answer.lower())) or not Grammar.number.keys().isdisjoint(
            words
        )
    if parameter == "scope" and len(answer) < 12 and answer.startswith(tuple(Lexicon.vague_scope)):
        return False
    if parameter == "revision_goal":
        return not all(
            word in _EMPTY_WORDS or word in Cues.no_goal or word == "make" for word in words
        )
    if parameter in ("scope", "referent", "material", "target_object"):
        says_nothing = all(word in _EMPTY_WORDS for word in words)
        return not says_nothing and not (
            _ONLY_POINTS.fullmatch(answer) and words[-1] not in Grammar.time
        )
    return True
