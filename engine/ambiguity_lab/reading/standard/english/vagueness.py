"""Commands that leave too much to taste: risky ones of no clear reach, revisions with no goal."""

from ..sheet import Sheet
from .clauses import Clause
from .message import Message
from .tokens import NAME, NUMBER
from .words import FUNCTION_WORDS, RISKY_VERBS, Cues, Grammar, Nouns, Verbs, singular

_MOST_CHECKED = 6
_UNNAMED = frozenset(Cues.unnamed)
_GIVING = ("give", "send", "offer", "issue", "grant", "apply", "move", "put", "add")
_CRITERIA = frozenset(
    ("older than", "named", "called", "before", "since", "matching", "tagged", "than")
)


def check_scope(message: Message, sheet: Sheet) -> None:
    """Flag an action that destroys or pays, when its reach or its amount is vague."""
    for clause in message.commands[:_MOST_CHECKED]:
        rest = message.rest(clause)
        pays = clause.verb in Verbs.pay or (
            clause.verb in _GIVING and any(singular(word) in Nouns.money for word in rest[:9])
        )
        if not rest or not (pays or clause.verb in Verbs.destroy):
            continue
        if (pays and _amount_is_vague(message, clause)) or _reach_is_vague(message, sheet, clause):
            span = message.span(clause.head + 1, clause.end)
            sheet.ask("scope.vague", span, "scope", "vague_scope", sheet.history.listed)


def _amount_is_vague(message: Message, clause: Clause) -> bool:
    rest = message.rest(clause)
    has_sum = any(
        word[0] in "$€£¥%" or word in ("dollars", "euros", "pounds") for word in message.vocabulary
    )
    return not has_sum and any(word in Cues.vague_amount for word in rest)


def _reach_is_vague(message: Message, sheet: Sheet, clause: Clause) -> bool:
    rest, first = message.rest(clause), clause.head + 1
    vague = next((at for at, word in enumerate(rest, first) if word in Cues.vague_scope), None)
    if vague is None or sheet.material or not _CRITERIA.isdisjoint(rest):
        return False
    word = message.words[vague]
    if word in ("some", "a few", "several", "most", "a bunch", "a couple of"):
        return True
    exact = [shape for shape in message.shapes[first : clause.end + 6] if shape >= NUMBER]
    if exact or (sheet.history.latest and (sheet.history.candidates or sheet.history.workspace)):
        return False
    phrase = message.noun_phrase(vague + 1, clause)
    return NAME not in message.shapes[vague : phrase.end]


def check_revision(message: Message, sheet: Sheet) -> None:
    """Flag "improve it" and "make it better", when nothing says what better means."""
    if len(message.commands) != 1 or len(message.words) > 30:
        return
    clause = message.commands[0]
    rest = message.rest(clause)
    said = [word for word in rest if word not in FUNCTION_WORDS]
    if clause.verb == "make":
        has_no_goal = (
            bool(said) and said[-1] in Cues.no_goal and "for" not in rest and len(said) < 3
        )
    else:
        has_no_goal = clause.verb in Verbs.revise and not _has_goal(message, sheet, clause, said)
    elsewhere = message.names_something(0, clause.start) or message.names_something(
        clause.end, len(message.words)
    )
    if has_no_goal and not elsewhere and not sheet.has_gap("new_value"):
        sheet.ask(
            "revision.no_goal",
            message.span(clause.head, clause.end),
            "revision_goal",
            "revision_goal",
        )


def _has_goal(message: Message, sheet: Sheet, clause: Clause, said: list[str]) -> bool:
    if sheet.material or (
        clause.verb in ("fix", "clean up", "redo") and (said or sheet.history.latest)
    ):
        return True
    if clause.verb != "improve":
        return bool(said)
    rest = message.rest(clause)
    is_whole_text = (
        not said or singular(said[-1]) in Nouns.material or singular(said[-1]) in Nouns.reply
    )
    return not is_whole_text or any(word in Grammar.preposition or word == "'s" for word in rest)


def check_unnamed(message: Message, sheet: Sheet) -> None:
    """ "A certain file": the speaker has one in mind, and does not say which."""
    for at, clause in message.each(_UNNAMED):
        if (
            at > 60
            or message.first_creation < len(message.words)
            or sheet.material
            or "how" in message.vocabulary
        ):
            return
        phrase = message.noun_phrase(at + 1, clause)
        is_indefinite = message.word(at - 1, clause) in ("a", "one", "some")
        is_named = message.pins_down(at, min(len(message.words), phrase.end + 3))
        acts = any(c.verb in RISKY_VERBS or c.verb in Verbs.act for c in message.commands[:9])
        if (
            is_indefinite
            and phrase.noun
            and not is_named
            and (acts or clause.mood != "question")
            and not sheet.history.latest
        ):
            sheet.ask("referent.unnamed", message.span(at - 1, phrase.end), "referent", "which")
            return
