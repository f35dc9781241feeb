"""What `data/hook/commands.toml` knows of commands, and how a command is matched against it."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from ...resources import read_toml

_STEP = {
    "does?": str,
    "alone": str,
    "target": {"path", "name", "none"},
    "asked_by": [str],
    "barred_by?": [str],
    "safe_after?": [str],
    "must_ask?": bool,
    "commands": [str],
}
_OPTIONS = {"valued": {"*": [str]}, "long": {"*": {"*": str}}, "*": [str]}
CATALOGUE: dict[str, Any] = read_toml(
    "hook/commands.toml",
    {"version": {1}, "options": _OPTIONS, "steps": {"*": _STEP}}
    | {"*": [str]}
    | {name: {"*": [str]} for name in ("tools", "regenerated", "regenerated_with")},
)


class Kind(NamedTuple):
    """A kind of irreversible step. The data file says what each field means."""

    name: str
    alone: str
    target: str
    asked_by: list[str]
    commands: list[str]
    does: str = ""
    barred_by: Sequence[str] = ()
    safe_after: Sequence[str] = ()
    must_ask: bool = False

    @property
    def takes_object(self) -> bool:
        """Whether a request's object is the target: not so in "squash these" and a force-push."""
        return self.target == "path" or "deleting" in self.asked_by


KINDS = {name: Kind(name, **entry) for name, entry in CATALOGUE["steps"].items()}


def fits(word: str, patterns: Iterable[str]) -> bool:
    """As `fnmatchcase`, but with no regular expression to compile for the usual patterns."""
    for pattern in patterns:
        head, star, tail = pattern.partition("*")
        if "*" in tail or "?" in pattern:
            if fnmatchcase(word, pattern):
                return True
        elif word == pattern or (
            star and word.startswith(head) and word[len(head) :].endswith(tail)
        ):
            return True
    return False


class Invocation:
    """A command's words, sorted into its program, options and operands."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.program = words[0].rpartition("/")[2].partition("@")[0]
        #: Each option's name, and again as `name=value` if it has one.
        self.options: list[str] = []
        #: The values of options that name what the command acts on.
        self.named: list[str] = []
        #: Where the operands stand in `words`.
        self.places: list[int] = []
        self._dashes = len(words)
        self._valued = self._of_program("valued") or []
        self._long = self._of_program("long") or {}
        self._sort()

    def value(self, *names: str) -> str:
        given = (option.partition("=") for option in self.options)
        return next((value for name, _, value in given if name in names and value), "")

    def match(self, pattern: str) -> list[int] | None:
        """Where the operands that `pattern` leaves over stand; None if it does not fit."""
        program, *parts = pattern.split()
        if not fits(self.program, program.split("|")):
            return None
        left, skipping = self.places, False
        for part in parts:
            choices = part.removeprefix("!").split("|")
            if part[0] in "-!":
                if any(fits(option, choices) for option in self.options) == (part[0] == "!"):
                    return None
                left = [at for at in left if part != "--" or at > self._dashes]
            elif part == "...":
                skipping = True
            elif part == "$":
                left = left[-1:]
            else:
                kept = part[0] == "(" and (choices := part[1:-1].split("|"))
                tried = enumerate(left if skipping or kept else left[:1])
                found = (n for n, at in tried if part == "?" or fits(self.words[at], choices))
                if (number := next(found, None)) is None:
                    return None
                left, skipping = left[number + (not kept) :], False
        return left

    def operands(self, patterns: Iterable[str]) -> list[str] | None:
        """The operands left over by the first of `patterns` that fits."""
        for pattern in patterns:
            if (left := self.match(pattern)) is not None:
                return [self.words[at] for at in left]
        return None

    def _of_program(self, table: str) -> Any:
        entries = CATALOGUE["options"][table].items()
        return next((entry for names, entry in entries if self.program in names.split("|")), None)

    def _sort(self) -> None:
        awaiting = ""
        for at, word in enumerate(self.words[1:], 1):
            if at > self._dashes or not word.startswith("-") or word == "-":
                if awaiting:
                    self._note(awaiting, word)
                    awaiting = awaiting if awaiting.endswith("-ids") else ""
                else:
                    self.places.append(at)
                continue
            if word == "--":
                self._dashes = at
            awaiting = self._read_option(word)

    def _read_option(self, word: str) -> str:
        """Note the options in `word`, and return the one whose value is the next word."""
        name, equals, value = word.partition("=")
        if not word.startswith("--") and not self._takes_value(name):
            for at, letter in enumerate(word[1:], 2):
                if self._takes_value(f"-{letter}"):
                    self._note(f"-{letter}", word[at:])
                    return "" if word[at:] else f"-{letter}"
                self._note(f"-{letter}")
        self._note(name, value)
        return name if not equals and self._takes_value(name) else ""

    def _takes_value(self, name: str) -> bool:
        switch = name == "--" or fits(name, CATALOGUE["options"]["switches"])
        return not switch and fits(name, self._valued)

    def _note(self, name: str, value: str = "") -> None:
        self.options += [name, f"{name}={value}"] if value else [name]
        if value and fits(self._long.get(name, name), CATALOGUE["options"]["naming"]):
            self.named.append(value)
