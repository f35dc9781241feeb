"""The things that an English sentence presents, and the steps that can be taken on them."""

from collections.abc import Iterable

from ..dialogue.things import Scene
from ..language import Thing
from ..text.phrasebook import has, units
from ..values import has_sum
from .parse.message import Message
from .parse.tokens import NAME
from .words import DETERMINERS, Grammar, Nouns, is_plural, with_plurals

#: For each kind of step, the nouns for what it can be taken on.
_SUITED = {
    "destroy": with_plurals(Nouns.stored, Nouns.arranged),
    "cancel": with_plurals(Nouns.arranged, Nouns.owed),
    "overwrite": with_plurals(Nouns.stored),
    "pay": with_plurals(Nouns.owed),
    "buy": with_plurals(Nouns.offered),
    "send": with_plurals(Nouns.sendable),
    "deploy": with_plurals(Nouns.releasable),
}
_RECORDS = _SUITED[""] = _SUITED["proceed"] = frozenset().union(*_SUITED.values())
_LONGEST_SENTENCE = 300


def suits(step: str, words: Iterable[str]) -> bool:
    """Whether any of `words` names what a step of this kind can be taken on."""
    return not _SUITED[step].isdisjoint(words)


def lists_records(scene: Scene) -> bool:
    """Whether a list holds the user's own things, and not ideas or facts."""
    opening = units(scene.text.partition("\n")[0])
    is_asked_for = suits("", opening) and not has("en", "lesson", opening[:6])
    return scene.is_list and (is_asked_for or has("en", "owning", units(scene.text)))


def things_in(sentence: str) -> list[Thing]:
    """The records that a sentence is about; failing those, what it names and puts a price on."""
    message = Message.of(sentence[:_LONGEST_SENTENCE])
    is_particular = any(message.shapes) or message.has(Grammar.number)
    if not (is_particular or has("en", "presenting", units(sentence))):
        return []
    heads = [
        at for at in message.nouns() if message.words[at] in _RECORDS and not _modifies(message, at)
    ]
    if not heads and has_sum(sentence):
        heads = [
            at
            for at in message.nouns()
            if message.shapes[at] == NAME and not _modifies(message, at)
        ]
    if held := _held(message, heads):
        holder = _thing(message, heads[0], sentence)._replace(is_place=True)
        return [_thing(message, held, sentence), holder]
    joined = [at for at in heads[1:] if _is_joined(message, at)]
    return [_thing(message, at, sentence) for at in (*heads[:1], *joined)]


def _held(message: Message, heads: list[int]) -> int | None:
    """The records that another holds: the emails of "Your inbox has three emails"."""
    if len(heads) != 2 or is_plural(message.words[heads[0]]):
        return None
    holds = message.words[heads[0] + 1] in ("has", "holds", "contains")
    return heads[1] if holds and is_plural(message.words[heads[1]]) else None


def _modifies(message: Message, at: int) -> bool:
    following = at + 1 < message.size and message.is_noun(at + 1)
    return following and (
        message.words[at + 1] in _RECORDS or message.shapes[at] == message.shapes[at + 1] == NAME
    )


def _opening(message: Message, head: int) -> int:
    """Where the noun phrase that ends at `head` begins."""
    at = head
    while at > max(0, head - 4) and message.words[at] not in DETERMINERS:
        before = message.words[at - 1]
        is_modifier = before in Grammar.adjective or before in Grammar.number or before == "one"
        if not (
            is_modifier
            or before in DETERMINERS
            or (at > 1 and message.is_noun(at - 1))
            or message.shapes[at - 1]
        ):
            break
        at -= 1
    return at


def _is_joined(message: Message, head: int) -> bool:
    return message.words[_opening(message, head) - 1] in ("and", "or", "also")


def _thing(message: Message, head: int, sentence: str) -> Thing:
    start, end = _opening(message, head), head + 1
    while end < message.size and message.shapes[end]:
        end += 1
    is_none = message.words[start] == "no"
    text = message.text[slice(*message.span(start, end))]
    is_after_name = head > 0 and message.text[message.spans[head - 1][0]].isupper()
    is_name = (
        message.shapes[head] == NAME
        and is_after_name
        and message.words[head - 1] not in DETERMINERS
    )
    return Thing("" if is_none else text, is_plural(message.words[head]) and not is_name, sentence)
