"""The material that a message brings, told apart from its labels, examples and remarks."""

from itertools import groupby

from ...sheet import Sheet
from ...text.layout import Span
from ...text.shapes import Shapes
from ..words import DETERMINERS, NEAR, TEXT_VERBS, Cues, Grammar, Nouns, Verbs, singular, verb_base
from .clauses import REQUESTS, Clause
from .message import LEADING_CLAUSES, Message
from .tokens import QUOTE

_QUOTES = frozenset((QUOTE,))
_PROMISES = frozenset(Cues.promise)
_PROSE = frozenset(Nouns.prose)
_INSTRUCTING = frozenset((*Grammar.speaker, *Grammar.modal, "your", "each", "possible"))
_OPENING_TEXT = frozenset(("the", "my", "our", "i", "we", "he", "she", "they", "hey", "hi", "dear"))
_TAKING_TEXT = frozenset(
    (*TEXT_VERBS, *Verbs.reading, *Verbs.sorting, *Verbs.mend, "make", "put", "finish")
)
_FARTHEST_FORMULA = 120
_SHORTEST_LIST = 5
_LONGEST_VALUE = 50
_LONGEST_LEAD = 30
_SHORTEST_FACT, _SHORTEST_PASSAGE = 4, 8


def note_material(message: Message, sheet: Sheet, pasted: list[Span]) -> None:
    """Record pasted text and quotations, but not those that only give labels or values."""
    spans = [span for span in pasted if not _is_aside(message.text, span)]
    for at, clause in message.each(_QUOTES):
        start, end = message.spans[at]
        if end - start > _LONGEST_VALUE or not _is_value(message, at, clause):
            spans.append((start, end))
    if message.has(_PROMISES) and _awaits_prose(message):
        spans = [span for span in spans if not _could_be_labels(message.text, *span)]
    sheet.add_material(spans)


def _could_be_labels(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start] != "\n" and Shapes.labels.fullmatch(text, start, end) is not None


def _awaits_prose(message: Message) -> bool:
    """Whether the message promises "the given review", and does not go on to quote it."""
    words = message.words
    return any(
        not _PROMISES.isdisjoint(words[max(clause.start, at - 3) : at + 2])
        and words[at + 1 : at + 2] != [QUOTE]
        and words[at + 1 : at + 3] != [":", QUOTE]
        for at, clause in message.each(_PROSE)
    )


def is_label(noun: str) -> bool:
    return noun in Nouns.label or singular(noun) in Nouns.label


def _is_aside(text: str, span: Span) -> bool:
    """Whether a one-line stretch lists "categories:" or adds a "Note:", and is no material."""
    if text.find("\n", *span) >= 0:
        return False
    heading, colon, _ = text[span[0] : span[0] + _LONGEST_LEAD].lower().partition(":")
    if colon and heading in Cues.aside:
        return True
    lead = text[max(0, span[0] - _LONGEST_LEAD) : span[0]].lower().rstrip()
    if not lead.endswith(":"):
        return False
    *_, before, last = [".", ".", *lead[:-1].split()]
    if last in Cues.aside:
        return before[-1] in ".!?" or last == "example"
    if last in Grammar.preposition:  # "Choose from: red, green"
        return last in Cues.before_labels and Shapes.labels.fullmatch(text, *span) is not None
    is_list = text.find(",", *span) >= 0 or text.find(" or ", *span) >= 0 or last == "format"
    return is_list and is_label(before if last == "are" else last)


def _is_value(message: Message, at: int, clause: Clause) -> bool:
    """Whether a short quotation is something to say or to use, and nothing to work on."""
    before, words = message.word(at - 1, clause), message.words
    is_modifier = before in DETERMINERS and at + 1 < clause.end
    if before in Cues.before_value or is_modifier or words[at - 2 : at] == [QUOTE, ","]:
        return True
    if words[at + 1 : at + 3] in (["or", QUOTE], [",", QUOTE]) and before not in ("", ":"):
        return clause.verb not in Verbs.transform or at > clause.head + 1
    if any(word in Cues.aside for word in words[max(0, at - 3) : at]):
        return True
    # What is worked on comes with the first request, or stands by itself.
    first = message.requests[0] if message.requests else clause
    return first.end <= clause.start and clause.verb in Verbs.saying


def has_inline_material(message: Message, clause: Clause) -> bool:
    """Whether what comes after `clause` informs, and does not instruct or explain."""
    if clause.end + _SHORTEST_FACT < message.size and message.words[clause.end] in "-–—":
        return True  # A dash hands over as a colon does.
    if clause.verb in _TAKING_TEXT and not message.orders and _runs_into_text(message, clause):
        return True
    later = [c for c in message.clauses[:LEADING_CLAUSES] if c.sentence > clause.sentence]
    if not later:
        return False
    if Shapes.call.search(message.text, message.spans[later[0].start][0]):
        return True  # Code speaks for itself.
    if any(_opens_paragraph(message, c) and not _guides(message, c) for c in later):
        return True  # So does a blank line.
    # After "fix this" or "shorten this", whatever is said next is the thing to work on.
    hands_over = bool(clause.verb) and message.word(clause.head + 1, clause) == "this"
    is_passage = (
        later[0].mood not in REQUESTS and later[-1].end - later[0].start > _SHORTEST_PASSAGE
    )
    if hands_over and is_passage:
        return True
    sentence = [c for c in later if c.sentence == later[0].sentence]
    if any(_instructs(message, c) for c in sentence) or _comments(message, sentence):
        return False
    return any(_informs(message, c) for c in sentence)


def _runs_into_text(message: Message, clause: Clause) -> bool:
    """Whether material follows a command with no mark between: "fix this he go to school"."""
    start, after_verb = clause.head + 2, message.spans[clause.head][1]
    if Shapes.formula.search(message.text, after_verb, after_verb + _FARTHEST_FORMULA):
        return True
    if any(_opens_text(message, at) for at in range(start, clause.end - _SHORTEST_FACT + 1)):
        return True
    runs = groupby(range(start, clause.end) if message.has(("these",)) else (), message.is_noun)
    return any(is_noun and len([*run]) >= _SHORTEST_LIST for is_noun, run in runs)


def _opens_text(message: Message, at: int) -> bool:
    """Whether a sentence begins at `at`, since the command before it cannot go on that way."""
    before, word = message.words[at - 1 : at + 1]
    if word not in _OPENING_TEXT or before in Grammar.coordinator or verb_base(before):
        return False
    if not _PROMISES.isdisjoint(message.words[at - 1 : at + 2]):
        return False  # "..., given the utterance"
    is_capital = word != "i" and message.text[slice(*message.spans[at])].istitle()
    if is_capital and message.text[message.spans[at - 1][0]].islower():
        return before not in Grammar.preposition
    if word in ("i", "we") and before not in Grammar.adjective:
        return False  # The user's own reason, or account: "this error I keep getting".
    if not message.is_noun(at - 1):
        return before in NEAR or before in Grammar.adjective or before in Cues.comparative
    # After the thing itself, a subject describes it: "this essay my son wrote".
    return singular(before) not in Nouns.material and not message.has(("way", "like"))


def _opens_paragraph(message: Message, clause: Clause) -> bool:
    gap = message.spans[clause.start - 1][1], message.spans[clause.start][0]
    return message.text.count("\n", *gap) > 1


def _guides(message: Message, clause: Clause) -> bool:
    """Whether a clause says how to do the task, or says nothing at all."""
    is_rule = not {"your", "should", "must"}.isdisjoint(message.words[clause.start : clause.end])
    return is_rule or clause.mood == "courtesy" or clause.negated or clause.verb in Verbs.guide


def _instructs(message: Message, clause: Clause) -> bool:
    said = message.words[clause.start : clause.end]
    return bool(clause.verb) or not _INSTRUCTING.isdisjoint(said)


def _comments(message: Message, sentence: list[Clause]) -> bool:
    """Whether a sentence is about the task: it takes up its words, or says what it is good for."""
    start, end = sentence[0].start, sentence[-1].end
    said = message.words[start:end]
    is_counted = message.has_figure(start, end)
    if said[0] in Cues.commenting or (said[0] == "if" and not is_counted):
        return True
    if is_counted and not Nouns.unit.keys().isdisjoint(said):
        return True
    asked = {singular(message.words[at]) for at in message.nouns(0, start)}
    takes_up = any(singular(message.words[at]) in asked for at in message.nouns(start, end))
    return takes_up and not (is_counted or QUOTE in said)


def _informs(message: Message, clause: Clause) -> bool:
    if clause.mood in REQUESTS or clause.mood == "courtesy":
        return False
    start, end = clause.head, clause.end
    is_fact = end - start >= _SHORTEST_FACT or message.pins_down(start, end)
    return is_fact and message.words[start] not in Grammar.pronoun
