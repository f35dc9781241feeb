"""What the gate would have done with a row."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import InputError
from ..gate.decision import decide
from ..gate.policy import Mode, Policy
from ..resolution.analysis import Analysis
from ..resolution.analyze import examine, make_request
from .cells import structured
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
    mode: Mode = "auto" if policy.mode == "auto" else "suggest"
    if row.call:
        return _judge_call(row, policy, mode)
    brought = {"context": row.context, "attachments": row.attachments}
    found = examine(make_request(row.text, rules=policy.rule_set, **brought))
    decision = decide(found, policy, mode)
    rules = tuple({finding.rule.id: None for finding in found.findings if finding.question})
    read = found.resolution_state, found.ambiguity_type, found.language is not None
    question = decision.questions[0].text if decision.action == "ask" else None
    case = Case(decision.action, row.expected, rules, *read)
    return Judgement(case, decision.reason, question, found)


def _judge_call(row: Row, policy: Policy, mode: Mode) -> Judgement:
    from ..gate.call_decision import decide_call, make_proposed, read_under  # Slow to import.

    proposed = make_proposed(row.call, row.context, structured(row.tools) or None)
    made = decide_call(read_under(policy, proposed, policy.rule_set.disabled), policy, mode)
    case = Case(made.action, row.expected, made.rules)
    question = made.questions[0].text if made.action == "ask" else None
    return Judgement(case, made.reason, question, None, made.feedback)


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
