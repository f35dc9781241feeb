"""A limit that the user set, and that the call leaves out."""

from collections.abc import Iterator

from ..values import fold, unit_of
from .arguments import Argument, named_kind
from .case import Case, Problem
from .flags import last_wish, topic_of
from .mentions import find_member
from .passages import Mention, Passage
from .polarity import is_denied, is_wondering
from .schema import Field
from .vocabulary import FOR_NOW, GENERIC, WORD, WORDS, cue, sense, senses

_TURNS_BACK = 3


def check_limits(case: Case) -> Iterator[Problem]:
    if case.step.stakes == "harmless":
        return
    told: list[Mention] = []
    for field in case.layout.omitted:
        absent = Argument(field, "", "name")
        if absent.is_named("setting") and not absent.is_named("filter"):
            continue
        for user in _requests(case):
            found = next((m for m in _limits(case, absent, user) if not is_wondering(m)), None)
            if found and not any(map(found.overlaps, told)):
                told.append(found)
                yield Problem("dropped", field, mention=found)
                break


def _requests(case: Case) -> Iterator[Passage]:
    """The user's last turns, back to the request for this step, or to one that lifts all limits."""
    for user in reversed(case.talk.users[-_TURNS_BACK:]):
        if user.order < case.start:
            return
        yield user
        if (
            user.corrects
            or (case.is_requested_in(user) and user.stance != "yes")
            or user.has("universal")
        ):
            return


def _limits(case: Case, absent: Argument, user: Passage) -> Iterator[Mention]:
    field = absent.field
    if field.schema.get("type") == "boolean" or {str(m).lower() for m in field.members} == {
        "true",
        "false",
    }:
        wish = last_wish(case, absent, topic := topic_of(case, absent.terms))
        is_default = field.defaults_to(True)
        if wish and wish.mention.passage is user and wish.on != is_default and topic <= user.senses:
            yield wish.mention
        return
    if field.members:
        said = (
            m
            for member in field.members
            for m in find_member(
                absent, member, user, in_part=" " not in str(member) and "_" not in str(member)
            )
        )
        named = [m for m in said if not case.is_used(m) and not is_denied(m)]
        default = field.schema.get("default")
        if default is None or not find_member(absent, default, user):
            yield from (
                m for m in named if not senses(fold(m.text)) <= case.step.verbs | case.step.nouns
            )
        return
    yield from _values(case, absent, user)
    yield from _narrowed(case, absent, user)


def _values(case: Case, absent: Argument, user: Passage) -> Iterator[Mention]:
    """A sum, a date, an age or a count in the request that the call has no other place for."""
    about = {*absent.name_words, *WORD.findall(absent.field.description.lower())}
    takes_dates = (
        not about.isdisjoint(("date", "day", "days", "age"))
        or any(map(unit_of, absent.name_words))
        or not WORDS.dating.keys().isdisjoint(absent.name_words)
    )
    takes_counts = absent.is_named("counting") or "limit" in absent.name_words
    for value, mention in case.unused(user):
        is_bound = cue("narrowing").search(" ".join(mention.words_before(3)))
        is_year = value.kind == "number" and len(value.text) == 4
        if value.kind == "money":
            yield from [mention] * _is_the_sum(case, absent, mention)
        elif value.kind in ("date", "quantity") or is_year:
            yield from [mention] * bool(is_bound and takes_dates)
        elif value.kind == "number":
            yield from [mention] * bool(is_bound and takes_counts)
        elif value.kind in ("email", "identifier") and not (takes_dates or takes_counts):
            yield from [mention] * _is_all_that_narrows(case, absent, mention)


def _is_all_that_narrows(case: Case, absent: Argument, named: Mention) -> bool:
    """The request names one thing, and the call has nothing that the user named."""
    in_request = any(verb.overlaps(named.sentence) for verb in case.verbs_in(named.passage))
    sources = (support.source for support in case.supports.values())
    is_bare = all(source in ("default", "system") for source in sources)
    return in_request and is_bare and named_kind(absent.field, case.step) not in ("sum", "text")


def _is_the_sum(case: Case, absent: Argument, money: Mention) -> bool:
    """As in "refund $20 of it", and not in "refund the $80 order" or "I was charged $80"."""
    if named_kind(absent.field, case.step) != "sum" or any(a.kind == "sum" for a in case.arguments):
        return False
    lead = money.words_before(3)
    if not WORDS.bounding.keys().isdisjoint(lead):
        return absent.is_named("filter")
    in_request = any(verb.overlaps(money.sentence) for verb in case.verbs_in(money.passage))
    describes = case.counts(money) in case.step.nouns | case.terms or money.sentence.has("in_full")
    return not describes and (in_request or bool(cue("restricting").search(" ".join(lead))))


def _narrowed(case: Case, absent: Argument, user: Passage) -> Iterator[Mention]:
    """The user names a part, and without this argument the step takes in the whole."""
    known = case.senses | case.step.verbs | case.step.nouns | GENERIC | FOR_NOW
    for marker in cue("restricting").finditer(user.folded):
        phrase = _phrase_after(Mention(user, *marker.span()))
        said = senses(fold(phrase.text)) - senses(marker[0])
        excepts = marker[0] not in ("only", "just")
        is_for_it = absent.is_named("excepting") if excepts else bool(said & absent.terms)
        if said - known - absent.terms and is_for_it and not case.is_used(phrase):
            yield phrase
    if user.has("universal") or user.stance == "yes" or not _widens(case, absent.field):
        return
    if (
        any(support.source == "user" for support in case.supports.values())
        and not absent.terms & user.senses
    ):
        return
    start = next(
        (token for token in user.tokens if token.sense in case.step.verbs | case.step.nouns), None
    )
    if start:
        phrase = _phrase_after(Mention(user, start.end, start.end))
        known |= absent.terms | senses(fold(case.description))
        named = [
            t for t in user.tokens if phrase.start <= t.start < phrase.end and t.sense not in known
        ]
        if named:
            yield Mention(user, named[0].start, named[-1].end)


def _phrase_after(opening: Mention) -> Mention:
    folded, end = opening.passage.folded, opening.sentence.end
    comma = folded.find(",", opening.end, end)
    text = folded[opening.start : comma if comma > 0 else end]
    start = opening.start + len(text) - len(text.lstrip())
    return Mention(opening.passage, start, opening.start + len(text.rstrip(" .!?\n")))


def _widens(case: Case, field: Field) -> bool:
    """Whether the schema says that without this argument the step acts on everything."""
    name = {sense(word) for word in WORD.findall(fold(field.name.replace("_", " ")))} - GENERIC
    about_it = [s for s in fold(case.description).split(". ") if name & senses(s)]
    said = (fold(field.description), *about_it)
    return any(cue("omitting").search(text) and cue("universal").search(text) for text in said)
