"""Compile the engine, the standard modules that it imports, and their regular expressions.

This script runs inside Pyodide, so the bytecode is that of the Python that will load it. It reads
the folder `/engine`, and writes what is to be unpacked in its place to `/work/engine.bin`.
"""

import importlib.util
import json
import marshal
import os
import re
import sys
import zipimport
import zlib
from typing import Any

ROOT = "/engine"
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
#: What Python imports before `sitecustomize` has run, and must find as files.
FIRST = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")


def read_tree() -> dict[str, bytes]:
    files = {}
    for path in sorted(f"{folder}/{name}" for folder, _, names in os.walk(ROOT) for name in names):
        with open(path, "rb") as file:
            files[path] = file.read()
    return files


def exercise_engine() -> None:
    """Load what the page will, the parts that wait for a first use too."""
    from ambiguity_lab import analyze
    from ambiguity_lab.bridge import MODULES

    for name in MODULES:
        importlib.import_module(f"ambiguity_lab.bridge.{name}")
    for text in ("Summarize that report in a table.", "その報告書を表で要約して"):
        analyze(text)


def patterns_in_use() -> dict[tuple[str, int], tuple[Any, ...]]:
    """For each pattern compiled so far, the arguments from which `_sre` makes it."""
    internals: Any = re
    compiler = internals._compiler
    make, compiler._sre.compile = compiler._sre.compile, lambda *arguments: arguments
    patterns = {}
    for _, pattern, flags in list(internals._cache):
        _, final_flags, program, *groups = compiler.compile(pattern, flags)
        patterns[pattern, int(flags)] = (pattern, int(final_flags), [*map(int, program)], *groups)
    compiler._sre.compile = make
    return patterns


def standard_modules_in_use() -> list[str]:
    specs = [vars(module).get("__spec__") for module in sys.modules.values()]
    return sorted({spec.origin for spec in specs if spec and str(spec.origin).startswith(STDLIB)})


def code(source: bytes, path: str) -> bytes:
    """Marshalled code. That of the standard library sheds its docstrings; Pyodide reads its own."""
    optimize = 2 if path.startswith(STDLIB) and "pyodide" not in path else 0
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=optimize))


def pyc(source: bytes, path: str) -> bytes:
    """A `.pyc` file that holds no time, and is never checked against its source."""
    unchecked_hash = (0b01).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + code(source, path)


def module_name(path: str) -> str:
    relative = path.removeprefix(f"{ROOT}/").removeprefix(f"{STDLIB}/")
    return relative.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compiled_tree() -> dict[str, bytes]:
    read_stdlib = zipimport.zipimporter(STDLIB).get_data
    files = read_tree()
    boot = files.pop(f"{ROOT}/sitecustomize.py")
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    sources |= {path: read_stdlib(path) for path in standard_modules_in_use()}
    modules = {module_name(path): (path, code(source, path)) for path, source in sources.items()}
    return {
        **files,
        **{f"{ROOT}/{name}c": pyc(read_stdlib(name), name) for name in FIRST},
        f"{ROOT}/sitecustomize.pyc": pyc(boot, "sitecustomize.py"),
        f"{ROOT}/compiled.bin": marshal.dumps((modules, patterns_in_use())),
    }


def bundle(files: dict[str, bytes]) -> bytes:
    """Gzip of a JSON line that maps each path to its size, then the files end to end."""
    index = json.dumps({path: len(content) for path, content in files.items()})
    return zlib.compress(b"".join([index.encode(), b"\n", *files.values()]), 9, wbits=31)


if __name__ == "__main__":
    exercise_engine()
    with open("/work/engine.bin", "wb") as out:
        out.write(bundle(compiled_tree()))
