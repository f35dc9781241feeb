"""`ambiguity-lab evaluate`."""

import sys
from typing import Annotated, Literal

from typer import Option

from ..errors import InputError
from ..escaping import safe
from ..logs.rows import Layout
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
from .options import JsonOption


def evaluate(
    files: FilesArgument,
    misses: Annotated[bool, Option("--misses", help="List the rows judged wrongly.")] = False,
    split: Annotated[
        Literal["all", "tuning", "held-out"],
        Option(help="Score only the third held out by a hash of the instruction, or the rest."),
    ] = "all",
    policy_file: PolicyOption = None,
    tenant: TenantOption = None,
    profile: ProfileOption = None,
    file_format: FormatOption = None,
    column: ColumnOption = None,
    conversation: ConversationOption = None,
    speaker: SpeakerOption = None,
    roles: RolesOption = None,
    time: TimeOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score the rules against rows labelled "act" or "ask".

    Reports asks caught, needless asks and balanced accuracy, overall and for each source or kind,
    beside the reference rules; and the share of whole conversations that were interrupted, which
    needs no labels. A row's "domain" is its profile.
    """
    from ..logs.evaluation import Evaluation
    from ..logs.rows import BadRow, Choices
    from .batch_input import Inputs
    from .evaluate_report import print_evaluation

    evaluation = Evaluation(load_policy(policy_file, tenant), profile, split, keep_misses=misses)
    mapped = mapping(roles, instruction=column, thread=conversation, role=speaker, time=time)
    with Inputs(files, Choices(format=file_format, encoding=encoding, **mapped)) as inputs:
        for row in inputs:
            if isinstance(row, BadRow):
                inputs.report(row)
                continue
            try:
                evaluation.add(row)
            except InputError as error:
                inputs.report(row.refused(error))
    if any(layout.format != "jsonl" or _guessed(layout) for layout in inputs.layouts):
        print(*map(safe, inputs.sources()), sep="\n", file=sys.stderr)
    if not (evaluation.groups or evaluation.conversations or evaluation.calls):
        where = "" if split == "all" else f" in the {split} split"
        raise InputError(
            f'no labelled rows{where}. Give each row an "expected" of "act" or "ask", as in\n'
            '{"instruction": "Summarize it.", "context": [], "expected": "ask"}'
        )
    print_evaluation(evaluation, inputs.bad_rows, as_json=as_json)


def _guessed(layout: Layout) -> bool:
    column = layout.mapping.get("instruction")
    return bool(layout.skipped or (column and (column != "instruction" or layout.conversations)))
