"""Run Node, npm and pip, and keep verified copies of what the page ships in the user's cache."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from ..errors import AmbiguityLabError


class Pinned(NamedTuple):
    """A file from a package registry. `fetch` is the command that lacks a folder and `package`."""

    package: str
    file: str
    sha512: str
    fetch: tuple[str, ...]


PYODIDE = Pinned(
    "pyodide@314.0.8",
    "pyodide-314.0.8.tgz",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ("npm", "pack", "--ignore-scripts", "--pack-destination"),
)
_PURE_WHEEL = ("--no-deps", "--only-binary=:all:", "--platform=any", "--implementation=py")
#: What the log readers tell a file's encoding with.
CHARSET_NORMALIZER = Pinned(
    "charset-normalizer==3.5.3",
    "charset_normalizer-3.5.3-py3-none-any.whl",
    "6Ig+CKhvKrdPJNJM7Hm+0fIAX/nc6GjTmuiDjAerlA96g6oGCHlVbIpJA9uHDiI8UIOd7abmlWCwgN+E6JMwRw==",
    (sys.executable, "-m", "pip", "download", *_PURE_WHEEL, "--dest"),
)
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_NODE_MAJOR = 20


class BuildError(AmbiguityLabError):
    """The page could not be built. The message says why, and what to do."""


def run(program: str, *arguments: str | Path, purpose: str) -> str:
    """The output of `program`. `purpose` completes the words "could not ..."."""
    path = shutil.which(program)
    if path is None:
        raise BuildError(
            f"could not {purpose}: {program} is not on PATH. Install Node {_NODE_MAJOR} or later."
        )
    done = subprocess.run(
        [path, *arguments], capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        # Node quotes the line that threw, and a line of Pyodide can be a megabyte long.
        last_lines = [line[:200] for line in done.stderr.strip().splitlines()[-15:]]
        raise BuildError("\n".join([f"could not {purpose}. {program} said:", *last_lines]))
    return done.stdout


def require_node() -> None:
    """Refuse a Node that is too old to run Pyodide."""
    version = run("node", "--version", purpose="build the page").strip()
    if int(version.removeprefix("v").partition(".")[0]) < _NODE_MAJOR:
        raise BuildError(f"the build needs Node {_NODE_MAJOR} or later, and found {version}")


def pyodide_files() -> dict[str, bytes]:
    """The pinned Pyodide's files by name."""
    with tarfile.open(fileobj=io.BytesIO(obtain(PYODIDE))) as archive:
        return {
            name: file.read()
            for member in archive
            if (name := member.name.removeprefix("package/")) in _PYODIDE_FILES
            and (file := archive.extractfile(member))
        }


def obtain(pinned: Pinned) -> bytes:
    """The content of a pinned file. It is downloaded once, and verified every time."""
    cache = Path(os.environ.get("AMBIGUITY_LAB_CACHE") or user_cache_path("ambiguity-lab"))
    if content := _genuine(cache, pinned):
        return content
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        program, *options = pinned.fetch
        run(program, *options, folder, pinned.package, purpose=f"download {pinned.package}")
        if not (content := _genuine(Path(folder), pinned)):
            raise BuildError(f"the download of {pinned.package} does not match its pinned SHA-512")
        Path(folder, pinned.file).replace(cache / pinned.file)
    return content


def _genuine(folder: Path, pinned: Pinned) -> bytes | None:
    path = folder / pinned.file
    content = path.read_bytes() if path.is_file() else b""
    return content if hashlib.sha512(content).digest() == base64.b64decode(pinned.sha512) else None
