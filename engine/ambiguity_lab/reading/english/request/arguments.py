"""Arguments that a verb cannot do without: translate into what, send to whom."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from ....resources import read_json, require
from ...catalogue import RULES
from ...dialogue.choices import stems
from ...dialogue.lists import sentences
from ...sheet import Sheet
from ...stakes import STEPS
from ...text.shapes import Shapes
from ...values import find_sums, find_values
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import target_of
from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, is_plural, singular, with_plurals
from .fillers import FILLERS, addressee, from_verb

#: A clause longer than this has room to give the argument in words that no frame foresees.
_LONGEST_CHECKED = 14
_AFTER_MARKER = ("recipient", "destination", "new_value", "target_form", "target_language")
_DEALT_OUT = with_plurals(Nouns.money, Nouns.counted)
_KINDS = {"time": ("date", "time"), "amount": ("money", "number", "quantity")}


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


def _read_frames(file: str) -> dict[str, list[Frame]]:
    shape = {
        "parameter": str,
        "verbs": [str],
        "markers": [str],
        "filled_by": [set(FILLERS)],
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
        if clause.verb not in FRAMES or _needs_none(message, sheet, clause):
            continue
        for frame in FRAMES[clause.verb]:
            if not _applies(frame, message, clause) or (
                frame.parameter in ("new_value", "time") and sheet.has_gap("time")
            ):
                continue
            name = frame.parameter
            if not (_is_stated(frame, message, clause) or _is_known(frame, sheet, clause)):
                sheet.ask(f"argument.{name}", message.span_of(clause), name, frame.question or name)
        if clause.end - clause.head > 2:
            _note_stated(message, sheet, clause)


def _needs_none(message: Message, sheet: Sheet, clause: Clause) -> bool:
    is_returned = clause.verb == "send" and "back" in message.rest(clause)
    is_returned = is_returned and not message.has(Nouns.money)
    return is_returned or message.is_search_phrase or _only_edits(message, sheet, clause)


def _only_edits(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """As in "wire the health bar to the signal", whose verb has its sense in programming."""
    is_no_step = clause.verb in STEPS and not message.order_in(clause)
    is_of_code = sheet.profile.has_workspace and not message.has(_DEALT_OUT)
    is_said_of_code = clause.verb in ("text", "message") or "to" in message.rest(clause)
    return is_no_step and is_of_code and is_said_of_code and message.names_at_least(2)


def _note_stated(message: Message, sheet: Sheet, clause: Clause) -> None:
    """Put the values that the request gives its verb in the specification."""
    for frame in {frame.parameter: frame for frame in reversed(FRAMES[clause.verb])}.values():
        name, span = frame.parameter, message.span_of(clause)
        if name == "amount":
            value = "".join(value.text for value in find_sums(from_verb(message, clause))[:1])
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
    return addressee(message, clause) if frame.parameter == "recipient" else None


def _is_stated(frame: Frame, message: Message, clause: Clause) -> bool:
    following = message.words[clause.head + 1 : clause.end + _LONGEST_CHECKED]
    if "2" in message.rest(clause) and message.text[:200].islower():  # Shorthand
        following = ["to" if word == "2" else word for word in following]
    following = list(takewhile("not".__ne__, following))  # "Not all of it"
    is_marked = any(
        word in frame.markers and (word not in Grammar.preposition or at + 1 < len(following))
        for at, word in enumerate(following)
    )
    return is_marked or any(FILLERS[filler](message, clause) for filler in frame.filled_by)


def _is_known(frame: Frame, sheet: Sheet, clause: Clause) -> bool:
    """Whether the conversation gives the argument: a proposal of this step does, or a draft."""
    history = sheet.history
    if frame.carries_over:
        words = f"{history.text} {sheet.text[-200:]}".lower().split()
        return any(
            link in ("to", "into", "in") and word.strip(".,:?!") in Nouns.language
            for link, word in pairwise(words)
        )
    if frame.parameter == "recipient" and _is_addressed(sheet, clause):
        return True
    if history.latest is None or history.awaits_answer:
        return False
    refers = any(finding.source == "conversation" for finding in sheet.findings)
    if clause.verb not in STEPS and sheet.stakes != "irreversible":
        is_at_work = history.workspace or (sheet.profile.has_workspace and refers)
        return history.standing.kind == "proposal" or bool(is_at_work)
    order = sheet.parsed.order_in(clause)
    if (
        frame.parameter == "amount"
        and order
        and sheet.parsed.word(order.start, clause) in Grammar.indefinite
    ):
        refers = refers and history.standing.kind == "proposal"  # A balance is no sum for "a gift".
    said = history.scene.text if refers else _said_of_target(sheet, clause)
    if kinds := _KINDS.get(frame.parameter):
        return any(value.kind in kinds for value in find_values(said))
    shape = Shapes.addressee if frame.parameter == "recipient" else Shapes.figure
    is_proposed = history.standing.kind == "proposal" and bool(history.standing.steps)
    return (refers and is_proposed) or shape.search(said) is not None


def _is_addressed(sheet: Sheet, clause: Clause) -> bool:
    """Whether what is to be sent has its recipient: from the last reply, or an earlier clause."""
    message: Message = sheet.parsed
    if message.word(clause.head + 1, clause) not in ("it", "the"):
        return False
    leads = (message.words[at - 1] for at in message.names if 0 < at < clause.start)
    is_named = any(lead == "to" or lead in Verbs.pay or lead == "lend" for lead in leads)
    is_sum = message.has_figure(0, clause.start) and message.rest(clause)[0] == "it"
    addressed = Shapes.addressed_already.findall(sheet.history.offer.text)
    return (is_named and is_sum) or len(addressed) == 1


def _said_of_target(sheet: Sheet, clause: Clause) -> str:
    """The one sentence of the last reply that speaks of what a step is aimed at."""
    message: Message = sheet.parsed
    order, reply = message.order_in(clause), sheet.history.reply
    if not (order and reply) or message.word(order.start, clause) in Grammar.indefinite:
        return ""
    aim = message.words[order.start : order.end]
    offer, name = sheet.history.offer, min(stems(" ".join(aim[:2]), "en"), default="")
    is_entry = order.step == "pay" and (offer.options or aim[:1] == ["the"])
    if is_entry and (entry := offer.entry_with(name)):
        return entry
    # "Pay Ada's" speaks of a sum of hers, as "pay Ada" does not.
    own = stems(" ".join(aim), "en") if order.step == "send" or "'s" in aim else None
    fitting = [said for said in sentences(reply.text) if own and own <= stems(said, "en")]
    return fitting[0] if len(fitting) == 1 else ""


def _applies(frame: Frame, message: Message, clause: Clause) -> bool:
    rest = message.rest(clause)
    if len(rest) > _LONGEST_CHECKED or not (rest or frame.carries_over):
        return False
    if clause.verb in Verbs.pay and message.is_general and message.makes_something(clause):
        return False  # It is what a program is to do.
    is_wish = message.word(clause.head - 1, clause) in Cues.own_act and len(rest) == 1
    if frame.parameter == "new_value" and (rest[0] == "me" or (is_wish and is_plural(rest[0]))):
        return False  # "Point me to the exit", "I want to change careers"
    if clause.verb == "share" and rest[0] in Grammar.indefinite:
        return False  # To share a fact is to tell it.
    if frame.objects is not None:
        start = clause.head + 1 + (rest[0] in ("me", "us") or rest[0] in Grammar.particle)
        phrase = message.noun_phrase(start + (message.word(start, clause) in DETERMINERS), clause)
        if message.word(phrase.end, clause) in DETERMINERS:  # "Send Ada the money"
            phrase = message.noun_phrase(phrase.end + 1, clause)
        if message.word(start, clause) == "the" and message.words[phrase.end - 1] in Nouns.counted:
            return False  # "The token" is one, and no quantity.
        if clause.verb in STEPS:  # However many words describe it.
            end = target_of(message, start, clause.end)[1]
            return not {phrase.noun, singular(message.words[end - 1])}.isdisjoint(frame.objects)
        return phrase.noun in frame.objects and phrase.end - phrase.start < 4
    # What another sentence or line says may well be the argument.
    others = [c for c in message.clauses[:LEADING_CLAUSES] if c.sentence != clause.sentence]
    if clause.verb in STEPS:  # But a step is not taken on the mere chance of that.
        is_addressed = frame.parameter not in ("amount", "content") and message.has_address
        return not is_addressed and "\n" not in message.text.strip()
    says_more = any(message.names_something(c.head, c.end) for c in others)
    return frame.carries_over or not (says_more or "\n" in message.text.strip())
