"""Tell which language an instruction is in, leaving its material aside."""

import re
from collections import Counter

from ..stakes import STEPS
from .layout import first_prose
from .phrasebook import LANGUAGES, entries
from .shapes import Shapes

_SAMPLE, _GLANCE = 240, 80
#: A shorter word for "go ahead" may be an English word too.
_SHORTEST_TELLING = 5
_WORD = re.compile(r"[a-zß-ɏḀ-ỿ]+")
_BEYOND_ENGLISH = re.compile("[\u00c0-\u1fff\u3040-\ud7af\uff66-\uff9f]")
#: Kana before any Latin letter or quotation mark.
_PLAINLY_JAPANESE = re.compile("[^A-Za-z\"'“「]{0,30}?[\u3041-\u3096]")
_SCRIPTS = {
    "ja": re.compile("[\u3040-\u30ff\uff66-\uff9f]"),
    "zh": re.compile("[\u3400-\u9fff]"),
    "ko": re.compile("[\uac00-\ud7af]"),
    "ru": re.compile("[\u0400-\u04ff]+"),
    "other": re.compile("[\u0370-\u03ff\u0530-\u1cff]{2,6}"),
}
#: For each frequent word, the languages that have it.
_SPEAKERS: dict[str, list[str]] = {}
for _language in LANGUAGES:
    # The verb of a step counts twice, since a terse order may hold no other sign of its language.
    _frequent = entries(_language, "common") | entries(_language, "pointing")
    _frequent |= {word: word for word in entries(_language, "go") if len(word) > _SHORTEST_TELLING}
    for _word in (*_frequent, *(2 * [*entries(_language, "step")])):
        _SPEAKERS.setdefault(_word, []).append(_language)
_FOREIGN = frozenset(word for word, languages in _SPEAKERS.items() if "en" not in languages)


def detect(text: str) -> str:
    """The name of a lexicon folder. Text that gives no sign of another language is English."""
    sample = text[:_SAMPLE]
    is_plain = sample.isascii() or not _BEYOND_ENGLISH.search(sample)
    glance = sample[:_GLANCE].lower().rstrip(".!?").replace("-", " ").replace(",", " ")
    if is_plain and _FOREIGN.isdisjoint(glance.split()):
        return "en"
    if _PLAINLY_JAPANESE.match(sample):
        return "ja"
    opening = first_prose(text)[:_SAMPLE]
    # An instruction in English stays one, whatever language the text after it is in.
    sentence = opening.partition(". ")[0]
    if sentence != opening and sentence.isascii() and _likeliest(sentence) == "en":
        return "en"
    return _likeliest(opening) or _likeliest(sample) or "en"


def _likeliest(sample: str) -> str | None:
    sample = Shapes.identifier.sub(" ", Shapes.quotation.sub(" ", sample)).lower()
    words = _WORD.findall(sample)
    scores = Counter({"en": 0})
    telling = [word for word in words if not word.isascii()]  # These count twice.
    scores.update(name for word in (*words, *telling) for name in _SPEAKERS.get(word, ()))
    scores["en"] += 2 * any(word in STEPS for word in words[:2])
    if sample.isascii() or scores["en"]:  # One shared short word is no sign of a language.
        scores = Counter({name: n for name, n in scores.items() if n > 1 or name == "en"})
    if not sample.isascii():
        marks = {name: len(script.findall(sample)) for name, script in _SCRIPTS.items()}
        if marks["ja"]:
            marks["ja"] += marks.pop("zh")
        for name, count in marks.items():
            scores[name] += count
        scores["en"] *= 4 if marks["ja"] or marks["zh"] or marks["ko"] else 1
    # `most_common` would import `heapq`, which the page compiles in the middle of a keystroke.
    language = max(scores, key=scores.__getitem__)
    return language if scores[language] else None
