"""What a message asks for, and what that applies to."""

from ..referents import settle
from ..sheet import Sheet
from .clauses import Clause
from .message import Message
from .tokens import IDENTIFIER
from .words import COMMANDS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs

_MOST_TASKS = 6
_POINTERS = frozenset((*Grammar.pronoun, *Grammar.demonstrative))
_TRAILING = frozenset(
    (*Grammar.courtesy, *Grammar.preposition, *Grammar.indefinite, *Grammar.number)
)
_NO_WHAT = frozenset(("something", "anything", "whatever", "stuff", "things", "thing", "needful"))
_ERROR_MARKS = ("error", "exception", "traceback", "failed", "fatal", "panic", "denied")


def read_task(message: Message, sheet: Sheet) -> None:
    """Note the tasks of the requests; in a message with none, the task that it implies."""
    requests = [clause for clause in message.requests if not clause.negated]
    if not requests:
        _read_implied(message, sheet)
        return
    for clause in requests[:_MOST_TASKS]:
        if clause is requests[0] and len(requests) == 1 and _names_no_task(message, sheet, clause):
            _ask_for_task(message, sheet, clause)
        else:
            _note_request(message, sheet, clause)
    _read_object(message, sheet, requests[0])


def _note_request(message: Message, sheet: Sheet, clause: Clause) -> None:
    span = message.spans[clause.head]
    if clause.verb:
        task = COMMANDS.get(clause.verb, clause.verb)
        sheet.note("task.command", span, "target_task", task)
        sheet.textual = sheet.textual or clause.verb in TEXT_VERBS
    elif clause.mood == "question":
        sheet.note("task.question", span, "target_task", "answer")
        sheet.textual = True
    else:
        sheet.note("task.wish", span, "target_task", "provide")


def _names_no_task(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """ "Do something", or "help" alone: a verb that leaves the operation to the agent."""
    rest = message.rest(clause)
    if clause.verb == "do" and rest[:1] and rest[0] in _NO_WHAT:
        return True
    is_help = clause.verb == "help" or (clause.mood == "wish" and "help" in rest)
    return (
        is_help
        and not (sheet.history.latest or sheet.material)
        and all(message.words[at] == "help" for at in message.nouns(0, len(message.words)))
    )


def _ask_for_task(message: Message, sheet: Sheet, clause: Clause) -> None:
    target = _object_span(message, clause)
    end = clause.end if target is None else target[0]
    while end > clause.head + 1 and message.words[end - 1] in Grammar.preposition:
        end -= 1
    sheet.ask("task.vague", message.span(clause.head, end), "target_task", "task_meant")


def _read_object(message: Message, sheet: Sheet, clause: Clause) -> None:
    """Note the request's object. A message that names nothing leans on what came before."""
    target = _object_span(message, clause) or next(
        filter(None, (_object_span(message, other) for other in message.clauses[:20])), None
    )
    if target:
        span = message.span(*target)
        sheet.note("object.named", span, "target_object", sheet.quote(span))
    elif sheet.material:
        sheet.note(
            "object.named", sheet.material[0], "target_object", sheet.quote(sheet.material[0])
        )
    elif _stands_alone(message, clause):
        sheet.note("object.conversation", sheet.whole, "target_object", sheet.quote(sheet.whole))
    elif _POINTERS.isdisjoint(message.vocabulary) and not sheet.has_gap("referent", "material"):
        _lean_on_history(
            sheet, message.span(min(clause.head, clause.end - 1), clause.end), "object_of"
        )


def _stands_alone(message: Message, clause: Clause) -> bool:
    """ "What can you do?", "What time is it?" and "Reboot" need no object."""
    if clause.verb:
        return clause.verb in Verbs.intransitive or (
            clause.verb in Verbs.create and not message.vocabulary.isdisjoint(Nouns.format)
        )
    about_us = not message.vocabulary.isdisjoint(("you", "your", "can you", "yourself"))
    return clause.mood == "question" and (about_us or message.has(Grammar.time))


def _lean_on_history(sheet: Sheet, span: tuple[int, int], wording: str) -> None:
    if sheet.history.latest or sheet.attachments:
        settle(sheet, span, sheet.history.latest)
    else:
        sheet.ask("object.missing", span, "target_object", wording)


def _object_span(message: Message, clause: Clause) -> tuple[int, int] | None:
    """The tokens that a clause is about, less courtesies and the format asked for."""
    words = message.words
    start, end = clause.head + (clause.mood in ("command", "wish")), clause.end
    for at in range(end - 1, start, -1):
        if words[at] in Nouns.format:
            lead = next(
                (
                    i
                    for i in range(at - 1, max(start, at - 4) - 1, -1)
                    if words[i] in ("as", "in", "into")
                ),
                None,
            )
            end = end if lead is None else lead
            break
    noun = next(message.nouns(start, end), None)
    if noun is None or (
        clause.verb and words[start] in Grammar.pronoun and words[start] not in Grammar.possessive
    ):
        return None
    if clause.verb:
        opening = (
            i
            for i in range(noun, start, -1)
            if words[i - 1] in Grammar.preposition or words[i - 1] in ("me", "us")
        )
        start = next(opening, start)
    while words[end - 1] in _TRAILING and end - 1 > noun:
        end -= 1
    return start, end


def _read_implied(message: Message, sheet: Sheet) -> None:
    said = [clause for clause in message.clauses if clause.mood != "courtesy"]
    clause = next((c for c in said if c.mood != "fragment"), said[0] if said else None)
    if clause is None:
        _read_material_alone(sheet)
        return
    span = message.span(min(clause.head, clause.end - 1), clause.end)
    if clause.negated:
        sheet.note("task.stop", span, "target_task", "refrain")
    elif _reports_problem(message, sheet):
        sheet.note("task.problem", span, "target_task", "troubleshoot")
        if not _names_anything(message, sheet) and _POINTERS.isdisjoint(message.vocabulary):
            _lean_on_history(sheet, span, "problem")
            return
    elif _is_bare_mention(message, sheet, said):
        sheet.ask("task.missing", span, "target_task", "task_for")
    else:
        sheet.note("task.topic", span, "target_task", "respond")
        sheet.textual = True
    _read_object(message, sheet, clause)


def _read_material_alone(sheet: Sheet) -> None:
    span = sheet.material[0] if sheet.material else sheet.whole
    if _shows_error(sheet):
        sheet.note("task.problem", span, "target_task", "troubleshoot")
    elif sheet.material and sheet.history.latest:
        sheet.note("task.topic", span, "target_task", "respond")
    else:
        sheet.ask("task.missing", span, "target_task", "task_for" if sheet.material else "task")
    if sheet.material:
        sheet.note("object.named", span, "target_object", sheet.quote(span))
    else:
        sheet.ask("object.missing", span, "target_object", "task")


def _shows_error(sheet: Sheet) -> bool:
    tails = (sheet.text[max(start, end - 2000) : end].lower() for start, end in sheet.material[:6])
    return any(mark in tail for tail in tails for mark in _ERROR_MARKS)


def _reports_problem(message: Message, sheet: Sheet) -> bool:
    return not message.vocabulary.isdisjoint(Cues.problem) or _shows_error(sheet)


def _names_anything(message: Message, sheet: Sheet) -> bool:
    nouns = (message.words[at] for at in message.nouns(0, len(message.words)))
    return bool(sheet.material) or any(noun not in Cues.problem for noun in nouns)


def _is_bare_mention(message: Message, sheet: Sheet, said: list[Clause]) -> bool:
    """ "The quarterly report." names a thing and no task; "regex for zip codes" is a query."""
    if sheet.history.latest or len(message.words) > 14:
        return False
    if not message.names_something(0, len(message.words)):
        return True
    if any(clause.mood != "fragment" for clause in said):
        return False
    words, first = message.words, said[0].head
    first += words[first] in ("about", "regarding", "re", "on") and first + 1 < len(words)
    if (
        words[first] in Grammar.definite
        or words[first] in Cues.handover
        or words[first] in _POINTERS
    ):
        return True
    nouns = list(message.nouns(first, len(words)))
    is_query = not message.vocabulary.isdisjoint(Grammar.preposition) and len(nouns) > 1
    return not is_query and (len(nouns) < 3 or message.shapes[nouns[-1]] == IDENTIFIER)
