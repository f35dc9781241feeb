"""Settle the target of an irreversible step against the conversation, in any language."""

from ..language import Thing
from ..phrasing import excerpt
from ..sheet import Sheet
from ..text.layout import Span
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from ..values import find_values
from .choices import pick, stems
from .pointers import (
    Pointer,
    described_sentence,
    fitting,
    is_of_kind,
    only_subject,
    singled_out,
    text_made_to_order,
)
from .referents import accepts_proposal, settle_attached
from .stance import stance
from .standing import asks_something
from .things import Scene

_LONGEST_REFERENT = 4000


def settle_target(
    sheet: Sheet, span: Span, pointer: Pointer, rule: str = "dangling_target"
) -> None:
    """Tie the target of an irreversible step to the only thing that fits it, or record the gap."""
    history, code = sheet.history, sheet.language.code
    if accepts_proposal(sheet, pointer.step) and _is_proposed(sheet, pointer):
        sheet.found(history.standing.text, span)
        return
    if sheet.attachments and pointer.step in ("destroy", "send", "overwrite", "deploy", ""):
        settle_attached(sheet, span, pointer.number == "one")
        return
    scene = history.scene_with(pointer.noun) if pointer.noun else history.scene
    if pointer.noun and not scene.things and is_of_kind(history.scene, pointer, code):
        scene = history.scene
    is_spent = _is_spent(sheet, pointer.step) and not pointer.description
    things = [] if is_spent else fitting(sheet, scene, pointer)
    if not things and pointer.description and not pointer.noun:
        # A side question may have come between a list and "the cheapest".
        things = fitting(sheet, scene := history.last_list, pointer)
    if len(things) > 1 and pointer.number == "one" and not pointer.description:
        things = singled_out(sheet, span, things, pointer.step) or things
    sentence = ""
    if not is_spent and not (len(things) == 1 and scene.is_countable):
        sentence = described_sentence(sheet, pointer) or only_subject(sheet, scene, pointer)
        sentence = sentence or ("" if things else text_made_to_order(sheet, scene, pointer))
    if sentence:
        sheet.found(sentence, span)
    else:
        _settle_among(sheet, span, pointer, rule, scene, things)


def _settle_among(
    sheet: Sheet, span: Span, pointer: Pointer, rule: str, scene: Scene, things: list[Thing]
) -> None:
    """Take `things`, which all fit, if there are as many as the pointer takes for granted."""
    names = [thing.text for thing in things]
    if len(things) == 1 and not scene.is_list and not Shapes.identifier.fullmatch(names[0]):
        names = [things[0].said.rstrip(".")]
    is_many = len(things) > 1 or any(
        thing.is_plural or (pointer.noun and f"{pointer.noun}s" in units(thing.text))
        for thing in things
    )
    is_sure = scene.is_countable or (scene.is_list and not is_many)
    # An entry that fits "the green ones" is itself several things: "green boots".
    is_told = is_sure and scene.is_list and bool(pointer.description)
    is_too_few = pointer.number == "many" and not (is_many or is_told)
    is_too_many = {"one": is_many, "any": len(things) > 1, "many": False}[pointer.number]
    if not things or is_too_few:
        sheet.ask(rule, span, "referent", "referent", scene.names if scene.is_list else ())
    elif not (is_sure and _counts_match(things, pointer)) or is_too_many:
        rival = "rival_records" if pointer.noun else "referent.competing"
        sheet.ask(rival, span, "referent", "which", names if len(names) > 1 else ())
    elif kept := _not_spared(names, pointer, sheet.language.code):
        sheet.found(excerpt(", ".join(kept), _LONGEST_REFERENT), span)
    else:
        sheet.ask("scope.vague", span, "scope", "vague_scope", names)


def _not_spared(names: list[str], pointer: Pointer, code: str) -> list[str]:
    """What "but not b.log" leaves; nothing, if it is not clear what an exception takes out."""
    if len(names) < 2 and not pointer.excepts:
        return names
    spared = pick(names, pointer.rest, code).spared
    return [name for name in names if name not in spared] if spared or not pointer.excepts else []


def _counts_match(things: list[Thing], pointer: Pointer) -> bool:
    """Whether there are as many things as "both" or "those three" takes for granted."""
    if not pointer.size or len(things) > 1:
        return pointer.size in (0, len(things))
    return any(pointer.size in value.amounts for value in find_values(things[0].said))


def _is_spent(sheet: Sheet, step: str) -> bool:
    """Whether this very step has just been turned down or taken, so that nothing awaits it."""
    standing = sheet.history.standing
    if standing.kind == "done":
        standing = standing._replace(source=Shapes.attributive.sub("", standing.source))
    steps = standing.steps.values() if standing.is_closed else ()
    return any(
        other == step or step == "proceed" or (not step and other == "destroy") for other in steps
    )


def _is_proposed(sheet: Sheet, pointer: Pointer) -> bool:
    """Whether a phrase adds nothing to the proposal, and its verb belongs there."""
    standing, code = sheet.history.standing, sheet.language.code
    if not stems(pointer.description, code) <= stems(standing.source, code):
        return False
    names = sheet.history.scene.names
    is_miscounted = len(names) > 1 and pointer.size not in (0, len(names))
    is_miscounted = is_miscounted or (pointer.number == "one" and _only_lists(sheet))
    if is_miscounted or pointer.excepts or pick(names, pointer.rest, code).spared:
        return False
    is_named = not pointer.noun or stems(pointer.noun, code) <= stems(sheet.history.text, code)
    if standing.steps:
        return is_named or stance(sheet.text) == "yes"
    return pointer.step != "destroy"


def _only_lists(sheet: Sheet) -> bool:
    """Whether a turn lists what is ready for a step, and never offers to take it on them all."""
    said = sheet.history.standing.source
    plans = sheet.history.standing.steps and has(sheet.language.code, "speaking", units(said))
    offers = plans or asks_something(said)
    return sheet.history.scene.is_list and not offers
