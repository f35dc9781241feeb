"""JSON Lines, and JSON documents read one item at a time so that their size does not matter."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TextIO

from ..messages.plain import MOST_DEPTH, nests_too_deep
from .decoding import check_length, line_records, undecodable
from .rows import Record
from .vocabulary import DATA, columns_for, plain

_BLOCK = 1 << 18
_WRAPPERS = frozenset(DATA["wrappers"])
#: White space, commas, comments and Markdown fences.
FILLER = re.compile(r"(?:[\s,\ufeff\x1a]++|(?://|#|```)[^\n]*+)*+")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|\n[ \t]*+(?={{)|[][{{}},]")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}
_LIST = re.compile(r'"([\w -]+)"\s*:\s*(?=\[(?!\s*\{\s*"(?:from|value|role|content)"))')
_DECODER = json.JSONDecoder()


def parse(text: str, line: int = 0) -> Record:
    """One JSON value as a record."""
    if nests_too_deep(text):
        return Record(line, None, f"it is nested more than {MOST_DEPTH} levels deep")
    try:
        return Record(line, json.loads(text))
    except json.JSONDecodeError as error:
        reason = error.msg[0].lower() + re.sub("( starting)? at$", "", error.msg[1:])
        reason = "it is cut short" if error.pos == len(text) else reason
    except ValueError:
        reason = "a number is too long"
    return Record(line, None, f"it is not valid JSON ({reason})")


def json_line_records(text: TextIO) -> Iterator[Record]:
    for record in line_records(text):
        if not FILLER.fullmatch(record.value):
            yield record if record.problem else parse(record.value.removesuffix(","), record.line)


def json_records(text: TextIO) -> Iterator[Record]:
    """The items of a list, of a list under a key such as "data", or else the values themselves."""
    document = _Document(text)
    if document.peek() == "{" and document.enter_wrapper():
        yield from document.items()
        document.reopen_wrapper()
        rest = document.value()
        lists = [v for key, v in (rest.value or {}).items() if plain(key) in _WRAPPERS]
        yield from [Record(rest.line, item) for v in lists if isinstance(v, list) for item in v]
        yield from [rest] if rest.problem else []
    while first := document.peek():
        yield from document.items() if first == "[" else _unwrapped(document.value())


def _unwrapped(record: Record) -> list[Record]:
    """An object that is no record itself, and holds one list, stands for that list."""
    if isinstance(record.value, dict) and not record.problem:
        lists = [key for key, value in record.value.items() if value and isinstance(value, list)]
        wrappers = [key for key in lists if plain(key) in _WRAPPERS] or lists
        others = record.value.keys() - _WRAPPERS.intersection(wrappers)
        if len(wrappers) == 1 and not any(map(_marks_a_record, others)):
            first = items[0] if isinstance((items := record.value[wrappers[0]])[0], dict) else {}
            if not (columns_for("messages", wrappers) and {"from", "role", "sender"} & {*first}):
                return [Record(record.line, item) for item in items]
    return [record]


def _marks_a_record(key: str) -> bool:
    return any(columns_for(p, [key]) for p in ("instruction", "messages", "role", "requester"))


class _Document:
    """A window that slides over the text of a JSON document."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._window, self._at, self._line = "", 0, 1
        self._deep = False
        #: The line break and spaces before the next value, if it starts a line.
        self._indent = ""

    def peek(self) -> str:
        """The next character that is not filler, or "" at the end."""
        while True:
            end = filler.end() if (filler := FILLER.match(self._window, self._at)) else self._at
            if end < len(self._window) - 2 or not self._read_more():  # A fence may be half read.
                if end > self._at:
                    self._indent = "".join(re.findall(r"\n[ \t]*\Z", self._window[self._at : end]))
                self._advance(end)
                return self._window[end : end + 1]

    def items(self) -> Iterator[Record]:
        """The items of the list that starts here."""
        self._advance(self._at + 1)
        problem = ""
        while (first := self.peek()) not in ("]", ""):
            *_, problem = record = self.value()
            yield record
        self._advance(self._at + len(first))
        if not (first or problem):
            yield Record(self._line, None, "the file is cut short: its list is never closed")

    def enter_wrapper(self) -> bool:
        """If the object that starts here soon opens a list of records, move to that list."""
        keys = (key for key in _LIST.finditer(self._window, self._at) if plain(key[1]) in _WRAPPERS)
        for key in islice(keys, 5):
            before = parse(self._window[self._at : key.start()] + '"":0}').value
            if before and not any(map(_marks_a_record, before)):
                self._advance(key.end())
                return True
        return False

    def reopen_wrapper(self) -> None:
        """Make an object of the keys that follow a wrapper's list."""
        self._window, self._at = "{" + ((self.peek() and self._window[self._at :]) or "}"), 0

    def value(self) -> Record:
        """The value that starts here. A damaged one is passed over."""
        record, end = self._decode()
        while end is None and self._read_more():
            record, end = self._decode()
        source = self._window[self._at : end]
        line, value, problem = record or parse(source, self._line)
        if problem and (spanned := source.rstrip().count("\n")):
            problem += f"; lines {line} to {line + spanned} were skipped"
        self._advance(self._at + len(source))
        return Record(line, value, problem or undecodable(source))

    def _decode(self) -> tuple[Record | None, int | None]:
        """The value if it is whole and sound, and where it ends if it does so in the window."""
        with suppress(ValueError):
            if not self._deep:
                value, end = _DECODER.raw_decode(self._window, self._at)
                if end < len(self._window) - 2:  # A number may go on.
                    return Record(self._line, value), end
        depth = 0
        for token in _TOKEN.finditer(self._window, self._at):
            depth += _DEPTH.get(token[0], 0)
            ends = depth < 0 or (depth == 0 and token[0] == ",")
            if token[0] == self._indent:  # The next item, unless it is a part of this.
                ends = "cut short" not in parse(self._window[self._at : token.end() + 1]).problem
            if ends or (depth == 0 and token[0] in "]}"):
                return None, max(token.start() if ends else token.end(), self._at + 1)
        return None, None

    def _advance(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        """Drop what has been read and at least double the rest, which keeps the work linear."""
        check_length(unread := len(self._window) - self._at)
        if block := self._text.read(max(_BLOCK, unread)):
            self._window, self._at = self._window[self._at :] + block, 0
            self._deep = nests_too_deep(self._window)
        return bool(block)
