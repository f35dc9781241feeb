"""Run Node and npm, and keep a verified copy of Pyodide in the user's cache."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import AmbiguityLabError

PYODIDE_VERSION = "314.0.8"
_PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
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
    """The output of `node` or `npm`. `purpose` completes the words "could not ..."."""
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
    """The pinned Pyodide's files by name. It is downloaded once, and verified every time."""
    cache = Path(os.environ.get("AMBIGUITY_LAB_CACHE") or user_cache_path("ambiguity-lab"))
    tarball = cache / f"pyodide-{PYODIDE_VERSION}.tgz"
    if not (tarball.is_file() and _is_genuine(tarball)):
        _download(tarball)
    with tarfile.open(fileobj=io.BytesIO(tarball.read_bytes())) as archive:
        return {
            name: file.read()
            for member in archive
            if (name := member.name.removeprefix("package/")) in _PYODIDE_FILES
            and (file := archive.extractfile(member))
        }


def _download(tarball: Path) -> None:
    tarball.parent.mkdir(parents=True, exist_ok=True)
    package = f"pyodide@{PYODIDE_VERSION}"
    with tempfile.TemporaryDirectory(dir=tarball.parent) as folder:
        options = ("--ignore-scripts", "--pack-destination", folder)
        run("npm", "pack", package, *options, purpose=f"download {package}")
        downloaded = Path(folder, tarball.name)
        if not _is_genuine(downloaded):
            raise BuildError(f"the {package} that npm downloaded does not match its pinned SHA-512")
        downloaded.replace(tarball)


def _is_genuine(tarball: Path) -> bool:
    return hashlib.sha512(tarball.read_bytes()).digest() == base64.b64decode(_PYODIDE_SHA512)
