"""Check a call: trace its arguments, find its gaps, and word them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from ...messages import Call, Tool, Turn
from ..findings import Question
from ..stakes import Stakes
from .approval import check_approval
from .arguments import Argument, read_argument
from .case import Case, Problem, Support
from .counts import check_count
from .holdings import check_holding
from .last_word import check_last_word
from .limits import check_limits
from .passages import Conversation, Mention, Passage, whole
from .people import check_person
from .plans import check_plan
from .refusal import check_handover, check_refusal
from .replaced import check_value
from .result import CallGap, CallReading, Evidence, TracedArgument
from .rivals import rivals, stated_instead
from .schema import Layout, TooLargeError, lay_out
from .settings import GAPS, SOURCES, ToolSettings
from .step import read_step
from .targets import check_target
from .trace import trace
from .vocabulary import LIMITS
from .wording import Writer, feedback, message

_KIND = {key: kind for kind, (_, keys) in GAPS.items() for key in keys}
_URGENCY = {key: rank for rank, key in enumerate(_KIND)}
_WEAKNESS = {source: rank for rank, source in enumerate((*SOURCES, "none"))}
_FOR_THE_MODEL = ("unknown_tool", "malformed")
_OWN_QUESTIONS_READ = 8
#: What may speak against a value that has a source.
_CHECKS = (
    check_value,
    check_person,
    check_target,
    check_holding,
    check_last_word,
    check_plan,
    check_count,
)


class Proposed(NamedTuple):
    """A call with all that it is checked against."""

    call: Call
    turns: Sequence[Turn]
    tools: Sequence[Tool] = ()
    today: date | None = None
    #: The id of a question that `turns` lack, and to which the user's last turn replies.
    answers: str | None = None
    #: They stand in for the tool's own, where the caller knows better: a shell's, by its command.
    stakes: Stakes | None = None


def question_id(call: Call) -> str:
    """An id that only this call has, so that a reply under it can speak for no other."""
    exact = ascii((call.name, _ordered(call.arguments, LIMITS["depth"] + 2)))
    return f"call:{sha256(exact.encode()).hexdigest()[:16]}"


def _ordered(value: object, depth: int) -> object:
    """`value` with its keys in order and 2.0 as 2, since a retry may write them otherwise."""
    if isinstance(value, Mapping):
        inner = ((str(k), _ordered(v, depth - 1)) for k, v in value.items()) if depth else ()
        return dict(sorted(inner, key=lambda pair: pair[0]))
    if isinstance(value, list | tuple):
        return [_ordered(item, depth - 1) for item in value] if depth else []
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return hex(value) if type(value) is int else value


def read_proposed(
    proposed: Proposed, settings: ToolSettings, disabled: Collection[str] = ()
) -> CallReading:
    case, problems = _open_case(proposed, settings)
    replied = proposed.answers is not None and case.talk.detach_reply()
    answered = replied and proposed.answers == question_id(proposed.call)
    problems = problems or _problems(case, settings, answered=answered)
    problems = [problem for problem in problems if f"call.{_KIND[problem.key]}" not in disabled]
    problems.sort(key=lambda problem: _URGENCY[problem.key])
    question = told = asking = None
    if problems:
        name, tools = proposed.call.name, proposed.tools
        if _KIND[problems[0].key] not in _FOR_THE_MODEL:
            text, options = Writer(case).question(problems, confirm=settings.confirm)
            field = next((problem.field for problem in problems if problem.field), None)
            question = Question(
                question_id(proposed.call), field.path if field else "approval", text, options
            )
        told, asking = feedback(problems, tools, name, question and question.text)
    gaps = tuple(
        CallGap(_KIND[p.key], p.key, p.field and p.field.path, message(p), *Evidence.of(p.mention))
        for p in problems
    )
    return CallReading(
        proposed.call.name, case.step.stakes, tuple(_traced(case)), gaps, question, told, asking
    )


def _open_case(proposed: Proposed, settings: ToolSettings) -> tuple[Case, list[Problem]]:
    """The case, and what keeps the call from being read at all."""
    call, tools = proposed.call, proposed.tools
    tool = next((tool for tool in tools if tool.name == call.name), None)
    problems, layout = [], Layout()
    if not call.name.strip() or (tools and not tool):
        names = ", ".join(tool.name for tool in tools)
        problems.append(Problem("tool", detail=names or "the tools that you were given"))
    tool = tool or Tool(call.name, "", {})
    try:
        if isinstance(call.arguments, Mapping):
            layout = lay_out(call.arguments, tool.schema)
        else:
            problems.append(Problem("arguments"))
    except TooLargeError:
        limits = "{values:,} values, {characters:,} characters and {depth} levels".format(**LIMITS)
        problems.append(Problem("size", detail=limits))
    step = read_step(tool, settings.stakes or proposed.stakes)
    arguments = [part for given in layout.given for part in read_argument(*given, step)]
    talk = Conversation(proposed.turns, proposed.today)
    if layout.omitted or any(argument.kind in ("date", "identifier") for argument in arguments):
        talk.anchor_dates()
    return Case(call, tool.description, step, layout, arguments, talk), problems


def _problems(case: Case, settings: ToolSettings, *, answered: bool) -> list[Problem]:
    misfits = case.layout.misfits
    values = {field.path: value for field, value in case.layout.given}
    unfit = [
        Problem(m.problem, m.field, values.get(m.field.path), detail=m.detail) for m in misfits
    ]
    doubts = list(_doubts(case, settings, {misfit.field.path for misfit in misfits}))
    if case.step.exempt and not settings.confirm:
        return [
            *(p for p in unfit if _KIND[p.key] == "malformed"),
            *(p for p in doubts if p.field and _allowed(settings, p.field.keys) is not None),
            *filter(None, [check_handover(case)]),
        ]
    unfit += (problem for problem in doubts if problem.key == "placeholder")
    doubts = [problem for problem in doubts if problem.key != "placeholder"]
    consent = (check_refusal(case), check_approval(case, confirm=settings.confirm))
    doubts += [*check_limits(case), *filter(None, consent)]
    if any(problem.key == "replaced" for problem in doubts):  # It says what the change was.
        doubts = [p for p in doubts if p.key not in ("corrected", "unanswered")]
    return unfit + _after_reply(case, doubts, given=answered, confirm=settings.confirm)


def _doubts(case: Case, settings: ToolSettings, unfit: set[str]) -> Iterator[Problem]:
    """What speaks against each value. All are traced first, since one may explain another."""
    traced = {a: trace(case, a, _allowed(settings, a.field.keys)) for a in case.arguments}
    blamed: set[Mention] = set()
    for argument, problem in traced.items():
        if argument.field.path in unfit:
            continue
        if argument.is_placeholder and case.supports[argument].source not in ("user", "default"):
            problem = Problem("placeholder", argument.field, argument.value)
            case.supports[argument] = Support("none")
        elif argument.kind == "flag" and not case.step.exempt:
            problem = check_value(case, argument) or problem
        elif problem is None and not case.step.exempt:
            found = filter(None, (check(case, argument) for check in _CHECKS))
            problem = next((p for p in found if not _is_old_choice(case, argument, p)), None)
        elif problem and problem.key == "unsourced" and (rival := _candidate(case, argument)):
            problem = problem._replace(mention=rival)
        if problem and not (problem.key == "replaced" and problem.mention in blamed):
            blamed.update(filter(None, [problem.mention]))
            yield problem


def _is_old_choice(case: Case, argument: Argument, problem: Problem) -> bool:
    """Whether the user's choice is old news: the offer that they take up names this one alone."""
    if argument.kind != "choice" or not (words := problem.mention) or not case.talk.users:
        return False
    reply = case.talk.users[-1]
    if not (offer := reply.partner) or offer.is_own or reply.stance in ("no", "deferral"):
        return False
    is_older = words.passage.order < offer.order and words.folded not in offer.folded
    return is_older and bool(case.mentions(argument, offer))


def _candidate(case: Case, argument: Argument) -> Mention | None:
    """What the user seems to have given for an argument whose value has no source."""
    if argument.kind in ("flag", "text"):
        return None
    if stated := stated_instead(case, argument):
        return stated
    found = [rival for user in case.talk.users[-1:] for rival in rivals(case, argument, user)]
    return found[0] if len(found) == 1 and argument.kind != "name" else None


def _allowed(settings: ToolSettings, keys: tuple[str, ...]) -> Collection[str] | None:
    """The sources allowed at a path: its own, those of its name, or those of what holds it."""
    if not settings.sources:
        return None
    paths = (".".join(keys), keys[-1], *(".".join(keys[:n]) for n in range(len(keys) - 1, 0, -1)))
    return next((settings.sources[path] for path in paths if path in settings.sources), None)


def _after_reply(case: Case, doubts: list[Problem], *, given: bool, confirm: bool) -> list[Problem]:
    """The doubts that are left, once the user has answered this check's question on the call."""
    question, reply = (None, case.talk.users[-1]) if given else _own_round(case, confirm=confirm)
    if reply is None:
        return doubts
    later = case.talk.users_after(reply)
    if reply.stance == "no" and not any(map(case.is_requested_in, later)):
        others = (problem for problem in doubts if problem.key != "declined")
        return [Problem("declined", mention=whole(reply)), *others]
    if not _is_plain_yes(case, reply) or case.has_run(reply):
        return doubts
    left = [problem for problem in doubts if not _is_settled(case, problem, question, reply)]
    for problem in doubts:
        if problem.key in ("unsourced", "disallowed") and problem not in left:
            _vouch(case, problem, question, reply)
    return left


def _is_plain_yes(case: Case, reply: Passage) -> bool:
    """ "It is A-101" gives one value and "yes, but $35" another, so neither vouches for all."""
    if reply.stance != "yes" or any(case.unused(reply)):
        return False
    return not reply.values or bool(re.search(r"[,.!]", reply.text[: reply.values[0].start]))


def _is_settled(case: Case, problem: Problem, question: Passage | None, yes: Passage) -> bool:
    """A yes settles what was known when it was given, and what the question showed."""
    if problem.key == "unconfirmed":
        return yes is case.talk.users[-1]
    if problem.key in ("plan_lost", "unanswered") and problem.mention == whole(yes):
        return True
    if problem.key == "tie" or (problem.mention and problem.mention.passage.order >= yes.order):
        return False
    return question is None or problem.value is None or Writer(case).shows(question.text, problem)


def _own_round(case: Case, *, confirm: bool) -> tuple[Passage | None, Passage | None]:
    """The last question of this check's that reads this call back, and the user's reply to it."""
    own = [passage for passage in case.talk.assistants if passage.partner and passage.is_own]
    if own:
        writer = Writer(case)
        forms = [writer.step(in_full=True), *[writer.step(in_full=False)] * (not confirm)]
        for question in reversed(own[-_OWN_QUESTIONS_READ:]):
            if any(form in question.text for form in forms):
                return question, case.talk.assent_to(question) or question.partner
    return None, None


def _vouch(case: Case, problem: Problem, question: Passage | None, reply: Passage) -> None:
    for argument in case.arguments:
        if argument.field is problem.field and argument.value == problem.value:
            stated = case.mentions(argument, question) if question else []
            case.supports[argument] = Support("proposal", stated[-1] if stated else whole(reply))


def _traced(case: Case) -> Iterator[TracedArgument]:
    """Each value with the weakest source among its parts."""
    supports: dict[str, Support] = {}
    for argument, support in case.supports.items():
        known = supports.setdefault(argument.field.path, support)
        if _WEAKNESS[support.source] > _WEAKNESS[known.source]:
            supports[argument.field.path] = support
    for field, value in case.layout.given:
        source, mention = supports.get(field.path, Support("none"))
        yield TracedArgument(field.path, value, source, *Evidence.of(mention))
