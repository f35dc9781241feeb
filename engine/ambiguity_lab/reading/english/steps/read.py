"""Check that each step is aimed at a thing that the user named, or at the only one that fits."""

from dataclasses import replace

from ...dialogue.choices import pick, stems
from ...dialogue.extremes import extreme
from ...dialogue.pointers import Pointer
from ...dialogue.targets import settle_target
from ...sheet import Sheet
from ...stakes import STEPS
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import target_of
from ..patterns import shape
from ..references.antecedents import is_person
from ..things import suits
from ..words import FUNCTION_WORDS, Cues, Grammar, Verbs, is_plural
from .addressees import read_addressee
from .echoes import read_echo
from .extent import is_vague
from .named_earlier import named_earlier
from .namesakes import check_addressee, check_first_names, read_namesakes
from .nouns import read_noun
from .places import read_place
from .target import SINGLING, Target

_ONLY_WHERE, _ALL_BUT = shape("only_where"), shape("all_but")
#: Rules of their own read these, even within a target.
_OPEN = frozenset(("his", "her", *Cues.unsettled))
_SETTLING = ("card", "deposit", "fee")


def read_targets(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for order in message.orders:
        target = Target(message, order)
        if _is_sequel(target):
            message.settled.update(target.tokens)
        elif not (order.step in ("send", "pay") and read_addressee(target, sheet)):
            _read_target(target, sheet)
            message.settled.update(at for at in target.tokens if message.words[at] not in _OPEN)
            if not sheet.has_gap() and (sent := _second_object(target)):
                _read_target(sent, sheet)
        check_first_names(target, sheet)
        if order.step == "buy" and not sheet.has_gap():
            _check_offers(target, sheet)
        if order.step in ("send", "pay"):
            check_addressee(target, sheet)
        message.settled.update(target.remarks)
        # These refer to the target: "delete it and its backups", "pay Ada what I owe her".
        own = ("him", "her") if any(is_person(message, at) for at in target.nouns) else ("its",)
        after = range(order.start + 1, order.clause.end)
        message.settled.update(at for at in after if message.words[at] in own)
    if message.orders:
        _pass_over_asides(message)


def _check_offers(target: Target, sheet: Sheet) -> None:
    """After several prices or times, "reserve" and "buy a block" still have to say which."""
    message, history = target.message, sheet.history
    is_open = not target.words or target.words[0] in ("a", "an")
    says_which = any(message.shapes) or message.has((*SINGLING, *Grammar.time, *Grammar.number))
    if not (is_open and history.reply and len(target.nouns) < 2) or says_which:
        return
    offers = history.scene.names if history.scene.is_list else []
    is_of_them = stems(" ".join(target.words), "en") <= stems(history.scene.text, "en")
    are_rivals = len(offers) > 1 and all(map(Shapes.exact.search, offers))
    if is_of_them and are_rivals and not any(pick(offers, sheet.text, "en")):
        span = message.span_of(target.order.clause)
        sheet.ask("rival_records", span, "referent", "which", offers)


def _second_object(first: Target) -> Target | None:
    """The file of "send Ada the file"."""
    message, order = first.message, first.order
    is_opening = order.clause is message.clauses[0]  # After another step, it may be its outcome.
    if not (is_opening and order.step == "send" and first.words):
        return None
    if message.word(order.end, order.clause) != "the":
        return None
    start, end = target_of(message, order.end, order.stop)
    is_sent = suits("send", message.words[start:end])
    return Target(message, order._replace(start=start, end=end)) if is_sent else None


def _pass_over_asides(message: Message) -> None:
    """A remark beside an order only gives its reasons: "send it, it's already addressed".

    So does a question, or what is to be left alone, beside an order that names a single thing.
    """
    is_named = all(_is_one_named(Target(message, order)) for order in message.orders)
    for clause in message.clauses[:LEADING_CLAUSES]:
        is_aside = clause.mood == "question" or clause.verb in ("leave", "keep")
        if clause.mood == "statement" or (is_aside and is_named):
            message.settled.update(range(clause.start, clause.end))


def _is_one_named(target: Target) -> bool:
    is_place = any("/" in word for word in target.words)
    return target.is_exact and target.number == "one" and not is_place


def _is_sequel(target: Target) -> bool:
    """Whether a step only completes the one before: "and wipe her data", "and charge my card"."""
    message = target.message
    first = next(iter(message.commands), None)
    if first is None:
        return False
    if target.step == "pay" and target.order.clause is not first and _is_due(target):
        return any(_incurs(message, c) for c in message.commands if c.end <= target.order.start)
    if first.end > target.order.clause.start or first.verb not in STEPS:
        return False
    owner = target.words[0] if len(target.words) > 1 else ""
    has_person = any(is_person(message, at) for at in message.nouns(first.head, first.end))
    return owner in ("its", "their") or (owner in ("his", "her") and has_person)


def _is_due(target: Target) -> bool:
    """As in "and pay the fee", where the earlier step says what that is."""
    is_sum = target.words[:1] == ["the"] and target.is_figure(target.tokens[-1])
    return not target.words or target.noun in _SETTLING or is_sum


def _incurs(message: Message, clause: Clause) -> bool:
    """Whether a command runs up a price. One that is no step has to say exactly for what."""
    is_any = not Grammar.indefinite.keys().isdisjoint(message.rest(clause))
    is_exact = not is_any and message.names_something(clause.head, clause.end)
    return clause.verb in Verbs.buy or (clause.verb in Verbs.incurring and is_exact)


def _read_target(target: Target, sheet: Sheet) -> None:
    if not target.words or _is_only_a_time(target):
        _read_unsaid(target, sheet)
    elif target.is_either_or:
        sheet.ask("unnamed_target", target.span, "referent", "which", sheet.history.listed)
    elif target.is_wording:
        said = target.message.span(target.order.start, target.order.clause.end)
        sheet.note("object.named", said, "material", sheet.quote(said))
    elif read_echo(target, sheet) or read_place(target, sheet):
        return
    elif is_vague(target, sheet):
        _read_vague(target, sheet)
    elif not target.nouns or _ends_pointing(target):
        _read_pointer(target, sheet)
    elif read_namesakes(target, sheet):
        return
    elif not target.is_exact:
        read_noun(target, sheet)
    elif _is_called_by_figure(target):
        settle_target(sheet, target.span, target.pointer(by_noun=False), "unknown_target")


def _is_only_a_time(target: Target) -> bool:
    """As in "delete when convenient"."""
    follows_verb = target.order.start == target.order.clause.head + 1
    return target.is_at_risk and follows_verb and target.words[0] in Cues.reason


def _ends_pointing(target: Target) -> bool:
    """As in "the red one" and "200 more of those"."""
    first, last = target.words[0], target.words[-1]
    is_counted = first.isdigit() or (target.words[-2:-1] == ["of"] and "each" not in target.words)
    is_share = is_counted and last in Cues.several
    # "Those" takes a plural, so a singular after it is no part of the phrase: "those TIA".
    is_stray = first in ("these", "those") and not (
        any(map(is_plural, target.words)) or target.is_exact
    )
    return is_share or is_stray or last in ("one", "ones")


def _is_called_by_figure(target: Target) -> bool:
    """As in "the 12:30"; not "the $65 on ticket 3098"."""
    is_figure = target.words[0] == "the" and all(map(target.is_figure, target.nouns))
    return is_figure and not any(map(target.message.is_noun, target.tail))


def _read_unsaid(target: Target, sheet: Sheet) -> None:
    """A verb with no object shares the next verb's, or leans on the conversation."""
    message, clause = target.message, target.order.clause
    is_shared = not {"and", "or"}.isdisjoint(message.words[clause.end : clause.end + 1])
    is_the_work = target.step == "deploy" and sheet.profile.has_workspace
    says_where = _only_says_where(target)
    if (
        (is_shared and not says_where)
        or is_the_work
        or sheet.material
        or named_earlier(target, "any")
    ):
        return
    if says_where:
        settle_target(sheet, message.span_of(clause), Pointer(target.step), "unknown_target")
    elif "me" in message.rest(clause) or _is_named_after(target):
        return
    elif target.is_at_risk or all(map(target.is_deadline, message.nouns(clause.head))):
        settle_target(sheet, message.span_of(clause), Pointer(target.step), "unsaid_target")


def _is_named_after(target: Target) -> bool:
    """Whether a name or a figure follows the verb, other than in a deadline or a question."""
    message, head = target.message, target.order.clause.head
    told = (c for c in message.clauses if c.end > head and c.mood != "question")
    after = (at for clause in told for at in range(max(head, clause.start), clause.end))
    return any(message.shapes[at] and not target.is_deadline(at) for at in after)


def _only_says_where(target: Target) -> bool:
    """As in "send to Ada" and "buy from Acme", with no word of what."""
    message, clause = target.message, target.order.clause
    # Another clause may give the words to send, or name the thing.
    is_alone = target.step != "send" or all(
        c is clause or c.mood == "courtesy" for c in message.clauses
    )
    is_alone = is_alone and not message.pins_down(clause.end, message.size)
    is_alone = is_alone and not (target.step == "buy" and message.names_something(0, clause.start))
    has_link = clause.head + 1 < clause.end and target.step not in ("proceed", "pay")
    return is_alone and has_link and bool(_ONLY_WHERE(message, clause.head + 1, clause))


def _read_vague(target: Target, sheet: Sheet) -> None:
    """Words of taste, such as "the stale ones", will do only if said of things in view."""
    scene = sheet.history.scene
    own = stems(" ".join(word for word in target.words if word not in FUNCTION_WORDS), "en")
    is_echo = target.has(Cues.vague_scope) and own and own <= stems(scene.text, "en")
    is_echo = is_echo or (target.number == "one" and _is_extreme(target, sheet))
    if is_echo and scene.things and target.words[0] not in Grammar.indefinite:
        settle_target(sheet, target.span, target.pointer(by_noun=bool(target.nouns)), "scope.vague")
    else:
        whole = target.message.span(target.order.start, target.order.stop)
        span = target.span if target.nouns else whole
        sheet.ask("scope.vague", span, "scope", "vague_scope", sheet.history.listed)


def _is_extreme(target: Target, sheet: Sheet) -> bool:
    said = [thing.said for thing in sheet.history.scene.things]
    return len(said) > 1 and extreme(said, target.text(target.tokens), "en") is not None


def _read_pointer(target: Target, sheet: Sheet) -> None:
    """Read "it", "those", "them all" and "the red one"."""
    message, start = target.message, target.order.start
    is_amount = message.has_figure(start, start + 1) and not (
        target.is_at_risk or target.has(["of"])
    )
    is_bounded = target.words[0] in Cues.whole and len(target.words) == 1 and target.is_described
    if is_amount or is_bounded or _spares_by_rule(target):  # "Send fifty", "everything in /tmp"
        return
    looks_back = _is_remainder(target) or not target.has(Cues.unlike)
    if looks_back and (named := named_earlier(target, target.number)):
        if target.number == "one" and len(named) > 1:
            sheet.ask("referent.competing", target.span, "referent", "which", named)
        else:
            sheet.note("referent.in_message", target.span, "referent", ", ".join(named))
    elif _is_handed_over(target, sheet):
        sheet.note("referent.in_message", target.span)
    else:
        settle_target(sheet, target.span, target.pointer(by_noun=False))


def _spares_by_rule(target: Target) -> bool:
    """As in "all but the newest 3 backups in /srv", which says both where and how many."""
    message, end = target.message, target.order.end
    whole = replace(target.order.clause, end=message.size)
    is_placed = message.has_identifier and target.words == ["all"] and end < message.size
    return is_placed and bool(_ALL_BUT(message, end, whole))


def _is_remainder(target: Target) -> bool:
    """As in "keep the newest 5 and delete the rest"."""
    message = target.message
    keeps = (clause for clause in message.commands if clause.verb == "keep")
    return target.words in (["the", "rest"], ["the", "others"]) and any(
        not SINGLING.isdisjoint(message.rest(clause)) for clause in keeps
    )


def _is_handed_over(target: Target, sheet: Sheet) -> bool:
    """Whether what is pointed at comes with the message: after a colon, or as material."""
    message, stop = target.message, target.order.stop
    if message.words[stop : stop + 1] == [":"] and stop + 1 < message.size:
        return True
    if target.step != "send" and Shapes.quoted_mail.search(sheet.text):
        return False
    if target.words[0] in ("this", "these", "the"):
        return bool(sheet.material) or target.is_spelled_out
    earlier = (span for span in sheet.material if span[0] < target.span[0])
    holds_names = any(Shapes.identifier.search(sheet.text, *span) for span in earlier)
    holds_names = holds_names or target.is_listed_in(sheet.material)
    return holds_names or (target.step == "send" and bool(sheet.material))
