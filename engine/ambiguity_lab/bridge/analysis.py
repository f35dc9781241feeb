"""`analyze` and `learn`, over JSON values."""

from collections.abc import Callable, Iterator
from typing import Any

from ..errors import InputError
from ..reading.catalogue import RULES
from ..reading.findings import Finding
from ..reading.rules import Rules
from ..resolution.analysis import Analysis, Slot
from ..resolution.analyze import analyze
from ..resolution.learning import learn


def _analyze(
    text: Any = None,
    context: Any = None,
    attachments: Any = None,
    answers: Any = None,
    preferences: Any = None,
    rules: Any = None,
) -> dict[str, Any]:
    return analyze(
        text,
        context=context,
        attachments=attachments,
        answers=answers,
        preferences=preferences,
        rules=_rules(rules),
    ).to_dict()


def _rules(value: Any) -> Any:
    if not isinstance(value, dict):
        return "standard" if value is None else value
    if unknown := sorted(value.keys() - {"base", "disabled"}):
        raise InputError(f"rules has the unknown key {unknown[0]!r:.40}; use base and disabled")
    return Rules(**value)


def _learn(analysis: Any = None) -> dict[str, str]:
    try:
        slots = tuple(Slot(**slot) for slot in analysis["specification"])
        findings = tuple(_stated(analysis["findings"], slots))
        return learn(Analysis(**{**analysis, "specification": slots, "findings": findings}))
    except (KeyError, TypeError):
        raise InputError("learn takes a result of analyze") from None


def _stated(findings: list[dict[str, Any]], slots: tuple[Slot, ...]) -> Iterator[Finding]:
    """The findings that may state a preference. JSON does not name the slot that each fills."""
    for found in findings:
        for slot in slots:
            if found["kind"] in ("format", "answer") and found["value"] == slot.value:
                span = found["start"], found["end"], found["text"]
                yield Finding(RULES[found["rule"]], *span, *slot)


METHODS: dict[str, Callable[..., Any]] = {"analyze": _analyze, "learn": _learn}
