"""Work that an assistant leaves open without offering to do it."""

from collections.abc import Sequence

from ...messages import Turn
from ..stakes import STEPS
from ..text.detection import detect
from ..text.phrasebook import has, phrases_of, units
from ..text.shapes import Shapes
from ..text.stock import stock_reply
from .choices import ordinal, stems
from .history import History
from .lists import listing, sentences
from .stance import stance
from .standing import Standing, left_by

_OPENING_WORDS = 6


def remedy(text: str) -> str | None:
    """The fix that an assistant's turn ends on, if it is the only one and is an edit."""
    code = detect(text)
    *before, last = sentences(text) or [""]
    words, earlier = units(last), units(" ".join(before))
    is_alone = len(phrases_of(code, "remedy").found([*earlier, *words])) == 1
    edits = has(code, "remedy", words) and has(code, "editing", words[:_OPENING_WORDS])
    if not (is_alone and edits) or listing(text, code).entries:
        return None
    is_doubted = has(code, "misgiving", words) or has(code, "negator", words)
    return None if is_doubted or Standing("proposal", source=text).is_binding else last


def progress(history: History) -> str | None:
    """What is left of a plan that is under way, if the talk is of nothing irreversible."""
    turns, talk = history.turns, history.text
    code, words = detect(turns[-1].text), units(talk)
    if any(has(code, cue, words) for cue in ("nothing_left", "lost")) or _is_binding(talk):
        return None
    if step := Shapes.step_done.search(turns[-1].text):
        return step[0] if step[1] != step[2] else None
    left = Shapes.work_left.search(turns[-1].text)
    return left[0] if left else _entries_left(turns, code)


def _entries_left(turns: Sequence[Turn], code: str) -> str | None:
    """The entries of an approved list that are still to do, if the last report did another."""
    report = units(turns[-1].text)
    if not has(code, "edited", report[:2]) or has(code, "closing", report):
        return None
    at, entries = _last_listed_plan(turns[:-2], code)
    if not (entries and _is_approved(turns[at:])):
        return None
    reported = stems(" ".join(turn.text for turn in turns[at + 1 :]), code)
    left = [entry for entry in entries if reported.isdisjoint(stems(entry, code))]
    is_under_way = stems(turns[-1].text, code) & stems(" ".join(entries), code)
    is_doubted = has(code, "misgiving", units(" ".join(left)))
    return ", ".join(left) if left and is_under_way and not is_doubted else None


def _last_listed_plan(turns: Sequence[Turn], code: str) -> tuple[int, Sequence[str]]:
    """The place and the entries of the last proposal that holds a list. With none, no entries."""
    for at in reversed(range(len(turns))):
        plan = left_by(turns[at].text) if turns[at].role == "assistant" else None
        if plan and plan.kind == "proposal" and (entries := listing(turns[at].text, code).entries):
            return at, entries
    return 0, ()


def _is_approved(turns: Sequence[Turn]) -> bool:
    """Whether the user has said a plain yes, and nothing else but to ask a question."""
    said = [t.text for t in turns if t.role == "user" and stance(t.text) != "question"]
    is_plain = all(stock_reply(text) and not ordinal(text, "en") for text in said)
    return is_plain and set(map(stance, said)) == {"yes"}


def _is_binding(talk: str) -> bool:
    """Whether `talk` names a price, or has the verb of a step in it, wherever that stands."""
    has_verb = any(word.removesuffix("s") in STEPS for word in units(talk))
    return has_verb or Standing("proposal", source=talk).is_binding
