"""Cut English prose into tokens: words in lower case, set phrases, identifiers and quotations."""

import re
from unicodedata import normalize

from ..layout import QUOTED, Span
from .words import FUNCTION_WORDS, KNOWN, Grammar, Nouns

#: The word that stands for a quotation or inline code, whose own words fire no rule.
QUOTE = "“”"
#: What a token pins down, if anything.
PLAIN, NAME, NUMBER, IDENTIFIER = range(4)

_LETTERS = r"[\w\u0300-\u036f]+"
#: A plain word; a quotation; a word with digits or marks in it; or punctuation.
_TOKEN = re.compile(
    rf"([A-Za-z]++)(?![\w\u0300-\u036f'’/\\@=+*-]|[.:][\w/]|;dr)|({QUOTED.pattern})"
    rf"|((?:[$€£¥#@~]|(?<![\w.])[*./\\-]{{1,3}})?{_LETTERS}"
    rf"(?:(?:[-'’.@=]|[/\\+*.]{{0,2}}[/\\+*]\.?|://|(?<=\d)[,:](?=\d)|;(?=dr)){_LETTERS})*/?)"
    r"|[.!?]+|[^\s*_]"
)
_AMOUNT = re.compile(r"[$€£¥]?\d[\d,.]*(?:k|st|nd|rd|th|-[a-z]+)?")
_ACRONYMS = ("pdf", "url", "id", "cv", "api", "tv")
_SENTENCE_ENDS = ".!?"
_EXPANSIONS = {short: long.split() for short, long in Grammar.spelling.items()}
_PHRASES = frozenset(phrase for phrase in KNOWN if " " in phrase)
#: Every proper beginning of a phrase, so that a match can stop as soon as none goes on.
_OPENINGS = frozenset(
    phrase[:at] for phrase in _PHRASES for at, letter in enumerate(phrase) if letter == " "
)


class Tokens:
    """Parallel lists: each token's word, its span in the text, and what it pins down."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.spans: list[Span] = []
        self.shapes: list[int] = []

    def extend(self, start: int, end: int) -> None:
        """Add the tokens of `text[start:end]`."""
        words, spans, shapes = self.words, self.spans, self.shapes
        first = len(words)
        shouts = self.text[start : min(end, start + 80)].isupper()
        for match in _TOKEN.finditer(self.text, start, end):
            written, shape = match[0], PLAIN
            word = written.lower()
            if match.lastindex == 2:
                word, shape = QUOTE, IDENTIFIER
            elif match.lastindex == 3 or word in _EXPANSIONS:
                self._add_compound(normalize("NFC", word).replace("’", "'"), written, match.span())
                continue
            elif word != written and not shouts and word not in FUNCTION_WORDS:
                opens = len(words) == first or words[-1][0] in _SENTENCE_ENDS
                is_ordinary = opens and (word in KNOWN or written.istitle())
                shape = PLAIN if is_ordinary or word in Nouns.format or word in _ACRONYMS else NAME
            words.append(word)
            spans.append(match.span())
            shapes.append(shape)
        self._join_phrases(first)

    def _add_compound(self, word: str, written: str, span: Span) -> None:
        """Add a token with more to it than letters: "don't", "Ada's", "src/app.py", "$12.50"."""
        if word in _EXPANSIONS and not (len(word) == 1 and written.isupper()):
            parts, shape = _EXPANSIONS[word], PLAIN
        else:
            parts = [word[:-2], "'s"] if word.endswith("'s") else [word]
            if parts[0] in KNOWN or parts[0].replace("-", "").replace("'", "").isalpha():
                is_slug = "-" in word and parts[0] not in KNOWN
                shape = (
                    NAME if is_slug or (written[0].isupper() and parts[0] not in KNOWN) else PLAIN
                )
            else:
                shape = NUMBER if _AMOUNT.fullmatch(word) else IDENTIFIER
        for part in parts:
            self.words.append(part)
            self.spans.append(span)
            self.shapes.append(PLAIN if part == "'s" else shape)

    def _join_phrases(self, first: int) -> None:
        """Make one token of each set phrase from `first` on, the longest where several begin."""
        words = self.words
        joins, free = [], first
        for at in [at for at in range(first, len(words) - 1) if words[at] in _OPENINGS]:
            phrase, end, longest = words[at], at + 1, None
            while at >= free and phrase in _OPENINGS and end < len(words):
                phrase, end = f"{phrase} {words[end]}", end + 1
                longest = (at, end, phrase) if phrase in _PHRASES else longest
            if longest:
                joins.append(longest)
                free = longest[1]
        if joins:
            self._rewrite(joins)

    def _rewrite(self, joins: list[tuple[int, int, str]]) -> None:
        first = done = joins[0][0]
        words, spans, shapes = [], [], []
        for start, end, phrase in joins:
            words += [*self.words[done:start], phrase]
            spans += [*self.spans[done:start], (self.spans[start][0], self.spans[end - 1][1])]
            shapes += [*self.shapes[done:start], PLAIN]
            done = end
        self.words[first:done], self.spans[first:done], self.shapes[first:done] = (
            words,
            spans,
            shapes,
        )
