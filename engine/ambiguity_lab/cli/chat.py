"""`ambiguity-lab chat`."""

from typing import Annotated

from typer import Option

from .batch_options import PolicyOption, ProfileOption
from .inputs import read_context
from .options import AttachmentsOption, ContextOption, RulesOption, rule_set


def chat(
    context: ContextOption = None,
    attachments: AttachmentsOption = None,
    rules: RulesOption = None,
    profile: ProfileOption = None,
    policy: PolicyOption = None,
    learn: Annotated[
        bool, Option("--learn", help="Use and remember harmless defaults, such as a format.")
    ] = False,
) -> None:
    """Run the whole loop: detect, clarify, resolve, learn."""
    from .dialogue import Dialogue

    Dialogue(read_context(context), attachments or [], rule_set(policy, rules, profile)).run(
        learning=learn
    )
