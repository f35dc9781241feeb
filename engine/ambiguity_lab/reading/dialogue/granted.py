"""What a question in the assistant's own words takes for granted, and so settles."""

from ..catalogue import RULES
from ..findings import Finding, Reading
from ..language import NAMING, language
from ..text.phrasebook import by_class, has, units
from ..text.shapes import Shapes
from .choices import stems
from .standing import left_by, wanted_by

_AT_RISK = frozenset(("destroy", "cancel", "overwrite"))


def taken_for_granted(request: Reading, question: str) -> Reading:
    """`request`, less the gaps that the assistant has shown it can fill.

    One that asks "Who should I send the lease to?" has found the lease. A bare "it" stays open.
    """
    gaps = request.gaps
    if not gaps or gaps[0].question in question or not (asked := left_by(question)):
        return request
    code = request.language or "en"
    steps = language(code).steps(request.request)
    if len({verb.split()[0] for verb in steps}) != 1:  # "Send over" is "send" too.
        return request
    if asked.options:  # The first gap is the one that they are options for.
        granted = [gap for gap in gaps[1:] if _is_definite(gap) or _is_given(gap, question)]
    elif wanted_by(asked.text) in ("recipient", "amount", "time"):
        are_safe = asked.kind == "question" and _AT_RISK.isdisjoint(steps.values())
        granted = [gap for gap in gaps if are_safe and _is_taken_up(gap, asked.text, code)]
    else:
        return request
    findings = [_settled(found) if found in granted else found for found in request.findings]
    return request._replace(findings=findings)


def _is_definite(gap: Finding) -> bool:
    """Whether a phrase has a noun that the agent can look up; not "that thing"."""
    is_phrase = gap.name == "referent" and " " in gap.text and not gap.options
    return is_phrase and not by_class("en", ("shrug", "eliding")).found(units(gap.text)[-1:])


def _is_given(gap: Finding, question: str) -> bool:
    return gap.name == "recipient" and Shapes.addressee.search(question) is not None


def _is_taken_up(gap: Finding, question: str, code: str) -> bool:
    noun = stems(gap.text.rpartition(" ")[2], code)
    is_spoken_of = noun & stems(question, code) or has(code, "taking_up", units(question))
    return _is_definite(gap) and bool(is_spoken_of)


def _settled(gap: Finding) -> Finding:
    value = gap.text if gap.name in NAMING else ""
    rule = RULES["referent.in_conversation"]
    return Finding(rule, gap.start, gap.end, gap.text, gap.name, value, "conversation")
