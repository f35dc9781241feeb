"""Material that a message promises: "below", "attached", "the given list"."""

from ..referents import settle_material
from ..sheet import Sheet
from .clauses import Clause
from .message import Message
from .tokens import NAME, QUOTE
from .words import DETERMINERS, Cues, Grammar, Nouns, singular

_PROMISES = frozenset((*Cues.promise, *Cues.handover))
_TRAILS_NOUN = (
    "below",
    "attached",
    "enclosed",
    "provided",
    "given",
    "pasted",
    "uploaded",
    "as follows",
)
_NOT_INFORMING = frozenset(
    (*Grammar.speaker, "should", "must", "will", "would", "can", "your", "need to")
)
_PROGRAMS = frozenset(("function", "program", "algorithm", "script", "method", "how", "regex"))
_QUOTE_AS_VALUE = frozenset("to as with named called titled like word words or and such".split())


def note_quotations(message: Message, sheet: Sheet) -> None:
    """A quotation is material, unless it is a short value: a new name, a word to use."""
    if QUOTE in message.vocabulary:
        sheet.add_material(
            [
                (start, end)
                for at, (start, end) in enumerate(message.spans)
                if message.words[at] == QUOTE
                and (end - start > 30 or message.words[at - 1] not in _QUOTE_AS_VALUE)
            ]
        )


def read_promises(message: Message, sheet: Sheet) -> None:
    for at, clause in message.each(_PROMISES):
        if (words := _promise(message, at, clause)) is None:
            continue
        if has_inline_material(message, clause) or _is_spelled_out(message, words[1], clause):
            return
        history, word = sheet.history, message.words[at]
        is_fresh = word in ("below", "following", "as follows") or word in Cues.handover
        users = (
            history.material if history.material and history.material.role != "assistant" else None
        )
        settle_material(sheet, message.span(*words), history.handed_in if is_fresh else users)
        return


def check_open_colon(message: Message, sheet: Sheet) -> None:
    """A message that ends on its colon, or on an empty fence, has lost what was to follow."""
    ends_open = sheet.text.rstrip().endswith((":", "```", '""', "“”"))
    if ends_open and message.clauses and not sheet.has_gap("material", "referent"):
        clause = message.clauses[-1]
        settle_material(sheet, message.span(clause.start, clause.end), sheet.history.handed_in)


def has_inline_material(message: Message, clause: Clause) -> bool:
    """Whether a sentence soon after `clause` informs, and does not instruct."""
    later = [c for c in message.clauses[:30] if c.sentence > clause.sentence]
    instructing = {
        c.sentence
        for c in later
        if c.verb
        or c.mood == "wish"
        or not _NOT_INFORMING.isdisjoint(message.words[c.start : c.end])
    }
    return any(
        c.sentence not in instructing
        and c.mood in ("statement", "fragment")
        and c.end - c.head > 3
        and message.words[c.head] not in Grammar.pronoun
        for c in later
    )


def _promise(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """The tokens that promise material, if the word at `at` is used so."""
    word, before, after = (
        message.words[at],
        message.word(at - 1, clause),
        message.word(at + 1, clause),
    )
    phrase = message.noun_phrase(at + 1 + (after in DETERMINERS), clause)
    if word in Cues.handover:
        is_delivered = word.startswith("here") and phrase.noun not in Nouns.material
        return None if is_delivered else (at, phrase.end)
    if phrase.noun in Grammar.time:
        return None
    if word == "given" and (before in ("a", "any") or at == clause.head):
        is_generic = not _PROGRAMS.isdisjoint(message.vocabulary) or before == "any"
        is_premise = (
            at == clause.head
            and after not in ("a", "an", "some")
            and phrase.noun not in Nouns.material
        )
        return None if is_generic or is_premise or not phrase.noun else (at, phrase.end)
    if before in Grammar.definite or (
        before in Grammar.preposition
        and phrase.noun
        and after not in DETERMINERS
        and word != "below"
    ):
        return at - (before in Grammar.definite), phrase.end
    if (
        word not in _TRAILS_NOUN
        or after in DETERMINERS
        or after in ("to", "by", "that")
        or message.pins_down(at + 1, min(at + 2, clause.end))
    ):
        return None
    if (
        at == clause.head
        or singular(before or "-") in Nouns.material
        or word in ("below", "attached", "as follows")
    ):
        return (
            (max(clause.head, at - 2), at + 1) if not phrase.noun or at <= clause.head + 1 else None
        )
    return (
        (at - 1, at + 1)
        if word in ("provided", "given") and not phrase.noun and before not in Grammar.be
        else None
    )


def _is_spelled_out(message: Message, end: int, clause: Clause) -> bool:
    """ "The following words cat, dog" and "the given equation x+2=5" carry their material along."""
    following = message.words[end : end + 1]
    if following in ([":"], ["-"], ["–"], ["—"], ["("], ["["], ["{"]):
        return end + 1 < len(message.words)
    return any(shape > NAME for shape in message.shapes[end - 1 : min(end + 1, clause.end)])
