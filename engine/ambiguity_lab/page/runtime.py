"""The Python that runs in a browser or in Node: Pyodide, its standard library and the engine."""

import json
import marshal
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from ..resources import folder
from .files import Files, fingerprint, read_folder, under, write_folder
from .toolchain import CHARSET_NORMALIZER, obtain, pyodide_files, require_node, run

_HERE = Path(__file__).parent
#: What the package holds that only a build, a terminal or a server runs.
_LEFT_OUT = re.compile(
    r"cli/|page/|integrations/|gate/llm|gate/stores/(database|redis|sqlite)"
    r"|data/|site/|templates/|py\.typed"
)
_NOTHING_YET = {"compiled.bin": marshal.dumps(({}, {}, {}), 2), "modules.bin": b""}


class Runtime(NamedTuple):
    """`paths` names the file that plays each part. Every path holds a hash of its content."""

    files: Files
    paths: dict[str, str]
    lock: dict[str, Any]

    def manifest(self, location: str) -> bytes:
        """The SDK's `manifest.js`, for a copy of the SDK that finds the files at `location`."""
        parts = {
            part: {"path": f"{location}/{path}", "size": len(self.files[path])}
            for part, path in self.paths.items()
        }
        return f"export default {json.dumps({**parts, 'lock': self.lock}, indent=2)};\n".encode()


def engine_source() -> Files:
    """The part of the package that runs under Pyodide, with its data."""
    package = read_folder(_HERE.parent)
    modules = {name: text for name, text in package.items() if not _LEFT_OUT.match(name)}
    data = {
        name: text
        for name, text in read_folder(folder("data")).items()
        if not _LEFT_OUT.match(name)
    }
    return under("ambiguity_lab", {**modules, **under("data", data)})


def make_runtime() -> Runtime:
    """Have Pyodide compile the engine, and gather what a host needs to run it."""
    require_node()
    stock = pyodide_files()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        # The boot script runs here too, to show which modules are still imported once it has.
        boot = {"sitecustomize.py": (_HERE / "boot.py").read_bytes(), **_NOTHING_YET}
        write_folder(work, {**stock, **under("engine", {**_with_json(engine_source()), **boot})})
        run("node", _HERE / "precompile.mjs", work, purpose="compile the engine")
        engine = (work / "engine.bin").read_bytes()

    # Scripts end in .js, because some hosts serve .mjs with a type that browsers refuse to run.
    groups = {
        "pyodide": {
            "loader": ("pyodide.js", stock["pyodide.mjs"]),
            "glue": ("pyodide.asm.js", stock["pyodide.asm.mjs"]),
            "wasm": ("pyodide.asm.wasm", stock["pyodide.asm.wasm"]),
            "stdlib": ("python_stdlib.zip", stock["python_stdlib.zip"]),
        },
        "engine": {"engine": ("engine.bin", engine)},
        "library": {"library": (CHARSET_NORMALIZER.file, obtain(CHARSET_NORMALIZER))},
    }
    files, paths = {}, {}
    for group, parts in groups.items():
        prefix = f"{group}-{fingerprint(dict(parts.values()))}"
        for part, (name, content) in parts.items():
            paths[part] = f"{prefix}/{name}"
            files[paths[part]] = content
    # With no packages listed, Pyodide has none that it could fetch.
    return Runtime(files, paths, {**json.loads(stock["pyodide-lock.json"]), "packages": {}})


def _with_json(files: Files) -> Files:
    """The files, each TOML file's content as JSON. Only JSON has a parser that is not Python."""
    return files | {
        name: json.dumps(tomllib.loads(content.decode("utf-8-sig"))).encode()
        for name, content in files.items()
        if name.endswith(".toml")
    }
