"""Cut Japanese prose at known words and at changes of script. No dictionary of nouns is needed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..stakes import STEPS
from ..text.layout import Span
from ..text.shapes import Shapes
from ..wordlists import WordLists, Words


class _Lexicon(WordLists):
    pronoun: Words
    determiner: Words
    earlier: Words
    promise: Words
    material: Words
    time: Words
    function: Words
    particle: Words
    text_verb: Words
    destroy: Words
    pay: Words
    record: Words
    verb: Words
    problem: Words
    vague_scope: Words
    no_goal: Words
    format: Words
    limit: Words
    templating: Words
    outside: Words
    remembered: Words
    relative: Words
    turn: Words
    some: Words
    improve: Words
    commit: Words
    reworking: Words
    undertaking: Words
    artifact: Words


Lexicon = _Lexicon("ja/words.txt")


VERBS = {**Lexicon.verb, **Lexicon.destroy, **Lexicon.pay, **Lexicon.text_verb}

#: Each verb for an irreversible step, with the kind of step.
STEP_OF = {verb: STEPS[task] for verb, task in VERBS.items() if task in STEPS}

KNOWN = frozenset(
    word for name, words in Lexicon.classes.items() if name != "record" for word in words
)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words`, which looks at each first character once."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        endings.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in endings.items())


_KANA_WORDS = _any_of(word for word in KNOWN if "ぁ" <= word[0] <= "ゟ" and len(word) > 1)
_RUN = re.compile(
    rf"(?=[\u3041-\u309f])(?P<kana>{_KANA_WORDS}|.)"
    r"|(?P<kanji>[\u3400-\u9fff々]{1,30})"
    r"|(?P<katakana>[\u30a1-\u30fa\uff66-\uff9f][\u30a1-\u30fc\uff66-\uff9f]*)"
    rf"|(?P<quote>{Shapes.quotation.pattern})"
    r"|(?P<latin>[A-Za-z0-9０-９Ａ-Ｚａ-ｚ#$¥/.~*][A-Za-z0-9０-９Ａ-Ｚａ-ｚ_.,/@:*-]*)"
    r"|(?P<mark>\S)"
)
#: For each first character, the lengths of the entries that begin with it, longest first.
_LENGTHS: dict[str, list[int]] = {}
for _word in sorted(KNOWN, key=len, reverse=True):
    if not _word.isascii() and len(_word) not in _LENGTHS.setdefault(_word[0], []):
        _LENGTHS[_word[0]].append(len(_word))
_ENDINGS = frozenset("くいっりらるれきしえわ")
_INSIDE_RUNS = frozenset((*VERBS, *Lexicon.limit))
_NOT_NOUNS = KNOWN.difference(Lexicon.material, Lexicon.time, Lexicon.templating)


@dataclass(slots=True)
class Token:
    word: str
    start: int
    end: int
    #: quote, kanji, katakana, latin, kana or mark.
    script: str
    is_noun: bool


def tokenise(text: str, start: int, end: int) -> list[Token]:
    tokens = []
    while match := _RUN.search(text, start, end):
        script, (first, start) = match.lastgroup or "", match.span()
        if script in ("kana", "mark"):  # Most tokens, and never nouns.
            tokens.append(Token(match[0].lower(), first, start, script, False))
            continue
        if script in ("kanji", "katakana"):
            start = _word_end(text, first, start, script)
        word = text[first:start].lower()
        # A lone kanji with its own kana ending is a verb or an adjective: 短く, 分かる.
        is_stem = script == "kanji" and len(word) == 1 and text[start : start + 1] in _ENDINGS
        tokens.append(Token(word, first, start, script, word not in _NOT_NOUNS and not is_stem))
    return tokens


def span_of(tokens: list[Token]) -> Span:
    return tokens[0].start, tokens[-1].end


def _word_end(text: str, start: int, run_end: int, script: str) -> int:
    """Where the word at `start` ends: with a known entry, or before a verb inside a kanji run."""
    for length in _LENGTHS.get(text[start], ()):
        if text[start : start + length] in KNOWN:
            if start + length >= run_end or (length > 1 and script == "kanji"):
                return min(start + length, len(text))
            break
    if script == "kanji":
        for at in range(max(start + 1, run_end - 2), run_end):
            if text[at : at + 2] in _INSIDE_RUNS or text[at : at + 3] in _INSIDE_RUNS:
                return at
    return run_end
