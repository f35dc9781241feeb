"""Give each open gap its question, and close the gaps that answers fill."""

from collections.abc import Iterable, Mapping, Sequence

from ...messages import Turn
from ..actions import accept_answer
from ..catalogue import RULES
from ..findings import Finding, Question, Reading
from ..language import NAMING, language
from ..phrasing import excerpt, phrase
from ..reader import Reader
from ..stakes import STEPS
from ..text.detection import detect
from ..text.shapes import Shapes
from ..values import find_values
from .accounts import is_account, without_gaps
from .sorting import LONGEST_VALUE, Asked, Reply, sort_reply
from .stance import stance

_ACCEPTED, _DOUBTFUL = RULES["answer.accepted"], RULES["answer.doubtful"]
_AFTER_LINK = ("recipient", "destination", "new_value", "target_language", "target_form")
_GAP_FILLED_BY = {"email": "recipient", "money": "amount"}


def merge_answers(
    reader: Reader, reading: Reading, text: str, turns: Sequence[Turn], answers: Mapping[str, str]
) -> Reading:
    """`reading`, with `answers` merged in by question id, and a question for each gap left."""
    if answers:
        return _with_answers(reader, reading, text, turns, answers)
    asked: dict[str, Question] = {}
    for gap in reading.findings:
        if gap.question and gap.question not in asked:
            asked[gap.question] = _question(gap, asked.values())
    return reading._replace(questions=tuple(asked.values())) if asked else reading


def _with_answers(
    reader: Reader, reading: Reading, text: str, turns: Sequence[Turn], answers: Mapping[str, str]
) -> Reading:
    asked: dict[str, Question] = {}
    # An answer may open a gap of its own, and that may have an answer too.
    while gap := next((f for f in reading.gaps if f.question not in asked), None):
        question = asked[gap.question] = _question(gap, asked.values())
        if answer := answers.get(question.id):
            reading = answer_gap(reader, reading, gap, answer, [*turns, Turn("user", text)])
    ids = {question.id for question in asked.values()}
    for name, answer in answers.items():
        if name not in ids and sort_reply(answer, Asked(name)).sort in ("value", "request"):
            reading = _add_detail(reading, text, name, answer)
    still_open = dict.fromkeys(finding.question for finding in reading.gaps)
    return reading._replace(questions=tuple(asked[question] for question in still_open))


def sort_answer(reader: Reader, reading: Reading, gap: Finding, answer: str) -> Reply:
    """What sort of reply `answer` is to the question about `gap`."""
    step = None
    if reading.stakes == "irreversible" and (gap.name != "target_task" or gap.options):
        step = STEPS.get(_task_of(reading), "")
    options = gap.candidates or gap.options
    if gap.rule is _DOUBTFUL:
        if stance(answer) == "yes" and not Shapes.exact.search(answer):
            return Reply("choice", options[0])
        options = ()
    reply = sort_reply(
        answer, Asked(gap.name, options, reading.request, step, detect(gap.question))
    )
    value = accept_answer(reader.rules.actions, gap.rule.id, answer, asked=reply.sort != "request")
    if value is None or reply.sort in ("choice", "deferral", "question"):
        return reply
    if value and reply.sort != "request":  # A declared parameter knows its own shape.
        return Reply("value", value)
    return reply if reply.sort in ("refusal", "request") else Reply("not_understood")


def answer_gap(
    reader: Reader, reading: Reading, gap: Finding, answer: str, turns: Sequence[Turn]
) -> Reading:
    """The one step of a round: `reading`, after `answer` to `gap`. `turns` end with the request."""
    reply = sort_answer(reader, reading, gap, answer)
    if reply.sort == "refusal":
        return called_off(reading)
    answered = _merge(reader, reading, gap, reply, answer, turns)
    is_settled = reply.sort not in ("deferral", "doubtful") and answered.stakes != "irreversible"
    if not (is_settled and answered.gaps and is_account(reader, reading, answer)):
        return answered
    return without_gaps(close(answered, gap, excerpt(answer, LONGEST_VALUE)), answer)


def _merge(
    reader: Reader, reading: Reading, gap: Finding, reply: Reply, answer: str, turns: Sequence[Turn]
) -> Reading:
    if gap.name == "target_task" and reader.rules.base != "reference":
        if reply.sort in ("value", "request", "question") and stance(answer) != "lacking":
            return _with_task(reader, reading, gap, answer, turns)
    elif gap.name == "rest_of_message" and reply.sort == "value" and _is_loose(reading):
        return _completed(reader, reading, gap, answer, turns[:-1])
    elif reply.sort == "doubtful" and gap.rule is not _DOUBTFUL:
        is_off = _DOUBTFUL.id in reader.rules.disabled
        return close(reading, gap, reply.value) if is_off else _read_back(reading, gap, reply.value)
    if reply.sort not in ("choice", "value"):
        return reading
    return _close_with(reading, gap, reply.value)


def _close_with(reading: Reading, gap: Finding, value: str) -> Reading:
    """Close `gap`. An answer may say more than was asked: "the receipt, to ada@example.com"."""
    for found in find_values(value) if len(reading.gaps) > 1 else ():
        other = next((g for g in reading.gaps if g.name == _GAP_FILLED_BY.get(found.kind)), None)
        rest = Shapes.joint.sub("", value[: found.start]) + value[found.end :]
        if other and other.name != gap.name:
            reading, value = close(reading, other, found.text), rest.strip(" ,")
            break
    if reading.stakes != "irreversible":
        reading, value = _with_second_value(reading, gap, value)
    return close(reading, gap, value) if value else reading


def _with_second_value(reading: Reading, gap: Finding, value: str) -> tuple[Reading, str]:
    """Close another gap that `value` speaks to: "a.txt, call it b.txt", "the intro is too long"."""
    speech = language(reading.language or "en")
    for other in (other for other in reading.gaps if other.name != gap.name):
        if other.name in _AFTER_LINK and (second := Shapes.second_answer.search(value)):
            if speech.fit(other.name, second[1], strict=False) == "value":
                return close(reading, other, second[1]), value[: second.start()]
        elif other.name == "revision_goal" and speech.is_sentence(value):
            return reading if speech.steps(value) else close(reading, other, value), value
    return reading, value


def _with_task(
    reader: Reader, reading: Reading, gap: Finding, answer: str, turns: Sequence[Turn]
) -> Reading:
    """An answer that says what to do is a request in its own right, and is held to the rules."""
    task = reader.read(answer, turns if names_object(reading) else ())
    if not task.language:
        return close(reading, gap, excerpt(answer, LONGEST_VALUE))
    is_phrase = not language(task.language).is_request(answer)
    if is_phrase and gap.rule.id.startswith("approval.") and stance(answer) == "other":
        task = reader.read(phrase("go_ahead_with", task.language, thing=answer), ())
    if any(other.name == "target_task" for other in task.gaps):
        return reading
    kept = [finding for finding in reading.findings if finding.question != gap.question]
    added = pinned(task.findings, gap.start, gap.text, "answer")
    return reading._replace(findings=kept + added, textual=task.textual, stakes=task.stakes)


def _is_loose(reading: Reading) -> bool:
    """Whether a cut-off request has other gaps, and no step hangs on how they are filled."""
    return len(reading.gaps) > 1 and reading.stakes != "irreversible"


def _completed(
    reader: Reader, reading: Reading, gap: Finding, rest: str, before: Sequence[Turn]
) -> Reading:
    """A message that was cut off, read again with its rest, which may fill its other gaps too."""
    whole = reader.read(f"{reading.request.rstrip()} {rest}", before)
    closed = [found for found in close(reading, gap, rest).findings if found.rule is _ACCEPTED]
    added = pinned(whole.findings, gap.start, gap.text, "answer")
    return reading._replace(findings=closed + added, textual=whole.textual, stakes=whole.stakes)


def _read_back(reading: Reading, gap: Finding, value: str) -> Reading:
    """`reading`, with the question about `gap` giving way to one that a yes can answer."""
    verb = _task_of(reading) if gap.name in NAMING else ""
    question = phrase("read_back", reading.language, value=excerpt(value), verb=verb)
    doubt = Finding(_DOUBTFUL, *gap[1:4], gap.name, question=question, options=(value,))
    findings = [doubt if found.question == gap.question else found for found in reading.findings]
    return reading._replace(findings=findings)


def _task_of(reading: Reading) -> str:
    """The verb of the request; of several, the one that cannot be taken back."""
    tasks = [finding.value for finding in reading.findings if finding.name == "target_task"]
    return next((task for task in tasks if task in STEPS), "".join(tasks[:1]))


def called_off(reading: Reading) -> Reading:
    """What is left of a request that the user has dropped."""
    words = reading.findings[0].start, reading.findings[0].end, reading.findings[0].text
    findings = [
        Finding(RULES["task.stop"], *words, "target_task", "stop", "answer"),
        Finding(RULES["object.conversation"], *words, "target_object", "the conversation"),
    ]
    return reading._replace(findings=findings, stakes="harmless", textual=False)


def close(reading: Reading, gap: Finding, value: str) -> Reading:
    """`reading`, with `value` in `gap` and in every other gap that asks the same question."""
    findings = []
    for found in reading.findings:
        is_renamed = gap.name in NAMING and found.start < gap.end and gap.start < found.end
        if found.question == gap.question:
            found = found._replace(
                rule=_ACCEPTED, value=value, source="answer", question="", options=(), detector=""
            )
        elif is_renamed and found.name == "target_object" and found.rule is not _ACCEPTED:
            continue
        findings.append(found)
    return reading._replace(findings=findings)


def pinned(findings: Iterable[Finding], start: int, words: str, source: str) -> list[Finding]:
    """The findings of another message, moved onto `words` and credited to `source`."""
    return [
        finding._replace(
            start=start,
            end=start + len(words),
            text=words,
            source=source if finding.source == "instruction" else finding.source,
        )
        for finding in findings
    ]


def names_object(reading: Reading) -> bool:
    """Whether a request names anything that a later turn could refer to."""
    kinds = (kind for gap in reading.gaps for kind in gap.rule.gaps)
    return all("target_object" not in kind.parameters for kind in kinds)


def _question(gap: Finding, earlier: Iterable[Question]) -> Question:
    """A question's id is its parameter's name, numbered if that is taken: referent, referent_2."""
    taken = [question.id for question in earlier]
    id_, number = gap.name, 1
    while id_ in taken:
        number += 1
        id_ = f"{gap.name}_{number}"
    return Question(id_, gap.name, gap.question, gap.options)


def _add_detail(reading: Reading, text: str, name: str, answer: str) -> Reading:
    """`reading`, with an answer that no gap called for, such as a format."""
    detail = Finding(_ACCEPTED, 0, len(text), text, name, excerpt(answer, LONGEST_VALUE), "answer")
    kept = [f for f in reading.findings if not name == f.name == "output_format"]
    return reading._replace(findings=[*kept, detail])
