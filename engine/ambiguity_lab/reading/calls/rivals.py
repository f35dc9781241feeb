"""Values that the user gave for an argument, and that the call does not have."""

import re
from collections.abc import Iterator

from ..text.negation import is_negated
from ..values import Value, convert, fold, unit_of
from ..values.words import WORDS as VALUE_WORDS
from .arguments import Argument
from .case import Case
from .mentions import could_fill, find_member, literal
from .passages import Mention, Passage
from .phrases import Phrases
from .polarity import (
    clause_before,
    is_denied,
    is_given_up,
    is_remark,
    is_ruled_out,
    is_waved_off,
    is_wondering,
    stretch_of,
)
from .records import Record, record_of
from .vocabulary import AIRPORTS, PLACES, WORD, WORDS, sense, senses, senses_of

_QUOTED = re.compile(r"(?<!\w)[\"“]([^\"“”\n]{2,60})[\"”]")
_COINED = re.compile(
    rf"\b(?:(?:{'|'.join(WORDS.to_name)}) (?:it|the \w+)|{'|'.join(WORDS.naming)})\W+"
    r"((?:(?! and | instead)[^,.;!?]){1,40})"
)
_WORD_LIKE = re.compile(r"(?<![\w./-])(?:[A-Z]{5,12}|[a-z]{3,30}/[a-z-]{3,30})(?![\w/-]|\.\w)")
#: Words that neither the plan nor the call has, this many of them, hold a verb.
_WORDS_OF_A_STORY = 2
#: Beside a list of payments, a bare number up to this is a count.
_MOST_COUNTED = 12
_SHAPED = ("identifier", "email", "url", "phone", "number")


def rivals(case: Case, argument: Argument, passage: Passage) -> list[Mention]:
    """What a passage has that could stand in the argument's place."""
    if argument.kind == "choice":
        found = _members(case, argument, passage)
    elif argument.kind == "name":
        found = _names(case, argument, passage)
    elif argument.kind == "identifier":
        alike = (m for m in shaped_like(argument, passage) if not case.is_used(m))
        found = (m for m in alike if not is_ruled_out(m, case.step, case.terms))
    else:
        found = (m for value, m in case.unused(passage) if _fits(case, argument, value, m))
    meant = (m for m in found if not (is_wondering(m) or is_given_up(m) or is_remark(m)))
    meant = (m for m in meant if not is_a_story(case, m))
    return sorted(meant, key=lambda mention: mention.start)


def is_a_story(case: Case, words: Mention) -> bool:
    """Whether they stand in talk of other things beside a yes: "the hotel alone is 300 a night"."""
    reply, sentence = words.passage, words.sentence
    if reply.role != "user" or reply.stance != "yes" or not reply.partner or reply.amends:
        return False
    plan = reply.partner
    is_a_plan = plan.sums or any(case.mentions(a, plan) for a in case.arguments)
    if not is_a_plan or "anything" in plan.words:
        return False  # It answers no plan, and so may be giving the details.
    stretch = stretch_of(words)
    told = Phrases.subject.search(stretch.folded, 0, words.end - stretch.start)
    if not told or Phrases.wish.search(reply.folded, sentence.start, sentence.end):
        return False
    said = senses(stretch.folded) - senses(words.folded) - plan.senses - known_words(case)
    has_a_verb = told[1] or stretch.has("stating")
    return sum(map(str.isalpha, said)) >= (1 if has_a_verb else _WORDS_OF_A_STORY)


def stated_instead(case: Case, argument: Argument) -> Mention | None:
    """The user's latest value for this very argument, by its members or by the words beside it."""
    if argument.kind == "name":
        return None  # Any word with a capital may be a name.
    for passage in reversed(case.talk.spoken):
        if passage.order < case.start and argument.kind != "identifier":
            break
        if passage.role == "user":
            found = [m for m in rivals(case, argument, passage) if m.folded not in case.spent]
            found = [m for m in found if argument.kind == "choice" or _is_for(case, argument, m)]
        elif argument.kind == "choice" and case.is_agreed(passage):
            found = [
                m for m in rivals(case, argument, passage) if not is_negated(m.sentence.folded)
            ]
            found = found if len({mention.folded for mention in found}) == 1 else []
        else:
            continue
        if found:
            return found[-1]
    return None


def shaped_like(argument: Argument, passage: Passage) -> Iterator[Mention]:
    """What a passage has that looks like the argument's identifier, that one included."""
    shape = _shape(argument.folded)
    spans = {(value.start, value.end) for value in passage.values if value.kind in _SHAPED}
    if shape == "path" or shape.endswith("characters"):  # The reader takes these for words.
        spans.update(match.span() for match in _WORD_LIKE.finditer(passage.text))
    mentions = (Mention(passage, *span) for span in sorted(spans))
    return (mention for mention in mentions if _shape(mention.folded) == shape)


def _shape(identifier: str) -> str:
    identifier = identifier.removeprefix("#")
    if "@" in identifier or "://" in identifier:
        return "email" if "@" in identifier else "url"
    if re.search(r"\.[a-z]\w*$|/", identifier):
        return "path"
    if identifier.isdigit():
        return f"{len(identifier)} digits"
    if identifier.isalnum() and not re.fullmatch(r"[a-z]+\d{3,}", identifier):
        return f"{len(identifier)} characters"
    return re.sub(r"\d+", "9", identifier)


def _fits(case: Case, argument: Argument, value: Value, mention: Mention) -> bool:
    match argument.kind:
        case "date":
            return value.kind == "date" and _is_another_day(case, value, mention)
        case "time":
            return value.kind == "time"
        case "sum":
            is_other = _is_a_sum(case, argument, value, mention)
            is_other = is_other and value.normal != case.total_of(argument)
            return is_other and _could(case, argument, value, mention)
        case "number" if value.kind == "quantity":
            units = {unit_of(word) for word in WORD.findall(argument.field.description.lower())}
            units |= {unit_of(word) for word in argument.name_words}
            return any(unit and convert(value.amounts[0], value.unit, unit) for unit in units)
        case "number" if value.kind == "number":
            about = argument.described | case.step.nouns | case.senses
            is_bare = case.counts(mention) in ("", "altogether", "total")
            counts_it = is_bare or not about.isdisjoint(senses_of(mention.words_after(3)))
            is_no_count = _is_pronoun(mention) or "pay" in mention.words_before(2)
            return counts_it and not is_no_count and _could(case, argument, value, mention)
    return False


def _is_another_day(case: Case, value: Value, mention: Mention) -> bool:
    """Not so "the one from this morning", nor "Friday" where the call has a Friday."""
    if mention.words_before(2) == ["one", "from"]:
        return False
    if mention.folded not in VALUE_WORDS["weekday"] or mention.sentence.has("shifting"):
        return True
    days = (a.read.days[0].to_date() for a in case.arguments if a.kind == "date" and a.read)
    return all(day.weekday() != value.days[0].weekday for day in days if day)


def _is_a_sum(case: Case, argument: Argument, value: Value, mention: Mention) -> bool:
    """Whether it is one to use, and no bound, difference, count, year or pronoun."""
    is_more = mention.words_before(1) == ["for"] and mention.words_after(1) == ["more"]
    if is_more or not WORDS.bounding.keys().isdisjoint(mention.words_before(3)):
        return False
    if value.kind != "number":
        return value.kind == "money"
    is_small = "[" in argument.field.path and value.amounts[0] <= _MOST_COUNTED
    is_year = Phrases.dated_year.search(mention.passage.text, mention.sentence.start, mention.end)
    return not (is_small or is_year or case.counts(mention) or _is_pronoun(mention))


def _is_pronoun(number: Mention) -> bool:
    """As in "the one that covers it" and "the big one"."""
    lead = set(clause_before(number).split()[-2:])
    return number.folded == "one" and bool(lead & {"the", "that", "this", "which"})


def _could(case: Case, argument: Argument, value: Value, mention: Mention) -> bool:
    return could_fill(argument, value, mention.passage, case.terms)


def _is_for(case: Case, argument: Argument, rival: Mention) -> bool:
    """Whether the words beside a value tie it to the argument, or to the step."""
    beside = senses_of([*rival.words_before(3), *rival.words_after(3)])
    if argument.kind == "number":
        if argument.amount == 0:  # "Three bags" says nothing against no paid ones.
            others = (other.terms for other in case.arguments if other.amount)
            return not beside.isdisjoint(argument.terms.difference(*others))
        counted = case.senses | case.step.nouns if argument.is_named("counting") else set()
        return not beside.isdisjoint(argument.terms | counted)
    if argument.kind == "sum" and rival.passage is case.talk.users[-1]:
        return True
    in_request = any(verb.overlaps(rival.sentence) for verb in case.verbs_in(rival.passage))
    return in_request or not beside.isdisjoint(argument.terms)


def _members(case: Case, argument: Argument, passage: Passage) -> Iterator[Mention]:
    """Another member, unless the call has it in another place."""
    chosen = {other.folded for other in case.arguments}
    for member in argument.field.members:
        if (folded := fold(str(member))) not in chosen and folded not in WORDS.neutral:
            for mention in find_member(argument, member, passage):
                is_name = any(
                    mention.overlaps(found)
                    for other in case.arguments
                    if other.kind in ("name", "text")
                    for found in case.mentions(other, passage)
                )
                excluded = passage.has("excluding", max(mention.start - 16, 0), mention.start)
                is_left = excluded or mention.words_before(1) == ["from"]
                if not (is_name or is_left or is_denied(mention) or is_waved_off(mention)):
                    yield mention


def known_words(case: Case) -> set[str]:
    """The words that the call accounts for: its own, its schema's and those of its records."""
    members = (str(member) for other in case.arguments for member in other.field.members)
    own = case.senses | case.terms | case.step.nouns | case.step.verbs
    return own | senses(fold(" ".join(members))) | in_records(case)


def _names(case: Case, argument: Argument, passage: Passage) -> Iterator[Mention]:
    """A name that a result has under the same key, one in capitals, or one that the user coins."""
    found = [m for name in _alternatives(case, argument) for m in literal(name, passage)]
    found += (Mention(passage, *match.span(1)) for match in _QUOTED.finditer(passage.text))
    for match in Phrases.proper_name.finditer(passage.text):
        mention = Mention(passage, *match.span())
        if match[0].startswith("Not "):
            continue
        # Any word has a capital at the start of a sentence.
        if mention.words_before(1) or " " in match[0]:
            found.append(mention)
    if not WORDS.to_name.keys().isdisjoint(argument.name_words):
        found += passage.find(_COINED, 1)
    if argument.folded in AIRPORTS and argument.text.isupper():
        found = [m for m in found if m.folded in AIRPORTS or senses(m.folded) & PLACES]
    known = known_words(case) if found else set()
    for mention in found:
        is_value = any(
            (v.start <= mention.start or v.kind == "identifier") and v.start < mention.end <= v.end
            for v in passage.values
        )
        if senses(mention.folded) - known and not (
            is_value or case.is_used(mention) or is_denied(mention)
        ):
            yield mention


def _alternatives(case: Case, argument: Argument) -> set[str]:
    """The other values under the key that has the argument's value in some result."""
    results = [result for result in case.talk.results if argument.folded in result.folded]
    keys = {record.key_of(argument) for result in results for record in Record.within(result)}
    records = (
        (r for result in case.talk.results for r in Record.within(result)) if keys - {None} else ()
    )
    values = (record.fields.get(key) for record in records for key in keys if key)
    return {fold(value) for value in values if isinstance(value, str) and sense(fold(value))}


def in_records(case: Case) -> set[str]:
    """The words of the records that the call's identifiers stand for."""
    identifiers = [argument for argument in case.arguments if argument.kind == "identifier"]
    records = (record_of(case.talk, a, first=end) for a in identifiers for end in (False, True))
    return set().union(*(record.senses for record in records if record))
