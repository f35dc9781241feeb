"""Things that the speaker has in mind and does not name: "a certain file", "some stock"."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.material import has_inline_material
from ..parse.message import LONGEST_PHRASE, Message, NounPhrase
from ..parse.tokens import QUOTE
from ..words import RECORD_VERBS, Cues, Grammar, Nouns, Verbs

_OWNING_UP = frozenset(Cues.unnamed)

_INDEFINITE = frozenset(("a", "an", "some", "one", "another"))
_NEEDS_TEXT = frozenset((*Verbs.transform, *Verbs.inspect)).difference(Verbs.surveying)
_DESCRIBING = frozenset((*Grammar.describing, "for", "with")) - {"of"}
_FREE_CHOICE = ("about", "on", "by", "you")
_FARTHEST = 70


def check_unnamed(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.attachments or not message.requests or sheet.has_gap("referent", "material"):
        return
    if sheet.material and not (
        message.has(_OWNING_UP) or any(clause.is_action for clause in message.commands)
    ):
        return
    for at, clause in message.each(_INDEFINITE, before=_FARTHEST):
        if message.creation < at and message.words[at - 1] not in Grammar.preposition:
            continue  # What is to be made needs no name.
        if cues.isdisjoint(message.words[at : at + 1 + LONGEST_PHRASE]) or message.is_general:
            continue
        phrase = _phrase_after(message, at, clause)
        if _is_unnamed(message, sheet, phrase, message.whole_of(clause)):
            history = sheet.history
            if not (history.handed_in or history.workspace or history.mention(phrase.noun)):
                sheet.ask("referent.unnamed", message.span(at, phrase.end), "referent", "which")
            return


def _is_unnamed(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> bool:
    if not phrase.noun or message.pins_down(phrase.start - 1, phrase.end + 1):
        return False
    tests = (_is_target,) if sheet.material else (_is_target, _is_text, _is_meant)
    return any(test(message, phrase, clause) for test in tests)


def _phrase_after(message: Message, at: int, clause: Clause) -> NounPhrase:
    """The phrase after an article; of "a tenant's letter" and "one of the files", its head too."""
    if message.words[at : at + 3] in (["one", "of", "the"], ["one", "of", "those"]):
        phrase = message.noun_phrase(at + 3, clause)
    elif message.word((phrase := message.noun_phrase(at + 1, clause)).end, clause) == "'s":
        phrase = message.noun_phrase(phrase.end + 1, clause)
    phrase.start = at + 1
    return phrase


def _is_target(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "copy a file into 'Archive'": whatever else is named, this one is not."""
    link, following = message.word(phrase.start - 2, clause), message.word(phrase.end, clause)
    said, verb = message.words[phrase.start - 1 : phrase.end], clause.verb
    if not _OWNING_UP.isdisjoint(said):
        is_given = QUOTE in message.words[phrase.end : phrase.end + 3]
        is_looked_up = verb in Verbs.fetching and link in Grammar.preposition
        is_acted_on = (
            clause.is_action and verb not in Verbs.seek and message.creation >= clause.start
        )
        return not is_given and (is_looked_up or is_acted_on)
    if not clause.is_action or message.creation < clause.start:
        return False
    if "new" in said or following in _DESCRIBING or following.endswith("ed"):
        return False
    if said[0] == "another" or "different" in said:
        return link in ("into", "to", "against", "with") and verb not in Verbs.seek
    if said[:2] == ["one", "of"]:
        return verb in RECORD_VERBS or verb in Verbs.fetching
    is_record = phrase.noun in Nouns.named and not phrase.is_compound
    needs_record = verb in RECORD_VERBS and verb not in Verbs.sending
    return is_record and needs_record and message.is_object(phrase, clause)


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
        is_form = phrase.noun in Nouns.manner or phrase.noun in Nouns.format  # "In a paragraph"
        is_form = is_form or message.words[phrase.start - 1] == "one"
        is_needed = not is_form and (clause.verb in _NEEDS_TEXT or clause.verb in Verbs.searching)
    else:
        is_reworked = clause.verb in _NEEDS_TEXT and message.creation > phrase.start
        is_needed = is_reworked and message.is_object(phrase, clause)
    return is_needed and not has_inline_material(message, clause)


def _is_meant(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether a message with no names in it speaks of one thing that the agent has to know."""
    is_lone_question = clause.mood == "question" and len(message.requests) == 1
    is_habit = clause.mood == "statement" and message.words[clause.head] in ("when", "whenever")
    if is_lone_question or is_habit or message.creation < phrase.start:
        return False
    said = message.words[phrase.start : phrase.end]
    if not _OWNING_UP.isdisjoint(said):
        return clause.verb not in Verbs.seek and not message.pins_down(phrase.end, phrase.end + 2)
    link, owner = message.word(phrase.end, clause), message.word(phrase.end + 1, clause)
    is_described = link in _DESCRIBING and owner not in ("my", "a bit") and clause.verb != "check"
    if is_described or phrase.noun not in Nouns.named or message.has_identifier:
        return False
    asks_in_general = not message.has(Grammar.possessive) and any(
        request.mood == "question" for request in message.requests[1:]
    )
    is_named = message.pins_down(clause.head, message.size)
    is_likeness = message.word(phrase.start - 2, clause) in ("like", "as", "am", "not")
    if asks_in_general or is_named or is_likeness or message.has(("each", "every")):
        return False
    if clause.verb:
        is_made = clause.verb == "write up" or "new" in said
        return clause.verb not in Verbs.seek and not (phrase.is_compound or is_made)
    # "I saw a stock dip. Sell it."
    return message.has(Grammar.speaker) and message.has(Grammar.pronoun)
