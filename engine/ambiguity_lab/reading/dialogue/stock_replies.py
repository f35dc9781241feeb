"""Messages that carry no task of their own: approvals, refusals and small talk."""

import re
from itertools import dropwhile

from ...messages import Turn
from ..language import language
from ..phrasing import excerpt
from ..sheet import Sheet
from ..text.phrasebook import entries, has, phrases_of, units
from ..text.shapes import Shapes
from ..text.stock import APPROVALS, ORDERS, stock_reply
from .bare_approvals import wording_for
from .choices import ordinal, pick
from .hedges import is_hedged
from .replies import converse, leave_open, read_answer
from .stance import parts, stance_of
from .standing import read_back
from .unspoken import progress, remedy

_SLASH_COMMAND = re.compile(r"\s*(/[a-zA-Z][\w:-]{0,40})(?:\s|$)")
_CUT_SHORT = re.compile(r"[\w,;:…]\s*$|\.\.\.\s*$")
_REFUSALS = frozenset(("no", "stop", "defer", "keep", "negator"))
#: A reply this long may have been cut short by a limit on its length, so it can be continued.
_LONG_REPLY = 200


def read_stock_reply(sheet: Sheet) -> bool:
    """Read a message that is a slash command or all stock phrases, and say whether it was."""
    text = sheet.text.strip()
    if "/" in text and (command := _SLASH_COMMAND.match(text)):
        converse(sheet, "task.slash", command[1])
        return True
    if (stock := stock_reply(text)) is None or Shapes.wondering.search(text):
        return False
    said = stock.said
    is_polite = "social" in said and _is_only_polite(said, text)
    is_answer = sheet.history.awaits_answer and (
        is_polite
        or said.isdisjoint(APPROVALS)
        or ordinal(text, stock.language) is not None
        or has(stock.language, "every", units(text))
    )
    if is_answer and read_answer(sheet, "phrase"):
        return True
    if is_polite:
        converse(sheet, "task.social", "reply")
    elif (
        _only_enquires(said, text, stock.language)
        or _only_finds_fault(said, sheet)
        or _opens_with_cancelling(sheet)
    ):
        return False
    elif _refuses(said, text, stock.language):
        converse(sheet, "task.stop", "stop")
    elif not said.isdisjoint(APPROVALS):
        sheet.language = language(stock.language)
        approve(sheet, said)
    else:
        return False
    sheet.is_checked = True
    return True


def _only_enquires(said: set[str], text: str, code: str) -> bool:
    """Whether stock words make a question. One with an order in it orders, unless it supposes."""
    if not said.isdisjoint(ORDERS) and " if " not in text:
        return False
    words = [*dropwhile(lambda word: word == "ok" or word in entries(code, "aside"), units(text))]
    opens = len(text.split()) > 2 and phrases_of(code, "asking").opens(words)
    return opens or text.endswith(("?", "？"))


def _only_finds_fault(said: set[str], sheet: Sheet) -> bool:
    """As in "that didn't work" and "not this", where there is nothing to turn down."""
    is_denial = "negator" in said and said.isdisjoint((*ORDERS, "no", "stop", "defer", "keep"))
    return is_denial and not (sheet.history.turns or {"this", "that"}.isdisjoint(units(sheet.text)))


def _opens_with_cancelling(sheet: Sheet) -> bool:
    """Whether "I want to cancel" has no work in hand to call off, and no flow to take it up."""
    is_wish = units(sheet.text)[-2:] == ["to", "cancel"]
    return is_wish and not (sheet.history.turns or "unknown_target" in sheet.profile.collects)


def _refuses(said: set[str], text: str, code: str) -> bool:
    """The last word stands: "no, go ahead" orders, and "go ahead? No." refuses."""
    if said.isdisjoint(_REFUSALS) and "lacking" not in said:
        return False
    last = parts(text, code)[-1]
    ends_on_no = stance_of(last, code) == "no" and last.labels[-1] in ("no", "stop")
    if ends_on_no or said.isdisjoint(ORDERS):
        return not said.isdisjoint(_REFUSALS)
    is_order = "go" in last.said and last.said <= APPROVALS
    return not is_order and not said.isdisjoint(("negator", "defer", "lacking"))


def approve(sheet: Sheet, said: set[str]) -> None:
    """Tie an approval, made of phrases of the classes `said`, to what it approves."""
    history, span = sheet.history, sheet.whole
    standing = history.standing
    is_proposed = standing.kind == "proposal" and sheet.language.code == "en"
    if is_proposed and is_hedged(sheet.text) and standing.is_binding:
        leave_open(sheet)
    elif is_proposed and not standing.is_firm and history.offer.warns and history.offer.options:
        sheet.stakes = "irreversible"
        sheet.note("approval.open", span, "target_task", "proceed")
        sheet.ask("choice.open", span, "choice", "either_or", history.offer.options)
    elif proposal := _approved(sheet, said):
        _note_approval(sheet, proposal)
    elif standing.kind in ("choice", "question"):
        leave_open(sheet)
    elif history.latest and said & APPROVALS == {"praise"} and standing.kind != "refused":
        converse(sheet, "task.social", "reply")
    elif _has_work(sheet, said & ORDERS):
        sheet.stakes = "reversible"
        converse(sheet, "task.retry", *said & ORDERS)
    else:
        sheet.stakes = "irreversible"  # With no plan in sight, it could be anything.
        if standing.is_closed:
            sheet.ask("approval.closed", span, "target_task", "go_ahead_closed")
        else:
            sheet.ask("approval.no_proposal", span, "target_task", wording_for(sheet, said))


def approve_in_part(sheet: Sheet) -> bool:
    """Read "yes, only a.log" and "go ahead, except b.log", and say whether it is such a reply."""
    history, code = sheet.history, sheet.language.code
    first, *others = parts(sheet.text.replace(" but ", ";but "), code)
    narrows = [n for part in others for n in phrases_of(code, "narrowing").found(part.words[:2])]
    rest = sheet.text[first.span[1] :].lstrip(",;. ")
    has_rider = rest.startswith("but ") and sheet.language.is_request(rest)
    if not (narrows or has_rider) or stance_of(first, code) != "yes" or "" in first.labels:
        return False
    if any(part.said == {"keep"} for part in others):
        return False  # "Keep them" spares them all.
    names = history.scene.names if history.standing.kind == "proposal" else []
    chosen, spared, _ = pick(names if narrows else (), rest, code)
    kept = chosen or [name for name in names if name not in spared]
    if (chosen or spared) and kept:
        _note_approval(sheet, ", ".join(kept))
    elif "surely" in narrows and history.standing.kind == "proposal":
        leave_open(sheet)
    elif first.said.isdisjoint(ORDERS) or history.standing.kind == "proposal":
        return False
    else:
        approve(sheet, first.said)
    return True


def _note_approval(sheet: Sheet, plan: str) -> None:
    standing = sheet.history.standing
    is_binding = standing.is_binding or (plan != standing.source and sheet.language.steps(plan))
    sheet.stakes = "irreversible" if is_binding else "reversible"
    sheet.note("approval.open", sheet.whole, "target_task", "proceed")
    sheet.note("object.proposal", sheet.whole, "target_object", plan, "conversation")


def _approved(sheet: Sheet, said: set[str]) -> str | None:
    history = sheet.history
    kind, choices = history.standing.kind, history.standing.options
    if kind == "proposal":
        # "Great" is said of the last turn, and approves no step from before it.
        is_stale = (
            said & APPROVALS == {"praise"} and history.standing.source not in history.turns[-1].text
        )
        return None if is_stale and history.standing.is_binding else history.standing.text
    if kind == "choice" and not said.isdisjoint(ORDERS):  # "Shall I proceed, or wait?"
        forward = [c for c in choices if (stock := stock_reply(c)) and stock.said & ORDERS]
        return forward[0] if len(forward) == 1 else None
    if (
        kind not in ("question", "refused")
        and "yes" in said
        and (details := read_back(history.turns))
    ):
        return details
    if kind in ("nothing", "done") and (work := _work_in_hand(sheet, said)):
        return work
    if kind == "nothing" and "resume" in said and (reply := history.reply):
        is_unfinished = len(reply.text) > _LONG_REPLY or _CUT_SHORT.search(reply.text[-20:])
        return excerpt(reply.text) if is_unfinished or _can_go_on(sheet, reply) else None
    return None


def _work_in_hand(sheet: Sheet, said: set[str]) -> str | None:
    """The fix that a coding agent has suggested, or the plan that is under way."""
    history = sheet.history
    if not (sheet.profile.has_workspace and history.turns) or history.turns[-1].role != "assistant":
        return None
    if "?" in sheet.text or is_hedged(sheet.text):
        return None
    if "go" in said:
        return remedy(history.turns[-1].text)
    return progress(history) if "resume" in said else None


def _can_go_on(sheet: Sheet, reply: Turn) -> bool:
    """Whether a reply is a text made to order, of which more would do no harm."""
    turns, speech = sheet.history.turns, sheet.language
    if len(turns) < 2 or turns[-1] is not reply or speech.steps(reply.text):
        return False
    is_brainstorm = Shapes.bare_series.match(reply.text) and not speech.is_request(turns[-2].text)
    return bool(is_brainstorm) or speech.orders_text(turns[-2].text)


def _has_work(sheet: Sheet, orders: set[str]) -> bool:
    """Whether "try again" or "run it" has something to run, other than a step taken or refused."""
    history, standing = sheet.history, sheet.history.standing
    if standing.kind == "refused" or (standing.kind == "done" and standing.steps):
        return False
    if orders == {"run"}:
        has_code = sheet.profile.has_workspace and bool(history.scene.things)
        return has_code and not sheet.language.steps(history.scene.text)
    return orders == {"retry"} and bool(history.latest or sheet.profile.has_workspace)


def _is_only_polite(said: set[str], text: str) -> bool:
    """Thanks stay thanks beside "great" or "no", but not beside "go ahead" or "that is fine"."""
    if "go" in said:
        return said <= {"social", "go", "filler"} and Shapes.formal_greeting.match(text) is not None
    return said.isdisjoint(ORDERS | {"yes"}) and not {"praise", "pointer"} <= said
