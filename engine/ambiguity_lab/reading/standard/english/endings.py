"""Messages that stop in the middle."""

from ..sheet import Sheet
from .message import Message
from .words import Cues, Grammar

_STRANDABLE = frozenset((*Grammar.wh, "that", "someone", "something", "anything"))
_ADVERBIAL = frozenset(
    "before after over around through inside outside in on along since like".split()
)
_SUBJECTS = frozenset("i we they he she".split())
_MODALS = frozenset("should must will would shall".split())


def check_ending(message: Message, sheet: Sheet) -> None:
    words = message.words
    end = len(words) - (words[-1:] in (["..."], ["…"], ["-"], ["—"]))
    if end < 2 or sheet.text[message.spans[-1][1] :].strip():
        return
    if (
        _dangles(message, end)
        or sheet.text.count("(", -200) > sheet.text.count(")", -200)
        and words[-1][0] not in ".?!"
    ):
        span = message.span(max(0, end - 4), len(words))
        sheet.ask("text.cut_off", span, "rest_of_message", "cut_off")


def _dangles(message: Message, end: int) -> bool:
    """Whether the last word calls for another."""
    words = message.words
    last, before = words[end - 1], words[end - 2]
    if last == ",":
        return before not in Grammar.courtesy and before not in ("regards", "best")
    if last in Cues.dangling or last in _SUBJECTS or last in Grammar.wrapper:
        is_label = message.text[message.spans[end - 1][0] : message.spans[end - 1][1]] in ("A", "I")
        return not is_label and last not in Grammar.courtesy or last in ("and", "but")
    sentence = [
        w
        for c in message.clauses[-3:]
        if c.sentence == message.clauses[-1].sentence
        for w in words[c.start : c.end]
    ]
    if last in Grammar.preposition:
        is_stranded = (
            not _STRANDABLE.isdisjoint(sentence[:-1]) or "to" in sentence[-4:-1] and last != "to"
        )
        return last not in _ADVERBIAL and not is_stranded
    if last in ("it", "you", "that"):
        is_relative = last == "that" and message.is_noun(end - 2)
        return is_relative or before in (
            "so that",
            "if",
            "when",
            "because",
            "that",
            "make sure",
            "unless",
        )
    if last in ("which", "who", "whose", "where", "when", "then", "also"):
        return (
            message.clauses[-1].mood != "question"
            and before != "me"
            and (last not in ("then", "also") or before in ("and", ","))
        )
    return last in _MODALS or (
        last in Grammar.be
        and Grammar.wh.keys().isdisjoint(sentence[:-3])
        and before in ("that", "which", "who", "to", "should")
    )
