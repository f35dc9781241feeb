"""Turns to rows: put each conversation in order, and give each user turn those before it."""

import re
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

from ..errors import InputError
from ..messages import Call, Turn
from ..messages.dialogue import spoken
from ..spec import LIMITS as READ
from .rows import BadRow, Item, Row, Said
from .vocabulary import LIMITS

_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*(?:([ap])\.?m\b)?|$")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()


def moment(cell: object, day_first: bool = True) -> float | None:
    """A time as a number to sort by, or None if it is no time."""
    text = str(cell).strip()
    with suppress(ValueError):
        return float(text if text[:1].isdigit() else "")
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    text = text[:60].lower()
    hour, minute, second, half = (clock := next(_CLOCK.finditer(text))).groups("0")
    seconds = (int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "p")) * 3600
    numbers = [*map(int, re.findall(r"\d+", text.replace(clock[0], "")))][:3]
    if named := [number for number, month in enumerate(_MONTHS, 1) if month in text]:
        numbers, day_first = [*numbers[:1], named[0], *numbers[1:2]], True
    with suppress(ValueError, OverflowError):
        a, b, c = numbers or [1, 1, 1] * bool(clock[0])
        year, month, day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
        date = datetime(year + 2000 * (year < 100), month, day, tzinfo=UTC)
        return date.timestamp() + seconds + int(minute) * 60 + float(second)
    return None


def in_order(items: Iterator[Item]) -> Iterator[Item]:
    """Messages by their time, many at once. 3/4/2026 is read whichever way fits them all."""
    while window := list(islice(items, LIMITS["messages_sorted"])):
        said = [item for item in window if isinstance(item, Said)]
        readings = [[moment(item.time, first) for item in said] for first in (True, False)]
        unread = min(times.count(None) for times in readings)
        one, *other = [_sorted(said, times) for times in readings if times.count(None) == unread]
        if other and other != [one]:
            advice = "Write them as 2026-04-03, or choose no time column (--time-column none)"
            raise InputError(f"cannot tell if its dates put the day or the month first. {advice}.")
        if len(window) == LIMITS["messages_sorted"] and one != said:
            raise InputError("it has too many messages to put in order. Sort it by time first.")
        ordered = iter(one)
        yield from (next(ordered) if isinstance(item, Said) else item for item in window)


def _sorted(said: list[Said], times: list[float | None]) -> list[Said]:
    """Each conversation keeps its places in the file. Ties go the way that the file runs."""
    threads: dict[object, list[tuple[float, Said]]] = {}
    rising = 0
    for item, time in zip(said, times, strict=True):
        thread = threads.setdefault(item.row.thread, [])
        before = thread[-1][0] if thread else time or 0
        thread.append((before if time is None else time, item))
        rising += (thread[-1][0] > before) - (thread[-1][0] < before)
    for thread in threads.values():  # The last first, since they are taken from the end.
        thread[:] = sorted(thread[:: -1 if rising < 0 else 1], key=lambda timed: timed[0])[::-1]
    return [threads[item.row.thread].pop()[1] for item in said]


class History:
    """A conversation so far: its last turns, and its system turn."""

    def __init__(self, turns: Iterable[Turn] = ()) -> None:
        self._system: list[Turn] = []
        self._turns: deque[Turn] = deque(maxlen=LIMITS["turns_kept"])
        self.length = 0
        for turn in turns:
            self.add(turn)

    def add(self, turn: Turn) -> None:
        if (said := bool(turn.attachments or turn.text.strip())) or turn.calls:
            self._system = self._system or [turn] * (turn.role == "system")
            self._turns.append(turn)
            self.length += said

    def recent(self) -> tuple[Turn, ...]:
        """As much as the rules for instructions read, and one more turn, which they may drop."""
        turns = [*islice(reversed(self._turns), most := READ["turns_read"] + 1)][::-1]
        if any(turn.role == "tool" or turn.calls for turn in turns):
            turns = spoken([*self._turns])[-most:]
        return (*[turn for turn in self._system if turn[:3] not in [t[:3] for t in turns]], *turns)

    def with_call(self, row: Row, call: Call) -> Row:
        turns = (*[turn for turn in self._system if turn not in self._turns], *self._turns)
        text = next((turn.text for turn in reversed(turns) if turn.role == "user"), "")
        return row._replace(text=text, context=turns, call=call)


def rows(items: Iterator[Item]) -> Iterator[Row | BadRow]:
    histories: OrderedDict[object, History] = OrderedDict()
    for item in items:
        if not isinstance(item, Said):
            yield item
            continue
        row, turn, _, judged = item
        key = row.file, row.thread
        history = histories[key] = histories.pop(key) if key in histories else History()
        if isinstance(row.thread, int):  # A whole conversation in one record ends with it.
            histories.pop((row.file, row.thread - 1), None)
        if len(histories) > LIMITS["open_conversations"]:
            histories.popitem(last=False)
        row = row._replace(turn=history.length + 1)
        if judged and turn.role == "user":
            yield row.saying(turn)._replace(context=history.recent())
        yield from [history.with_call(row, call) for call in turn.calls if judged]
        history.add(turn)
