"""Options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from ..reading.rules import ProfileName, Rules, RuleSet
from .batch_options import load_policy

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
RulesOption = Annotated[
    RuleSet | None,
    Option(
        "--rules", help="Which rules read the instruction, if not the policy's or the standard."
    ),
]


def rule_set(policy: Path | None, base: RuleSet | None, profile: ProfileName | None) -> Rules:
    """The rules of a policy file, with what the other options set in their place."""
    rules = load_policy(policy, None).rule_set if policy else Rules()
    return replace(rules, base=base or rules.base, profile=profile or rules.profile)
