"""Find a parameter's value in the conversation, without reusing one that belongs elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from ...conversation import Turn
from ...spec import LIMITS
from .declared import Action, Parameter
from .triggers import find_trigger, trigger_pattern
from .values import find_values
from .words import compiled, words_of

_FINISHED = compiled(words_of("finished"))
_OTHER = compiled(words_of("other"))


class Recalled(NamedTuple):
    """Candidates from the conversation. Unless `certain`, they are only fit to be offered."""

    values: tuple[str, ...] = ()
    certain: bool = False


def open_turns(action: Action, request: str, turns: Sequence[Turn]) -> list[Turn]:
    """The recent turns, less those of an earlier run of `action` that is over."""
    if _OTHER.search(request):
        return []
    kept: list[Turn] = []
    running = False
    for turn in turns[-LIMITS["turns_read"] :]:
        text = turn.text[: LIMITS["turn_characters_read"]]
        if turn.role == "assistant" and running and (_FINISHED.search(text) or not _asks(text)):
            kept, running = [], False
        elif turn.role != "system":
            kept.append(turn._replace(text=text))
            running = running or (turn.role == "user" and bool(find_trigger(action, text)))
    return kept


def recall_target(parameter: Parameter, turns: Sequence[Turn]) -> Recalled:
    """What the action applies to: whatever the latest turn to name one named, if only one."""
    for turn in reversed(turns):
        if values := _values(parameter, turn):
            return Recalled(values, certain=len(values) == 1)
    return Recalled()


def recall_argument(
    action: Action, parameter: Parameter, target: str, turns: Sequence[Turn]
) -> Recalled:
    """Any other parameter. A price or a date in passing is not what the user asked for.

    It is taken from the user's last turn, from one of theirs that names the same `target`, or from
    the assistant's offer to do the action.
    """
    last_said = next((turn for turn in reversed(turns) if turn.role == "user"), None)
    for turn in reversed(turns):
        offer = turn is turns[-1] and _asks(turn.text) and _names(action, turn.text)
        if (turn.role != "user" and not offer) or not (values := _values(parameter, turn)):
            continue
        named = _values(action.target, turn) if action.target else ()
        if named and target and target.casefold() not in map(str.casefold, named):
            continue
        tied = offer or turn is last_said or bool(named and target)
        return Recalled(values, certain=tied and len(values) == 1 and len(named) < 2)
    return Recalled()


def _values(parameter: Parameter, turn: Turn) -> tuple[str, ...]:
    return tuple(value.text for value in find_values(parameter, turn.text))


def _names(action: Action, text: str) -> bool:
    return bool(trigger_pattern(tuple(action.triggers)).search(text))


def _asks(text: str) -> bool:
    return "?" in text or "？" in text or "か。" in text
