"""The commands that Typer runs."""

import sys
from collections.abc import Sequence
from typing import Annotated

from typer import Exit, Option, Typer

from ..errors import AmbiguityLabError
from ..escaping import safe
from ..version import VERSION
from .analyze import analyze
from .api import api
from .batch import batch
from .chat import chat
from .check_call import check_call
from .evaluate import evaluate
from .hook import SUMMARY, hook
from .site import build, serve
from .terminal import describe, open_streams

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (analyze, check_call, chat, batch, evaluate, api, build, serve):
    app.command()(_command)
# For the list of commands: `main` runs it.
app.command("hook", help=SUMMARY)(lambda: hook(()))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ambiguity-lab {VERSION}")
        raise Exit


@app.callback()
def _describe(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Should an AI agent act, or ask first? A rule engine that shows its reasons."""


def run(arguments: Sequence[str]) -> None:
    open_streams()
    try:
        try:
            app(arguments, prog_name="ambiguity-lab")
        finally:
            sys.stdout.flush()
    except (AmbiguityLabError, OSError) as error:
        sys.exit("error: " + "\n  ".join(map(safe, describe(error).split("\n"))))
