"""Read a request with a rule set, and merge in its answers: given by id, or as later turns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..conversation import Turn
from ..spec import LIMITS
from . import reference
from .actions import accept_answer, apply_actions
from .findings import Finding, Question, Reading
from .gaps import add_detail, close, moved, questions_of
from .rules import Rules
from .standard import options
from .standard import read as standard
from .standard.answers import is_typed_for, value_of
from .standard.dialogue import Standing, asks_something, is_small_talk
from .standard.history import History
from .standard.replies import is_evasive

#: A reply this long to a request for material is that material, whatever it says.
_SHORTEST_PASTE = 80
#: A longer turn of the assistant is work done, even if it ends on a question.
_LONGEST_QUESTION = 600


class Reader(NamedTuple):
    """A rule set, and the files that the host holds."""

    rules: Rules
    attachments: Sequence[str]

    def read(self, text: str, turns: Sequence[Turn], answers: Mapping[str, str]) -> Reading:
        if self.rules.base == "standard" and (rounds := _rounds(turns)):
            reading = self._follow(text, turns, rounds)
        else:
            reading = self._alone(text, turns)
        if answers:
            return self._answer_all(reading, text, turns, answers)
        gaps = reading.gaps
        return reading._replace(questions=tuple(questions_of(gaps))) if gaps else reading

    def _alone(self, text: str, turns: Sequence[Turn], asked: Standing | None = None) -> Reading:
        """One message, with the host's actions and less the rules that are switched off."""
        base, actions, disabled = self.rules.base, self.rules.actions, self.rules.disabled
        if base == "reference":
            reading = reference.read(text)
        else:
            reading = standard.read(text, History(turns, asked), self.attachments)
        if actions and not reading.is_answer:
            reading = apply_actions(actions, reading, turns, disabled)
        if disabled:
            kept = [finding for finding in reading.findings if finding.rule.id not in disabled]
            reading = reading._replace(findings=kept)
        return reading

    def _follow(self, text: str, turns: Sequence[Turn], rounds: int) -> Reading:
        """Read the request that opened the last rounds of questions, then each reply in turn."""
        start = len(turns) - 2 * rounds
        before = list(turns[max(0, start - LIMITS["turns_read"]) : start])
        thread = [turns[start]]
        reading = self._alone(turns[start].text, before)
        replies = [*turns[start + 2 :: 2], Turn("user", text)]
        for question, reply in zip(turns[start + 1 :: 2], replies, strict=True):
            thread.append(question)
            asked = _awaited(reading, question.text, reply.text)
            own = self._alone(reply.text, before + thread, asked)
            if (
                _answers(own, reading, asked, reply)
                and not is_small_talk(thread[0].text)
                or (own.is_answer and reading.gaps)
            ):
                reading = self._merge(reading, own, question.text, reply, before + thread)
                thread.append(reply)
                continue
            # A request that named nothing, and the question about it, give nothing to refer to.
            if asked and not asked.options and not _has_object(reading):
                own = self._alone(reply.text, before)
            else:
                before += thread
            reading, thread = own, [reply]
        return reading

    def _merge(
        self, request: Reading, own: Reading, asked: str, reply: Turn, turns: list[Turn]
    ) -> Reading:
        """`request`, with a reply to the question `asked`. Its findings move onto the reply."""
        text, gaps = reply.text, request.gaps
        merged = request._replace(
            findings=moved(request.findings, 0, len(text), text, "conversation")
        )
        settled = [f for f in own.findings if f.question or f.source == "answer"]
        if not gaps:
            return merged._replace(findings=merged.findings + settled)
        gap = next((g for g in gaps if g.question in asked), None) or next(
            (g for g in gaps if is_typed_for(g, text)), gaps[0]
        )
        choice = next((f.value for f in settled if f.rule.id == "choice.made"), "")
        if choice and gap.question not in asked and not gap.rule.id.startswith("action."):
            merged = close(merged, gap.question, choice)
        elif gap.question in asked or not own.gaps:
            merged = self._answer(
                merged, gap._replace(start=0, end=len(text)), choice or text, text, turns
            )
        for other in merged.gaps:
            if value := accept_answer(self.rules.actions, other.rule.id, text, asked=False):
                merged = close(merged, other.question, value)
        return merged

    def _answer_all(
        self, reading: Reading, text: str, turns: Sequence[Turn], answers: Mapping[str, str]
    ) -> Reading:
        """Close the gaps that `answers` fill. An answer that names a task may open new ones."""
        asked: dict[str, Question] = {}
        while new := [gap for gap in reading.gaps if gap.question not in asked]:
            for question in questions_of(new, [question.id for question in asked.values()]):
                asked[question.text] = question
                if answer := answers.get(question.id):
                    gap = next(gap for gap in new if gap.question == question.text)
                    reading = self._answer(reading, gap, answer, text, [*turns, Turn("user", text)])
        ids = {question.id for question in asked.values()}
        for name, answer in answers.items():
            if name not in ids and not is_evasive(answer):
                reading = add_detail(reading, text, name, answer)
        still_open = {gap.question for gap in reading.gaps}
        return reading._replace(questions=tuple(q for q in asked.values() if q.text in still_open))

    def _answer(
        self, reading: Reading, gap: Finding, answer: str, text: str, turns: Sequence[Turn]
    ) -> Reading:
        """`reading` with `gap` closed, if `answer` closes it."""
        value = accept_answer(self.rules.actions, gap.rule.id, answer)
        if value is None:
            value = value_of(gap, answer)
        if not value:
            return reading
        if gap.name != "target_task" or self.rules.base == "reference":
            return close(reading, gap.question, value)
        # The answer is a request in its own right, and is held to the same rules.
        task = self._alone(
            answer,
            [turn for turn in turns if turn.text != gap.question] if _has_object(reading) else (),
        )
        if any(other.name == "target_task" for other in task.gaps) or not task.language:
            return reading if task.language else close(reading, gap.question, value)
        kept = [finding for finding in reading.findings if finding.question != gap.question]
        added = moved(task.findings, gap.start, gap.end, text, "answer")
        return reading._replace(findings=kept + added, textual=task.textual)


def _rounds(turns: Sequence[Turn]) -> int:
    """How many pairs of a user's turn and the assistant's question end the conversation."""
    count = 0
    while (
        2 * (count + 1) <= min(len(turns), LIMITS["turns_read"])
        and (question := turns[-2 * count - 1]).role == "assistant"
        and (request := turns[-2 * count - 2]).role == "user"
        and len(question.text) < _LONGEST_QUESTION
        and asks_something(question.text)
        and 0 < len(request.text.strip()) <= LIMITS["instruction_characters"]
    ):
        count += 1
    return count


def _awaited(request: Reading, asked: str, reply: str) -> Standing | None:
    """The gap that the assistant's turn `asked` about, if it asked in the engine's own words."""
    for gap in request.gaps:
        if gap.question in asked:
            return Standing("choice" if gap.options else "question", gap.question, gap.options)
    if (
        request.gaps
        and len(asked) < 120
        and not is_evasive(reply)
        and not options.identifiers(asked)
        and not is_small_talk(asked)
    ):
        if History([Turn("assistant", asked)]).standing.kind != "choice":
            return Standing("question", asked)
    return None


def _answers(own: Reading, request: Reading, asked: Standing | None, reply: Turn) -> bool:
    """Whether a reply belongs to the request before it."""
    if own.is_answer or asked is None:
        return own.is_answer
    wanted = request.gaps[0].name
    is_paste = (
        wanted in ("material", "referent")
        and len(reply.text) > _SHORTEST_PASTE
        and not own.gaps
        and any(f.rule.id != "task.command" for f in own.findings if f.rule.kind == "task")
    )
    return is_paste or (
        wanted == "target_task" and _has_object(request) and not is_evasive(reply.text)
    )


def _has_object(reading: Reading) -> bool:
    """Whether a request names anything that a later turn could refer to."""
    lacks = any(
        "target_object" in kind.parameters for gap in reading.gaps for kind in gap.rule.gaps
    )
    return not lacks
