"""The lab's "paste a conversation": its messages, and how sure their split is."""

from collections.abc import Callable
from typing import Any

from ..logs.pasted import read_pasted


def read(text: str, roles: dict[str, str] | None = None) -> dict[str, Any]:
    """`roles` gives a speaker another role, or "text" for a name that is no speaker."""
    pasted = read_pasted(text, roles or {})
    return pasted._asdict() | {"sure": not pasted.note}


METHODS: dict[str, Callable[..., Any]] = {"read": read}
