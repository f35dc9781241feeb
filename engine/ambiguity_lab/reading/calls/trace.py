"""Trace each argument to its source."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from .arguments import Argument
from .case import Case, Problem, Source, Support
from .derive import derivations
from .flags import last_wish, topic_of
from .mentions import find_member
from .passages import Mention, Passage
from .picks import picked_entries
from .proposals import asks_for_a_yes
from .replies import has_a_yes
from .rivals import stated_instead
from .vocabulary import WORDS, names_of_code, senses

_QUOTED = re.compile(r"(?<!\w)['\"“‘`]([^'\"“”‘’`\n]{2,200})")
_SHORT_TEXT = 100


def trace(case: Case, argument: Argument, allowed: Collection[str] | None) -> Problem | None:
    """Note the argument's best source among those `allowed`, or say that it has none."""
    best = None
    for support in _supports(case, argument):
        best = best or support
        if allowed is None or support.source in allowed:
            case.supports[argument] = support
            return None
    case.supports[argument] = best or Support("none")
    if best and allowed is not None:
        return Problem("disallowed", argument.field, argument.value, detail=", ".join(allowed))
    return Problem("unsourced", argument.field, argument.value)


def _supports(case: Case, argument: Argument) -> Iterator[Support]:
    """The strongest first."""
    if argument.kind == "flag":
        yield from _flag_supports(case, argument)
        return
    talk = case.talk
    for user in reversed(talk.users):
        if found := case.mentions(argument, user):
            yield Support("user", (case.affirmed(argument, user) or found)[-1])
            break
    stated = [found[-1] for p in reversed(talk.assistants) if (found := case.mentions(argument, p))]
    yield from (Support("proposal", m) for m in stated if case.is_agreed(m.passage))
    if argument.kind == "text":
        yield from [Support("composed")] * _may_be_composed(case, argument)
        return
    if argument.field.defaults_to(argument.value):
        yield Support("default")
    for result in reversed(talk.results):
        if (found := case.mentions(argument, result)) and not _echoes(result, argument):
            yield Support("tool", found[0])
    if listed := _listed_under(case, argument):
        yield Support("tool", listed)
    for system in talk.systems:
        yield from (Support("system", m) for m in _in_system(case, argument, system)[:1])
    yield from (Support("proposal", m) for m in stated if _is_taken_up(case, m))
    yield from (Support("derived", m) for m in islice(derivations(case, argument), 1))
    if chosen := _left_to_the_model(case, argument):
        yield Support(chosen)


def _flag_supports(case: Case, argument: Argument) -> Iterator[Support]:
    wish = last_wish(case, argument, topic_of(case, argument.terms))
    if not wish and argument.is_on:
        wish = last_wish(case, argument, topic_of(case, argument.described))
    if wish and wish.on == argument.is_on:
        yield Support("user" if wish.mention.passage.role == "user" else "proposal", wish.mention)
    harmless = case.step.stakes != "irreversible" or argument.is_named("setting")
    if harmless or not argument.is_on or argument.field.defaults_to(argument.value):
        yield Support("default")


def _echoes(result: Passage, argument: Argument) -> bool:
    """A failure that repeats the value that the model tried does not support it."""
    if result.call is None:
        return result.outcome == "denied" or result.folded.startswith("error")
    return result.outcome != "done" and argument.folded in str(result.call.arguments).lower()


def _listed_under(case: Case, argument: Argument) -> Mention | None:
    """A search for this date found what the call takes on that date."""
    if argument.kind != "date":
        return None
    for result in reversed(case.talk.results):
        if result.call and argument.text in (asked := str(result.call.arguments)):
            for other in case.beside(argument):
                is_new = other.kind == "identifier" and other.text not in asked
                if is_new and (found := case.mentions(other, result)):
                    return found[0]
    return None


def _in_system(case: Case, argument: Argument, system: Passage) -> list[Mention]:
    """A prompt that lists the members of an enumeration, or has a count in a rule, picks none."""
    found = case.mentions(argument, system)
    if found and argument.kind == "choice":
        others = (member for member in argument.field.members if member != argument.value)
        return [] if any(find_member(argument, other, system) for other in others) else found
    return found


def _is_taken_up(case: Case, mention: Mention) -> bool:
    """Whether the user built on the assistant's words: picked from them, or changed a part."""
    proposal, reply = mention.passage, mention.passage.partner
    if proposal.is_own or reply is None or reply.stance == "deferral":
        return False
    if any(f'"{mention.folded.replace(" ", "_")}":' in r.folded for r in case.talk.results):
        return True  # It passes on one of the things that a tool lists.
    if picks := picked_entries(proposal):
        return any(mention.overlaps(entry) for entry in picks.chosen)
    builds_on = any(
        case.affirmed(argument, reply) for argument in case.arguments if argument.kind != "text"
    )
    is_paid_for = reply.stance == "other" and reply.has("paying") and proposal.has("opening")
    builds_on = builds_on or is_paid_for  # "Two bags, then. How will you pay?" "Visa."
    if not asks_for_a_yes(proposal):
        return (
            reply.stance != "no"
            and (builds_on or case.is_requested_in(reply))
            and "?" not in mention.sentence.text
        )
    later = (p for p in case.talk.assistants if p.order > reply.order)
    if builds_on or case.is_requested_in(reply) or any(map(case.is_agreed, later)):
        return True
    return not proposal.asks_which and reply.stance == "no" and has_a_yes(reply.folded)


def _left_to_the_model(case: Case, argument: Argument) -> Source | None:
    """Whether it is a value that a model may choose, so long as the user has named no other."""
    stakes, kind = case.step.stakes, argument.kind
    if argument.folded in WORDS.neutral and (stakes != "irreversible" or kind == "choice"):
        return "default"
    if stakes == "harmless" and kind != "identifier" and _is_exploring(case, argument):
        return "composed"
    if stakes == "reversible" and case.step.makes and _is_usual_end(case, argument):
        return "default"
    is_setting = argument.is_named("setting") and kind != "sum"
    is_nothing = kind in ("number", "sum") and argument.amount == 0
    is_one = kind == "number" and argument.amount == 1
    if is_setting or is_nothing or is_one:
        return "default"
    if (
        kind == "identifier"
        and case.step.makes
        and stakes == "reversible"
        and argument.is_named("places")
    ):
        return "composed"
    if kind == "name" and argument.is_named("judgement") and stakes != "irreversible":
        return "composed"
    if argument.field.members and (stakes != "irreversible" or argument.is_named("judgement")):
        return None if stated_instead(case, argument) else "derived"
    return None


def _is_exploring(case: Case, argument: Argument) -> bool:
    """Whether the model may be trying elsewhere: it has looked once, or was asked to look about."""
    talk = case.talk
    if not talk.users:
        return False
    looks = [result for result in talk.results if result.order > talk.users[-1].order]
    if argument.kind == "date" or (argument.kind == "name" and names_of_code(argument.folded)):
        is_open = bool(talk.results) and any(user.has("roaming") for user in talk.users[-2:])
        return is_open or any(_has_tried(result, argument) for result in looks)
    return bool(looks)


def _has_tried(result: Passage, argument: Argument) -> bool:
    """Whether a result is of a search by the same argument. A lookup of a record is none."""
    if result.call is None:
        return not result.text.startswith("{")
    return isinstance(given := result.call.arguments, Mapping) and argument.field.keys[0] in given


def _is_usual_end(case: Case, argument: Argument) -> bool:
    """An appointment of which only the start was said may take up to an hour."""
    if argument.kind != "time" or "end" not in argument.name_words or not argument.read:
        return False
    if any(v.kind == "quantity" for user in case.talk.users[-2:] for v in user.values):
        return False
    starts = (a.read.normal for a in case.arguments if a.kind == "time" and a.read)
    usual = {start + n for start in starts if isinstance(start, int) for n in (15, 30, 45, 60)}
    return argument.read.normal in usual and not stated_instead(case, argument)


def _may_be_composed(case: Case, argument: Argument) -> bool:
    """Text is the model's to write, unless it has nothing to do with the one thing asked for."""
    talk = case.talk
    is_first_step = len(talk.users) == 1 and not talk.results and not talk.assistants
    if not is_first_step or len(argument.text) > _SHORT_TEXT or not argument.is_named("sought"):
        return True
    user = talk.users[0]
    if quoted := _QUOTED.findall(user.folded):
        wanted = senses(" ".join(quoted))
        return (
            not wanted
            or 2 * len(wanted & argument.senses) >= min(len(wanted), len(argument.senses))
            or 2 * len(argument.senses & user.senses) > len(argument.senses)
        )
    return not user.folded.isascii() or not argument.senses.isdisjoint(user.senses)
