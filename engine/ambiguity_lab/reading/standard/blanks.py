"""Marks that a program left in a message: unfilled placeholders and notes of truncation."""

from .layout import Span
from .shapes import Shapes
from .sheet import Sheet

_MOST_CHECKED = 50
_LONGEST_NOTE = 80


def check_placeholders(sheet: Sheet, prose: list[Span]) -> None:
    """Flag placeholders in the prose, and one that stands where the material should be."""
    text = sheet.text
    marked = [span for span in prose if Shapes.placeholder_mark.search(text, *span)]
    found = [match for span in marked for match in Shapes.placeholder.finditer(text, *span)]
    found += filter(None, [Shapes.placeholder.fullmatch(text, *span) for span in sheet.material])
    for match in found[:_MOST_CHECKED]:
        before = text[max(0, match.start() - 12) : match.start()]
        is_variable = match[0][0] == "$" and _speaks_shell(sheet, before)
        if not (before.endswith("`") or is_variable or Shapes.wants_placeholder.search(before)):
            sheet.ask("text.placeholder", match.span(), "placeholder", "placeholder")


def _speaks_shell(sheet: Sheet, before: str) -> bool:
    """Whether "$NAME" is a variable that the agent can read, and no blank."""
    return bool(Shapes.before_variable.search(before) or sheet.history.workspace)


def check_truncation_note(sheet: Sheet) -> bool:
    """Flag a one-line message that ends in a note such as "[truncated]"; say whether it does."""
    text = sheet.text
    if not text[-12:].rstrip(" .…\n").endswith(("]", ")", ">", "）")) or "\n" in text.strip():
        return False
    if note := Shapes.truncation_note.search(text, max(0, len(text) - _LONGEST_NOTE)):
        sheet.ask("text.cut_off", note.span(), "rest_of_message", "cut_off")
    return note is not None
