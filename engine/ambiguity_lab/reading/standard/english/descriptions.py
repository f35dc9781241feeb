"""Noun phrases that only pick something out if it came up before: "the report", "option B"."""

from ....conversation import Turn
from .. import options
from ..referents import settle, settle_material, settle_place
from ..sheet import Sheet
from .clauses import Clause
from .message import Message, NounPhrase
from .pronouns import turn_with
from .tokens import NUMBER
from .words import DETERMINERS, RISKY_VERBS, Cues, Grammar, Nouns, Verbs, is_plural, singular

_ORDINALS = frozenset(
    "first second third fourth fifth sixth last final 1st 2nd 3rd 4th 5th".split()
)
_LABELLED = frozenset(("option", "number", "choice", "idea", "suggestion", "alternative"))
_DEFINITE = frozenset(Grammar.definite)
_EARLIER = frozenset(Cues.earlier)
_LOOKING_BACK = frozenset(
    (*Cues.shared_past, *Cues.follow_up, "again", "the rest", "too", "as well")
)
_VAGUE_NOUNS = frozenset(("thing", "stuff", "usual", "needful", "rest", "one", "ones"))
_DESCRIBING = frozenset(
    "of about on named called titled that which where who whose by between when".split()
)
_LOCATING = frozenset("in from for at with under behind inside".split())
#: Further in, a description leans on the message's own opening.
_OPENING = 30


def read_descriptions(message: Message, sheet: Sheet) -> None:
    for triggers, read in (
        (_ORDINALS | _LABELLED, _read_place),
        (_EARLIER, _read_earlier),
        (_LOOKING_BACK, _read_looking_back),
        (_DEFINITE, _read_definite),
    ):
        for at, clause in message.each(triggers):
            if at > _OPENING or sheet.has_gap("referent", "material"):
                break
            read(message, sheet, at, clause)


def _read_place(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "The second one", "option B", "number 5"."""
    word, following = message.words[at], message.word(at + 1, clause)
    has_the = message.word(at - 1, clause) in Grammar.definite
    if word in _LABELLED:
        is_label = len(following) == 1 and following.isalnum() or following in Grammar.number
        if not is_label or has_the or (word == "number" and message.names_something(0, at)):
            return
    elif following not in Nouns.choice and not (has_the and not following):
        return
    end = min(at + 2, clause.end)
    is_described = message.word(end, clause) in (
        "of",
        "in",
        "that",
        "to",
    ) and message.names_something(end, clause.end)
    if sheet.material or (is_described and not sheet.history.listed) or _is_set_up(message, clause):
        return
    span = message.span(at - has_the, end)
    place = options.ordinal(
        sheet.quote(span).replace("#", "").replace("choice", "option").replace("idea", "option"),
        "en",
    )
    if place is not None:
        in_prose = sheet.history.material if following != "one" and word not in _LABELLED else None
        settle_place(sheet, span, place, in_prose=in_prose)


def _read_earlier(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "The previous report", "the above", "the other one", "the same"."""
    word, before = message.words[at], message.word(at - 1, clause)
    phrase = message.noun_phrase(at + 1, clause)
    following = message.word(at + 1, clause)
    if before not in Grammar.definite:
        is_trailing = (
            word in ("above", "earlier") and not phrase.noun and following not in DETERMINERS
        )
        opens = at == clause.head and word in ("same", "other")
        if not (opens or (is_trailing and not message.pins_down(at + 1, min(at + 2, clause.end)))):
            return
    if (
        phrase.noun in Grammar.time
        or sheet.material
        or not _looks_back(message, word, phrase, clause)
    ):
        return
    end = phrase.end + (following in _VAGUE_NOUNS and not phrase.noun)
    span = message.span(max(clause.start, at - 1), end)
    if word == "other":
        _settle_other(message, sheet, span, at)
    elif word in ("former", "latter"):
        if not message.names_something(0, at):
            settle_place(sheet, span, 1 if word == "former" else -1)
    elif not _is_set_up(message, clause):
        noun = phrase.noun or (singular(before) if before in Nouns.material else "")
        settle(sheet, span, _earlier_turn(sheet, noun, word))


def _looks_back(message: Message, word: str, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the phrase leans on the conversation: "the previous president of Peru" does not."""
    noun, following = phrase.noun, message.word(phrase.end, clause)
    if word == "same":
        is_compared = (
            "as" in message.words[phrase.end : clause.end] and phrase.start - 1 > clause.head
        )
        is_shared = message.names_something(clause.head, phrase.start - 1)
        return (
            not is_compared
            and not is_shared
            and (not noun or noun in Nouns.abstract or noun in Nouns.material)
        )
    if word in ("above", "aforementioned"):
        return True
    if following in ("of", "in", "on", "from") and message.pins_down(phrase.end, clause.end):
        return False
    if word in ("last", "original"):
        return noun in Nouns.reply or noun in ("question", "message", "draft")
    is_listed = noun in Nouns.material or noun in Nouns.reply or noun in Nouns.choice
    return not noun or is_listed or (word == "other" and noun in Nouns.instance)


def _earlier_turn(sheet: Sheet, noun: str, word: str) -> Turn | None:
    history = sheet.history
    if word == "usual":
        return history.mention("usual")
    if noun in Nouns.reply:
        return history.reply
    return (
        turn_with(history, noun) if noun and noun not in ("question", "message") else history.latest
    )


def _settle_other(message: Message, sheet: Sheet, span: tuple[int, int], at: int) -> None:
    """ "The other one" needs a pair, of which one is already taken."""
    before = message.words[:at]
    if not {"one", "two", "both"}.isdisjoint(before[:-1]) and message.names_something(0, at):
        return
    history = sheet.history
    pair = history.listed or options.identifiers(history.text)
    is_plural_rest = is_plural(message.text[span[0] : span[1]].lower())
    if len(pair) == 2 or (is_plural_rest and history.latest):
        settle(sheet, span, history.latest)
    else:
        sheet.ask("referent.unresolved", span, "referent", "which", history.listed)


def _read_looking_back(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "The table I sent earlier", "what about Spain?"."""
    word, history = message.words[at], sheet.history
    if sheet.material or _is_set_up(message, clause):
        return
    if word in Cues.follow_up:
        stands_alone = word == "tell me more" and message.names_something(at, clause.end)
        if at == clause.head and not stands_alone:
            settle(sheet, message.span(at, clause.end), history.latest)
    elif word in Cues.shared_past and at > clause.head and not message.has_identifier:
        noun = singular(message.words[at - 1 - (message.words[at - 1] == "that")])
        is_named = noun in Nouns.material or noun in Nouns.instance
        turn = turn_with(history, noun) if is_named else history.latest
        settle(sheet, message.span(max(clause.head, at - 2), at + 1), turn)


def _read_definite(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """ "Refactor the function", "refund my order", "your answer", "the thing"."""
    phrase = message.noun_phrase(at + 1, clause)
    determiner, noun, history = message.words[at], phrase.noun, sheet.history
    if not noun:
        _read_headless(message, sheet, at, phrase, clause)
        return
    if phrase.is_narrowed or sheet.material or _is_described(message, phrase, clause):
        return
    span = message.span(at, phrase.end)
    if determiner == "your":
        speaks_of_next = (
            message.first_creation < len(message.words)
            or clause is not (message.requests or [None])[0]
        )
        if noun in Nouns.reply and not speaks_of_next and not message.names_something(0, at - 1):
            settle(sheet, span, history.reply)
    elif _is_unintroduced(message, at, noun, clause):
        if clause.verb in RISKY_VERBS and (noun in Nouns.instance or noun in Nouns.material):
            _settle_record(message, sheet, span, phrase, clause)
        elif noun in Nouns.material and _needs_content(message, determiner, clause):
            settle_material(sheet, span, turn_with(history, noun))
        elif (
            noun in Nouns.instance
            and determiner == "the"
            and not (message.has_identifier or message.has_name)
        ):
            settle(sheet, span, turn_with(history, noun))


def _read_headless(
    message: Message, sheet: Sheet, at: int, phrase: NounPhrase, clause: Clause
) -> None:
    """ "The thing", "the blue one"."""
    following = message.word(phrase.end, clause)
    is_open = not message.names_something(phrase.end + 1, clause.end) or following == "thing"
    is_superlative = phrase.end > phrase.start and message.words[phrase.end - 1].endswith("st")
    if (
        following in _VAGUE_NOUNS
        and is_open
        and not is_superlative
        and not message.names_something(0, at)
        and not sheet.material
    ):
        settle(sheet, message.span(at, phrase.end + 1), sheet.history.latest)


def _settle_record(
    message: Message, sheet: Sheet, span: tuple[int, int], phrase: NounPhrase, clause: Clause
) -> None:
    """A risky action needs the very record, not a mere mention of its kind."""
    history, rest = sheet.history, message.rest(clause)
    if message.has_identifier or any(word in Grammar.time for word in rest) or message.has_name:
        return
    turn = turn_with(history, phrase.noun)
    is_only_asked_for = history.standing.kind == "question" and not history.candidates
    needs_one = not is_plural(message.words[phrase.end - 1])
    settle(sheet, span, None if is_only_asked_for else turn, needs_one=needs_one)


def _needs_content(message: Message, determiner: str, clause: Clause) -> bool:
    """Whether the agent must read the thing, and cannot just pass it on or look it up."""
    if message.has_identifier:
        return False
    if clause.verb in Verbs.transform:
        return True
    return determiner == "the" and not message.has_name


def _is_described(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether what follows the noun says which one is meant."""
    link, rest = message.word(phrase.end, clause), message.words[phrase.end + 1 : clause.end]
    if message.pins_down(phrase.end, min(phrase.end + 1, clause.end)) or link in (
        "(",
        "i",
        "you",
        "we",
    ):
        return True
    if not rest or link in _DESCRIBING or link.endswith(("ing", "ed")):
        return bool(rest) and link != "using"
    if (
        link not in _LOCATING
        or message.shapes[phrase.end + 1] == NUMBER
        or rest[0] in Grammar.number
    ):
        return False
    named = (message.words[at] for at in message.nouns(phrase.end + 1, clause.end))
    return any(
        word not in Nouns.format and word not in Nouns.language and word not in Nouns.unit
        for word in named
    )


def _is_unintroduced(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether nothing earlier in the message brings the thing in, and no one asks in general."""
    before = message.words[:at]
    if (
        noun in map(singular, before)
        or _is_set_up(message, clause)
        or clause.mood not in ("command", "question")
    ):
        return False
    if "how" in before and not {"i", "to", "we", "can you", "one"}.isdisjoint(before):
        return False
    made = message.first_creation
    return made > at or (
        made >= clause.start and at > made + 2 and {"that", "which", "to"}.isdisjoint(before[made:])
    )


def _is_set_up(message: Message, clause: Clause) -> bool:
    """Whether an earlier sentence, or a statement, has given the clause something to lean on."""
    return any(
        (earlier.sentence < clause.sentence or earlier.mood == "statement")
        and message.names_something(earlier.head, earlier.end)
        for earlier in message.clauses[:_OPENING]
        if earlier.end <= clause.start
    )
