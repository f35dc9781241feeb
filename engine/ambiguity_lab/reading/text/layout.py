"""Tell the instruction from its material: code, traces and pasted text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...spec import LIMITS
from .shapes import Shapes

Span = tuple[int, int]

#: Plain text up to a mark, and what that opens or ends, if anything.
_BREAK = re.compile(
    r"""[^`"“「『«'‘\n:：]*+"""
    rf"(?:(?P<fence>```(?s:.*?)(?:```|\Z))|{Shapes.quotation.pattern}|(?P<end>\n|:(?=\s)|：)|.?)"
)
_FENCE_MARKS = re.compile(r"```(?:[\w+#-]{0,20}[ \t\r]*\n)?")
_CODE_LINE = re.compile(rf"(?:    |\t)(?![-*\d] )|\s{{0,3}}(?:{Shapes.code_line.pattern})")
_ENTRY = re.compile(r"(?:\d{1,2}[.)]|[-*•]) ")
#: How much is parsed to see what a piece does: most of the first, the opening of any other.
_FIRST_SAMPLE, _LATER_SAMPLE = 2000, 90
_LONGEST_LAST_REQUEST = 200
#: Past this many lines, only the last can be an instruction.
_MOST_LINES = 60


class Lead(NamedTuple):
    """What a stretch of prose does, as far as the layout needs to know."""

    asks: bool
    #: It speaks of material: "this", "the following", "proofread".
    points: bool
    #: It only adds to an instruction: "Keep it short", "Thanks".
    guides: bool


class _Piece(NamedTuple):
    start: int
    end: int
    is_code: bool


def is_one_piece(text: str) -> bool:
    """Whether `text` is a single line, with nothing in it to set material apart."""
    return "\n" not in text and ": " not in text and "：" not in text and "```" not in text


def split(text: str, lead_of: Callable[[Span], Lead]) -> tuple[list[Span], list[Span]]:
    """The spans of the prose and of the material in `text`."""
    if is_one_piece(text):
        return _within_limit([(0, len(text))]), []
    pieces = list(_pieces(text))
    leads: dict[_Piece, Lead] = {}

    def lead(piece: _Piece) -> Lead:
        if piece not in leads:
            sample = _FIRST_SAMPLE if piece is pieces[0] else _LATER_SAMPLE
            leads[piece] = lead_of((piece.start, min(piece.end, piece.start + sample)))
        return leads[piece]

    if len(pieces) == 1 and not pieces[0].is_code:
        prose = pieces
    elif _asks_last(text, pieces, lead):
        prose = pieces[-1:]
    else:
        prose = list(_instructions(text, pieces[:_MOST_LINES] + pieces[_MOST_LINES:][-1:], lead))
    kept = set(prose)
    material = [piece[:2] for piece in pieces if piece not in kept]
    return _within_limit([piece[:2] for piece in prose]), _joined(text, material)


def _instructions(
    text: str, pieces: list[_Piece], lead: Callable[[_Piece], Lead]
) -> Iterator[_Piece]:
    """The pieces that instruct. After a request that points at material, the rest is material."""
    asked = pointed = False
    is_list = _ENTRY.match(text, pieces[0].start) if pieces else None
    for at, piece in enumerate(pieces):
        if piece.is_code:
            continue
        if not asked and piece is pieces[-1]:  # Whatever it says, it is kept.
            yield piece
            return
        this = lead(piece)
        goes_on = this.asks and (not pointed or (is_list and _ENTRY.match(text, piece.start)))
        if asked and not goes_on and not this.guides:
            if pointed:
                return
            continue
        yield piece
        asked, pointed = asked or this.asks, pointed or this.points
        if this.points and text[piece.end - 1] in ":：":
            # "Here is my essay: ..." may still be followed by the request, on the last line.
            last = pieces[-1]
            if not asked and at + 1 < len(pieces) and not last.is_code and lead(last).asks:
                yield last
            return


def _within_limit(prose: list[Span]) -> list[Span]:
    """`prose`, with the middle of any very long line left unread."""
    half = LIMITS["line_characters_read"] // 2
    if not prose or prose[-1][1] <= 2 * half:
        return prose
    spans = []
    for start, end in prose:
        is_long = end - start > 2 * half
        spans += [(start, start + half), (end - half, end)] if is_long else [(start, end)]
    return spans


def first_prose(text: str) -> str:
    """The first stretch of `text` that is not code."""
    return next((text[p.start : p.end] for p in _pieces(text) if not p.is_code), "")


def is_empty(material: str) -> bool:
    """Whether `material` is only its own wrapping, such as a fence with nothing in it."""
    return not _FENCE_MARKS.sub("", material[:200]).strip(" \t\r\n\"'“”「」.…-`>")


def _pieces(text: str) -> Iterator[_Piece]:
    """Fences, lines of code, and prose cut at line ends and after colons."""
    start, in_code = 0, bool(_CODE_LINE.match(text, 0, 200))
    for match in _BREAK.finditer(text):
        if match.lastgroup == "fence":
            yield from _trimmed(text, start, match.start("fence"), in_code)
            yield _Piece(*match.span("fence"), True)
        elif match.lastgroup == "end" and (match["end"] == "\n" or not in_code):
            yield from _trimmed(text, start, match.end(), in_code)
        else:
            continue
        start = match.end()
        line = text[start : start + 200].partition("\n")[0] if match["end"] == "\n" else ""
        in_code = bool(line and _CODE_LINE.match(line))
    yield from _trimmed(text, start, len(text), in_code)


def _trimmed(text: str, start: int, end: int, is_code: bool) -> list[_Piece]:
    piece = text[start:end]
    if not (stripped := piece.strip()):
        return []
    start += len(piece) - len(piece.lstrip())
    return [_Piece(start, start + len(stripped), is_code or stripped[-1] in "{;")]


def _asks_last(text: str, pieces: list[_Piece], lead: Callable[[_Piece], Lead]) -> bool:
    """Whether the text is something pasted, with a request about it on the last line."""
    if len(pieces) < 2:
        return False
    first, last = pieces[0], pieces[-1]
    has_own_line = "\n" in text[pieces[-2].end : last.start]
    if (
        last.is_code
        or not has_own_line
        or last.start < 60
        or last.end - last.start > _LONGEST_LAST_REQUEST
    ):
        return False
    if not first.is_code and lead(first).asks:
        return False
    return lead(last).asks and (lead(last).points or text[first.end - 1] in ":：")


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """`spans`, with those that only white space separates made one."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
