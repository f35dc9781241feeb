"""Arguments that a verb cannot do without: translate into what, send to whom."""

from typing import NamedTuple

from ....resources import read_json, require
from ...catalogue import RULES
from ..sheet import Sheet
from .clauses import Clause
from .message import Message
from .tokens import NAME, NUMBER
from .words import DETERMINERS, Cues, Grammar, Nouns, is_plural, singular

_MOST_CHECKED = 6
#: A clause longer than this has room to give the argument in words that no frame foresees.
_LONGEST_CHECKED = 14


class Frame(NamedTuple):
    """`verbs` (with one of `objects`, if given) need `parameter`.

    It is there if one of `markers` follows the verb, or something that it is `filled_by`.
    """

    parameter: str
    verbs: list[str]
    markers: list[str]
    filled_by: list[str]
    objects: list[str] | None = None
    #: Whether a value that an earlier turn gave still holds.
    carries_over: bool = False


def _has_language(message: Message, clause: Clause) -> bool:
    return any(
        word in Nouns.language and message.words[at - 1] not in ("from", "this", "the")
        for at, word in enumerate(message.words[:200])
    )


def _has_plural(message: Message, clause: Clause) -> bool:
    return any(is_plural(w) or w in ("them", "these", "those", "two") for w in message.rest(clause))


def _has_addressee(message: Message, clause: Clause) -> bool:
    """ "Send me the file", "email Dana", "pay the electricity bill"."""
    rest, first = message.rest(clause), clause.head + 1
    if rest[0] in ("me", "us", "him", "her", "them", "everyone") or any("@" in w for w in rest):
        return True
    phrase = message.noun_phrase(first + (rest[0] in DETERMINERS), clause)
    has_two_objects = message.word(phrase.end, clause) in (*DETERMINERS, "about", "that", "“”")
    is_person = phrase.noun in Nouns.person or (
        message.shapes[first] == NAME and phrase.noun not in Nouns.material
    )
    is_debt = clause.verb == "pay" and message.shapes[first] != NUMBER and phrase.noun != ""
    return (
        has_two_objects
        or is_person
        or is_debt
        or clause.verb in ("text", "message")
        and bool(phrase.noun)
    )


def _has_number(message: Message, clause: Clause) -> bool:
    return any(
        word[-1].isdigit() or word[0].isdigit() or word in Grammar.number
        for word in message.rest(clause)
    )


def _has_time(message: Message, clause: Clause) -> bool:
    rest = message.rest(clause)
    at_hour = any(
        a in ("at", "for", "to", "in", "on") and b[0].isdigit()
        for a, b in zip(rest, rest[1:], strict=False)
    )
    return (
        at_hour
        or message.has(Grammar.time)
        or any(w.endswith(("am", "pm")) and w[0].isdigit() for w in rest)
    )


_FILLERS = {
    "language": _has_language,
    "plural": _has_plural,
    "addressee": _has_addressee,
    "number": _has_number,
    "time": _has_time,
}
_FILE = "lexicon/en/frames.json"
_SHAPE = {
    "parameter": str,
    "verbs": [str],
    "markers": [str],
    "filled_by": [set(_FILLERS)],
    "objects?": [str],
    "carries_over?": bool,
}
_FRAMES: dict[str, list[Frame]] = {}
for _frame in (Frame(**entry) for entry in read_json(_FILE, [_SHAPE])):
    require(f"argument.{_frame.parameter}" in RULES, _FILE, f"no rule asks for {_frame.parameter}")
    for _verb in _frame.verbs:
        _FRAMES.setdefault(_verb, []).append(_frame)


def check_arguments(message: Message, sheet: Sheet) -> None:
    for clause in message.commands[:_MOST_CHECKED]:
        for frame in _FRAMES.get(clause.verb, ()):
            if _applies(frame, message, sheet, clause) and not _is_given(
                frame, message, sheet, clause
            ):
                span = message.span(clause.head, clause.end)
                sheet.ask(f"argument.{frame.parameter}", span, frame.parameter, frame.parameter)
        _check_stand_in(message, sheet, clause)


def _applies(frame: Frame, message: Message, sheet: Sheet, clause: Clause) -> bool:
    rest = message.rest(clause)
    if len(rest) > _LONGEST_CHECKED or not (rest or frame.carries_over):
        return False
    if frame.objects is not None:
        start = clause.head + 1 + (rest[0] in ("me", "us"))
        noun = message.noun_phrase(
            start + (message.word(start, clause) in DETERMINERS), clause
        ).noun
        is_money_verb = "" in frame.objects and clause.verb in (
            "wire",
            "donate",
            "withdraw",
            "venmo",
            "tip",
        )
        return is_money_verb or (noun != "" and noun in frame.objects)
    # What a message goes on to say, or said first, may well be the argument.
    others = (
        c for c in message.clauses[:9] if c.sentence != clause.sentence and c.mood != "courtesy"
    )
    return frame.carries_over or not (
        any(message.names_something(c.head, c.end) for c in others) or "\n" in sheet.text.strip()
    )


def _is_given(frame: Frame, message: Message, sheet: Sheet, clause: Clause) -> bool:
    following = message.words[clause.head + 1 : clause.end + _LONGEST_CHECKED]
    if any(word in frame.markers for word in following[:-1]) or following[-1:] in (
        ["up"],
        ["down"],
        ["here"],
    ):
        return True
    if any(_FILLERS[filler](message, clause) for filler in frame.filled_by):
        return True
    history = sheet.history
    if frame.carries_over:
        said = f"{history.text} {sheet.text[-200:]}".lower()
        return any(
            f"{link} {language}" in said for language in Nouns.language for link in ("to", "in")
        )
    # After a proposal or a draft, "send it" takes its details from there.
    return history.latest is not None and (
        history.standing.kind == "proposal" or history.workspace is not None or "@" in history.text
    )


def _check_stand_in(message: Message, sheet: Sheet, clause: Clause) -> None:
    """ "To the new value" and "the necessary changes" hold the place of something not said."""
    words = message.words
    for at in range(clause.head + 2, clause.end - 1):
        if words[at] in Cues.unstated and words[at - 1] in ("the", "my", "our"):
            phrase = message.noun_phrase(at + 1, clause)
            is_value = (
                words[at - 2] in ("to", "with") and singular(words[phrase.end - 1]) in Nouns.value
            )
            is_work = phrase.noun in (
                "change",
                "edit",
                "update",
                "adjustment",
                "fix",
                "step",
                "action",
            )
            is_said = message.pins_down(at, min(len(words), phrase.end + 3)) and is_value
            if (is_value or (is_work and not message.has_identifier)) and not (
                is_said or sheet.material or sheet.history.latest
            ):
                rule = "argument.new_value" if is_value else "revision.no_goal"
                name = "new_value" if is_value else "revision_goal"
                sheet.ask(rule, message.span(at - 1, phrase.end), name, "referent")
