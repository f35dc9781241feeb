"""Tell a plain English yes from one that is quoted, conditional or taken back."""

from itertools import takewhile

from ..text.phrasebook import STOCK, by_class, entries, has
from ..text.shapes import Shapes
from ..text.stock import ORDERS
from .stance import Part, go_ahead_in, parts, stance_of

_LINKS = ("so", "then", "and", "but")


def is_hedged(text: str) -> bool:
    """Whether an approval is too doubtful for a step that cannot be undone.

    Some part has to say yes outright, and nothing after the last such part may draw back.
    """
    said = parts(text, "en")
    at = next((at for at in reversed(range(len(said))) if is_outright(said[at])), None)
    if at is None:
        return True
    if any(map(_forbids, said[:at])):
        return True
    start = said[at].span[0]
    if Shapes.condition.search(Shapes.sentence_end.split(text[:start])[-1] + text[start:]):
        return True
    is_order = not said[at].said.isdisjoint(ORDERS)
    return any(_draws_back(part, after_order=is_order) for part in said[at + 1 :])


def is_outright(part: Part) -> bool:
    """As in "yes" and "it is backed up so go ahead"; not "I nearly said go ahead" or "do it?"."""
    if part.text.endswith(("?", "？")):
        return "go" in part.said and has("en", "requesting", part.words)
    if stance_of(part, "en") != "yes" or part.labels[:2] == ["filler", "shrug"]:
        return False
    if has("en", "doubting", part.words[:1]):
        return False
    return not _is_embedded(part.words[: go_ahead_in(part, "en") or 0])


def _is_embedded(lead: list[str]) -> bool:
    """Whether the words before "go ahead" make it part of a report: "the wedding will go ahead"."""
    own = [*takewhile(lambda word: word not in _LINKS, reversed(lead))][::-1]
    is_repeated = own in (["i", "said"], ["i", "say"])
    if (has("en", "reporting", own[-1:]) and not is_repeated) or has("en", "withholding", own[-3:]):
        return True
    said = [word for word in own if word != "just" and word not in entries("en", "aside")]
    has_subject = "" in by_class("en", STOCK).labels(said) and "you" not in said[-4:]
    is_linked = has("en", "helping", said[-1:]) or "".join(said[-1:]).endswith("'s")
    return has_subject and is_linked and not has("en", "pointer", said[-2:])


def _forbids(part: Part) -> bool:
    """A bare "don't" or "not yet" contradicts a yes that follows, where "no" may only correct."""
    is_bare = bool(part.said) and {*part.labels} <= {"negator", "defer"}
    return is_bare and has("en", "negator", part.words)


def _draws_back(part: Part, *, after_order: bool) -> bool:
    """After "go ahead" a denial is only a remark. After a mere yes, it may be a no."""
    if not part.said or stance_of(part, "en") == "yes":
        return False
    is_attributed = has("en", "reporting", part.words[-1:]) and "i" not in part.words
    if is_attributed or "stop" in part.said or part.labels[-1] == "no":
        return True
    denies = "negator" in part.said or part.said == {"keep"}
    denies = denies and not has("en", "disuse", part.words)
    return (len(part.words) > 1 and has("en", "reserving", part.words)) or (
        denies and not after_order
    )
