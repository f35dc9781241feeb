"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..reading.rules import RuleSet

RulesOption = Annotated[RuleSet, Option("--rules", help="Which rules read the instruction.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
ContextOption = Annotated[
    Path | None,
    Option(
        "--context",
        metavar="FILE",
        help="The earlier turns: a transcript, or OpenAI or Anthropic messages as JSON.",
    ),
]
AttachmentsOption = Annotated[
    list[str] | None,
    Option("--attachment", metavar="NAME", help="The name of a file that the agent holds."),
]
