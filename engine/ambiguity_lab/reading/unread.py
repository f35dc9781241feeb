"""A language that has only word lists: its approvals, and a step aimed at a bare pointing word."""

from .dialogue.choices import stems
from .dialogue.pointers import Pointer
from .dialogue.replies import read_answer
from .dialogue.stance import approval, parts
from .dialogue.stock_replies import approve
from .dialogue.targets import settle_target
from .sheet import Sheet
from .text.negation import is_negated
from .text.phrasebook import by_class, has, units
from .text.shapes import Shapes

#: A longer text says more than word lists can weigh.
_LONGEST_CHECKED = 90


def read(sheet: Sheet) -> None:
    text, language = sheet.text.strip(), sheet.language
    is_short = len(text) <= _LONGEST_CHECKED
    said = parts(text, language.code) if is_short else ()
    steps = language.steps(" ".join(p.text for p in said if not is_negated(p.text, language.code)))
    sheet.is_checked = True
    if is_short and sheet.history.turns and _picks_option(sheet):
        return
    if steps and _only_points(text, language.code):
        verb, step = next(iter(steps.items()))
        sheet.stakes = "irreversible"
        sheet.note("task.command", sheet.whole, "target_task", verb)
        settle_target(sheet, sheet.whole, Pointer(step, description=_echoed(sheet)))
    elif not steps and (approved := approval(text, language.code)):
        approve(sheet, approved.said)
    elif not (is_short and sheet.history.awaits_answer and read_answer(sheet, "phrase")):
        sheet.stakes = "irreversible" if steps else "harmless"
        sheet.is_checked = False
        sheet.note("language.unread", sheet.whole)


def _picks_option(sheet: Sheet) -> bool:
    """Read a reply to a choice first, since "cancel that one to Oslo" may be a pick."""
    return bool(sheet.history.standing.options) and read_answer(sheet, "request")


def _echoed(sheet: Sheet) -> str:
    """The words of a request beside its verb, if they are all those of one entry in view."""
    code, words = sheet.language.code, units(sheet.text)
    labelled = by_class(code, ("step", "common", "filler", "courtesy", "pointing")).scan(words)
    said = " ".join(words[at] for label, at in labelled if not label)
    own = stems(said, code)
    fitting = [name for name in sheet.history.listed if own and own <= stems(name, code)]
    return said if len(fitting) == 1 else ""


def _only_points(text: str, code: str) -> bool:
    """Whether a request names nothing exact, and points instead, or is its verb and no more."""
    words = units(text)
    if Shapes.exact.search(text.replace("-", " ")) or has(code, "asking", words[:2]):
        return False
    is_bare = "" not in by_class(code, ("step", "common", "filler", "courtesy")).labels(words)
    return is_bare or has(code, "pointing", words) or Shapes.clitic.search(text) is not None
