"""`ambiguity-lab batch`."""

import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import BadParameter, Option

from ..errors import InputError
from ..logs.rows import Choices
from ..reading.rules import RuleSet
from .batch_options import (
    ColumnOption,
    ConversationOption,
    EncodingOption,
    FilesArgument,
    FormatOption,
    PolicyOption,
    ProfileOption,
    RolesOption,
    SpeakerOption,
    TenantOption,
    TimeOption,
    load_policy,
    mapping,
)
from .terminal import reader_left


def batch(
    files: FilesArgument,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line for each row.")] = False,
    output_file: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Save each row to a .csv or .jsonl file."),
    ] = None,
    with_context: Annotated[
        bool, Option("--with-context", help="Add each row's conversation, to label and evaluate.")
    ] = False,
    calls: Annotated[
        bool, Option("--calls", help="Give each tool call in a conversation a row of the output.")
    ] = False,
    policy_file: PolicyOption = None,
    tenant: TenantOption = None,
    profile: ProfileOption = None,
    rules: Annotated[RuleSet | None, Option(help="Read with these, not the policy's.")] = None,
    file_format: FormatOption = None,
    column: ColumnOption = None,
    conversation: ConversationOption = None,
    speaker: SpeakerOption = None,
    roles: RolesOption = None,
    time: TimeOption = None,
    encoding: EncodingOption = None,
    last_turn: Annotated[
        bool, Option("--last-turn", help="Judge only each record's last user turn.")
    ] = False,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes to use. By default, one a core.")
    ] = None,
) -> None:
    """Report what the gate would have asked about a log.

    Reads plain text, CSV, TSV, JSON and JSON Lines, zipped or not: lists of instructions, help
    desks' and chat apps' exports, request logs, and Claude Code's and Codex's transcripts. Each
    user turn and each tool call is judged with the turns before it.
    """
    from ..logs.judging import EXAMPLES
    from ..logs.output import Output
    from ..logs.report import Case, summarise
    from .batch_input import Inputs
    from .batch_output import replacing
    from .batch_report import print_report, print_sources
    from .batch_workers import judge_in_order

    output_format = _output_format(output_file, as_json)
    output = Output(output_format, with_context, calls) if output_format else None
    policy = load_policy(policy_file, tenant)
    policy = replace(policy, rules=rules or policy.rules, profile=profile or policy.profile)
    mapped = mapping(roles, instruction=column, thread=conversation, role=speaker, time=time)
    choices = Choices(format=file_format, encoding=encoding, last_turn=last_turn, **mapped)
    printing = as_json and not output_file
    inputs = Inputs(files, choices, bar=not (printing and sys.stdout.isatty()))

    cases: Counter[Case] = Counter()
    questions: list[tuple[str, str]] = []
    with ExitStack() as stack:
        sources = [*inputs.paths, *([policy_file] if policy_file else [])]
        sink = stack.enter_context(replacing(output_file, sources)) if output_file else sys.stdout
        sink.write(output.head() if output else "")
        rows = stack.enter_context(inputs)
        for judged in stack.enter_context(judge_in_order(rows, policy, output, jobs)):
            sink.write(judged.text)
            if printing and reader_left():
                return
            cases.update(judged.cases)
            questions += judged.questions[: EXAMPLES - len(questions)]
            for row in judged.bad_rows:
                inputs.report(row)
        if not cases:
            read = "".join(f"\n{source}" for source in inputs.sources())
            raise InputError(f"no instructions were found.{read}")
    report = summarise(cases)
    print_sources(inputs, report, stderr=printing)
    if not printing:
        print_report(report, questions, output_file)


def _output_format(file: Path | None, as_json: bool) -> Literal["jsonl", "csv"] | None:
    if file is None:
        return "jsonl" if as_json else None
    suffix = file.suffix.lower()
    if suffix == ".csv" and not as_json:
        return "csv"
    if suffix != ".csv" and (as_json or suffix in (".jsonl", ".ndjson")):
        return "jsonl"
    raise BadParameter("name a .jsonl file, or a .csv file without --json", param_hint="--output")
