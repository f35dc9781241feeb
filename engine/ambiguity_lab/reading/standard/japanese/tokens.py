"""Cut Japanese prose at known words and at changes of script. No dictionary of nouns is needed."""

import re
from dataclasses import dataclass

from ...wordlists import WordLists, Words
from ..layout import Span
from ..shapes import Shapes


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


Lexicon = _Lexicon("ja/words.txt")


VERBS = {**Lexicon.verb, **Lexicon.destroy, **Lexicon.pay, **Lexicon.text_verb}

_RUN = re.compile(
    rf"(?P<quote>{Shapes.quotation.pattern})|(?P<kanji>[\u3400-\u9fff々]{{1,30}})|(?P<katakana>[\u30a1-\u30fa\uff66-\uff9f][\u30a1-\u30fc\uff66-\uff9f]*)"
    r"|(?P<latin>[A-Za-z0-9０-９Ａ-Ｚａ-ｚ#$¥/.~*][A-Za-z0-9０-９Ａ-Ｚａ-ｚ_.,/@:*-]*)|(?P<kana>[\u3041-\u309f])|(?P<mark>\S)"
)
KNOWN = frozenset(word for words in Lexicon.classes.values() for word in words)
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
    while start < end:
        first = start
        if "ぁ" <= text[start] <= "ゟ":  # Half of all tokens, and never a noun.
            start = _word_end(text, first, first + 1, "kana")
            tokens.append(Token(text[first:start], first, start, "kana", False))
        elif match := _RUN.search(text, start, end):
            token = _token(text, match)
            tokens.append(token)
            start = token.end
        else:
            break
    return tokens


def _token(text: str, match: re.Match[str]) -> Token:
    script, (start, end) = match.lastgroup or "", match.span()
    if script in ("kanji", "kana", "katakana"):
        end = _word_end(text, start, end, script)
    word = text[start:end].lower()
    # A lone kanji with its own kana ending is a verb or an adjective: 短く, 分かる.
    is_stem = script == "kanji" and len(word) == 1 and text[end : end + 1] in _ENDINGS
    is_noun = script not in ("kana", "mark") and word not in _NOT_NOUNS and not is_stem
    return Token(word, start, end, script, is_noun)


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
