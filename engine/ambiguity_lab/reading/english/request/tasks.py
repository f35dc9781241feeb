"""What a message asks for."""

from ...dialogue.replies import converse
from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import IDENTIFIER
from ..patterns import shape
from ..questions.echo import turned
from ..things import suits
from ..words import (
    COMMANDS,
    FUNCTION_WORDS,
    MAKING_VERBS,
    POINTERS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    singular,
    verb_base,
)
from .objects import is_personal, is_sum, lean_on_history, object_tokens, read_object

#: Beside a courtesy, any of these hints that something is wanted after all.
_BUSINESS = frozenset(
    (*Cues.problem, *Cues.assent, *Grammar.vague_noun, *Grammar.wh, *Nouns.material)
).union(Nouns.service)
_SUBJECTLESS = FUNCTION_WORDS.union(
    Grammar.adjective, Grammar.time, Cues.calling, Cues.leading_up, Nouns.bystander, Nouns.person
)
_UNTELLING = FUNCTION_WORDS.union(Cues.problem, Grammar.time, Cues.leading_up, Cues.calling)
_CALLING = frozenset(Cues.calling)
_DECLINING = frozenset((*Grammar.negator, "no", "thanks", "thank you"))
_HELP_WITH, _QUERY = shape("help_with"), shape("query")
_TELLING = POINTERS.union(Grammar.wh, Grammar.negator, ("nobody",))
_PADDING = ("here", "honestly", "please", "so", "exactly")
_MOST_TASKS = 6
_LONGEST_MENTION = 14
_LONGEST_COUNT = 3
_ENOUGH_TO_LOOK = 3
_ERROR_TAIL = 2000


def read_task(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """Note the tasks of the requests; in a message with none, the task that it implies."""
    requests = [clause for clause in message.requests if not clause.negated]
    if message.orders and _read_indirect(message, sheet):
        return
    if is_shell_line(message):
        sheet.stakes = (
            "irreversible"
            if sheet.language.steps(sheet.text) or "--force" in message.vocabulary
            else "reversible"
        )
        sheet.note("task.command", message.spans[0], "target_task", "run")
        sheet.note("object.named", sheet.whole, "target_object", sheet.quote(sheet.whole))
        return
    if _only_calls(message) and not (sheet.material or sheet.attachments or sheet.history.latest):
        _ask_what_help(message, sheet)
        if sheet.has_gap("target_task"):
            return
    if not requests:
        _read_implied(message, sheet)
        return
    if len(requests) == 1 and _names_no_task(message, sheet, requests[0]):
        _ask_for_task(message, sheet, requests[0])
    else:
        for clause in requests[:_MOST_TASKS]:
            _note_request(message, sheet, clause)
    read_object(message, sheet, requests[0])


def _read_indirect(message: Message, sheet: Sheet) -> bool:
    """Note the steps that no command's verb names, and say whether there are any."""
    indirect = [order for order in message.orders if order.verb != order.clause.verb]
    for order in (order for order in indirect if order.start < order.end):
        span = message.span(order.start, order.stop)
        sheet.note("task.command", message.span_of(order.clause), "target_task", order.verb)
        if not any(finding.name == "referent" for finding in sheet.findings):
            sheet.note("object.named", span, "target_object", sheet.quote(span))
    return bool(indirect)


def _only_calls(message: Message) -> bool:
    """As in "I have a question for you": a call for help, with no word of its subject."""
    if not message.has(_CALLING) or any(message.shapes) or message.has(_DECLINING):
        return False
    is_order = any(clause.verb in ("ask", "give") for clause in message.commands)
    is_order = is_order or _is_query(message)
    is_enquiry = message.words[0] in Grammar.wh
    is_bare = all(word in _SUBJECTLESS or not word[0].isalpha() for word in message.vocabulary)
    return is_bare and not is_order and not is_enquiry


def _ask_what_help(message: Message, sheet: Sheet) -> None:
    """Ask in what, if the message says "with my homework"; and in general, if it tells more."""
    found = (_HELP_WITH(message, at, clause) for at, clause in message.each(_HELP_WITH.triggers))
    if tokens := next(filter(None, found), None):
        sheet.ask("bare_need", message.span(*tokens), "target_task", "help")
    else:
        wording = "unclear" if message.has(_TELLING) else "help_at_all"
        sheet.ask("bare_need", sheet.whole, "target_task", wording)


def check_bare_question(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    said = (word for word in message.words if word.isalpha() and word not in _PADDING)
    is_bare = " ".join(said) in Cues.bare_question
    if is_bare and not (
        sheet.has_gap() or sheet.material or sheet.attachments or sheet.history.latest
    ):
        sheet.ask("object.missing", sheet.whole, "target_object", "situation")


def is_shell_line(message: Message) -> bool:
    """As in "git push origin main"; not "git is slow"."""
    is_tool = message.size > 1 and message.words[0] in Nouns.tool
    return is_tool and not message.has((*Grammar.auxiliary, *Grammar.wh, "?", "versus", "the"))


def is_pleasantry(message: Message) -> bool:
    """As in "thanks for sorting that out": a short message that is there for its courtesy."""
    if message.size > _LONGEST_MENTION or not message.has(Cues.pleasantry):
        return False
    said = [message.words[c.head] for c in message.clauses if c.mood != "courtesy"]
    hints_at_business = message.has(_BUSINESS) and "for" not in message.vocabulary
    opens_topic = any(word in Grammar.definite for word in said)
    return not (message.has_identifier or hints_at_business or opens_topic)


def _note_request(message: Message, sheet: Sheet, clause: Clause) -> None:
    span = message.spans[clause.head]
    if clause.verb:
        revises = clause.verb == "make" and message.word(clause.head + 1, clause) in POINTERS
        task = "revise" if revises else COMMANDS.get(clause.verb, clause.verb)
        sheet.note("task.command", span, "target_task", task)
        sheet.textual = sheet.textual or clause.verb in TEXT_VERBS
    elif clause.mood == "question":
        sheet.note("task.question", span, "target_task", "answer")
        sheet.textual = True
    else:
        sheet.note("task.wish", span, "target_task", "provide")


def _names_no_task(message: Message, sheet: Sheet, clause: Clause) -> bool:
    """As in "do something", or "help" alone: a verb that leaves the operation to the agent."""
    if clause.verb == "do":
        return message.word(clause.head + 1, clause) in Grammar.vague_noun
    if clause.verb in Verbs.vague and clause.verb != "help":
        # "Handle" says nothing of the operation, so it needs a thing, not just a limit.
        following = message.word(clause.head + 1, clause)
        return (not following or following in Grammar.courtesy) and not sheet.history.latest
    is_help = clause.verb == "help" or (clause.mood == "wish" and "help" in message.rest(clause))
    is_alone = is_help and not sheet.history.latest and not sheet.material
    return is_alone and all(message.words[at] == "help" for at in message.nouns())


def _ask_for_task(message: Message, sheet: Sheet, clause: Clause) -> None:
    target = object_tokens(message, clause)
    end = target[0] if target and clause.verb == "do" else clause.end
    while end > clause.head + 1 and message.words[end - 1] in Grammar.preposition:
        end -= 1
    is_named = clause.verb == "do" and message.word(clause.head + 1, clause) != "whatever"
    topic = turned(message, *target) if target and is_named else ""
    wording = (
        "task_meant"
        if clause.verb == "do" or (clause.verb in Verbs.vague and clause.verb != "help")
        else "help"
    )
    sheet.ask("task.vague", message.span(clause.head, end), "target_task", wording, topic=topic)


def _read_implied(message: Message, sheet: Sheet) -> None:
    said = [clause for clause in message.clauses if clause.mood != "courtesy"]
    if not said:
        _read_material_alone(sheet)
        return
    clause = next((clause for clause in said if clause.mood != "fragment"), said[0])
    span = message.span_of(clause)
    if clause.negated:
        sheet.note("task.stop", span, "target_task", "refrain")
    elif message.has(Cues.problem) or _shows_error(sheet):
        sheet.note("task.problem", span, "target_task", "troubleshoot")
        names_nothing = not message.pins_down(0, message.size) and all(
            _is_general_noun(message.words[at]) for at in message.nouns()
        )
        is_told = message.has(POINTERS) or any(verb_base(w) in Verbs.pay for w in message.words)
        if names_nothing and not (sheet.material or is_told or _is_detailed(message)):
            is_own = message.words[clause.head] == "i" and "not" in message.vocabulary
            lean_on_history(sheet, span, "situation" if is_own else "problem")
            return
    elif not sheet.history.latest and _is_bare_mention(message, said):
        is_thing = clause.mood == "fragment" or message.words[clause.head] in Cues.handover
        wants_help = message.word(clause.head - 1, clause) in Cues.calling
        is_named = is_thing and message.names_something() and not message.has(("something",))
        wording = "task_with" if is_named else "situation" if is_thing else "unclear"
        wording = "help" if wants_help else wording
        if _is_gibberish(message.text.strip()):
            sheet.ask("bare_need", span, "target_task", "not_caught")
        else:
            sheet.ask("task.missing", span, "target_task", [wording, "unclear"])
    else:
        sheet.note("task.topic", span, "target_task", "respond")
        sheet.textual = True
        if _is_query(message):
            sheet.note("object.named", span, "target_object", sheet.quote(span))
            return
    read_object(message, sheet, clause)


def _is_detailed(message: Message) -> bool:
    """Whether a report says what goes wrong, in whatever words: "image not resized on upload"."""
    return message.tells_at_least(_ENOUGH_TO_LOOK, _UNTELLING)


def _is_general_noun(word: str) -> bool:
    """Whether a noun says too little to start looking for a fault: "wrong file", "an error"."""
    is_vague = word in Cues.problem or word in ("getting", "having", "seeing")
    return is_vague or singular(word) in Nouns.material or singular(word) in Nouns.value


def _read_material_alone(sheet: Sheet) -> None:
    history = sheet.history
    is_face = Shapes.faces.fullmatch(sheet.text.strip())
    if is_face and history.reply and history.standing.kind in ("nothing", "done"):
        converse(sheet, "task.social", "reply")
        return
    if not sheet.material:
        wording = "help" if "help" in sheet.text.lower() else "task"
        sheet.ask("task.missing", sheet.whole, "target_task", wording)
        sheet.ask("object.missing", sheet.whole, "target_object", wording)
        return
    span = sheet.material[0]
    if _shows_error(sheet):
        sheet.note("task.problem", span, "target_task", "troubleshoot")
    elif sheet.history.latest:
        sheet.note("task.topic", span, "target_task", "respond")
    else:
        sheet.ask("task.missing", span, "target_task", "task_for")
    sheet.note("object.named", span, "target_object", sheet.quote(span))


def _shows_error(sheet: Sheet) -> bool:
    tails = (
        sheet.text[max(start, end - _ERROR_TAIL) : end].lower() for start, end in sheet.material
    )
    return any(mark in tail for tail in tails for mark in Cues.error_output)


def _is_bare_mention(message: Message, said: list[Clause]) -> bool:
    """Whether a message names a thing and no task. A search phrase does ask for something."""
    if message.size > _LONGEST_MENTION:
        return False
    informative = [c for c in said if message.names_something(c.head, c.end)]
    is_order = "please" in message.vocabulary and message.has(Nouns.genre)  # "One joke, please"
    is_order = is_order or _is_query(message)
    is_question = (bool(informative) or message.size > 6) and message.has(Grammar.wh)
    # "Average of these: 4, 8" says what is to be made of its material.
    is_order = is_order or (":" in message.vocabulary and "of" in message.rest(said[0])[-2:])
    is_question = is_question or (len(informative) == 1 and "versus" in message.words[1:-1])
    if (
        is_order
        or is_question
        or is_sum(message)
        or (is_personal(message, said[0]) and not informative)
    ):
        return False
    is_stand_in = message.words[said[-1].end - 1] in Cues.stand_in and not message.names_at_least(3)
    if not informative or (is_stand_in and not message.pins_down(0, message.size)):
        return True
    words, first = message.words, informative[0].head
    if words[first] in Cues.handover:
        return "?" not in message.text
    if any(clause.mood != "fragment" for clause in informative):
        return False
    first += words[first] in Grammar.preposition and first + 1 < message.size
    nouns = list(message.nouns(first))
    if (
        not nouns
        or words[first] in POINTERS
        or (len(words[nouns[0]]) < 2 and len(nouns) < 2)
        or (
            all(says_nothing(words[at]) for at in nouns)
            and not message.has_figure(nouns[0] + 1, message.size)
        )
    ):
        return True
    # A record or a file has to have something done with it. Any other phrase is a query.
    is_own = words[first] in Grammar.definite
    if "'s" in words[first : first + 3] and (suits("", words[first:]) or message.has(Nouns.work)):
        return True
    head = message.noun_phrase(first + is_own, informative[0])
    is_record = head.noun in Nouns.material or suits("", [head.noun])
    is_query = message.has(Grammar.preposition) and not is_own and len(nouns) > 1
    is_file = message.shapes[nouns[-1]] == IDENTIFIER and (
        bool(Shapes.file_name.search(words[nouns[-1]])) or (len(nouns) < 3 and "of" not in words)
    )
    return not is_query and (
        is_file
        or (is_own and head.end == message.size - (words[-1] == "."))
        or (is_record and (is_own or len(nouns) < 2 or message.identifies(nouns[-1])))
    )


def _is_query(message: Message) -> bool:
    """As in "best laptop", "seconds in a day" and "joke"."""
    return any(_QUERY(message, at, clause) for at, clause in message.each(_QUERY.triggers))


def says_nothing(noun: str) -> bool:
    """Whether a word could only answer some question, or is no word: "blue", "40", "sdfk"."""
    is_count = noun.isdigit() and len(noun) <= _LONGEST_COUNT
    return is_count or noun in Nouns.colour or _is_gibberish(noun)


def _is_gibberish(word: str) -> bool:
    return word.isalpha() and word.isascii() and Shapes.gibberish.search(word) is not None


def is_stale_assent(message: Message, sheet: Sheet) -> bool:
    """Whether "yes, send it" or "apply it" asks for what the conversation has already closed."""
    if not message.commands or message.names_something(1):
        return False
    verb, last_turn = message.commands[0].verb, sheet.history.turns[-1].text.lower()
    if verb in TEXT_VERBS or verb in MAKING_VERBS or message.has(("again", "other", "another")):
        return False
    was_done = any(f"{verb[:-1]}{ending}" in last_turn for ending in (f"{verb[-1]}ed", "ed", "ied"))
    standing = sheet.history.standing
    if message.words[1:] == [",", "commit"] and sheet.profile.has_workspace and not standing.steps:
        return standing.kind == "refused"  # "Good, commit" only keeps the work that is done.
    has_target = any(order.start < order.end for order in message.orders)
    if has_target and standing.kind == "done" and not (standing.steps or was_done):
        return False  # A draft that is saved has yet to be sent.
    return (message.words[0] in Cues.assent or was_done) and standing.is_closed
