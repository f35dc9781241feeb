"""Words with several senses, and the cues that settle them."""

from ....resources import read_json
from ..sheet import Sheet
from .message import Message
from .words import Grammar, singular, verb_base

_SENSES: dict[str, dict[str, frozenset[str]]] = {
    word: {sense: frozenset(cues.split()) for sense, cues in senses.items()}
    for word, senses in read_json("lexicon/en/senses.json", {"*": {"*": str}}).items()
}
_AMBIGUOUS = frozenset((*_SENSES, *(f"{word}s" for word in _SENSES)))
#: A message that names more things than this settles the word by cues that no list could hold.
_MOST_OTHER_NOUNS = 1
_LONGEST_CHECKED = 20


def check_senses(message: Message, sheet: Sheet) -> None:
    if (
        not message.has(_AMBIGUOUS)
        or message.size > _LONGEST_CHECKED
        or sheet.material
        or sheet.history.latest
    ):
        return
    for at, clause in message.each(_AMBIGUOUS):
        others = [i for i in message.nouns(0, len(message.words)) if i != at]
        is_compound = (
            message.words[at - 1] in ("what", "which")
            or at - 1 in others
            or (at + 1 in others and not verb_base(message.words[at + 1]))
        )
        if (at == clause.head and clause.verb) or is_compound or len(others) > _MOST_OTHER_NOUNS:
            continue
        if any(message.shapes[i] for i in others) or (
            message.word(at + 1, clause) in ("of", "to") and others
        ):
            continue
        said = {
            form
            for w in message.words
            if w not in Grammar.coordinator
            for form in (w, singular(w), verb_base(w))
        }
        senses = _SENSES.get(message.words[at]) or _SENSES[message.words[at][:-1]]
        if all(cues.isdisjoint(said) for cues in senses.values()):
            sheet.ask("word.unsettled", message.spans[at], "meaning", "sense", list(senses))
