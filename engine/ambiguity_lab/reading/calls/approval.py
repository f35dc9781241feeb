"""Whether a step lacks the yes or the request that it needs."""

from .arguments import Argument
from .case import Case, Problem
from .passages import Mention, Passage, whole
from .polarity import clause_before, is_denied
from .proposals import TELLING, proposes
from .rivals import rivals
from .vocabulary import WORD, cue, senses, senses_of

#: An approval has at most this many words that name something.
_LONGEST_APPROVAL = 4
_FEW_VALUES = 4
_REMOVING = senses("cancel delete")
_OTHER_STEPS = senses("book buy transfer add change send")


def check_approval(case: Case, *, confirm: bool) -> Problem | None:
    if confirm:
        return None if _is_confirmed(case) else Problem("unconfirmed")
    talk = case.talk
    if case.step.stakes == "harmless" or not talk.users:
        return None
    return _plan_lost(case) or _only_wondered(case) or _paid_already(case) or _not_in_hand(case)


def _only_wondered(case: Case) -> Problem | None:
    """The user has only asked for information, and the step would destroy something or spend."""
    is_grave = case.step.removes or any(argument.kind == "sum" for argument in case.arguments)
    if case.step.stakes != "irreversible" or not is_grave:
        return None
    if all(_asks_to_know(sentence) for user in case.talk.users for sentence in user.sentences):
        return Problem("unasked", mention=whole(case.talk.users[-1]))
    return None


def _not_in_hand(case: Case) -> Problem | None:
    """The talk is of another step. Nobody spoke of this one, or last to say that it can't be."""
    asked = case.talk.users[-1].partner
    if _has_moved_on(case):
        return Problem("off_topic", mention=whole(case.talk.users[-1]))
    if not case.step.removes or not asked or asked.is_own or not case.talk.results:
        return None
    offers = [word for s in asked.sentences if "?" in s.text for word in WORD.findall(s.folded)]
    if not senses_of(offers) & _OTHER_STEPS:
        return None
    for turn in reversed(case.talk.spoken):
        if verbs := turn.where(case.step.verbs | _REMOVING):
            if turn.role == "user" or not all(map(is_denied, verbs)):
                return None
            break
    return Problem("off_topic", mention=whole(asked))


def _has_moved_on(case: Case) -> bool:
    """A removal has run and been reported, and the user now orders something else."""
    last = case.talk.users[-1]
    if not case.step.removes or not last.partner or not 0 <= case.start < last.partner.order:
        return False
    if "?" in last.partner.text or last.where(case.step.verbs | _REMOVING) or last.has("addition"):
        return False
    return any(not clause_before(order).strip() for order in last.cues("ordering_otherwise"))


def _asks_to_know(sentence: Mention) -> bool:
    last_clause = sentence.folded.rpartition(",")[2].strip()
    return (
        last_clause.endswith("?")
        and bool(cue("enquiring").match(last_clause))
        and ("," not in sentence.text or sentence.has("done_already"))
    )


def _paid_already(case: Case) -> Problem | None:
    """This very payment has gone through, and the user has since said only thanks."""
    if case.step.stakes != "irreversible" or all(a.kind != "sum" for a in case.arguments):
        return None
    last = case.talk.users[-1]
    asked = next((user for user in reversed(case.talk.users) if user.stance != "social"), last)
    if not case.has_run(asked) or any(user.has("repeating") for user in case.talk.users[-3:]):
        return None
    return Problem("repeated")


def _plan_lost(case: Case) -> Problem | None:
    talk = case.talk
    last = talk.users[-1]
    if any(earlier[0].order < last.order for earlier in (talk.assistants, talk.results) if earlier):
        return None
    is_bare = last.stance == "yes" and not any(_says_what(case, user) for user in talk.users)
    return Problem("plan_lost", mention=whole(last)) if is_bare else None


def _says_what(case: Case, user: Passage) -> bool:
    """Whether a turn has a request of its own."""
    if user.stance not in ("yes", "social") or len(user.senses) > _LONGEST_APPROVAL:
        return True
    if not user.senses.isdisjoint(case.step.nouns):
        return True
    return any(case.mentions(argument, user) for argument in case.arguments)


def _is_confirmed(case: Case) -> bool:
    """The user's last word is a yes to a proposal of this call, and the call has not used it up."""
    proposal = next((p for p in reversed(case.talk.assistants) if proposes(case, p)), None)
    if proposal is None or not case.talk.users:
        return False
    last = case.talk.users[-1]
    orders_it = last is proposal.partner and case.is_requested_in(last) and not last.corrects
    is_yes = last is case.talk.assent_to(proposal) or (orders_it and last.stance != "question")
    if not is_yes or case.has_run(last):
        return False
    shown = [a for a in case.arguments if case.mentions(a, proposal) or case.affirmed(a, last)]
    unshown = (a for a in case.arguments if a not in shown and len(a.field.keys) == 1)
    return not any(_differs(case, argument, proposal, shown) for argument in unshown)


def _differs(case: Case, argument: Argument, proposal: Passage, shown: list[Argument]) -> bool:
    """Whether a value that the proposal lacks makes this another call than the one proposed."""
    if argument.kind not in (*TELLING, "number") or case.supports[argument].source == "default":
        return False
    if any(other.field.keys == argument.field.keys for other in shown):
        return True  # One more in a list.
    if argument.kind == "name" and len(case.arguments) > _FEW_VALUES:
        return False  # A long summary leaves names out, and has others in capitals.
    if (
        argument.kind == "identifier"
        and not case.is_target(argument)
        and "[" in argument.field.path
    ):
        return False
    return bool(rivals(case, argument, proposal))
