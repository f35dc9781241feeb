"""Where a conversation stands: is a proposal open, or a question waiting for its answer?"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...messages import Turn
from ..phrasing import excerpt
from ..text.detection import detect
from ..text.phrasebook import dialogue_cues, stock_phrases, stock_reply, units
from ..text.shapes import Shapes
from . import options

_SENTENCES_READ = 8
_LONGEST_PROPOSAL = 160
_LONGEST_SMALL_TALK = 160
#: How many characters of a turn count as its close.
_CLOSE = 160
_IDLE = frozenset(("small_talk", "lost"))
_QUESTION_ENDS = ("?", "？", "か。", "か")


class Standing(NamedTuple):
    """`text` is the proposal or the question, and `options` what a choice is between."""

    kind: Literal["nothing", "proposal", "choice", "question", "closed"]
    text: str = ""
    options: tuple[str, ...] = ()


NOTHING, CLOSED = Standing("nothing"), Standing("closed")


def standing(turns: Sequence[Turn]) -> Standing:
    """What a reply would be answering. A proposal stays open across a side question."""
    spoken = [turn for turn in turns if turn.role != "tool"]
    for age, turn in enumerate(reversed(spoken)):
        if turn.role == "user":
            if _refuses(turn.text) or (age > 0 and _approves(turn.text)):
                return CLOSED
            if age == 0 and not stock_reply(turn.text):
                return Standing("proposal", excerpt(turn.text, _LONGEST_PROPOSAL))
        elif (turn.role == "assistant" or age == 0) and (found := _left_by(turn.text)):
            return found if age == 0 or found.kind != "question" else NOTHING
    return NOTHING


def asks_something(text: str) -> bool:
    """Whether an assistant's turn ends by putting a question or a choice."""
    close = text[-_CLOSE:]
    return "?" in close or Shapes.asking.search(close) is not None


def is_small_talk(text: str) -> bool:
    """Whether a turn holds nothing to refer to: a greeting, an offer of help, a notice of loss."""
    if len(text) > _LONGEST_SMALL_TALK:
        return False
    if stock_reply(text):
        return True
    cues = dialogue_cues(detect(text))
    if _IDLE.isdisjoint(cues.found(units(text))):
        return False
    return all(
        stock_reply(sentence) or not _IDLE.isdisjoint(cues.found(units(sentence)))
        for sentence in options.sentences(text)
    )


def _refuses(text: str) -> bool:
    """Whether a user's turn opens by calling something off."""
    labels = stock_phrases(detect(text)).scan(units(text[:40])[:4])
    said = [label for label in labels if label and label != "filler"]
    return said[:1] == ["stop"] or (said[:1] == ["negator"] and "?" not in text[-5:])


def _approves(text: str) -> bool:
    """Whether a user's turn gave the word, so that what the assistant said next reports on it."""
    stock = stock_reply(text)
    return stock is not None and not stock[1].isdisjoint(("go", "yes"))


def _left_by(text: str) -> Standing | None:
    """What an assistant's turn leaves open, read from its last sentence back."""
    language = detect(text)
    sentences = options.sentences(Shapes.split_choice.sub(", ", text))
    if len(sentences) > _SENTENCES_READ:  # The lead-in of a long plan, and its close.
        sentences = sentences[:2] + sentences[2 - _SENTENCES_READ :]
    is_idle = False
    for sentence in reversed(sentences):
        cues = dialogue_cues(language).found(units(sentence))
        asks = sentence.endswith(_QUESTION_ENDS) or _asks_politely(sentence, cues)
        if "menu" in cues and (menu := options.listed(text, language)):
            return Standing("choice", sentence, tuple(menu))
        if "small_talk" in cues or ("lost" in cues and not ("plan" in cues and ":" in sentence)):
            is_idle = is_idle or asks or "lost" in cues
        elif asks:
            return _asked(sentence, cues, text, language)
        elif ("plan" in cues and not _is_undone(cues)) or Shapes.task_heading.search(sentence):
            return _offered(sentence, cues, text, language)
        elif "nothing_left" in cues or (
            "done" in cues and "negator" not in cues[: cues.index("done")]
        ):
            return CLOSED
    return NOTHING if is_idle else None


def _asks_politely(sentence: str, cues: list[str]) -> bool:
    """Whether a sentence asks with no question mark: "Please tell me the date"."""
    return cues[:1] == ["open_question"] and (
        sentence.startswith("Please") or "ください" in sentence
    )


def _is_undone(cues: list[str]) -> bool:
    """Whether a sentence speaks of a plan only to deny it, or to report it carried out."""
    first = cues.index("plan")
    is_denied = "negator" in cues[:first] or "nothing_left" in cues
    return is_denied or cues[first:] == ["plan", "done"]


def _asked(question: str, cues: list[str], text: str, language: str) -> Standing:
    kinds = [cue for cue in cues if cue in ("open_question", "yes_no")]
    opens = kinds[:1] == ["open_question"] and _opens_early(question, language)
    if "alternative" in cues and len(sides := options.alternatives(question, language)) > 1:
        return Standing("choice", question, tuple(sides))
    if not opens:
        return Standing("proposal", excerpt(text, _LONGEST_PROPOSAL))
    listed = options.listed(text.replace(question, ""), language, expected=_asks_which(question))
    return Standing("choice" if listed else "question", question, tuple(listed))


def _asks_which(question: str) -> bool:
    return any(word in question.lower() for word in ("which", "どれ", "どちら", "どの"))


def _opens_early(question: str, language: str) -> bool:
    """In English a question word opens a clause; later on, it is a relative pronoun."""
    if language != "en":
        return True
    cues = dialogue_cues(language)
    parts = [units(part) for part in question.replace(":", ",").replace(" - ", ",").split(",")]
    return any("open_question" in cues.found(part[:4] + part[-1:]) for part in parts)


def _offered(sentence: str, cues: list[str], text: str, language: str) -> Standing:
    """A choice, if the plan is "I can do this or that". In any other plan, "or" is a detail."""
    is_offer = "alternative" in cues and not {"can", "could"}.isdisjoint(units(sentence)[:4])
    if is_offer and len(sides := options.alternatives(sentence, language)) > 1:
        return Standing("choice", sentence, tuple(sides))
    return Standing("proposal", excerpt(text, _LONGEST_PROPOSAL))


def read_back(turns: Sequence[Turn]) -> str | None:
    """The assistant's last turn, if it only says the details of the user's request back."""
    if [turn.role for turn in turns[-2:]] != ["user", "assistant"]:
        return None
    request, reply = turns[-2].text, turns[-1].text
    if len(reply) > 2 * _LONGEST_PROPOSAL or stock_reply(request) or Shapes.report.match(reply):
        return None
    # After "No, make it Friday", "It is now on Friday" is still to be agreed to.
    corrects = Shapes.correction.match(request) is not None
    if not corrects and (len(reply) > _LONGEST_PROPOSAL or _left_by(reply)):
        return None
    language = detect(request)
    asks_for_facts = "open_question" in dialogue_cues(language).found(units(request)[:2])
    echoes = options.stems(request, language) & options.stems(reply, language)
    has_details = len(echoes) + corrects > 1 or any(map(str.isdigit, reply))
    return excerpt(reply, _LONGEST_PROPOSAL) if has_details and not asks_for_facts else None
