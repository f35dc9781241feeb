"""Where a conversation stands: is a proposal open, or a question waiting for its answer?"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...messages import Turn
from ..language import language
from ..phrasing import excerpt
from ..text.detection import detect
from ..text.phrasebook import CUES, by_class, has, phrases_of, units
from ..text.shapes import Shapes
from ..text.stock import stock_reply
from ..values import has_sum
from .choices import stems
from .lists import alternatives, listing, sentences
from .stance import parts, stance, stance_of

_SENTENCES_READ, _LONGEST_AFTERWORD = 8, 2
_LONGEST_PROPOSAL, _LONGEST_PLAN = 160, 4000
_LONGEST_SMALL_TALK = 160
_LONGEST_ACKNOWLEDGEMENT = 5
#: How many characters of a turn count as its close.
_CLOSE = 220
_IDLE = frozenset(("small_talk", "lost"))
_QUESTION_ENDS = ("?", "？", "か。", "か")


class Standing(NamedTuple):
    """`text` is the proposal or the question, and `options` what a choice is between."""

    kind: Literal["nothing", "proposal", "choice", "question", "done", "refused"]
    text: str = ""
    options: tuple[str, ...] = ()
    #: All that the turn said, in which its steps are looked for.
    source: str = ""
    #: Whether it offers or asks outright, and does not just speak of what is to come.
    is_firm: bool = True

    @property
    def is_closed(self) -> bool:
        return self.kind in ("done", "refused")

    @property
    def is_binding(self) -> bool:
        """Whether it speaks of an irreversible step, or names a price."""
        return bool(self.steps) or has_sum(self.source)

    @property
    def steps(self) -> dict[str, str]:
        """The irreversible steps that it speaks of: each verb, with its kind of step."""
        return language(detect(self.source)).steps(self.source) if self.source else {}


NOTHING = Standing("nothing")


def standing(turns: Sequence[Turn]) -> Standing:
    """What a reply would be answering."""
    spoken = [turn for turn in turns if turn.role in ("user", "assistant") and turn.text]
    for at in reversed(range(len(spoken))):
        turn = spoken[at]
        if turn.role == "user":
            if at == len(spoken) - 1 and stance(turn.text) == "other" and _is_plan(turn.text):
                return Standing("proposal", excerpt(turn.text, _LONGEST_PROPOSAL), (), turn.text)
        elif (found := left_by(turn.text)) and _stands(found, spoken[:at]):
            if at > 1 and (found.kind == "done" or not found.is_firm or _is_curt(turn.text)):
                earlier = _refusal_before(spoken[at - 2 : at])
                found = earlier if earlier.kind == "refused" else found
            return _after(found, spoken[at + 1 :])
    return _after(NOTHING, spoken[-2:]) if len(spoken) > 1 else NOTHING


def _is_curt(text: str) -> bool:
    """Whether a turn says too little to propose a step anew: "Fair enough, I'll drop it"."""
    is_bare = len(stems(text, "en")) <= _LONGEST_ACKNOWLEDGEMENT and not Shapes.exact.search(text)
    return is_bare and not asks_something(text)


def _refusal_before(exchange: Sequence[Turn]) -> Standing:
    """What a user's reply made of the assistant's offer of an irreversible step, if it was one."""
    offer = left_by(exchange[0].text) if exchange[0].role == "assistant" else None
    if not (offer and offer.is_binding) or any(map(str.isdigit, exchange[1].text)):
        return NOTHING  # A reply with a figure puts a detail right.
    return _after(offer, exchange[1:])


def _is_plan(text: str) -> bool:
    """Whether a user's turn that has had no answer sets out something to do."""
    return language(detect(text)).is_request(text) or left_by(text) is not None


def _stands(found: Standing, before: Sequence[Turn]) -> bool:
    """Talk of what is to come is no proposal where it answers a question or accepts a no."""
    if not before or before[-1].role != "user":
        return True
    said = before[-1].text
    is_reply = Shapes.yes_or_no.match(found.source) or Shapes.plain_answer.match(found.source)
    if found.kind == "done" and is_reply and said.endswith("?"):
        code = detect(said)  # "Yes, the rest is refunded" only tells what the step would do.
        return has(code, "done", units(said)) or language(code).is_request(said)
    if found.is_firm:
        return True
    if Shapes.correction.match(said) and stems(said, "en") & stems(found.source, "en"):
        return True  # It takes up the detail that was put right.
    is_lesson = has(detect(said), "lesson", units(said[:60])[:6])
    is_answer = is_lesson or has(detect(said), "open_question", units(said[:20])[:1])
    return not is_answer and stance(said) not in ("no", "deferral")


def _after(found: Standing, since: Sequence[Turn]) -> Standing:
    """What is left of `found` after the user's later turns. A side question leaves it open."""
    for turn in since:
        if turn.role != "user":
            continue
        said = stance(turn.text)
        if said in ("other", "shrug") and Shapes.plain_answer.match(_reply_to(turn, since)):
            said = "question"  # It had no question mark, and was answered as one.
        if said == "no" or (said == "deferral" and found.is_binding and _lapses(turn, since)):
            return found._replace(kind="refused", options=())
        if said == "yes" and turn is not since[-1]:
            return found._replace(kind="done", options=())
        if said == "question" and found.is_binding and _goes_unanswered(turn, since):
            return found._replace(kind="refused", options=())
        if said in ("other", "shrug", "handoff", "lacking"):
            if found.kind in ("question", "choice") and said == "other":
                return NOTHING
            if found.kind == "proposal" and (found.is_binding or _objects(turn, since)):
                return found._replace(kind="refused")
        elif said == "question" and found.kind == "question":
            return NOTHING
    return found


def _reply_to(turn: Turn, since: Sequence[Turn]) -> str:
    """The text of the turn after `turn`, or ""."""
    return next((later.text for later in since[since.index(turn) + 1 :]), "")


def _objects(turn: Turn, since: Sequence[Turn]) -> bool:
    """Whether a remark finds fault, as in "Friday is no good", or is met with an apology."""
    code = detect(turn.text)
    finds_fault = has(code, "finding_fault", units(turn.text[:_CLOSE]))
    return finds_fault or has(code, "regret", units(_reply_to(turn, since)[:_CLOSE])[:3])


def _goes_unanswered(question: Turn, since: Sequence[Turn]) -> bool:
    """Whether a question was met with a mere "Fair enough", and so was an objection."""
    reply = _reply_to(question, since)
    openings = sentences(reply)
    stock = stock_reply(openings[0]) if openings else None
    is_answer = Shapes.yes_or_no.match(reply)
    return stock is not None and not (is_answer or stock.said.isdisjoint(("praise", "social")))


def _lapses(deferral: Turn, since: Sequence[Turn]) -> bool:
    """Whether a step was put off for a reason, or for so long that the talk has moved on."""
    code = detect(deferral.text)
    said = parts(deferral.text, code)
    has_reason = any("" in part.labels and stance_of(part, code) != "deferral" for part in said)
    return has_reason or any(turn.role == "user" for turn in since[since.index(deferral) + 1 :])


def asks_something(text: str) -> bool:
    """Whether an assistant's turn ends by putting a question or a choice."""
    close = text[-_CLOSE:]
    return "?" in close or Shapes.asking.search(close) is not None


def wanted_by(question: str) -> str:
    """The parameter that a question asks for, as far as its words tell."""
    code, words = detect(question), units(question)
    wanted = phrases_of(code, "wanting").found(words)
    return wanted[0] if wanted else "referent" if has(code, "which", words) else "detail"


def is_small_talk(text: str) -> bool:
    """Whether a turn holds nothing to refer to: a greeting, an offer of help, a notice of loss."""
    if len(text) > _LONGEST_SMALL_TALK:
        return False
    if stock := stock_reply(text):  # "What should I go ahead with?" is made of stock words too.
        words = units(text)
        is_open = "?" in text and has(stock.language, "open_question", words)
        return "social" in stock.said or not (is_open or has(stock.language, "which", words))
    cues = by_class(detect(text), CUES)
    if _IDLE.isdisjoint(cues.found(units(text))):
        return False
    return all(
        stock_reply(sentence) or not _IDLE.isdisjoint(cues.found(units(sentence)))
        for sentence in sentences(text)
    )


def left_by(text: str) -> Standing | None:
    """What an assistant's turn leaves open, read from its last sentence back."""
    code = detect(text)
    said = sentences(Shapes.split_choice.sub(", ", text))
    if len(said) > _SENTENCES_READ:  # The lead-in of a long plan, and its close.
        said = said[:2] + said[2 - _SENTENCES_READ :]
    if choice := _choice_before_afterword(said, text, code):
        return choice
    is_idle = False
    for sentence in reversed(said):
        cues = by_class(code, CUES).found(units(sentence))
        asks = sentence.endswith(_QUESTION_ENDS) or _asks_politely(sentence, cues)
        plans = "plan" in cues or "offer" in cues
        if "menu" in cues and (menu := listing(text, code).entries):
            return Standing("choice", sentence, tuple(menu), text)
        if "small_talk" in cues or ("lost" in cues and not (plans and ":" in sentence)):
            is_idle = is_idle or asks or "lost" in cues
        elif asks:
            return _asked(sentence, cues, text, code)
        elif (plans and not _is_undone(sentence, cues, code)) or Shapes.task_heading.search(
            sentence
        ):
            return _offered(sentence, cues, text, code)
        elif Shapes.reassurance.search(sentence) and asks_something(text):
            continue  # "Shall I? Your photos won't be touched."
        elif "nothing_left" in cues or (
            "done" in cues and "negator" not in cues[: cues.index("done")]
        ):
            reports = (s for s in said if has(code, "done", units(s)))
            return Standing("done", source=" ".join(reports))
    return NOTHING if is_idle else None


def _choice_before_afterword(said: list[str], text: str, code: str) -> Standing | None:
    """A "Which one?" stays the open question, whatever offer or remark follows it."""
    for sentence in said[-1 - _LONGEST_AFTERWORD : -1]:
        if sentence.endswith(_QUESTION_ENDS) and has(code, "which", words := units(sentence)):
            found = _asked(sentence, by_class(code, CUES).found(words), text, code)
            return found if found.kind != "proposal" else None
    return None


def _asks_politely(sentence: str, cues: list[str]) -> bool:
    """Whether a sentence asks with no question mark: "Please tell me the date"."""
    return cues[:1] == ["open_question"] and Shapes.polite_question.search(sentence) is not None


def _is_undone(sentence: str, cues: list[str], code: str) -> bool:
    """Whether a sentence speaks of a plan only to deny it, drop it or report it carried out."""
    first = next(at for at, cue in enumerate(cues) if cue in ("plan", "offer"))
    is_denied = "negator" in cues[:first] or "nothing_left" in cues
    reports = has(code, "done", units(Shapes.attributive.sub("", sentence)))
    if is_denied or (reports and cues[first + 1 :] == ["done"]):
        return True
    labels = by_class(code, CUES).labels(units(sentence))
    at = labels.index(cues[first])
    return not {"keep", "negator"}.isdisjoint(labels[at + 1 : at + 3])  # "I'll just leave it"


def _asked(question: str, cues: list[str], text: str, code: str) -> Standing:
    kinds = [cue for cue in cues if cue in ("open_question", "yes_no")]
    opens = kinds[:1] == ["open_question"] and language(code).opens_question(question)
    words = units(question)
    is_either_or = has(code, "alternative", words) and "not_alternative" not in cues
    is_either_or = is_either_or and not has(code, "providing", words)
    if is_either_or and len(sides := _sides(question, code)) > 1:
        return Standing("choice", question, tuple(sides), text)
    if not opens:
        return Standing("proposal", excerpt(text, _LONGEST_PLAN), (), text)
    asks_which = has(code, "which", words)
    gives_examples = has(code, "exemplifying", units(text[:_LONGEST_PLAN]))
    if gives_examples or (has(code, "providing", words) and not asks_which):
        return Standing("question", question, (), text)
    listed = listing(text.replace(question, ""), code, expected=asks_which).entries
    return Standing("choice" if listed else "question", question, tuple(listed), text)


def _sides(sentence: str, code: str) -> list[str]:
    """The options of an either/or, unless it only says what can be done with the things listed."""
    last = Shapes.any_entry.search(sentence)
    is_about_list = last is not None and language(code).is_request(last[1])
    return [] if is_about_list else alternatives(sentence, code)


def _offered(sentence: str, cues: list[str], text: str, code: str) -> Standing:
    """A choice, if the plan is "I can do this or that". In any other plan, "or" is a detail."""
    is_offer = "alternative" in cues and Shapes.can_do.match(sentence)
    if is_offer and len(sides := _sides(sentence, code)) > 1:
        return Standing("choice", sentence, tuple(sides), text)
    return Standing("proposal", excerpt(text, _LONGEST_PLAN), (), text, "offer" in cues)


def read_back(turns: Sequence[Turn]) -> str | None:
    """The assistant's last turn, if it only says the details of the user's request back."""
    if [turn.role for turn in turns[-2:]] != ["user", "assistant"]:
        return None
    request, reply = turns[-2].text, turns[-1].text
    if len(reply) > 2 * _LONGEST_PROPOSAL or stock_reply(request) or Shapes.report.match(reply):
        return None
    # After "No, make it Friday", "It is now on Friday" is still to be agreed to.
    corrects = Shapes.correction.match(request) is not None
    if not corrects and (len(reply) > _LONGEST_PROPOSAL or left_by(reply)):
        return None
    code = detect(request)
    asks_for_facts = has(code, "open_question", units(request)[:2])
    echoes = stems(request, code) & stems(reply, code)
    has_details = len(echoes) + corrects > 1 or any(map(str.isdigit, reply))
    denials = by_class(code, ("negator", "no")).found(units(reply)[:5])
    is_dropped = bool(denials) or has(code, "keep", units(reply))
    is_read_back = has_details and not asks_for_facts and not is_dropped
    return excerpt(reply, _LONGEST_PROPOSAL) if is_read_back else None
