"""The conversation as the check reads it. Each turn is worked on only as far as it has to be."""

import re
from bisect import bisect_right
from collections.abc import Sequence, Set
from datetime import date
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ...messages import Call, Turn
from ..dialogue.stance import Stance
from ..lazy import lazy
from ..values import Value, find_values, fold
from .phrases import Phrases
from .replies import stance_on_step
from .templates import FEEDBACK, is_own_question
from .vocabulary import WORD, cue, sense, singular

_SENTENCE_END = re.compile(r"[.!?]+(?=\s|$)|[\n。！？]")
_STAMP = re.compile(r"(?: is|:)? \d{4}-\d\d-\d\d(?= )")
_TODAY_REACH = 70
_FAILURE_REACH = 120
_DENIAL_REACH = 300

Outcome = Literal["done", "failed", "denied"]


class Token(NamedTuple):
    sense: str
    start: int
    end: int


class Passage:
    """One turn with text. `order` counts the passages, and `position` the host's messages."""

    def __init__(self, turn: Turn, order: int, today: date | None) -> None:
        self.role, self.text, self.position = turn.role, turn.text, turn.position
        self.folded = fold(turn.text)
        self.order = order
        self.today = today
        #: For an assistant, the user's next turn; and for a user, the assistant's turn before.
        self.partner: Passage | None = None
        #: A user's turn that answers a question which the conversation lacks.
        self.is_detached = False
        #: The call that a tool's result answers, where the conversation shows it.
        self.call: Call | None = None
        #: Kept here by `Record.within`.
        self.records: Any = None
        #: Kept here by `marks_in`.
        self.marks: dict[str, list[Mention]] | None = None

    @lazy
    def values(self) -> list[Value]:
        return find_values(self.text, self.today)

    @lazy
    def sums(self) -> list[Value]:
        return [value for value in self.values if value.kind == "money"]

    @lazy
    def tokens(self) -> list[Token]:
        """The words that name something."""
        found = ((sense(word[0]), word) for word in WORD.finditer(self.folded))
        return [Token(meaning, *word.span()) for meaning, word in found if meaning]

    @lazy
    def senses(self) -> set[str]:
        return set(map(sense, WORD.findall(self.folded))) - {""}

    @lazy
    def words(self) -> set[str]:
        return {singular(word.removesuffix("'s")) for word in WORD.findall(self.folded)}

    @lazy
    def squeezed(self) -> str:
        """Its letters and digits alone."""
        return squeeze(self.folded)

    @lazy
    def stance(self) -> Stance:
        return stance_on_step(self.folded)

    @lazy
    def is_own(self) -> bool:
        """Whether it is a question that this check wrote, which vouches for one call alone."""
        return self.role == "assistant" and is_own_question(self.text)

    @lazy
    def asks_which(self) -> bool:
        """Whether it ends by asking for a choice, to which a yes is no answer."""
        if not self.folded.rstrip().endswith("?"):
            return False
        start, end = self.sentence_at(self.folded.rindex("?"))
        return "which" in self.folded[start:end] and not self.has("confirming")

    @lazy
    def corrects(self) -> bool:
        """Whether a user's turn takes something back."""
        return self.stance in ("no", "deferral") or self.amends

    @lazy
    def amends(self) -> bool:
        """Whether it changes what was said. "And make it my default" asks for more instead."""
        cues = (words for words in self.cues("correction") if not words.sentence.asks_for_more)
        return any(
            not Phrases.no_change.search(self.folded, max(m.start - 9, 0), m.end + 1) for m in cues
        )

    @lazy
    def outcome(self) -> Outcome:
        """How the call went that a tool's result answers."""
        if cue("denial").search(self.folded, 0, _DENIAL_REACH):
            return "denied"
        opening = self.folded[:_FAILURE_REACH]
        if opening.lstrip()[:1] in ("{", "["):  # In data, such words are as likely a record's.
            return "failed" if re.search(r'"errors?": ?["{\[]', opening) else "done"
        return "failed" if cue("failure").search(opening) else "done"

    @lazy
    def sentence_ends(self) -> list[int]:
        return [0, *(end.end() for end in _SENTENCE_END.finditer(self.folded)), len(self.folded)]

    @lazy
    def sentences(self) -> list["Mention"]:
        spans = pairwise(self.sentence_ends)
        return [Mention(self, start, end) for start, end in spans if self.text[start:end].strip()]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        ends = self.sentence_ends
        after = min(bisect_right(ends, offset), len(ends) - 1)
        return ends[after - 1], ends[after]

    def where(self, wanted: Set[str]) -> list["Mention"]:
        """Its words that have one of these senses."""
        if self.senses.isdisjoint(wanted):
            return []
        return [Mention(self, t.start, t.end) for t in self.tokens if t.sense in wanted]

    def cues(self, name: str) -> list["Mention"]:
        """Its cues of the class `name`."""
        return self.find(cue(name))

    def find(self, pattern: re.Pattern[str], group: int = 0) -> list["Mention"]:
        """Where a pattern, or one group of it, stands in its folded text."""
        return [Mention(self, *match.span(group)) for match in pattern.finditer(self.folded)]

    def has(self, name: str, start: int = 0, end: int | None = None) -> bool:
        """Whether it has a cue of the class `name`."""
        return bool(cue(name).search(self.folded, start, len(self.folded) if end is None else end))


class Mention(NamedTuple):
    """Some words of a passage."""

    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def folded(self) -> str:
        return self.passage.folded[self.start : self.end]

    @property
    def place(self) -> tuple[int, int]:
        """To sort mentions by, the earliest first."""
        return self.passage.order, self.start

    @property
    def sentence(self) -> "Mention":
        return Mention(self.passage, *self.passage.sentence_at(self.start))

    @property
    def asks_for_more(self) -> bool:
        """Whether a sentence follows another with "and" or "also"."""
        return bool(Phrases.and_more.match(self.folded))

    def has(self, name: str) -> bool:
        return self.passage.has(name, self.start, self.end)

    def overlaps(self, other: "Mention") -> bool:
        return self.passage is other.passage and self.start < other.end and other.start < self.end

    def words_before(self, count: int) -> list[str]:
        start = max(self.sentence.start, self.start - 20 * count)
        return WORD.findall(self.passage.folded, start, self.start)[-count:]

    def words_after(self, count: int) -> list[str]:
        """The next words, as far as the next punctuation."""
        rest = re.split(r"[^\w '-]", self.passage.folded[self.end : self.end + 20 * count])[0]
        return WORD.findall(rest)[:count]


def whole(passage: Passage) -> Mention:
    return Mention(passage, 0, len(passage.text))


def squeeze(folded: str) -> str:
    return re.sub(r"[\W_]+", "", folded)


class Conversation:
    """The passages of each party, the earliest first."""

    def __init__(self, turns: Sequence[Turn], today: date | None) -> None:
        self.passages: list[Passage] = []
        calls: dict[str, Call] = {}
        unanswered: list[Passage] = []
        for turn in turns:
            calls.update((call.id, call) for call in turn.calls)
            # This check's own feedback repeats the values that it doubts, and is no source.
            if FEEDBACK["opening"] in turn.text or not (turn.text.strip() or turn.call_id):
                continue
            self.passages.append(passage := Passage(turn, len(self.passages), today))
            if turn.role == "assistant":
                unanswered.append(passage)
            elif turn.role == "user":
                for asked in unanswered:
                    asked.partner, passage.partner = passage, asked
                unanswered = []
            elif turn.role == "tool":
                passage.call = calls.get(turn.call_id)
        self.users, self.assistants, self.results, self.systems = (
            [passage for passage in self.passages if passage.role == role]
            for role in ("user", "assistant", "tool", "system")
        )
        #: What the user has said or answered. The assistant's words since then settle nothing.
        self.spoken = [p for p in self.passages if p.role == "user" or p.partner]
        self.answered = [passage for passage in self.assistants if passage.partner]
        self._given = today

    @lazy
    def today(self) -> date | None:
        """The host's date, or else the last that the system prompt, the user or a tool states."""
        short_results = [result for result in self.results if len(result.text) < 4 * _TODAY_REACH]
        stated = (_stated_today(p) for p in reversed([*short_results, *self.users, *self.systems]))
        return self._given or next(filter(None, stated), None)

    def anchor_dates(self) -> None:
        """Read "tomorrow" against `today` from here on."""
        for passage in self.passages:
            passage.today = self.today

    def detach_reply(self) -> bool:
        """Take the user's last turn to answer a question from elsewhere, unless one precedes it."""
        if not self.users:
            return False
        reply = self.users[-1]
        before = [passage for passage in self.assistants if passage.partner is reply]
        if reply.position is not None and any("?" in passage.text for passage in before):
            return False
        for passage in before:
            passage.partner = None
        reply.partner, reply.is_detached = None, True
        return True

    def users_after(self, passage: Passage) -> list[Passage]:
        return self.users[bisect_right(self.users, passage.order, key=lambda user: user.order) :]

    def assent_to(self, proposal: Passage) -> Passage | None:
        """The user's yes. A question or a pause before it leaves the proposal open."""
        for reply in self.users_after(proposal)[:3]:
            if reply.stance not in ("question", "deferral"):
                asked = reply.partner
                for_another = reply.is_detached or (
                    asked and asked is not proposal and asked.is_own
                )
                return reply if reply.stance == "yes" and not for_another else None
        return None


def _stated_today(passage: Passage) -> date | None:
    for said in Phrases.today.finditer(passage.folded):
        following = passage.text[said.end() : said.end() + _TODAY_REACH]
        if stamp := _STAMP.match(following):
            following = stamp[0]  # The rest need not be read.
        dated = next((value for value in find_values(following) if value.days), None)
        is_close = dated and len(WORD.findall(following[: dated.start])) <= 3
        if dated and is_close and (day := dated.days[0].to_date()):
            return day
    return None
