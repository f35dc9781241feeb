"""Run the English rules over one message."""

from ...spec import LIMITS
from ..dialogue.choices import stems
from ..dialogue.hedges import is_hedged
from ..dialogue.replies import Shape, converse, leave_open, read_answer
from ..dialogue.stance import approval, is_retracted, wants_person
from ..dialogue.stock_replies import approve, approve_in_part
from ..sheet import Sheet
from ..stakes import STEPS, Stakes, stakes_of_verb
from ..text import layout
from ..text.phrasebook import entries, units
from ..text.placeholders import check_placeholders, check_truncation_note
from ..text.stock import APPROVALS, ORDERS, respelt, respelt_word
from .commitments.read import read_commitment
from .parse.material import note_material
from .parse.message import Message
from .parse.tokens import NUMBER, PLAIN, QUOTE, Tokens, tokenise
from .request.cut_off import check_ending
from .request.tasks import is_pleasantry, is_stale_assent, says_nothing
from .run import RuleSet
from .steps.orders import Things, orders_of
from .steps.systems import is_about_records
from .things import lists_records
from .words import POINTERS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs, verb_base

_RULES = RuleSet("english-targets.toml", "english-references.toml", "english-request.toml")
_OPENING_RULES = RuleSet("english-situations.toml")
_POINTING = frozenset(
    (*Cues.promise, *Cues.handover, *Cues.promise_after, "this", "these", "above", "it")
).union(Nouns.material, (f"{noun}s" for noun in Nouns.material))
_NARROWING = frozenset(Grammar.narrowing)
_TEMPLATING = frozenset(Cues.templating)
#: A placeholder is a name or an identifier, or has one of these in it.
_MARKS = frozenset("{}%<>[]($○〇◯×△【（＜〔").union(Cues.null)
_PEOPLE = frozenset(phrase.split()[-1] for phrase in entries("en", "person"))
#: The longest word of each phrase that approves.
_APPROVING = frozenset(
    max(phrase.split(), key=len)
    for name in ("go", "start", "run", "resume", "yes")
    for phrase in entries("en", name)
).union(Grammar.wrapper, Cues.assent)
#: A request that opens with any other word is one of its own.
_STOCK_OPENERS = frozenset(
    units(phrase)[0]
    for name in (*APPROVALS, "social")
    for phrase in entries("en", name)
    if phrase.isascii()
).union(("i", "let")) - {*Grammar.wh, "give"}
_LIMITING = frozenset((*entries("en", "narrowing"), "but"))
_DEEDS = frozenset((*Verbs.act, *STEPS)).difference(
    Verbs.light, Verbs.vague, Verbs.choose, Verbs.reading
)
_NOTHING = (["nothing"], ["none"], ["none", "of", "them"], ["neither"])
_CASTING = ("you are a", "you are an")
_UNTELLING = frozenset((*Nouns.enclosure, *Cues.entry_label, "option"))
_LONGEST_REPLY, _LONGEST_COMPLIMENT, _LONGEST_BLANK = 45, 12, 7
_LONGEST_OPENING = 30
#: A reply this long is a piece of work, from which parts can be taken out.
_SHORTEST_WORK = 150
#: A longer reply is taken for pasted text, whatever questions it holds.
_LONGEST_COUNTER_QUESTION = 25


def read(sheet: Sheet) -> None:
    message, prose, pasted = _parse(sheet.text)
    sheet.parsed = message
    message.orders = orders_of(message, lambda noun: _at_hand(sheet, noun, bool(pasted)))
    if not pasted and _read_as_reply(message, sheet):
        return
    if _only_goes_ahead(message) and sheet.history.standing.kind != "proposal":
        approve(sheet, {"go"})
        return
    sheet.stakes = _stakes(message)
    if sheet.profile.looks_up and _is_blank(message, sheet):
        sheet.profile = sheet.profile._replace(looks_up=frozenset())
    if pasted or QUOTE in message.vocabulary:
        note_material(message, sheet, pasted)
    if not check_truncation_note(sheet):
        check_ending(message, sheet)
    has_marks = any(message.shapes) or sheet.material or message.has(_MARKS)
    if has_marks and not message.has(_TEMPLATING):
        check_placeholders(sheet, prose)
    _RULES.run(message, sheet)
    read_commitment(message, sheet)
    if message.size <= _LONGEST_OPENING and _stands_alone(sheet):
        _OPENING_RULES.run(message, sheet)
    sheet.words = message.size
    named = message.size - message.shapes.count(PLAIN) - message.shapes.count(NUMBER)
    sheet.specifics = named + len(_NARROWING & message.vocabulary)


def _stands_alone(sheet: Sheet) -> bool:
    """Whether nothing has come with a message or before it, and no gap has been found in it."""
    return not (sheet.has_gap() or sheet.material or sheet.attachments or sheet.history.latest)


def _is_blank(message: Message, sheet: Sheet) -> bool:
    """Whether there is nothing to look anything up by: "the other one", as an opening message."""
    if not any(word[0].isalnum() for word in message.words):
        return True
    is_keyword = message.size == 1 and bool(message.commands)  # "Balance"
    if sheet.history.latest or message.size > _LONGEST_BLANK or is_keyword:
        return False
    if not message.has(Cues.stand_in) and not _DEEDS.isdisjoint(map(verb_base, units(sheet.text))):
        return False  # "Can't log in"
    nouns = (message.words[at] for at in message.nouns())
    return all(noun in _UNTELLING or says_nothing(noun) for noun in nouns)


def _at_hand(sheet: Sheet, noun: str, has_pasted: bool) -> Things:
    reply = sheet.history.reply
    if sheet.profile.has_workspace or sheet.history.has_notice or has_pasted:
        is_kept = reply and not has_pasted and is_about_records(sheet.history.scene, noun)
        return "records" if is_kept else "code"
    if reply and sheet.history.scene.is_list:
        is_named = stems(sheet.text, "en") & stems(" ".join(sheet.history.scene.names), "en")
        return "records" if is_named and lists_records(sheet.history.scene) else "nothing"
    return "text" if reply and len(reply.text) > _SHORTEST_WORK else "nothing"


def _stakes(message: Message) -> Stakes:
    if message.orders:
        return "irreversible"
    for clause in message.commands:
        if stakes_of_verb(clause.verb) != "harmless":
            return "reversible"
    return "harmless"


def _read_as_reply(message: Message, sheet: Sheet) -> bool:
    """Read a message that only takes its part in the dialogue, and say whether it is one."""
    history, is_short = sheet.history, message.size <= _LONGEST_REPLY
    if is_short and message.has(_PEOPLE) and wants_person(sheet.text, "en"):
        converse(sheet, "task.handoff", "hand over")
    elif (history.awaits_answer and read_answer(sheet, _shape(message, sheet))) or (
        is_short and _may_narrow(message) and approve_in_part(sheet)
    ):
        pass
    elif is_short and message.orders and (_calls_off(message) or is_retracted(sheet.text)):
        converse(sheet, "task.stop", "stop")
    elif message.orders and _only_echoes(message, sheet):
        leave_open(sheet)
    elif is_short and (said := _approval(message, sheet)):
        approve(sheet, said)
    elif not (message.requests or message.orders) and is_pleasantry(message):
        converse(sheet, "task.social", "reply")
    elif history.turns and is_stale_assent(message, sheet):
        sheet.stakes = "irreversible"
        sheet.ask("approval.closed", sheet.whole, "target_task", "go_ahead_closed")
    else:
        return False
    return True


def _only_goes_ahead(message: Message) -> bool:
    """Whether the one order is "go ahead", with nothing to say with what."""
    if len(message.commands) != 1 or message.commands[0].verb != "go" or message.orders:
        return False
    rest = message.rest(message.commands[0])
    links = {entries("en", "linking").get(word) for word in rest}
    asks = any(clause.mood == "question" for clause in message.requests)
    return rest[:1] == ["ahead"] and "what" not in links and not asks and ":" not in message.text


def _may_narrow(message: Message) -> bool:
    """Whether a message opens as an approval does, goes on, and orders no step of its own."""
    opens = message.size > 2 and message.words[0].partition(" ")[0] in _STOCK_OPENERS
    return opens and message.has(_LIMITING) and not message.orders


def _calls_off(message: Message) -> bool:
    """As in "Cancel that, stop right now", where what is to be cancelled is the work in hand."""
    if all(message.words[order.start : order.stop] in _NOTHING for order in message.orders):
        return len(message.commands) == 1 and not message.has(_LIMITING)
    if all(message.words[order.start : order.end] == [order.verb] for order in message.orders):
        return message.orders[0].step == "cancel"  # "Abort abort"
    verbs = {clause.verb for clause in message.commands}
    return (
        verbs == {"cancel", "stop"}
        and not any(message.shapes)
        and message.size < 9
        and not message.has(Grammar.definite)
    )


def _only_echoes(message: Message, sheet: Sheet) -> bool:
    """As in "Delete them? Why?", which says a proposed step back in doubt."""
    order, *others = message.orders
    if others or order.clause.head or message.words[order.stop : order.stop + 1] != ["?"]:
        return False
    standing = sheet.history.standing
    is_proposed = standing.kind == "proposal" and order.step in standing.steps.values()
    return is_proposed and is_hedged(sheet.text)


def _approval(message: Message, sheet: Sheet) -> set[str]:
    """The classes of the phrases that approve, in a message that asks for nothing else."""
    for clause in message.requests:
        opener = message.words[min(clause.head, clause.end - 1)].partition(" ")[0]
        if respelt_word(opener) not in _STOCK_OPENERS:
            return set()
    if message.size > _LONGEST_COMPLIMENT and " ".join(message.words[:3]) in _CASTING:
        return set()  # It sets a scene, which "Begin" only opens.
    if message.words[:2] == ["next", ":"]:
        return set()  # It only brings in what follows.
    if _APPROVING.isdisjoint(respelt(message.words)) or not (found := approval(sheet.text, "en")):
        return set()
    requests = [message.spans[min(c.head, c.end - 1)][0] for c in message.requests]
    requests += [
        message.spans[order.clause.start][0] for order in message.orders if not order.clause.verb
    ]
    if not all(any(start <= at < end for start, end in found.spans) for at in requests):
        return set()
    # Beside a remark that has something to tell, a yes approves only what has been proposed.
    informs = any(message.shapes) or message.names_something()
    ends_on_yes = found.spans[-1][1] >= len(sheet.text.rstrip(" .!\n"))  # "..., anyway yes"
    informs = (informs or message.size > 5) and not (ends_on_yes and message.has(Cues.assent))
    is_order = not found.said.isdisjoint(ORDERS)
    is_awaited = sheet.history.standing.kind in ("proposal", "refused")
    adds = message.has(("but", *Grammar.negator)) and not is_order
    return found.said if not adds and (is_order or is_awaited or not informs) else set()


def _parse(text: str) -> tuple[Message, list[layout.Span], list[layout.Span]]:
    """The message, with the spans of its prose and its pasted material. No line is cut twice."""
    if layout.is_one_piece(text) and len(text) <= LIMITS["line_characters_read"]:
        return Message.of(text), [(0, len(text))], []
    return _parse_pieces(text)


def _parse_pieces(text: str) -> tuple[Message, list[layout.Span], list[layout.Span]]:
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
    first = message.first_said
    guides = bool(message.clauses) and (not first or first.negated or first.verb in Verbs.guide)
    verbs = TEXT_VERBS if ends_in_colon else Verbs.transform
    points = message.has(_POINTING) or any(
        c.verb in verbs and c.verb not in Verbs.create for c in message.commands
    )
    return layout.Lead(bool(message.requests), points, guides)


def _shape(message: Message, sheet: Sheet) -> Shape:
    """What a reply is, if it is not simply an answer."""
    first = message.first_said
    if any(order.start < order.end and order.step for order in message.orders):
        return "step"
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
