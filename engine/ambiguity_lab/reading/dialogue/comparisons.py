"""Things that a turn sets side by side without a list, known by a like figure for each."""

import re
from collections.abc import Iterator

from ..language import language
from ..phrasing import one_line
from ..text.phrasebook import has, units
from ..values import Value, convert, find_values
from .lists import sentences

_CHARACTERS_READ = 800
_CLAUSE_END = re.compile(r"[.;!]\s+(?=\D)|\n|,? (?:and|or|while|whereas|but) |, ")
_CONTRAST = re.compile(r"; |, (?:and|or|while|whereas|but) ")
_LAYOUT = re.compile(r"[*#`]+")


def compared(text: str, code: str) -> list[str]:
    """The stretches of `text` that each give one price, size or time, if there are several.

    The widest stretches that keep the figures apart are taken, as they say most of each thing.
    """
    text = _LAYOUT.sub("", text[:_CHARACTERS_READ])
    measures = [measure for measure in map(_measure, find_values(text)) if measure]
    for measure in ("money", "size", "time"):
        for pieces in _cuts(text, measure, code) if measures.count(measure) > 1 else ():
            counts = [_count(piece, measure, code) for piece in pieces]
            if max(counts) == 1 and sum(counts) > 1:
                found = [piece for piece, count in zip(pieces, counts, strict=True) if count]
                return [*map(one_line, found)] if _are_alike(found, text, measure, code) else []
    return []


def _are_alike(pieces: list[str], text: str, measure: str, code: str) -> bool:
    """Whether figures are those of rivals. Two in running text may both be said of one thing."""
    between = text.partition(pieces[0])[2].partition(pieces[-1])[0]
    if len(pieces) > 2 or "\n" in between or has(code, "contrasting", units(text)):
        return True
    starts = (next(v.start for v in find_values(p) if _measure(v) == measure) for p in pieces)
    first, second = (units(piece[:start]) for piece, start in zip(pieces, starts, strict=True))
    size = 2 if first[-1:] == ["at"] else 1  # "Leaves at" and "starts at" differ.
    return first[-size:] == second[-size:]


def _cuts(text: str, measure: str, code: str) -> Iterator[list[str]]:
    """`text` by paragraphs, by lines, by sentences, by their halves and by clauses."""
    yield text.split("\n\n")
    yield text.splitlines()
    yield sentences(text)
    yield [half for sentence in sentences(text) for half in _CONTRAST.split(sentence)]
    clauses: list[str] = []
    for clause in filter(str.strip, _CLAUSE_END.split(text)):
        goes_on = clause[0].islower() and language(code).is_predicate(clause)
        if clauses and goes_on and (measure == "time" or not _count(clause, measure, code)):
            clauses[-1] += f", {clause}"  # "It leaves at 6:15 and lands at 9:00"
        else:
            clauses.append(clause)
    yield clauses


def _count(piece: str, measure: str, code: str) -> int:
    """How many figures of this measure a piece gives. A fee or a total is no thing's own."""
    count = sum(_measure(value) == measure for value in find_values(piece))
    return count if count > 1 or not has(code, "reckoning", units(piece)) else 0


def _measure(value: Value) -> str:
    if value.kind == "quantity":
        return "size" if convert(value.amounts[0], value.unit, "kb") is not None else ""
    return value.kind if value.kind in ("money", "time") else ""
