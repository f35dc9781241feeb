"""Give each open gap its question, and close those that an answer fills."""

from collections.abc import Sequence

from .catalogue import RULES
from .findings import Finding, Question, Reading
from .phrasing import excerpt

_ACCEPTED = RULES["answer.accepted"]


def questions_of(gaps: Sequence[Finding], taken: Sequence[str] = ()) -> list[Question]:
    """One question for each distinct gap. An id is the parameter's name, numbered if it recurs."""
    questions: dict[str, Question] = {}
    ids = list(taken)
    for gap in gaps:
        if gap.question not in questions:
            numbered = (f"{gap.name}_{n}" for n in range(2, len(ids) + 3))
            id_ = gap.name if gap.name not in ids else next(n for n in numbered if n not in ids)
            ids.append(id_)
            questions[gap.question] = Question(id_, gap.name, gap.question, gap.options)
    return list(questions.values())


def close(reading: Reading, question: str, value: str) -> Reading:
    """`reading`, with `value` in every gap that asks `question`."""
    findings = [
        f._replace(rule=_ACCEPTED, value=value, source="answer", question="", options=())
        if f.question == question
        else f
        for f in reading.findings
    ]
    return reading._replace(findings=findings)


def add_detail(reading: Reading, text: str, name: str, answer: str) -> Reading:
    """`reading`, with an answer that no gap called for, such as a format."""
    detail = Finding(_ACCEPTED, 0, len(text), text, name, excerpt(answer, 400), "answer")
    is_replaced = name == "output_format"
    kept = [f for f in reading.findings if not (is_replaced and f.name == name)]
    return reading._replace(findings=[*kept, detail])


def moved(
    findings: Sequence[Finding], start: int, end: int, text: str, source: str
) -> list[Finding]:
    """Findings of another message, pinned to `text[start:end]` and credited to `source`."""
    words = text[start:end]
    return [
        f._replace(
            start=start,
            end=end,
            text=words,
            source=source if f.source == "instruction" else f.source,
        )
        for f in findings
    ]
