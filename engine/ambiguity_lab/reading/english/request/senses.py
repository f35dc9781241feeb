"""Words with several senses, and the cues that settle them."""

from ....resources import read_json
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Grammar, Nouns, Verbs, singular, verb_base, with_plurals

_SENSES: dict[str, dict[str, list[str]]] = {
    word: {sense: cues.split() for sense, cues in senses.items()}
    for word, senses in read_json("lexicon/en/senses.json", {"*": {"*": str}}).items()
}
AMBIGUOUS = frozenset((*_SENSES, *(f"{word}s" for word in _SENSES)))
_OPEN = frozenset(Grammar.wh) - {"why"}
_GENERAL = with_plurals(Nouns.aspect, Nouns.value, Nouns.unique)


def check_senses(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material:
        return
    for at, clause in message.each(AMBIGUOUS):
        if not _stands_unaided(message, at, clause) or sheet.history.latest:
            continue
        senses = _SENSES.get(message.words[at]) or _SENSES[message.words[at][:-1]]
        said = {
            form
            for word in message.words
            for form in (word, singular(word), verb_base(word), word.removesuffix("ing"))
        }
        if all(map(said.isdisjoint, senses.values())):
            sheet.ask("word.unsettled", message.spans[at], "meaning", "sense", list(senses))


def _stands_unaided(message: Message, at: int, clause: Clause) -> bool:
    """Whether the word is a noun with so little around it that only a cue could settle it."""
    others = [noun for noun in message.nouns() if noun != at]
    is_asked_for = message.word(at - 1, clause) in ("what", "which")
    if len(others) > 1 or is_asked_for or message.has(("versus", "or")) or not message.is_noun(at):
        return False
    before = message.word(at - 1, clause)
    if before in ("my", "the") or (
        message.word(at - 2, clause) in Verbs.addressing and before != "me"
    ):
        return False  # Few have the rarer thing at hand, and whoever is told is a person.
    if message.is_asked_for(at - (before in ("a", "an")), clause) and at + 1 == clause.end:
        return False  # To say what a word means is to give its senses.
    if at > clause.head and message.is_noun(at - 1) and before not in Nouns.value:
        return False  # "Brain cells"
    if clause.mood == "question" and message.words[clause.head] not in _OPEN:
        return False  # What is asked of a thing tells which sense can be meant.
    # Any noun but a general one, such as "size" or "weather", hints at the sense.
    return all(message.words[noun] in _GENERAL and noun != at + 1 for noun in others)
