"""Noun phrases that take for granted that the hearer knows which: "the report", "a certain file"."""

from ..layout import Span
from ..referents import settle, settle_material
from ..sheet import Sheet
from .backward import OPENING
from .clauses import Clause
from .fitting import turn_with
from .message import Message, NounPhrase
from .tokens import NUMBER
from .words import (
    MAKING_VERBS,
    RISKY_VERBS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
)

_DEFINITE = frozenset(Grammar.definite)
_INDEFINITE = frozenset(("a", "an", "some", "one"))
_MANNER = frozenset((*Nouns.format, *Nouns.language, *Nouns.manner))
_NEEDS_TEXT = frozenset((*Verbs.transform, "read"))
#: A message this short has no room to make an ordinary noun familiar.
_SHORT = 22


def read_definites(message: Message, sheet: Sheet) -> None:
    for at, clause in message.each(_DEFINITE, before=OPENING):
        if sheet.material or sheet.has_gap("referent", "material"):
            return
        if message.word(at - 1, clause) == "for" and at - 1 == clause.head > clause.start:
            continue  # "Sorry for the odd question"
        phrase = message.noun_phrase(at + 1, clause)
        if not phrase.noun:
            _read_headless(message, sheet, phrase, clause)
        elif phrase.is_pinned or _is_described(message, phrase, clause):
            continue
        elif message.words[at] == "your":
            _read_yours(message, sheet, phrase, clause)
        elif not _is_introduced(message, at, phrase.noun, clause):
            _read_unfamiliar(message, sheet, phrase, clause)


def _read_headless(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    """ "The thing", "the blue one", "the two"."""
    at, end = phrase.start - 1, phrase.end
    following, last = message.word(end, clause), message.words[end - 1]
    is_pair = last in ("two", "three") and not following
    if not (following in Cues.stand_in or is_pair) or (end > phrase.start and last.endswith("st")):
        return
    is_vague = following != "one" and following != "ones" and not is_pair
    has_antecedent = message.names_something(0, clause.start if is_pair else at) and not is_vague
    if (
        not has_antecedent
        and not message.names_something(end + 1, clause.end)
        and not message.is_set_up(clause)
    ):
        settle(sheet, message.span(at, end + (not is_pair)), sheet.history.latest)


def _read_yours(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    """ "Your answer" is one already given, unless the message also asks for a new one."""
    is_first = bool(message.requests) and clause is message.requests[0]
    is_coming = message.creation < message.size or message.names_something(0, phrase.start - 2)
    if phrase.noun in Nouns.reply and is_first and not is_coming:
        settle(sheet, message.span(phrase.start - 1, phrase.end), sheet.history.reply)


def _read_unfamiliar(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    noun, span = phrase.noun, message.span(phrase.start - 1, phrase.end)
    is_the = message.words[phrase.start - 1] == "the"
    if message.has_identifier or message.is_general:
        return
    is_read = clause.verb in Verbs.transform or (
        is_the and clause.verb in Verbs.reading and not message.has_name
    )
    if noun in Nouns.material and is_read:
        settle_material(sheet, span, turn_with(sheet.history, noun))
    elif phrase.is_compound:
        return
    elif clause.verb in RISKY_VERBS:
        _settle_record(message, sheet, span, phrase, clause)
    elif is_the and noun in Nouns.material and (clause.verb in TEXT_VERBS or not message.has_name):
        settle_material(sheet, span, turn_with(sheet.history, noun))
    elif is_the and not message.is_set_up(clause) and _needs_picking_out(message, phrase, clause):
        settle(sheet, span, turn_with(sheet.history, noun))


def _needs_picking_out(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """To act on "the door", an agent can look around. To discuss "the stadium", it must be told."""
    if message.has_name or phrase.noun in Nouns.unique or phrase.noun in Grammar.time:
        return False
    before = message.word(phrase.start - 2, clause)
    if before in Grammar.locative or message.words[phrase.start].endswith(("est", "ed")):
        return False
    if phrase.noun in Nouns.instance:
        return True
    is_discussed = clause.mood == "question" or clause.verb in TEXT_VERBS
    is_main = len(list(message.nouns(clause.head, clause.end))) < 4
    return (
        is_discussed
        and is_main
        and not message.names_something(phrase.end, clause.end)
        and message.size <= _SHORT
        and not message.has(Verbs.generic)
    )


def _settle_record(
    message: Message, sheet: Sheet, span: Span, phrase: NounPhrase, clause: Clause
) -> None:
    """A risky action needs the very record, not a mere mention of its kind."""
    history, noun = sheet.history, phrase.noun
    rest = message.rest(clause)
    if message.has_name or any(word in Grammar.time or word in Cues.vague_scope for word in rest):
        return
    is_one_of_many = noun in Nouns.instance or noun in Nouns.material
    if message.is_set_up(clause) or not (
        is_one_of_many or (history.latest and history.mention(noun))
    ):
        return
    is_only_asked_for = history.standing.kind == "question" and not history.candidates
    turn = None if is_only_asked_for else turn_with(history, noun)
    settle(sheet, span, turn, needs_one=not is_plural(message.words[phrase.end - 1]))


def _is_described(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether what follows the noun says which one is meant."""
    link, rest = message.word(phrase.end, clause), message.words[phrase.end + 1 : clause.end]
    if link and (message.shapes[phrase.end] or link in Grammar.subject):
        return True
    if not rest:
        return False
    if link in Grammar.describing or (link.endswith(("ing", "ed")) and link != "using"):
        return True
    is_purpose = link == "to" and phrase.noun not in Nouns.material
    is_range = link == "from" and message.shapes[phrase.end + 1] == NUMBER
    if is_purpose or is_range:
        return True
    is_means = link == "with" and phrase.noun in Nouns.material and rest[0] not in Grammar.definite
    if link not in Grammar.locating or is_means or message.shapes[phrase.end + 1] == NUMBER:
        return False
    named = (singular(message.words[at]) for at in message.nouns(phrase.end + 1, clause.end))
    return any(noun not in _MANNER for noun in named)


def _is_introduced(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought the thing in, or made something that it is part of."""
    before, made = message.words[:at], message.creation
    if made < at and (
        made < clause.start or at <= made + 2 or not {"that", "which"}.isdisjoint(before[made:])
    ):
        return True
    if noun not in Nouns.material:
        return noun in map(singular, before) or clause.mood == "wish"
    # Text is not at hand just because it was mentioned: it takes some detail to supply it.
    is_told = clause.mood == "statement" and not message.requests
    return is_told or (message.is_set_up(clause) and message.pins_down(0, clause.start))


def check_unnamed(message: Message, sheet: Sheet) -> None:
    """ "Open a certain file", "sell some stock": the speaker has one in mind, and keeps its name."""
    if sheet.material or sheet.attachments or not message.requests or message.is_general:
        return
    for at, clause in message.each(_INDEFINITE, before=2 * OPENING):
        phrase = message.noun_phrase(at + 1, clause)
        if (
            message.creation < at
            or phrase.is_pinned
            or message.pins_down(phrase.end, phrase.end + 3)
        ):
            continue
        if _is_withheld(message, phrase, clause) and not sheet.has_gap("referent", "material"):
            turn = (
                sheet.history.handed_in
                or sheet.history.workspace
                or sheet.history.mention(phrase.noun)
            )
            if turn is None:
                sheet.ask("referent.unnamed", message.span(at, phrase.end), "referent", "which")
            return


def _is_withheld(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether an indefinite phrase stands for one thing that the agent would have to know."""
    if not phrase.noun or (clause.mood == "question" and len(message.requests) == 1):
        return False
    if any(word in Cues.unnamed for word in message.words[phrase.start : phrase.end]):
        return clause.verb not in Verbs.seek
    link, owner = message.word(phrase.end, clause), message.word(phrase.end + 1, clause)
    is_described = link in (
        "about",
        "on",
        "for",
        "with",
        "that",
        "named",
        "called",
    ) and owner not in ("my", "a bit")
    if phrase.is_compound or is_described or message.has_identifier:
        return False
    if phrase.noun not in Nouns.named:
        is_object = message.word(phrase.start - 2, clause) in (clause.verb, "of", "from")
        return phrase.noun in Nouns.material and is_object and clause.verb in _NEEDS_TEXT
    if message.pins_down(clause.head, message.size):
        return False
    if clause.verb:
        return clause.verb not in Verbs.seek
    return message.has(Grammar.pronoun)  # "I saw a stock dip. Sell it."
