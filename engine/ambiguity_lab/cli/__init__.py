"""The `ambiguity-lab` command."""

import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. It exits 0 when done, 1 on bad input, 2 on bad usage, 3 for "ask first"."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    if words[:1] == ["hook"]:
        from .hook import hook

        hook(words[1:])
    else:
        from .app import run

        run(words)
