"""Arguments that a verb cannot do without: translate into what, send to whom."""

from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from ....resources import read_json, require
from ...catalogue import RULES
from ...sheet import Sheet
from ...stakes import STEPS
from ...text.shapes import Shapes
from ...values import Value, find_sums, find_values
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import target_of
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..things import suits
from ..words import DETERMINERS, KNOWN, Grammar, Nouns, Verbs, is_plural, singular

#: A clause longer than this has room to give the argument in words that no frame foresees.
_LONGEST_CHECKED = 14
_ASIDE_FROM_CONTENT = frozenset((*Grammar.courtesy, *Grammar.wrapper, *Grammar.definite))
_ADDRESSING = ("email", "text", "message", "venmo", "zelle", "dm")
_AFTER_MARKER = ("recipient", "destination", "new_value", "target_form", "target_language")
_LABELLED = frozenset((*Nouns.stored, *Nouns.arranged, *Nouns.owed, "number", "ending", "lot"))
#: After these comes how a thing is paid, and not what.
_MEANS = ("in", "from", "with", "using", "via", "through", "out of")
_KINDS = {"time": ("date", "time"), "amount": ("money", "number", "quantity")}
_DURATIONS = frozenset(("minutes", "hour", "hours", "night", "days"))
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
    #: The wording to ask with, if not that of the parameter.
    question: str = ""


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
    return _addressee(message, clause) is not None


def _addressee(message: Message, clause: Clause) -> tuple[int, int] | None:
    """Who comes before the thing sent: "send me the file", "email dana", "pay the water bill"."""
    rest, first = message.rest(clause), clause.head + 1
    if len(rest) > 1 and rest[0] in Grammar.particle:  # "Email over the file"
        rest, first = rest[1:], first + 1
    if rest[0] in ("me", "us", "him", "her", "them", "everyone") and (
        len(rest) > 1 or rest[0] != "them"
    ):
        return first, first + 1
    if address := next((at for at, word in enumerate(rest, first) if "@" in word), None):
        return address, address + 1
    phrase = message.noun_phrase(first + (rest[0] in DETERMINERS), clause)
    end = next(
        (at for at in range(first + 1, phrase.end) if message.shapes[at] >= NUMBER), phrase.end
    )
    if clause.verb in _ADDRESSING and not message.shapes[first] and rest[0] not in DETERMINERS:
        end = first + 1  # "Text mom happy birthday"
    head = singular(message.words[end - 1])
    has_two_objects = message.word(end, clause) in _SECOND_OBJECT or _is_sum(message, end)
    has_two_objects = has_two_objects or message.shapes[end - 1 : end + 1] == [NAME, IDENTIFIER]
    has_two_objects = (
        has_two_objects
        and message.word(end + 1, clause) not in Grammar.time
        and message.words[end - 1] not in DETERMINERS
    )
    is_thing = suits("send", [head]) or head in Nouns.material or head in Nouns.counted
    is_name = (
        message.shapes[first] <= NAME
        and rest[0] not in KNOWN
        and not (is_thing or (message.pins_down(end, end + 1) and not has_two_objects))
    )
    is_name = is_name and (
        message.shapes[first] == NAME or clause.verb in _ADDRESSING or has_two_objects
    )
    is_debt = clause.verb == "pay" and (message.shapes[first] != NUMBER or suits("pay", rest[1:4]))
    is_debt = is_debt or (head in Nouns.broadcast and rest[0] not in Grammar.indefinite)
    is_person = rest[0] in Nouns.person or (head in Nouns.person and not is_thing)
    return (
        (first, max(end, first + 1)) if has_two_objects or is_name or is_debt or is_person else None
    )


def _is_sum(message: Message, at: int) -> bool:
    text = message.text[message.spans[at][0] :][:30] if at < message.size else ""
    return any(value.start == 0 and value.kind == "money" for value in find_values(text))


def values_of(message: Message, clause: Clause, *kinds: str) -> list[Value]:
    """The values of these kinds from the verb on, with their places counted from there."""
    return [value for value in find_values(_from_verb(message, clause)) if value.kind in kinds]


def _from_verb(message: Message, clause: Clause) -> str:
    start = message.spans[clause.head][0]
    # A sum in a later remark is not the one to pay.
    later = (c for c in message.clauses if c.start > clause.start and c.mood == "statement")
    end = next((message.spans[c.start][0] for c in later), start + 200)
    return message.text[start:end]


def _quantity(message: Message, clause: Clause) -> str:
    """A sum, or a number that says how many: not a record's own, nor that of what is paid for."""
    if sums := find_sums(_from_verb(message, clause)):
        return sums[0].text
    others = values_of(message, clause, "phone", "date", "time")
    start = message.spans[clause.head][0]
    for at in range(clause.head + 1, clause.end):
        if message.words[at] == "for" and at > clause.head + 1 and clause.verb in Verbs.pay:
            break
        is_label = at - 1 > clause.head and singular(message.words[at - 1]) in _LABELLED
        is_label = is_label or any(v.start <= message.spans[at][0] - start < v.end for v in others)
        is_label = is_label or bool(Shapes.nth.fullmatch(message.words[at]))
        if message.has_figure(at, at + 1) and not is_label:
            return message.text[slice(*message.spans[at])]
    return ""


def _has_number(message: Message, clause: Clause) -> bool:
    return bool(_quantity(message, clause))


def _has_debt(message: Message, clause: Clause) -> bool:
    """Whether what is paid has an amount of its own: "the water bill", "it"."""
    rest = message.rest(clause)
    paid = set(takewhile(lambda word: word not in _MEANS, rest)) - {"money", "payment"}
    return rest[0] in ("it", "that", "this", "those", "these", "both") or suits("pay", paid)


def _has_time(message: Message, clause: Clause) -> bool:
    times, kinds = message.vocabulary.intersection(Grammar.time), ["date", "time", "quantity"]
    if clause.verb in STEPS and "in" not in message.rest(clause)[-3:]:
        times, kinds = times - _DURATIONS, kinds[:2]  # "For an hour" says how long, not when.
    return (
        bool(times)
        or bool(values_of(message, clause, *kinds))
        or any(
            before in Grammar.preposition
            and (word[0].isdigit() or (before == "at" and word in Grammar.number))
            for before, word in pairwise(message.rest(clause))
        )
    )


def _has_content(message: Message, clause: Clause) -> bool:
    """Whether a message to be sent has more to it than its addressee: "Email Dana" has not."""
    said = [
        at
        for at, word in enumerate(message.words)
        if at != clause.head and word[0].isalnum() and word not in _ASIDE_FROM_CONTENT
    ]
    if phones := values_of(message, clause, "phone"):  # "On 555-0142"
        said = [at for at in said if message.words[at] not in ("on", "at", *phones[0].text.split())]
    is_addressee = all(
        message.shapes[at] == NAME or message.words[at] in Nouns.person for at in said
    )
    is_name = (
        len(said) == 1
        and message.words[said[0]] not in KNOWN
        and "." not in message.words[said[0]].partition("@")[0]
    )
    return not (said and (is_addressee or is_name)) or message.has((QUOTE, ":"))


def _has_passage(message: Message, clause: Clause) -> bool:
    """Whether there is more to "send a message" than who it is for."""
    said = sum(word[0].isalnum() and word not in _ASIDE_FROM_CONTENT for word in message.words)
    return said > 7 or "a" not in message.rest(clause)[:3]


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


_FILLERS: dict[str, Callable[[Message, Clause], bool]] = {
    "language": _has_language,
    "plural": _has_plural,
    "addressee": _has_addressee,
    "number": _has_number,
    "debt": _has_debt,
    "passage": _has_passage,
    "particular": lambda message, clause: {"a", "an"}.isdisjoint(message.rest(clause)[:2]),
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
        "question?": str,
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
            if not _applies(frame, message, clause) or (
                frame.parameter == "new_value" and sheet.has_gap("time")
            ):
                continue
            name = frame.parameter
            if not (_is_stated(frame, message, clause) or _is_known(frame, sheet, clause)):
                sheet.ask(f"argument.{name}", message.span_of(clause), name, frame.question or name)
        if clause.verb in FRAMES and clause.end - clause.head > 2:
            _note_stated(message, sheet, clause)


def _note_stated(message: Message, sheet: Sheet, clause: Clause) -> None:
    """Put the values that the request gives its verb in the specification."""
    for frame in {frame.parameter: frame for frame in reversed(FRAMES[clause.verb])}.values():
        name, span = frame.parameter, message.span_of(clause)
        if name == "amount":
            value = "".join(value.text for value in find_sums(_from_verb(message, clause))[:1])
        elif name in _AFTER_MARKER and (tokens := _stated(frame, message, clause)):
            span = message.span(*tokens)
            value = sheet.quote(span)
        else:
            continue
        if value and not sheet.has_gap(name):
            sheet.note("argument.stated", span, name, value)


def _stated(frame: Frame, message: Message, clause: Clause) -> tuple[int, int] | None:
    """The tokens of an argument: those after its preposition, or else an addressee."""
    for at in range(clause.head + 1, clause.end - 1):
        if message.words[at] in frame.markers and message.words[at] in ("to", "into", "with", "as"):
            start, end = target_of(message, at + 1, clause.end)
            return (start, end) if start < end else (at + 1, clause.end)
    return _addressee(message, clause) if frame.parameter == "recipient" else None


def _is_stated(frame: Frame, message: Message, clause: Clause) -> bool:
    following = message.words[clause.head + 1 : clause.end + _LONGEST_CHECKED]
    if "2" in message.rest(clause) and message.text[:200].islower():  # Shorthand
        following = ["to" if word == "2" else word for word in following]
    following = list(takewhile("not".__ne__, following))  # "Not all of it"
    is_marked = any(
        word in frame.markers and (word not in Grammar.preposition or at + 1 < len(following))
        for at, word in enumerate(following)
    )
    return is_marked or any(_FILLERS[filler](message, clause) for filler in frame.filled_by)


def _is_known(frame: Frame, sheet: Sheet, clause: Clause) -> bool:
    """Whether the conversation gives the argument: a proposal of this step does, or a draft."""
    history = sheet.history
    if frame.carries_over:
        said = f"{history.text} {sheet.text[-200:]}".lower().split()
        return any(
            link in ("to", "into", "in") and word.strip(".,:?!") in Nouns.language
            for link, word in pairwise(said)
        )
    if history.latest is None or history.awaits_answer:
        return False
    if clause.verb not in STEPS and sheet.stakes != "irreversible":
        return history.standing.kind == "proposal" or history.workspace is not None
    refers = any(finding.source == "conversation" for finding in sheet.findings)
    if kinds := _KINDS.get(frame.parameter):
        return refers and any(value.kind in kinds for value in find_values(history.scene.text))
    shape = Shapes.addressee if frame.parameter == "recipient" else Shapes.figure
    is_proposed = history.standing.kind == "proposal" and bool(history.standing.steps)
    return refers and bool(is_proposed or shape.search(history.scene.text))


def _applies(frame: Frame, message: Message, clause: Clause) -> bool:
    rest = message.rest(clause)
    if len(rest) > _LONGEST_CHECKED or not (rest or frame.carries_over):
        return False
    if clause.verb in Verbs.pay and message.is_general and message.makes_something(clause):
        return False  # It is what a program is to do.
    if clause.verb == "share" and rest[0] in Grammar.indefinite:
        return False  # To share a fact is to tell it.
    if frame.objects is not None:
        start = clause.head + 1 + (rest[0] in ("me", "us") or rest[0] in Grammar.particle)
        phrase = message.noun_phrase(start + (message.word(start, clause) in DETERMINERS), clause)
        if message.word(phrase.end, clause) in DETERMINERS:  # "Send Ada the money"
            phrase = message.noun_phrase(phrase.end + 1, clause)
        if clause.verb in STEPS and not phrase.is_pinned:  # However many words describe it.
            end = target_of(message, start, clause.end)[1]
            return not {phrase.noun, singular(message.words[end - 1])}.isdisjoint(frame.objects)
        return phrase.noun in frame.objects and phrase.end - phrase.start < 4
    # What another sentence or line says may well be the argument.
    others = [c for c in message.clauses[:LEADING_CLAUSES] if c.sentence != clause.sentence]
    if clause.verb in STEPS:  # But a step is not taken on the mere chance of that.
        is_addressed = frame.parameter != "amount" and any("@" in word for word in message.words)
        return not is_addressed and "\n" not in message.text.strip()
    says_more = any(message.names_something(c.head, c.end) for c in others)
    return frame.carries_over or not (says_more or "\n" in message.text.strip())
