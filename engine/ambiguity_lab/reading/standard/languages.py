"""Tell which language an instruction is in, leaving its material aside."""

import re
from collections import Counter

from .layout import QUOTED, first_prose
from .phrasebook import LANGUAGES, entries

READABLE = ("en", "ja")

_SAMPLE = 400
_WORD = re.compile(r"[a-zß-ɏḀ-ỿ]+")
_SCRIPTS = {
    "ja": re.compile("[\u3040-\u30ff\uff66-\uff9f]"),
    "zh": re.compile("[\u3400-\u9fff]"),
    "ko": re.compile("[\uac00-\ud7af]"),
    "ru": re.compile("[\u0400-\u04ff]+"),
    "other": re.compile("[\u0370-\u03ff\u0530-\u1cff]{2,6}"),
}
_COMMON = {language: entries(language, "common").keys() for language in LANGUAGES}
_FOREIGN = {word for words in _COMMON.values() for word in words} - _COMMON["en"]


def detect(text: str) -> str:
    """The name of a lexicon folder. Text that gives no sign of another language is English."""
    sample = text[:_SAMPLE]
    if text.isascii() and _FOREIGN.isdisjoint(sample.lower().split()):
        return "en"
    return _likeliest(first_prose(text)[:_SAMPLE]) or _likeliest(sample) or "en"


def _likeliest(sample: str) -> str | None:
    sample = QUOTED.sub(" ", sample).lower()
    words = _WORD.findall(sample)
    scores = Counter({name: sum(w in common for w in words) for name, common in _COMMON.items()})
    if sample.isascii() or scores["en"]:  # One shared short word is no sign of a language.
        scores = Counter({name: n for name, n in scores.items() if n > 1 or name == "en"})
    if not sample.isascii():
        marks = {name: len(script.findall(sample)) for name, script in _SCRIPTS.items()}
        if marks["ja"]:
            marks["ja"] += marks.pop("zh")
        for name, count in marks.items():
            scores[name] += count
        scores["en"] *= 4 if marks["ja"] or marks["zh"] or marks["ko"] else 1
    language, score = scores.most_common(1)[0]
    return language if score else None
