"""Things that the speaker has in mind and does not name: "a certain file", "some stock"."""

from ..sheet import Sheet
from .clauses import Clause
from .message import LONGEST_PHRASE, Message, NounPhrase
from .supplied import has_inline_material
from .tokens import QUOTE
from .words import TEXT_VERBS, Cues, Grammar, Nouns, Verbs, with_plurals

_OWNING_UP = frozenset(Cues.unnamed)
_NAMEABLE = with_plurals(Nouns.named, Nouns.material)
CUES = _OWNING_UP.union(_NAMEABLE, ("different", "another", "one"))
WITHHOLDING = frozenset(Cues.withheld)
ANYONE = frozenset(("someone", "somebody", "somewhere"))

_INDEFINITE = frozenset(("a", "an", "some", "one", "another"))
_NEEDS_TEXT = frozenset((*Verbs.transform, *Verbs.inspect)).difference(Verbs.surveying)
_NEEDS_RECORD = frozenset((*Verbs.destroy, *Verbs.commit, *Verbs.directed, *Verbs.filing))
_DESCRIBING = frozenset((*Grammar.describing, "for", "with")) - {"of"}
_DESCRIBING_ANYONE = frozenset(
    (*Grammar.wh, *Grammar.adjective, "that", "to", "in", "at", "from", "like", "else", "'s")
)
_FREE_CHOICE = ("about", "on", "by", "you")
_FARTHEST = 70


def check_unnamed(message: Message, sheet: Sheet) -> None:
    if sheet.attachments or not message.requests or sheet.has_gap("referent", "material"):
        return
    if (
        sheet.material
        and all(clause.verb in TEXT_VERBS for clause in message.commands)
        and not message.has(_OWNING_UP)
    ):
        return
    for at, clause in message.each(_INDEFINITE, before=_FARTHEST):
        if message.creation < at and message.words[at - 1] not in Grammar.preposition:
            continue  # What is to be made needs no name.
        if CUES.isdisjoint(message.words[at : at + 1 + LONGEST_PHRASE]) or message.is_general:
            continue
        phrase, clause = _phrase_after(message, at, clause), message.whole_of(clause)
        if not phrase.noun or message.pins_down(at, phrase.end + 1):
            continue
        history, span = sheet.history, message.span(at, phrase.end)
        if _is_target(message, phrase, clause) or (
            not sheet.material
            and (_is_text(message, phrase, clause) or _is_meant(message, phrase, clause))
        ):
            if not (history.handed_in or history.workspace or history.mention(phrase.noun)):
                sheet.ask("referent.unnamed", span, "referent", "which")
            return


def check_withheld(message: Message, sheet: Sheet) -> None:
    """Flag words that own up to leaving something unsaid: "one of my", "I forget which"."""
    if sheet.attachments or not message.commands or sheet.has_gap("referent", "material"):
        return
    for at, clause in message.each(WITHHOLDING, before=_FARTHEST)[:1]:
        is_premise = clause.mood == "statement" and not message.has(Grammar.speaker)
        is_named_later = not clause.verb and message.has_figure(clause.end, message.size)
        is_supplied = sheet.material and not (_is_action(clause) and clause is message.commands[0])
        if message.creation > at and not (
            is_premise
            or is_named_later
            or is_supplied
            or sheet.history.substance
            or sheet.history.listed
        ):
            span = message.span(max(clause.start, at - 2), at + 1)
            sheet.ask("referent.unnamed", span, "referent", "which")


def check_anyone(message: Message, sheet: Sheet) -> None:
    """Flag "share it with somebody": an action cannot be carried out on just anyone."""
    for at, clause in message.each(ANYONE, before=_FARTHEST):
        is_described = message.word(at + 1, clause) in _DESCRIBING_ANYONE or message.is_noun(
            min(at + 1, clause.end - 1)
        )
        is_argument = at == clause.head + 1 or message.word(at - 1, clause) in (
            "to",
            "with",
            "from",
        )
        if (
            clause.verb in _NEEDS_RECORD
            and is_argument
            and not (is_described or clause.negated or sheet.has_gap())
        ):
            sheet.ask("referent.unnamed", message.spans[at], "referent", "which")


def _phrase_after(message: Message, at: int, clause: Clause) -> NounPhrase:
    """The phrase after an article; of "a tenant's letter" and "one of the files", its head too."""
    if message.words[at : at + 3] in (["one", "of", "the"], ["one", "of", "those"]):
        phrase = message.noun_phrase(at + 3, clause)
    elif message.word((phrase := message.noun_phrase(at + 1, clause)).end, clause) == "'s":
        phrase = message.noun_phrase(phrase.end + 1, clause)
    phrase.start = at + 1
    return phrase


def _is_action(clause: Clause) -> bool:
    return bool(clause.verb) and clause.verb not in TEXT_VERBS


def _is_target(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "copy a file into 'Archive'": whatever else is named, this one is not."""
    link, following = message.word(phrase.start - 2, clause), message.word(phrase.end, clause)
    said, verb = message.words[phrase.start - 1 : phrase.end], clause.verb
    if not _OWNING_UP.isdisjoint(said):
        is_given = QUOTE in message.words[phrase.end : phrase.end + 3]
        is_looked_up = verb in Verbs.fetching and link in Grammar.preposition
        is_acted_on = (
            _is_action(clause) and verb not in Verbs.seek and message.creation >= clause.start
        )
        return not is_given and (is_looked_up or is_acted_on)
    if not _is_action(clause) or message.creation < clause.start:
        return False
    if "new" in said or following in _DESCRIBING or following.endswith("ed"):
        return False
    if said[0] == "another" or "different" in said:
        return link in ("into", "to", "against", "with") and verb not in Verbs.seek
    if said[:2] == ["one", "of"]:
        return verb in _NEEDS_RECORD or verb in Verbs.fetching
    is_record = phrase.noun in Nouns.named and not phrase.is_compound
    return (
        is_record
        and _is_object(message, phrase, clause)
        and verb in _NEEDS_RECORD
        and verb not in Verbs.sending
    )


def _is_object(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    return (
        phrase.start == clause.head + 2
        or message.word(phrase.start - 2, clause) == clause.verb.rpartition(" ")[2]
    )


def _is_text(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "shorten a review" and "make an agenda from a transcript": a text to work from."""
    link = message.word(phrase.start - 2, clause)
    if phrase.noun not in Nouns.material or not message.commands or message.creation < clause.start:
        return False
    if Nouns.program.keys() & message.vocabulary - {phrase.noun}:
        return False
    if message.word(phrase.end, clause) in _FREE_CHOICE or message.has_identifier:
        return False
    if link in Grammar.source:
        is_needed = not message.word(phrase.start - 3, clause).startswith("differ")
    elif link in ("in", "of", "for"):
        is_needed = clause.verb in _NEEDS_TEXT or clause.verb in Verbs.searching
        is_needed = (
            is_needed and phrase.noun not in Nouns.manner and phrase.noun not in Nouns.format
        )
    else:
        is_needed = (
            _is_object(message, phrase, clause)
            and clause.verb in _NEEDS_TEXT
            and message.creation > phrase.start
        )
    return is_needed and not has_inline_material(message, clause)


def _is_meant(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether a message with no names in it speaks of one thing that the agent has to know."""
    is_lone_question = clause.mood == "question" and len(message.requests) == 1
    is_habit = clause.mood == "statement" and message.words[clause.head] in ("when", "whenever")
    if is_lone_question or is_habit or message.creation < phrase.start:
        return False
    if not _OWNING_UP.isdisjoint(message.words[phrase.start : phrase.end]):
        return clause.verb not in Verbs.seek and not message.pins_down(phrase.end, phrase.end + 2)
    link, owner = message.word(phrase.end, clause), message.word(phrase.end + 1, clause)
    is_described = link in _DESCRIBING and owner not in ("my", "a bit") and clause.verb != "check"
    if is_described or phrase.noun not in Nouns.named or message.has_identifier:
        return False
    asks_in_general = not message.has(Grammar.possessive) and any(
        request.mood == "question" for request in message.requests[1:]
    )
    if (
        asks_in_general
        or message.pins_down(clause.head, message.size)
        or message.has(("each", "every"))
    ):
        return False
    if clause.verb:
        return clause.verb not in Verbs.seek and not phrase.is_compound
    return message.has(Grammar.speaker) and message.has(
        Grammar.pronoun
    )  # "I saw a stock dip. Sell it."
