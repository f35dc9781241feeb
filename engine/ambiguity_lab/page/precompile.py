"""Compile the engine, the standard modules that it imports, and their regular expressions.

This script runs inside Pyodide, so the bytecode is that of the Python that will load it. It reads
the folder `/engine`, and writes what is to be unpacked in its place to `/work/engine.bin`.
"""

import collections
import dataclasses
import importlib.util
import json
import marshal
import os
import re
import sys
import zipimport
import zlib
from collections.abc import Callable
from itertools import accumulate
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


def collect_methods() -> dict[str, bytes]:
    """A dict that fills with the source that named tuples and dataclasses run, and its code."""
    methods = {}

    def collecting(run: Callable[..., object]) -> Callable[..., object]:
        def collect(source: str, *scopes: object) -> object:
            methods[source] = marshal.dumps(compile(source, "<string>", run.__name__))
            return run(source, *scopes)

        return collect

    vars(collections)["eval"], vars(dataclasses)["exec"] = collecting(eval), collecting(exec)
    return methods


def exercise_engine() -> None:
    """Load what the page will, the parts that wait for a first use too."""
    from ambiguity_lab import analyze
    from ambiguity_lab.bridge import MODULES
    from ambiguity_lab.bridge.analysis import REHEARSAL

    for name in MODULES:
        importlib.import_module(f"ambiguity_lab.bridge.{name}")
    for text in (*REHEARSAL, "Summarize that report in a table.", "その報告書を表で要約して"):
        analyze(text)


def patterns_in_use() -> dict[tuple[str, int], bytes]:
    """For each pattern compiled so far, the other arguments from which `_sre` makes it."""
    internals: Any = re
    compiler = internals._compiler
    make, compiler._sre.compile = compiler._sre.compile, lambda *arguments: arguments
    patterns = {}
    for _, pattern, flags in list(internals._cache):
        _, final_flags, program, *groups = compiler.compile(pattern, flags)
        patterns[pattern, int(flags)] = marshal.dumps(
            (int(final_flags), [*map(int, program)], *groups)
        )
    compiler._sre.compile = make
    return patterns


def standard_modules_in_use() -> list[str]:
    specs = [vars(module).get("__spec__") for module in sys.modules.values()]
    return sorted({spec.origin for spec in specs if spec and str(spec.origin).startswith(STDLIB)})


def code(source: bytes, path: str) -> bytes:
    """Marshalled code. It sheds its docstrings, but for Pyodide's, which reads its own."""
    optimize = 0 if "pyodide" in path else 2
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=optimize))


def pyc(source: bytes, path: str) -> bytes:
    """A `.pyc` file that holds no time, and is never checked against its source."""
    unchecked_hash = (0b01).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + code(source, path)


def module_name(path: str) -> str:
    relative = path.removeprefix(f"{ROOT}/").removeprefix(f"{STDLIB}/")
    return relative.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compiled_tree(methods: dict[str, bytes]) -> dict[str, bytes]:
    read_stdlib = zipimport.zipimporter(STDLIB).get_data
    files = read_tree()
    boot = files.pop(f"{ROOT}/sitecustomize.py")
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    sources |= {path: read_stdlib(path) for path in standard_modules_in_use()}
    codes = {path: code(source, path) for path, source in sources.items()}
    modules = {
        module_name(path): (path, len(codes[path]), end - len(codes[path]))
        for path, end in zip(codes, accumulate(map(len, codes.values())), strict=True)
    }
    return {
        **files,
        **{f"{ROOT}/{name}c": pyc(read_stdlib(name), name) for name in FIRST},
        f"{ROOT}/sitecustomize.pyc": pyc(boot, "sitecustomize.py"),
        f"{ROOT}/compiled.bin": marshal.dumps((modules, patterns_in_use(), methods)),
        f"{ROOT}/modules.bin": b"".join(codes.values()),
    }


def bundle(files: dict[str, bytes]) -> bytes:
    """Gzip of a JSON line that maps each path to its size, then the files end to end."""
    index = json.dumps({path: len(content) for path, content in files.items()})
    return zlib.compress(b"".join([index.encode(), b"\n", *files.values()]), 9, wbits=31)


if __name__ == "__main__":
    generated = collect_methods()
    exercise_engine()
    with open("/work/engine.bin", "wb") as out:
        out.write(bundle(compiled_tree(generated)))
