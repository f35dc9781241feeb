"""Arguments that a verb cannot do without: translate into what, send to whom."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ....resources import read_json, require
from ...catalogue import RULES
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.tokens import NAME, NUMBER, QUOTE
from ..words import DETERMINERS, Grammar, Nouns, is_plural

#: A clause longer than this has room to give the argument in words that no frame foresees.
_LONGEST_CHECKED = 14
_ASIDE_FROM_CONTENT = frozenset((*Grammar.courtesy, *Grammar.wrapper, *Grammar.definite))
_SECOND_OBJECT = DETERMINERS | {"about", QUOTE}


class Frame(NamedTuple):
    """`verbs`, with one of `objects` if any are listed, need `parameter`.

    It is there if one of `markers` follows the verb, or a word of a kind that it is `filled_by`.
    """

    parameter: str
    verbs: list[str]
    markers: list[str]
    filled_by: list[str]
    objects: list[str] | None = None
    #: Whether a value that an earlier turn gave still holds.
    carries_over: bool = False


def _has_language(message: Message, clause: Clause) -> bool:
    pairs = pairwise(["", *message.words[:200]])
    return any(
        word in Nouns.language and before not in ("from", "this", "the") for before, word in pairs
    )


def _has_plural(message: Message, clause: Clause) -> bool:
    return any(
        is_plural(word) or word in ("them", "these", "those") for word in message.rest(clause)
    )


def _has_addressee(message: Message, clause: Clause) -> bool:
    """As in "send me the file", "email Dana", "pay the water bill"."""
    rest, first = message.rest(clause), clause.head + 1
    if rest[0] in ("me", "us", "him", "her", "them", "everyone") or "@" in "".join(rest):
        return True
    phrase = message.noun_phrase(first + (rest[0] in DETERMINERS), clause)
    has_two_objects = message.word(phrase.end, clause) in _SECOND_OBJECT
    is_name = message.shapes[first] == NAME and phrase.noun not in Nouns.material
    is_debt = clause.verb == "pay" and message.shapes[first] != NUMBER
    has_two_objects = has_two_objects and message.word(phrase.end + 1, clause) not in Grammar.time
    return has_two_objects or is_name or is_debt or phrase.noun in Nouns.person


def _has_number(message: Message, clause: Clause) -> bool:
    return any(
        word.lstrip("$€£¥")[:1].isdigit() or word in Grammar.number for word in message.rest(clause)
    )


def _has_time(message: Message, clause: Clause) -> bool:
    is_clock = any(
        _is_clock(before, word) for before, word in pairwise(["", *message.rest(clause)])
    )
    return is_clock or message.has(Grammar.time)


def _is_clock(before: str, word: str) -> bool:
    if not word[0].isdigit():
        return before == "at" and (word in Grammar.number or word in ("one", "half"))
    has_unit = word.endswith(("am", "pm", "minute", "hour", "second"))
    return before in Grammar.preposition or has_unit or ":" in word


def _has_value(message: Message, clause: Clause) -> bool:
    """As in "set volume 7": a figure with no "to" before it."""
    return clause.verb == "set" and (_has_number(message, clause) or _has_time(message, clause))


def _has_name(message: Message, clause: Clause) -> bool:
    """Whether anything could name the thing, or it is not one new thing at all."""
    is_one = "a" in message.rest(clause)[:2]
    return not is_one or message.is_general or message.pins_down(clause.head, message.size)


def _has_two_places(message: Message, clause: Clause) -> bool:
    """Whether a distance has both its ends. Figures make it a sum, which needs no places."""
    has_ends = "from" in message.vocabulary and "to" in message.rest(clause)
    is_far_off = any(word in Nouns.unique for word in message.rest(clause))
    return has_ends or is_far_off or len(message.names) > 1 or message.has_figure(0, message.size)


def _has_content(message: Message, clause: Clause) -> bool:
    """Whether a message to be sent has more to it than its addressee: "Email Dana" has not."""
    said = [
        (word, message.shapes[at])
        for at, word in enumerate(message.words)
        if at != clause.head and word[0].isalnum() and word not in _ASIDE_FROM_CONTENT
    ]
    is_addressee = all(shape == NAME or word in Nouns.person for word, shape in said)
    return not (said and is_addressee) or message.has((QUOTE, ":"))


_FILLERS: dict[str, Callable[[Message, Clause], bool]] = {
    "language": _has_language,
    "plural": _has_plural,
    "addressee": _has_addressee,
    "number": _has_number,
    "time": _has_time,
    "value": _has_value,
    "name": _has_name,
    "content": _has_content,
    "two_places": _has_two_places,
}


def _read_frames(file: str) -> dict[str, list[Frame]]:
    shape = {
        "parameter": str,
        "verbs": [str],
        "markers": [str],
        "filled_by": [set(_FILLERS)],
        "objects?": [str],
        "carries_over?": bool,
    }
    frames: dict[str, list[Frame]] = {}
    for frame in (Frame(**entry) for entry in read_json(file, [shape])):
        require(f"argument.{frame.parameter}" in RULES, file, f"no rule asks for {frame.parameter}")
        for verb in frame.verbs:
            frames.setdefault(verb, []).append(frame)
    return frames


FRAMES = _read_frames("lexicon/en/frames.json")


def check_arguments(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for clause in message.commands:
        for frame in FRAMES.get(clause.verb, ()):
            if _applies(frame, message, clause) and not _is_given(frame, message, sheet, clause):
                name = frame.parameter
                sheet.ask(f"argument.{name}", message.span_of(clause), name, name)


def _applies(frame: Frame, message: Message, clause: Clause) -> bool:
    rest = message.rest(clause)
    if len(rest) > _LONGEST_CHECKED or not (rest or frame.carries_over):
        return False
    if clause.verb == "share" and rest[0] in Grammar.indefinite:
        return False  # To share a fact is to tell it.
    if frame.objects is not None:
        start = clause.head + 1 + (rest[0] in ("me", "us") or rest[0] in Grammar.particle)
        phrase = message.noun_phrase(start + (message.word(start, clause) in DETERMINERS), clause)
        if message.word(phrase.end, clause) in DETERMINERS:  # "Send Ada the money"
            phrase = message.noun_phrase(phrase.end + 1, clause)
        return phrase.noun in frame.objects and phrase.end - phrase.start < 4
    # What another sentence or line says may well be the argument.
    others = (c for c in message.clauses[:LEADING_CLAUSES] if c.sentence != clause.sentence)
    says_more = any(message.names_something(c.head, c.end) for c in others)
    return frame.carries_over or not (says_more or "\n" in message.text.strip())


def _is_given(frame: Frame, message: Message, sheet: Sheet, clause: Clause) -> bool:
    following = message.words[clause.head + 1 : clause.end + _LONGEST_CHECKED]
    is_shorthand = message.text[:200].islower()
    following = ["to" if word == "2" and is_shorthand else word for word in following]
    is_marked = any(
        word in frame.markers and (word not in Grammar.preposition or at + 1 < len(following))
        for at, word in enumerate(following)
    )
    if is_marked or any(_FILLERS[filler](message, clause) for filler in frame.filled_by):
        return True
    history = sheet.history
    if frame.carries_over:
        said = f"{history.text} {sheet.text[-200:]}".lower().split()
        return any(
            link in ("to", "into", "in") and word.strip(".,:?!") in Nouns.language
            for link, word in pairwise(said)
        )
    # After a proposal or a draft, "send it" takes its details from there.
    return (
        history.latest is not None
        and not history.awaits_answer
        and (
            history.standing.kind == "proposal"
            or "@" in history.text
            or (history.workspace is not None and not any("." in word[1:] for word in following))
        )
    )
