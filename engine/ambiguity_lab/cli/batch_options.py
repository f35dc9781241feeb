"""Options that `batch` and `evaluate` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..logs.rows import Format

FilesArgument = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="Files, zipped exports or folders; - reads standard input."),
]
FormatOption = Annotated[
    Format | None, Option("--format", help="How to read the files. Detected by default.")
]
ColumnOption = Annotated[
    str | None,
    Option(
        "--column",
        metavar="NAME",
        help="The column or JSON key of the instructions, by name or number. Detected by default.",
    ),
]
EncodingOption = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Such as utf-8 or shift-jis. Detected by default."),
]
