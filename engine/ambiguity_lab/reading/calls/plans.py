"""A value that has a source, but is not the one that the user and the assistant settled on."""

from ..text.negation import is_negated
from .arguments import Argument
from .case import Case, Problem
from .lineup import changed_records, described, is_held
from .marks import marks_in, said_in
from .passages import Mention, Passage
from .phrases import Phrases
from .polarity import clause_after, is_denied
from .proposals import asks_for_a_yes, proposes
from .rivals import rivals
from .targets import is_described
from .vocabulary import sense, senses_of

_FEE = sense("fee")
_OFFERS_BACK = 3


def check_plan(case: Case, argument: Argument) -> Problem | None:
    if case.step.stakes == "harmless" or not case.talk.users:
        return None
    meant = _read_back(case, argument) or _offered(case, argument) or _charged(case, argument)
    if not meant:
        return None
    said = meant.text
    return Problem("off_plan", argument.field, argument.value, meant, said, argument.text, (said,))


def _offered(case: Case, argument: Argument) -> Mention | None:
    """The user asked for one sum, and the assistant has granted only a smaller."""
    if (
        argument.kind != "sum"
        or len(argument.field.keys) > 1
        or not (said := case.last_said(argument))
    ):
        return None
    answer = next((t for t in case.talk.assistants if t.order > said.passage.order), None)
    is_refused = answer is not None and is_negated(answer.folded)
    for turn in reversed(case.talk.answered[-_OFFERS_BACK:]):
        if turn.order < case.start or not all(map(is_denied, case.mentions(argument, turn))):
            break
        smaller = {
            v.start for v in turn.values if v.amounts and v.amounts[0] < (argument.amount or 0)
        }
        for rival in rivals(case, argument, turn):
            is_fee = _FEE in senses_of([*rival.words_before(3), *rival.words_after(2)])
            is_grant = rival.sentence.has("granting") or (
                is_refused and case.step.nouns & senses_of(rival.words_before(3))
            )
            if rival.start in smaller and is_grant and not is_fee:
                return rival
    return None


def _charged(case: Case, argument: Argument) -> Mention | None:
    """The user has agreed to "$404 on the Visa", and the call charges another sum."""
    plan, reply = case.plan, case.talk.users[-1]
    if argument.kind != "sum" or "[" not in argument.field.path or not plan:
        return None
    is_plain = reply.stance in ("yes", "other") and not reply.values and not reply.where(case.terms)
    if (
        not is_plain
        or reply.has("paying")
        or reply.has("repicking")
        or case.mentions(argument, plan)
    ):
        return None
    sums = plan.sums
    figures = [value.amounts[0] for value in sums]
    if len(case.alike(argument)) == 1 and argument.amount == sum(figures):
        return None
    charges = (
        Mention(plan, v.start, v.end) for v in sums if Phrases.on_a_card.match(plan.folded, v.end)
    )
    return next((words for words in charges if not case.is_used(words)), None)


def _read_back(case: Case, argument: Argument) -> Mention | None:
    """What the plan that the user has just answered has in the value's place."""
    plan, reply = case.plan, case.talk.users[-1]
    if (
        argument.kind == "date"
        and (words := case.supports[argument].mention)
        and words.passage is reply
    ):
        return None
    if not plan and argument.kind == "date":
        # A change to something else leaves the days as they were read back.
        is_of_days = (
            any(v.days for v in reply.values) or case.supports[argument].source == "derived"
        )
        plan = None if is_of_days or not reply.partner or reply.partner.is_own else reply.partner
    if argument.kind not in ("identifier", "choice", "date") or not plan:
        return None
    if argument.kind == "date" and (day := _only_day(case, argument, plan)):
        return day
    if case.mentions(argument, plan) or case.mentions(argument, reply) or not asks_for_a_yes(plan):
        return None
    for rival in rivals(case, argument, plan):
        is_open = not is_denied(rival) and not case.has_used(rival.folded, reply)
        if is_open and _is_in_its_place(case, argument, rival):
            return rival
    return None


def _only_day(case: Case, argument: Argument, plan: Passage) -> Mention | None:
    """The plan has one day, the call has one new day, and they differ."""
    if "[" not in argument.field.path or argument.name_words != ["date"]:
        return None
    new = {a.text for a in case.alike(argument) if not is_held(case, a, a.folded)}
    days = {value.days[0][1:3] for value in plan.values if value.days}
    is_said = any(
        case.mentions(a, turn) for a in case.alike(argument) for turn in (plan, case.talk.users[-1])
    )
    is_searched = any(result.order == plan.order - 1 for result in case.talk.results)
    if new != {argument.text} or len(days) != 1 or is_said or not is_searched:
        return None
    return next(
        (day for day in rivals(case, argument, plan) if not is_negated(day.sentence.folded)), None
    )


def _is_in_its_place(case: Case, argument: Argument, rival: Mention) -> bool:
    plan, reply = rival.passage, case.talk.users[-1]
    if argument.kind == "date":  # "HAT218 on May 29"
        things = [a for a in case.beside(argument) if a.kind in ("identifier", "name")]
        return "[" in argument.field.path and any(_is_date_of(case, a, rival) for a in things)
    if argument.kind == "choice":  # A plan also says how things stand, so the user must want it.
        is_new = not any(map(case.is_target, case.arguments)) and case.is_agreed(plan)
        if is_new and len({r.folded for r in rivals(case, argument, plan)}) == 1:
            return not argument.is_named("judgement") and not is_negated(rival.sentence.folded)
        said = case.last_said(argument)
        later = case.talk.users_after(said.passage) if said else []
        return any(r.folded == rival.folded for u in later for r in rivals(case, argument, u))
    if case.is_target(argument):
        means_more = reply.has("addition") or reply.has("universal") or case.start > reply.order
        is_aside = is_negated(clause_after(rival).folded) or rival.sentence.has("addition")
        if means_more or is_aside or is_described(case, argument, reply):
            return False
        return argument.folded in case.spent or not _was_agreed(case, argument)
    # A plan names the entries that it replaces too, and may offer several for one place.
    stated = (a.folded for a in case.alike(argument) if case.mentions(a, plan))
    if is_held(case, argument, argument.folded) and _changes_a_choice(case):
        return False  # The plan takes two calls: first the cabin, and then the flights.
    held = case.held()
    if said_in(reply, described(case, argument).marks - marks_in(plan).keys()):
        return False  # "Noon. Yes."
    is_pick = any(
        a.kind == "identifier" and "[" in a.field.path and case.affirmed(a, reply)
        for a in case.arguments
    )
    is_new = "[" in argument.field.path and rival.folded not in held and not is_pick
    return is_new and all(entry in held for entry in stated)


def _was_agreed(case: Case, argument: Argument) -> bool:
    """Whether an earlier plan for this value got its own yes, and nothing was taken back since."""
    for turn in reversed(case.talk.answered[-_OFFERS_BACK:]):
        if not (reply := turn.partner) or reply.stance != "yes" or reply.corrects:
            break
        if case.mentions(argument, turn) and case.verbs_in(turn) and proposes(case, turn):
            return True
    return False


def _changes_a_choice(case: Case) -> bool:
    choices = [argument for argument in case.arguments if argument.kind == "choice"]
    fields = (record.fields for record in changed_records(case))
    return any(held.get(a.field.name, a.value) != a.value for held in fields for a in choices)


def _is_date_of(case: Case, thing: Argument, rival: Mention) -> bool:
    """Whether `rival` is the date of `thing`: the next in its sentence, with no other between."""
    plan = rival.passage
    is_birthday = thing.kind == "name"
    if is_birthday and "born" not in rival.words_before(2):
        return False
    for mention in case.mentions(thing, plan):
        between = Mention(plan, mention.end, rival.start)
        if mention.sentence != rival.sentence or mention.end > rival.start:
            continue
        values = (v for v in plan.values if between.start <= v.start < between.end)
        if is_birthday:
            return len(between.text.split()) <= 3
        if not any(v.kind == "date" for v in values) and not Phrases.next_matter.search(
            between.folded
        ):
            return True
    return False
