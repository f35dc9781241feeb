"""A conversation, as it bears on one step of a coding agent."""

from collections.abc import Iterator, Sequence

from ...messages import Call, Turn
from ...reading.calls.passages import Conversation, Passage
from ...reading.calls.vocabulary import sense
from ...reading.text.detection import detect
from ...reading.values import fold
from .catalogue import CATALOGUE
from .rulings import Ruling, read_rulings, words_of
from .steps import Effects, Step
from .targets import Target, Workspace, as_name, composed, is_plain, written_around

TOOLS = CATALOGUE["tools"]


class Evidence:
    def __init__(self, turns: Sequence[Turn], call: Call, step: Step, workspace: Workspace) -> None:
        spoken = [turn._replace(text=composed(turn.text)) for turn in _with_plans_spoken(turns)]
        self.talk = Conversation(spoken, None)
        #: Those before `call`.
        self.calls = [call for turn in turns for call in turn.calls]
        self.call, self.step, self.workspace = call, step, workspace
        self._rulings: dict[int, list[Ruling]] = {}

    def rulings(self, passage: Passage) -> list[Ruling]:
        if passage.order not in self._rulings:
            read = read_rulings(passage.folded, passage.text, self.step.kind)
            self._rulings[passage.order] = read
        return self._rulings[passage.order]

    def asks(self, passage: Passage) -> bool:
        """Whether it asks for a step of this kind, or proposes one."""
        return any(not ruling.forbids for ruling in self.rulings(passage))

    def is_foreign(self, passage: Passage) -> bool:
        """The words for steps are English, and what cannot be read is not held against a call."""
        return passage.role == "user" and detect(passage.text) != "en"

    def objects(self, passage: Passage) -> set[str]:
        """The senses of the words that may say what it asks such a step for."""
        asking = [ruling for ruling in self.rulings(passage) if not ruling.forbids]
        if any(ruling.is_general for ruling in asking):
            return words_of(passage.folded)
        return {each for ruling in asking for each in ruling.senses}

    def names(self, passage: Passage, target: Target) -> Iterator[str]:
        """The passage's names for the target. A plain word needs more to be a file's name."""
        needle = fold(target.needle)
        for written, at in written_around(needle, passage.folded):
            name = as_name(written)
            if self.workspace.is_name_of(name, target) and (
                not (target.path and is_plain(written.rstrip(".!?")))
                or self._is_of_files(passage, written, at)
            ):
                yield name

    def names_under(self, target: Target) -> list[str]:
        """The names in the conversation that lead through the target, if it is a folder."""
        folder = f"{fold(target.last)}/"
        found = (each for p in self.talk.passages for each in written_around(folder, p.folded))
        return [as_name(written) for written, _ in found]

    def effects(self, call: Call) -> Effects:
        return Effects(call.name, call.arguments, self.workspace)

    def lists(self, call: Call, folder: str) -> bool:
        """Whether `call` is an `ls` of the folder, which prints its files without their paths."""
        given = (each.operands(["ls"]) or () for each in self.effects(call).invocations)
        return any(self.workspace.locate(name) == folder for names in given for name in names)

    def _is_of_files(self, passage: Passage, word: str, at: int) -> bool:
        """Not the "tests" of "fix the tests", or of "3 tests failed"."""
        if passage.role == "system":
            return False
        if passage.role != "tool":
            return self.is_foreign(passage) or sense(word.rstrip(".!?")) in self.objects(passage)
        alone = passage.folded[max(0, at - 1) : at + len(word) + 1].strip("\r\n\t") == word
        if alone or not (call := passage.call):
            return True
        programs = {call.name, *(each.program for each in self.effects(call).invocations)}
        return not programs.isdisjoint(TOOLS["listing"])


def _with_plans_spoken(turns: Sequence[Turn]) -> Iterator[Turn]:
    """A plan that is put to the user through a tool, as the proposal and reply that it is."""
    plans: dict[str, str] = {}
    for turn in turns:
        for call in turn.calls:
            if call.name in TOOLS["proposing"] and isinstance(call.arguments, dict):
                plans[call.id] = str(call.arguments.get("plan", ""))
        if turn.role == "tool" and turn.call_id in plans:
            agreed = Passage(turn, 0, None).outcome != "denied"
            yield Turn("assistant", f"{plans[turn.call_id] or turn.text}\nShall I go ahead?")
            yield Turn("user", "Yes." if agreed else "No.")
        else:
            yield turn
