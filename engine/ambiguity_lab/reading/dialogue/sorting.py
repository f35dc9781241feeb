"""Sort a reply to a question. Only a choice or a value closes the gap."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..language import language
from ..phrasing import excerpt
from ..text.detection import detect
from ..text.frames import without_frame
from ..text.negation import is_negated
from ..text.phrasebook import by_class, entries, has, units
from ..text.shapes import Shapes
from ..text.stock import stock_reply
from .choices import is_alike, ordinal, pick, place_of_label, stems
from .stance import Stance, is_lacking, parts, stance, stance_of

LONGEST_VALUE = 400

#: A `doubtful` reply has to be read back before a step is taken on it.
Sort = Literal[
    "choice", "value", "doubtful", "refusal", "deferral", "question", "request", "not_understood"
]
_FREE_TEXT = ("material", "content", "rest_of_message", "revision_goal", "target_task", "detail")
#: A longer reply is a text in its own right, whatever words it is made of.
_LONGEST_PHRASE = 120


class Asked(NamedTuple):
    """What a question is waiting for."""

    parameter: str
    options: Sequence[str] = ()
    #: The request that led to it.
    request: str = ""
    #: The kind of irreversible step that hangs on it, "" if the kind is not known, or None.
    step: str | None = None
    #: The language of the question, which a short reply may give no sign of.
    language: str = "en"


class Reply(NamedTuple):
    sort: Sort
    value: str = ""


def sort_reply(reply: str, asked: Asked) -> Reply:
    if reply in asked.options:
        return Reply("choice", reply)
    text = without_frame(reply).strip()
    code = detect(text) if asked.language == "en" else asked.language
    if len(text) > _LONGEST_PHRASE and asked.parameter in (
        "material",
        "content",
        "rest_of_message",
    ):
        return Reply("value", excerpt(text, LONGEST_VALUE))
    said = stance(text, code)
    if said == "handoff":
        return Reply("request")
    if said != "yes" and is_lacking(text, code) and not Shapes.exact.search(text):
        return _sort_lacking(text, code, asked)
    if asked.options and (picked := _sort_pick(text, code, asked, is_aside=said == "deferral")):
        return picked
    if said in ("deferral", "question"):
        return Reply(said)
    if said == "no" and not (text := _after_no(text, code)):
        return Reply("refusal")
    return _sort_value(text, code, asked, said)


def _sort_value(text: str, code: str, asked: Asked, said: Stance) -> Reply:
    """The sort of a reply that picks no option, and takes the stance `said`."""
    is_free = asked.parameter == "subject" and asked.step is None
    if said == "shrug" and is_free and _leaves_it_to_us(text, code):
        return Reply("value", excerpt(text, LONGEST_VALUE))
    if said in ("shrug", "social") or _is_noise(text) or _repeats(text, asked.request):
        return Reply("not_understood")
    if asked.parameter == "material" and said == "other" and text.count("\n") > 1:
        return Reply("value", excerpt(text, LONGEST_VALUE))  # A pasted list
    text = Shapes.meant.sub("", text)
    fit = language(code).fit(asked.parameter, text, strict=asked.step is not None)
    is_unlisted = asked.options and asked.step is not None and not Shapes.exact.search(text)
    if fit == "value" and is_unlisted and (text.islower() or _goes_on(text, code)):
        fit = "doubtful"
    if said == "no" and asked.parameter == "content" and asked.step is not None:
        fit = "doubtful"  # Any words could be a message, those that call it off too.
    elif said == "no" and fit != "value":
        return Reply("request" if fit == "request" else "refusal")
    lead = Shapes.lead_in.match(text) if asked.parameter not in _FREE_TEXT else None
    value = excerpt(text[lead.end() :] if lead else text, LONGEST_VALUE)
    return Reply("not_understood") if fit == "none" else Reply(fit, value)


def _leaves_it_to_us(text: str, code: str) -> bool:
    """As in "you pick" and "somewhere warm", which will do for the subject of a piece of work."""
    last = parts(text, code)[-1]
    gives_hint = last.labels == ["shrug", ""]
    return gives_hint or has(code, "delegating", last.words)


def _sort_lacking(text: str, code: str, asked: Asked) -> Reply:
    """Who cannot look a value up needs help. Who cannot tell the options apart has not chosen."""
    if asked.step is None or not asked.options:
        return Reply("request")
    picked = _sort_pick(text, code, asked, is_aside=has(code, "which", units(text)))
    return picked if picked and picked.sort == "choice" else Reply("not_understood")


def _sort_pick(text: str, code: str, asked: Asked, *, is_aside: bool) -> Reply | None:
    """The sort of a reply that names an option, or a place in the list."""
    options, is_strict = asked.options, asked.step is not None
    said, request = text[: 2 * _LONGEST_PHRASE], asked.request[:_LONGEST_PHRASE]
    chosen, spared, mentioned = pick(options, said, code, step=asked.step, request=request)
    left = [option for option in options if option not in spared]
    if chosen and not (is_aside and is_strict):
        is_sure = len(chosen) == 1 or _takes_several(text, code, asked)
        return Reply("choice", " and ".join(chosen)) if is_sure else Reply("not_understood")
    if asked.step is not None and mentioned and not is_aside and _orders(said, code, asked.step):
        return Reply("request")  # It says more than which, so the rules for any order apply.
    if spared and not left:
        return Reply("refusal")
    if spared and len(left) == 1 and not is_aside:
        return Reply("doubtful" if is_strict else "choice", left[0])
    if is_aside:
        return Reply("deferral")
    if mentioned and not is_strict:
        return None
    is_place = len(text) < 30 and (
        ordinal(text, code) or place_of_label(text.strip(".()#").lower())
    )
    is_other_name = Shapes.identifier.fullmatch(text) is not None
    own = stems(" ".join(w for w in units(text) if w not in entries(code, "choosing")), code)
    is_shared = own and sum(own <= stems(option, code) for option in options) > 1
    is_shared = is_shared or sum(stems(option, code) <= own for option in options) > 1
    if spared or is_place or is_shared or (mentioned and not is_other_name):
        return Reply("question" if stance(text) == "question" else "not_understood")
    return None


def _orders(text: str, code: str, step: str) -> bool:
    """Whether a reply opens by ordering the step that was asked about, with no strings attached."""
    if "?" in text or Shapes.warning.search(text) or Shapes.condition.search(text):
        return False
    if stance(text) == "no" or by_class(code, ("shrug", "defer")).found(units(text)):
        return False
    speech, first = language(code), "".join(part.text for part in parts(text, code)[:1])
    is_step = any(is_alike(step, other) for other in speech.steps(first).values())
    return is_step and speech.is_read and speech.is_request(first) and not is_negated(first, code)


def _takes_several(text: str, code: str, asked: Asked) -> bool:
    """Whether a reply that names several options wants them all: not "a.log, I mean b.log"."""
    if asked.parameter == "priority":  # The sides of a contradiction
        return False
    words, named = units(text), set(units(" ".join(asked.options)))
    is_joined = bool(by_class(code, ("conjunction", "every")).found(words)) or "&" in text
    return asked.step is None or is_joined or all(w in named or w.isdigit() for w in words)


def _goes_on(text: str, code: str) -> bool:
    """Whether a later part of a reply is a remark: "The board meets Monday, we will know then"."""
    return any(
        language(code).is_predicate(part.words[0].partition("'")[0])
        for part in parts(text, code)[1:]
    )


def _is_noise(text: str) -> bool:
    """Whether a reply is a doodle, an unfilled placeholder, or stock words alone."""
    is_doodle = (len(text) > 3 or text[:1] in "^:;") and sum(map(str.isalnum, text)) < 2
    return bool(is_doodle or Shapes.placeholder.fullmatch(text) or stock_reply(text))


def _after_no(text: str, code: str) -> str:
    """What follows the no of "No, the other account", unless that refuses too."""
    rest = [part for part in parts(text, code) if stance_of(part, code) == "other"]
    kept = [p for p in rest if not is_negated(p.text, code) and not has(code, "keep", p.words)]
    return text[kept[0].span[0] :].strip() if kept and kept == rest and kept[0].span[0] else ""


def _repeats(reply: str, request: str) -> bool:
    """Whether `reply` says the request again, and adds nothing to it."""
    if " " not in request.strip() and request.isascii():  # That was no request at all.
        return False
    if len(reply) > 2 * len(request) + 20:
        return False
    code = detect(request)
    fillers = entries(code, "filler")
    said = stems(" ".join(word for word in units(reply) if word not in fillers), code)
    is_within = len(said) > (1 if language(code).is_spaced else 4) and said <= stems(request, code)
    is_figure = len(said) < 3 and any(map(str.isdigit, said))
    return (is_within and not is_figure) or reply.lower().split() == request.lower().split()
