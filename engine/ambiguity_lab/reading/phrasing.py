"""Word a question or a disclosure in the user's language."""

from ..resources import read_json, require

_QUOTE_LIMIT = 80
_PHRASES: dict[str, dict[str, str]] = {
    language: read_json(f"lexicon/{language}/phrases.json", {"*": str}) for language in ("en", "ja")
}
require(
    _PHRASES["ja"].keys() == _PHRASES["en"].keys(),
    "lexicon/ja/phrases.json",
    "its keys must be those of lexicon/en/phrases.json",
)


def one_line(text: str) -> str:
    """`text`, trimmed, with each run of white space made one space."""
    # Of all white space, only the space is printable.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def excerpt(text: str, limit: int = _QUOTE_LIMIT) -> str:
    """`text` on one line, cut to `limit` characters."""
    line = one_line(text[: limit * 2])
    return line if len(line) <= limit and len(text) <= limit * 2 else line[: limit - 1] + "…"


def phrase(key: str, language: str, words: str = "", task: str = "") -> str:
    """The phrase `key`, quoting the user's `words`. Languages with no phrases get English."""
    template = _PHRASES.get(language, _PHRASES["en"])[key]
    return template.format(words=excerpt(words), task=task)
