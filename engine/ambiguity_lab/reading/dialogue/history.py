"""What the earlier turns hold for an instruction to refer to. Each fact is worked out on demand."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...messages import Turn
from ...spec import LIMITS
from ..language import Thing
from ..lazy import lazy
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from .lists import identifiers
from .offers import Offer
from .standing import NOTHING, Standing, asks_something, is_small_talk, left_by, standing
from .things import UNREAD, Scene, as_prose, scene_of

_ASKING = re.compile(r"[?？]\s*$")
_SHORTEST_PASSAGE = 90
_SHORTEST_DISCUSSION = 100
_LONGEST_QUESTION = 240
_LONGEST_GREETING = 80
_LONGEST_NOTICE = 200


#: What a system notice of open files is known as. A system turn's own words are never kept.
_FILES_IN_VIEW = Turn("tool", "the files in view")


def recent(turns: Sequence[Turn]) -> Sequence[Turn]:
    """The last few turns of the user and the assistant, with the last few results among them."""
    most = LIMITS["turns_read"]
    if len(turns) <= most:
        return turns
    kept: list[Turn] = []
    counts = {"tool": 0, "spoken": 0, "system": 0}
    for turn in reversed(turns):
        if counts["spoken"] == most:
            break
        kind = turn.role if turn.role in counts else "spoken"
        if (turn.text or turn.attachments) and counts[kind] < most:
            counts[kind] += 1
            kept.append(turn)
    return kept[::-1]


def _as_read(turn: Turn) -> Turn:
    """A result in JSON as text, and a long turn cut to its start and its end."""
    half = LIMITS["turn_characters_read"] // 2
    if turn.role == "tool" and len(turn.text) <= LIMITS["instruction_characters"]:
        turn = turn._replace(text=as_prose(turn.text))
    if len(turn.text) <= 2 * half + len(UNREAD):
        return turn
    return turn._replace(text=turn.text[:half] + UNREAD + turn.text[-half:])


class History:
    """`known` says where the conversation stands, if the caller knows better than its words do."""

    def __init__(self, turns: Sequence[Turn], known: Standing | None = None) -> None:
        self._given = turns = recent(turns)
        #: What the user, the assistant and the tools said. Nothing refers to a system prompt.
        self.turns = [
            _as_read(t) for t in turns if t.role != "system" and (t.text or t.attachments)
        ]
        self._known = known

    @lazy
    def standing(self) -> Standing:
        last = self._given[-1] if self._given else None
        if last and last.role == "system" and has("en", "summary", units(last.text[:60])):
            # A summary stands in for the turns that it replaced, but is not quoted.
            found = left_by(last.text) or NOTHING
            return found._replace(text="the plan in the summary", options=())
        return self._known or standing(self.turns)

    @property
    def awaits_answer(self) -> bool:
        """Whether the assistant's last word was a question that "yes" does not answer."""
        if self._known is None and not (self.turns and self._may_ask()):
            return False
        return self.standing.kind in ("choice", "question")

    def _may_ask(self) -> bool:
        """Whether the turns end on a question, and are not all the user's own."""
        has_other = any(turn.role != "user" for turn in self._given)
        return has_other and asks_something(self.turns[-1].text)

    @property
    def has_notice(self) -> bool:
        return bool(self._given) and self._notice is not None

    @lazy
    def _notice(self) -> Turn | None:
        """Whether the host has said that files are open: "Added cart.ts to the chat"."""
        notices = (
            t.text for t in self._given if t.role == "system" and len(t.text) < _LONGEST_NOTICE
        )
        return _FILES_IN_VIEW if any(map(Shapes.file_notice.match, notices)) else None

    @lazy
    def latest(self) -> Turn | None:
        """The last turn with something in it to refer to."""
        for index in reversed(range(len(self.turns))):
            turn = self.turns[index]
            if turn.attachments or not (is_small_talk(turn.text) or self._returns_greeting(index)):
                return turn
        return self._notice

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
        for turn, text in zip(self.turns[::-1], self._lowered[::-1], strict=True):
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
        is_ample = sum(map(_weight, self.turns)) > _SHORTEST_DISCUSSION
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
        named = (turn for turn in reversed(self.turns) if Shapes.file_or_code.search(turn.text))
        return self._notice or next(named, None)

    @lazy
    def exchanges(self) -> list[list[Turn]]:
        """Each user's turn with what followed it, the latest first, small talk aside."""
        turns = self.turns
        starts = [at for at, turn in enumerate(turns) if at == 0 or turn.role == "user"]
        found = (turns[start:end] for start, end in pairwise([*starts, len(turns)]))
        return [e for e in found if any(t.attachments or not is_small_talk(t.text) for t in e)][
            ::-1
        ]

    @lazy
    def scene(self) -> Scene:
        """What the last exchange is about."""
        return scene_of(self.exchanges[0]) if self.exchanges else Scene()

    @lazy
    def offer(self) -> Offer:
        return Offer(self)

    def exchange_with(self, word: str) -> list[Turn]:
        """The last exchange to speak of `word`."""
        turn = self.mention(word)
        return next((e for e in self.exchanges if any(t is turn for t in e)), [])

    def scene_with(self, word: str) -> Scene:
        """What that exchange is about."""
        exchange = self.exchange_with(word)
        return scene_of(exchange) if exchange else Scene()

    @lazy
    def last_list(self) -> Scene:
        """The options of the open question, or else the list of one of the last two exchanges."""
        if (options := self.standing.options) and list(options) != self.scene.names:
            return Scene(tuple(map(Thing, options)), True, True, self.scene.text)
        if self.scene.is_list or len(self.exchanges) < 2:
            return self.scene if self.scene.is_list else Scene()
        earlier = scene_of(self.exchanges[1])
        return earlier if earlier.is_list else Scene()

    @property
    def listed(self) -> list[str]:
        return self.last_list.names if self.turns else []

    def _returns_greeting(self, index: int) -> bool:
        turn = self.turns[index]
        if turn.role != "assistant" or len(turn.text) >= _LONGEST_GREETING:
            return False
        return (
            index > 0
            and not identifiers(turn.text)
            and all(is_small_talk(earlier.text) for earlier in self.turns[:index])
        )


def _weight(turn: Turn) -> int:
    """How much a turn says, in characters of English."""
    return len(turn.text) * (1 if turn.text.isascii() else 2)


def _is_material(turn: Turn) -> bool:
    if turn.attachments or turn.role == "tool":
        return True
    is_question = _ASKING.search(turn.text[-20:])
    is_passage = _weight(turn) > (_LONGEST_QUESTION if is_question else _SHORTEST_PASSAGE)
    return (is_passage or bool(Shapes.laid_out.search(turn.text[:600]))) and not is_small_talk(
        turn.text
    )
