"""Definite descriptions, which take for granted that the hearer knows which thing is meant."""

from ..layout import Span
from ..referents import settle, settle_material
from ..sheet import Sheet
from .clauses import Clause
from .fitting import turn_with
from .material import has_inline_material
from .message import OPENING, Message, NounPhrase
from .tokens import NAME, NUMBER
from .words import (
    DETERMINERS,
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
_MANNER = frozenset((*Nouns.format, *Nouns.language, *Nouns.manner))
_NUMBERS = frozenset((*Grammar.number, "one"))
#: A longer message has room to make an ordinary noun familiar.
_SHORT = 26


def read_definites(message: Message, sheet: Sheet) -> None:
    if sheet.material or sheet.has_gap("referent", "material"):
        return
    for at, clause in message.each(_DEFINITE, before=OPENING):
        if sheet.has_gap("referent", "material") or _is_after_creation(message, clause):
            return
        if not _is_exempt(message, at, clause):
            _read_phrase(message, sheet, message.noun_phrase(at + 1, clause), clause)


def _is_exempt(message: Message, at: int, clause: Clause) -> bool:
    """Whether the phrase that opens at `at` needs no reading, whatever its noun."""
    if clause.negated or at + 1 == clause.end or message.shapes[at + 1]:
        return True  # A ban is safe to follow broadly, and a name says which.
    is_apology = message.word(at - 1, clause) == "for" and at - 1 == clause.head > clause.start
    has_own_rule = clause.verb in RISKY_VERBS and message.words[at + 1] in Cues.vague_scope
    return is_apology or has_own_rule


def _read_phrase(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    at = phrase.start - 1
    is_cited = phrase.is_compound and message.words[phrase.start] in Nouns.citing
    if not phrase.noun:
        _read_headless(message, sheet, phrase, clause)
    elif _is_agents_work(message, phrase, clause):
        settle(sheet, message.span(at, phrase.end + 2), sheet.history.reply)
    elif is_cited or phrase.is_pinned or _is_described(message, phrase, clause):
        return
    elif message.words[at] == "your":
        _read_yours(message, sheet, phrase, clause)
    elif not _is_introduced(message, at, phrase.noun, clause):
        _read_unfamiliar(message, sheet, phrase, clause)


def _is_after_creation(message: Message, clause: Clause) -> bool:
    """After "write a poem", "the title" and "the last line" are parts of the poem."""
    return message.creation < clause.start and message.words[message.creation] not in Verbs.pose


def _read_headless(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    """A phrase with no noun of its own: "the thing", "the blue one", "the two"."""
    at, end = phrase.start - 1, phrase.end
    following, last = message.word(end, clause), message.words[end - 1]
    is_pair = last in ("two", "three")
    is_superlative = end > phrase.start and last.endswith("st")
    if last in Cues.stand_in and end > phrase.start and following not in Cues.stand_in:
        following, end = last, end - 1  # "The usual" is an adjective with nothing to modify.
    if not (following in Cues.stand_in or is_pair) or is_superlative:
        return
    if is_pair or following in ("one", "ones"):
        is_clear = message.names_something(
            0, clause.start if is_pair else at
        ) or message.names_something(end + 1 - is_pair)
    else:
        is_habit = following in ("usual", "needful") or (following == "others" and at < 3)
        is_clear = not is_habit and (
            message.is_set_up(clause) or message.names_something(end + 1, clause.end)
        )
    if not is_clear:
        settle(sheet, message.span(at, end + (not is_pair)), sheet.history.latest)


def _is_agents_work(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "the page you built"."""
    verb = message.word(phrase.end + 1, clause)
    is_past = verb.endswith("ed") or verb in Verbs.past
    return (
        message.word(phrase.end, clause) == "you" and is_past and message.creation == message.size
    )


def _read_yours(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    """An answer called "yours" is one already given, unless the message asks for a new one."""
    is_rule = any(word in Grammar.modal for word in message.words[phrase.end : clause.end])
    is_first = clause in message.requests[:1] or (clause.start == 0 and not is_rule)
    asks_for_one = message.creation < message.size or message.is_set_up(clause)
    if phrase.noun in Nouns.reply and is_first and not asks_for_one:
        settle(sheet, message.span(phrase.start - 1, phrase.end), sheet.history.reply)


def _read_unfamiliar(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    is_counted = (
        message.words[phrase.start] in Grammar.number and message.words[phrase.start] != "two"
    )
    if (
        message.has_identifier
        or message.is_general
        or is_counted
        or _is_background(message, clause)
    ):
        return
    noun, span = phrase.noun, message.span(phrase.start - 1, phrase.end)
    is_basis = message.word(phrase.start - 2, clause) == "based on" and not message.has_name
    if is_basis and noun not in Nouns.unique:
        settle_material(sheet, span, turn_with(sheet.history, noun))
    elif clause.verb in RISKY_VERBS:
        _settle_record(message, sheet, span, phrase, clause)
    elif noun in Nouns.material and _must_be_read(message, phrase, clause):
        if not has_inline_material(message, clause):
            # A text to discuss can be pasted; a file to rename has to be pointed out.
            find = settle_material if _is_discussed(clause) or not clause.verb else settle
            find(sheet, span, turn_with(sheet.history, noun))
    elif message.words[phrase.start - 1] == "the" and _must_be_known(message, phrase, clause):
        settle(sheet, span, turn_with(sheet.history, noun))


def _is_background(message: Message, clause: Clause) -> bool:
    """Whether a clause only tells the speaker's story, or sets a rule for what is to be written."""
    if clause.mood != "statement":
        return False
    return message.words[clause.head] in ("i", "my", "we", "our") or any(
        request.end <= clause.start for request in message.requests[:1]
    )


def _must_be_read(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the agent needs the text itself, and cannot just pass it on or know it by name."""
    if clause.verb in Verbs.transform:
        return True
    if phrase.noun in Nouns.enclosure:
        return clause.verb not in Verbs.act or clause.verb in Verbs.reading or clause.verb == "open"
    if message.words[phrase.start - 1] != "the" or _is_placed(message, phrase):
        return False
    if phrase.is_compound:  # "The wave equation" is a term; "the press release" is not.
        return phrase.noun not in Nouns.term and _is_discussed(clause)
    return _is_discussed(clause) or not message.has_name


def _must_be_known(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """To lock "the door", an agent can look around. To discuss "the stadium", it must be told."""
    noun, words = phrase.noun, message.words
    if noun in Nouns.unique or noun in Grammar.time or message.is_set_up(clause):
        return False
    is_modified = phrase.is_compound or words[phrase.start].endswith(("est", "ed"))
    if is_modified or _is_placed(message, phrase) or words[phrase.start] == "current":
        return False
    if noun in Nouns.instance:
        return _is_discussed(clause) or not message.has_name
    is_setting = message.word(phrase.start - 2, clause) in Grammar.locative
    # Beside a bare plural or "a ...", "the" is generic too: "Is the tomato a fruit?"
    following = message.word(phrase.end, clause)
    is_kind = following in ("a", "an") or (
        message.is_noun(min(phrase.end, message.size - 1)) and bool(following)
    )
    is_generic = is_setting or is_kind or message.has(Verbs.generic) or message.has_name
    if (
        message.names_something(0, clause.start)
        or len(list(message.nouns(clause.head, phrase.start))) > 1
    ):
        return False
    return _is_discussed(clause) and not is_generic and message.size <= _SHORT


def _is_discussed(clause: Clause) -> bool:
    """Whether a clause asks for words about its things, and not for something done to them."""
    if not clause.verb:
        return clause.mood == "question" or (clause.mood == "fragment" and clause.start == 0)
    return clause.verb in TEXT_VERBS or clause.verb in Verbs.reading or clause.verb not in Verbs.act


def _is_placed(message: Message, phrase: NounPhrase) -> bool:
    """Whether a name elsewhere gives the thing its setting: "In Hamlet, who is the author?"."""
    return any(
        shape == NAME
        and message.words[at] not in Nouns.language
        and message.words[at - 1] not in ("a", "an", "to", "into")
        for at, shape in enumerate(message.shapes[: phrase.end + OPENING])
    )


def _settle_record(
    message: Message, sheet: Sheet, span: Span, phrase: NounPhrase, clause: Clause
) -> None:
    """A risky action needs the very record, not a mere mention of its kind."""
    history, noun = sheet.history, phrase.noun
    is_narrowed = phrase.is_compound or message.has_name or message.is_set_up(clause)
    rest = message.rest(clause)
    if is_narrowed or any(word in Grammar.time or word in Cues.vague_scope for word in rest):
        return
    is_one_of_many = noun in Nouns.instance or noun in Nouns.material or noun in Nouns.person
    if (
        is_one_of_many
        or history.mention(noun)
        or (noun not in Nouns.unique and len(history.candidates) > 1)
    ):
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
    is_text = phrase.noun in Nouns.material
    if link == "by":  # An author, or a means: "by replacing", "by how".
        return message.pins_down(phrase.end, phrase.end + 3) or (not is_text and not clause.verb)
    if link in Grammar.describing or (link.endswith(("ing", "ed")) and link != "using"):
        return True
    is_figure = message.shapes[phrase.end + 1] == NUMBER or rest[0] in _NUMBERS
    if link == "to" or (link == "from" and is_figure):
        return not is_text or is_figure
    if link not in Grammar.locating or is_figure or (link == "with" and is_text):
        return False
    place = message.noun_phrase(phrase.end + 1 + (rest[0] in DETERMINERS), clause)
    return bool(place.noun) and (place.noun not in _MANNER or (link == "for" and not clause.verb))


def _is_introduced(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought the thing in, or made something that it is part of."""
    before, made = message.words[:at], message.creation
    if made < at and message.words[made] not in Verbs.pose:
        is_inside = not {"that", "which"}.isdisjoint(before[made:])
        is_made = at <= made + 2 and message.words[made] != "make"
        if is_inside or is_made:
            return True
    if noun not in Nouns.material:
        return noun in map(singular, before) or clause.mood == "wish"
    # Text is not at hand just because it was mentioned: it takes some detail to supply it.
    is_told = clause.mood == "statement" and not message.requests
    return is_told or (message.is_set_up(clause) and message.pins_down(0, clause.start))
