"""Tell a plain English yes from one that is quoted, conditional or taken back."""

from ..text.phrasebook import has
from ..text.shapes import Shapes
from ..text.stock import ORDERS
from .stance import Part, go_ahead_in, parts, stance_of


def is_hedged(text: str) -> bool:
    """Whether an approval is too doubtful for a step that cannot be undone.

    Some part has to say yes outright, and nothing after the last such part may draw back.
    """
    said = parts(text, "en")
    at = next((at for at in reversed(range(len(said))) if _is_outright(said[at])), None)
    if at is None:
        return True
    if any(map(_forbids, said[:at])):
        return True
    start = said[at].span[0]
    if Shapes.condition.search(Shapes.sentence_end.split(text[:start])[-1] + text[start:]):
        return True
    is_order = not said[at].said.isdisjoint(ORDERS)
    return any(_draws_back(part, after_order=is_order) for part in said[at + 1 :])


def _is_outright(part: Part) -> bool:
    """As in "yes" and "it is backed up so go ahead"; not "I nearly said go ahead" or "do it?"."""
    if part.text.endswith(("?", "？")):
        return "go" in part.said and has("en", "requesting", part.words)
    if stance_of(part, "en") != "yes" or part.labels[:2] == ["filler", "shrug"]:
        return False
    if has("en", "doubting", part.words[:1]):
        return False
    lead = part.words[: go_ahead_in(part, "en") or 0]
    return not has("en", "reporting", lead[-1:])


def _forbids(part: Part) -> bool:
    """A bare "don't" or "not yet" contradicts a yes that follows, where "no" may only correct."""
    is_bare = bool(part.said) and {*part.labels} <= {"negator", "defer"}
    return is_bare and has("en", "negator", part.words)


def _draws_back(part: Part, *, after_order: bool) -> bool:
    """After "go ahead" a denial is only a remark. After a mere yes, it may be a no."""
    if not part.said or stance_of(part, "en") == "yes":
        return False
    if "stop" in part.said or part.labels[-1] == "no":
        return True
    denies = "negator" in part.said and not has("en", "disuse", part.words)
    return (len(part.words) > 1 and has("en", "reserving", part.words)) or (
        denies and not after_order
    )
