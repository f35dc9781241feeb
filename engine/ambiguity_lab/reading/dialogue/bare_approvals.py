"""How to ask what an approval is of, when no plan is in sight."""

from ..sheet import Sheet
from ..text.phrasebook import STOCK, by_class, has, units
from ..text.stock import APPROVALS, ORDERS, stock_reply
from .choices import ordinal

#: With more padding than this, stock words may well mean something else.
_MOST_PADDING = 2
#: In a longer message that opens so, "do it" or "go with that" is likely no approval.
_TELLING, _LONGEST_BARE = ("i've", "if", "does", "is"), 4
_PICKING = frozenset(("one", "both"))
_TAKING_OBJECTS = ("approve", "confirm", "execute", "implement", "finalize", "finalise")


def wording_for(sheet: Sheet, said: set[str]) -> str:
    """`said` holds the classes of its phrases."""
    if sheet.language.code != "en" or sheet.history.latest:
        return "go_ahead"
    if not sheet.history.turns and (other := _supposing_no_plan(sheet.text, said)):
        return other
    if said.isdisjoint(("go", "start", "run")) and said & {"resume", "retry", "shrug"}:
        return "carry_on"
    return "go_ahead" if sheet.history.turns or _is_plain(sheet.text, said) else "task_exactly"


def _supposing_no_plan(text: str, said: set[str]) -> str:
    """The wording for "approve it", "go with the second one" and "I just want it to work"."""
    words = units(text)
    labels = by_class("en", STOCK).labels(words)
    if labels == ["start", "pointer"] and words[0] in _TAKING_OBJECTS:
        return f"What should I {words[0]}?"
    if ("one" in words and ordinal(text, "en")) or (_PICKING & {*words} and "go" not in said):
        return "no_list"
    is_padded = sum(label in ("filler", "pointer") for label in labels) > _MOST_PADDING
    is_meant = not said.isdisjoint(ORDERS - {"resume"}) or labels[0] in APPROVALS
    only_tells = words[0] in _TELLING and "ahead" not in words and len(words) > _LONGEST_BARE
    return "unclear" if only_tells or (is_padded and not is_meant) else ""


def _is_plain(text: str, said: set[str]) -> bool:
    """As in "sure, go ahead"; not "can you do it", which only lacks its task."""
    words = units(text)
    is_stock = stock_reply(text) is not None and not has("en", "requesting", words[:2])
    return is_stock or ("yes" in said and "please" not in words) or "ahead" in words
