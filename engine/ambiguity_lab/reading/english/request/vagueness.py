"""Commands that leave too much to taste: risky ones of no clear reach, revisions with no goal."""

from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..parse.tokens import NAME, NUMBER
from ..words import FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, is_plural, singular

_LONGEST_VAGUE_REVISION = 30
#: How far past its clause a criterion may stand: "delete the old logs, the ones from 2021".
_AFTERTHOUGHT = 6


def check_scope(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """Flag an action that destroys or pays, when its reach or its amount is vague."""
    for clause in message.commands:
        pays = clause.verb in Verbs.pay or (
            clause.verb in Verbs.grant and _hands_out_money(message.rest(clause))
        )
        if not (pays or clause.verb in Verbs.destroy) or clause.head + 1 == clause.end:
            continue
        if (pays and _amount_is_vague(message, clause)) or _reach_is_vague(message, sheet, clause):
            span = message.span(clause.head + 1, clause.end)
            sheet.ask("scope.vague", span, "scope", "vague_scope", sheet.history.listed)


def _hands_out_money(rest: list[str]) -> bool:
    """Whether money is the object of a verb such as "give"; not "give me ways to save money"."""
    is_advice = rest[:1] == ["me"] and "to" in rest
    said = rest[: rest.index("to")] if is_advice else rest
    return any(singular(word) in Nouns.money for word in said)


def _amount_is_vague(message: Message, clause: Clause) -> bool:
    has_sum = message.has(Nouns.currency) or any(word[0] in "$€£¥%" for word in message.vocabulary)
    said = message.words[clause.head + 1 : clause.end + _AFTERTHOUGHT]
    return not has_sum and any(word in Cues.vague_amount for word in said)


def _reach_is_vague(message: Message, sheet: Sheet, clause: Clause) -> bool:
    rest, first = message.rest(clause), clause.head + 1
    if sheet.material or any(word in Cues.criterion for word in rest):
        return False
    if any(word in Cues.hedge for word in rest) or rest[0] in Cues.some:
        return True
    if _is_unbounded(message, clause) and not sheet.history.latest:
        return True
    vague = next((at for at, word in enumerate(rest, first) if word in Cues.vague_scope), None)
    if vague is None or max(message.shapes[first : clause.end + _AFTERTHOUGHT]) >= NUMBER:
        return False
    history = sheet.history
    if history.latest and (history.candidates or history.workspace):
        return False
    phrase = message.noun_phrase(vague + 1, clause)
    if message.words[vague] == "everything":  # Everything in a place that is named is exact.
        place = message.noun_phrase(vague + 3, clause)
        return not (place.is_compound or place.is_pinned or place.noun in Nouns.unique)
    return NAME not in message.shapes[vague : phrase.end]


def _is_unbounded(message: Message, clause: Clause) -> bool:
    """As in "delete all files": a whole kind of thing, with nothing to say whose or where."""
    rest = [word for word in message.rest(clause) if word not in Grammar.courtesy]
    *quantifier, noun = rest or [""]
    is_kind = quantifier in ([], ["all"], ["all", "the"]) and noun != "" and is_plural(noun)
    is_kind = is_kind or (quantifier == ["every"])
    is_record = is_kind and (singular(noun) in Nouns.material or singular(noun) in Nouns.instance)
    return is_record and sum(1 for _ in message.nouns()) == 1


def check_revision(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """Flag "improve it" and "make it better", when nothing says what better means."""
    if len(message.commands) != 1 or message.size > _LONGEST_VAGUE_REVISION:
        return
    clause = message.commands[0]
    if clause.verb not in cues:
        return
    says_more = message.names_something(0, clause.start) or message.names_something(clause.end)
    if not says_more and not _has_goal(message, sheet, clause) and not sheet.has_gap("new_value"):
        sheet.ask("revision.no_goal", message.span_of(clause), "revision_goal", "revision_goal")


def _has_goal(message: Message, sheet: Sheet, clause: Clause) -> bool:
    rest = message.rest(clause)
    said = [word for word in rest if word not in FUNCTION_WORDS]
    if clause.verb == "make":
        return not said or said[-1] not in Cues.no_goal or "for" in rest or len(said) > 2
    # To fix a thing is to rid it of its fault, so it is enough to know the thing.
    if sheet.material or (clause.verb in Verbs.mend and (said or sheet.history.latest)):
        return True
    if clause.verb != "improve" or not said:
        return bool(said)
    is_whole_text = singular(said[-1]) in Nouns.material or singular(said[-1]) in Nouns.reply
    return not is_whole_text or any(word in Grammar.preposition or word == "'s" for word in rest)
