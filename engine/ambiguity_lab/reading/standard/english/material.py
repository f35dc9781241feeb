"""Material that a message brings, and material that it promises: "below", "the given list"."""

from ....conversation import Turn
from ..layout import Span
from ..referents import settle_material
from ..sheet import Sheet
from .clauses import REQUESTS, Clause
from .message import LEADING_CLAUSES, Message
from .tokens import NAME, QUOTE
from .words import DETERMINERS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs, singular

PROMISES = frozenset((*Cues.promise, *Cues.handover, *Cues.promise_after, *Cues.promise_last))
_INSTRUCTING = frozenset((*Grammar.speaker, *Grammar.modal, "your", "each", "possible"))
_QUOTES = frozenset((QUOTE,))
_LONGEST_VALUE = 50
_SHORTEST_FACT, _SHORTEST_PASSAGE = 4, 8


def note_material(message: Message, sheet: Sheet, pasted: list[Span]) -> None:
    """Record pasted text and quotations, but not those that only give labels or values."""
    if pasted:
        sheet.add_material([span for span in pasted if not _follows_label(message, span)])
    for at, clause in message.each(_QUOTES):
        start, end = message.spans[at]
        is_value = message.word(at - 1, clause) in Cues.before_value
        is_modifier = message.word(at - 1, clause) in DETERMINERS and at + 1 < clause.end
        is_listed = message.words[at - 2 : at] == [QUOTE, ","]
        if not (is_value or is_modifier or is_listed) or end - start > _LONGEST_VALUE:
            sheet.add_material([(start, end)])


def _follows_label(message: Message, span: Span) -> bool:
    """Whether a one-line stretch follows "categories:" or "options:", and so only lists them."""
    lead = message.text[max(0, span[0] - 20) : span[0]].rstrip()
    is_labelled = lead.endswith(":") and _is_label(lead[:-1].rpartition(" ")[2] or ":")
    return is_labelled and message.text.find("\n", *span) < 0


def _is_label(noun: str) -> bool:
    return noun in Nouns.label or singular(noun) in Nouns.label


def read_promises(message: Message, sheet: Sheet) -> None:
    if sheet.material:
        return
    for at, clause in message.each(PROMISES):
        tokens = _promise(message, at, clause)
        if tokens is None or (
            message.words[at] not in Cues.handover and _is_label(message.words[tokens[1] - 1])
        ):
            continue
        if not has_inline_material(message, clause) and not _is_spelled_out(message, tokens[1]):
            history = sheet.history
            is_fresh = message.words[at] in Cues.promise_here or message.words[at] in Cues.handover
            turn = history.handed_in if is_fresh else history.supplied
            settle_material(sheet, message.span(*tokens), turn or _code_in_view(message, sheet, at))
        return


def _code_in_view(message: Message, sheet: Sheet, at: int) -> Turn | None:
    """While files are being edited, "the given tag" and "the label below" are in those files."""
    is_edit = not any(clause.verb in TEXT_VERBS for clause in message.commands)
    is_placed = message.words[at] not in ("attached", "enclosed", "following", "uploaded")
    return sheet.history.workspace if is_edit and is_placed else None


def check_open_ending(message: Message, sheet: Sheet) -> None:
    """A message that ends on its colon, or on an empty fence, has lost what was to follow."""
    if sheet.ends_open and message.clauses and not sheet.has_gap("material", "referent"):
        settle_material(sheet, message.span_of(message.clauses[-1]), sheet.history.handed_in)


def has_inline_material(message: Message, clause: Clause) -> bool:
    """Whether a sentence soon after `clause` informs, and does not instruct."""
    if clause.end + _SHORTEST_FACT < message.size and message.words[clause.end] in "-–—":
        return True  # A dash hands over as a colon does.
    later = [c for c in message.clauses[:LEADING_CLAUSES] if c.sentence > clause.sentence]
    if not later:
        return False
    # After "fix this" or "shorten this", whatever is said next is the thing to work on.
    hands_over = bool(clause.verb) and message.word(clause.head + 1, clause) == "this"
    is_passage = (
        later[0].mood not in REQUESTS and later[-1].end - later[0].start > _SHORTEST_PASSAGE
    )
    if any(_opens_paragraph(message, c) and not _guides(message, c) for c in later):
        return True  # So does a blank line.
    instructing = {c.sentence for c in later if _instructs(message, c)}
    return (hands_over and is_passage) or any(
        _informs(message, c) for c in later if c.sentence not in instructing
    )


def _opens_paragraph(message: Message, clause: Clause) -> bool:
    gap = message.spans[clause.start - 1][1], message.spans[clause.start][0]
    return message.text.count("\n", *gap) > 1


def _guides(message: Message, clause: Clause) -> bool:
    """Whether a clause says how to do the task, or says nothing at all."""
    is_rule = not {"your", "should", "must"}.isdisjoint(message.words[clause.start : clause.end])
    return is_rule or clause.mood == "courtesy" or clause.negated or clause.verb in Verbs.guide


def _instructs(message: Message, clause: Clause) -> bool:
    return bool(clause.verb) or not _INSTRUCTING.isdisjoint(
        message.words[clause.start : clause.end]
    )


def _informs(message: Message, clause: Clause) -> bool:
    if (
        clause.mood not in ("statement", "fragment")
        or message.words[clause.head] in Grammar.pronoun
    ):
        return False
    return clause.end - clause.head >= _SHORTEST_FACT or message.pins_down(clause.head, clause.end)


def _promise(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """The tokens that promise material, if the word at `at` is used so."""
    word = message.words[at]
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    phrase = message.noun_phrase(at + 1 + (after in DETERMINERS), clause)
    if word in Cues.handover:
        return (at, phrase.end) if _hands_over(message, at) else None
    if word == "following" and after in Grammar.time:
        return None
    if word == "given" and (before == "a" or at == clause.head or after in DETERMINERS):
        return (at, phrase.end) if _gives_input(message, at, phrase.noun, clause) else None
    if word in Cues.promise and before in Grammar.definite:
        return at - 1, phrase.end
    if word in Cues.promise and word != "below" and phrase.noun and phrase.start == at + 1:
        is_headed = before in Grammar.preposition or before == "each" or at - 1 == clause.head
        return (at, phrase.end) if is_headed else None
    return (max(clause.head, at - 2), at + 1) if _trails_noun(message, at, clause) else None


def _hands_over(message: Message, at: int) -> bool:
    """Whether "here is ..." or "you are given ..." still owes what it announces."""
    if message.words[at].startswith("here"):
        return not message.pins_down(at, message.size) and ":" not in message.words[at:-1]
    return not (message.words[at].startswith("you") and message.is_general)


def _gives_input(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """As in "given a sentence"; not "given the risks", nor "given a circle of radius 7"."""
    if not noun or message.is_general:
        return False
    if message.word(at - 1, clause) == "a":
        return True
    is_input = (
        at == 0 or message.word(at + 1, clause) in Grammar.indefinite or noun in Nouns.material
    )
    return is_input and not message.pins_down(at, clause.end)


def _trails_noun(message: Message, at: int, clause: Clause) -> bool:
    """As in "the notes below"; not "below zero", nor "provided by the city"."""
    word = message.words[at]
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    if word in Cues.promise_last and before in Grammar.be:  # "A sentence is shown."
        return (
            message.words[0] in Grammar.indefinite
            and clause.start == 0
            and not message.pins_down(0, clause.end)
        )
    if word in Cues.promise_last:
        return (
            not after
            and message.word(at - 2, clause) != "as"
            and "the" in message.words[max(clause.start, at - 6) : at]
        )
    if (
        word not in Cues.promise_after
        or after in DETERMINERS
        or after in ("to", "by", "that", "as", "it", "them")
        or (word, after) == ("enclosed", "in")
    ):
        return False
    if after and (message.is_noun(at + 1) or after in Grammar.number or after == "with"):
        return False
    if before in ("has", "have", "had"):
        return False
    if before in Grammar.be:  # "A list is provided." opens a task; later on it is only a remark.
        return word in Cues.promise_here or (clause.start == 0 and not clause.verb and not after)
    return True


def _is_spelled_out(message: Message, end: int) -> bool:
    """Whether the material follows on the spot: "the given equation x+2=5"."""
    if end + 1 < message.size and message.words[end] in ":-–—([{":
        return True
    return any(shape > NAME for shape in message.shapes[end - 1 : end + 1])
