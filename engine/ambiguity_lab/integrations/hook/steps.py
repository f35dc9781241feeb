"""What a coding agent's call would do that cannot be undone, and what it would make."""

import posixpath
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from .catalogue import CATALOGUE, KINDS, Invocation, Kind, fits
from .shell import COMPUTED, Command, split
from .statements import creations, deletions
from .targets import Target, Workspace, composed

_DEEPEST = 8
#: The start of a path on another machine.
_ELSEWHERE = "/elsewhere:"
_ARCHIVE = re.compile(r"([^/]+)\.(?:zip|tgz|tar(?:\.\w+)?)$")
_PATCHED = re.compile(r"^\*\*\* (Add|Delete) File: (.+)", re.MULTILINE)


class Step(NamedTuple):
    """With no `targets`, it acts on all that there is, or on what it finds as it runs."""

    kind: Kind
    targets: tuple[Target, ...]
    #: The command's words, which may say where it acts: "deploy --prod".
    command: str


class Effects:
    """The effects of one call."""

    def __init__(self, tool: str, arguments: object, workspace: Workspace) -> None:
        self.steps: list[Step] = []
        #: The paths, and the names of branches and databases, that it makes.
        self.made: set[str] = set()
        self.invocations: list[Invocation] = []
        self._workspace = workspace
        given = arguments if isinstance(arguments, Mapping) else {"input": arguments}
        command, folder = given.get("command") or given.get("cmd"), given.get("workdir")
        route = (folder,) if isinstance(folder, str) else ()
        if tool in CATALOGUE["tools"]["patching"]:
            self._read_patch(str(command or given.get("input")), route)
        elif tool in CATALOGUE["tools"]["writing"]:
            self.made.add(self._locate(str(given.get("file_path")), route))
        elif fits(tool, CATALOGUE["tools"]["deleting"]) and given.keys() & {"path", "file_path"}:
            self._add(KINDS["delete_files"], [str(given.get("path") or given["file_path"])], route)
        elif isinstance(command, str):
            self._read_script(command, route, 0)
        elif isinstance(command, list):
            self._read_script(shlex.join(map(str, command)), route, 0)
        elif isinstance(statement := given.get("sql") or given.get("query"), str) and "__" in tool:
            self._read_statements([statement])

    def _read_patch(self, patch: str, route: tuple[str, ...]) -> None:
        for change, name in _PATCHED.findall(patch):
            if change == "Add":
                self.made.add(self._locate(name.strip(), route))
            else:
                self._add(KINDS["delete_files"], [name.strip()], route)

    def _read_script(self, script: str, route: tuple[str, ...], depth: int) -> None:
        for command in split(script, route):
            self.made.update(self._locate(name, command.route) for name in command.writes)
            self._read(command, depth)

    def _read(self, command: Command, depth: int) -> None:
        while command.words[1:] and "=" in command.words[0]:  # As after `env` or `sudo`.
            command = replace(command, words=command.words[1:])
        if not command.words or depth > _DEEPEST:
            return
        call, route = Invocation(command.words), command.route
        self.invocations.append(call)
        if call.program == "git" and (folder := call.value("-C")):
            route += (folder,)
        if call.program == "find":
            self._read_find(command, depth)
        elif call.program == "dd":
            for name in {word[3:] for word in call.words if word[:3] == "of="} - {"/dev/null"}:
                self._add(KINDS["overwrite_files"], [name], route)
        elif call.program in CATALOGUE["shells"]:
            self._read_shell(call, command, depth)
        elif call.program in CATALOGUE["tools"]["patching"]:
            self._read_patch("\n".join([*call.words, command.given]), route)
        elif not self._read_listed(call, command, route):
            self._read_runner(call, command, depth)

    def _read_listed(self, call: Invocation, command: Command, route: tuple[str, ...]) -> bool:
        if any(option in CATALOGUE["rehearsals"] for option in call.options):
            return True
        for kind in KINDS.values():
            if (operands := call.operands(kind.commands)) is not None:
                names = [name for word in operands + call.named for name in _known(word, command)]
                self._add(kind, names, route, " ".join(call.words))
                return True
        if call.program in CATALOGUE["database_clients"]:
            self._read_client(call, command)
        for name in _made_by(call):
            self.made |= {name, self._locate(name, route)}
        return False

    def _read_runner(self, call: Invocation, command: Command, depth: int) -> None:
        for pattern in CATALOGUE["runners"] + CATALOGUE["remote_runners"]:
            if not (left := call.match(pattern)):
                continue
            words = command.words[left[0] :]
            is_remote = pattern in CATALOGUE["remote_runners"]
            route = (_ELSEWHERE,) if is_remote else command.route
            inner = replace(command, words=words, route=route)
            if call.program in ("xargs", "parallel"):
                inner = replace(inner, computed_by=[command.piped] if command.piped else [])
                self._read(_given_names(inner, call.value("-I") or "{}", [COMPUTED]), depth + 1)
            elif " " in words[0]:
                self._read_script(" ".join(words), route, depth + 1)
            else:
                self._read(inner, depth + 1)
            return

    def _read_shell(self, call: Invocation, command: Command, depth: int) -> None:
        operands = [call.words[at] for at in call.places]
        if call.program == "eval" or "-c" in call.options:
            scripts = [" ".join(operands)] if call.program == "eval" else operands[:2]
        elif operands:
            return self._read(replace(command, words=operands), depth + 1)
        else:
            scripts = _input(command)
        for script in scripts:
            self._read_script(script.replace(COMPUTED, "$_"), command.route, depth + 1)
        return None

    def _read_find(self, command: Command, depth: int) -> None:
        words = command.words
        if "-delete" in words and "-empty" not in words:
            self._add(KINDS["delete_files"], _found(words), command.route)
        for at, word in enumerate(words):
            if word in ("-exec", "-execdir"):
                rest = words[at + 1 :]
                end = next((n for n, w in enumerate(rest) if w in (";", "+")), len(rest))
                inner = replace(command, words=rest[:end])
                self._read(_given_names(inner, "{}", _found(words)), depth + 1)

    def _read_client(self, call: Invocation, command: Command) -> None:
        operands = [call.words[at] for at in call.places]
        if call.program in ("sqlite3", "duckdb") and operands:
            file = self._locate(operands[0], command.route)
            if operands[0] == ":memory:" or self._workspace.regenerates(file):
                return
        values = [word.partition("=")[2] if word[:2] == "--" else word[2:] for word in call.words]
        attached = [v for v, word in zip(values, call.words, strict=True) if word[:1] == "-"]
        texts = [" ".join(operands)] if call.program.endswith("-cli") else operands + attached
        self._read_statements(texts + _input(command))

    def _read_statements(self, texts: Sequence[str]) -> None:
        for names in (names for text in texts for names in deletions(text)):
            self._add(KINDS["delete_data"], names, ())
        self.made.update(name for text in texts for name in creations(text))

    def _add(
        self, kind: Kind, names: Sequence[str], route: tuple[str, ...], command: str = ""
    ) -> None:
        """Note a step. What the same call has made is left out of it."""
        if any(call.operands(kind.safe_after) is not None for call in self.invocations):
            return
        targets = []
        unknown = not names or kind.target == "none"
        for written in names if kind.target != "none" else ():
            name = _spelt_out(written) if kind.target == "path" else _own_name(written, kind)
            path = self._locate(name, route) if kind.target == "path" else ""
            is_whole_tree = path == self._workspace.cwd and kind.name in _WHOLE_TREE
            if COMPUTED in name or not name or is_whole_tree:
                unknown = True
            elif (path or name) not in self.made:
                targets.append(Target(name, path))
        if targets:
            self._note(Step(kind, tuple(dict.fromkeys(targets)), command))
        if unknown:
            self._note(Step(kind, (), command))

    def _note(self, step: Step) -> None:
        if step not in self.steps:
            self.steps.append(step)

    def _locate(self, name: str, route: tuple[str, ...]) -> str:
        return self._workspace.locate(*map(_spelt_out, (*route, name)))


#: Given the whole workspace, these are the step that names no target.
_WHOLE_TREE = ("discard_changes", "delete_untracked")


def _made_by(call: Invocation) -> list[str]:
    operands = [call.words[at] for at in call.places]
    outputs = [b for a, b in pairwise(call.words) if a in CATALOGUE["options"]["making"]]
    if (fetched := call.operands(CATALOGUE["fetchers"])) is not None:
        names = [posixpath.basename(address) for address in fetched]
        outputs += [name.removesuffix(".git") for name in names]
    if call.operands(CATALOGUE["unpackers"]) is not None:
        outputs += [found[1] for word in operands if (found := _ARCHIVE.search(word))]
    if call.program == "sed" and (backup := [w[2:] for w in call.words if w.startswith("-i.")]):
        return [name + backup[0] for name in operands]
    return outputs + (call.operands(CATALOGUE["makers"]) or [])


def _spelt_out(name: str) -> str:
    """A variable that nothing has set stands as its name, as in `$BACKUPS/old`."""
    return composed(name.replace(f"{COMPUTED}$", "$"))


def _own_name(word: str, kind: Kind) -> str:
    """A branch without the rest of its refspec, or a resource without its kind or address."""
    name = _spelt_out(word).partition("?")[0].rstrip("/*")
    name = name.rpartition("/")[2] if kind.name == "delete_resource" else name
    name = name.removeprefix("+").rpartition(":")[2].rpartition("=")[2]
    return "" if name == "HEAD" else name.removeprefix("refs/heads/").removeprefix("refs/tags/")


def _given_names(command: Command, mark: str, names: Sequence[str]) -> Command:
    """`command` with `names` where `mark` stands, or else at its end."""
    words = command.words if any(mark in word for word in command.words) else [*command.words, mark]
    filled = [
        [word.replace(mark, name) for name in names] if mark in word else [word] for word in words
    ]
    return replace(command, words=[word for each in filled for word in each])


def _known(word: str, command: Command) -> list[str]:
    """`word`, or if it is another command's output, the names which that command can print."""
    if word != COMPUTED or len(command.computed_by) != 1:
        return [word]
    source: Command | None = command.computed_by[0]
    while source and source.words and source.words[0] in CATALOGUE["filters"]:
        source = source.piped
    if source and source.words[:1] == ["find"]:
        return _found(source.words)
    if source and source.words and source.words[0] in CATALOGUE["listers"]:
        return [name for name in source.words[1:] if not name.startswith(("-", "%"))] or [word]
    return [word]


def _found(words: Sequence[str]) -> list[str]:
    """What `find` can print, as patterns."""
    tests = next((at for at, word in enumerate(words) if word[:1] in ("-", "(", "!")), len(words))
    names = [
        words[at + 1].strip("*/") if "/" in words[at + 1] else words[at + 1]
        for at in range(tests, len(words) - 1)
        if words[at] in ("-name", "-iname", "-path")
        and words[at - 1] not in ("!", "-not")
        and words[at + 2 : at + 4] != ["-prune", "-o"]
    ]
    folders = words[1:tests] or ["."]
    return [posixpath.join(folder, name) for folder in folders for name in names or ["*"]]


def _input(command: Command) -> list[str]:
    """What is plainly written to the command's standard input."""
    piped = []
    if (source := command.piped) and source.words:
        piped = source.words[1:] if source.words[0] in CATALOGUE["listers"] else [source.given]
    return [text for text in (command.given, *piped) if text]
