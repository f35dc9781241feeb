"""What the gate would have done with a row."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import InputError
from ..gate.decision import decide
from ..gate.policy import Policy
from ..resolution.analysis import Analysis
from ..resolution.analyze import examine, make_request
from .report import Case
from .rows import BadRow, Row

EXAMPLES = 5


class Judgement(NamedTuple):
    """A tool call has no `analysis`, and says instead what the model would have been told."""

    case: Case
    reason: str
    question: str | None
    analysis: Analysis | None = None
    feedback: str | None = None


def judge(row: Row, policy: Policy) -> Judgement:
    """The decision on a row as a first request. For `observe`, it is what would be recorded."""
    request = make_request(
        row.text, context=row.context, attachments=row.attachments, rules=policy.rule_set
    )
    found = examine(request)
    decision = decide(found, policy, mode="auto" if policy.mode == "auto" else "suggest")
    rules = tuple({finding.rule.id: None for finding in found.findings if finding.question})
    read = found.resolution_state, found.ambiguity_type, found.language is not None
    question = decision.questions[0].text if decision.action == "ask" else None
    return Judgement(
        Case(decision.action, row.expected, rules, *read), decision.reason, question, found
    )


class Judged(NamedTuple):
    """A run of rows: their lines of output, their counts, and those that could not be judged."""

    text: str
    cases: Counter[Case]
    bad_rows: list[BadRow]
    #: The first few rows that were asked about, each with its question.
    questions: list[tuple[str, str]]


def judge_all(
    rows: Iterable[Row | BadRow], policy: Policy, line: Callable[[Row, Judgement], str] | None
) -> Judged:
    lines, cases, bad_rows, questions = [], Counter[Case](), [], list[tuple[str, str]]()
    for row in rows:
        if isinstance(row, BadRow):
            bad_rows.append(row)
            continue
        try:
            cases[(judged := judge(row, policy)).case] += 1
        except InputError as error:
            bad_rows.append(row.refused(error))
            continue
        if judged.question and len(questions) < EXAMPLES:
            questions.append((row.shown, judged.question))
        lines.append(line(row, judged) if line else "")
    return Judged("".join(lines), cases, bad_rows, questions)
