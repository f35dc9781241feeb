"""The lab's tool call, from its fields as the visitor typed them."""

import json
import re
from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..gate.call_decision import CallDecision, make_proposed
from ..gate.call_rounds import step_call
from ..gate.policy import Policy
from ..gate.stores.store import NEW_SESSION
from ..messages import read_conversation
from ..messages.plain import MOST_DEPTH, inside, nests_too_deep
from .loose_json import loosely_decoded
from .policy import with_rounds


def check(**fields: Any) -> dict[str, Any]:
    return _judge(**fields).to_dict()


def weigh(**fields: Any) -> dict[str, Any]:
    return with_rounds(_judge(**fields))


def _judge(proposed: str, tools: str, today: str, context: Any, policy: Any = None) -> CallDecision:
    if not proposed.strip():
        raise InputError("the call is empty; type one, or try an example")
    call = _call(proposed)
    listed = _parsed(tools, "the tools’ schemas") if tools.strip() else None
    checked = Policy.from_dict(policy or {})
    read = make_proposed(call, context, listed, today or None)
    (decision, _), _ = step_call(read, checked, checked.mode, NEW_SESSION)
    return decision


def _call(text: str) -> object:
    """A provider's call, the message that holds it, or `refund(order="4471")`."""
    if written := re.fullmatch(r"(?s)\s*+([\w.-]++)\((.*)\);?\s*+", text):
        name, listed = written[1], written[2].strip()
        arguments = loosely_decoded(listed if listed.startswith("{") else f"{{{listed}}}")
        if not isinstance(arguments, dict):
            raise InputError('each argument needs a name and a value, as in refund(order="4471")')
        return {"name": name, "arguments": arguments}
    value = _parsed(text, "the call")
    if inside(value, "role") == "assistant":
        value = [call for turn in read_conversation([value]) for call in turn.calls]
    if not isinstance(value, list):
        return value
    if len(value) != 1:
        raise InputError(f"this holds {len(value)} calls, and one is checked at a time")
    return value[0]


def _parsed(text: str, what: str) -> Any:
    if nests_too_deep(text):
        raise InputError(f"{what} may be nested at most {MOST_DEPTH} deep")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if (value := loosely_decoded(text)) is not text:
            return value
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{what} must be JSON, but {place} is not ({error.msg.lower()})") from None


METHODS: dict[str, Callable[..., Any]] = {"check": check, "weigh": weigh}
