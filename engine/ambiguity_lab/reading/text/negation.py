"""The one test of whether words deny or rule out. Each language lists its `[negator]` words."""

from .phrasebook import has, units


def is_negated(text: str, language: str = "en") -> bool:
    """Whether `text`, which should be no more than a clause, holds a negation."""
    return has(language, "negator", units(text))
