"""Things that the speaker has in mind and does not name: "a certain file", "some stock"."""

from ..sheet import Sheet
from .clauses import Clause
from .material import has_inline_material
from .message import LONGEST_PHRASE, Message, NounPhrase
from .words import TEXT_VERBS, Cues, Grammar, Nouns, Verbs, with_plurals

_INDEFINITE = frozenset(("a", "an", "some", "one"))
_WITHHOLDING = frozenset(Cues.withheld)
_OWNING_UP = frozenset(Cues.unnamed)
_NEEDS_TEXT = frozenset((*Verbs.transform, *Verbs.inspect))
_DESCRIBING = frozenset((*Grammar.describing, "for", "with")) - {"of"}
CUES = _WITHHOLDING.union(Cues.unnamed, with_plurals(Nouns.named, Nouns.material))
_FARTHEST = 70


def check_unnamed(message: Message, sheet: Sheet) -> None:
    if (
        sheet.attachments
        or not message.requests
        or (sheet.material and not message.has(_OWNING_UP))
    ):
        return
    if sheet.has_gap("referent", "material") or message.is_general:
        return
    for at, clause in message.each(_INDEFINITE, before=_FARTHEST):
        if CUES.isdisjoint(message.words[at + 1 : at + 1 + LONGEST_PHRASE]):
            continue
        phrase, clause = message.noun_phrase(at + 1, clause), message.whole_of(clause)
        if message.pins_down(at, phrase.end + 2) or (
            sheet.material and not _owns_up(message, phrase, clause)
        ):
            continue
        if _is_source(message, phrase, clause) or (
            message.creation > at and _is_withheld(message, phrase, clause)
        ):
            history = sheet.history
            if not (history.handed_in or history.workspace or history.mention(phrase.noun)):
                sheet.ask("referent.unnamed", message.span(at, phrase.end), "referent", "which")
            return
    for at, clause in message.each(_WITHHOLDING, before=_FARTHEST):
        is_asked_for = (
            message.words[at] != "some of them"
            or clause.mood != "statement"
            or message.has(Grammar.speaker)
        )
        if message.creation > at and message.commands and is_asked_for and not sheet.history.latest:
            span = message.span(max(clause.start, at - 2), at + 1)
            sheet.ask("referent.unnamed", span, "referent", "which")
        return


def _owns_up(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "at a particular hour", for which no quotation or pasted text stands in."""
    is_marked = not _OWNING_UP.isdisjoint(message.words[phrase.start : phrase.end])
    return (
        is_marked
        and bool(clause.verb)
        and clause.verb not in TEXT_VERBS
        and phrase.noun in Grammar.time
    )


def _is_source(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "make an agenda from a list of topics": a text that the result is to be drawn from."""
    if (
        phrase.noun not in Nouns.material
        or message.word(phrase.start - 2, clause) not in Grammar.source
        or message.word(phrase.start - 3, clause).startswith("differ")
    ):
        return False
    is_task = bool(message.commands) and not message.has(Nouns.program) and not message.names
    is_free_choice = message.word(phrase.end, clause) in ("about", "on", "by", "that", "you")
    return is_task and not is_free_choice and not has_inline_material(message, clause)


def _is_withheld(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether an indefinite phrase stands for one thing that the agent would have to know."""
    if not phrase.noun or (clause.mood == "question" and len(message.requests) == 1):
        return False
    if not _OWNING_UP.isdisjoint(message.words[phrase.start : phrase.end]):
        return clause.verb not in Verbs.seek
    link, owner = message.word(phrase.end, clause), message.word(phrase.end + 1, clause)
    is_described = (
        link in _DESCRIBING and owner not in ("my", "a bit", "a", "an") and clause.verb != "check"
    )
    if is_described or message.has_identifier:
        return False
    if phrase.noun not in Nouns.named:
        is_object = message.word(phrase.start - 2, clause) in (clause.verb, "of", "from")
        return phrase.noun in Nouns.material and is_object and clause.verb in _NEEDS_TEXT
    if message.pins_down(clause.head, message.size) or any(
        c.mood == "question" and not message.has(Grammar.possessive) for c in message.requests[1:]
    ):
        return False
    if clause.verb:
        return clause.verb not in Verbs.seek and not phrase.is_compound
    return message.has(Grammar.pronoun)  # "I saw a stock dip. Sell it."
