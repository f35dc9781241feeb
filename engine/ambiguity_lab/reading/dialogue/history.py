"""What the earlier turns hold for an instruction to refer to. Each fact is worked out on demand."""

import re
from collections.abc import Sequence

from ...messages import Turn
from ...spec import LIMITS
from ..lazy import lazy
from ..text.detection import detect
from ..text.phrasebook import dialogue_cues, units
from ..text.shapes import Shapes
from . import options
from .standing import Standing, asks_something, is_small_talk, standing

_ASKING = re.compile(r"[?？]\s*$")
_SHORTEST_PASSAGE = 90
_SHORTEST_DISCUSSION = 100
_LONGEST_QUESTION = 240
_LONGEST_GREETING = 80
_LONGEST_INVENTORY = _LONGEST_NOTICE = 200


def _recent(turns: Sequence[Turn]) -> list[Turn]:
    """The turns that are read: the last few, each cut to its start and its end if long."""
    half = LIMITS["turn_characters_read"] // 2
    return [
        turn._replace(text=f"{turn.text[:half]}\n{turn.text[-half:]}")
        if len(turn.text) > 2 * half + 1
        else turn
        for turn in turns[-LIMITS["turns_read"] :]
    ]


class History:
    """`known` says where the conversation stands, if the caller knows better than its words do."""

    def __init__(self, turns: Sequence[Turn], known: Standing | None = None) -> None:
        self.turns = _recent(turns) if turns else turns
        self._known = known

    @lazy
    def standing(self) -> Standing:
        return self._known or standing(self.turns)

    @property
    def awaits_answer(self) -> bool:
        """Whether the assistant's last word was a question that "yes" does not answer."""
        if self._known is None and not (self.turns and asks_something(self.turns[-1].text)):
            return False
        return self.standing.kind in ("choice", "question")

    @lazy
    def latest(self) -> Turn | None:
        """The last turn with something in it to refer to."""
        for index in reversed(range(len(self.turns))):
            turn = self.turns[index]
            if turn.attachments or not (
                _is_briefing(turn) or is_small_talk(turn.text) or self._returns_greeting(index)
            ):
                return turn
        return None

    @lazy
    def attachments(self) -> list[str]:
        return [name for turn in self.turns for name in turn.attachments]

    @lazy
    def text(self) -> str:
        return "\n".join(turn.text for turn in self.turns)

    @lazy
    def _lowered(self) -> list[str]:
        return [turn.text.lower() for turn in self.turns]

    def mention(self, word: str) -> Turn | None:
        """The last turn in which a word starts with `word`, small talk aside."""
        for turn, text in zip(reversed(self.turns), reversed(self._lowered), strict=True):
            at = text.find(word)
            while at > 0 and word.isascii() and text[at - 1].isalpha():
                at = text.find(word, at + 1)
            if at >= 0 and not is_small_talk(turn.text):
                return turn
        return None

    @lazy
    def reply(self) -> Turn | None:
        """The assistant's last turn, if the conversation has got beyond small talk."""
        replies = (turn for turn in reversed(self.turns) if turn.role == "assistant")
        return next(replies, None) if self.latest else None

    @lazy
    def handed_in(self) -> Turn | None:
        """A last turn that the user or a tool left for the instruction to work on."""
        last = self.turns[-1] if self.turns else None
        return last if last and last.role in ("user", "tool") and last is self.latest else None

    @lazy
    def material(self) -> Turn | None:
        """The last turn that holds a passage, a table, code or a file."""
        return self.handed_in or next(filter(_is_material, reversed(self.turns)), None)

    @lazy
    def substance(self) -> Turn | None:
        """The last turn, if the conversation holds more than a passing fact or two."""
        said = (turn for turn in self.turns if not _is_briefing(turn))
        is_ample = sum(map(_weight, said)) > _SHORTEST_DISCUSSION
        return self.material or self.workspace or (self.latest if is_ample else None)

    @lazy
    def supplied(self) -> Turn | None:
        """The last material that did not come from the assistant."""
        theirs = (turn for turn in reversed(self.turns) if turn.role != "assistant")
        return self.handed_in or next(filter(_is_material, theirs), None)

    @lazy
    def figures(self) -> bool:
        """Whether the conversation gives amounts, record numbers or addresses."""
        return self.latest is not None and bool(Shapes.figure.search(self.text))

    @lazy
    def workspace(self) -> Turn | None:
        """The last turn that names files or code, in which the agent can look things up."""
        return next(
            (
                t
                for t in reversed(self.turns)
                if not _is_briefing(t) and Shapes.file_or_code.search(t.text)
            ),
            None,
        )

    @lazy
    def listed(self) -> list[str]:
        """The entries of the last list that was offered."""
        if self.standing.options:
            return list(self.standing.options)
        lists = (options.listed(t.text, detect(t.text)) for t in reversed(self.turns[-4:]))
        return next(filter(None, lists), []) or self._inventory

    @lazy
    def candidates(self) -> list[str]:
        """The things that the last turn to name any puts side by side, or the one that it names."""
        for turn in reversed(self.turns[-4:]):
            if listed := options.listed(turn.text, detect(turn.text)) or self._inventory:
                return listed
            if named := options.identifiers(turn.text):
                return named[: options.MOST_OPTIONS if self.counts_several else 1]
        return []

    @lazy
    def counts_several(self) -> bool:
        """Whether the last turn says that there are several of something."""
        text = self.latest.text[:200] if self.latest else ""
        return "several" in dialogue_cues(detect(text)).found(units(text))

    @lazy
    def _inventory(self) -> list[str]:
        """The things that a short reply to the user's question joins with "and" or "or"."""
        if len(self.turns) < 2 or not _ASKING.search(self.turns[-2].text[-20:]):
            return []
        if 1 < len(lines := self.turns[-1].text.strip().splitlines()) <= options.MOST_OPTIONS:
            return (
                lines if all(0 < len(line) < 60 and line[-1] not in ".:" for line in lines) else []
            )
        reply = options.sentences(self.turns[-1].text)[:1]
        if not reply or len(reply[0]) > _LONGEST_INVENTORY or _ASKING.search(reply[0]):
            return []
        return options.listed(reply[0], detect(reply[0]), expected=True)

    def _returns_greeting(self, index: int) -> bool:
        turn = self.turns[index]
        if turn.role != "assistant" or len(turn.text) >= _LONGEST_GREETING:
            return False
        before = [earlier for earlier in self.turns[:index] if not _is_briefing(earlier)]
        return (
            index > 0
            and not options.identifiers(turn.text)
            and all(is_small_talk(earlier.text) for earlier in before)
        )


def _weight(turn: Turn) -> int:
    """How much a turn says, in characters of English."""
    return len(turn.text) * (1 if turn.text.isascii() else 2)


def _is_material(turn: Turn) -> bool:
    if turn.attachments or turn.role == "tool":
        return True
    if turn.role == "system":
        return "```" in turn.text
    is_question = _ASKING.search(turn.text[-20:])
    is_passage = _weight(turn) > (_LONGEST_QUESTION if is_question else _SHORTEST_PASSAGE)
    return (is_passage or bool(Shapes.laid_out.search(turn.text[:600]))) and not is_small_talk(
        turn.text
    )


def _is_briefing(turn: Turn) -> bool:
    """A system turn says how to behave, unless it is a short notice that names a file."""
    is_notice = len(turn.text) < _LONGEST_NOTICE and Shapes.file_or_code.search(turn.text)
    return turn.role == "system" and not is_notice
