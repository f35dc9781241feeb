"""What a brief turn of the assistant puts before the user: a choice, a price, a warning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...messages import Turn
from ..lazy import lazy
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from ..values import has_sum
from .choices import stems
from .lists import sentences

if TYPE_CHECKING:
    from .history import History

#: A longer turn speaks of too much for any one word of it to bear on the reply.
_LONGEST = 500
_NO_TURN = Turn("user", "")
_OPENING_WORDS = 6
#: A shorter stem must be a whole word. A longer one may be part of a name: the "yoga" of FlowYoga.
_SHORTEST_PART = 3


class Offer:
    """`text` is that turn, or "" if the talk does not end on one. It answers `request`."""

    def __init__(self, history: "History") -> None:
        spoken = [turn for turn in history.turns if turn.role != "tool"]
        request, reply = [_NO_TURN, _NO_TURN, *spoken][-2:]
        is_offer = reply.role == "assistant" and len(reply.text) <= _LONGEST
        self.request, self.text = (request.text, reply.text) if is_offer else ("", "")
        self.exchange = f"{self.request}\n{self.text}"
        self._history = history

    @lazy
    def _words(self) -> list[str]:
        return units(self.text)

    @lazy
    def warns(self) -> bool:
        """Whether it says that something cannot be taken back."""
        return has("en", "warning", self._words) or has("en", "consequence", self._words)

    @property
    def question(self) -> str:
        """What it asks, if "yes" is no answer to that and it gives no options."""
        standing = self._history.standing
        return standing.text if self.text and standing.kind == "question" else ""

    @lazy
    def lacks(self) -> bool:
        """Whether it asks for a detail, owns that one is missing, or leaves a place for one."""
        is_blank = Shapes.placeholder.search(self.text) is not None
        return bool(self.question) or is_blank or has("en", "missing", self._words)

    @lazy
    def is_priced(self) -> bool:
        return has_sum(self.text)

    @lazy
    def is_looked_up(self) -> bool:
        """Whether it tells what there is, and is neither a lesson nor a piece of work."""
        asked = units(self.request)
        is_made = has("en", "lesson", asked[:_OPENING_WORDS]) or has("en", "commissioning", asked)
        return bool(self.text) and not is_made

    @lazy
    def options(self) -> Sequence[str]:
        if not self.text:
            return ()
        scene = self._history.scene
        are_rivals = scene.is_list or all(map(Shapes.exact.search, scene.names))
        listed = scene.names if are_rivals and len(scene.things) > 1 else ()
        return self._history.standing.options or listed

    @lazy
    def has_rivals(self) -> bool:
        return bool(self.options) or has("en", "rivalry", self._words)

    @property
    def is_either_or(self) -> bool:
        """Whether it sets out things with prices, of which one is to be taken."""
        return len(self.options) > 1 and self.is_priced and "or" in self._words

    @property
    def has_places(self) -> bool:
        """Whether its rivals are where a thing could go, and not which thing it is."""
        return Shapes.places.search(self.text) is not None

    def singles_out(self, said: set[str]) -> bool:
        """Whether one of the stems `said` is that of a single option, or with none, stands once."""
        if not self.options:
            return any(_count(stem, self.text) == 1 for stem in said)
        details = [thing.said for thing in self._history.scene.things]
        has_details = not self._history.standing.options and len(set(details)) == len(details)
        told = details if has_details else self.options
        names = [stems(option.partition(" ")[0], "en") for option in self.options]
        is_named = any(name and name <= said and names.count(name) == 1 for name in names)
        return is_named or any(sum(bool(_count(s, text)) for text in told) == 1 for s in said)

    def entry_with(self, stem: str) -> str:
        """The one entry that holds `stem`. A word of a heading or of the request is said of all."""
        if not stem or _count(stem, self.text) != 1 or _count(stem, self.request):
            return ""
        said = next((sentence for sentence in sentences(self.text) if _count(stem, sentence)), "")
        entries = Shapes.between_entries.split(said.rpartition(": ")[2])
        entry = next((entry for entry in entries if _count(stem, entry)), "")
        return "" if has("en", "several", units(entry)) else entry


def _count(stem: str, text: str) -> int:
    if len(stem) >= _SHORTEST_PART and not stem.isdigit():
        return text.lower().count(stem)
    return sum(word.removesuffix("'s") == stem for word in units(text))
