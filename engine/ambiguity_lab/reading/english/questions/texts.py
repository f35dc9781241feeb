"""The slots of a text or a picture that should have come with the message."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import NEAR, Cues, Grammar, Nouns, Verbs, is_plural, singular
from .echo import turned
from .wording import Wording

TEXTS = frozenset(
    (*Nouns.material, *Nouns.enclosure, *Nouns.own_work, *Nouns.element, "invoice", "pic")
)
_SHOWN = TEXTS.difference(Wording.affair, ("word", "phrase", "term", "detail", "column"))
_READING = frozenset((*Verbs.transform, *Verbs.mend, *Verbs.inspect, "explain", "reply", "debug"))
_PROVIDING = frozenset((*Verbs.create, "do", "find", "get", "know", "show"))
_SHOWING = frozenset((*Cues.promise, *Cues.promise_after, *Cues.handover, *NEAR))
UNSEEN = "what you're referring to"


def of_text(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    """The text that the words name or stand beside: "the receipt I uploaded", "line 12"."""
    near = (*reversed(range(start, end)), start - 1, end, end + 1)
    near = tuple(at for at in near if at != clause.head or not clause.verb)
    texts = (at for at in near if singular(message.word(at, clause) or ".") in TEXTS)
    if (at := next(texts, None)) is None:
        return {}
    if message.words[at] in Wording.quality:
        return {"phrase": ""}
    if singular(message.words[at]) not in _SHOWN or _is_wanted(message, start, end, clause):
        return {"asked_for": message.words[at]}
    noun = message.text[slice(*message.spans[at])]
    owners = (i for i in range(max(clause.start, at - 2), at) if message.words[i] in ("my", "our"))
    if (owner := next(owners, None)) is not None:
        material = turned(message, owner, at + 1)
    elif at + 2 == end and message.has_figure(at + 1, end) and not is_plural(noun):
        material = turned(message, at, end)
    else:
        material = f"the {noun if message.words[at] in Nouns.acronym else message.words[at]}"
    is_several = singular(noun) != noun and noun not in Wording.uncounted
    return {
        "material": material,
        "it": "them" if is_several else "it",
    }


def _is_wanted(message: Message, start: int, end: int, clause: Clause) -> bool:
    """Whether a text is asked for, so that the user has none to paste: "I need the formula"."""
    is_shown = not _SHOWING.isdisjoint(message.words[max(0, start - 1) : end + 1])
    if is_shown or message.word(start - 1, clause) in (*Grammar.source, "of", "in", "on"):
        return False
    is_ordered = clause.verb in _PROVIDING or clause.mood == "wish"
    return is_ordered or (message.is_asked_for(start, clause) and message.words[start - 2] != "why")


def of_shown(
    message: Message, doubt: range, found: dict[str, str], clause: Clause
) -> dict[str, str]:
    """The slots of "this" and its noun, whose thing would have had to come with the message."""
    # In "is this age appropriate", nothing tells where the noun phrase ends.
    is_subject = message.word(doubt.start - 1, clause) in Grammar.auxiliary
    if "noun" not in found:
        return {"unseen": UNSEEN * (len(doubt) == 1 or is_subject)}
    noun, kind = found["noun"], found["kind"]
    is_read = clause.verb in _READING and not message.orders
    return {
        "unread": noun * (is_read and kind in Nouns.material),
        "unshown": f"the {noun}" * (kind in _SHOWN and "material" in found),
        "unknown": f"the {noun}" * (clause.verb == "identify" and kind not in _SHOWN),
        "unseen": UNSEEN * is_subject,
    }
