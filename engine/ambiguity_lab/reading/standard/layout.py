"""Tell the instruction from its material: code, traces and pasted text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

Span = tuple[int, int]

QUOTED = re.compile(
    r"""`[^`\n]{1,500}`|"[^"]{1,2000}"|“[^“”]+”|「[^「」]+」|『[^『』]+』|«[^«»]+»"""
    r"""|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}['’](?!\w)"""
)
_BREAK = re.compile(rf"(?P<fence>```(?s:.*?)(?:```|\Z))|{QUOTED.pattern}|(?P<end>\n|:(?=\s)|：)")
_FENCE_MARKS = re.compile(r"```(?:[\w+#-]{0,20}[ \t\r]*\n)?")
_CODE_LINE = re.compile(
    r"(?:    |\t)(?![-*\d] )|\s{0,3}(?:[|>$}{]\s|[}{\[]\s*$|\[?\{\s*\"|</?\w+[ >].*>\s*$|#include|//|Traceback \("
    r"|File \"|at [\w.$<>]+ ?\(|(?:def|class|function|const|let|var|fn|func) \w+ ?[(=:{]|SELECT "
    r"|import [\w.]+;?\s*$|from [\w.]+ import |[\w.]*(?:Error|Exception):|npm ERR|error(?:\[\w+\])?:"
    r"|\[?\d{4}-\d\d-\d\d[ T]\d|\|.*\|)"
)
_ENTRY = re.compile(r"(?:\d{1,2}[.)]|[-*•]) ")
_LEAD_SAMPLE = 600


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


def split(text: str, lead_of: Callable[[str], Lead]) -> tuple[list[Span], list[Span]]:
    """The spans of the prose and of the material in `text`."""
    if "\n" not in text and ": " not in text and "：" not in text and "```" not in text:
        return [(0, len(text))], []
    pieces = list(_pieces(text))

    def lead(piece: _Piece) -> Lead:
        return lead_of(text[piece.start : min(piece.end, piece.start + _LEAD_SAMPLE)])

    first = len(pieces) - 1 if _asks_last(text, pieces, lead) else 0
    prose: list[Span] = []
    material = [piece[:2] for piece in pieces[:first]]
    asked = handed_over = closed = False
    for piece in pieces[first:]:
        if piece.is_code or (closed and (asked or piece is not pieces[-1])):
            material.append(piece[:2])
            continue
        this = lead(piece)
        if (
            _ENTRY.match(text, piece.start)
            and this.asks
            and (not prose or _ENTRY.match(text, prose[0][0]))
        ):
            handed_over = False  # A list of requests goes on.
        if not (this.guides or (this.asks and not (asked and handed_over)) or not asked) or (
            closed and not this.asks
        ):
            material.append(piece[:2])
            closed = closed or handed_over
            continue
        prose.append(piece[:2])
        asked = asked or this.asks
        handed_over = handed_over or this.points
        closed = this.points and text[piece.end - 1] in ":："
    return prose, _joined(text, material)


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
            yield from _trimmed(text, start, match.start(), in_code)
            yield _Piece(*match.span(), True)
        elif match.lastgroup == "end" and (match[0] == "\n" or not in_code):
            yield from _trimmed(text, start, match.end(), in_code)
        else:
            continue
        start = match.end()
        line = text[start : start + 200].partition("\n")[0]
        in_code = match[0] == "\n" and bool(_CODE_LINE.match(line))
    yield from _trimmed(text, start, len(text), in_code)


def _trimmed(text: str, start: int, end: int, is_code: bool) -> Iterator[_Piece]:
    piece = text[start:end]
    if stripped := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield _Piece(start, start + len(stripped), is_code or stripped[-1] in "{;")


def _asks_last(text: str, pieces: list[_Piece], lead: Callable[[_Piece], Lead]) -> bool:
    """Whether the text is something pasted, with a request about it on the last line."""
    if len(pieces) < 2 or pieces[-1].is_code or pieces[-1].start < 60:
        return False
    first, last = pieces[0], pieces[-1]
    if "\n" not in text[pieces[-2].end : last.start] or last.end - last.start > 200:
        return False
    if not first.is_code and ((opening := lead(first)).asks or text[first.end - 1] in ":："):
        return False if opening.asks else lead(last).asks
    return all(lead(last)[:2])


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """`spans`, with those that only white space separates made one."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
