"""Settle a referring expression against the conversation, in any language."""

from typing import Literal, NamedTuple

from ...messages import Turn
from ..language import Thing, language
from ..phrasing import excerpt, phrase
from ..sheet import Sheet
from ..stakes import STEPS
from ..text.detection import detect
from ..text.layout import Span
from ..text.phrasebook import entries, has, units
from ..text.shapes import Shapes
from ..values import find_values, has_sum
from .choices import at_place, best_matches, is_alike, pick, stems
from .extremes import extreme
from .lists import listing, sentences
from .stance import stance
from .standing import asks_something
from .things import Scene

_LONGEST_REFERENT = 4000
#: A turn that counts several things does so this early.
_OPENING = 60
_LONGEST_LISTING = 500


class Pointer(NamedTuple):
    """Words that point at what an irreversible step is to be taken on."""

    #: The kind of step, or "" for a verb that is not known.
    step: str
    number: Literal["one", "many", "any"] = "any"
    #: The noun that they call it by, and the words that tell it from others.
    noun: str = ""
    description: str = ""
    #: The rest of the message, which may rule things out, and whether it says that it does.
    rest: str = ""
    excepts: bool = False
    #: How many things they say there are, or 0.
    size: int = 0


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
    if (turn is None or needs_one) and _accepts_proposal(sheet, ""):
        sheet.found(history.standing.text, span)
    elif turn is None and sheet.attachments:
        _settle_attached(sheet, span, needs_one)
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


def settle_target(
    sheet: Sheet, span: Span, pointer: Pointer, rule: str = "dangling_target"
) -> None:
    """Tie the target of an irreversible step to the only thing that fits it, or record the gap."""
    history, code = sheet.history, sheet.language.code
    if _accepts_proposal(sheet, pointer.step) and _is_proposed(sheet, pointer):
        sheet.found(history.standing.text, span)
        return
    if sheet.attachments and pointer.step in ("destroy", "send", "overwrite", "deploy", ""):
        _settle_attached(sheet, span, pointer.number == "one")
        return
    scene = history.scene_with(pointer.noun) if pointer.noun else history.scene
    if pointer.noun and not scene.things and _is_of_kind(history.scene, pointer, code):
        scene = history.scene
    is_spent = _is_spent(sheet, pointer.step) and not pointer.description
    things = [] if is_spent else _fitting(sheet, scene, pointer)
    if not things and pointer.description and not pointer.noun:
        # A side question may have come between a list and "the cheapest".
        things = _fitting(sheet, scene := history.last_list, pointer)
    if len(things) > 1 and pointer.number == "one" and not pointer.description:
        things = _singled_out(sheet, span, things, pointer.step) or things
    is_settled = is_spent or (len(things) == 1 and scene.is_countable)
    if not is_settled and (sentence := _described(sheet, pointer)):
        sheet.found(sentence, span)
        return
    names = [thing.text for thing in things]
    if len(things) == 1 and not scene.is_list and not Shapes.identifier.fullmatch(names[0]):
        names = [things[0].said.rstrip(".")]
    is_many = len(things) > 1 or any(thing.is_plural for thing in things)
    is_sure = scene.is_countable or (scene.is_list and not is_many)
    # An entry that fits "the green ones" is itself several things: "green boots".
    is_too_few = pointer.number == "many" and not (
        is_many or (is_sure and _is_told(pointer, scene))
    )
    is_too_many = {"one": is_many, "any": len(things) > 1, "many": False}[pointer.number]
    if not things or is_too_few:
        sheet.ask(rule, span, "referent", "referent", scene.names if scene.is_list else ())
    elif not (is_sure and _counts_match(things, pointer)) or is_too_many:
        rival = "rival_records" if pointer.noun else "referent.competing"
        sheet.ask(rival, span, "referent", "which", names if len(names) > 1 else ())
    elif kept := _not_spared(names, pointer, code):
        sheet.found(excerpt(", ".join(kept), _LONGEST_REFERENT), span)
    else:
        sheet.ask("scope.vague", span, "scope", "vague_scope", names)


def _singled_out(sheet: Sheet, span: Span, things: list[Thing], step: str) -> list[Thing]:
    """The one thing that the words before a pointer speak of: "I sold the van, so cancel it"."""
    names = [thing.text for thing in things]
    before = " ".join(word for word in sheet.text[: span[0]].split() if word.lower() not in STEPS)
    chosen, spared, mentioned = pick(names, before, sheet.language.code, step=step)
    named = {*chosen, *mentioned}
    return [t for t in things if t.text in named] if len(named) == 1 and not spared else []


def _is_told(pointer: Pointer, scene: Scene) -> bool:
    return scene.is_list and bool(pointer.description)


def _described(sheet: Sheet, pointer: Pointer) -> str:
    """The one sentence of the last reply that says what "the one that passed" says."""
    reply, code = sheet.history.reply, sheet.language.code
    wanted = stems(pointer.description, code)
    if not (reply and wanted) or pointer.noun or pointer.number == "many":
        return ""
    said = sentences(reply.text[:_LONGEST_LISTING])
    fitting = [sentence for sentence in said if wanted <= stems(sentence, code)]
    if len(said) < 2 or len(fitting) != 1 or len(reply.text) > _LONGEST_LISTING:
        return ""
    words = units(fitting[0])
    is_one = not has(code, "conjunction", words) and not listing(fitting[0], code).entries
    is_thing = Shapes.exact.search(fitting[0]) and not has(code, "negator", words)
    return fitting[0].rstrip(".") if is_one and is_thing and not asks_something(fitting[0]) else ""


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


def _fitting(sheet: Sheet, scene: Scene, pointer: Pointer) -> list[Thing]:
    """The things of `scene` that suit the verb, and answer to the description."""
    code, things = sheet.language.code, list(scene.things)
    if not pointer.noun and (
        pointer.number == "many" or (sheet.profile.has_workspace and pointer.step == "destroy")
    ):
        things = [thing for thing in things if not thing.is_place]
    if pointer.number == "one" and [t.is_plural for t in things if not t.is_place] == [True]:
        things = [thing for thing in things if thing.is_place] or things
    if pointer.description == "other" and len(things) == 2:  # The one that is still there.
        spared = pick([thing.text for thing in things], sheet.text, code, step=pointer.step).spared
        left = [t for t in things if t.text not in spared and not sheet.language.steps(t.text)]
        return left or things
    said = [thing.said for thing in things]
    if pointer.number == "one" and (at := extreme(said, pointer.description, code)) is not None:
        return [things[at]]
    if wanted := stems(pointer.description, code):
        named = [thing for thing in things if wanted <= stems(thing.text, code)]
        described = [thing for thing in things if wanted <= stems(thing.said, code)]
        if len(described) > 1:  # "The 3 hour one" is not "Slot 3: 41 hours".
            phrase_ = pointer.description.lower()
            if in_order := [thing for thing in described if phrase_ in thing.said.lower()]:
                named, described = [t for t in named if t in in_order], in_order
        of_all = stems(scene.text, code).difference(*(stems(t.said, code) for t in things))
        return named or described or (things if wanted <= of_all else [])
    if pointer.noun:
        noun = stems(pointer.noun, code)
        named = [thing for thing in things if noun & stems(thing.text, code)]
        return named or [t for t in things if _speaks_of(t.said, pointer.noun, code)] or things
    if pointer.step in ("destroy", "overwrite") and _is_lesson(scene, code):
        return []
    return things if things and language(detect(scene.text)).suits(pointer.step, scene.text) else []


def _is_lesson(scene: Scene, code: str) -> bool:
    """Whether a list only sets out advice or facts, and nothing of anybody's own."""
    asked, _, answer = scene.text.partition("\n")
    if not scene.is_list or Shapes.machine_name.search(" ".join(scene.names)):
        return False
    is_general = code == "en" and bool(answer) and not has(code, "personal", units(scene.text))
    is_general = is_general and not language(code).suits("", asked) and asked[-1:] != ":"
    return is_general or has(code, "lesson", units(asked)[:6])


def _speaks_of(text: str, noun: str, code: str) -> bool:
    """Whether `text` holds `noun`, or another word for that kind of thing."""
    akin = entries(code, "akin")
    kinds = (akin.get(word) or akin.get(word.removesuffix("s"), word) for word in units(text))
    return not stems(akin.get(noun, noun), code).isdisjoint(stems(" ".join(kinds), code))


def _is_of_kind(scene: Scene, pointer: Pointer, code: str) -> bool:
    """Whether things answer to a noun that nobody has used: a file's name, a debt's sum."""
    if _speaks_of(scene.text, pointer.noun, code):
        return True
    if pointer.noun == "file":
        return bool(scene.things) and all(map(Shapes.file_name.search, scene.names))
    return (
        pointer.step == "pay" and bool(scene.things) and all(has_sum(t.said) for t in scene.things)
    )


def _is_spent(sheet: Sheet, step: str) -> bool:
    """Whether this very step has just been turned down or taken, so that nothing awaits it."""
    standing = sheet.history.standing
    steps = standing.steps.values() if standing.is_closed else ()
    return any(
        other == step or step == "proceed" or (not step and other == "destroy") for other in steps
    )


def _accepts_proposal(sheet: Sheet, step: str) -> bool:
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
    offers = asks_something(said) or has(sheet.language.code, "speaking", units(said))
    return sheet.history.scene.is_list and not offers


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


def _settle_attached(sheet: Sheet, span: Span, needs_one: bool) -> None:
    if needs_one and len(sheet.attachments) > 1:
        sheet.ask("referent.competing", span, "referent", "which", sheet.attachments)
    else:
        sheet.found_attached(span)
