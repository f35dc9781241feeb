"""Judge whether an answer gives a value to the gap that it was given for."""

from ..english.parse.message import Message
from ..english.words import FUNCTION_WORDS, RISKY_VERBS, Cues, Grammar, Nouns, Verbs
from ..findings import Finding
from ..japanese.tokens import Lexicon, tokenise
from ..phrasing import excerpt
from ..text.detection import detect
from ..text.phrasebook import units
from ..text.shapes import Shapes
from . import options
from .replies import is_evasive, repeats

LONGEST_VALUE = 400

#: A longer answer is a text in its own right, whatever words it is made of.
_LONGEST_PHRASE = 60
_LOOSE = frozenset((*Cues.vague_scope, *Cues.vague_amount, *Cues.earlier, *Cues.promise))


def value_of(gap: Finding, answer: str, request: str) -> str:
    """The value that `answer` gives a gap in `request`, or "" if it leaves the gap open."""
    language = detect(answer)
    if gap.options and len(answer) <= 2 * _LONGEST_PHRASE:
        choice = answer if answer in gap.options else options.pick(gap.options, answer, language)
        if choice and (choice in gap.options or gap.name != "priority"):
            return choice
        is_place = len(answer) < 30 and options.ordinal(answer, language) is not None
        if choice or is_place or options.place_of_label(answer.strip(" .()#").lower()):
            return ""  # Both sides of a contradiction, or a place that the list does not have.
    if is_evasive(answer) or repeats(answer, request) or not _fits(gap.name, answer, language):
        return ""
    if gap.name in ("referent", "scope") and _changes_subject(answer, request):
        return ""
    return excerpt(answer, LONGEST_VALUE)


def is_typed_for(gap: Finding, answer: str) -> bool:
    """Whether `answer` is plainly a value of the gap's own kind: a language, a sum."""
    if gap.name == "target_language":
        return _names_language(answer)
    return gap.name == "amount" and _names_sum(answer)


def _changes_subject(answer: str, request: str) -> bool:
    """Whether `answer` asks for something else, where a risky request needs its object."""
    if not any(c.verb in RISKY_VERBS for c in Message.of(request[:LONGEST_VALUE]).commands):
        return False
    first = Message.of(answer[:LONGEST_VALUE]).clauses[:1]
    return any(clause.mood == "question" or clause.verb in Verbs.inform for clause in first)


def _fits(parameter: str, answer: str, language: str) -> bool:
    if parameter == "amount":
        return _names_sum(answer)
    if parameter == "target_language":  # No list holds every language: a short name will do.
        return _names_language(answer) or len(answer[:_LONGEST_PHRASE].split()) < 3
    if len(answer) > _LONGEST_PHRASE:
        return True
    if parameter == "revision_goal":
        said = (word for word in units(answer) if word not in FUNCTION_WORDS)
        return any(word not in Cues.no_goal and word not in Verbs.light for word in said)
    if parameter in ("scope", "referent", "material", "target_object"):
        return _picks_out_in_japanese(answer) if language == "ja" else _picks_out(answer, parameter)
    return True


def _names_language(answer: str) -> bool:
    return "語" in answer or not Nouns.language.keys().isdisjoint(units(answer[:LONGEST_VALUE]))


def _names_sum(answer: str) -> bool:
    said = answer[:LONGEST_VALUE].lower()
    return bool(Shapes.sum.search(said)) or not Grammar.number.keys().isdisjoint(units(said))


def _picks_out(answer: str, parameter: str) -> bool:
    """Whether a phrase names a thing, and does not just point at it ("that file") or blur it."""
    message = Message.of(answer)
    if message.pins_down(0, message.size) or message.has(Grammar.time):
        return True
    if (parameter == "scope" and message.has(_LOOSE)) or (
        message.words[0] in Grammar.demonstrative and message.size < 4
    ):
        return False
    return any(message.words[at] not in _LOOSE for at in message.nouns())


def _picks_out_in_japanese(answer: str) -> bool:
    tokens = tokenise(answer, 0, len(answer))
    is_loose = tokens[0].word in Lexicon.vague_scope or tokens[0].word in Lexicon.determiner
    is_exact = any(token.script in ("latin", "quote") for token in tokens)
    return is_exact or (not is_loose and any(token.is_noun for token in tokens))
