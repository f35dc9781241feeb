"""The check of a tool call, for JavaScript, with no gate to keep."""

from collections.abc import Callable
from typing import Any

from ..gate.call_decision import make_proposed
from ..gate.call_rounds import step_call
from ..gate.stores.store import NEW_SESSION
from .gate import read_policy


def check(
    call: Any,
    context: Any = None,
    tools: Any = None,
    today: str | None = None,
    answers: Any = None,
    policy: Any = None,
) -> dict[str, Any]:
    settings = read_policy(policy)
    proposed = make_proposed(call, context, tools, today, answers)
    (decision, _), _ = step_call(proposed, settings, settings.mode, NEW_SESSION)
    return decision.to_dict()


METHODS: dict[str, Callable[..., Any]] = {"check": check}
