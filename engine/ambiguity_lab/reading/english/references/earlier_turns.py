"""Which earlier turn, if any, holds something that an English expression could stand for."""

from ....messages import Turn
from ...dialogue.history import History
from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Grammar, Nouns, is_plural

_CHARACTERS_PARSED = 600


def turn_for_pronoun(history: History, kind: str, *, may_be_firm: bool = False) -> Turn | None:
    """The last turn, if the conversation holds anything of the pronoun's kind.

    With `may_be_firm`, a "they" can also be the one shop or surgery that a proposal names.
    """
    if history.latest is None or kind in ("thing", "sort") or history.workspace:
        return history.latest
    if kind == "plural" and history.turns[-1].role == "user":
        return history.latest
    text = history.text[-_CHARACTERS_PARSED:]
    said = Message.of(text)
    if may_be_firm and said.names and history.standing.kind == "proposal":
        return history.latest
    if kind == "plural" and "and" in said.vocabulary:
        return history.latest
    for at in said.nouns():
        word = said.words[at]
        agrees = is_plural(word) if kind == "plural" else text[said.spans[at][0]].isupper()
        if agrees or word in Nouns.person:
            return history.latest
    is_spoken_of = any(Grammar.pronoun.get(word) == kind for word in said.vocabulary)
    return history.latest if is_spoken_of or history.listed else None


def turn_with(history: History, noun: str, *, to_work_on: bool = False) -> Turn | None:
    """The last turn that could hold a thing called `noun`.

    Any topic has sides that a question can ask after, but a thing `to_work_on` must be there.
    """
    if not history.turns:
        return None
    if turn := history.mention(noun[:-1] if len(noun) > 4 else noun) or history.handed_in:
        return turn
    if noun in Nouns.coming or (noun in Nouns.aspect and noun not in Nouns.material):
        return history.latest
    if noun in Nouns.abstract or noun in Nouns.reply:
        return history.substance if to_work_on or noun in Nouns.material else history.latest
    if noun in Nouns.material:
        return history.material or history.workspace
    if noun in Nouns.instance:
        return history.latest if history.substance or history.figures else None
    return history.substance if to_work_on else history.latest


def talk_in_hand(sheet: Sheet, clause: Clause) -> Turn | None:
    """What a question or a remark in the middle of a talk is about. A wrong guess costs nothing."""
    return sheet.history.reply if sheet.stakes == "harmless" and not clause.verb else None


def talk_of_several(sheet: Sheet) -> Turn | None:
    """A last reply that runs through things in prose, where picking wrongly would do no harm."""
    reply = sheet.history.reply if sheet.stakes == "harmless" else None
    is_series = reply and Shapes.series.search(reply.text[:_CHARACTERS_PARSED])
    return reply if is_series else talk_of_names(sheet)


def talk_of_names(sheet: Sheet) -> Turn | None:
    """A last reply that is a few names and no more, in a talk where no step has come up."""
    reply = sheet.history.reply if sheet.stakes == "harmless" else None
    is_series = reply and Shapes.bare_series.match(reply.text)
    return reply if is_series and not sheet.language.steps(sheet.history.text) else None
