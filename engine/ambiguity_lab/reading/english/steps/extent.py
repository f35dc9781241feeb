"""Whether the words around a target say exactly how far a step reaches, or leave it to taste."""

from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..patterns import shape
from ..words import KNOWN, Cues, Grammar, Nouns
from .target import Target

#: How far past its clause a criterion may stand: "delete the old logs, the ones from 2021".
_AFTERTHOUGHT = 8
_APT = frozenset(Cues.unstated) - {"new", "updated"}
_UNSTATED_LIMIT, _JUDGED = shape("unstated_limit"), shape("judged")


def is_vague(target: Target, sheet: Sheet) -> bool:
    """As in "the unused volumes", "some of them" and "whatever we don't need"."""
    is_any = target.words[0] == "whichever" and not target.message.has(Cues.extreme)
    if is_any or target.has(Cues.withheld):
        return True
    is_listed = target.is_listed_in(sheet.material)
    if target.words[:2] in (["one", "of"], ["part", "of"]) and not is_listed:
        return target.words[0] == "one" or target.step != "pay"
    if is_listed or not (target.is_at_risk or target.step == "pay"):
        return False
    if target.words[0] in Cues.some or target.words == ["one"]:
        # "Some money" is a matter of the amount, and "some of the bills" of which.
        return target.step != "pay" or (target.number == "many" and target.has(Grammar.definite))
    said = target.message.words[target.order.start : min(target.order.stop, target.remarks.start)]
    is_named = any(target.message.shapes[at] == IDENTIFIER for at in target.tokens)
    if "older than" in said and not is_named:
        limit = range(target.order.start + said.index("older than"), target.order.stop)
        return not any(_dates(target, at) for at in limit)
    for at in target.tail:
        if _UNSTATED_LIMIT(target.message, at, target.order.clause):
            return not any(target.message.shapes[at:])
    if is_named or not Cues.criterion.keys().isdisjoint(said):
        return False
    if not Cues.hedge.keys().isdisjoint(said):
        return True
    return _is_left_to_taste(target) and not _has_test(target)


def _dates(target: Target, at: int) -> bool:
    return bool(target.message.shapes[at]) or target.message.words[at] in Grammar.time


def _is_left_to_taste(target: Target) -> bool:
    message = target.message
    taste = next((at for at in target.tokens if _judges(target, at)), None)
    if taste is None or (target.step == "pay" and target.number == "one"):
        return any(
            message.words[at] in Cues.disuse or _JUDGED(message, at, target.order.clause)
            for at in target.tail
        )
    if message.words[taste] in ("everything", "anything"):
        return not _has_place(target)
    is_named = max(message.shapes[taste : target.order.end]) >= NAME  # "The old Acme account"
    return not (is_named and target.number == "one")


def _judges(target: Target, at: int) -> bool:
    word = target.message.words[at]
    if word in KNOWN:
        # "The weaker ones", "the relevant people"
        is_relative = (word in Cues.comparative or word in _APT) and target.number == "many"
        return is_relative or (word in Cues.vague_scope and word != "ones")
    return (
        at < target.tokens[-1]
        and not target.message.shapes[at]
        and bool(Shapes.judging.search(word))
    )


def _has_test(target: Target) -> bool:
    """Whether a figure, a quotation or a list of names says what counts. A deadline does not."""
    message = target.message
    for at in range(target.order.end, min(message.size, target.order.stop + _AFTERTHOUGHT)):
        if "\n\n" in message.text[target.span[1] : message.spans[at][0]]:
            break  # What follows is a signature, or else it is a list.
        if message.shapes[at] >= NUMBER and not target.is_deadline(at):
            *_, lead, link, word = ["", *message.words[: at + 1]]
            is_place = message.shapes[at] == IDENTIFIER and link in Grammar.preposition
            if not is_place or word == QUOTE or lead in Cues.promise:  # "Listed in old.txt"
                return True
    return False


def _has_place(target: Target) -> bool:
    """Everything in a place that is named is exact."""
    nouns = [at for at in target.tail if target.message.is_noun(at) and not target.is_deadline(at)]
    is_named = any(
        target.message.shapes[at] or target.message.words[at] in Nouns.unique for at in nouns
    )
    return target.is_described and (is_named or len(nouns) > 1)
