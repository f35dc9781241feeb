"""Read the word lists under `data/lexicon/`.

A list has `[class]` headings, each followed by entries separated by commas or line ends. An entry
is a word or phrase in lower case, optionally with a meaning: `fix = revise`. `#` starts a comment.
"""

from collections.abc import Collection

from ..resources import read_text, require

WordLists = dict[str, dict[str, str]]


def read_wordlists(name: str, classes: Collection[str] | None = None) -> WordLists:
    """Each class of a file, mapping its entries to their meanings (by default, themselves).

    Given `classes`, the file must hold exactly those.
    """
    path = f"lexicon/{name}"
    lists: WordLists = {}
    current = None
    for number, line in enumerate(read_text(path).splitlines(), 1):
        line = line.strip()
        if not line or line[0] == "#":
            continue
        if line[0] == "[" and line[-1] == "]":
            current = lists.setdefault(line[1:-1], {})
            continue
        require(current is not None, path, f"line {number} stands before any [class]")
        assert current is not None
        for entry in line.rstrip(",").split(","):
            word, _, meaning = entry.strip().partition(" = ")
            if not word or word != word.lower():
                require(False, path, f"line {number}: {word!r} must be a word in lower case")
            current[word] = meaning or word
    if classes is not None:
        wrong = sorted(lists.keys() ^ set(classes))
        require(not wrong, path, f"missing or unknown classes: {', '.join(wrong)}")
    return lists
