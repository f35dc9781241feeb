"""Take off what frames a request: a greeting, a name, an apology, thanks, a signature."""

import re
from functools import cache
from itertools import pairwise

from ..stakes import STEPS
from .phrasebook import LANGUAGES, Phrases, entries, units
from .shapes import Shapes
from .stock import PADDING, respelt, respelt_word, stock_reply

_CLASSES = ("courtesy", "aside", "address", "apology", "greeting")
_FIRST_PART = re.compile(
    r"[\W_]{0,12}?([^\W_][^,.;:!?\n—–，。！]{0,80})(?:[,.;:!…—–，。！]+(?!\w)|\n)\s*"
)
_LAST_PART = re.compile(r"(?:(?<=[.!?])\s|[,\n—–]|\s-)\s*([^,.;:!?\n—–]{1,60})[\W_]{0,12}$")
_FIRST_WORD = re.compile(r"[\W_]{0,12}([^\W\d_]+(?:'\w+)?)\s*")
_MARKED = re.compile(r"[\d/@#`\"“]|\w[._]\w")
#: Whom a chat message is for, or the subject line of a reply.
_HEADER = re.compile(
    r"\s*(?:<?@[\w-]{2,30}>?[,:]?|(?i:re|fwd?): [^\n]{0,80}\n|\[EXT(?:ERNAL)?\])\s*(?<=\s)(?=\w)"
)
_EMOJI = re.compile(r"(?: :[a-z_+1]{2,20}:)+$")
_ORDERING = frozenset(verb for verb, step in STEPS.items() if step in ("destroy", "cancel"))
_FOOTERS = frozenset(("sent", "outlook"))
_ARTICLES = ("the", "my", "your", "this", "that", "last", "long", "late")
#: A greeting may be followed by this many words of a name.
_LONGEST_NAME = 3
#: White space that no reader takes for an indent.
_BLANK = "\f"
_MOST_PARTS = 6
_LONGEST_SIGNATURE = 500


@cache
def _phrases() -> Phrases:
    return Phrases(
        {e: name for name in _CLASSES for code in LANGUAGES for e in entries(code, name)}
    )


@cache
def _edges() -> tuple[frozenset[str], frozenset[str]]:
    """The words that open a frame, and those that close one. Most messages have neither."""
    phrases = [units(e) for name in _CLASSES for code in LANGUAGES for e in entries(code, name)]
    closing = [*phrases, *filter(None, map(units, entries("en", "social")))]
    endings = frozenset(words[-1] for words in closing).difference(entries("en", "common"))
    return frozenset(words[0] for words in phrases), endings | {"you"}


def without_frame(text: str) -> str:
    """`text` less its frame, with each character that is left in its place.

    A text that is all frame is kept whole.
    """
    end = len(text)
    if "\n" in text and (signed := Shapes.signature.search(text, max(1, end - _LONGEST_SIGNATURE))):
        end = signed.start()
    if text.endswith(":") and (emoji := _EMOJI.search(text, max(0, end - 60), end)):
        end = emoji.start()
    start = _after_opening(text, end)
    if text.startswith("**", start) and 0 < (closing := text.find("**", start + 2)) < end:
        is_whole = closing == end - 2 or text[closing + 2 : closing + 4] == " ("
        start, end = (start + 2, closing) if is_whole else (start, end)
    end = _before_closing(text, start, end)
    if start == 0 and end == len(text):
        return text
    core = text[start:end].rstrip()
    is_all_frame = len(core) < 80 and (_is_frame(core) or _is_padding(core))
    return text if is_all_frame or not units(core[:80]) else _BLANK * start + core


def _after_opening(text: str, end: int) -> int:
    start = header.end() if (header := _HEADER.match(text, 0, end)) else 0
    for _ in range(_MOST_PARTS):
        word = _FIRST_WORD.match(text, start, end)
        if not word or (first := respelt_word(word[1].lower())) not in _edges()[0]:
            break
        part = _FIRST_PART.match(text, start, end)
        if part and part.end() < end and _is_frame(part[1]):
            start = part.end()
        elif word[0][-1] == " " and _opens_run_on(first, text[word.end() : word.end() + 12], start):
            start = word.end()
        else:
            break
    return start


def _opens_run_on(word: str, rest: str, start: int) -> bool:
    """As in "hey claude delete those", where no mark sets the frame apart."""
    label = _phrases().labels([word, *units(rest)[:1]])
    is_single = len(label) == 2 and word != "sorry"
    is_called = start > 0 or not _ORDERING.isdisjoint(units(rest)[:1])
    return is_single and (
        label[0] in ("greeting", "courtesy") or (label[0] == "address" and is_called)
    )


def _before_closing(text: str, start: int, end: int) -> int:
    if text.endswith(")", start, end) and "(" in text:
        return end
    for _ in range(_MOST_PARTS):
        words = units(text[max(start, end - 24) : end])
        if _edges()[1].isdisjoint(words[-3:]) and _FOOTERS.isdisjoint(words):
            break
        tail = max(start, end - 80)
        part = _LAST_PART.search(text, tail, end)
        if signed := Shapes.sign_off.search(text, tail, end):
            end = signed.start()
        elif part and _only_closes(part[1]):
            end = part.start()
        elif courtesy := _closing_courtesy().search(text, tail, end):
            end = courtesy.start()
        else:
            break
    return end


@cache
def _closing_courtesy() -> re.Pattern[str]:
    """A word such as "please" at the end, in whatever language."""
    phrases = sorted(e for code in LANGUAGES for e in entries(code, "courtesy"))
    return re.compile(rf"\s(?<=\w\s)\s*(?i:{'|'.join(phrases)})[^\w?:\"'”`]*$")


def _is_padding(part: str) -> bool:
    return (stock := stock_reply(part)) is not None and stock.said <= PADDING


def _only_closes(part: str) -> bool:
    """As "thanks" does. "Wait" may open a request, but at its end it holds the request back."""
    said = stock.said - PADDING if (stock := stock_reply(part)) else set()
    return said == {"social"} or (_is_frame(part) and "defer" not in said)


def _is_frame(part: str) -> bool:
    if _MARKED.search(part) or not (labels := _phrases().labels(respelt(units(part)))):
        return False
    if "apology" in labels[:2] and "" not in labels[: labels.index("apology")]:
        return _only_excuses(units(part))
    named = labels.index("") if "" in labels else len(labels)
    is_name = "greeting" in labels[:named] and len(labels) - named <= _LONGEST_NAME
    return named == len(labels) or (is_name and part.split()[-1][0].isupper())


def _only_excuses(words: list[str]) -> bool:
    """As in "Sorry for the delay"; not "sorry but could you delete those"."""
    orders = any(word in STEPS and before not in _ARTICLES for before, word in pairwise(words))
    return not orders and "but" not in words[:-1]
