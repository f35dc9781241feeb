"""Learn: pick out the harmless defaults that are worth remembering."""

from ..spec import DCRL
from .analysis import Analysis


def learn(analysis: Analysis) -> dict[str, str]:
    """The preferences that the user stated in a request that went ahead.

    Merge them into what you keep, and pass that back as `analyze(preferences=...)`.
    """
    # "Write a poem" and "convert it to CSV" fix a form for one task, and show no taste.
    return {
        finding.name: finding.value
        for finding in reversed(analysis.findings)
        if analysis.may_proceed
        and finding.name in DCRL["learnable"]
        and finding.rule.id != "format.implied"
    }
