"""A conversation as the rules for instructions read it."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from .turns import Turn

_ROLE = attrgetter("role")
_STEPS_KEPT_APART = 3
_NUMBERED = r'"(\w{1,40})":\s*"?(#?[A-Za-z-]{0,10}\d[\w.-]{0,40}+)"?(?=\s*[,}])'
_LONGEST_SPELT_OUT = 20_000


def spoken(turns: Sequence[Turn]) -> list[Turn]:
    """The turns that hold words or files, with nothing else.

    The rules read only the last few turns. So that an agent's many steps do not push the user's
    words out of those, the steps between two user turns become one tool turn, all but the last few
    and the assistant's last words.
    """
    said = [Turn(*turn[:3]) for turn in turns if turn.attachments or turn.text.strip()]
    if "tool" not in map(_ROLE, said):
        return said
    folded: list[Turn] = []
    for working, run in groupby(said, lambda turn: turn.role in ("assistant", "tool")):
        steps = [_spelt_out(turn) if turn.role == "tool" else turn for turn in run]
        last_word = max(
            (at for at, t in enumerate(steps) if t.role == "assistant"), default=len(steps)
        )
        early = steps[:-_STEPS_KEPT_APART][:last_word]
        if working and len(early) > 1 and any(turn.role == "tool" for turn in steps):
            files = tuple(name for turn in early for name in turn.attachments)
            steps[: len(early)] = [Turn("tool", "\n".join(turn.text for turn in early), files)]
        folded += steps
    return folded


def _spelt_out(result: Turn) -> Turn:
    """`{"order_id": "4471"}` as `{order id: 4471}`, which is how a person names an order."""

    def words(field: re.Match[str]) -> str:
        return f"{re.sub('_|(?<=[a-z])(?=[A-Z])', ' ', field[1])}: {field[2]}"

    head, tail = result.text[:_LONGEST_SPELT_OUT], result.text[_LONGEST_SPELT_OUT:]
    return result._replace(text=re.sub(_NUMBERED, words, head) + tail)
