"""What a reply does with the question or the proposal before it, whatever that was about."""

import re
from itertools import dropwhile, takewhile
from typing import Literal, NamedTuple

from ..stakes import STEPS
from ..text.detection import detect
from ..text.frames import without_frame
from ..text.layout import Span
from ..text.negation import is_negated
from ..text.phrasebook import STOCK, by_class, entries, has, units
from ..text.shapes import Shapes
from ..text.stock import APPROVALS, ORDERS, PADDING, only_asks, respelt, stock_reply

#: `lacking` is "I don't have it", and `handoff` a request for a person.
Stance = Literal[
    "yes", "no", "deferral", "question", "lacking", "handoff", "shrug", "social", "other"
]

_PART = re.compile(r"(?:[^,.;:!?\n…—、。，！？]|[.,:](?=[A-Za-z\d]))+[?？]*")
#: "Is fine" has only lost its "it".
_CLIPPED = ("fine", "good", "ok", "okay")
_CHARACTERS_READ = 400
_AGAINST = frozenset(("no", "stop", "keep", "negator", "defer", "not_stock"))
_LONGEST_DEFERRAL = 10
#: After "go ahead", this many unknown words are a name or a filler.
_LONGEST_AFTERWORD = 2


class Part(NamedTuple):
    """A stretch of a reply between two marks, with the class of each phrase in it."""

    span: Span
    text: str
    words: list[str]
    #: "" stands for a word outside any phrase.
    labels: list[str]
    #: The labels, less those that add nothing.
    said: set[str]


class Approval(NamedTuple):
    #: The classes of the phrases that approve.
    said: set[str]
    #: The stretches of the text that say nothing else.
    spans: list[Span]


def parts(text: str, language: str) -> list[Part]:
    found = []
    for match in _PART.finditer(text[:_CHARACTERS_READ].replace(" - ", " — ")):
        if words := units(match[0]):
            words = respelt(words) if language == "en" else words
            labels = by_class(language, STOCK).labels(words)
            found.append(Part(match.span(), match[0].strip(), words, labels, set(labels) - PADDING))
    return found


def stance(text: str, language: str = "") -> Stance:
    """Sort a reply. The last yes, no or deferral stands, but only an order undoes a no."""
    text = without_frame(text[: 2 * _CHARACTERS_READ]).strip()
    language = stock.language if (stock := stock_reply(text)) else language or detect(text)
    if wants_person(text, language):
        return "handoff"
    verdict: Stance = "other"
    others: list[Stance] = []
    for part in parts(Shapes.quotation.sub("_", text), language):
        this = stance_of(part, language)
        if this == "no" and verdict == "yes" and part.said == {"stop"} and _names_step(part):
            continue  # "Yes, cancel both" agrees to cancel.
        is_order = this == "yes" and "go" in part.said
        if this == "no" or is_order or (this in ("yes", "deferral") and verdict != "no"):
            verdict = this
        others.append(this)
    ranked: tuple[Stance, ...] = ("lacking", "question", "shrug", "other", "social")
    return (
        verdict
        if verdict != "other"
        else next((s for s in ranked if s in others), "other" if units(text) else "social")
    )


def is_retracted(text: str, language: str = "en") -> bool:
    """Whether a message ends by taking itself back: "Wipe my photos? No.", "..., never mind"."""
    closing = takewhile(_holds_back, reversed(parts(text, language)[1:]))
    return any(part.said != {"negator"} or len(part.words) == 1 for part in closing)


def _holds_back(part: Part) -> bool:
    is_stock = set() < part.said <= {"no", "stop", "defer", "negator"}
    return is_stock and not _names_step(part) and part.text[-1] != "?"


def _names_step(part: Part) -> bool:
    return not STEPS.keys().isdisjoint(part.words)


def is_lacking(text: str, language: str) -> bool:
    """Whether a reply says that the user does not have what was asked for."""
    return has(language, "lacking", units(text[:_CHARACTERS_READ]))


def stance_of(part: Part, language: str) -> Stance:
    said, first = part.said, next((label for label in part.labels if label not in PADDING), "")
    if "lacking" in said:
        return "lacking"
    if "defer" in said and len(part.words) <= _LONGEST_DEFERRAL:
        return "deferral"
    is_step_next = not STEPS.keys().isdisjoint(part.words[2 : 3 + ("please" in part.words)])
    if is_step_next and has(language, "requesting", part.words[:2]):
        return "other"
    is_marked = part.text.endswith(("?", "？")) and part.words != ["please"]
    asks = is_marked or only_asks(part.words, said, language)
    is_inverted = language == "en" and part.words[0] in ("is", "are") and len(part.words) > 2
    asks = asks or (is_inverted and part.words[1] not in _CLIPPED)
    if "" not in said and not asks:
        return _stance_of_stock(said, part, language)
    if asks or _opens_question(part, language):
        return "social" if said == {"social"} else "question"
    if first == "no" or part.labels[0] == "negator" or (first == "stop" and _stops_at_once(part)):
        return "no"
    affirms = has(language, "affirming", part.words[:1]) and said.isdisjoint(_AGAINST)
    if affirms or go_ahead_in(part, language) is not None:
        return "yes"
    gives_test = any(
        word.endswith(("er", "est")) for word in part.words[1:]
    )  # "Whichever is cheaper"
    shrugs = (
        part.labels[0] == "shrug" and (part.words[0].endswith("ever") or not part.text.isascii())
    ) or (first == "shrug" and part.labels.count("") < 2)
    return "shrug" if shrugs and not gives_test and not Shapes.exact.search(part.text) else "other"


def _stance_of_stock(said: set[str], part: Part, language: str) -> Stance:
    if "not_stock" in said:
        return "no" if is_negated(part.text, language) else "other"
    if not said.isdisjoint(_AGAINST):
        is_overruled = (
            said & _AGAINST == {"no"} and "go" in said and part.words[0] in entries(language, "no")
        )
        return "yes" if is_overruled else "no"
    if not said.isdisjoint(APPROVALS):
        return "social" if "social" in said and said & APPROVALS == {"praise"} else "yes"
    if "shrug" in said:
        return "shrug"
    if said:
        return "social"
    return "question" if _opens_question(part, language) else "other"


def _stops_at_once(part: Part) -> bool:
    """As in "forget it I'll ring her"; not "stop the server"."""
    at = part.labels.index("stop")
    return (
        len(part.words) > len(part.labels)
        and part.labels[:at].count("") == 0
        and "it" in part.words[:3]
    )


def _opens_question(part: Part, language: str) -> bool:
    words = [*dropwhile(entries(language, "aside").__contains__, part.words)]
    return by_class(language, ("asking", "exclaiming")).labels(words[:4])[:1] == ["asking"]


def wants_person(text: str, language: str) -> bool:
    """Whether `text` asks to be put through to a person: "can I talk to a human?"."""
    words = units(text[:_CHARACTERS_READ])
    if not has(language, "person", words):
        return False
    labels = by_class(language, ("reach", "person")).labels(words)
    if "person" not in labels:
        return False
    at = labels.index("person")
    return "reach" in labels[max(0, at - 5) : at + 5] or (len(labels) < 3 and "" not in labels[at:])


def approval(text: str, language: str) -> Approval | None:
    """The approval in `text`, if some part of it only says to go on and none says otherwise."""
    said: set[str] = set()
    spans = []
    for part in parts(text, language):
        this = stance_of(part, language)
        if this == "deferral" or (this == "no" and said):
            said.clear()
        elif Shapes.wondering.search(part.text):
            continue
        elif "" not in part.said:
            spans.append(part.span)
            said |= part.said & APPROVALS if this == "yes" or _asks_to_go(part, this) else set()
        elif this == "yes" and (at := go_ahead_in(part, language)) is not None:
            start = text.lower().find(units(part.text)[at][:2], *part.span)
            spans.append((part.span[0] if at == 0 else start, part.span[1]))
            said.add("go")
    return Approval(said, spans) if not said.isdisjoint(ORDERS | {"yes"}) else None


def _asks_to_go(part: Part, said: Stance) -> bool:
    """As in "can you go ahead?"; not "would you do it if you were me?"."""
    return said == "question" and "go" in part.said and "if" not in part.words


def _only_mentions(words: list[str], found: list[tuple[str, int]], at: int, language: str) -> bool:
    """As in "waiting for the green light" and "proceed is greyed out", where nothing is granted."""
    start = found[at][1]
    if has(language, "article", words[max(0, start - 1) : start + 1]):
        return not has(language, "granting", words[: start + 1])
    return any(words[end] in entries(language, "predicating") for _, end in found[at + 1 : at + 2])


def go_ahead_in(part: Part, language: str) -> int | None:
    """Where a part says "go ahead" amid other words, none of which say with what."""
    if "go" not in part.labels or not part.said.isdisjoint(_AGAINST):
        return None
    if Shapes.wondering.search(part.text):
        return None
    found = by_class(language, STOCK).scan(part.words)
    index = part.labels.index("go")
    unknown = [at for label, at in found[index:] if not label]
    if has(language, "asking", part.words[: found[index][1]][:1]):
        return None
    if "" in part.labels[:index] and part.words[found[index][1] - 1] == "i":
        return None  # "After I hit it" only tells what happened.
    if language != "en" and "" in part.labels[:index]:
        return None  # Word lists alone cannot tell what the words before it do to it.
    if "" in part.labels and _only_mentions(part.words, found, index, language):
        return None
    if not unknown:
        return found[index][1]
    links = entries(language, "linking")
    lead = {links.get(word) for word in part.words[found[index + 1][1] : unknown[0] + 1]}
    is_afterword = len(unknown) <= _LONGEST_AFTERWORD and not part.words[unknown[0]][0].isdigit()
    is_deadline = "when" in lead
    return found[index][1] if "what" not in lead and (is_afterword or is_deadline) else None
