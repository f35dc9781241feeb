"""Learn: pick out the harmless defaults that are worth remembering."""

from ..reading.formats import format_named
from .analysis import Analysis


def learn(analysis: Analysis) -> dict[str, str]:
    """The preferences that the user stated in a request that went ahead.

    Merge them into what you keep, and pass that back as `analyze(preferences=...)`.
    """
    if analysis.preset or not analysis.may_proceed:
        return {}
    # "Write a poem" and "convert it to CSV" fix a form for one task, and show no taste.
    stated = (
        format_named(finding.value)
        for finding in analysis.findings
        if finding.name == "output_format" and finding.rule.id != "format.implied"
    )
    return {"output_format": known} if (known := next(filter(None, stated), "")) else {}
