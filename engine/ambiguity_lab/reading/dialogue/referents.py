"""Settle a referring expression against the conversation, in any language."""

from ...messages import Turn
from ..sheet import Sheet
from ..text.layout import Span
from ..text.phrasebook import opens_with_approval
from ..text.shapes import Shapes
from . import options


def settle(sheet: Sheet, span: Span, turn: Turn | None, *, needs_one: bool = False) -> None:
    """Tie the words at `span` to `turn`, the one that fits them, or record the gap.

    With `needs_one`, the action is risky and the words are singular, so rivals are a gap too.
    """
    if (turn is None or needs_one) and _accepts_proposal(sheet):
        sheet.found_in(sheet.history.turns[-1], span)
        return
    if turn is None:
        if sheet.attachments:
            _settle_attached(sheet, span, needs_one)
        else:
            offered = sheet.history.listed if sheet.history.latest else ()
            sheet.ask("referent.unresolved", span, "referent", "referent", offered)
        return
    if not needs_one:
        sheet.found_in(turn, span)
        return
    rivals = sheet.history.candidates
    choice = options.pick(rivals, sheet.text, sheet.language) if len(rivals) > 1 else None
    if not choice and (len(rivals) > 1 or (not rivals and sheet.history.counts_several)):
        sheet.ask("referent.competing", span, "referent", "which", rivals)
    else:
        sheet.found_in(turn, span, choice or "".join(rivals))


def settle_place(sheet: Sheet, span: Span, place: int, *, in_prose: Turn | None = None) -> None:
    """Tie "the second one" to an entry of the last list or, with no list, to `in_prose`."""
    listed = sheet.history.listed
    if choice := options.at_place(listed, place):
        sheet.note("choice.made", span, "referent", choice, "conversation")
    elif in_prose and not listed:
        sheet.found_in(in_prose, span)
    else:
        sheet.ask("choice.not_offered", span, "referent", "which", listed)


def settle_material(sheet: Sheet, span: Span, turn: Turn | None) -> None:
    """Tie promised material to what came with the message, or else to `turn`."""
    if sheet.material:
        return
    if sheet.attachments or sheet.history.attachments:
        sheet.found_attached(span)
    elif turn:
        sheet.found_in(turn, span)
    elif not sheet.has_gap("material"):
        sheet.ask("material.absent", span, "material", "material")


def _accepts_proposal(sheet: Sheet) -> bool:
    """As in "Yes, buy the tickets", whose words stand for what was proposed."""
    history, text = sheet.history, sheet.text
    if not history.turns or not opens_with_approval(text, sheet.language):
        return False
    if history.standing.kind != "proposal" or Shapes.addition.search(text):
        return False
    if len(history.candidates) < 2:
        return True
    # The details of one booking are no rivals; two files are.
    return not set(history.candidates) <= set(options.identifiers(history.turns[-1].text))


def _settle_attached(sheet: Sheet, span: Span, needs_one: bool) -> None:
    if needs_one and len(sheet.attachments) > 1:
        rivals = sheet.attachments[: options.MOST_OPTIONS]
        sheet.ask("referent.competing", span, "referent", "which", rivals)
    else:
        sheet.found_attached(span)
