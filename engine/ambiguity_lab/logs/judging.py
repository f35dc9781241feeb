"""What the gate would have done with a row."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import InputError
from ..gate.decision import Decision, decide
from ..gate.policy import Policy
from ..resolution.analysis import Analysis
from ..resolution.analyze import examine, make_request
from .output import Output
from .report import Case, gap_rules
from .rows import BadRow, Row

EXAMPLES = 5


class Judged(NamedTuple):
    """A run of rows: their lines of output, their counts, and those that could not be judged."""

    text: str
    cases: Counter[Case]
    bad_rows: list[BadRow]
    #: The first few instructions that were asked about, each with its question.
    questions: list[tuple[str, str]]


def analyse(row: Row, policy: Policy) -> Analysis:
    return examine(
        make_request(
            row.text, context=row.context, attachments=row.attachments, rules=policy.rule_set
        )
    )


def judge(row: Row, policy: Policy) -> Decision:
    """The decision on a row as a first request. For `observe`, it is what would be recorded."""
    return decide(analyse(row, policy), policy, mode="auto" if policy.mode == "auto" else "suggest")


def judge_all(rows: Iterable[Row | BadRow], policy: Policy, output: Output | None) -> Judged:
    lines, bad_rows = [], []
    questions: list[tuple[str, str]] = []
    cases: Counter[Case] = Counter()
    for row in rows:
        if isinstance(row, BadRow):
            bad_rows.append(row)
            continue
        try:
            decision = judge(row, policy)
        except InputError as error:
            bad_rows.append(row.refused(error))
            continue
        analysis = decision.analysis
        state, kind = analysis.resolution_state, analysis.ambiguity_type
        readable = analysis.language is not None
        cases[Case(decision.action, state, kind, gap_rules(analysis), row.expected, readable)] += 1
        if decision.action == "ask" and len(questions) < EXAMPLES:
            questions.append((row.text, decision.questions[0].text))
        if output:
            lines.append(output.line(row, decision))
    return Judged("".join(lines), cases, bad_rows, questions)
