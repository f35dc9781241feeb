"""`ambiguity-lab analyze`."""

import sys
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from ..escaping import to_json
from ..resolution.analyze import analyze as analyze_text
from .inputs import read_context, read_instruction
from .options import AttachmentsOption, ContextOption, JsonOption, RulesOption
from .terminal import console

_ASK_FIRST = 3


def analyze(
    text: Annotated[
        str | None,
        Argument(metavar="TEXT", help="The instruction. Omit it, or give -, to pipe it in."),
    ] = None,
    context: ContextOption = None,
    attachments: AttachmentsOption = None,
    answers: Annotated[
        list[str] | None,
        Option("--answer", metavar="ID=TEXT", help="The reply to the question with that id."),
    ] = None,
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Say whether an agent should act or ask first, and why.

    Exits 0 if it may act, and 3 if it must ask.
    """
    replies = dict(map(_split_answer, answers or ()))
    if text is None and sys.stdin.isatty():
        raise BadParameter("give the instruction, in quotes, or pipe it in", param_hint="TEXT")
    if text is None or text == "-":
        text = read_instruction()
    analysis = analyze_text(
        text, context=read_context(context), attachments=attachments, answers=replies, rules=rules
    )
    if as_json:
        print(to_json(analysis.to_dict(), indent=2), flush=True)
    else:
        from .display import explain

        explain(console(), text, analysis)
    if not analysis.may_proceed:
        raise Exit(_ASK_FIRST)


def _split_answer(answer: str) -> tuple[str, str]:
    question_id, equals, reply = answer.partition("=")
    if not (question_id.strip() and equals):
        example = 'target_object="the Q3 report"'
        raise BadParameter(f"write it as ID=TEXT, such as {example}", param_hint="--answer")
    return question_id.strip(), reply
