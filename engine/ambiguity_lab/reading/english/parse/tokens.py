"""Cut English prose into tokens: words in lower case, set phrases, identifiers and quotations."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, filterfalse, pairwise
from unicodedata import normalize

from ...stakes import STEPS
from ...text.layout import Span
from ...text.shapes import Shapes
from ...text.slips import slips_of
from ...values import CURRENCY_SIGNS
from ..words import FUNCTION_WORDS, KNOWN, Cues, Grammar, Nouns
from .cited_words import find_citation

#: The word that stands for a quotation or inline code, whose own words fire no rule.
QUOTE = "“”"
#: What a token pins down, if anything.
PLAIN, NAME, NUMBER, IDENTIFIER = range(4)

_LETTERS = r"[\w\u0300-\u036f]+"
#: A plain word; a quotation; a word with digits or marks in it; an arrow; or punctuation.
_TOKEN = re.compile(
    r"(?! )(?:([A-Za-z]++)(?![\w\u0300-\u036f'’/\\@=+*-]|[.:][\w/]|;(?i:dr))"
    rf"|({Shapes.quotation.pattern})"
    rf"|((?:[{CURRENCY_SIGNS}#@]|~/?|(?<![\w.])[*./\\-]{{1,3}})?{_LETTERS}"
    rf"(?:(?:[-'’.@=]|[/\\+*.]{{0,2}}[/\\+*]\.?|://|(?<=\d)[,:](?=\d)|:(?=v?\d+\.\d)|;(?=(?i:dr))){_LETTERS})*(?:/|@\{{\d+\}})?)"
    r"|(?<= )(?:--?|=)>(?= )|\.{1,3}|\?!|!\?|\?{1,3}|!{1,3}|[^\s*_])"
)
_AMOUNT = re.compile(rf"[{CURRENCY_SIGNS}]?\d[\d,.:]*(?:k|st|nd|rd|th|am|pm|-[a-z]+)?")
_DRAWN_OUT = re.compile(r"([a-z])\1\1+")
_WORD, _QUOTATION, _COMPOUND = 1, 2, 3
_NEVER_NAMES = FUNCTION_WORDS.union(Nouns.format, Nouns.acronym)
_PREFIXES = FUNCTION_WORDS.union(Grammar.number, Grammar.prefix) - {"my"}
#: Where this many characters are all capitals, a capital marks no name.
_SHOUT = 80
_SENTENCE_ENDS = ".!?"
_EXPANSIONS = {short: long.split() for short, long in Grammar.spelling.items()}
_EXPANSIONS |= {verb + word: [verb, word] for verb in STEPS for word in Cues.run_together}
_EXPANSIONS |= {
    slip: [word] for word in Cues.mistyped for slip in slips_of(word) if slip not in KNOWN
}
_PHRASES = frozenset(phrase for phrase in KNOWN if " " in phrase)
_FIRST_PAIRS = frozenset(tuple(phrase.split()[:2]) for phrase in _PHRASES)
#: Every proper beginning of a phrase, so that a match can stop as soon as none goes on.
_OPENINGS = frozenset(
    phrase[:at] for phrase in _PHRASES for at, letter in enumerate(phrase) if letter == " "
)
#: Tokens that need no second look when written just so.
_READY = KNOWN.difference(_EXPANSIONS).union(".,?!:;()-")

#: Tokens from a start to an end, and the words that they are to be read as.
_Edit = tuple[int, int, list[str]]


@dataclass(slots=True)
class Tokens:
    """Parallel lists: each token's word, its span in the text, and what it pins down."""

    words: list[str]
    spans: list[Span]
    shapes: list[int]

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.words + other.words, self.spans + other.spans, self.shapes + other.shapes
        )


def tokenise(text: str, start: int, end: int) -> Tokens:
    matches = list(_TOKEN.finditer(text, start, end))
    words: list[str] = list(map(re.Match.group, matches))
    shapes = [PLAIN] * len(words)
    splits, is_drawn_out = [], _DRAWN_OUT.search(text, start, end)
    for at, written in enumerate(words):
        if written in _READY:
            continue
        word = words[at] = written.lower()
        kind, has_capital = matches[at].lastindex, word != written
        if is_drawn_out and kind == _WORD:
            word = words[at] = _shortened(word)
            written = word if word in _EXPANSIONS else written
        if kind == _QUOTATION:
            words[at], shapes[at] = QUOTE, IDENTIFIER
        elif kind == _COMPOUND or word in _EXPANSIONS:
            parts, shapes[at] = _read_compound(written)
            words[at] = parts[0]
            if len(parts) > 1:
                splits.append((at, at + 1, parts))
        elif has_capital and word not in _NEVER_NAMES:
            opens = at == 0 or words[at - 1][0] in _SENTENCE_ENDS
            is_ordinary = opens and (word in KNOWN or written.istitle())
            is_ordinary = is_ordinary or (written.isupper() and word in STEPS and len(word) > 3)
            if not is_ordinary and not _is_styled(text[start : min(end, start + _SHOUT)]):
                shapes[at] = NAME
    tokens = Tokens(words, list(map(re.Match.span, matches)), shapes)
    if splits:
        _apply(splits, tokens)
    if openings := list(compress(count(), map(_FIRST_PAIRS.__contains__, pairwise(words)))):
        _apply(_phrases_in(words, openings), tokens)
    if cited := find_citation(words):
        _apply([(*cited, [QUOTE])], tokens)
        shapes[cited[0]] = IDENTIFIER
    return tokens


def _shortened(word: str) -> str:
    """The word that "deleeete" or "alll" draws out, if there is one."""
    forms = (_DRAWN_OUT.sub(letters, word) for letters in (r"\1", r"\1\1"))
    return next((form for form in forms if form in KNOWN or form in _EXPANSIONS), word)


@lru_cache(maxsize=8)
def _is_styled(line: str) -> bool:
    """Whether capitals are a way of writing, and mark no name: "DELETE IT", "Wipe The Volumes"."""
    words = list(filter(str.isalpha, line.split()))
    capitals = list(map(str.lower, filterfalse(str.islower, words)))
    is_general = 3 * len(capitals) >= 2 * len(words) and not FUNCTION_WORDS.isdisjoint(capitals[1:])
    return line.isupper() or is_general


def _read_compound(written: str) -> tuple[list[str], int]:
    """The words in a token such as "don't", "Ada's", "src/app.py" or "$12.50", and its shape."""
    word = normalize("NFC", written.lower()).replace("’", "'")
    if word in _EXPANSIONS and not (len(word) == 1 and written.isupper()):
        return _EXPANSIONS[word], PLAIN
    parts = [word[:-2], "'s"] if word.endswith("'s") else [word]
    if parts[0] in KNOWN:
        return parts, PLAIN
    if parts[0].replace("-", "").replace("'", "").isalpha():
        is_name = written[0].isupper() or ("-" in word and not _is_modifier(word))
        return parts, NAME if is_name else PLAIN
    return parts, NUMBER if _AMOUNT.fullmatch(word) else IDENTIFIER


def _is_modifier(word: str) -> bool:
    """Whether a word with a hyphen describes, like "one-star", and is no name like "web-prod"."""
    return word.partition("-")[0] in _PREFIXES or word.endswith(("ed", "ly"))


def _phrases_in(words: list[str], openings: list[int]) -> list[_Edit]:
    """The set phrases that begin at `openings`, the longest where several begin together."""
    joins: list[_Edit] = []
    for at in openings:
        if joins and at < joins[-1][1]:
            continue
        phrase, end, longest = words[at], at + 1, None
        while phrase in _OPENINGS and end < len(words):
            phrase, end = f"{phrase} {words[end]}", end + 1
            if phrase in _PHRASES:
                longest = (at, end, [phrase])
        if longest:
            joins.append(longest)
    return joins


def _apply(edits: list[_Edit], tokens: Tokens) -> None:
    words, spans, shapes = tokens.words, tokens.spans, tokens.shapes
    for start, end, parts in reversed(edits):
        words[start:end] = parts
        spans[start:end] = [(spans[start][0], spans[end - 1][1])] * len(parts)
        shapes[start:end] = [shapes[start], PLAIN] if parts[-1] == "'s" else [PLAIN] * len(parts)
