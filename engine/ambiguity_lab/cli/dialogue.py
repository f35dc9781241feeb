"""The DCRL loop as a dialogue: Detect, Clarify until no gap is open, Resolve, Learn."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..errors import InputError
from ..escaping import safe
from ..gate.replies import merge
from ..gate.rounds import round_of
from ..gate.stores.store import Round
from ..messages import Message
from ..reading.findings import Question
from ..reading.rules import Rules
from ..resolution.analysis import Analysis
from ..resolution.analyze import Request, examine_with_presets, make_request
from ..resolution.learning import learn
from . import display
from .inputs import decode
from .preferences import PreferencesFile
from .terminal import console, describe

_HELP = """\
/agent TEXT     add a turn of the agent's, such as a plan to approve
/cancel         drop the request that is being asked about
/reset          wipe the conversation
/why            explain the last verdict in full
/learn on|off   use and remember harmless defaults, such as a format
/preferences    show what is remembered
/forget         clear it
/quit           leave"""
_LEAVING = ("/quit", "/exit")


class Dialogue:
    def __init__(self, context: list[Message], attachments: list[str], rules: Rules) -> None:
        self._context = context
        self._attachments = attachments
        self._rules = rules
        self._file = PreferencesFile()
        self._learning = False
        self._out = console()
        self._latest: tuple[str, Analysis] | None = None
        #: The request that awaits an answer, and the turns that it has taken so far.
        self._open: Round | None = None
        self._thread: list[Message] = []
        self._commands: dict[str, Callable[[str], str]] = {
            "/agent": self._add_agent_turn,
            "/cancel": self._cancel,
            "/reset": self._reset,
            "/why": self._why,
            "/learn": self._switch_learning,
            "/preferences": self._show_preferences,
            "/forget": self._forget,
            "/help": lambda _: _HELP,
        }

    def run(self, *, learning: bool) -> None:
        """Talk until /quit or the end of input. A bad line is reported, and the talk goes on."""
        status = self._switch_learning("on") if learning else "Learning is off (/learn on)."
        self._out.print(f"Type an instruction, or /help. {status}", style="dim")
        for line in self._lines():
            if line.lower() in _LEAVING:
                return
            try:
                self._hear(line)
            except (InputError, OSError) as error:
                self._out.print(f"error: {safe(describe(error))}", style="red")

    def _lines(self) -> Iterator[str]:
        """Each line that is not blank. Piped lines are echoed, so that the output reads well."""
        if not sys.stdin.isatty():
            for data in sys.stdin.buffer:
                if line := decode(data, "standard input").strip():
                    self._out.print(f"\n{self._prompt}{safe(line)}")
                    yield line
            return
        with suppress(ImportError):
            import readline  # noqa: F401  (Importing it gives input() editing and history.)
        with suppress(EOFError):
            while True:
                print()
                if line := input(self._prompt).strip():
                    yield line
        print()

    @property
    def _prompt(self) -> str:
        return "answer> " if self._open else "you> "

    def _hear(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if command := self._commands.get(word.lower()):
            if reply := command(rest.strip()):
                self._out.print(reply)
            return
        known = [*self._commands, *_LEAVING]
        # Any other word after a slash may be a path, or a command of the agent's own.
        if word[0] == "/" and (near := get_close_matches(word.lower(), known, 1, 0.8)):
            raise InputError(f"{word} is not a command; did you mean {near[0]}?")
        self._take(line)
        if (meant := f"/{line.lower()}") in known:
            self._out.print(
                f"That went to the agent. The chat's own command is {meant}.", style="dim"
            )

    def _take(self, line: str) -> None:
        """Take one message, as a gate would in a session."""
        earlier = self._open.questions[0] if self._open else None
        line = _picked(earlier, line) if earlier else line
        request = said = make_request(
            line,
            # With the instruction as its last turn, the context keeps an earlier, equal one.
            context=[*self._context, {"role": "user", "content": line}],
            attachments=self._attachments,
            preferences=self._file.load() if self._learning else None,
            rules=self._rules,
        )
        if self._open and (request := merge(said._replace(turns=()), self._open)).text == line:
            self._out.print(f"That is a new request. {self._cancel('')}", style="dim")
            request, earlier = said, None
        if earlier:
            self._thread.append({"role": "assistant", "content": earlier.text})
        self._thread.append({"role": "user", "content": line})
        self._report(request, earlier)

    def _report(self, request: Request, earlier: Question | None) -> None:
        analysis = examine_with_presets(request)
        self._latest = request.text, analysis
        self._stage("Detect", display.verdict(analysis))
        if analysis.questions:
            self._open = round_of(request, analysis, analysis.questions)
            asked = analysis.questions[0]
            again = Text("That leaves it open. /cancel drops the request.", "dim")
            self._stage("Clarify", *[again] * (asked == earlier), display.question(asked))
        else:
            self._context += self._thread
            self._open, self._thread = None, []
            self._resolve(analysis)

    def _resolve(self, analysis: Analysis) -> None:
        self._stage("Resolve", *display.specification(analysis))
        if self._learning and (news := self._file.remember(learn(analysis))):
            self._stage("Learn", Text(f"Remembered {_listed(news)}. /forget clears it."))

    def _stage(self, name: str, *parts: RenderableType) -> None:
        row = Table.grid(padding=(0, 2))
        row.add_column(width=len("Resolve"), style="dim")
        row.add_column(overflow="fold")
        row.add_row(name, Group(*parts))
        display.show(self._out, row)

    def _add_agent_turn(self, text: str) -> str:
        if not text:
            raise InputError("say what the agent said, as in /agent Shall I delete old.log?")
        dropped = f" {self._cancel('')}" if self._open else ""
        self._context.append({"role": "assistant", "content": text})
        return f"Added to the conversation.{dropped}"

    def _cancel(self, _: str) -> str:
        was_open, self._open, self._thread = self._open, None, []
        return "The open request is dropped." if was_open else "No request is open."

    def _reset(self, _: str) -> str:
        self._context, self._open, self._thread, self._latest = [], None, [], None
        return "The conversation is wiped."

    def _why(self, _: str) -> str:
        if self._latest is None:
            return "Nothing has been analysed yet."
        display.explain(self._out, *self._latest)
        return ""

    def _switch_learning(self, setting: str) -> str:
        if setting.lower() not in ("on", "off"):
            raise InputError("say /learn on or /learn off")
        wanted = setting.lower() == "on"
        known = self._file.load() if wanted else {}
        self._learning = wanted
        return f"Learning is {setting.lower()}." + (f" Using {_listed(known)}." if known else "")

    def _show_preferences(self, _: str) -> str:
        if not (known := self._file.load()):
            return "Nothing is remembered."
        unused = "" if self._learning else " It is not in use, because learning is off."
        return f"Remembered in {safe(str(self._file.path))}: {_listed(known)}.{unused}"

    def _forget(self, _: str) -> str:
        self._file.clear()
        return "Nothing is remembered now."


def _picked(asked: Question, reply: str) -> str:
    """The option that a number picks. A longer number, such as an order's, is an answer."""
    numbered = {str(number): option for number, option in enumerate(asked.options, 1)}
    if reply in numbered:
        return numbered[reply]
    if numbered and reply.isdecimal() and len(reply) == 1 and reply not in asked.options:
        raise InputError(f"pick a number from 1 to {len(numbered)}, or answer in words")
    return reply


def _listed(preferences: dict[str, str]) -> str:
    return safe(", ".join(f"{name} = {value}" for name, value in preferences.items()))
