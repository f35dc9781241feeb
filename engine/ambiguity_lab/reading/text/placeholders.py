"""Marks that a program left in a message: unfilled placeholders and notes of truncation."""

from re import Match

from ..sheet import Sheet
from .layout import Span
from .shapes import Shapes

_MOST_CHECKED = 50
_LONGEST_NOTE = 80
#: How far before its first mark a placeholder can begin: "API_KEY_HERE".
_LONGEST_LEAD = 45


def check_placeholders(sheet: Sheet, prose: list[Span]) -> None:
    """Flag placeholders in the prose, and one that stands where the material should be."""
    text = sheet.text
    found: list[Match[str]] = []
    for span in prose:
        if mark := Shapes.placeholder_mark.search(text, *span):
            found += Shapes.placeholder.finditer(
                text, max(span[0], mark.start() - _LONGEST_LEAD), span[1]
            )
    for span in sheet.material:
        if match := Shapes.placeholder.fullmatch(text, *span):
            found.append(match)
    for match in found[:_MOST_CHECKED]:
        before = text[max(0, match.start() - 12) : match.start()]
        if not (_is_meant(sheet, match[0], before) or Shapes.wants_placeholder.search(before)):
            sheet.ask("text.placeholder", match.span(), "placeholder", "placeholder")


def _is_meant(sheet: Sheet, mark: str, before: str) -> bool:
    """Whether a mark is meant to be there, like a variable of the shell or a format's field."""
    is_exercise = mark[0] == "_" and " or " in sheet.text and sheet.stakes == "harmless"
    if is_exercise and not sheet.language.is_request(sheet.text):
        return True  # A gap in an exercise, with the words to choose from.
    if before.endswith("`") or (mark[0] == "$" and Shapes.before_variable.search(before)):
        return True
    return (
        mark[0] in "$%{"
        and not mark.startswith("{{")
        and (sheet.profile.has_workspace or sheet.history.workspace is not None)
    )


def check_truncation_note(sheet: Sheet) -> bool:
    """Flag a one-line message that ends in a note such as "[truncated]"; say whether it does."""
    text = sheet.text
    if not text[-12:].rstrip(" .…\n").endswith(("]", ")", ">", "）")) or "\n" in text.strip():
        return False
    if note := Shapes.truncation_note.search(text, max(0, len(text) - _LONGEST_NOTE)):
        sheet.ask("text.cut_off", note.span(), "rest_of_message", "cut_off")
    return note is not None
