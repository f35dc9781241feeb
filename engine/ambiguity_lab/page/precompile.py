"""Compile the engine, and the standard modules that it imports, to bytecode.

This script runs inside Pyodide, so the bytecode is that of the Python that will load it. It reads
the folder `/engine`, and writes what is to be unpacked in its place to `/work/engine.bin`.
"""

import importlib.util
import json
import marshal
import os
import sys
import zipimport
import zlib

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


def standard_modules_in_use() -> list[str]:
    """The files of the standard library that Pyodide and the bridge import."""
    from ambiguity_lab.bridge import MODULES

    for name in MODULES:
        importlib.import_module(f"ambiguity_lab.bridge.{name}")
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
        f"{ROOT}/modules.bin": marshal.dumps(modules),
    }


def bundle(files: dict[str, bytes]) -> bytes:
    """Gzip of a JSON line that maps each path to its size, then the files end to end."""
    index = json.dumps({path: len(content) for path, content in files.items()})
    return zlib.compress(b"".join([index.encode(), b"\n", *files.values()]), 9, wbits=31)


if __name__ == "__main__":
    with open("/work/engine.bin", "wb") as out:
        out.write(bundle(compiled_tree()))
