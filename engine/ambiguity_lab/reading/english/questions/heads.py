"""Find the noun that heads a phrase, and only where that is fairly sure."""

from functools import cache

from ...text.slips import squeezed
from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import (
    COMMANDS,
    COMMON_NOUNS,
    DETERMINERS,
    FUNCTION_WORDS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_known,
    is_plural,
    singular,
)
from .echo import turned
from .texts import TEXTS
from .wording import Wording

_NO_HEADS = frozenset((*Cues.vague_scope, *Cues.hedge, *Nouns.colour, *Wording.headless))
_NO_PHRASE = frozenset((*Grammar.indefinite, *Grammar.auxiliary, *Grammar.negator, "one"))
_LINKS = frozenset((*Grammar.preposition, "off")) - {"of"}
#: A shorter word with one letter more or less may well be another word: "diner", "dinner".
_SHORTEST_SURE = 7
_BEFORE_COMPOUNDS = frozenset((*Grammar.indefinite, *Grammar.adjective))
_AFTER_PHRASES = frozenset(("", *Grammar.preposition, "mean"))
_LEADING = frozenset((*Grammar.preposition, *Cues.handover))
_STAND_INS = frozenset(Grammar.vague_noun)


def own_end(message: Message, start: int, end: int) -> int:
    """Where a phrase itself ends: before the "from" of "the stuff from the server"."""
    links = (at for at in range(start + 1, end) if message.words[at] in _LINKS)
    return next(links, end) if message.words[start] in DETERMINERS else end


def head_of(message: Message, nouns: list[int], end: int, clause: Clause) -> str:
    """The head among the `nouns` of a phrase up to `end`, with any word that it needs before it."""
    heads = [at for at in nouns if _could_head(message, at, is_last=at == end - 1)]
    if not heads:
        return ""
    head = next(at for at in heads if at + 1 not in heads)
    if _may_go_on(message, head, clause):
        return ""
    sort = message.words[head - 1 : head] * _is_compound(message, head, clause)
    return " ".join((*sort, _spelt(message.words[head])))


def _spelt(noun: str) -> str:
    """A noun with a letter doubled or left single by mistake, put right: "apointment"."""
    return noun if is_known(noun) else _by_letters().get(squeezed(noun), noun)


@cache
def _by_letters() -> dict[str, str]:
    return {squeezed(noun): noun for noun in sorted(COMMON_NOUNS) if len(noun) >= _SHORTEST_SURE}


def _may_go_on(message: Message, head: int, clause: Clause) -> bool:
    """Whether it is unsure which of two words is the head, and which a verb: "the loose ends"."""
    after = message.word(head + 1, clause)
    if after in ("me", "us") and message.is_noun(head - 1):
        return True  # "Would that haircut suit me?"
    is_open = after.isalpha() and after not in FUNCTION_WORDS and is_plural(after)
    is_said = message.word(head + 2, clause) in _AFTER_PHRASES
    return is_open and is_said and clause.mood != "statement" and after not in Verbs.reporting


def _could_head(message: Message, at: int, *, is_last: bool) -> bool:
    """Not so the "know" of "let the client know", the "key" of "key bits", or "loose" of "ends"."""
    word, before, after = message.words[at], message.words[at - 1], message.words[at + 1 : at + 2]
    if message.shapes[at] or word in _NO_HEADS or word in Cues.entry_label:
        return False
    if not (is_last or singular(word) in COMMON_NOUNS):
        return False
    if word in COMMANDS and word not in COMMON_NOUNS:
        return not (" " in word or before in Grammar.demonstrative or message.is_noun(at - 1))
    if word.endswith("ing"):  # "This email saying no"
        return before not in TEXTS and after != ["work"] and _STAND_INS.isdisjoint(after)
    return after not in (["bit"], ["bits"]) and before != "wrong"


def _is_compound(message: Message, head: int, clause: Clause) -> bool:
    """Whether a noun needs the one before it: "cover letter", "press release"."""
    sort = message.word(head - 1, clause)
    is_plain = sort.isalpha() and not (message.shapes[head - 1] or is_plural(sort))
    is_made = message.word(head - 2, clause) in _BEFORE_COMPOUNDS
    return is_plain and is_made and sort not in _NO_HEADS and message.is_noun(head - 1)


def as_thing(message: Message, start: int, end: int) -> str:
    """The words as the assistant would say them, if they are surely a noun phrase and no more."""
    start += message.words[start] in _LEADING
    words = message.words[start:end]
    if not words or not _NO_PHRASE.isdisjoint(words[1:]):
        return ""
    is_headed = message.shapes[end - 1] or singular(words[-1]) in COMMON_NOUNS
    is_bare = len(words) < 4 and is_plural(words[-1]) and message.text.islower()
    is_opened = words[0] in DETERMINERS or message.shapes[start] or is_bare
    return turned(message, start, end) if is_headed and is_opened else ""
