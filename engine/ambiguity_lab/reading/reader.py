"""Read a request with a rule set, and merge its answers in."""

from collections.abc import Mapping, Sequence

from ..conversation import Turn
from . import reference
from .actions import accept_answer, apply_actions
from .catalogue import RULES
from .findings import Question, Reading
from .rules import Rules


def read(
    text: str,
    turns: Sequence[Turn],
    attachments: Sequence[str],
    answers: Mapping[str, str],
    rules: Rules,
) -> Reading:
    reading = reference.read(text)
    if rules.actions:
        reading = apply_actions(rules.actions, reading, turns)
    findings = []
    questions: dict[str, Question] = {}
    for f in reading.findings:
        if f.rule.id in rules.disabled:
            continue
        if f.question and (answer := answers.get(f.name)):
            value = accept_answer(rules.actions, f.rule.id, answer)
            if value != "":
                f = f._replace(
                    rule=RULES["answer.accepted"],
                    value=value or answer,
                    source="answer",
                    question="",
                )
        if f.question:
            questions.setdefault(f.name, Question(f.name, f.name, f.question, f.options))
        findings.append(f)
    return reading._replace(findings=findings, questions=tuple(questions.values()))
