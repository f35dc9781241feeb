"""Word a question or a disclosure in the user's language."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from ..resources import list_data, read_toml

_QUOTE_LIMIT = 80
_SLOT = re.compile(r"\{(\w+)\}")
_MOST_NAMED, _LONGEST_NAMED = 4, 45


def one_line(text: str) -> str:
    """`text`, trimmed, with each run of white space made one space."""
    # Of all white space, only the space is printable.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def excerpt(text: str, limit: int = _QUOTE_LIMIT) -> str:
    """`text` on one line, cut to `limit` characters."""
    line = one_line(text[: limit * 2])
    return line if len(line) <= limit and len(text) <= limit * 2 else line[: limit - 1] + "…"


@cache
def _wordings(language: str) -> dict[str, list[str]]:
    if language not in list_data("lexicon") or "phrases.toml" not in list_data(
        f"lexicon/{language}"
    ):
        return {}
    wordings: dict[str, list[str]] = read_toml(f"lexicon/{language}/phrases.toml", {"*": [str]})
    return wordings


def phrase(wording: str | Sequence[str], language: str, words: str = "", **slots: str) -> str:
    """The first wording whose slots can all be filled. `words` are the user's own, to quote.

    A wording is a template, or the name of a list of them. What a language lacks is in English.
    """
    slots["words"] = excerpt(words)
    for name in [wording] if isinstance(wording, str) else wording:
        for template in _wordings(language).get(name) or _wordings("en").get(name, [name]):
            if all(map(slots.get, _slots_in(template))):
                return _SLOT.sub(lambda slot: slots[slot[1]], template)
    return phrase("task", language)


@lru_cache(maxsize=1024)
def _slots_in(template: str) -> tuple[str, ...]:
    return tuple(_SLOT.findall(template))


def either(options: Sequence[str], language: str) -> str:
    """A few short options as a question would name them; otherwise "", as they stand beside it."""
    if (
        not 1 < len(options) <= _MOST_NAMED
        or max(map(len, options)) > _LONGEST_NAMED
        or any(", " in option for option in options)
    ):
        return ""
    return phrase("either", language, others=", ".join(options[:-1]), last=options[-1])
