"""The word classes of `data/lexicon/en/commitments.txt`."""

from ...wordlists import WordLists, Words


class _Commitments(WordLists):
    committing: Words
    reaching: Words
    taking: Words
    placing: Words
    operating: Words
    memo: Words
    idle: Words
    forcing: Words
    money: Words
    thrifty: Words
    messaging: Words
    dictating: Words
    styling: Words
    aiming: Words


Commitments = _Commitments("en/commitments.txt")
