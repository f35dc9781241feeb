"""`ambiguity-lab build` and `ambiguity-lab serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from ..escaping import safe

_DEFAULT_PORT = 8000
_PortOption = Annotated[
    int | None,
    Option(min=0, max=65535, help=f"By default {_DEFAULT_PORT}, or a free port if that is taken."),
]
_OpenOption = Annotated[bool, Option("--open/--no-open", help="Open the lab in a browser.")]


def build(
    out: Annotated[
        Path, Option(metavar="DIR", help="A new or empty folder, or one with an earlier build.")
    ] = Path("dist"),
    then_serve: Annotated[bool, Option("--serve", help="Serve the folder afterwards.")] = False,
    port: _PortOption = None,
    open_browser: _OpenOption = True,
) -> None:
    """Build the lab and the TypeScript SDK as a static folder."""
    from ..page.build import build as build_site

    build_site(out)
    print(f"Built the lab in {safe(str(out))}")
    if then_serve:
        _serve(out, port, open_browser)


def serve(port: _PortOption = None, open_browser: _OpenOption = True) -> None:
    """Build the lab and open it in a browser."""
    import signal
    from tempfile import TemporaryDirectory

    from ..page.build import build as build_site

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
    print("Building the lab...", flush=True)
    with TemporaryDirectory(prefix="ambiguity-lab-") as folder:
        build_site(Path(folder))
        _serve(Path(folder), port, open_browser)


def _serve(folder: Path, port: int | None, open_browser: bool) -> None:
    import threading
    import webbrowser

    from ..page.server import Server

    try:
        server = Server(folder, _DEFAULT_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise InputError(f"cannot serve on port {port}: {error.strerror}") from None
        server = Server(folder, 0)
    with server, suppress(KeyboardInterrupt):
        print(f"The lab is at {server.url} (Ctrl-C stops it)", flush=True)
        if open_browser:  # In a thread, because some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
