"""The word classes that only questions use. `data/lexicon/en/wording.txt` says what they mean."""

from ...wordlists import WordLists, Words


class _Wording(WordLists):
    purport: Words
    asked_of: Words
    uncounted: Words
    affair: Words
    engagement: Words
    quality: Words
    unasked: Words
    turned: Words
    judging: Words
    fault: Words
    seeking: Words
    social: Words
    headless: Words
    forgotten: Words


Wording = _Wording("en/wording.txt")
