"""Read the word lists under `data/lexicon/`.

A list has `[class]` headings, each followed by entries separated by commas or line ends. An entry
is a word or phrase in lower case, optionally with a meaning: `fix = revise`. `#` starts a comment.
"""

from collections.abc import Collection
from sys import intern

from ..errors import DataError
from ..resources import read_text, require

#: The entries of one class, each with its meaning: by default, itself.
Words = dict[str, str]


def read_wordlists(name: str, classes: Collection[str] | None = None) -> dict[str, Words]:
    """The classes in a file, which must all be among `classes` if any are given."""
    path = f"lexicon/{name}"
    lists: dict[str, Words] = {}
    current = None
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if not line or line[0] == "#":
            continue
        if line[0] == "[" and line[-1] == "]":
            require(
                not classes or line[1:-1] in classes, path, f"line {number}: unknown class {line}"
            )
            current = lists.setdefault(line[1:-1], {})
            continue
        if current is None:
            raise DataError(f"data/{path}: line {number} stands before any [class]")
        for entry in line.rstrip(",").split(","):
            word, _, meaning = entry.strip().partition(" = ")
            if not word or word != word.lower():
                raise DataError(f"data/{path}: line {number}: {word!r} is not a lower-case entry")
            current[intern(word)] = intern(meaning or word)
    return lists


class WordLists:
    """Subclass this for a file: each annotated name becomes the class of that name.

    A class that only the patterns in `data/rules/` use needs no annotation.
    """

    def __init__(self, file: str, **borrowed: Words) -> None:
        """`borrowed` are classes that another file keeps."""
        names = type(self).__annotations__
        self.classes = read_wordlists(file) | borrowed
        for name in names:
            require(name in self.classes, f"lexicon/{file}", f"lacks the class [{name}]")
            setattr(self, name, self.classes[name])
