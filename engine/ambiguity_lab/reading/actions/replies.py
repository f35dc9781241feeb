"""Tell a reply that gives an action its values from a request of its own."""

from collections.abc import Sequence

from ...messages import Turn
from .declared import LONGEST_REPLY, Action
from .recall import current_run, recall_target
from .triggers import find_trigger
from .values import find_values, gives_only_values


def only_gives_values(action: Action, reply: str, turns: Sequence[Turn]) -> bool:
    """Whether `reply` holds values for an open run of `action`, and asks for nothing else.

    "Order 4471, $20" and "just give me $20" read like commands, and are answers all the same.
    """
    if len(reply) > LONGEST_REPLY or reply.rstrip().endswith(("?", "？")):
        return False
    has_values = any(find_values(parameter, reply) for parameter in action.parameters)
    if not (has_values and gives_only_values(action, reply)):
        return False
    if not (run := current_run(action, reply, turns)).is_open:
        return False
    if action.target and find_trigger(action, reply):  # The same action on another thing is new.
        named = {value.text for value in find_values(action.target, reply)}
        before = recall_target(action.target, [t for t in run.turns if t.role == "user"]).values
        return not before or named <= set(before)
    return True
