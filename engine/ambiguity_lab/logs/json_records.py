"""JSON Lines, and JSON documents read one item at a time so that their size does not matter."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from .conversations import is_message
from .decoding import line_records, too_long, undecodable
from .rows import Record
from .vocabulary import LIMITS, WRAPPERS, columns_for, plain

_TOO_DEEP = f"it is nested more than {LIMITS['json_depth']} levels deep"
_UNFINISHED = "it is cut short"
_BLOCK = 1 << 18
#: White space, comments and Markdown fences.
FILLER = re.compile(r"(?:[\s\ufeff\x1a]++|(?://|#|```)[^\n]*+)*+")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING}|"[^\n]*+)*+([\[{{]++|[\]}}])')
_SCALAR = re.compile(rf"{_STRING}|.[^,:\[\]{{}}\n]*+")
_CLOSED = re.compile(_STRING)
_OPENS_MESSAGES = re.compile(r'\[\s*\{\s*"(from|value|role|content)"')
_KEY = re.compile(rf"\s*({_STRING})\s*:\s*")


def parse(text: str, line: int = 0) -> Record:
    """One JSON value as a record."""
    may_be_deep = text.count("[") + text.count("{") > LIMITS["json_depth"]
    return _decode(text, line, _extent(text.strip(), 0)[1] if may_be_deep else 0)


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


def _extent(text: str, start: int) -> tuple[int | None, int]:
    """Where the value at `start` ends, if it does, and how deep it nests. It need not be valid."""
    if text[start] not in "[{":
        scalar = _SCALAR.match(text, start)
        whole = scalar and scalar.end() < len(text)
        # An open quote runs to the end of its line, which may be yet to come.
        if text[start] == '"' and not _CLOSED.match(text, start):
            whole = whole and text.find("\n", start) > 0
        return (scalar.end() if scalar and whole else None), 0
    depth = deepest = 0
    while bracket := _NEXT_BRACKET.match(text, start):
        start = bracket.end()
        depth += -1 if bracket[1] in "]}" else len(bracket[1])
        if depth > deepest:
            deepest = depth
        elif not depth:
            return start, deepest
    return None, deepest


def _decode(text: str, line: int, depth: int) -> Record:
    # Depth is measured first, because in a browser the decoder's overflow cannot be caught.
    if depth > LIMITS["json_depth"]:
        return Record(line, None, _TOO_DEEP)
    try:
        return Record(line, json.loads(text))
    except json.JSONDecodeError as error:
        reason = _reason(error)
    except ValueError:
        reason = "a number is too long"
    return Record(line, None, f"it is not valid JSON ({reason})")


def _reason(error: json.JSONDecodeError) -> str:
    if error.pos == len(error.doc):
        return _UNFINISHED
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return reason[0].lower() + reason[1:]


class _Document:
    """A window that slides over the text of a JSON document."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._window = ""
        self._at = 0
        self._line = 1
        #: The line break and spaces before the next value, if it starts a line.
        self._indent = ""

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            filler = FILLER.match(self._window, self._at)
            end = filler.end() if filler else self._at
            if end < len(self._window) - 2 or not self._read_more():  # A fence may be half read.
                if end > self._at:
                    self._indent = "".join(self._window[self._at : end].rpartition("\n")[1:])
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
            end = _extent(self._window, key.end())[0] if key.end() < len(self._window) else None
            if end is None or _marks_a_record(name):
                break
            at = end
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
        """The value that starts here. A damaged one is passed over."""
        end, depth = _extent(self._window, self._at)
        while end is None and not self._next_after_damage() and self._read_more():
            end, depth = _extent(self._window, self._at)
        source = self._window[self._at : end]
        line, value, problem = _decode(source, self._line, depth)
        if problem:
            if length := self._next_after_damage():
                source = source[:length]
                problem = parse(source).problem or problem
            if spanned := source.rstrip().count("\n"):
                problem += f"; lines {line} to {line + spanned} were skipped"
        self._advance(self._at + len(source))
        return Record(line, value, problem or undecodable(source))

    def _next_after_damage(self) -> int | None:
        """How far on the next item starts, going by its indent, if this one is broken before it."""
        if not self._indent.startswith("\n"):
            return None
        found = self._window.find(self._indent + "{", self._at)
        if found < 0:
            return None
        problem = parse(self._window[self._at : found + len(self._indent) + 1]).problem
        return None if _UNFINISHED in problem else found - self._at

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
