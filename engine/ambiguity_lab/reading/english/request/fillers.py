"""Whether a clause gives a value of the kind that fills an argument: a sum, a time, a person."""

from collections.abc import Callable
from itertools import pairwise, takewhile

from ...stakes import STEPS
from ...text.shapes import Shapes
from ...values import Value, find_sums, find_values, has_sum
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..patterns import shape
from ..things import suits
from ..words import DETERMINERS, KNOWN, Grammar, Nouns, Verbs, is_plural, singular

_ASIDE_FROM_CONTENT = frozenset((*Grammar.courtesy, *Grammar.wrapper, *Grammar.definite))
_ADDRESSING = ("email", "text", "message", "venmo", "zelle", "dm")
_LENDING = ("lend", "wire", "transfer")
_LABELLED = frozenset((*Nouns.stored, *Nouns.arranged, *Nouns.owed, "number", "ending", "lot"))
#: After these comes how a thing is paid, and not what.
_MEANS = ("in", "from", "with", "using", "via", "through", "out of")
_DURATIONS = frozenset(("minutes", "hour", "hours", "night", "days"))
_ORIGIN = shape("origin")
_SPANS = ("minute", "hour", "day", "week", "month", "year")
_SECOND_OBJECT = DETERMINERS | {"about", QUOTE}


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
    return addressee(message, clause) is not None


def addressee(message: Message, clause: Clause) -> tuple[int, int] | None:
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
    second = NUMBER if clause.verb in _LENDING else IDENTIFIER  # "Lend Omar 300"
    has_two_objects = has_two_objects or message.shapes[end - 1 : end + 1] == [NAME, second]
    has_two_objects = (
        has_two_objects
        and message.word(end + 1, clause) not in Grammar.time
        and message.words[end - 1] not in DETERMINERS
    )
    is_thing = suits("send", [head]) or head in Nouns.material or head in Nouns.counted
    is_name = (
        message.shapes[first] <= NAME
        and rest[0] not in KNOWN
        and not (rest[1:2] == ["'s"] and suits("send", rest[2:3]))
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
    return [value for value in find_values(from_verb(message, clause)) if value.kind in kinds]


def from_verb(message: Message, clause: Clause) -> str:
    start = message.spans[clause.head][0]
    # A sum in a later remark is not the one to pay.
    later = (c for c in message.clauses if c.start > clause.start and c.mood == "statement")
    end = next((message.spans[c.start][0] for c in later), start + 200)
    return message.text[start:end]


def _quantity(message: Message, clause: Clause) -> str:
    """A sum, or a number that says how many: not a record's own, nor that of what is paid for."""
    if sums := find_sums(from_verb(message, clause)):
        return sums[0].text
    others = values_of(message, clause, "phone", "date", "time")
    start = message.spans[clause.head][0]
    for at in range(clause.head + 1, clause.end):
        if message.words[at] == "for" and at > clause.head + 1 and clause.verb in Verbs.pay:
            break
        is_label = at - 1 > clause.head and singular(message.words[at - 1]) in _LABELLED
        is_label = is_label or any(v.start <= message.spans[at][0] - start < v.end for v in others)
        is_label = is_label or bool(Shapes.nth.fullmatch(message.words[at]))
        is_label = is_label or message.word(at + 1, clause) in _SPANS  # "A 3 week delay"
        if message.has_figure(at, at + 1) and not is_label:
            return message.text[slice(*message.spans[at])]
    return ""


def _has_number(message: Message, clause: Clause) -> bool:
    return bool(_quantity(message, clause))


def _has_price(message: Message, clause: Clause) -> bool:
    """Whether a sum stands anywhere in the sentence."""
    ends = (c.end for c in message.clauses[:LEADING_CLAUSES] if c.sentence == clause.sentence)
    end = max(ends, default=clause.end)
    return has_sum(message.text[slice(*message.span(clause.start, max(end, clause.end)))])


def _has_debt(message: Message, clause: Clause) -> bool:
    """Whether what is paid has an amount of its own: "the water bill", "it"."""
    rest = message.rest(clause)
    paid = set(takewhile(lambda word: word not in _MEANS, rest)) - {"money", "payment"}
    buys = message.commands[0].verb == "get" or message.commands[0].verb in Verbs.buy
    is_sequel = buys and rest[0] in _MEANS  # "And pay with my card"
    return (
        is_sequel
        or rest[0] in ("it", "that", "this", "those", "these", "both")
        or suits("pay", paid)
    )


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


def _has_clock(message: Message, clause: Clause) -> bool:
    """Whether an hour is given, and not just a day."""
    is_timed = any(value.kind == "time" for value in find_values(message.text[:400]))
    return is_timed or any(
        before in ("at", "around") and (word[0].isdigit() or word in Grammar.number)
        for before, word in pairwise(message.words[:100])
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
    """As in "set volume 7" and "set mode: dark", with no "to" before the value."""
    if clause.verb != "set":
        return False
    is_labelled = message.words[clause.end : clause.end + 1] == [":"]
    return is_labelled or _has_number(message, clause) or _has_time(message, clause)


def _has_name(message: Message, clause: Clause) -> bool:
    """Whether anything could name the thing, or it is not one new thing at all."""
    is_one = "a" in message.rest(clause)[:2]
    return not is_one or message.is_general or message.pins_down(clause.head, message.size)


def _has_two_places(message: Message, clause: Clause) -> bool:
    """Whether a distance has both its ends. Figures make it a sum, which needs no places."""
    has_ends = "from" in message.vocabulary and "to" in message.rest(clause)
    is_far_off = any(word in Nouns.unique for word in message.rest(clause))
    return has_ends or is_far_off or len(message.names) > 1 or message.has_figure(0, message.size)


FILLERS: dict[str, Callable[[Message, Clause], bool]] = {
    "language": _has_language,
    "plural": _has_plural,
    "addressee": _has_addressee,
    "number": _has_number,
    "debt": _has_debt,
    "passage": _has_passage,
    "particular": lambda message, clause: {"a", "an"}.isdisjoint(message.rest(clause)[:2]),
    "time": _has_time,
    "clock": _has_clock,
    "no_day": lambda message, clause: _DURATIONS.issuperset(
        message.vocabulary & Grammar.time.keys()
    ),
    "sequel": lambda message, clause: clause is not message.commands[0],
    "price": _has_price,
    "no_origin": lambda message, clause: (
        not any(_ORIGIN(message, at, clause) for at in range(clause.head, clause.end))
    ),
    "value": _has_value,
    "name": _has_name,
    "content": _has_content,
    "two_places": _has_two_places,
}
