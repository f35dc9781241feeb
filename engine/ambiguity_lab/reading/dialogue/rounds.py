"""Follow the rounds of question and reply that end a conversation, back to their request."""

import re
from collections.abc import Sequence

from ...messages import Turn
from ...spec import LIMITS
from ..actions import take_values
from ..findings import Finding, Reading
from ..reader import Reader
from ..text.phrasebook import opens_with_approval, stock_reply
from . import options
from .answer_values import is_typed_for
from .answers import answer_gap, close, names_object, pinned
from .replies import is_evasive
from .standing import NOTHING, Standing, asks_something, is_small_talk, standing

#: A longer turn of the assistant is work done, even if it ends on a question.
_LONGEST_QUESTION = 600
#: A short question with no details in it is a prompt for the missing value: "Order number?"
_LONGEST_PROMPT = 120
#: A reply this long to a request for material is that material, whatever it asks inside.
_SHORTEST_PASTE = 80
_FIGURE = re.compile(r"\d")


def read_with_rounds(reader: Reader, text: str, turns: Sequence[Turn]) -> Reading:
    """Read `text`; if it answers a question, read the request with the answer merged in."""
    start = _first_round(turns) if reader.rules.base == "standard" else len(turns)
    if start == len(turns):
        return reader.read(text, turns)
    if known := _without_gap(reader, turns[-1], text):
        return reader.read(text, turns, known if known.kind == "proposal" else None)
    before = list(turns[max(0, start - LIMITS["turns_read"]) : start])
    thread = [turns[start]]
    reading = _read_turn(reader, turns[start], before)
    replies = [*turns[start + 2 :: 2], Turn("user", text)]
    for question, reply in zip(turns[start + 1 :: 2], replies, strict=True):
        thread.append(question)
        asked = _awaited(reading, question, reply.text)
        own = _read_turn(reader, reply, before + thread, asked)
        if _belongs_to(reading, own, asked):
            reading = _merge(reader, reading, own, question.text, before + thread[:1])
            thread.append(reply)
        elif asked and not asked.options and not names_object(reading):
            # A request that named nothing, and the question about it, give nothing to refer to.
            reading, thread = _read_turn(reader, reply, before), [reply]
        else:
            reading, before, thread = own, before + thread, [reply]
    if len(thread) == 1:
        return reading
    return reading._replace(findings=pinned(reading.findings, 0, text, "conversation"))


def _first_round(turns: Sequence[Turn]) -> int:
    """Where the closing run of user's turns, each met by a question, begins."""
    start = len(turns)
    while start >= 2 and len(turns) - start < LIMITS["turns_read"]:
        request, question = turns[start - 2], turns[start - 1]
        is_round = (
            (request.role, question.role) == ("user", "assistant")
            and len(question.text) < _LONGEST_QUESTION
            and len(request.text) <= LIMITS["instruction_characters"]
            and asks_something(question.text)
            and request.text.strip()
        )
        if not is_round:
            break
        start -= 2
    return start


def _without_gap(reader: Reader, question: Turn, reply: str) -> Standing | None:
    """Where things stand, if `question` is plainly not about a gap in the request before it."""
    could_be_ours = reader.rules.actions or "“" in question.text or "「" in question.text
    if could_be_ours:
        return None
    # A proposal that gives figures has moved on from whatever the request lacked.
    is_stock = stock_reply(reply) is not None
    if (is_stock or _FIGURE.search(question.text)) and (
        found := standing([question])
    ).kind == "proposal":
        return found
    if is_stock:
        return None
    return NOTHING if is_small_talk(question.text) else None


def _read_turn(
    reader: Reader, turn: Turn, before: Sequence[Turn], asked: Standing | None = None
) -> Reading:
    if turn.attachments:
        reader = reader._replace(attachments=(*reader.attachments, *turn.attachments))
    return reader.read(turn.text, before, asked)


def _awaited(request: Reading, question: Turn, reply: str) -> Standing | None:
    """What `question` is waiting for, where the request's own gaps tell better than its words."""
    for gap in request.gaps:
        if gap.question in question.text:
            return Standing("choice" if gap.options else "question", gap.question, gap.options)
    is_prompt = (
        request.gaps
        and len(question.text) < _LONGEST_PROMPT
        and not is_evasive(reply)
        and not opens_with_approval(reply, "en")
        and not options.identifiers(question.text)
        and not is_small_talk(question.text)
        and standing([question]).kind != "choice"
    )
    return Standing("question", question.text) if is_prompt else None


def _belongs_to(request: Reading, reply: Reading, asked: Standing | None) -> bool:
    if reply.is_answer:
        return all(finding.rule.id != "task.social" for finding in request.findings)
    if asked is None:
        return False
    tasks = {finding.rule.id for finding in reply.findings if finding.rule.kind == "task"}
    if request.gaps[0].name in ("target_task", "revision_goal"):
        return names_object(request) and not is_evasive(reply.request)
    is_wanted = request.gaps[0].name in ("material", "referent") and request.textual
    return is_wanted and len(reply.request) > _SHORTEST_PASTE and "task.command" not in tasks


def _merge(
    reader: Reader, request: Reading, reply: Reading, question: str, turns: Sequence[Turn]
) -> Reading:
    """`request`, with the reply to `question` in the gap that it was about."""
    text = reply.request
    outcome = [f for f in reply.findings if f.question or f.source == "answer"]
    if not request.gaps:
        merged = request._replace(findings=request.findings + outcome)
        return take_values(reader.rules.actions, merged, text)
    gap = _gap_asked(request.gaps, question, text)
    choice = next((f.value for f in outcome if f.rule.id == "choice.made"), "")
    in_own_words = gap.question in question
    if choice and not in_own_words and not gap.rule.id.startswith("action."):
        request = close(request, gap, choice)
    elif in_own_words or not reply.is_answer or not reply.gaps:
        request = answer_gap(reader, request, gap, choice or text, turns)
    return take_values(reader.rules.actions, request, text)


def _gap_asked(gaps: Sequence[Finding], question: str, reply: str) -> Finding:
    """The gap whose question this is; failing that, one that the reply fits; or the first."""
    worded = (gap for gap in gaps if gap.question in question)
    return next(worded, None) or next((gap for gap in gaps if is_typed_for(gap, reply)), gaps[0])
