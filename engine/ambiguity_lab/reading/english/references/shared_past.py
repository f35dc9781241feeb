"""Things from the shared past, known by who made them: "your draft", "the table I sent"."""

from ....messages import Turn
from ...dialogue.history import History
from ...dialogue.referents import settle
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import OPENING, Message, NounPhrase
from ..words import Grammar, Nouns, Verbs, singular
from .earlier_turns import turn_with

_REVISING = frozenset((*Verbs.transform, *Verbs.revise, *Verbs.inspect, "patch")) - {"format"}
_FARTHEST = 2 * OPENING


def read_recalled(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.has_passage:
        return
    for at, clause in message.each(cues, before=_FARTHEST):
        if sheet.has_gap("referent", "material"):
            return
        if message.words[at] == "your":
            _read_yours(message, sheet, at, clause)
        elif message.words[at] == "you":
            _read_agents_work(message, sheet, at, clause)
        else:
            _read_shared_past(message, sheet, at, clause)


def _read_yours(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """An answer called "yours" is one already given, unless the message asks for a new one."""
    if message.makes_something(clause) and clause.verb not in _REVISING:
        return
    phrase = message.noun_phrase(at + 1, clause)
    link = message.word(phrase.end, clause)
    has_topic = link in ("of", "on", "about", "for", "that") or (link == "to" and not clause.verb)
    if phrase.noun not in Nouns.reply or phrase.is_pinned or has_topic or clause.negated:
        return
    is_this_reply = phrase.noun in Nouns.coming and sheet.material and clause.verb not in _REVISING
    if not (is_this_reply or _is_yet_to_come(message, phrase, message.whole_of(clause))):
        settle(sheet, message.span(at, phrase.end), sheet.history.reply)


def _is_yet_to_come(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    is_rule = any(word in Grammar.modal for word in message.words[phrase.end : clause.end])
    is_first = all(request.start >= clause.start for request in message.requests[:1])
    if not is_first or (is_rule and clause.mood == "statement") or _sets_a_scene(message, clause):
        return True
    link = message.word(phrase.start - 2, clause)
    if link == clause.verb and link in _REVISING:
        return False
    if message.is_set_up(clause) and clause.mood != "question":
        return True
    if phrase.noun in Nouns.coming and any(c.verb in Verbs.inform for c in message.commands[1:]):
        return True
    is_subject_matter = link in ("for", "on", "about", "from") and phrase.noun not in Nouns.coming
    return message.creation < message.size and not is_subject_matter


def _sets_a_scene(message: Message, clause: Clause) -> bool:
    """Whether "you" has been given a part to play, and with it a past."""
    before = message.words[: clause.start]
    has_part = ["you", "are"] in (before[at : at + 2] for at in range(len(before)))
    return has_part or ("you" in before and not Verbs.pose.keys().isdisjoint(before))


def _read_agents_work(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "the page you built"; in "write a poem and explain the form you used", it is to come."""
    verb = message.word(at + 1, clause)
    is_past = verb in Verbs.past or (verb.endswith("ed") and not verb.endswith("eed"))
    if not is_past:
        return
    lead = range(at - 2, max(clause.start, at - 4) - 1, -1)
    start = next((place for place in lead if message.words[place] in ("the", "each")), None)
    if start is None or not message.is_noun(at - 1):
        return
    is_later_task = any(
        first.start < clause.start and (clause.verb or first.sentence < clause.sentence)
        for first in message.commands[:1]
    )
    if not (is_later_task or _sets_a_scene(message, clause)):
        settle(sheet, message.span(start, at + 2), sheet.history.reply)


def _read_shared_past(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "the table I sent earlier", "the plan we agreed on" and "You said ..."."""
    words = message.words
    is_agents = "you" in words[at].split()[:2]
    if message.word(at - 1, clause) in ("do", "can", "could"):
        return  # "Do you just guess?" recalls nothing.
    if at == 0:
        is_recalled = words[0].startswith("you") and not message.pins_down(0, message.size)
    else:
        links = ("when", "how", "where") if is_agents else ("when", "how", "why", "where")
        is_supposed = "if" in words[clause.start : at] and not clause.verb
        is_recalled = at > clause.head and words[at - 1] not in links and not is_supposed
    noun = singular(words[max(0, at - 1 - (words[at - 1] == "that"))])
    if is_agents:
        is_own = bool(clause.verb) and message.makes_something(clause)
        is_known = is_own or _sets_a_scene(message, clause)
    else:
        is_told = message.is_set_up(clause) and noun not in Nouns.value
        is_known = is_told or bool(sheet.material) or clause.verb in ("find", "search", "look for")
    if is_recalled and not is_known and not message.pins_down(max(0, at - 2), at + 2):
        turn = _turn_recalled(sheet.history, noun, is_agents=is_agents)
        settle(sheet, message.span(min(at, max(clause.head, at - 2)), at + 1), turn)


def _turn_recalled(history: History, noun: str, *, is_agents: bool) -> Turn | None:
    if (
        is_agents
        and (history.substance or (history.reply and noun in Nouns.reply))
        and noun not in Nouns.money
    ):
        return history.reply
    if noun in Nouns.value:
        return history.mention(noun) or (history.latest if history.figures else None)
    is_thing = noun in Nouns.material or noun in Nouns.instance
    return turn_with(history, noun) if is_thing else history.latest
