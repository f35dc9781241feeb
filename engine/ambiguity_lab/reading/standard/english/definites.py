"""Definite descriptions, which take for granted that the hearer knows which thing is meant."""

from dataclasses import replace

from ..layout import Span
from ..referents import settle, settle_material
from ..sheet import Sheet
from .anchors import is_cited, is_described, is_introduced, is_placed
from .clauses import Clause
from .fitting import turn_with
from .material import has_inline_material
from .message import OPENING, Message, NounPhrase
from .words import (
    FUNCTION_WORDS,
    RISKY_VERBS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
)

DEFINITE = frozenset((*Grammar.definite, "all", "each", "either", "neither"))
_KINDS = frozenset((*Nouns.medium, *Nouns.language))
_OWNING = ("my", "our", "your")
_BEFORE_KINDS = frozenset(("a", "an", "for", "after", "when", "before", "during", "does", "do"))
#: A longer message has room to make an ordinary noun familiar.
_SHORT = 26


def read_definites(message: Message, sheet: Sheet) -> None:
    if sheet.material or sheet.has_gap("referent", "material"):
        return
    for at, clause in message.each(DEFINITE, before=OPENING):
        if sheet.has_gap("referent", "material") or _is_after_creation(message, clause):
            return
        if not _is_exempt(message, at, clause):
            clause = message.whole_of(clause)
            _read_phrase(message, sheet, _phrase_after(message, at, clause), clause)


def _phrase_after(message: Message, at: int, clause: Clause) -> NounPhrase:
    """In "the chef's description", the text is the head. "The liar's paradox" is a name."""
    phrase = message.noun_phrase(at + 1, clause)
    if phrase.noun in Nouns.material and message.words[at + 1] in _KINDS and phrase.end == at + 3:
        return replace(phrase, is_pinned=bool(message.shapes[at + 2]), is_compound=False)
    if message.word(phrase.end, clause) != "'s" or phrase.is_pinned:
        return phrase
    owned = message.noun_phrase(phrase.end + 1, clause)
    if owned.noun in Nouns.material:
        return replace(owned, start=phrase.start)
    return replace(
        phrase,
        is_pinned=phrase.noun not in Nouns.instance
        and not is_plural(message.words[owned.end - 1])
        and owned.noun not in Nouns.aspect,
    )


def _is_exempt(message: Message, at: int, clause: Clause) -> bool:
    """Whether the phrase that opens at `at` needs no reading, whatever its noun."""
    if clause.negated or at + 1 == clause.end:
        return True  # A ban is safe to follow broadly.
    if message.shapes[at + 1]:
        return message.words[at + 1] not in _KINDS  # A name says which.
    if message.words[at] == "all":
        return (
            clause.verb not in Verbs.transform
            or at != clause.head + 1
            or message.words[at + 1] in FUNCTION_WORDS
        )
    if message.words[at] not in Grammar.definite:  # "Each" needs a set, if nothing has given one.
        is_given = message.names_something(0, at) or message.pins_down(0, message.size)
        return is_given or message.words[at + 1] in ("of", "way")
    is_apology = message.word(at - 1, clause) == "for" and at - 1 == clause.head > clause.start
    has_own_rule = clause.verb in RISKY_VERBS and message.words[at + 1] in Cues.vague_scope
    return is_apology or has_own_rule


def _read_phrase(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    at = phrase.start - 1
    if not phrase.noun:
        _read_headless(message, sheet, phrase, clause)
    elif _is_agents_work(message, phrase, clause):
        settle(sheet, message.span(at, phrase.end + 2), sheet.history.reply)
    elif (
        phrase.is_pinned
        or is_cited(message, phrase, clause)
        or is_described(message, phrase, clause)
    ):
        return
    elif message.words[at] == "your":
        _read_yours(message, sheet, phrase, clause)
    elif not is_introduced(message, at, phrase.noun, clause):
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
        # "The one who found it" says what it is; "the cheap one" needs a noun before it.
        looks_ahead = end == phrase.start or message.has(("or", "than", "and", ":", "of"))
        is_clear = message.names_something(0, clause.start if is_pair else at) or (
            looks_ahead and message.names_something(end + 1 - is_pair)
        )
    else:
        is_habit = following in ("usual", "needful") or (following == "others" and at < 3)
        is_clear = not is_habit and (
            message.is_set_up(clause)
            or message.names_something(end + 1, clause.end)
            or (following == "others" and message.names_something(0, at))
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
    is_subject_matter = message.word(phrase.start - 2, clause) in (
        "for",
        "on",
        "about",
        "from",
    ) and phrase.noun not in ("answer", "response", "reply")
    asks_for_one = (message.creation < message.size and not is_subject_matter) or message.is_set_up(
        clause
    )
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
    is_basis = message.word(phrase.start - 2, clause) == "based on" and not message.names
    if is_basis and noun not in Nouns.unique:
        settle_material(sheet, span, turn_with(sheet.history, noun))
    elif clause.verb in RISKY_VERBS:
        _settle_record(message, sheet, span, phrase, clause)
    elif noun in Nouns.material and _must_be_read(message, phrase, clause):
        if not has_inline_material(message, clause):
            # A text to discuss can be pasted; a file to rename has to be pointed out.
            find = settle_material if _is_discussed(message, clause) or not clause.verb else settle
            find(sheet, span, turn_with(sheet.history, noun))
    elif message.words[phrase.start - 1] not in _OWNING and _must_be_known(message, phrase, clause):
        is_spelled_out = "\n\n" in message.text and has_inline_material(message, clause)
        if not is_spelled_out:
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
    if message.word(phrase.start - 2, clause) in Grammar.source and clause.verb not in Verbs.commit:
        return (
            message.words[phrase.start - 1] == "the"
            and not (phrase.noun in Nouns.term and phrase.is_compound)
            and not message.names
        )
    if phrase.noun in Nouns.enclosure:
        return clause.verb not in Verbs.act or clause.verb in Verbs.reading or clause.verb == "open"
    if message.words[phrase.start - 1] in _OWNING or is_placed(message, clause):
        return False
    if phrase.is_compound:  # "The wave equation" is a term; "the press release" is not.
        return phrase.noun not in Nouns.term and _is_discussed(message, clause)
    return _is_discussed(message, clause) or not message.names


def _must_be_known(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """To lock "the door", an agent can look around. To discuss "the stadium", it must be told."""
    noun, words = phrase.noun, message.words
    if noun in Nouns.unique or message.is_set_up(clause) or words[phrase.start] == "current":
        return False
    if clause.verb in Verbs.transform and phrase.start == clause.head + 2:
        # Whatever is to be reworked must be at hand, unless it is a kind: "the noble gases".
        return not message.names and not (phrase.is_compound and is_plural(words[phrase.end - 1]))
    if noun in Nouns.setting and message.word(phrase.start - 2, clause) in Grammar.locative:
        return False
    if words[phrase.start] in Cues.resulting:
        return _is_discussed(message, clause) and not message.names_something(0, clause.start)
    is_modified = phrase.is_compound or words[phrase.start].endswith(("est", "ed"))
    if is_modified or noun in Grammar.time or is_placed(message, clause):
        return False
    is_discussed = _is_discussed(message, clause)
    if noun in Nouns.instance:
        if is_discussed:
            return bool(clause.verb) or not message.names_something(0, clause.start)
        means_all = is_plural(words[phrase.end - 1]) and clause.verb in Verbs.routine
        return not (means_all or message.names)
    if not is_discussed or message.size > _SHORT or message.names_something(0, clause.start):
        return False
    return not _is_generic(message, phrase, clause)


def _is_generic(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Beside a bare noun or "a ...", "the" speaks of a kind: "Is the tomato a fruit?"."""
    is_setting = message.word(phrase.start - 2, clause) in Grammar.locative
    if is_setting or message.has(Verbs.generic) or message.names:
        return True
    following = message.word(phrase.end, clause)
    is_classed = following in ("a", "an") or (following and message.is_noun(phrase.end))
    if is_classed and message.word(phrase.start - 2, clause) in Grammar.be:
        return True
    others = [
        at for at in message.nouns(clause.head, clause.end) if not phrase.start <= at < phrase.end
    ]
    if sum(at < phrase.start for at in others) > 1 or (
        message.words[phrase.start] in Cues.typical and others
    ):
        return True
    is_of_anyone = message.has(Grammar.anyone) or message.has(("you", "we"))
    has_kind = any(message.words[at - 1] in _BEFORE_KINDS for at in others)
    return not clause.verb and (is_of_anyone or has_kind)


def _is_discussed(message: Message, clause: Clause) -> bool:
    """Whether a clause asks for words about its things, and not for something done to them."""
    if clause.verb:
        verb = clause.verb
        return verb in TEXT_VERBS or verb in Verbs.reading or verb not in Verbs.act
    if clause.mood == "statement":  # "If the roof is flat, what will it cost?"
        is_premise = message.words[clause.head] == "if" and not message.has(Grammar.speaker)
        return is_premise and any(request.mood == "question" for request in message.requests)
    return clause.mood == "question" or (clause.mood == "fragment" and clause.start == 0)


def _settle_record(
    message: Message, sheet: Sheet, span: Span, phrase: NounPhrase, clause: Clause
) -> None:
    """A risky action needs the very record, not a mere mention of its kind."""
    history, noun = sheet.history, phrase.noun
    is_narrowed = phrase.is_compound or message.names or message.is_set_up(clause)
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
