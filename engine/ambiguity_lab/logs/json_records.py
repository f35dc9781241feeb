"""JSON Lines, and JSON documents read one item at a time so that their size does not matter."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from .conversations import is_message
from .decoding import line_records, too_long, undecodable
from .rows import Record
from .vocabulary import LIMITS, WRAPPERS, columns_for, plain

_DECODER = json.JSONDecoder(strict=False)
_TOO_DEEP = f"it is nested more than {LIMITS['json_depth']} levels deep"
_BLOCK = 1 << 18
#: White space, comments and Markdown fences.
FILLER = re.compile(r"(?:[\s\ufeff\x1a]++|(?://|#|```)[^\n]*+)*+")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(_STRING + r'|[\[\]{},]|"[^\n]*')
_OPENS_MESSAGES = re.compile(r'\[\s*\{\s*"(from|value|role|content)"')
_KEY = re.compile(rf"\s*({_STRING})\s*:\s*")


def parse(text: str, line: int = 0) -> Record:
    """One JSON value as a record."""
    try:
        value = _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        return Record(line, None, _explain(error))
    return Record(line, value, _TOO_DEEP if _too_deep(value, text) else "")


def json_line_records(text: TextIO) -> Iterator[Record]:
    for record in line_records(text):
        if not FILLER.fullmatch(record.value):
            yield record if record.problem else parse(record.value.removesuffix(","), record.line)


def json_records(text: TextIO) -> Iterator[Record]:
    """The items of a list, of a list under a key such as "data", or else the values themselves."""
    document = _Document(text)
    while first := document.peek():
        if first == "[" or (first == "{" and document.enter_wrapper()):
            yield from document.items()
            if first == "{":
                yield from document.leave_wrapper()
        else:
            yield from _unwrapped(document.value())


def _unwrapped(record: Record) -> list[Record]:
    """An object that is no record itself, and holds one list, stands for that list."""
    if isinstance(record.value, dict) and not record.problem:
        lists = [key for key, value in record.value.items() if value and isinstance(value, list)]
        wrappers = [key for key in lists if plain(key) in WRAPPERS] or lists
        others = record.value.keys() - WRAPPERS.intersection(wrappers)
        if len(wrappers) == 1 and not any(map(_marks_a_record, others)):
            items = record.value[wrappers[0]]
            if not (is_message(items[0]) and columns_for("messages", wrappers)):
                return [Record(record.line, item) for item in items]
    return [record]


def _marks_a_record(key: str) -> bool:
    return any(columns_for(purpose, [key]) for purpose in ("instruction", "messages", "role"))


def _explain(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    reason = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else ""
    reason = reason.removesuffix(" starting") or "A number is too long"
    return f"it is not valid JSON ({reason[0].lower()}{reason[1:]})"


def _too_deep(value: Any, source: str) -> bool:
    if source.count("[") + source.count("{") <= LIMITS["json_depth"]:
        return False
    level = [value]
    for _ in range(LIMITS["json_depth"]):
        level = [
            item
            for held in level
            if isinstance(held, dict | list)
            for item in (held.values() if isinstance(held, dict) else held)
            if isinstance(item, dict | list)
        ]
        if not level:
            return False
    return True


class _Document:
    """A window that slides over the text of a JSON document."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._window = ""
        self._at = 0
        self._line = 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            filler = FILLER.match(self._window, self._at)
            end = filler.end() if filler else self._at
            if end < len(self._window) - 2 or not self._read_more():  # A fence may be half read.
                self._advance(end)
                return self._window[end : end + 1]

    def items(self) -> Iterator[Record]:
        """The items of the list that starts here."""
        self._advance(self._at + 1)
        while (next_character := self.peek()) not in ("]", ""):
            if next_character == ",":
                self._advance(self._at + 1)
                continue
            record = self.value()
            yield record
            if record.problem and not self.peek():
                return
        if next_character:
            self._advance(self._at + 1)
        else:
            yield Record(self._line, None, "the file is cut short: its list is never closed")

    def enter_wrapper(self) -> bool:
        """If the object that starts here soon opens a list of records, move to that list."""
        if len(self._window) - self._at < _BLOCK // 2:
            self._read_more()
        at = self._at + 1
        while key := _KEY.match(self._window, at):
            name = plain(key[1])
            if name == "conversations" and _OPENS_MESSAGES.match(self._window, key.end()):
                break  # One ShareGPT conversation, and not a list of them.
            if name in WRAPPERS and self._window.startswith("[", key.end()):
                self._advance(key.end())
                return True
            try:
                value, at = _DECODER.raw_decode(self._window, key.end())
            except (ValueError, RecursionError):
                break
            if _marks_a_record(name) and value:
                break
            at = self._window.find(",", at, at + 80) + 1 or len(self._window)
        return False

    def leave_wrapper(self) -> Iterator[Record]:
        """Pass over the keys that follow a wrapper's list, unless they hold records too."""
        key = None
        while (next_character := self.peek()) not in ("}", ""):
            if next_character in ",:":
                self._advance(self._at + 1)
            elif next_character == "[" and isinstance(key, str) and plain(key) in WRAPPERS:
                yield from self.items()
            else:
                record = self.value()
                key = record.value
                if record.problem:
                    yield record
        self._advance(self._at + len(next_character))

    def value(self) -> Record:
        """The value that starts here. A damaged one is passed over, as far as its brackets go."""
        line = self._line
        while True:
            try:
                value, end = _DECODER.raw_decode(self._window, self._at)
            except (ValueError, RecursionError) as error:
                if self._may_be_unfinished(error) and self._read_more():
                    continue
                return self._skip_damaged(_explain(error))
            if end < len(self._window) or not self._read_more():
                break
        source = self._window[self._at : end]
        self._advance(end)
        problem = undecodable(source) or (_TOO_DEEP if _too_deep(value, source) else "")
        return Record(line, value, problem)

    def _may_be_unfinished(self, error: Exception) -> bool:
        return isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or len(self._window) - error.pos < 16
        )

    def _skip_damaged(self, problem: str) -> Record:
        line = self._line
        while (end := self._end_of_value()) is None:
            if not self._read_more():
                self._advance(len(self._window))
                return Record(line, None, f"{problem}, and nothing after it could be read")
        self._advance(end)
        if self._line > line:
            problem += f"; lines {line} to {self._line} were skipped"
        return Record(line, None, problem)

    def _end_of_value(self) -> int | None:
        depth = 0
        for token in _TOKEN.finditer(self._window, self._at):
            mark = token[0]
            if mark in ("[", "{"):
                depth += 1
            elif mark in ("]", "}") and depth:
                depth -= 1
                if not depth:
                    return token.end()
            elif mark in ("]", "}", ",") and not depth:
                return max(token.start(), self._at + 1)
        return None

    def _advance(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        """Drop what has been read and at least double the rest, which keeps the work linear."""
        unread = len(self._window) - self._at
        if unread > LIMITS["record_characters"]:
            raise too_long()
        block = self._text.read(max(_BLOCK, unread))
        if block:
            self._window, self._at = self._window[self._at :] + block, 0
        return bool(block)
