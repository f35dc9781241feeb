"""Words to translate or explain that stand in no quotation marks: "say they are here in Welsh"."""

from ..words import COMMANDS, FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, singular

_LANGUAGES = frozenset(Nouns.language)
_POINTERS = frozenset(("it", *Grammar.demonstrative, *Grammar.definite))
_OPENERS = frozenset(
    (*Grammar.subject, *Grammar.auxiliary, *Grammar.wrapper, *Grammar.wish, *Grammar.wh)
) - {"what"}
_OWN = frozenset(("i", "my", "we", "our", *Cues.shared_past))
_STOPS = frozenset(".?!:,")
_LONGEST_LINE = 24


def find_citation(words: list[str]) -> tuple[int, int] | None:
    """The tokens of a short line that are mentioned, and not used."""
    if not 0 < len(words) <= _LONGEST_LINE:
        return None
    if not _LANGUAGES.isdisjoint(words):
        return _translated(words)
    return _explained(words) if words[0] in Grammar.wh else None


def _explained(words: list[str]) -> tuple[int, int] | None:
    """As in "what does bite the bullet mean" and "why do we say the coast is clear"."""
    end = len(words) - (words[-1] in _STOPS)
    if words[1:5] == ["does", "it", "mean", "to"]:
        start = 5
    elif words[1:2] == ["does"] and words[end - 1] == "mean":
        start, end = 2, end - 1
    elif words[:2] == ["why", "do"] and words[3:4] == ["say"]:
        start = 4
    else:
        return None
    return (start, end) if _is_saying(words[start:end]) else None


def _is_saying(words: list[str]) -> bool:
    """Whether words make a clause, or a verb with its object, and so are no name of a thing."""
    if len(words) < 3 or not _OWN.isdisjoint(words):
        return False
    if words[0] in _POINTERS:
        return words[1] not in FUNCTION_WORDS and words[2] in Grammar.auxiliary
    is_verb = words[0] not in FUNCTION_WORDS and words[0] not in Nouns.material
    is_verb = is_verb and not words[0].endswith("ing")
    return is_verb and (words[1] in _POINTERS or words[1] in Grammar.indefinite)


def _translated(words: list[str]) -> tuple[int, int] | None:
    language = max(at for at, word in enumerate(words) if word in _LANGUAGES)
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
