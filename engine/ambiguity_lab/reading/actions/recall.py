"""Find a parameter's value in the conversation, without reusing one that belongs elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from ...messages import Turn
from ...spec import LIMITS
from ..dialogue.history import recent
from .declared import Action, Parameter
from .triggers import find_trigger
from .values import find_values, meant_values
from .words import compiled, words_of

_FINISHED = compiled(words_of("finished"))
_OTHER = compiled(words_of("other"))


class Recalled(NamedTuple):
    """Candidates from the conversation. Unless `certain`, they are only fit to be offered."""

    values: tuple[str, ...] = ()
    certain: bool = False


class Run(NamedTuple):
    """The recent turns, less those of an earlier run of the action that is over."""

    turns: Sequence[Turn] = ()
    #: Whether the user has asked for the action in them.
    is_open: bool = False
    #: Whether the last of them is the assistant's offer to do it.
    offered: bool = False


def current_run(action: Action, request: str, turns: Sequence[Turn], approved: bool = False) -> Run:
    """`approved` says that the request approves the last turn, which is then an offer."""
    if not turns or _OTHER.search(request):
        return Run()
    kept: list[Turn] = []
    is_open = False
    for turn in recent(turns):
        text = turn.text[: LIMITS["turn_characters_read"]]
        waits = (approved and turn is turns[-1]) or (_asks(text) and not _FINISHED.search(text))
        if turn.role == "assistant" and text and is_open and not waits:
            kept, is_open = [], False
        elif turn.role != "system":
            kept.append(turn._replace(text=text))
            is_open = is_open or (turn.role == "user" and bool(find_trigger(action, text)))
    last = kept[-1].text if kept and kept[-1].role == "assistant" else ""
    offered = approved or (_asks(last) and bool(find_trigger(action, last, offer=True)))
    return Run(kept, is_open, offered)


def recall_target(parameter: Parameter, turns: Sequence[Turn]) -> Recalled:
    """What the action applies to: whatever the latest turn to name one named, if only one."""
    for turn in reversed(turns):
        if values := _values(parameter, turn):
            return Recalled(values, certain=len(values) == 1)
    return Recalled()


def recall_argument(action: Action, parameter: Parameter, target: str, run: Run) -> Recalled:
    """Any other parameter. A price or a date in passing is not what the user asked for.

    It is taken from the user's last turn, from one of theirs that names the same `target`, or from
    the assistant's offer to do the action.
    """
    last_said = next((turn for turn in reversed(run.turns) if turn.role == "user"), None)
    for turn in reversed(run.turns):
        offer = run.offered and turn is run.turns[-1]
        if (turn.role != "user" and not offer) or not (
            values := tuple(v.text for v in meant_values(action, parameter, turn.text))
        ):
            continue
        named = _values(action.target, turn) if action.target else ()
        if named and target and target.casefold() not in map(str.casefold, named):
            continue
        tied = offer or turn is last_said or bool(named and target)
        return Recalled(values, certain=tied and len(values) == 1 and len(named) < 2)
    return Recalled()


def _values(parameter: Parameter, turn: Turn) -> tuple[str, ...]:
    return tuple(value.text for value in find_values(parameter, turn.text))


def _asks(text: str) -> bool:
    return "?" in text or "？" in text or "か。" in text
