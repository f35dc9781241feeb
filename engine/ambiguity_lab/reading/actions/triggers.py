"""Tell a request for an action from a mention of it: "refund me", but not "the refund policy"."""

import re
from collections.abc import Iterator, Sequence

from ..text.negation import is_negated
from .declared import Action
from .words import compiled, phrases, words_of

Span = tuple[int, int]

_CLAUSE_CHARACTERS = 160
_NEGATION_WORDS = 4

_PUNCTUATION = re.compile(r"[.,:](?=\s)|[!?;\n。、！？—]|\s-\s")
_JOINER = compiled(words_of("joiner"))
_BREAK = compiled(rf"{_PUNCTUATION.pattern}|{words_of('joiner')}|(?={words_of('aside')})")
_DECLINING = compiled(words_of("declining"))
_REQUEST = compiled(words_of("request"))
_QUESTION = compiled(words_of("question"))
_CUE = compiled("|".join(f"(?P<{c}>{words_of(c)})" for c in ("request", "mention")))
_DETERMINER = compiled(rf"{words_of('determiner')}\s+$")
_TOPIC = compiled(rf"[ \t]*{words_of('topic')}|['’\"”`」]|[_(]")


def trigger_pattern(action: Action) -> re.Pattern[str]:
    return phrases(action.wordings)


def clauses(text: str) -> Iterator[tuple[int, str]]:
    """Each clause of `text`, after the place where it ends."""
    start = 0
    for found in _BREAK.finditer(text):
        yield found.start(), text[start : found.start()]
        start = found.end()
    yield len(text), text[start:]


def find_trigger(
    action: Action, text: str, material: Sequence[Span] = (), *, offer: bool = False
) -> Span | None:
    """Where `text` first asks for `action`, outside the spans of its `material`.

    An assistant's `offer` to do it may take the form of a question.
    """
    for match in trigger_pattern(action).finditer(blank(text, material)):
        before = match.string[max(match.start() - _CLAUSE_CHARACTERS, 0) : match.start()]
        if not _TOPIC.match(text, match.end()) and _leads_to_request(before, offer):
            return match.span()
    return None


def blank(text: str, spans: Sequence[Span]) -> str:
    """`text` with spaces in place of `spans`, so that every position stays the same."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], " " * (end - start)]
            position = end
    return "".join(pieces) + text[position:]


def _leads_to_request(before: str, offer: bool) -> bool:
    clause = _PUNCTUATION.split(before)[-1].lstrip()
    if not offer and _QUESTION.match(clause) and not _REQUEST.match(clause):
        return False
    clause = _JOINER.split(clause)[-1]
    cues = list(_CUE.finditer(clause))
    # "Why don't you" is a request, and denies nothing.
    lead = " ".join(_REQUEST.sub("so", clause).split()[-_NEGATION_WORDS - 1 :])
    if is_negated(lead) or _DECLINING.search(lead):
        return False
    kinds = {cue.lastgroup for cue in cues}
    return "mention" not in kinds and ("request" in kinds or not _DETERMINER.search(clause))
