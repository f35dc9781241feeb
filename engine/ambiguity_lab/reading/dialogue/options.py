"""The candidates that a turn offers, and which of them a reply picks."""

import re
from collections.abc import Sequence

from ..phrasing import excerpt
from ..text.phrasebook import dialogue_cues, entries, phrases_of, stock_reply, units
from ..text.shapes import Japanese, Shapes

MOST_OPTIONS = 12
_SENTENCES_READ = 20

_LINE_ITEM = re.compile(rf"^[ \t]{{0,3}}(?:{Shapes.line_entry.pattern})(.+)", re.MULTILINE)
_ASIDE = re.compile(r" ?[(（][^()（）]{0,80}[)）]")
_SUM = re.compile(r"(?:an? )?[$€£¥]\d\S* \w")


def sentences(text: str) -> list[str]:
    return [
        stripped
        for sentence in Shapes.sentence.findall(text)
        if (stripped := sentence.strip(" \t\r\n[]"))
    ]


def identifiers(text: str) -> list[str]:
    """File names, addresses and record numbers, without amounts and figures."""
    found = dict.fromkeys(Shapes.identifier.findall(_ASIDE.sub("", text)))
    return [name for name in found if not name.replace(".", "").isdigit() or "." not in name]


def listed(text: str, language: str, *, expected: bool = False) -> list[str]:
    """The entries of a list in `text`: on lines, numbered in line, or enumerated in a sentence.

    Where a list is `expected`, any "a and b" counts as one.
    """
    items = _LINE_ITEM.findall(text)
    if len(items) < 2:
        items = [
            sentences(part + ".")[0]
            for part in Shapes.inline_entry.split(text)[1:]
            if part.strip(" .!?。！？\n")
        ]
    if len(items) < 2:
        found = (_enumerated(s, language, expected) for s in sentences(text)[:_SENTENCES_READ])
        items = next(filter(None, found), [])
    return _tidy(items) if len(items) > 1 else []


def alternatives(question: str, language: str) -> list[str]:
    """The sides of an either/or question."""
    if language == "ja":
        parts = [
            Japanese.after_sides.sub("", part) for part in Japanese.between_sides.split(question)
        ]
        return _tidy(parts)
    words = "|".join(entries(language, "alternative"))
    either = rf",? (?:{words}) " if language not in ("zh", "ko") else words
    *sides, last = re.split(either, re.split(r": | [-–—] ", question)[-1], flags=re.IGNORECASE)
    parts = [part for side in sides for part in side.split(", ")] + [last]
    if len(parts) > 2 and "open_question" in dialogue_cues(language).found(units(parts[0])):
        del parts[0]
    return _tidy([_without_lead(part, language) for part in parts])


def ordinal(reply: str, language: str) -> int | None:
    """The place that `reply` names: 1 for the first, -1 for the last, 0 for the middle."""
    if match := Shapes.entry_label.search(reply.lower()):
        return place_of_label(match[1] or match[2])
    places = phrases_of(language, "ordinal").found(units(reply))
    return int(places[0]) if places else None


def place_of_label(label: str) -> int | None:
    """2 for "2" and for "b"."""
    if label.isdecimal() and len(label) < 3:
        return int(label) or None
    return "abcdef".index(label) + 1 if len(label) == 1 and label in "abcdef" else None


def at_place(options: Sequence[str], place: int) -> str | None:
    if place == 0:
        return options[1] if len(options) == 3 else None
    return options[place - (place > 0)] if abs(place) <= len(options) else None


def pick(options: Sequence[str], reply: str, language: str, *, by_name: bool = False) -> str | None:
    """The option that `reply` names, by its words, by its place or by ruling out the others.

    In a whole sentence, "last" and "both" have other work to do: pass `by_name` to ignore them.
    """
    if not by_name and phrases_of(language, "every").found(units(reply[:400])):
        return " and ".join(options)
    remaining = list(options)
    for part in Shapes.between_picks.split(reply[:400]):
        choice = _named(options, part, language, by_name)
        if not phrases_of(language, "negator").found(units(part)):
            if choice:
                return choice
        elif choice in remaining:
            remaining.remove(choice)
    return remaining[0] if len(remaining) == 1 < len(options) else None


def _named(options: Sequence[str], part: str, language: str, by_name: bool) -> str | None:
    said = stems(part, language)
    scores = [len(said & stems(option, language)) for option in options]
    best = max(scores, default=0)
    place = ordinal(part, language) if not by_name or " one" in part or "option" in part else None
    if best and scores.count(best) == 1 and (place is None or best > 1):
        return options[scores.index(best)]
    if place is None and len(bare := part.strip(" !)").lower()) == 1:
        place = place_of_label(bare)
    return None if place is None else at_place(options, place)


def stems(text: str, language: str) -> set[str]:
    """The words of `text` that tell options apart, without their endings."""
    common = entries(language, "common").keys() | entries(language, "option_lead").keys()
    words = (word for word in units(text) if word not in common and not "ぁ" <= word <= "ん")
    return {
        word
        if word.isdigit()
        else word.removesuffix("'s")
        .rstrip("s")[:7]
        .removesuffix("ing")
        .removesuffix("ed")
        .rstrip("e")
        for word in words
    }


def _enumerated(sentence: str, language: str, expected: bool) -> list[str]:
    """The entries of "You have three: a, b and c", or the like identifiers of a sentence."""
    lead, colon, rest = sentence.replace("：", ": ").partition(": ")
    body = _ASIDE.sub(lambda aside: aside[0].replace(", ", ",\u00a0"), rest if colon else lead)
    parts = [p for p in Shapes.between_entries.split(body) if p.strip() and not _is_assent(p)]
    if len(parts) < 2:
        return []
    if len(named := [part for part in parts if identifiers(part) or _SUM.match(part)]) > 1:
        return named if colon else [_cut_to_match(named[0], named[1]), *named[1:]]
    if any(_is_predicate(part, language) for part in parts[1:]):
        return []
    is_joined = language == "ja" or not entries(language, "conjunction").keys().isdisjoint(
        units(body)
    )
    is_counted = "several" in dialogue_cues(language).found(units(lead))
    if colon:
        return parts if is_joined or is_counted or len(parts) > 2 else []
    if not is_joined or not (expected or is_counted):
        return []
    if language == "ja":
        return [parts[0], *parts[1:-1], Japanese.after_entries.sub("", parts[-1])]
    return [_cut_to_match(parts[0], parts[1]), *parts[1:]]


def _is_assent(part: str) -> bool:
    return len(part) < 5 and (stock := stock_reply(part)) is not None and "yes" in stock[1]


def _is_predicate(part: str, language: str) -> bool:
    """Whether what follows an "and" goes on with the sentence, and is no entry of a list."""
    return not entries(language, "predicate").keys().isdisjoint(part.lower().split()[:1])


def _cut_to_match(first: str, second: str) -> str:
    """The first entry of an enumeration less its lead-in: "There are seats at 6am" is "6am"."""
    if _SUM.match(first):
        return first
    return " ".join(first.split()[-max(1, min(len(second.split()), 5)) :])


def _without_lead(option: str, language: str) -> str:
    words, lead = option.split(), entries(language, "option_lead")
    while words and words[0].lower() in lead:
        del words[0]
    return " ".join(words)


def _tidy(items: Sequence[str]) -> list[str]:
    tidied = (item.replace("**", "").strip(" \t\r.,;:?!。、？¿") for item in items[:MOST_OPTIONS])
    return list(dict.fromkeys(excerpt(item.removesuffix(" or")) for item in tidied if item))
