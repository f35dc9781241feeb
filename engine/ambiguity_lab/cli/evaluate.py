"""`ambiguity-lab evaluate`."""

import sys
from typing import Annotated, Literal

from typer import Option

from ..errors import InputError
from ..escaping import safe
from .batch_options import (
    ColumnOption,
    EncodingOption,
    FilesArgument,
    FormatOption,
    PolicyOption,
    ProfileOption,
    TenantOption,
    load_policy,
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
    with Inputs(files, Choices(format=file_format, column=column, encoding=encoding)) as inputs:
        for row in inputs:
            if isinstance(row, BadRow):
                inputs.report(row)
                continue
            try:
                evaluation.add(row)
            except InputError as error:
                inputs.report(row.refused(error))
    for layout in inputs.layouts:
        plain = layout.column is None or (
            layout.column == "instruction" and not layout.conversations
        )
        if layout.format != "jsonl" or not plain:
            print(safe(f"{layout.file}: {layout}"), file=sys.stderr)  # Something was guessed.
    if not (evaluation.groups or evaluation.conversations):
        where = "" if split == "all" else f" in the {split} split"
        raise InputError(
            f'no labelled rows{where}. Give each row an "expected" of "act" or "ask", as in\n'
            '{"instruction": "Summarize it.", "context": [], "expected": "ask"}'
        )
    print_evaluation(evaluation, inputs.bad_rows, as_json=as_json)
