"""The `reference` rules: the published heuristic, kept as it is for comparison."""

import re

from .catalogue import RULES
from .findings import Finding, Reading
from .phrasing import excerpt, phrase
from .wordlists import WordLists, Words


class _WordClasses(WordLists):
    task: Words
    known_object: Words
    pronoun: Words
    pointer: Words
    format: Words
    format_lead: Words
    continuation: Words
    vague_modification: Words
    limit: Words
    number: Words
    article: Words


_Words = _WordClasses("en/reference.txt")


def _any_of(*classes: Words) -> str:
    return "|".join(entry.replace(" ", r"\s+") for words in classes for entry in words)


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?a:{pattern})(?!\w)", re.IGNORECASE)


_TASK = _whole_words(_any_of(_Words.task))
_KNOWN_OBJECT = _whole_words(_any_of(_Words.known_object))
_REFERRING = _whole_words(_any_of(_Words.pronoun, _Words.pointer))
_FORMAT = _whole_words(_any_of(_Words.format))
_CONTINUATION = _whole_words(_any_of(_Words.continuation))
_VAGUE = _whole_words(_any_of(_Words.vague_modification))
_CONSTRAINT = _whole_words(rf"\d+|{_any_of(_Words.number, _Words.limit)}")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|$")
_WORD = re.compile(r"\S+")


def read(text: str) -> Reading:
    """Read `text` by whole words, with no conversation."""
    verb = _TASK.search(text)
    known = list(_KNOWN_OBJECT.finditer(text))
    target = known[0].span() if known else verb and _phrase_after(text, verb.end())
    task = _Words.task[verb[0].lower()] if verb else ""
    findings = []

    def add(rule: str, span: tuple[int, int], name: str, value: str = "", ask: str = "") -> None:
        words = text[span[0] : span[1]]
        question = phrase(f"reference_{ask}", "en", words, verb=task) if ask else ""
        rule_ = RULES[f"reference.{rule}"]
        findings.append(Finding(rule_, *span, words, name, value, question=question))

    if verb:
        add("task", verb.span(), "target_task", task)
    elif not target and (go_ahead := _CONTINUATION.search(text)):
        add("continuation", go_ahead.span(), "target_task", ask="go_ahead")
    else:
        add(
            "no_task", target or (0, len(text)), "target_task", ask="task_for" if target else "task"
        )

    known_starts = {match.start() for match in known}
    referring = next((m for m in _REFERRING.finditer(text) if m.start() not in known_starts), None)
    if referring:
        add("referring_word", referring.span(), "referent", ask="" if target else "referent")
    if target:
        add("object", target, "target_object", excerpt(text[target[0] : target[1]]))
    elif not referring and findings[0].rule.id != "reference.continuation":
        span = verb.span() if verb else (0, len(text))
        add("no_object", span, "target_object", ask="object" if verb else "task")

    if vague := _VAGUE.search(text):
        ask = "" if verb and target else "revision_goal"
        add("vague_modification", vague.span(), "revision_goal", ask=ask)
    if form := _FORMAT.search(text):
        add("format", form.span(), "output_format", form[0].lower())
    if limit := _CONSTRAINT.search(text):
        add("constraint", limit.span(), "constraints", limit[0])
    return Reading(findings, text, words=len(text.split()), specifics=bool(known))


def _phrase_after(text: str, start: int) -> tuple[int, int] | None:
    """The span of the rest of the sentence, less a trailing format phrase, if it names anything."""
    end = _SENTENCE_END.search(text, start)
    assert end is not None
    matches = list(_WORD.finditer(text, start, end.start()))
    words = [match[0].lower().strip(",;:!?.\"'") for match in matches]
    if words and words[-1] in _Words.format:
        lead = len(words) - 1
        while lead and (words[lead - 1] in _Words.format_lead or _is_count(words[lead - 1])):
            lead -= 1
        if words[lead] in _Words.format_lead and words[lead] not in _Words.article:
            del words[lead:]
    if not any(words) or words[0] in _Words.pronoun or words == ["the", "above"]:
        return None
    return matches[0].start(), matches[len(words) - 1].end()


def _is_count(word: str) -> bool:
    return word.isdigit() or word in _Words.number or word in _Words.format
