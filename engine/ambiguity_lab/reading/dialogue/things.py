"""The things that an exchange puts on the table, for "it" and "those" to point at."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...messages import Turn
from ..language import Thing, language
from ..phrasing import excerpt
from ..text.detection import detect
from ..text.phrasebook import CUES, by_class, has, units
from ..text.shapes import Shapes
from .choices import stems
from .comparisons import compared
from .lists import Listing, identifiers, listing, sentences

#: Stands where the middle of a long turn was left unread.
UNREAD = "\n⋮\n"

_ASKING = re.compile(r"[?？]\s*$")
_SENTENCES_READ = 12
_LONGEST_LINE, _LONGEST_INVENTORY = 60, 200
_DEEPEST = 4


class Scene(NamedTuple):
    """What one exchange, a user's turn and all that followed it, is about."""

    things: tuple[Thing, ...] = ()
    #: Whether the things were set side by side as a list.
    is_list: bool = False
    #: Whether their order and number are sure. A list that was cut short may go on.
    is_countable: bool = True
    #: All that was said in the exchange.
    text: str = ""

    @property
    def names(self) -> list[str]:
        return [thing.text for thing in self.things]

    @property
    def heading(self) -> str:
        """What was said before the first thing, and so of them all."""
        first = "".join(self.names[:1]).partition(" · ")[0]
        return self.text.replace("**", "").replace("`", "").partition(first or "\n")[0]


def scene_of(exchange: Sequence[Turn]) -> Scene:
    """The things of the last turn to name any. The assistant's words come before a tool's."""
    text = "\n".join(turn.text for turn in exchange)
    asked = exchange[0].text if exchange[0].role == "user" and len(exchange) > 1 else ""
    results = [turn for turn in exchange if turn.role == "tool"]
    has_more = False
    for turn in reversed(exchange):
        if turn.attachments:
            return Scene(tuple(map(Thing, turn.attachments)), len(turn.attachments) > 1, True, text)
        code = detect(turn.text)
        found = listing(turn.text, code)
        if not found.entries and asked and turn.role != "user":
            found = _inventory(turn, code, is_asked=_asks_for_things(asked, code))
        is_whole = UNREAD not in turn.text and not Shapes.and_more.search(turn.text[-200:])
        rivals = compared(turn.text, code) if turn.role == "assistant" else []
        # Of two readings with as many entries, the list's stands if each has its figure.
        if found.entries and len(found.entries) + _have_figures(found.entries) > len(rivals):
            things = tuple(_with_details(found.entries, turn.text))
            return Scene(things, True, found.is_countable and is_whole, text)
        if turn.role == "assistant" and Shapes.draft.search(turn.text):
            draft = Thing("the draft", False, turn.text)
            return Scene((draft,), False, True, f"{text}\ndraft message")
        if turn.role == "tool" and len(results) > 1:  # Each result may have found a rival.
            turn = turn._replace(text="\n".join(result.text for result in results))
        things = tuple(_presented(turn.text, code, asked))
        named = sum(Shapes.machine_name.search(thing.text) is not None for thing in things)
        if len(rivals) > named:
            return Scene(tuple(Thing(excerpt(r), False, r) for r in rivals), True, is_whole, text)
        has_more = has_more or (turn.role == "assistant" and _speaks_of_several(turn.text))
        if things:
            # With "also", the first thing of a turn joins others from before it.
            has_more = has_more or has(code, "joining", units(things[0].said))
            is_partial = has_more and len(things) == 1 and not things[0].is_plural
            return Scene(things, False, is_whole and not is_partial, text)
    return Scene((), False, not has_more, text)


def _asks_for_things(request: str, code: str) -> bool:
    opening = units(request[:20])[:1]
    opens_question = has(code, "open_question", opening) or has(code, "listing", opening)
    return opens_question or bool(_ASKING.search(request[-20:]))


def _with_details(entries: Sequence[str], text: str) -> Iterator[Thing]:
    """Each entry with what is said of it before the next: "a.tgz, which is the fix"."""
    for entry, following in zip(entries, [*entries[1:], ""], strict=True):
        after = text.partition(entry)[2][:_LONGEST_INVENTORY] if text.count(entry) == 1 else ""
        detail = Shapes.detail.match(after.partition(following)[0] if following else after)
        yield Thing(entry, False, entry + (detail[0] if detail else ""))


def _have_figures(entries: Sequence[str]) -> bool:
    return all(map(Shapes.exact.search, entries))


def _speaks_of_several(text: str) -> bool:
    """As in "Here are three options", and "The Lodge also has one"."""
    first, *later = sentences(text)[:_SENTENCES_READ] or [""]
    return bool(Shapes.counting.search(first) or Shapes.one_too.search(" ".join(later)))


def _inventory(turn: Turn, code: str, *, is_asked: bool) -> Listing:
    """The things that a short answer gives on bare lines, or joins with "and"."""
    lines = turn.text.strip().splitlines()
    if len(lines) > 1:
        is_bare = all(0 < len(line) < _LONGEST_LINE and line[-1] not in ".:!?" for line in lines)
        return Listing(lines if is_bare and turn.text[0] != "·" else ())
    first = "".join(sentences(turn.text)[:1])
    is_short = is_asked and len(first) <= _LONGEST_INVENTORY and not _ASKING.search(first)
    is_choice = has(code, "alternative", units(first)) and not Shapes.bare_choice.match(first)
    is_inventory = is_short and not is_choice
    is_inventory = is_inventory and not Shapes.just_one.match(first)
    return listing(first, code, expected=True) if is_inventory else Listing()


def _presented(text: str, code: str, asked: str) -> Iterator[Thing]:
    """What the sentences of `text` are about. One that brings in no rival only adds detail."""
    is_lesson = has(code, "lesson", units(asked[:60])[:6])
    seen: list[str] = []
    for sentence in sentences(text)[:_SENTENCES_READ]:
        words = units(sentence)
        is_general = is_lesson and not has(code, "presenting", words)
        if is_general or "small_talk" in by_class(code, CUES).found(words):
            continue
        things = [thing for thing in _subjects(sentence) if thing.text not in seen]
        if not things:
            things = language(code).things(sentence)
            is_further = has(code, "further", words)
            if is_further and seen and not things:
                things = [Thing(sentence, False, sentence)]
            elif seen and not is_further:
                things = [thing for thing in things if _is_rival(thing, seen, code)]
        elif seen and not any(
            _is_like(t.text, other) for t in things for other in identifiers(" ".join(seen))
        ):
            things = things if has(code, "further", words) else []
        seen += [thing.text for thing in things]
        yield from things


def _is_rival(thing: Thing, others: list[str], code: str) -> bool:
    """Whether it is another of a kind: "your phone bill" after "your gas bill", a second hotel."""
    are_names = all(word[0].isupper() for word in " ".join((thing.text, *others)).split())
    if are_names and thing.text not in others:
        return thing.said.startswith(thing.text)
    own = stems(thing.text, code)
    return any(own & (said := stems(other, code)) and own - said for other in others)


def _subjects(sentence: str) -> list[Thing]:
    """The first identifier of a sentence and those like it. Others say where or whose it is."""
    names = [name for name in identifiers(sentence) if not Shapes.year.fullmatch(name)]
    if not names:
        return []
    place = Shapes.placed.match(sentence, 0, sentence.find(names[-1]))
    if place and len(names) < 3 and _sort_of(names[-1]) == "file":
        return [
            Thing(place[1], place[1].endswith("s"), sentence),
            Thing(names[-1], False, sentence, is_place=True),
        ]
    if _sort_of(names[0]) == "address" and Shapes.addressed.search(sentence):
        names = [name for name in names if _sort_of(name) != "address"]
    return [Thing(name, False, sentence) for name in names if _is_like(name, names[0])]


def _is_like(name: str, other: str) -> bool:
    return _sort_of(name) == _sort_of(other)


def _sort_of(name: str) -> str:
    if "@" in name:
        return "address"
    if Shapes.file_name.search(name):
        return "file"
    return "path" if "/" in name else "number" if name.lstrip("#").isdigit() else "name"


def as_prose(result: str) -> str:
    """A tool's result in JSON as text: a list as a list, and a record as one line."""
    try:
        value = json.loads(result) if result.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        return result
    if value is None:
        return result
    label = ""
    if isinstance(value, dict) and not any(map(_is_id, value)):
        label, value = next(((k, v) for k, v in value.items() if isinstance(v, list)), ("", value))
    if not isinstance(value, list):
        return _line(value, 0)
    return "\n".join(
        [f"{label.replace('_', ' ')}:" * bool(label), *(f"- {_line(v, 0)}" for v in value)]
    )


def _is_id(key: str) -> bool:
    return key.lower().endswith("id")


def _line(value: object, depth: int) -> str:
    if depth > _DEEPEST:
        return ""
    if isinstance(value, dict):
        fields = sorted(value.items(), key=lambda field: not _is_id(field[0]))
        return " · ".join(f"{k.replace('_', ' ')} {_line(v, depth + 1)}" for k, v in fields)
    if isinstance(value, list):
        return " · ".join(_line(item, depth + 1) for item in value)
    return " ".join(str(value).split())
