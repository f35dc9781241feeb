"""Run the English rules over one message."""

from ...spec import LIMITS
from ..dialogue.replies import Shape, approve, converse, read_answer
from ..sheet import Sheet
from ..text import layout
from ..text.phrasebook import gives_the_word
from ..text.placeholders import check_placeholders, check_truncation_note
from .parse.material import note_material
from .parse.message import Message
from .parse.tokens import NUMBER, PLAIN, QUOTE, Tokens, tokenise
from .request.cut_off import check_ending
from .request.objects import POINTERS
from .request.tasks import is_pleasantry, is_stale_assent
from .run import run_rules
from .words import TEXT_VERBS, Cues, Grammar, Nouns, Verbs

_POINTING = frozenset(
    (*Cues.promise, *Cues.handover, *Cues.promise_after, "this", "these", "above", "it")
).union(Nouns.material, (f"{noun}s" for noun in Nouns.material))
_NARROWING = frozenset(Grammar.narrowing)
_TEMPLATING = frozenset(Cues.templating)
#: A placeholder is a name or an identifier, or has one of these in it.
_MARKS = frozenset("{}%<>[]($○〇◯×△【（＜〔").union(Cues.null)
#: A longer reply is taken for pasted text, whatever questions it holds.
_LONGEST_COUNTER_QUESTION = 25


def read(sheet: Sheet) -> None:
    message, prose, pasted = _parse(sheet.text)
    if sheet.history.awaits_answer and read_answer(sheet, _shape(message, sheet)):
        return
    if not (pasted or message.requests) and is_pleasantry(message):
        converse(sheet, "task.social", "reply")
        return
    if not message.requests and not message.has_identifier and (said := _assent(message)):
        approve(sheet, {said})
        return
    if sheet.history.turns and is_stale_assent(message, sheet):
        sheet.ask("approval.closed", sheet.whole, "target_task", "go_ahead_closed")
        return
    if pasted or QUOTE in message.vocabulary:
        note_material(message, sheet, pasted)
    if not check_truncation_note(sheet):
        check_ending(message, sheet)
    has_marks = any(message.shapes) or sheet.material or message.has(_MARKS)
    if has_marks and not message.has(_TEMPLATING):
        check_placeholders(sheet, prose)
    run_rules(message, sheet)
    sheet.words = message.size
    named = message.size - message.shapes.count(PLAIN) - message.shapes.count(NUMBER)
    sheet.specifics = named + len(_NARROWING & message.vocabulary)


def _assent(message: Message) -> str:
    """The class of a remark that only agrees, in words that are not all stock phrases."""
    if gives_the_word(message.text):
        return "go"
    is_bare = message.words[:1] == ["yes"] and not (
        any(message.shapes) or message.names_something()
    )
    return "yes" if is_bare and not message.has((*Grammar.negator, "but")) else ""


def _parse(text: str) -> tuple[Message, list[layout.Span], list[layout.Span]]:
    """The message, with the spans of its prose and its pasted material. No line is cut twice."""
    if layout.is_one_piece(text) and len(text) <= LIMITS["line_characters_read"]:
        return Message.of(text), [(0, len(text))], []
    lines: dict[layout.Span, Tokens] = {}
    messages: dict[layout.Span, Message] = {}

    def lead_of(span: layout.Span) -> layout.Lead:
        lines[span] = tokenise(text, *span)
        messages[span] = Message(text, [lines[span]])
        return _lead(messages[span], ends_in_colon=text[span[1] - 1] == ":")

    prose, pasted = layout.split(text, lead_of)
    if len(prose) == 1 and prose[0] in messages:
        return messages[prose[0]], prose, pasted
    return (
        Message(text, [lines.get(span) or tokenise(text, *span) for span in prose]),
        prose,
        pasted,
    )


def _lead(message: Message, *, ends_in_colon: bool) -> layout.Lead:
    first = next((clause for clause in message.clauses if clause.mood != "courtesy"), None)
    guides = bool(message.clauses) and (not first or first.negated or first.verb in Verbs.guide)
    verbs = TEXT_VERBS if ends_in_colon else Verbs.transform
    points = message.has(_POINTING) or any(
        c.verb in verbs and c.verb not in Verbs.create for c in message.commands
    )
    return layout.Lead(bool(message.requests), points, guides)


def _shape(message: Message, sheet: Sheet) -> Shape:
    """What a reply is, if it is not simply an answer."""
    first = next((clause for clause in message.clauses if clause.mood != "courtesy"), None)
    if first is None or message.size < 2 or message.words[first.head] in Cues.follow_up:
        return "phrase"
    if _only_urges(message):
        return "urging"
    if message.size == 2 and not message.has(POINTERS):
        return "phrase"
    is_short = message.size < _LONGEST_COUNTER_QUESTION
    if first.mood == "question" or (
        is_short and any(c.mood == "question" for c in message.requests)
    ):
        return "question"
    # "Translate it into Welsh" goes on with the request; "send it to Ada" starts another.
    is_same_task = message.word(first.head + 1, first) in Grammar.pronoun and any(
        first.verb in turn.text.lower() for turn in sheet.history.turns[-2:]
    )
    only_chooses = first.verb in Verbs.choose or is_same_task
    if first.mood == "command" and not only_chooses and not first.negated:
        return "request"
    is_remark = first.mood in ("statement", "wish") and not message.has(Cues.preferring)
    return "remark" if is_remark else "phrase"


def _only_urges(message: Message) -> bool:
    """As in "Just get it done", which presses the request and answers nothing."""
    urges = any(clause.verb in Verbs.urge for clause in message.commands)
    return urges and "it" in message.vocabulary and not message.names_something()
