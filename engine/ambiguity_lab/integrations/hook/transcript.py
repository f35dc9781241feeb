"""Read as little of a transcript as a verdict needs. A long session's runs to tens of megabytes."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from mmap import ACCESS_READ, mmap
from pathlib import Path

from ...messages import Turn
from ...messages.agent_logs import read_agent_log

_RECENT_LINES = 120
_RECENT_BYTES = 1_000_000
#: The last lines are read whatever their size.
_FEWEST_LINES = 12
#: How far back the user's own lines are looked for, unless all of them are wanted.
_TYPED_BYTES = 4_000_000
_TYPED_LINES = 40
_MOST_HITS = 60
_LINES_TO_REPLY = 20
#: A line that the user may have typed. It only has to rule out most of the others.
_TYPED = re.compile(rb'"(?:user"(?![^\n]{0,120}?"tool_(?:result|use_id)")|user_message"|queued_c)')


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
        self._add_typed(max(0, self._recent - _TYPED_BYTES), _TYPED_LINES)

    def __bool__(self) -> bool:
        return len(self._data) > 0

    def lacks(self, key: str, value: str) -> bool:
        """Whether recent lines carry `key`, and yet none has this `value`."""
        marked = self._data.rfind(json.dumps(key).encode(), self._recent) >= 0
        return marked and self._data.rfind(json.dumps(value).encode()) < 0

    def add_mentions(self, text: str) -> bool:
        """Read the last of the older lines that hold `text` too. False if there are more."""
        starts: list[int] = []
        for spelling in {json.dumps(text), json.dumps(text, ensure_ascii=False)}:
            needle, at = spelling[1:-1].encode(errors="replace"), 0
            while (at := self._data.find(needle, at, self._recent)) >= 0:
                starts.append(self._start_of(at))
                at = self._end_of(at)
        for start in sorted(starts)[-_MOST_HITS:]:
            # With its neighbours, a call has its result and a result its call.
            self._starts |= {start, self._end_of(start), *islice(self._lines_before(start), 1)}
        self._add_typed_among(starts[:-_MOST_HITS])
        return len(starts) <= _MOST_HITS

    def add_all_typed(self) -> bool:
        """Read all that the user typed too. False if that adds nothing."""
        count = len(self._starts)
        self._add_typed(0, None)
        return len(self._starts) > count

    def turns(self) -> list[Turn]:
        lines = (self._decoded(start) for start in sorted(self._starts))
        sessions = read_agent_log(lines, sidechain=self._sidechain)
        return [turn for session in sessions for turn in session.turns]

    def _add_typed(self, since: int, most: int | None) -> None:
        hits = [hit.start() for hit in _TYPED.finditer(self._data, since, self._recent)]
        self._add_with_prompts(map(self._start_of, hits[-2 * most :] if most else hits))

    def _add_typed_among(self, starts: Iterable[int]) -> None:
        self._add_with_prompts(s for s in starts if _TYPED.search(self._data, s, s + 1000))

    def _add_with_prompts(self, starts: Iterable[int]) -> None:
        """Read each line, and the assistant's line that it replies to."""
        for start in set(starts):
            before = islice(self._lines_before(start), _LINES_TO_REPLY)
            said = (s for s in before if self._data.find(b'"assistant"', s, self._end_of(s)) >= 0)
            self._starts |= {start, *islice(said, 1)}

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
