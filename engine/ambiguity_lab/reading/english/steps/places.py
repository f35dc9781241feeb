"""A target that is an entry of a list: "the last one", "number 14", "the first two"."""

from itertools import pairwise

from ...dialogue.choices import at_place, ordinal, pick, place_of_label, stems
from ...dialogue.referents import settle_place
from ...sheet import Sheet
from ...text.phrasebook import units
from ...text.shapes import Shapes
from ..parse.tokens import IDENTIFIER
from ..words import Grammar, Nouns, singular
from .target import Target

_ENTRIES = frozenset((*Nouns.choice, "number", "file"))
_UNCOUNTED = ("or", "few", "couple", "several")


def read_place(target: Target, sheet: Sheet) -> bool:
    """Read a target that names a place in the last list, and say whether it is one."""
    place = _place(target, sheet)
    if place is None or not _is_entry(target, sheet):
        return False
    scene, count = sheet.history.last_list, _count(target)
    # Among "a_final.doc" and "b.doc", "the final one" may be a name as well as a place.
    said = Grammar.ordinal.keys() & target.words
    namesakes = [name for name in scene.names if not said.isdisjoint(units(name))]
    if namesakes not in ([], [at_place(scene.names, place)]):
        sheet.ask("rival_records", target.span, "referent", "which", scene.names)
    elif count == 1 and not target.has(("and", *_UNCOUNTED)):
        settle_place(sheet, target.span, place)
    elif scene.is_countable and (chosen := _entries(target, scene.names, place, count)):
        sheet.note("choice.made", target.span, "referent", ", ".join(chosen), "conversation")
    else:
        sheet.ask("choice.not_offered", target.span, "referent", "which", scene.names)
    return True


def _place(target: Target, sheet: Sheet) -> int | None:
    label, *rest = target.words
    if label[0] == "#" and label in sheet.history.text:
        return None  # It is a record's own number.
    label = label.lstrip("#")
    marks = Shapes.inline_entry.findall(sheet.history.last_list.text) if len(label) == 1 else ()
    is_letter = label.isalpha() and any(mark.strip("()").isalpha() for mark in marks)
    is_figure = (label.isdigit() or is_letter) and rest[:1] in ([], ["or"], ["and"])
    if is_figure and (listed := sheet.history.last_list.names):
        is_name = any(label in entry.split() for entry in listed)
        return None if is_name else place_of_label(label)
    is_named = any(target.message.shapes[at] == IDENTIFIER for at in target.tokens)
    whole = target.text([*target.tokens, *target.tail[:4]])  # "Second to last"
    is_placed = target.words == ["the", "one"] and whole.lower().startswith("the one at")
    is_placed = is_placed or ordinal(" ".join(target.words), "en") is not None
    return ordinal(whole, "en") if is_placed and not (is_named and "#" not in whole) else None


def _is_entry(target: Target, sheet: Sheet) -> bool:
    """Only in a list of invoices is "the last invoice" an entry."""
    words = (singular(target.message.words[at]).lstrip("#") for at in target.nouns)
    kinds = {w for w in words if not (w.isdigit() or len(w) == 1 or w in Grammar.ordinal)}
    kinds = {kind for kind in kinds if ordinal(kind, "en") is None}
    if not kinds or (kinds <= _ENTRIES and "file" not in kinds):
        return True
    is_listed = sheet.history.listed and all(
        map(sheet.history.mention, stems(" ".join(kinds - _ENTRIES), "en"))
    )
    return bool(is_listed) and not target.is_described


def _count(target: Target) -> int:
    """The "two" of "the last two"."""
    after = (word for before, word in pairwise(target.words) if before in Grammar.ordinal)
    figures = (Grammar.number.get(word, word) for word in after)
    return next((int(figure) for figure in figures if figure.isdecimal() and len(figure) < 4), 1)


def _entries(target: Target, listed: list[str], place: int, count: int) -> list[str]:
    if target.has(_UNCOUNTED) or count > len(listed):
        return []
    if count > 1:
        return {1: listed[:count], -1: listed[-count:]}.get(place, [])
    chosen = pick(listed, target.text(target.tokens), "en").chosen
    return list(chosen) if len(chosen) == target.words.count("and") + 1 else []
