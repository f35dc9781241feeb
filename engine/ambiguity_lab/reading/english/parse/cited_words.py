"""Words to translate that stand in no quotation marks: "say they are here in Welsh"."""

from ..words import COMMANDS, Grammar, Nouns, Verbs, singular

_TRIGGERS = frozenset(Nouns.language)
_POINTERS = frozenset(("it", *Grammar.demonstrative, *Grammar.definite))
_OPENERS = frozenset(
    (*Grammar.subject, *Grammar.auxiliary, *Grammar.wrapper, *Grammar.wish, *Grammar.wh)
) - {"what"}
_STOPS = frozenset(".?!:,")
_LONGEST_LINE = 24


def find_citation(words: list[str]) -> tuple[int, int] | None:
    """The tokens of a short line that are mentioned, and not used."""
    if len(words) > _LONGEST_LINE or _TRIGGERS.isdisjoint(words):
        return None
    language = max(at for at, word in enumerate(words) if word in _TRIGGERS)
    before, after = words[language - 1] if language else "", words[language + 1 : language + 2]
    if before in ("the", "is") and after == ["for"]:
        start, end = language + 2, len(words) - (words[-1] in _STOPS)
    elif before in ("in", "into", "to"):
        verbs = (at for at in range(language) if words[at] in Verbs.citing)
        start, end = next(verbs, language) + 1, language - 1
    else:
        return None
    return (start, end) if _is_utterance(words[start:end]) else None


def _is_utterance(words: list[str]) -> bool:
    """Whether words say something themselves, and do not point at a text that does."""
    if len(words) < 2 or any(w in _STOPS or singular(w) in Nouns.material for w in words):
        return False
    if words[0] in _POINTERS:
        return not Grammar.auxiliary.keys().isdisjoint(words[1:-1][:2])
    return words[0] in _OPENERS or (words[0] in COMMANDS and words[1] in _POINTERS)
