"""`analyze` and `learn`, over JSON values."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, get_args

from ..errors import InputError
from ..messages import as_message, read_conversation
from ..reading.catalogue import RULES
from ..reading.findings import Finding
from ..reading.rules import ProfileName, Rules
from ..resolution.analysis import Analysis, Slot
from ..resolution.analyze import analyze
from ..resolution.learning import learn

#: Between them, these reach the tables and patterns that wait for a first use. The build runs them
#: to compile those patterns, and the page runs them once it is up, so that no keystroke has to.
REHEARSAL = (
    "x",
    "Plaese fix the third paragraph of notes.md, and then email a copy to everyone in sales.",
    "Book a table for two at 7pm next Friday, pay $40 and delete the old booking, thanks",
    "What does this error mean? Make it shorter, like last time, and reply in Spanish.",
)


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


def rivals(rules: Any, **request: Any) -> dict[str, Any]:
    """The result under the other rule set, and the state under each other profile."""
    chosen = _rules(rules)
    other = replace(chosen, base="reference" if chosen.base == "standard" else "standard")
    return {
        "other": analyze(**request, rules=other).to_dict(),
        "profiles": {
            name: analyze(**request, rules=replace(chosen, profile=name)).resolution_state
            for name in get_args(ProfileName)
            if name != chosen.profile
        },
    }


def _plain(context: Any) -> list[dict[str, Any]]:
    """Any provider's messages in the one form that the lab's editor shows, a turn each."""
    return [as_message(turn) for turn in read_conversation(context)]


def _rules(value: Any) -> Any:
    if not isinstance(value, dict):
        return "standard" if value is None else value
    if unknown := sorted(value.keys() - {"base", "disabled", "profile", "actions"}):
        known = "base, disabled and profile"
        raise InputError(f"rules has the unknown key {unknown[0]!r:.40}; use {known}")
    if "actions" in value:
        from ..gate.policy_form import read_actions  # The first verdict does without the gate.

        value["actions"] = read_actions(value["actions"])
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


METHODS: dict[str, Callable[..., Any]] = {
    "analyze": _analyze,
    "rivals": rivals,
    "plain": _plain,
    "learn": _learn,
}
