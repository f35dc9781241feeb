"""`ambiguity-lab chat`."""

from typing import Annotated

from typer import Option

from .inputs import read_context
from .options import AttachmentsOption, ContextOption, RulesOption


def chat(
    context: ContextOption = None,
    attachments: AttachmentsOption = None,
    rules: RulesOption = "standard",
    learn: Annotated[
        bool, Option("--learn", help="Use and remember harmless defaults, such as a format.")
    ] = False,
) -> None:
    """Run the whole loop: detect, clarify, resolve, learn."""
    from .dialogue import Dialogue

    Dialogue(read_context(context), attachments or [], rules).run(learning=learn)
