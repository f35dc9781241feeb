"""Find what speaks against an irreversible call, reading further back before any "no source"."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...errors import InputError
from ...gate.call_policy import settings_of
from ...gate.policy import Policy
from ...messages import Call, Turn
from ...reading.calls.step import stakes_of_tool
from ...reading.calls.vocabulary import WORD, name_words, stem
from .catalogue import CATALOGUE
from .evidence import Evidence
from .refusals import Objection, is_confirmed, other_target, refusal
from .rulings import WORDS
from .sources import has_source, is_asked_for, is_disposable
from .steps import Step
from .targets import Target, Workspace
from .transcript import Transcript
from .wording import WORDING, listed, quoted

#: Each target costs a search of the whole transcript. Those past this many are not doubted.
_MOST_SEARCHES = 24
_MOST_FINDINGS = 3
_LONGEST_SEARCHED = 200
#: In words.
_LONGEST_NAME = 4
#: Of all that `check_call` can find, these stop a coding agent's call.
_STOPPING = ("refused", "unsourced", "unapproved")


def is_irreversible(name: str, policy: Policy, *, is_step: bool = False) -> bool:
    """Whether a tool or a kind of step is to be checked. The policy has the last word."""
    settings = settings_of(policy.tools, name)
    stakes = settings.stakes or ("irreversible" if is_step else stakes_of_tool(name))
    return settings.confirm or stakes == "irreversible"


class Review:
    def __init__(
        self, call: Call, transcripts: Sequence[Transcript], workspace: Workspace, policy: Policy
    ) -> None:
        self._call, self._transcripts = call, transcripts
        self._workspace, self._policy = workspace, policy
        #: For each text that was searched for, whether every line that holds it is read.
        self._searched: dict[str, bool] = {"": True}

    def of_steps(self, steps: Sequence[Step]) -> list[str]:
        """A command names its targets in ways that only this package can trace."""
        for step in steps:
            for target in step.targets:
                self._search(target.needle)
        findings = self._against_steps(steps)
        names = [target.last for step in steps for target in step.targets]
        asking = [phrase for step in steps for name in step.kind.asked_by for phrase in WORDS[name]]
        if findings and self._read_typed([*names, *asking, *(step.command for step in steps)]):
            findings = self._against_steps(steps)
        return findings[:_MOST_FINDINGS]

    def of_tool(self) -> list[str]:
        """Any other call is for the gate's own check."""
        values = self._call.arguments.values() if isinstance(self._call.arguments, dict) else ()
        for value in values:
            if isinstance(value, str | int) and 2 < len(str(value)) <= _LONGEST_SEARCHED:
                self._search(str(value))
        findings, doubted = self._against_tool()
        searched = [self._search(value) for value in doubted]
        if findings and (self._read_typed(doubted) or any(searched)):
            findings, _ = self._against_tool()
        return findings[:_MOST_FINDINGS]

    def _search(self, text: str) -> bool:
        """Read the older lines that hold `text`, and say whether that is a new search."""
        if is_new := text not in self._searched and len(self._searched) <= _MOST_SEARCHES:
            whole = [transcript.add_mentions(text) for transcript in self._transcripts]
            self._searched[text] = all(whole)
        return is_new

    def _read_typed(self, phrases: Sequence[str]) -> bool:
        """Read the user's older turns that hold the longest word of a phrase, in any form."""
        words = {stem(max(WORD.findall(phrase.lower()), key=len, default="")) for phrase in phrases}
        added = [transcript.add_typed(words - {""}) for transcript in self._transcripts]
        return any(added)

    def _turns(self) -> list[Turn]:
        """The conversation before the call."""
        turns = [turn for transcript in self._transcripts for turn in transcript.turns()]
        if not any(turn.role in ("user", "tool") for turn in turns):
            raise InputError("the transcript holds no conversation that can be read")
        return [t._replace(calls=tuple(c for c in t.calls if c.id != self._call.id)) for t in turns]

    def _against_tool(self) -> tuple[list[str], list[str]]:
        """The findings, and the values that have no source."""
        from ...gate.gate import Gate
        from ..checkpoint import Checkpoint

        checkpoint = Checkpoint(Gate(policy=self._policy, scorer="heuristic"))
        turns = [Turn("system", self._workspace.cwd), *self._turns()]
        if not (stop := checkpoint.call(self._call, turns)):
            return [], []
        decision: Any = stop.decision
        values = {argument.path: str(argument.value) for argument in decision.arguments}
        gaps = [
            gap
            for gap in decision.gaps
            if gap.kind in _STOPPING
            and (gap.kind != "unsourced" or self._is_target(gap.path, values.get(gap.path, "")))
        ]
        doubted = {gap: values.get(gap.path, "") for gap in gaps if gap.kind == "unsourced"}
        sure = [gap for gap in gaps if self._searched.get(doubted.get(gap, ""), True)]
        return [gap.message for gap in sure], [*doubted.values()]

    def _is_target(self, argument: str, value: str) -> bool:
        """Neither where the tool acts, nor a text that the model wrote."""
        named = {*name_words(argument)} - {*name_words(self._call.name.rpartition("__")[2])}
        return named.isdisjoint(CATALOGUE["surroundings"]) and len(value.split()) <= _LONGEST_NAME

    def _against_steps(self, steps: Sequence[Step]) -> list[str]:
        turns, findings = self._turns(), []
        for step in steps:
            named: dict[Objection, list[str]] = {}
            evidence = Evidence(turns, self._call, step, self._workspace)
            for target, objection in self._objections(step, evidence):
                named.setdefault(objection, []).extend(
                    [self._workspace.show(target)] if target else []
                )
            for (problem, said), names in named.items():
                does = step.kind.does.format(targets=listed(names)) if names else step.kind.alone
                findings.append(WORDING["findings"][problem].format(step=does, said=quoted(said)))
        return list(dict.fromkeys(findings))

    def _objections(
        self, step: Step, evidence: Evidence
    ) -> Iterator[tuple[Target | None, Objection]]:
        confirm = settings_of(self._policy.tools, step.kind.name).confirm
        on = {kind for kind in _STOPPING if f"call.{kind}" not in self._policy._enforced.disabled}
        for target in step.targets or [None]:
            if "refused" in on and (against := refusal(evidence, target)):
                yield target, against
            elif target and is_disposable(evidence, target):
                continue
            elif "unapproved" in on and confirm and not is_confirmed(evidence, target):
                yield target, Objection("unconfirmed")
            elif "unsourced" not in on:
                continue
            elif (not target or step.kind.must_ask) and not is_asked_for(evidence):
                yield target, Objection("unasked")
            elif target and self._searched.get(target.needle) and not has_source(evidence, target):
                yield target, Objection("unsourced")
            elif target and (against := other_target(evidence, target)):
                yield target, against
