"""Follow the rounds of question and reply that end a conversation, back to their request."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ...messages import Turn
from ...spec import LIMITS
from ..actions import continues_action, take_values
from ..findings import Finding, Reading
from ..language import language
from ..reader import Reader
from ..stakes import STEPS, highest
from ..text.detection import detect
from ..text.shapes import Shapes
from ..text.stock import stock_reply
from .accounts import is_account
from .answers import answer_gap, names_object, pinned, sort_answer
from .choices import stems
from .granted import taken_for_granted
from .history import recent
from .stance import stance
from .standing import NOTHING, Standing, asks_something, is_small_talk, left_by, wanted_by

#: A longer turn of the assistant is work done, even if it ends on a question.
_LONGEST_QUESTION = 600
#: A short question with no details in it is a prompt for the missing value: "Order number?"
_LONGEST_PROMPT = 120
_LONGEST_CHATTER = 25
#: A reply this long to a request for material is that material, whatever it asks inside.
_SHORTEST_PASTE = 80
#: A value of one of these tells by its shape which gap it is for.
_TYPED = ("target_language", "amount", "time")
_FIGURE = re.compile(r"\d")
_QUOTES = re.compile("[“「]")


class _Thread(NamedTuple):
    """A request with its rounds so far, and what came before it."""

    before: list[Turn]
    turns: list[Turn]
    reading: Reading
    #: The reading before an answer that is still to be read back.
    unconfirmed: Reading | None = None


def read_with_rounds(reader: Reader, text: str, turns: Sequence[Turn]) -> Reading:
    """Read `text`; if it answers a question, read the request with the answer merged in."""
    if not turns or reader.rules.base != "standard":
        return reader.read(text, turns)
    before, rounds = _closing_rounds(recent(turns))
    if not rounds:
        return _read_alone(reader, text, turns)
    if known := _without_gap(reader, rounds[-1][1], text):
        return reader.read(text, turns, known if known.kind == "proposal" else None)
    first = rounds[0][0]
    thread = _Thread(before, [first], _read_turn(reader, first, before))
    replies = [*(request for request, _ in rounds[1:]), Turn("user", text)]
    for (_, question), reply in zip(rounds, replies, strict=True):
        thread = _next(reader, thread, question, reply)
    reading = thread.reading
    if len(thread.turns) == 1:
        return reading
    return reading._replace(findings=pinned(reading.findings, 0, text, "conversation"))


def _next(reader: Reader, thread: _Thread, question: Turn, reply: Turn) -> _Thread:
    """The thread after one more round; or a new one, if `reply` is a request of its own."""
    before, request = thread.before, thread.reading
    if thread.unconfirmed and not any(gap.question in question.text for gap in request.gaps):
        request = thread.unconfirmed  # The host did not read the doubtful answer back.
    request = taken_for_granted(request, question.text)
    if request.gaps and language(detect(question.text)).steps(question.text):
        request = request._replace(stakes="irreversible")  # The assistant has put it more plainly.
    turns, opening = [*thread.turns, question], [*before, thread.turns[0]]
    gap = _gap_asked(request, question.text, reply.text)
    if gap and not starts_anew(reader, request, gap, reply.text, opening):
        answered = answer_gap(reader, request, gap, reply.text, opening)
        if stance(reply.text) not in ("deferral", "question"):
            answered = take_values(reader.rules.actions, answered, reply.text)
        is_doubtful = any(gap.rule.id == "answer.doubtful" for gap in answered.gaps)
        unconfirmed = (thread.unconfirmed or request) if is_doubtful else None
        return _Thread(before, [*turns, reply], answered, unconfirmed)
    # A request that named nothing, and the question about it, give nothing to refer to.
    is_empty = gap and not names_object(request) and not gap.options
    earlier = before if is_empty else [*before, *turns]
    own = _read_turn(reader, reply, earlier)
    if (
        gap
        and own.gaps
        and own.stakes != "irreversible"
        and is_account(reader, request, reply.text)
    ):
        answered = answer_gap(reader, request, gap, reply.text, opening)
        return _Thread(before, [*turns, reply], answered)
    if own.is_answer and (merged := _with_detail(reader, request, own)):
        return _Thread(before, [*turns, reply], merged)
    return _Thread(earlier, [reply], own)


def _closing_rounds(turns: Sequence[Turn]) -> tuple[list[Turn], list[tuple[Turn, Turn]]]:
    """The closing run of user's turns that were each met by a question, and all before it.

    Thanks that were met by a courtesy do not end the run, and neither do tool calls.
    """
    rounds: list[tuple[Turn, Turn]] = []
    start = len(turns)
    spoken = [at for at, t in enumerate(turns) if t.role in ("user", "assistant") and t.text]
    while len(spoken) >= 2:
        *spoken, first, second = spoken
        request, question = turns[first], turns[second]
        if (request.role, question.role) != ("user", "assistant") or len(
            question.text
        ) >= _LONGEST_QUESTION:
            break
        if asks_something(question.text) and len(request.text) <= LIMITS["instruction_characters"]:
            is_idle = spoken and _is_chatter(request.text) and is_small_talk(question.text)
            if not is_idle:
                rounds.append((request, question))
                start = first
        elif not (spoken and _is_chatter(request.text) and len(question.text) < _LONGEST_PROMPT):
            break
    results = [turn for turn in turns[start:] if turn.role == "tool"]
    return [*turns[:start], *results], rounds[::-1]


def _is_chatter(text: str) -> bool:
    return len(text) < _LONGEST_CHATTER and stance(text) in ("social", "deferral")


def _read_alone(reader: Reader, text: str, turns: Sequence[Turn]) -> Reading:
    """Read a message that answers no question. Urging one's own request closes no gap in it."""
    reading = reader.read(text, turns)
    is_urging = turns[-1].role == "user" and any(
        f.rule.id == "approval.open" for f in reading.findings
    )
    if is_urging and (request := _read_turn(reader, turns[-1], turns[:-1])).gaps:
        return request._replace(findings=pinned(request.findings, 0, text, "conversation"))
    return reading


def _without_gap(reader: Reader, question: Turn, reply: str) -> Standing | None:
    """Where things stand, if `question` is plainly not about a gap in the request before it."""
    if reader.rules.actions or _QUOTES.search(question.text):
        return None
    # A proposal that gives figures has moved on from whatever the request lacked.
    if (
        _FIGURE.search(question.text)
        and (found := left_by(question.text))
        and found.kind == "proposal"
    ):
        return found
    return NOTHING if is_small_talk(question.text) and not stock_reply(reply) else None


def _read_turn(reader: Reader, turn: Turn, before: Sequence[Turn]) -> Reading:
    if turn.attachments:
        reader = reader._replace(attachments=(*reader.attachments, *turn.attachments))
    return reader.read(turn.text, before)


def _gap_asked(request: Reading, question: str, reply: str) -> Finding | None:
    """The gap whose question this is. One in the host's own words brings its own options."""
    if not (gaps := request.gaps):
        return None
    gap = next((gap for gap in gaps if gap.question in question), None)
    if gap and (gap.options or gap.question == question):
        return gap
    found = left_by(question) or NOTHING
    if gap is None:
        if found.kind == "proposal" and (found.steps or stance(reply) in ("yes", "no")):
            return None
        is_report = request.stakes != "irreversible" and question.startswith(("Done!", "Done."))
        is_prompt = len(question) < _LONGEST_PROMPT and not (is_report or is_small_talk(question))
        if not (is_prompt or found.kind in ("choice", "question")):
            return None
        fit = language(request.language or "en").fit
        typed = (g for g in gaps if g.name in _TYPED and fit(g.name, reply, strict=True) == "value")
        wanted = wanted_by(found.text or question)
        named = (g for g in gaps if g.name == wanted)
        gap = gaps[0] if found.options else next(chain(named, typed), gaps[0])
        if gap.name == "scope" and wanted in _TYPED:  # "Older than how many days?"
            gap = gap._replace(name=wanted)
    if found.options and not gap.rule.id.startswith("action."):
        return gap._replace(options=found.options, candidates=found.options)
    return gap


def starts_anew(
    reader: Reader, request: Reading, gap: Finding, reply: str, turns: Sequence[Turn]
) -> bool:
    """Whether `reply` leaves the round about `gap`, as a refusal or as a request of its own."""
    sort, said = sort_answer(reader, request, gap, reply).sort, stance(reply)
    if sort == "refusal" or (sort == "request" and said in ("handoff", "lacking", "no")):
        return True
    if gap.name in ("target_task", "revision_goal") and sort in ("request", "question", "value"):
        is_order = language(request.language or "en").is_request(reply) or sort != "value"
        is_whole = gap.name == "target_task" and (
            is_order or not gap.rule.id.startswith("approval.")
        )
        return is_whole and not names_object(request)
    if sort == "request":
        is_wanted = gap.name in ("material", "referent") and request.textual
        is_paste = is_wanted and len(reply) > _SHORTEST_PASTE and not _is_order(reader, reply)
        return not is_paste and not continues_action(reader.rules.actions, reply, turns)
    if sort == "question":
        return _is_other_topic(reader, request, gap, reply)
    # Where a guess would do no harm, nobody is kept from putting it off or from being polite.
    return request.stakes != "irreversible" and said in ("social", "deferral") and sort != "choice"


def _is_order(reader: Reader, text: str) -> bool:
    return any(finding.rule.id == "task.command" for finding in reader.read(text, ()).findings)


def _is_other_topic(reader: Reader, request: Reading, gap: Finding, question: str) -> bool:
    """Whether a question stands by itself. Before a step, it must not be about the options."""
    if request.stakes == "irreversible":
        is_about_step = stems(" ".join(gap.options), "en") & stems(question, "en")
        if is_about_step or len(question.split()) < 4 or Shapes.exact.search(question):
            return False
    return not reader.read(question, ()).gaps


def _with_detail(reader: Reader, request: Reading, reply: Reading) -> Reading | None:
    """A request with no gap of its own, with the answer to the assistant's question added."""
    if request.gaps or any(finding.rule.id == "task.social" for finding in request.findings):
        return None
    kept = request.findings
    added = [f for f in reply.findings if f.question or f.rule.kind == "answer"]
    if _says_what_to_do(request, reply):
        kept = [f for f in kept if f.name not in ("target_task", "target_object")]
        added = reply.findings
    merged = request._replace(findings=kept + added, stakes=highest(request.stakes, reply.stakes))
    return take_values(reader.rules.actions, merged, reply.request)


def _says_what_to_do(request: Reading, reply: Reading) -> bool:
    """Whether a pick is a task, or the thing to destroy, and so more exact than its request."""
    rules = [finding.rule.id for finding in (*request.findings, *reply.findings)]
    if "choice.made" not in rules or any(rule.startswith("action.") for rule in rules):
        return False
    task = reply.findings[0].value
    if task in STEPS:
        return STEPS[task] != "buy"
    return " " in task and language(reply.language or "en").is_request(task)
