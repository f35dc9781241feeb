"""The host's own actions: what triggers each, and what it needs before it can run.

The matching code loads on first use, so that a caller with no actions never pays for it.
"""

from collections.abc import Collection, Sequence

from ...conversation import Turn
from ..findings import Reading
from .declared import Action, Parameter

__all__ = ["Action", "Parameter", "accept_answer", "apply_actions"]


def apply_actions(
    actions: Sequence[Action],
    reading: Reading,
    turns: Sequence[Turn],
    disabled: Collection[str] = (),
) -> Reading:
    """`reading`, with the findings of the actions that its request triggers."""
    request = reading.request.lower()
    named = [a for a in actions if a.rule_id not in disabled and a.may_be_in(request)]
    if not named:
        return reading
    from .apply import apply

    return apply(named, reading, turns)


def accept_answer(
    actions: Sequence[Action], rule_id: str, answer: str, *, asked: bool = True
) -> str | None:
    """The value that `answer` gives a gap of an action's rule: "" for none, None if not ours.

    Unless the gap was `asked` about, the value must speak for itself: "$20", not a bare "20".
    Free text is not ours to judge either.
    """
    for action in actions:
        for parameter in action.parameters:
            if rule_id == action.gap_id(parameter):
                from .values import read_answer

                return read_answer(parameter, answer, asked=asked)
    return None
