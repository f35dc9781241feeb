"""Compile the engine, and the standard modules that it imports, to bytecode.

This script runs inside Pyodide, so the bytecode is that of the Python that will load it. It reads
`/work/source` and `/work/python_stdlib.zip`, and writes `/work/engine.bin` and `/work/stdlib.zip`.
"""

import importlib.util
import json
import marshal
import sys
import zipfile
import zlib
from pathlib import Path

WORK = Path("/work")
SOURCE = WORK / "source"


def bytecode(source: bytes, name: str) -> bytes:
    """A `.pyc` file that holds no time and is never checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True)
    unchecked_hash = (0b01).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)


def modules_in_use() -> set[str]:
    """The files of the standard library that Pyodide and the bridge import."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCE))
    for module in sorted(SOURCE.glob("ambiguity_lab/bridge/[!_]*.py")):
        importlib.import_module(f"ambiguity_lab.bridge.{module.stem}")
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return {file.partition(".zip/")[2] for file in files}


def write_stdlib(in_use: set[str]) -> None:
    """Every module stays, so that any lazy import works. Those in use become bytecode."""
    with (
        zipfile.ZipFile(WORK / "python_stdlib.zip") as stock,
        zipfile.ZipFile(WORK / "stdlib.zip", "w") as ours,
    ):
        for name in stock.namelist():
            content = stock.read(name)
            if name in in_use:
                name, content = f"{name}c", bytecode(content, name)
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            ours.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_engine() -> None:
    """Gzip of a JSON line that maps each path to its size, then the files end to end."""
    files = {}
    for path in sorted(path for path in SOURCE.rglob("*") if path.is_file()):
        name, content = str(path.relative_to(SOURCE)), path.read_bytes()
        if path.suffix == ".py":
            name, content = f"{name}c", bytecode(content, name)
        files[name] = content
    index = json.dumps({name: len(content) for name, content in files.items()})
    bundle = b"".join([index.encode(), b"\n", *files.values()])
    (WORK / "engine.bin").write_bytes(zlib.compress(bundle, 9, wbits=31))


if __name__ == "__main__":
    write_stdlib(modules_in_use())
    write_engine()
