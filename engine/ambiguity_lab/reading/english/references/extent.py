"""Whether the words around a target say exactly how far a step reaches, or leave it to taste."""

from ...sheet import Sheet
from ..parse.message import Message
from ..parse.orders import Order
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..words import Cues, Grammar, Nouns, is_plural

#: How far past its clause a criterion may stand: "delete the old logs, the ones from 2021".
_AFTERTHOUGHT = 8


def is_vague(message: Message, sheet: Sheet, order: Order) -> bool:
    """As in "the unused volumes", "some of them" and "whatever we don't need"."""
    target, said = message.words[order.start : order.end], message.words[order.start : order.stop]
    if (
        sheet.material
        and order.step != ""
        and any(start > message.spans[order.start][0] for start, _ in sheet.material)
    ):
        return False
    if target[0] in Cues.some or target[0] in Cues.withheld or target[:2] == ["one", "of"]:
        return order.step != "pay"
    if (
        any(word in Cues.criterion for word in said)
        or IDENTIFIER in message.shapes[order.start : order.end]
    ):
        return False
    if any(word in Cues.hedge for word in said):
        return True
    tastes = [at for at in range(order.start, order.end) if message.words[at] in Cues.vague_scope]
    if not tastes or (order.step == "pay" and not is_plural(target[-1])):
        return any(word in Cues.disuse for word in said[len(target) :]) and not _has_test(
            message, order
        )
    if message.words[tastes[0]] in ("everything", "anything", "ones"):
        return message.words[tastes[0]] != "ones" and not (
            _has_place(message, order) or _has_test(message, order)
        )
    is_named = max(message.shapes[tastes[0] : order.end]) >= NAME and not is_plural(target[-1])
    return not (is_named or _has_test(message, order))


def _has_test(message: Message, order: Order) -> bool:
    """Whether a figure, a quotation or a list of names says what counts. A deadline does not."""
    words = message.words
    for at in range(order.end, min(message.size, order.stop + _AFTERTHOUGHT)):
        if message.shapes[at] >= NUMBER and not is_deadline(message, at):
            is_place = message.shapes[at] == IDENTIFIER and words[at - 1] in Grammar.preposition
            if not is_place or words[at] == QUOTE or words[at - 2] in Cues.promise:
                return True
    return False


def _has_place(message: Message, order: Order) -> bool:
    """Everything in a place that is named is exact."""
    place = message.noun_phrase(
        order.end + 1 + (message.word(order.end + 1, order.clause) in Grammar.definite),
        order.clause,
    )
    return is_described(message, order) and (
        place.is_compound or place.is_pinned or place.noun in Nouns.unique
    )


def is_deadline(message: Message, at: int) -> bool:
    """Whether the token says when to act: "by 5pm", "within 10 minutes"."""
    lead = message.words[max(0, at - 3) : at]
    word = message.words[at]
    is_clock = (
        word.endswith(("am", "pm"))
        or ":" in word
        or message.words[at + 1 : at + 2] in (["am"], ["pm"])
    )
    is_soon = not Cues.soon.keys().isdisjoint(message.words[at : at + 2])
    return (
        ("by" in lead or "within" in lead) and (is_clock or is_soon or word in Grammar.time)
    ) or (not {"before", "in"}.isdisjoint(lead) and (is_clock or is_soon))


def is_described(message: Message, order: Order) -> bool:
    """Whether the words after the target say which: "from Groupon", "I made on Monday"."""
    words = message.words
    tail = range(order.end, order.stop)
    if not tail or words[order.end] in ("if", "because", "so", "so that", "when", "by", "within"):
        return (
            words[order.end : order.end + 1] == ["by"]
            and message.pins_down(order.end, order.stop)
            and not any(is_deadline(message, at) for at in tail)
        )
    is_destination = words[order.end] in ("to", "with", "over") and order.step in (
        "send",
        "deploy",
        "overwrite",
    )
    if is_destination or words[order.end] in Cues.shared_past:
        return False
    for at in tail:
        is_when = words[at] in Grammar.time and words[at - 1] in (
            "on",
            "for",
            "from",
            "last",
            "at",
            "this",
        )
        if (message.is_noun(at) or is_when) and not is_deadline(message, at):
            is_general = words[at] in Nouns.live and not is_plural(words[order.end - 1])
            return not is_general or bool(message.shapes[at])
    return False
