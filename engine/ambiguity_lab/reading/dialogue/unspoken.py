"""Work that an assistant leaves open without offering to do it."""

from collections.abc import Sequence

from ...messages import Turn
from ..stakes import STEPS
from ..text.detection import detect
from ..text.phrasebook import has, phrases_of, units
from ..text.shapes import Shapes
from .lists import listing, sentences
from .standing import Standing

_OPENING_WORDS = 6


def remedy(turns: Sequence[Turn]) -> str | None:
    """The fix that the assistant's last turn ends on, if it is the only one and is an edit."""
    text = turns[-1].text if turns and turns[-1].role == "assistant" else ""
    code = detect(text)
    *before, last = sentences(text) or [""]
    words, earlier = units(last), units(" ".join(before))
    is_alone = len(phrases_of(code, "remedy").found([*earlier, *words])) == 1
    is_edit = has(code, "remedy", words) and has(code, "editing", words[:_OPENING_WORDS])
    if not (is_alone and is_edit) or listing(text, code).entries:
        return None
    is_doubted = has(code, "misgiving", words) or has(code, "negator", words)
    return None if is_doubted or Standing("proposal", source=text).is_binding else last


def progress(turns: Sequence[Turn]) -> str | None:
    """A last report such as "Step 2 of 4 is done", if nothing irreversible has been spoken of."""
    text = turns[-1].text if turns and turns[-1].role == "assistant" else ""
    if not (step := Shapes.step_done.search(text)) or step[1] == step[2]:
        return None
    talk = "\n".join(turn.text for turn in turns)
    words = units(talk)
    is_over = any(has(detect(text), cue, words) for cue in ("nothing_left", "lost"))
    has_step = any(word.removesuffix("s") in STEPS for word in words)
    return None if is_over or has_step or Standing("proposal", source=talk).is_binding else step[0]
