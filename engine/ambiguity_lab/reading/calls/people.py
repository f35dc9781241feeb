"""A person in the call who was to be taken off, or whose name has since been put right."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ..values import fold
from .arguments import Argument
from .case import Case, Problem
from .lineup import changed_records
from .mentions import literal
from .passages import Mention, Passage
from .phrases import Phrases
from .polarity import clause_before, is_denied, is_wondering
from .records import Record

_TURNS_BACK = 8
_LEAST_LIKENESS = 0.54
_WORD_OF_A_NAME = re.compile(r"\b[A-Z](?:[a-z]{2,30}|(?:-[A-Z]){2,30})\b")


def check_person(case: Case, argument: Argument) -> Problem | None:
    if case.step.stakes == "harmless":
        return None
    if argument.kind == "date":
        return _born_otherwise(case, argument)
    if argument.kind != "name" or argument.name_words not in (["first", "name"], ["last", "name"]):
        return None
    is_first = argument.name_words[0] == "first"
    for turn in reversed(case.talk.spoken[-_TURNS_BACK:]):
        if turn.is_own or turn.order < case.start:
            break
        own = case.mentions(argument, turn)
        for other in _spellings(case, argument, turn):
            if not own or (turn.role == "user" and own[-1].start < other.start):
                return Problem("replaced", argument.field, argument.value, other)
        if own:
            if is_first and _is_taken_off(case, own):
                return Problem("unplanned", argument.field, argument.value, own[0], argument.text)
            return _passed_over(case, argument, turn) if is_first else None
    return None


def _born_otherwise(case: Case, argument: Argument) -> Problem | None:
    """The birthday is from a result, but is not the one on file or said for this person."""
    names = [a for a in case.beside(argument) if a.name_words == ["first", "name"]]
    if not names or case.supports[argument].source != "tool":
        return None
    key, records = argument.field.name, (r for p in case.talk.results for r in Record.within(p))
    on_file = [
        r
        for r in records
        if key in r.fields
        and any(v == names[0].value for k, v in r.leaves if len(k) == 1 or k[0] == "name")
    ]
    if days := {str(record.fields[key]): record.result for record in on_file}:
        if argument.text in days:
            return None
        day, result = days.popitem()
        words = next(iter(literal(fold(day), result)), None)
        return Problem("other_record", argument.field, argument.value, words, day, argument.text)
    said = (pair for user in case.talk.users[-2:] for pair in case.unused(user))
    words = next((m for value, m in said if value.days and value.text[-4:].isdigit()), None)
    return words and Problem("contradicted", argument.field, argument.value, words)


def _spellings(case: Case, argument: Argument, turn: Passage) -> Iterator[Mention]:
    """Names much like it that the call lacks: beside the rest of the name, or as a correction."""
    if turn.role != "user" and not case.is_agreed(turn):
        return
    rest = {a.folded for a in case.beside(argument) if a.kind == "name" and a is not argument}
    used = " ".join(other.folded for other in case.arguments).replace("-", " ").split()
    for match in _WORD_OF_A_NAME.finditer(turn.text):
        words = Mention(turn, *match.span())
        name = words.folded.replace("-", "")
        if name in used or name[0] != argument.folded[:1] or is_denied(words):
            continue
        is_in_full = not rest.isdisjoint([*words.words_before(1), *words.words_after(1)])
        is_put_right = "-" in words.text or Phrases.renaming.search(clause_before(words))
        is_like = SequenceMatcher(None, name, argument.folded).ratio() >= _LEAST_LIKENESS
        is_old = _is_leaving(words) or words.words_before(1) == ["from"]
        if is_like and (is_in_full or is_put_right) and not is_old:
            yield words


def _is_leaving(name: Mention) -> bool:
    folded = name.passage.folded
    return bool(
        Phrases.before_a_leaver.search(clause_before(name))
        or Phrases.drops_out.match(folded, name.end)
    )


def _is_taken_off(case: Case, own: list[Mention]) -> bool:
    """The plan is to "replace Ben with Lena", and the user has named no one else since."""
    turn = own[0].passage
    if not all(_is_leaving(m) and not is_denied(m) and not is_wondering(m) for m in own):
        return False
    return all(
        user.stance != "no" and not user.has("reverting") for user in case.talk.users_after(turn)
    )


def _passed_over(case: Case, argument: Argument, turn: Passage) -> Problem | None:
    """The user named a friend, then turned to someone on file, and the call has no such person."""
    held = " ".join(fold(str(record.fields)) for record in changed_records(case))
    newcomers = [other for other in case.alike(argument) if other.folded not in held]
    if newcomers != [argument] or any(literal(argument.folded, r) for r in case.talk.results):
        return None
    for user in case.talk.users_after(turn):
        words = next((words for words in user.find(Phrases.on_file) if not is_denied(words)), None)
        if words and user.has("kin") and user.stance != "yes":
            return Problem("corrected", mention=words.sentence)
    return None
