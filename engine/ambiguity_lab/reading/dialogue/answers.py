"""Give each open gap its question, and close the gaps that answers fill."""

from collections.abc import Iterable, Mapping, Sequence

from ...messages import Turn
from ..actions import accept_answer
from ..catalogue import RULES
from ..findings import Finding, Question, Reading
from ..phrasing import excerpt
from ..reader import Reader
from .answer_values import LONGEST_VALUE, value_of
from .replies import is_evasive

_ACCEPTED = RULES["answer.accepted"]
#: An answer in one of these parameters says what the words that it was asked about stand for.
_NAMING = ("referent", "scope", "material")


def merge_answers(
    reader: Reader, reading: Reading, text: str, turns: Sequence[Turn], answers: Mapping[str, str]
) -> Reading:
    """`reading`, with `answers` merged in by question id, and a question for each gap left."""
    asked: dict[str, Question] = {}
    if not answers:
        for gap in reading.gaps:
            if gap.question not in asked:
                asked[gap.question] = _question(gap, [q.id for q in asked.values()])
        return reading._replace(questions=tuple(asked.values())) if asked else reading
    # An answer that names a task may open gaps of its own, and those may have answers too.
    while new := [f for f in reading.findings if f.question and f.question not in asked]:
        gap = new[0]
        question = asked[gap.question] = _question(gap, [q.id for q in asked.values()])
        if answer := answers.get(question.id):
            reading = answer_gap(reader, reading, gap, answer, [*turns, Turn("user", text)])
    for name, answer in answers.items():
        if all(question.id != name for question in asked.values()) and not is_evasive(answer):
            reading = _add_detail(reading, text, name, answer)
    still_open = {finding.question for finding in reading.findings}
    return reading._replace(questions=tuple(q for q in asked.values() if q.text in still_open))


def answer_gap(
    reader: Reader, reading: Reading, gap: Finding, answer: str, turns: Sequence[Turn]
) -> Reading:
    """`reading` with `gap` closed, if `answer` closes it. `turns` end with the request."""
    value = accept_answer(reader.rules.actions, gap.rule.id, answer)
    if value is None:
        value = value_of(gap, answer, reading.request)
    if not value:
        return reading
    if gap.name != "target_task" or reader.rules.base == "reference":
        return close(reading, gap, value)
    # This answer is a request in its own right, and is held to the same rules.
    task = reader.read(answer, turns if names_object(reading) else ())
    if not task.language:
        return close(reading, gap, value)
    if any(other.name == "target_task" for other in task.gaps):
        return reading
    kept = [finding for finding in reading.findings if finding.question != gap.question]
    added = pinned(task.findings, gap.start, gap.text, "answer")
    return reading._replace(findings=kept + added, textual=task.textual)


def close(reading: Reading, gap: Finding, value: str) -> Reading:
    """`reading`, with `value` in `gap` and in every other gap that asks the same question."""
    findings = []
    for found in reading.findings:
        is_renamed = gap.name in _NAMING and found.start <= gap.start < found.end <= gap.end
        if found.question == gap.question:
            found = found._replace(
                rule=_ACCEPTED, value=value, source="answer", question="", options=()
            )
        elif is_renamed and found.name == "target_object":
            continue
        findings.append(found)
    return reading._replace(findings=findings)


def pinned(findings: Iterable[Finding], start: int, words: str, source: str) -> list[Finding]:
    """The findings of another message, moved onto `words` and credited to `source`."""
    return [
        finding._replace(
            start=start,
            end=start + len(words),
            text=words,
            source=source if finding.source == "instruction" else finding.source,
        )
        for finding in findings
    ]


def names_object(reading: Reading) -> bool:
    """Whether a request names anything that a later turn could refer to."""
    kinds = (kind for gap in reading.gaps for kind in gap.rule.gaps)
    return all("target_object" not in kind.parameters for kind in kinds)


def _question(gap: Finding, taken: Sequence[str]) -> Question:
    """A question's id is its parameter's name, numbered if that is taken: referent, referent_2."""
    id_, number = gap.name, 1
    while id_ in taken:
        number += 1
        id_ = f"{gap.name}_{number}"
    return Question(id_, gap.name, gap.question, gap.options)


def _add_detail(reading: Reading, text: str, name: str, answer: str) -> Reading:
    """`reading`, with an answer that no gap called for, such as a format."""
    detail = Finding(_ACCEPTED, 0, len(text), text, name, excerpt(answer, LONGEST_VALUE), "answer")
    kept = [f for f in reading.findings if not name == f.name == "output_format"]
    return reading._replace(findings=[*kept, detail])
