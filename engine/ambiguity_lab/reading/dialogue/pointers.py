"""Which of the things in view a pointing phrase fits."""

from functools import reduce
from typing import Literal, NamedTuple

from ..language import Thing, language
from ..phrasing import excerpt
from ..sheet import Sheet
from ..stakes import STEPS
from ..text.detection import detect
from ..text.layout import Span
from ..text.negation import is_negated
from ..text.phrasebook import entries, has, units
from ..text.shapes import Shapes
from ..values import has_sum
from .choices import pick, stems
from .extremes import extreme
from .lists import listing, sentences
from .standing import asks_something, left_by
from .things import Scene

_OPENING = 60
_LONGEST_LISTING, _LONGEST_SUBJECT = 500, 200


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


def fitting(sheet: Sheet, scene: Scene, pointer: Pointer) -> list[Thing]:
    """The things of `scene` that suit the verb, and answer to the description."""
    code, things = sheet.language.code, _agreeing(sheet, scene, pointer)
    if pointer.description == "other" and len(things) == 2:  # The one that is still there.
        spared = pick([thing.text for thing in things], sheet.text, code, step=pointer.step).spared
        left = [t for t in things if t.text not in spared and not sheet.language.steps(t.text)]
        return left or things
    said = [thing.said for thing in things]
    if pointer.number == "one" and (at := extreme(said, pointer.description, code)) is not None:
        return [things[at]]
    if stems(pointer.description, code):
        return _described(things, scene, pointer.description, code)
    if pointer.noun:
        return (
            things
            if is_their_kind(pointer.noun, scene, code)
            else _called(things, pointer.noun, code)
        )
    if pointer.step in ("destroy", "overwrite") and _is_lesson(scene, code):
        return []
    return things if things and language(detect(scene.text)).suits(pointer.step, scene.text) else []


def _agreeing(sheet: Sheet, scene: Scene, pointer: Pointer) -> list[Thing]:
    """Of some things and the place that holds them, those that agree with a pointer in number."""
    held = [thing for thing in scene.things if not thing.is_place]
    is_edit = sheet.profile.has_workspace and pointer.step == "destroy"
    if not pointer.noun and (pointer.number == "many" or is_edit):
        return held
    is_place = pointer.number == "one" and [thing.is_plural for thing in held] == [True]
    return [thing for thing in scene.things if thing.is_place and is_place] or [*scene.things]


def _described(things: list[Thing], scene: Scene, description: str, code: str) -> list[Thing]:
    wanted = stems(description, code)
    if not is_negated(description, code):  # "The paid one" is not "INV-1, not paid".
        things = [t for t in things if wanted.isdisjoint(stems(_denied(t.said), code))]
    found = [thing for thing in things if wanted <= stems(thing.said, code)]
    # "The 3 hour one" is not "Slot 3: 41 hours".
    if in_order := [thing for thing in found if description.lower() in thing.said.lower()]:
        things = found = in_order
    named = [thing for thing in things if wanted <= stems(thing.text, code)]
    of_all = stems(scene.text, code).difference(*(stems(t.said, code) for t in scene.things))
    return named or found or (things if wanted <= of_all else [])


def _denied(said: str) -> str:
    return " ".join(Shapes.denied.findall(said))


def _called(things: list[Thing], noun: str, code: str) -> list[Thing]:
    named = [thing for thing in things if stems(noun, code) & stems(thing.text, code)]
    return named or [thing for thing in things if _speaks_of(thing.said, noun, code)] or things


def is_their_kind(noun: str, scene: Scene, code: str) -> bool:
    """Whether a noun fits all the things, though only one says it: "a bill, and one from Volta"."""
    others = [t.said for t in scene.things if not stems(noun, code) <= stems(t.said, code)]
    if len(scene.things) > 1 and any(has(code, "eliding", units(said)) for said in others):
        return True
    around = reduce(lambda text, thing: text.replace(thing.said, ""), scene.things, scene.text)
    plurals = (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies")
    return scene.is_list and not set(units(around)).isdisjoint(plurals)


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


def is_of_kind(scene: Scene, pointer: Pointer, code: str) -> bool:
    """Whether things answer to a noun that nobody has used: a file's name, a debt's sum."""
    if _speaks_of(scene.text, pointer.noun, code):
        return True
    if pointer.noun == "file":
        return bool(scene.things) and all(map(Shapes.file_name.search, scene.names))
    is_priced = bool(scene.things) and all(has_sum(thing.said) for thing in scene.things)
    return is_priced and (pointer.step == "pay" or has(code, "offering", [pointer.noun]))


def singled_out(sheet: Sheet, span: Span, things: list[Thing], step: str) -> list[Thing]:
    """The one thing that the words before a pointer speak of: "I sold the van, so cancel it"."""
    names = [thing.text for thing in things]
    sentence = Shapes.sentence_end.split(sheet.text[: span[0]])[-1]
    before = " ".join(word for word in sentence.split() if word.lower() not in STEPS)
    if has(sheet.language.code, "comparing", units(before)):
        return []
    chosen, spared, mentioned = pick(names, before, sheet.language.code, step=step)
    named = {*chosen, *mentioned}
    return [t for t in things if t.text in named] if len(named) == 1 and not spared else []


def described_sentence(sheet: Sheet, pointer: Pointer) -> str:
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


def only_subject(sheet: Sheet, scene: Scene, pointer: Pointer) -> str:
    """A short reply about one particular thing, in an exchange that calls it by the same noun."""
    reply, code = sheet.history.reply, sheet.language.code
    if not (reply and pointer.noun and pointer.number == "one") or pointer.description:
        return ""
    if scene.things or not scene.is_countable or reply.text not in scene.text:
        return ""
    is_particular = len(reply.text) < _LONGEST_SUBJECT and Shapes.exact.search(reply.text)
    is_lesson = has(code, "lesson", units(scene.text[:_OPENING])[:6])
    is_own = has(code, "personal", units(scene.text)) or Shapes.identifier.search(reply.text)
    is_called = stems(pointer.noun, code) <= stems(scene.text, code)
    return reply.text if is_particular and is_called and is_own and not is_lesson else ""


def text_made_to_order(sheet: Sheet, scene: Scene, pointer: Pointer) -> str:
    """The poem or the summary that was just asked for and written, if "it" is to be sent."""
    turns = sheet.history.turns
    if pointer.step != "send" or pointer.number != "one" or pointer.noun or pointer.description:
        return ""
    if scene.is_list or [turn.role for turn in turns[-2:]] != ["user", "assistant"]:
        return ""
    request, reply = turns[-2].text, turns[-1].text
    code, opening = detect(reply), reply[:_OPENING]
    declines = has(code, "regret", units(opening)) or is_negated(opening, code)
    is_the_text = not (declines or asks_something(reply) or left_by(reply))
    is_ordered = scene.is_countable and sheet.language.orders_one_text(request)
    return excerpt(reply) if is_the_text and is_ordered else ""
