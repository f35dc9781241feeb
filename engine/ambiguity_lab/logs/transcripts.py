"""A conversation copied as text, in which each turn starts with its speaker."""

import re
from collections.abc import Iterable, Iterator

from .decoding import too_long, undecodable
from .rows import Record
from .vocabulary import LIMITS, role_of

#: "User:", "**User:**", "> User:", "[10:02] User:" and "You said:".
_LABEL = re.compile(
    r"[\s>#*]{0,20}(?:\[[\d\s:./apm-]{1,40}\]\s*)?(\w{1,20})(?: said)?\** ?[:：](?:\*\*)?",
    re.IGNORECASE,
)
#: Names that chat windows show, but that a column of roles does not hold.
_ON_SCREEN = {
    "you": "user",
    "me": "user",
    "あなた": "user",
    "ユーザ": "user",
    "gemini": "assistant",
}


def opens_with_speaker(text: str) -> bool:
    return _speaker(text.lstrip()) is not None


def is_transcript(head: str) -> bool:
    """Both sides must speak, since a list of instructions may hold a "Customer: ..." too."""
    if not opens_with_speaker(head):
        return False
    return {"user", "assistant"} <= {
        found[0] for found in map(_speaker, head.splitlines()) if found
    }


def transcript_records(lines: Iterable[str]) -> Iterator[Record]:
    """A message for each turn. A line that names no speaker continues the turn before it."""
    start, role, size = 0, "", 0
    said: list[str] = []
    for number, line in enumerate(lines, 1):
        if found := _speaker(line):
            if role:
                yield _record(start, role, said)
            (role, line), start, size, said = found, number, 0, []
        size += len(line)
        if size > LIMITS["record_characters"]:
            raise too_long()
        said.append(line.rstrip("\r\n"))
    if role:
        yield _record(start, role, said)


def _speaker(line: str) -> tuple[str, str] | None:
    """The role that a line starts with, and the rest of the line."""
    label = _LABEL.match(line)
    if label and (role := role_of(label[1]) or _ON_SCREEN.get(label[1].casefold())):
        return role, line[label.end() :]
    return None


def _record(line: int, role: str, said: list[str]) -> Record:
    text = "\n".join(said).strip()
    return Record(line, {"role": role, "content": text}, undecodable(text))
