"""Settle a referring expression against the conversation, in any language."""

from ...messages import Turn
from ..phrasing import phrase
from ..sheet import Sheet
from ..text.layout import Span
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from .choices import at_place, best_matches, is_alike
from .stance import stance

#: A turn that counts several things does so this early.
_OPENING = 60
_LONGEST_LISTING = 500


def settle(
    sheet: Sheet,
    span: Span,
    turn: Turn | None,
    *,
    needs_one: bool = False,
    rule: str = "referent.unresolved",
    wording: str = "referent",
) -> None:
    """Tie the words at `span` to `turn`, the one that fits them, or record the gap.

    With `needs_one`, the words are singular and something is to be changed: of rivals, one must
    lead.
    """
    history = sheet.history
    if turn and sheet.stakes == "irreversible" and not sheet.language.bears_out(sheet, span):
        turn = None  # The mere presence of other talk settles nothing.
    if (turn is None or needs_one) and accepts_proposal(sheet, ""):
        sheet.found(history.standing.text, span)
    elif turn is None and sheet.attachments:
        settle_attached(sheet, span, needs_one)
    elif turn is None:
        sheet.ask(rule, span, "referent", wording, history.listed)
    elif len(turn.text) > _LONGEST_LISTING:  # A long reply is itself the thing.
        sheet.found_in(turn, span)
    elif needs_one and (names := [t.text for t in history.scene.things if not t.is_place]):
        _settle_leading(sheet, span, names)
    elif needs_one and has(sheet.language.code, "several", units(turn.text[:_OPENING])):
        sheet.ask("referent.competing", span, "referent", "which")
    else:
        sheet.found_in(turn, span)


def _settle_leading(sheet: Sheet, span: Span, names: list[str]) -> None:
    """Of things named one after another the last leads. Of the entries of a list, none does."""
    fitting = best_matches(names, sheet.text, sheet.language.code) or names
    if len(fitting) > 1 and sheet.history.scene.is_list:
        sheet.ask("referent.competing", span, "referent", "which", fitting)
        return
    sheet.found(fitting[-1], span)
    if len(fitting) > 1:
        code, words = sheet.language.code, sheet.quote(span)
        sheet.assumption = phrase("assumed_referent", code, words, thing=fitting[-1])


def accepts_proposal(sheet: Sheet, step: str) -> bool:
    """As in "Yes, buy the tickets", whose words stand for what was proposed."""
    history, text = sheet.history, sheet.text
    if not history.turns or history.standing.kind != "proposal" or Shapes.addition.search(text):
        return False
    proposed = history.standing.steps.values()
    if step == "proceed" or not (step and proposed):
        agrees = step == "proceed" or stance(text) == "yes"
    else:
        agrees = any(is_alike(step, other) for other in proposed)
    if not agrees:
        return False
    # "Shall I delete one?" leaves the choice open.
    closing = units(history.standing.source[-60:])
    return len(history.scene.things) < 2 or not has(sheet.language.code, "one_of", closing[-4:])


def settle_place(sheet: Sheet, span: Span, place: int, *, in_prose: Turn | None = None) -> None:
    """Tie "the second one" to an entry of the last list or, with no list, to `in_prose`."""
    scene = sheet.history.last_list
    is_sure = scene.is_countable or sheet.stakes != "irreversible"
    if is_sure and scene.is_countable and (choice := at_place(scene.names, place)):
        sheet.note("choice.made", span, "referent", choice, "conversation")
    elif is_sure and in_prose and not (scene.things and scene.is_countable):
        sheet.found_in(in_prose, span)
    elif is_sure and scene.things and not scene.is_countable and sheet.history.latest:
        sheet.found_in(sheet.history.latest, span)
    else:
        wording = "which" if scene.names or sheet.language.code != "en" else "no_list"
        sheet.ask("choice.not_offered", span, "referent", wording, scene.names)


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


def settle_attached(sheet: Sheet, span: Span, needs_one: bool) -> None:
    if needs_one and len(sheet.attachments) > 1:
        sheet.ask("referent.competing", span, "referent", "which", sheet.attachments)
    else:
        sheet.found_attached(span)
