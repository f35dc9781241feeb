"""What a brief turn of the assistant puts before the user: a choice, a price, a warning."""

from collections.abc import Sequence

from ..lazy import lazy
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from ..values import has_sum
from .choices import stems
from .lists import sentences
from .things import Scene

#: A longer turn speaks of too much for any one word of it to bear on the reply.
LONGEST_OFFER = 500
_OPENING_WORDS = 6
#: A shorter stem must be a whole word. A longer one may be part of a name: the "yoga" of FlowYoga.
_SHORTEST_PART = 3


class Offer:
    """The turn `text` answers `request`. `sides` are those of a choice that it puts outright."""

    def __init__(self, request: str, text: str, scene: Scene, sides: Sequence[str]) -> None:
        self.request, self.text, self._scene, self._sides = request, text, scene, sides
        self.exchange = f"{request}\n{text}"

    @lazy
    def _words(self) -> list[str]:
        return units(self.text)

    @property
    def warns(self) -> bool:
        """Whether it says that something cannot be taken back."""
        return has("en", "warning", self._words) or has("en", "consequence", self._words)

    @property
    def lacks(self) -> bool:
        """Whether it owns that a detail is missing."""
        return has("en", "missing", self._words)

    @property
    def is_priced(self) -> bool:
        return has_sum(self.text)

    @property
    def is_looked_up(self) -> bool:
        """Whether it tells what there is, and is neither a lesson nor a piece of work."""
        asked = units(self.request)
        is_made = has("en", "lesson", asked[:_OPENING_WORDS]) or has("en", "commissioning", asked)
        return bool(self.text) and not is_made

    @lazy
    def options(self) -> Sequence[str]:
        names = self._scene.names
        are_rivals = self._scene.is_list or all(map(Shapes.exact.search, names))
        return self._sides or (names if are_rivals and len(names) > 1 else ())

    @property
    def has_rivals(self) -> bool:
        return bool(self.options) or has("en", "rivalry", self._words)

    def singles_out(self, said: set[str]) -> bool:
        """Whether one of the stems `said` is that of a single option, or with none, stands once."""
        if not self.options:
            return any(_count(stem, self.text) == 1 for stem in said)
        details = [thing.said for thing in self._scene.things]
        told = details if not self._sides and len(set(details)) == len(details) else self.options
        names = [stems(option.split()[0], "en") for option in self.options]
        is_named = any(name and name <= said and names.count(name) == 1 for name in names)
        return is_named or any(sum(bool(_count(s, text)) for text in told) == 1 for s in said)

    def entry_with(self, stem: str) -> str:
        """The one entry that holds `stem`. A word of a heading or of the request is said of all."""
        if not stem or _count(stem, self.text) != 1 or _count(stem, self.request):
            return ""
        said = next(sentence for sentence in sentences(self.text) if _count(stem, sentence))
        entries = Shapes.between_entries.split(said.rpartition(": ")[2])
        entry = next((entry for entry in entries if _count(stem, entry)), "")
        return "" if has("en", "several", units(entry)) else entry


NO_OFFER = Offer("", "", Scene(), ())


def _count(stem: str, text: str) -> int:
    if len(stem) >= _SHORTEST_PART and not stem.isdigit():
        return text.lower().count(stem)
    return sum(word.removesuffix("'s") == stem for word in units(text))
