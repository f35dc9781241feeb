"""Words with several senses, and the cues that settle them."""

from ....resources import read_json
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import Nouns, singular, verb_base

_SENSES: dict[str, dict[str, list[str]]] = {
    word: {sense: cues.split() for sense, cues in senses.items()}
    for word, senses in read_json("lexicon/en/senses.json", {"*": {"*": str}}).items()
}
AMBIGUOUS = frozenset((*_SENSES, *(f"{word}s" for word in _SENSES)))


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
    is_paired = bool(others) and message.has(("versus", "or", "and", "than"))  # "Swift vs Rust"
    if len(others) > 1 or is_asked_for or is_paired or not message.is_noun(at):
        return False
    is_modified = at - 1 in others and message.words[at - 1] not in Nouns.value
    modifies = at + 1 in others and not verb_base(message.words[at + 1])
    beside = {message.word(at - 1, clause), message.word(at + 1, clause)}
    has_complement = (
        bool(others)
        and not beside.isdisjoint(("of", "to"))
        and message.words[others[0]] not in Nouns.aspect
    )
    return not (is_modified or modifies or has_complement or any(message.shapes[i] for i in others))
