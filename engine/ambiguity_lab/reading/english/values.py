"""Whether an English reply has the shape that a parameter needs."""

from ..language import NAMING, Fit
from ..text.negation import is_negated
from ..text.phrasebook import has, units
from ..values import find_values, has_sum
from .parse.message import Message
from .parse.orders import target_of
from .parse.tokens import NAME, QUOTE
from .patterns import shape
from .things import suits
from .words import (
    COMMANDS,
    DETERMINERS,
    FUNCTION_WORDS,
    KNOWN,
    STEP_CLASSES,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    singular,
)

_LOOSE = frozenset((*Cues.vague_scope, *Cues.vague_amount, *Cues.earlier, *Cues.promise))
#: A longer reply is a text in its own right, whatever words it is made of.
_LONGEST_PHRASE = 60
_LONGEST_READ_BACK = 5
_HEADS = frozenset((*Cues.stand_in, *Cues.whole, *Nouns.material))
_NAMED = shape("named")
_RELATIVE = frozenset(("that", "which", "who", "i", "we", "you"))


def fit(parameter: str, reply: str, *, strict: bool) -> Fit:
    message = Message.of(reply[:400])
    if parameter in ("content", "rest_of_message", "target_task"):
        return "value"
    if _is_request(message, parameter, strict):
        return "request"
    if parameter == "amount":
        is_count = _gives(reply, "number", "quantity") and len([*message.nouns()]) <= 2
        return "value" if is_count or has_sum(reply[:400]) or message.has(Cues.whole) else "none"
    if parameter == "time" and strict:
        return (
            "value"
            if _gives(reply, "date", "time", "quantity") or message.has(Grammar.time)
            else "none"
        )
    if parameter == "target_language":  # No list holds every language: a short name will do.
        return (
            "value" if message.has(Nouns.language) or (message.size < 3 and not strict) else "none"
        )
    if parameter == "revision_goal":
        said = (word for word in units(reply) if word not in FUNCTION_WORDS)
        return (
            "value" if any(w not in Cues.no_goal and w not in Verbs.light for w in said) else "none"
        )
    if strict:
        is_value = parameter == "detail" and _is_one_value(reply)
        return "value" if is_value else _fit_strictly(message, parameter)
    is_open = parameter not in NAMING or len(reply) > _LONGEST_PHRASE
    return "value" if is_open or _picks_out(message, parameter) else "none"


def _gives(reply: str, *kinds: str) -> bool:
    return any(value.kind in kinds for value in find_values(reply[:400]))


def _is_one_value(reply: str) -> bool:
    """As in "three" and "3 May"."""
    return [value.text for value in find_values(reply[:400])] == [reply.rstrip(".!")]


def _is_request(message: Message, parameter: str, strict: bool) -> bool:
    """Whether a reply orders something new. "Use Welsh" and "send it to Ada" go on with the old."""
    first = next((clause for clause in message.clauses if clause.mood != "courtesy"), None)
    if (
        not first
        or not first.verb
        or first.negated
        or parameter == "revision_goal"
        or message.size < 2
    ):
        return False
    following = message.word(first.head + 1, first)
    is_verb = first.verb in COMMANDS or message.word(first.head - 1, first) in Grammar.wrapper
    goes_on = following in Grammar.pronoun and parameter not in NAMING
    is_label = message.shapes[first.head + 1 : first.head + 2] > [NAME] and suits("", [first.verb])
    is_compound = (
        message.size == 2
        and following not in FUNCTION_WORDS
        and first.verb not in Verbs.inform
        and not message.shapes[1] > NAME
    )
    return is_verb and not (
        first.verb in Verbs.choose or goes_on or is_label or (is_compound and not strict)
    )


def _picks_out(message: Message, parameter: str) -> bool:
    """Whether a phrase names a thing, and does not just point at it ("that file") or blur it."""
    if message.pins_down(0, message.size) or message.has(Grammar.time):
        return True
    if (parameter == "scope" and message.has(_LOOSE)) or (
        message.words[0] in Grammar.demonstrative and message.size < 4
    ):
        return False
    return any(message.words[at] not in _LOOSE for at in message.nouns())


def _fit_strictly(message: Message, parameter: str) -> Fit:
    """A name, an identifier or a record said to be which is a value. A remark about one is not."""
    words, said = message.words, units(message.text)
    is_title = QUOTE in words or (message.size > 2 and message.text.istitle())
    if not is_title and (
        " or " in message.text or is_negated(message.text) or has("en", "keep", said[:3])
    ):
        return "none"
    if _names_outright(message, parameter):
        return "value"
    if any(
        c.mood == "question" or (c.mood == "statement" and _is_remark(message, c.head, c.end))
        for c in message.clauses[:1]
    ):
        return "none"
    if message.has(Cues.null) or _only_narrates(message):
        return "none"
    if any(map(message.identifies, range(message.size))) or QUOTE in words or has_sum(message.text):
        return "value"
    if not message.size or not _picks_out(message, "scope" if parameter in NAMING else parameter):
        return "none"
    nouns = [singular(words[at]) for at in message.nouns()]
    is_name = (
        NAME in message.shapes
        or (message.size == 1 and message.text.isupper())
        or (message.size > 1 and message.text.istitle())
    )
    if parameter not in NAMING:
        is_known = any(noun in Nouns.person or noun in Nouns.live for noun in nouns)
        is_figure = message.has_figure(0, message.size if parameter != "recipient" else 1)
        is_value = is_name or is_known or is_figure or message.text.istitle()
        is_value = is_value or (
            has("en", "venue", said[1:][-1:]) and FUNCTION_WORDS.isdisjoint(said)
        )
        is_value = is_value or (bool(nouns) and words[0] in (*DETERMINERS, *Grammar.preposition))
    else:
        is_narrowed = len(nouns) > 1 or message.has(Grammar.time) or any(message.shapes)
        is_record = suits("", nouns) or any(noun in Nouns.material for noun in nouns)
        is_narrowed = is_narrowed and not _names_in_passing(message)
        is_value = is_name or (is_narrowed and (is_record or words[0] in DETERMINERS))
        is_value = is_value or (is_record and words[0] in ("my", "all"))
        is_value = is_value or message.text.lower() in Nouns.live
        is_value = is_value or (len(nouns) > 1 and nouns[-1] in Nouns.person)  # "Rick the plumber"
    return "value" if is_value else "doubtful" if message.size <= _LONGEST_READ_BACK else "none"


def _names_outright(message: Message, parameter: str) -> bool:
    """Whether a reply has a form that only a name has: "the one called x", "Ada in sales"."""
    if not message.clauses or "?" in message.vocabulary:
        return False
    first, last = message.clauses[0], message.clauses[-1]
    if any(_NAMED(message, at, first) for at in range(first.start, first.end)):
        return True
    if parameter in NAMING:
        return False
    is_address = last.end - last.start == 1 and "@" in message.words[last.start][1:]
    name, *rest = message.words
    is_name = message.text[0].isupper() and name not in KNOWN and not name.endswith("ing")
    return is_address or (is_name and rest[:1] in (["in"], ["from"], ["at"]) and first.end == 3)


def _names_in_passing(message: Message) -> bool:
    """Whether a long reply opens on no record, and so is about something else."""
    if message.size <= _LONGEST_READ_BACK or any(message.shapes) or message.has(Grammar.time):
        return False
    opening = message.words[slice(*target_of(message, 0, message.size))]
    return not suits("", opening) and _HEADS.isdisjoint(map(singular, opening))


def _only_narrates(message: Message) -> bool:
    """Whether any name stands in talk of something else: "Sent from my Pixel", "Note: I am out"."""
    if not message.clauses or message.has_identifier:
        return False
    first, *later = message.clauses
    opening = message.words[first.start : first.start + 2]
    is_verb_form = opening[0] in STEP_CLASSES["done"] or opening[0].endswith("ing")
    is_report = is_verb_form and opening[-1] in Grammar.preposition
    goes_on = any(clause.mood in ("statement", "question") for clause in later)
    is_named = message.pins_down(first.start, first.end) or opening[0] not in KNOWN
    return is_report or (goes_on and (not is_named or ":" in message.vocabulary))


def _is_remark(message: Message, head: int, end: int) -> bool:
    """Whether a statement says something other than which it is: not "it's a.log", "I mean Ada"."""
    said = message.words[head:end]
    verbs = (at for at, word in enumerate(said) if word in Grammar.auxiliary and word != "may")
    verb = next(verbs, None)
    if not Cues.preferring.keys().isdisjoint(said[:3]):
        return False
    if said[0] == "it" and "to" in said[2:4] and said[said.index("to") - 1] in ("go", "goes"):
        return False  # "It goes to Ada"
    if verb is None:
        is_relative = not _RELATIVE.isdisjoint(said)
        return (
            said[0].partition(" ")[0] in Grammar.subject
            or (not is_relative and said[-1] in Verbs.other)
            or (len(said) > 1 and message.shapes[head] > NAME)
            or (not message.pins_down(head, end) and said[0] not in ("the", "all", "everything"))
        )
    verb += said[verb + 1 : verb + 2] == ["be"]  # "That would be Ada"
    is_equated = (
        said[verb] in Grammar.be
        and said[0].partition(" ")[0] not in ("i", "we", "you")
        and not message.shapes[head] > NAME
    )
    is_relative = not _RELATIVE.isdisjoint(said[1:verb]) and said[0] in DETERMINERS
    after = said[verb + 1 : verb + 2]
    if after in (["get"], ["receive"]) and message.pins_down(head, head + verb):
        return False  # "Ada should get it"
    return not (
        is_relative
        or (
            is_equated
            and after not in (["in"], ["on"], ["at"], ["a"], ["an"])
            and "you" not in said
            and (message.pins_down(head + verb, head + verb + 4) or after in (["the"], ["my"]))
        )
    )
