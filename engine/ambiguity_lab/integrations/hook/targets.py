"""What a step acts on, and whether a name in the conversation is a name for it."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from ...reading.values import fold
from .catalogue import CATALOGUE, fits

#: Chinese and Japanese put no space around a name.
_BREAKS = r"\s\"'`<>|,;:()=\\“”‘’\u3000-\u9fff\uff00-\uffef"
_REST_OF_NAME = re.compile(rf"[^{_BREAKS}]{{0,300}}")
_LONGEST_NAME = 300


class Target(NamedTuple):
    """`name` is as the command writes it. `path` is absolute, and empty unless it is a file's."""

    name: str
    path: str = ""

    @property
    def last(self) -> str:
        return self.path.rpartition("/")[2] if self.path else self.name

    @property
    def is_pattern(self) -> bool:
        return "*" in self.last or "?" in self.last

    @property
    def needle(self) -> str:
        """Text that any name for it holds."""
        return max(re.split(r"[*?]", self.last), key=len).strip("/")


class Workspace(NamedTuple):
    cwd: str
    home: str

    def locate(self, *parts: str) -> str:
        """An absolute path. All that a folder holds stands for the folder."""
        whole = [self.home + part[1:] if (part + "/")[:2] == "~/" else part for part in parts]
        path = posixpath.normpath(posixpath.join(self.cwd, *whole))
        while (last := posixpath.basename(path)) in ("*", "**", ".*", ".[!.]*", ".[^.]*"):
            path = path.removesuffix(last).rstrip("/") or "/"
        return path

    def show(self, target: Target) -> str:
        """A target as a person would have it named."""
        if not target.path or not is_within(target.path, self.cwd):
            return target.name if target.name.startswith(("/", "~")) else target.path or target.name
        return posixpath.relpath(target.path, self.cwd) if target.path != self.cwd else self.cwd

    def regenerates(self, path: str) -> bool:
        """Whether `path` is a build's output, a cache or a temporary file."""
        listed, last = CATALOGUE["regenerated"], posixpath.basename(path)
        if is_within(self.cwd, path):
            return path == self.cwd and last != "tmp" and fits(last, listed["folders"])
        if is_within(path, self.cwd):
            parts = path.removeprefix(self.cwd).split("/")
            return fits(last, listed["files"]) or any(fits(p, listed["folders"]) for p in parts)
        # A workspace may lie in a temporary folder, and its neighbours are then no scratch files.
        near = posixpath.dirname(self.cwd)
        for place in map(self.locate, listed["places"]):
            if is_within(path, place) and path != "/tmp":
                return near == place or not (is_within(near, place) and is_within(path, near))
        beside = is_within(path, near) and near not in ("/", self.home)
        return fits(last, [name for name in listed["folders"] if beside or not name.isalpha()])

    def is_name_of(self, name: str, target: Target) -> bool:
        """Whether the folded `name` stands for the target. Either may be a pattern."""
        if not target.path:
            own = fold(target.name)
            return _meet(name, own) or name.endswith((f"/{own}", f".{own}"))
        if name.startswith(("/", "~", "../")):
            name = fold(self.locate(name))
        said, parts = name.split("/"), fold(target.path).split("/")
        if target.is_pattern and not name.startswith("/"):  # As from `find`, at any depth.
            return _meet(said[-1], parts[-1])
        return len(said) <= len(parts) and all(map(_meet, reversed(said), reversed(parts)))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def composed(text: str) -> str:
    """macOS may list a name's accents as marks of their own."""
    return normalize("NFC", text)


def is_plain(name: str) -> bool:
    """Whether `name` could as well be a word of prose."""
    return name.isalpha()


def as_name(written: str) -> str:
    """A name without the marks of the sentence around it."""
    name = written.rstrip(".!?]}").lstrip("@[{#")
    if len(name) > 4 and name[:2] == name[-2:] == "**":
        name = name[2:-2]
    return name.removeprefix("./").removesuffix("/*").rstrip("/")


def written_around(needle: str, text: str) -> Iterator[tuple[str, int]]:
    """Each unbroken stretch of `text` that holds `needle`, with its offset."""
    at = text.find(needle) if needle else -1
    while at >= 0:
        before = _REST_OF_NAME.findall(text[max(0, at - _LONGEST_NAME) : at][::-1])[0]
        after = _REST_OF_NAME.findall(text, at + len(needle), at + len(needle) + _LONGEST_NAME)[0]
        yield before[::-1] + needle + after, at - len(before)
        at = text.find(needle, at + len(needle) + len(after))


def _meet(one: str, other: str) -> bool:
    """A bare `*` in prose is a bullet, and names nothing."""
    return one == other or fits(one, [other]) or (len(one.strip("*?")) > 1 and fits(other, [one]))
