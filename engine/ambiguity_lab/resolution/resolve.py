"""Apply the hard rules to a reading."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Literal

from ..reading.findings import Finding, Reading
from ..reading.phrasing import excerpt, one_line, phrase
from ..spec import HARD_RULES, POLICY, AmbiguityType, GapKind
from .analysis import Analysis, Slot, make_analysis
from .risk import assess
from .score import score_steps

_NO_TASK, _CRITICAL_GAP, _HARMLESS_GAP, _COMPLETE = HARD_RULES
_OPTIONS, _RISK, _STEP = map(attrgetter, ("options", "risk", "rule.step"))
_GROUNDING: tuple[Literal["ungrounded", "partial", "grounded"], ...] = (
    "ungrounded",
    "partial",
    "grounded",
)


def resolve(text: str, reading: Reading, preferences: Mapping[str, str]) -> Analysis:
    """The analysis of the instruction `text`, from what the rules read in it."""
    gaps = reading.gaps
    kinds, missing = _lacking(gaps) if gaps else ([], [])
    tasks, objects, others = _specify(reading, missing)
    task, target = tasks[0].value if tasks else None, objects[0].value if objects else None
    output_format, limits = None, 0
    for name, value, _ in reversed(others):
        output_format = value if name == "output_format" else output_format
        limits += name == "constraints"

    disclosure = None
    needs_format = reading.textual and task is not None and output_format is None
    if needs_format:
        missing.append("output_format")
    if gaps:
        rule = _CRITICAL_GAP if task else _NO_TASK
    elif not reading.language:
        rule, disclosure = _HARMLESS_GAP, phrase("unchecked", "en")
    elif reading.assumption:
        rule, disclosure = _HARMLESS_GAP, reading.assumption
    elif needs_format:
        rule = _HARMLESS_GAP
        assumed, disclosure = _assume_format(reading.language, preferences)
        others.append(assumed)
    else:
        rule = _COMPLETE

    fed = frozenset(map(_STEP, reading.findings))
    steps = score_steps(
        fed, bool(task), bool(target), bool(output_format), rule.number, not reading.language
    )
    risk = assess(
        tuple(map(_RISK, kinds)) if kinds else (),
        reading.words,
        bool(output_format or not reading.textual),
        reading.specifics,
        limits,
    )
    normalised = one_line(text)
    return make_analysis(
        input=normalised,
        context_resolution_score=steps[-1].total,
        resolution_state=rule.state,
        target_task=task,
        target_object=target,
        context_grounding=_GROUNDING[bool(task) + bool(target)],
        ambiguity_type=_ambiguity_type(kinds),
        output_format=output_format or "unspecified",
        missing_parameters=tuple(missing),
        plausible_interpretations=next(filter(None, map(_OPTIONS, reading.questions)), ())
        if gaps
        else (),
        assumption_disclosure=disclosure,
        recommended_action=rule.action,
        recommended_clarification=reading.questions[0].text if gaps else None,
        explanation=f"{_reason(reading, gaps, needs_format)} {rule.verdict}",
        may_proceed=rule.may_proceed,
        findings=tuple(reading.findings),
        score_steps=steps,
        questions=reading.questions,
        risk=risk,
        specification=(*tasks, *objects, *others),
        request=normalised if reading.request is text else one_line(reading.request),
        language=reading.language or None,
        stakes=reading.stakes,
    )


def _lacking(gaps: list[Finding]) -> tuple[list[GapKind], list[str]]:
    """The kinds of the open gaps, and the parameters that they leave missing."""
    kinds: list[GapKind] = []
    names: list[str] = []
    for gap in gaps:
        kinds += gap.rule.gaps
        for kind in gap.rule.gaps:
            names += kind.parameters
        names.append(gap.name)
    return kinds, list(dict.fromkeys(names))


def _specify(reading: Reading, missing: list[str]) -> tuple[list[Slot], ...]:
    """The tasks and the objects, unless a gap puts them in doubt, and the other values."""
    tasks: list[Slot] = []
    objects: list[Slot] = []
    others: list[Slot] = []
    for found in reading.findings:
        if found.value:
            slot, name = Slot(found.name, found.value, found.source), found.name
            group = (
                tasks if name == "target_task" else objects if name == "target_object" else others
            )
            if slot not in group:
                group.append(slot)
    # A request whose gaps were answered, or whose rule is switched off, is taken at its word.
    if "target_task" in missing:
        tasks = []
    elif not tasks and reading.language:
        tasks = [Slot("target_task", "respond", "default")]
    if "target_object" in missing:
        objects = []
    elif not objects and reading.language:
        objects = [_implied_object(reading, others)]
    return tasks, objects, others


def _implied_object(reading: Reading, others: list[Slot]) -> Slot:
    """What a reference stands for, taken out of `others`; failing that, the request itself."""
    for slot in others:
        if slot.name in ("referent", "material", "scope"):
            others.remove(slot)
            return Slot("target_object", slot.value, slot.source)
    return Slot("target_object", excerpt(reading.request), "instruction")


def _assume_format(language: str, preferences: Mapping[str, str]) -> tuple[Slot, str]:
    if preferred := preferences.get("output_format"):
        slot = Slot("output_format", preferred, "preference")
        return slot, phrase("learned_format", language, preferred)
    return _DEFAULT_FORMAT, _default_disclosure(language)


_DEFAULT_FORMAT = Slot("output_format", POLICY["default_format"], "default")


@cache
def _default_disclosure(language: str) -> str:
    return phrase("assumed_format", language, POLICY["default_format"])


def _ambiguity_type(kinds: list[GapKind]) -> AmbiguityType:
    if not kinds:
        return "none"
    return kinds[0].type if all(kind.type == kinds[0].type for kind in kinds) else "mixed"


def _reason(reading: Reading, gaps: list[Finding], needs_format: bool) -> str:
    if gaps:
        return gaps[0].rule.message
    if not reading.language:
        return "The rules cannot read this language."
    if reading.assumption:
        return "More than one thing could be meant. One leads, and the change can be undone."
    if reading.findings and reading.findings[0].rule.id == "approval.open":
        return reading.findings[0].rule.message
    if needs_format:
        return "The task and its object are clear; only the format is open."
    return "The task and its object are clear, and nothing else is needed."
