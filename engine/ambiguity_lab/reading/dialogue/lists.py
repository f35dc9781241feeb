"""Find the entries of a list, or the sides of a choice, in a turn."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..language import language
from ..phrasing import excerpt
from ..text.phrasebook import CUES, by_class, entries, has, units
from ..text.shapes import Shapes
from ..text.stock import stock_reply
from ..values import find_values

_SENTENCES_READ = 20
_LONGEST_LABEL = 36
#: Entries of at most this many words make a list with commas alone.
_LONGEST_BARE = 2
_LINE_ITEM = re.compile(rf"^([ \t]{{0,8}})({Shapes.line_entry.pattern})(.+)", re.MULTILINE)
_ASIDE = re.compile(r" ?[(（][^()（）]{0,80}[)）]")
_FIGURE = re.compile(r"\d+")
_SPLIT_FIGURES = re.compile(r"\d (?:and|or) \W?\d|\d, \d{4}\b")


class Listing(NamedTuple):
    entries: Sequence[str] = ()
    #: Whether "the third" can be counted off: there is one list, and its labels count from 1.
    is_countable: bool = True


def sentences(text: str) -> list[str]:
    found = (sentence.strip(" \t\r\n[]") for sentence in Shapes.sentence.findall(text))
    return [sentence for sentence in found if sentence]


def identifiers(text: str) -> list[str]:
    """File names, addresses and record numbers, without amounts and figures."""
    found = dict.fromkeys(Shapes.identifier.findall(_ASIDE.sub("", text)))
    return [name for name in found if not name.replace(".", "").isdigit() or "." not in name]


def listing(text: str, code: str, *, expected: bool = False) -> Listing:
    """The list in `text`: on lines, numbered in line, or enumerated in a sentence.

    Where a list is `expected`, any "a and b" counts as one.
    """
    if len(rows := _rows(text)) > 1:
        return Listing(_tidy(rows))
    if len(lines := list(_LINE_ITEM.finditer(text))) > 1:
        return Listing() if _are_fields(lines, code) else _on_lines(text, lines)
    parts = Shapes.inline_entry.split(text)[1:]
    items = [sentences(part + ".")[0] for part in parts if part.strip(" .!?。！？\n")]
    if len(items) > 1:
        labels = Shapes.inline_entry.findall(text)
        return Listing(_tidy(items), len(set(labels)) == len(labels))
    found = (_enumerated(s, code, expected) for s in sentences(text)[:_SENTENCES_READ])
    lists = [items for items in found if len(items) > 1]
    return Listing(_tidy([item for items in lists for item in items]), len(lists) == 1)


def alternatives(question: str, code: str) -> list[str]:
    """The sides of an either/or question."""
    return _tidy([_without_lead(side, code) for side in language(code).sides(question)])


def _rows(text: str) -> list[str]:
    """The rows of the one table in `text`, or the lines of its one block of output."""
    if len(tables := Shapes.table_body.findall(text)) == 1:
        rows = (row.strip(" |\r").split("|") for row in tables[0].splitlines())
        return [" · ".join(filter(None, (cell.strip(" *`") for cell in row))) for row in rows]
    blocks = Shapes.output_block.findall(text) if "```" in text else ()
    lines = blocks[0].splitlines() if len(blocks) == 1 else []
    return lines[1:] if lines and lines[0].isupper() and not lines[-1].isupper() else lines


def _are_fields(lines: list[re.Match[str]], code: str) -> bool:
    """Whether lines give the details of one thing: "Date: 3 May", "Price: $40"."""
    labels = [tuple(units(line[3][:_LONGEST_LABEL].partition(":")[0])) for line in lines]
    are_labelled = all(":" in line[3][:_LONGEST_LABEL] for line in lines)
    known = sum(
        has(code, "field", label) and not _FIGURE.search("".join(label)) for label in labels
    )
    return are_labelled and len(set(labels)) == len(labels) and 2 * known > len(labels)


def _on_lines(text: str, lines: list[re.Match[str]]) -> Listing:
    """The outermost entries. Those indented below one, or marked otherwise, are its details."""

    def level(line: re.Match[str]) -> tuple[int, bool]:
        return len(line[1]), not any(map(str.isalnum, line[2]))

    top = min(map(level, lines))
    outer = [line for line in lines if level(line) == top]
    labels = [int(figure[0]) for line in outer if (figure := _FIGURE.search(line[2]))]
    if labels:
        is_countable = labels == list(range(1, len(labels) + 1))
    else:
        between = _LINE_ITEM.sub("", text[lines[0].start() : lines[-1].end()])
        is_countable = all(line[:1] in " \t\r" for line in between.split("\n"))
    return Listing(_tidy([line[3] for line in outer]) if len(outer) > 1 else (), is_countable)


def _enumerated(sentence: str, code: str, expected: bool) -> list[str]:
    """The entries of "You have three: a, b and c", or the like identifiers of a sentence."""
    lead, colon, rest = sentence.replace("：", ": ").partition(": ")
    body = _ASIDE.sub(lambda aside: aside[0].replace(", ", ",\u00a0"), rest if colon else lead)
    body = Shapes.before_price.sub(",\u00a0", body)
    body = Shapes.fronted.sub("", Shapes.last_remark.sub(r"\1", body))
    parts = [p for p in Shapes.between_entries.split(body) if p.strip() and not _is_assent(p)]
    if len(parts) < 2 or (colon and has(code, "one_of", units(lead))):
        return []
    speech = language(code)
    own = [part for at, part in enumerate(parts) if not (at and speech.is_predicate(part))]
    named = max([*filter(identifiers, own)], [*filter(Shapes.priced.match, own)], key=len)
    if len({"@" in part for part in named}) > 1:  # An address says whose a thing is.
        return []
    if len(named) > 1:
        if colon:
            are_alike = all(part in named or Shapes.entry_opening.match(part) for part in parts)
            return parts if are_alike or len(named) * 2 > len(parts) > len(named) + 1 else named
        named[-1] = Shapes.shared_predicate.sub("", named[-1])
        return [_cut_to_match(named[0], named[1]), *named[1:]]
    if own != parts or (colon and speech.is_predicate(parts[0])):
        return []
    trimmed = speech.entries_of(parts)
    is_joined = trimmed is not None or has(code, "conjunction", units(body))
    is_counted = "several" in by_class(code, CUES).found(units(lead))
    if colon:
        return parts if is_joined or is_counted or len(parts) > 2 else []
    if expected and len(parts) > 2 and all(part.count(" ") < _LONGEST_BARE for part in parts):
        return trimmed or parts
    if is_counted and any(len(parts) - 1 in value.amounts for value in find_values(parts[0])):
        return parts[1:]  # "You have two coupons, A and B"
    if is_joined and all(map(_FIGURE.search, parts)) and not _SPLIT_FIGURES.search(body):
        return [_cut_to_match(parts[0], parts[1]), *parts[1:]]  # Each has a figure of its own.
    if not is_joined or Shapes.predicated.search(parts[0]):
        return []
    if not (expected or is_counted or _is_parallel(parts)):
        return []
    return trimmed or [_cut_to_match(parts[0], parts[1]), *parts[1:]]


def _is_parallel(parts: list[str]) -> bool:
    """Whether the parts are names or phrases side by side, and not who something is with."""
    first = _cut_to_match(parts[0], parts[1])
    if Shapes.holding.match(parts[0]) and (
        len(parts) > 2 or set(units(first)) & set(units(parts[1]))
    ):
        return True
    is_governed = Shapes.joint.search(parts[0].removesuffix(first)) is not None
    return (
        not is_governed
        and first != parts[0]
        and all(Shapes.entry_opening.match(part) for part in (first, *parts[1:]))
    )


def _is_assent(part: str) -> bool:
    return len(part) < 5 and (stock := stock_reply(part)) is not None and "yes" in stock.said


def _cut_to_match(first: str, second: str) -> str:
    """The first entry of an enumeration less its lead-in: "There are seats at 6am" is "6am"."""
    if Shapes.priced.match(first):
        return first
    if Shapes.article.match(second) and (openings := list(Shapes.article.finditer(first))):
        return first[openings[-1].start() :]
    if (lead := Shapes.holding.match(first)) and not Shapes.holding.match(second):
        return first[lead.end() :]
    if second[0].isupper() and (name := Shapes.closing_name.search(first)):
        return name[0]
    words, size = first.split(), max(1, min(len(second.split()), 9))
    is_name = second[0].isupper() and len(words) == size + 1 and not words[1][0].islower()
    is_name = is_name and words[0].isalpha() and not has("en", "presenting", units(words[0]))
    return first if is_name and size > 2 else " ".join(words[-size:])


def _without_lead(option: str, code: str) -> str:
    words, lead = option.split(), entries(code, "option_lead")
    while words and words[0].lower() in lead:
        del words[0]
    return " ".join(words)


def _tidy(items: Sequence[str]) -> list[str]:
    tidied = (item.replace("**", "").replace("`", "").strip(" \t\r.,;:?!。、？¿") for item in items)
    return [excerpt(item.removesuffix(" or")) for item in tidied if item]
