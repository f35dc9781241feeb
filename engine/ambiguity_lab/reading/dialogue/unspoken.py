"""Work that an assistant leaves open without offering to do it."""

from ..stakes import STEPS
from ..text.detection import detect
from ..text.phrasebook import has, phrases_of, units
from ..text.shapes import Shapes
from .lists import listing, sentences
from .standing import Standing

_OPENING_WORDS = 6


def remedy(text: str) -> str | None:
    """The fix that an assistant's turn ends on, if it is the only one and is an edit."""
    code = detect(text)
    *before, last = sentences(text) or [""]
    words, earlier = units(last), units(" ".join(before))
    is_alone = len(phrases_of(code, "remedy").found([*earlier, *words])) == 1
    is_edit = has(code, "remedy", words) and has(code, "editing", words[:_OPENING_WORDS])
    if not (is_alone and is_edit) or listing(text, code).entries:
        return None
    is_doubted = has(code, "misgiving", words) or has(code, "negator", words)
    return None if is_doubted or Standing("proposal", source=text).is_binding else last


def progress(text: str, talk: str) -> str | None:
    """A report such as "Step 2 of 4 is done", if the `talk` speaks of nothing irreversible."""
    if not (step := Shapes.step_done.search(text)) or step[1] == step[2]:
        return None
    code, words = detect(text), units(talk)
    is_over = any(has(code, cue, words) for cue in ("nothing_left", "lost"))
    has_step = any(word.removesuffix("s") in STEPS for word in words)
    return None if is_over or has_step or Standing("proposal", source=talk).is_binding else step[0]
