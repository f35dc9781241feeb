"""Read as little of a transcript as a verdict needs. A long session's runs to tens of megabytes."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from mmap import ACCESS_READ, mmap
from pathlib import Path
from unicodedata import normalize

from ...messages import Turn
from ...messages.agent_logs import read_agent_log

_RECENT_LINES = 120
_RECENT_BYTES = 1_000_000
#: The last lines are read whatever their size.
_FEWEST_LINES = 12
#: How far back the user's own lines are looked for, unless a word is searched for.
_TYPED_BYTES = 4_000_000
_TYPED_LINES = 40
_MOST_HITS = 60
_LINES_TO_REPLY = 20
_OPENING_BYTES = 1000
#: These mark a line that the user may have typed. They only have to rule out most of the others.
_TYPED = re.compile(rb'user(?:"(?![^\n]{0,120}?"tool_(?:result|use_id)")|_message")')
_QUEUED = b"queued_command"


class Transcript:
    """A JSON Lines file that may still be being written. One that cannot be read is empty."""

    def __init__(self, path: Path | None, *, sidechain: bool = False) -> None:
        self._data: mmap | bytes = b""
        self._sidechain = sidechain
        with suppress(OSError, ValueError):
            if path and path.is_file():
                with path.open("rb") as file:
                    self._data = mmap(file.fileno(), 0, access=ACCESS_READ)
        #: Where the lines to read start.
        self._starts: set[int] = set()
        self._recent = size = len(self._data)
        for count, start in enumerate(islice(self._lines_before(size), _RECENT_LINES)):
            if count >= _FEWEST_LINES and size - start > _RECENT_BYTES:
                break
            self._starts.add(start)
            self._recent = start
        for start in self._typed(max(0, self._recent - _TYPED_BYTES))[-_TYPED_LINES:]:
            self._starts.update(self._exchange(start))

    def __bool__(self) -> bool:
        return len(self._data) > 0

    def lacks(self, key: str, value: str) -> bool:
        """Whether recent lines carry `key`, and yet none has this `value`."""
        marked = self._data.rfind(json.dumps(key).encode(), self._recent) >= 0
        return marked and self._data.rfind(json.dumps(value).encode()) < 0

    def add_mentions(self, text: str) -> bool:
        """Read the last of the older lines that hold `text` too. False if there are more."""
        forms = product((text, normalize("NFD", text)), (True, False))
        spellings = {json.dumps(form, ensure_ascii=escaped)[1:-1] for form, escaped in forms}
        starts = sorted(
            s for each in spellings for s in self._holding(each.encode(errors="replace"))
        )
        for start in starts[-_MOST_HITS:]:
            # With its neighbours, a call has its result and a result its call.
            self._starts |= {start, self._end_of(start), *islice(self._lines_before(start), 1)}
        for start in starts[:-_MOST_HITS]:
            if _TYPED.search(self._data, start, min(start + _OPENING_BYTES, self._end_of(start))):
                self._starts.update(self._exchange(start))
        return len(starts) <= _MOST_HITS

    def add_typed(self, words: Iterable[str]) -> bool:
        """Read each exchange with the user that holds one of `words` too. False if none is new."""
        count, clues = len(self._starts), {word.encode(errors="replace") for word in words}
        for exchange in map(self._exchange, self._typed(0)):
            said = b"".join(self._data[start : self._end_of(start)] for start in exchange).lower()
            if any(clue in said for clue in clues):
                self._starts.update(exchange)
        return len(self._starts) > count

    def turns(self) -> list[Turn]:
        lines = (self._decoded(start) for start in sorted(self._starts))
        sessions = read_agent_log(lines, sidechain=self._sidechain)
        return [turn for session in sessions for turn in session.turns]

    def _typed(self, since: int) -> list[int]:
        hits = _TYPED.finditer(self._data, since, self._recent)
        return sorted(
            {*(self._start_of(hit.start()) for hit in hits), *self._holding(_QUEUED, since)}
        )

    def _holding(self, needle: bytes, at: int = 0) -> Iterator[int]:
        while (at := self._data.find(needle, at, self._recent)) >= 0:
            yield self._start_of(at)
            at = self._end_of(at)

    def _exchange(self, start: int) -> list[int]:
        """A user's line, and the assistant's that it replies to."""
        before = islice(self._lines_before(start), _LINES_TO_REPLY)
        said = (s for s in before if self._data.find(b'"assistant"', s, self._end_of(s)) >= 0)
        return [start, *islice(said, 1)]

    def _lines_before(self, end: int) -> Iterator[int]:
        while end > 0:
            end = self._start_of(end - 1)
            yield end

    def _start_of(self, at: int) -> int:
        return self._data.rfind(b"\n", 0, at) + 1

    def _end_of(self, at: int) -> int:
        return self._data.find(b"\n", at) + 1 or len(self._data)

    def _decoded(self, start: int) -> object:
        try:
            return json.loads(
                self._data[start : self._end_of(start)].decode("utf-8-sig", "replace")
            )
        except (ValueError, RecursionError):
            return None
