"""Make Pyodide start quickly. The build ships this file as its `sitecustomize`.

It runs before Pyodide imports its own Python half. It serves the modules, regular expressions and
generated methods that the build compiled, and stands in for the parts of Pyodide that the engine
never uses. It leans on details of the pinned Pyodide, so look at it again when that changes.
"""

import encodings
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from io import FileIO

TYPE_CHECKING = False  # Until the importer below is in place, every import is compiled afresh.
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any


class Precompiled:
    """An importer for the modules that the build compiled. Any other comes from source."""

    def __init__(self, modules: dict[str, tuple[str, int, int]], code: FileIO) -> None:
        #: The path of each module's source, and the size and offset of its part of `code`.
        self._modules = modules
        self._code = code

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        origin = self._modules[name][0]
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        if origin.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(origin)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        _, size, offset = self._modules[module.__name__]
        exec(marshal.loads(os.pread(self._code.fileno(), size, offset)), vars(module))


def reuse_patterns(known: dict[tuple[str, int], bytes]) -> None:
    """Skip the compiler of `re`, which is slow, for the patterns that the build compiled."""
    from re import _compiler  # type: ignore[attr-defined]

    compile_anew = _compiler.compile

    def compile_pattern(pattern: str, flags: int = 0) -> object:
        if compiled := known.get((pattern, flags)):
            return _compiler._sre.compile(pattern, *marshal.loads(compiled))
        return compile_anew(pattern, flags)

    _compiler.compile = compile_pattern


def reuse_methods(known: dict[str, bytes]) -> None:
    """Skip Python's compiler for the source that named tuples and dataclasses write and run."""
    import collections
    import dataclasses

    def code(source: str) -> "Any":
        return marshal.loads(known[source]) if source in known else source

    vars(collections)["eval"] = lambda source, *scopes: eval(code(source), *scopes)
    vars(dataclasses)["exec"] = lambda source, *scopes: exec(code(source), *scopes)


def stand_in(name: str, **attributes: object) -> None:
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(attributes)


def defer(name: str) -> None:
    """Put off importing a module until something in it is used."""

    def load(attribute: str) -> object:
        if sys.modules.get(name) is placeholder:
            del sys.modules[name]
        return getattr(__import__(name), attribute)

    stand_in(name, __getattr__=load)
    placeholder = sys.modules[name]


def nothing() -> None:
    pass


def speed_up() -> None:
    here = os.path.dirname(__file__)
    with FileIO(f"{here}/compiled.bin") as file:
        modules, patterns, methods = marshal.loads(file.read())
    sys.meta_path.insert(0, Precompiled(modules, FileIO(f"{here}/modules.bin")))
    reuse_patterns(patterns)
    # Python needs a few codecs before this file runs, so those lie beside it. The rest are here.
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    encodings.__path__.append(f"{stdlib}/encodings")

    from collections import UserString

    # Calls to the engine are synchronous, and it installs no packages.
    stand_in("asyncio", get_event_loop=nothing, InvalidStateError=RuntimeError)
    stand_in("pyodide.webloop", _initialize_event_loop=nothing)
    folder = UserString(here)
    stand_in(
        "pyodide._package_loader",
        SITE_PACKAGES=folder,
        DSO_DIR=folder,
        init_loaded_packages=nothing,
    )
    defer("_colorize")  # For tracebacks.
    reuse_methods(methods)


if __name__ == "sitecustomize":
    speed_up()
