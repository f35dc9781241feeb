"""A folder's files in memory, and how a build puts them on disk without harming anything else."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .toolchain import BuildError

#: Contents by relative path, with forward slashes.
Files = dict[str, bytes]

#: Lists what a build wrote. Those files are the only ones that the next build replaces or removes.
RECORD = ".ambiguity-lab-build.json"
_RECORD_VERSION = 1


def read_folder(folder: str | Path) -> Files:
    """The files under `folder` in order, less hidden ones and Python's caches."""
    names = (path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file())
    return {
        name.as_posix(): Path(folder, name).read_bytes()
        for name in sorted(names, key=Path.as_posix)
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def under(prefix: str, files: Files) -> Files:
    """The same files, moved into the folder `prefix`."""
    return {f"{prefix}/{name}": content for name, content in files.items()}


def fingerprint(files: Files) -> str:
    """A short hash that changes with any name or content."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]


def write_folder(folder: Path, files: Files) -> None:
    """Write `files` in order. Each one is whole or absent, even if the process is killed."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        partial.write_bytes(content)
        partial.replace(path)


def earlier_build(out: Path) -> set[str]:
    """The files that an earlier build wrote to `out`. A folder of anything else is refused."""
    if out.exists() and not out.is_dir():
        raise BuildError(f"{out} is a file; choose a folder to build into")
    record = out / RECORD
    if record.is_file():
        return _read_record(record)
    if out.is_dir() and any(out.iterdir()):
        raise BuildError(
            f"{out} holds files that a build did not write; choose a new or empty folder"
        )
    return set()


def replace_build(out: Path, files: Files) -> None:
    """Replace the earlier build in `out` with `files`. Files added since, such as CNAME, stay."""
    earlier = earlier_build(out)
    for name in files:
        if name not in earlier and (out / name).exists():
            raise BuildError(f"{out / name} is in the way, and a build did not write it")
        _require_inside(out, name)
    # Recorded first, so that a build that is cut short can be run again.
    write_folder(out, {**_record(earlier | files.keys()), **files})
    for name in earlier - files.keys():
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):  # It stops at the first folder that still holds something.
            for parent in PurePosixPath(name).parents[:-1]:
                (out / parent).rmdir()
    write_folder(out, _record(files))


def _record(names: Iterable[str]) -> Files:
    record = {"version": _RECORD_VERSION, "files": sorted(names)}
    return {RECORD: json.dumps(record, indent=1).encode()}


def _read_record(record: Path) -> set[str]:
    try:
        match json.loads(record.read_bytes()):
            case {"version": int(version)} if version > _RECORD_VERSION:
                raise BuildError(f"a newer version built {record.parent}; choose another folder")
            case {"version": int(), "files": list(names)}:
                for name in names:
                    _require_inside(record.parent, name)
                return set(names)
    except (ValueError, TypeError, RecursionError):
        pass
    raise BuildError(f"{record} is damaged; remove the folder, or choose another")


def _require_inside(out: Path, name: str) -> None:
    if out.resolve() not in (out / name).resolve().parents:
        raise BuildError(f"{out / name} leads outside {out}; choose another folder")
