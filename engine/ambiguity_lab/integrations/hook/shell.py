"""Cut a shell script into its simple commands, as a POSIX shell would, without running any.

What only running it would tell, such as the output of `$(...)`, is marked `COMPUTED` in its word.
"""

import re
from dataclasses import dataclass, field
from itertools import product

#: Stands in a word for a part whose value is not known.
COMPUTED = "\0"

_DEEPEST = 20
_MOST_WORDS = 200
_LONGEST_VALUE = 20_000
_TOKEN = re.compile(
    r"""(?P<blank>[ \t\r]+|\\\n|\#[^\n]*)
      | (?P<redirect>(?:\d*|&)(?:<<<|<<-?|>>|>\||[<>]&?)(?!\())
      | (?P<operator>&&|\|\||\|&?|[;&\n()])""",
    re.VERBOSE,
)
_BARE = re.compile(r"""(?P<plain>[^ \t\r\n;&|<>()'"\\$`]+)|\$?'(?P<single>[^']*)'?""")
_IN_QUOTES = re.compile(r'[^"\\$`]+')
_VARIABLE = re.compile(r"\$(?:\{(\w*)[^}]*\}?|([A-Za-z_]\w*|[\d@*#?$!]))")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_BRACES = re.compile(r"\{([^{},]*(?:,[^{},]*)+)\}")
_KEYWORDS = frozenset("if then elif else fi while until do done { } ! export local".split())


@dataclass
class Command:
    """One simple command, with quotes removed and known variables filled in."""

    words: list[str] = field(default_factory=list)
    #: The folders that `cd` has led through by the time it runs.
    route: tuple[str, ...] = ()
    #: The text of a here-document or here-string.
    given: str = ""
    #: The files that its output is redirected to.
    writes: list[str] = field(default_factory=list)
    #: The command before it in a pipeline.
    piped: "Command | None" = None
    #: The commands whose output stands in its words, or in the variables among them.
    computed_by: list["Command"] = field(default_factory=list)


def split(script: str, route: tuple[str, ...] = ()) -> list[Command]:
    """The commands of `script`, those inside substitutions included, in the order they run."""
    scanner = _Scanner(script, route)
    scanner.read_list("", 0)
    return scanner.commands


class _Scanner:
    def __init__(self, script: str, route: tuple[str, ...]) -> None:
        self.commands: list[Command] = []
        self._text, self._at, self._route = script.replace(COMPUTED, ""), 0, route
        self._values = {"HOME": ["~"], "PWD": ["."], "TMPDIR": ["/tmp"]}
        self._computers: dict[str, list[Command]] = {}
        #: Here-documents whose text starts on the next line.
        self._awaited: list[tuple[Command, str]] = []

    def read_list(self, closer: str, depth: int) -> None:
        """Read up to `closer`, which ends a subshell: its `cd` holds no further."""
        route, command = self._route, Command()
        while self._at < len(self._text):
            if closer and self._text.startswith(closer, self._at):
                self._at += 1
                break
            if not (token := _TOKEN.match(self._text, self._at)):
                command.words += self._read_word(command, closer, depth)
                continue
            self._at = token.end()
            if token["redirect"]:
                self._redirect(command, token[0], closer, depth)
            elif token["operator"] and (command.words or token[0] != "\n" or not command.piped):
                self._finish(command)
                command = Command(piped=command if token[0] in ("|", "|&") else None)
            if token[0] == "\n":
                self._read_documents()
            elif token[0] == "(" and depth < _DEEPEST:
                self.read_list(")", depth + 1)
        self._finish(command)
        self._route = route

    def _finish(self, command: Command) -> None:
        words, start = command.words, 0
        for start, word in enumerate([*words, ""]):  # noqa: B007
            if assigned := _ASSIGNMENT.fullmatch(word):
                self._assign(assigned[1], [assigned[2]], command.computed_by)
            elif word not in _KEYWORDS:
                break
        del words[:start]
        command.route = self._route
        match words:
            case ["for", name, "in", *values]:
                self._assign(name, values, command.computed_by)
            case ["read", *_, name] if command.piped:
                self._assign(name, [COMPUTED], [command.piped])
            case ["cd" | "pushd", *folder]:
                self._route += (folder[-1] if folder else "~",)
            case ["popd"]:
                self._route = self._route[:-1]
            case _ if words or command.writes:
                self.commands.append(command)

    def _assign(self, name: str, values: list[str], computers: list[Command]) -> None:
        self._values[name] = [value[:_LONGEST_VALUE] for value in values[:_MOST_WORDS]]
        self._computers[name] = computers

    def _redirect(self, command: Command, operator: str, closer: str, depth: int) -> None:
        while self._text.startswith((" ", "\t"), self._at):
            self._at += 1
        word = "".join(self._read_word(command, closer, depth)[:1])
        if operator.endswith("<<<"):
            command.given = word
        elif "<<" in operator:
            self._awaited.append((command, word))
        elif operator.endswith((">", ">|")) and ">>" not in operator:
            command.writes.append(word)

    def _read_documents(self) -> None:
        for command, delimiter in self._awaited:
            last_line = re.compile(rf"^[ \t]*{re.escape(delimiter)}\r?$|\Z", re.MULTILINE)
            if end := last_line.search(self._text, self._at):
                command.given, self._at = self._text[self._at : end.start()], end.end()
        self._awaited.clear()

    def _read_word(self, command: Command, closer: str, depth: int) -> list[str]:
        """The words that one written word comes to: a loop's variable or braces give several."""
        parts: list[list[str]] = []
        quoted = False
        while (char := self._text[self._at : self._at + 1]) and (quoted or char != closer):
            if part := (_IN_QUOTES if quoted else _BARE).match(self._text, self._at):
                self._at = part.end()
                if quoted or part["plain"] is None:
                    parts.append([part[0] if quoted else part["single"]])
                else:
                    parts += _alternatives(part[0])
            elif char == '"':
                self._at, quoted = self._at + 1, not quoted
            elif char == "\\":
                escaped, self._at = self._text[self._at + 1 : self._at + 2], self._at + 2
                kept = "\\" if quoted and escaped not in '"\\$`\n' else ""
                parts.append([kept + escaped.strip("\n")])
            elif char in "$`" or self._text.startswith(("<(", ">("), self._at):
                values = self._expand(command, depth)
                parts.append(values if quoted else [w for v in values for w in v.split() or [""]])
            else:
                break
        words = zip(range(_MOST_WORDS), product(*parts), strict=False)
        return ["".join(word) for _, word in words]

    def _expand(self, command: Command, depth: int) -> list[str]:
        if variable := _VARIABLE.match(self._text, self._at):
            self._at, name = variable.end(), variable[1] or variable[2] or ""
            command.computed_by += self._computers.get(name, [])[:_MOST_WORDS]
            return self._values.get(name) or [f"{COMPUTED}${name}"]
        backquoted = self._text[self._at] == "`"
        if depth >= _DEEPEST or not (backquoted or self._text.startswith("(", self._at + 1)):
            self._at += 1
            return ["$"]
        self._at += 1 if backquoted else 2
        first = len(self.commands)
        self.read_list("`" if backquoted else ")", depth + 1)
        match self.commands[first:]:
            case [Command(words=["mktemp", *_])]:
                return ["/tmp/mktemp"]
            case [Command(words=["pwd"])]:
                return ["."]
            case [Command(words=["cat"], given=text)] if text:
                return [text]
            case inner:
                command.computed_by += inner[-1:]
                return [COMPUTED]


def _alternatives(plain: str) -> list[list[str]]:
    """`a.{b,c}` as `[["a."], ["b", "c"], [""]]`."""
    return [p.split(",") if i % 2 else [p] for i, p in enumerate(_BRACES.split(plain))]
