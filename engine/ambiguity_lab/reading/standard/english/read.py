"""Run the English rules over one message."""

from .. import layout
from ..blanks import check_placeholders, check_truncation_mark
from ..replies import read_answer
from ..sheet import Sheet
from .arguments import check_arguments
from .conflicts import check_conflicts
from .descriptions import read_descriptions
from .endings import check_ending
from .form import read_format, read_limits
from .material import check_open_colon, note_quotations, read_promises
from .message import Message
from .pronouns import read_pronouns
from .senses import check_senses
from .tasks import read_task
from .tokens import NUMBER
from .vagueness import check_revision, check_scope, check_unnamed
from .words import Cues, Grammar, Nouns, Verbs, singular

#: In the order of their questions: what was lost comes before what is vague.
_RULES = (
    read_promises,
    read_pronouns,
    read_descriptions,
    check_open_colon,
    check_unnamed,
    read_task,
    check_scope,
    check_arguments,
    check_revision,
    check_conflicts,
    check_senses,
    read_format,
    read_limits,
)
_POINTING = frozenset((*Cues.promise, *Cues.handover, "this", "these", "above", "it", "here"))
_NULLS = frozenset(Cues.null)


def read(sheet: Sheet) -> None:
    prose, material = layout.split(sheet.text, _lead)
    message = Message(sheet.text, prose)
    if sheet.history.turns and _read_as_answer(message, sheet):
        return
    sheet.add_material(material)
    note_quotations(message, sheet)
    if not check_truncation_mark(sheet):
        check_ending(message, sheet)
    if message.vocabulary.isdisjoint(Cues.templating):
        check_placeholders(sheet, prose)
        _check_nulls(message, sheet)
    for rule in _RULES:
        rule(message, sheet)
    sheet.words = len(message.words)
    sheet.specifics = _specifics(message)


def _lead(prose: str) -> layout.Lead:
    message = Message(prose, [(0, len(prose))])
    said = [clause for clause in message.clauses if clause.mood != "courtesy"]
    points = not _POINTING.isdisjoint(message.vocabulary) or any(
        clause.verb in Verbs.transform or (clause.verb in Verbs.inform and prose[-1] == ":")
        for clause in message.commands
    )
    guides = not said or said[0].negated or said[0].verb in Verbs.guide
    points = points or any(singular(word) in Nouns.material for word in message.vocabulary)
    return layout.Lead(bool(message.requests), points, guides and bool(message.clauses))


def _read_as_answer(message: Message, sheet: Sheet) -> bool:
    """A reply answers the open question, unless it starts a request of its own."""
    first = next((clause for clause in message.clauses if clause.mood != "courtesy"), None)
    if first is None or sheet.history.standing.kind not in ("choice", "question"):
        return read_answer(sheet, is_request=False, is_question=False)
    object_word = message.word(first.head + 1, first)
    only_chooses = first.verb in Verbs.choose or object_word in Grammar.pronoun or first.negated
    is_request = (first.mood == "command" and not only_chooses and object_word != "") or any(
        clause.mood == "question" for clause in message.requests[:3] if len(message.words) < 25
    )
    is_question = first.mood == "question" and message.words[first.head] not in Cues.follow_up
    return read_answer(
        sheet, is_request=is_request, is_question=is_question and len(message.words) > 2
    )


def _check_nulls(message: Message, sheet: Sheet) -> None:
    """ "Order undefined": a program's missing value, where the record's id should be."""
    for at, clause in message.each(_NULLS):
        before = message.word(at - 1, clause)
        takes_id = before in Nouns.instance or before in (
            "id",
            "number",
            "#",
            "$",
            "for",
            "to",
            "at",
        )
        is_last = not message.noun_phrase(at + 1, clause).noun
        is_setting = clause.verb in (
            "set",
            "change",
            "default",
            "reset",
            "convert",
            "check",
            "test",
        )
        if (
            clause.mood != "statement"
            and takes_id
            and is_last
            and not is_setting
            and not sheet.material
        ):
            sheet.ask("text.placeholder", message.spans[at], "placeholder", "placeholder")


def _specifics(message: Message) -> int:
    """How many things narrow the request: names, figures, and phrases of place or time."""
    named = len(message.shapes) - message.shapes.count(0) - message.shapes.count(NUMBER)
    return named + len(message.vocabulary & Grammar.narrowing.keys())
