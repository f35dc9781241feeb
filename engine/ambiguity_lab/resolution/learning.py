"""Learn: pick out the harmless defaults that are worth remembering."""

from ..spec import DCRL
from .analysis import Analysis


def learn(analysis: Analysis) -> dict[str, str]:
    """The preferences that the user stated in a request that went ahead.

    Merge them into what you keep, and pass that back as `analyze(preferences=...)`.
    """
    return {
        slot.name: slot.value
        for slot in reversed(analysis.specification)
        if analysis.may_proceed
        and slot.name in DCRL["learnable"]
        and slot.source in ("instruction", "answer")
    }
