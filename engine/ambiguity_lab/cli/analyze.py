"""`ambiguity-lab analyze`."""

import sys
from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from ..escaping import safe, to_json
from ..resolution.analyze import analyze as analyze_text
from .batch_options import PolicyOption, ProfileOption
from .inputs import read_context, read_instruction
from .options import AttachmentsOption, ContextOption, JsonOption, RulesOption, rule_set
from .terminal import console

_ASK_FIRST = 3


def analyze(
    words: Annotated[
        list[str] | None,
        Argument(metavar="TEXT", help="The instruction. Omit it, or give -, to pipe it in."),
    ] = None,
    context: ContextOption = None,
    attachments: AttachmentsOption = None,
    answers: Annotated[
        list[str] | None,
        Option("--answer", metavar="ID=TEXT", help="The reply to the question with that id."),
    ] = None,
    rules: RulesOption = None,
    profile: ProfileOption = None,
    policy: PolicyOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether an agent should act or ask first, and why.

    Exits 0 if it may act, and 3 if it must ask.
    """
    replies = dict(map(_split_answer, answers or ()))
    text = " ".join(words) if words else None
    if text is None and sys.stdin.isatty():
        raise BadParameter("give the instruction, in quotes, or pipe it in", param_hint="TEXT")
    if text is None or text == "-":
        text = read_instruction()
    read = partial(
        analyze_text,
        text,
        context=read_context(context),
        attachments=attachments,
        rules=rule_set(policy, rules, profile),
    )
    analysis = read(answers=replies)
    if as_json:
        print(to_json(analysis.to_dict(), indent=2), flush=True)
    else:
        from .display import explain

        explain(console(), text, analysis)
    if analysis.may_proceed:
        return
    open_ids = ", ".join(question.id for question in analysis.questions)
    for name in replies:
        without = read(answers={other: said for other, said in replies.items() if other != name})
        if name not in (*without.missing_parameters, *(asked.id for asked in without.questions)):
            warning = f"warning: no question has the id {name!r}. Still open: {open_ids}"
            console(stderr=True).print(safe(warning), soft_wrap=True)
    raise Exit(_ASK_FIRST)


def _split_answer(answer: str) -> tuple[str, str]:
    question_id, equals, reply = answer.partition("=")
    if not (question_id.strip() and equals):
        example = 'referent="the Q3 report"'
        raise BadParameter(f"write it as ID=TEXT, such as {example}", param_hint="--answer")
    return question_id.strip(), reply
