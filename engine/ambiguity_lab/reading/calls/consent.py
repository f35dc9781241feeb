"""Whether the user has turned the step down, or has yet to agree to it."""

from .arguments import Argument
from .case import Case, Problem
from .flags import last_wish, topic_of
from .passages import Mention, Passage, whole
from .picks import places_picked
from .polarity import clause_after, is_denied, is_forbidden
from .proposals import TELLING, asks_for_a_yes, proposes
from .records import record_of
from .rivals import known_words, rivals
from .vocabulary import WORDS, cue, senses, senses_of

#: An approval has at most this many words that name something.
_LONGEST_APPROVAL = 4
_FEW_VALUES = 4
_CALLING_OFF = senses(" ".join(WORDS.calling_off))
_FOR_NOW = senses_of(WORDS.for_now)


def check_refusal(case: Case) -> Problem | None:
    live = (p for p in reversed(case.talk.assistants) if p.order > case.start)
    proposal = next((passage for passage in live if proposes(case, passage)), None)
    assent = case.talk.assent_to(proposal) if proposal else None
    since = assent.order if assent else -1
    if against := _denied(case, since) or _forbidden(case, since):
        return Problem("declined", mention=against)
    if assent:
        return _withdrawn(case, assent)
    return _not_accepted(case, proposal) if proposal else _called_off(case)


def _called_off(case: Case) -> Problem | None:
    """The user's last word stops everything, whatever it answers."""
    last = case.talk.users[-1] if case.talk.users else None
    if not last or case.step.stakes == "harmless" or not last.has("calling_off"):
        return None
    is_about_it = not last.senses.isdisjoint(known_words(case) - _CALLING_OFF) or last.values
    if is_about_it or last.stance not in ("no", "deferral") or len(last.senses - _CALLING_OFF) > 1:
        return None
    return Problem("declined", mention=whole(last))


def _denied(case: Case, since: int) -> Mention | None:
    """A tool's result says that the user turned this very call down."""
    tries = (r for r in reversed(case.talk.results) if r.order > since and _answers_call(case, r))
    result = next(tries, None)
    if result is None or result.outcome != "denied":
        return None
    is_lifted = any(_asks_again(case, user) for user in case.talk.users_after(result))
    return None if is_lifted else whole(result)


def _answers_call(case: Case, result: Passage) -> bool:
    """Whether a result is that of this call. Its wording may differ, but not what it acts on."""
    if not result.call or result.call.name != case.call.name:
        return False
    if result.call.arguments == case.call.arguments:
        return True
    tried = str(result.call.arguments).lower()
    facts = [a for a in case.arguments if a.kind != "text" or a.is_named("commands")]
    return bool(facts) and all(argument.folded in tried for argument in facts)


def _asks_again(case: Case, user: Passage) -> bool:
    """Whether the user, having said no, asks for the step after all."""
    if user.stance == "yes" and (user.has("correction") or not user.partner):
        return True
    quotes = [m for a in case.arguments if a.kind == "text" for m in case.mentions(a, user)]
    is_asked_for = case.is_requested_in(user) or not all(map(is_forbidden, quotes))
    return is_asked_for and not user.has("wondering")


def _forbidden(case: Case, since: int) -> Mention | None:
    """The user's last word on the step's verb is "don't"."""
    for user in reversed(case.talk.users):
        if user.order < since:
            break
        verbs = case.verbs_in(user)
        for verb in reversed(verbs):
            if is_forbidden(verb) and _forbids_this(case, verb, alone=len(verbs) == 1):
                return (
                    None if any(map(_is_go_ahead, case.talk.users_after(user))) else verb.sentence
                )
        if case.is_requested_in(user):
            break
    return None


def _is_go_ahead(user: Passage) -> bool:
    """A yes of the user's own accord, and not one to some other question."""
    is_prompted = user.partner is not None and "?" in user.partner.text
    return user.stance == "yes" and (
        user.has("correction") or (user.has("going") and not is_prompted)
    )


def _forbids_this(case: Case, verb: Mention, *, alone: bool) -> bool:
    """Whether the verb's object is the call's. `alone`: the turn has the verb just once."""
    if verb.sentence.has("wondering") and not verb.sentence.has("awaiting"):
        return False
    rest = clause_after(verb)
    values = (
        m for a in case.arguments if a.kind in TELLING for m in case.mentions(a, verb.passage)
    )
    if any(map(rest.overlaps, values)):
        return True
    objects = senses(rest.folded) - _FOR_NOW
    if case.step.stakes == "harmless":
        return bool(objects) and objects <= case.step.nouns
    if objects & case.senses:
        return objects <= case.senses | case.step.nouns
    return alone and objects <= case.step.nouns


def _withdrawn(case: Case, assent: Passage) -> Problem | None:
    """After the yes, the user said "wait" or "no" unprompted."""
    last = case.talk.users[-1]
    if last is assent or last.stance not in ("no", "deferral") or case.step.stakes == "harmless":
        return None
    answers_another = last.partner is not None and "?" in last.partner.text
    if answers_another or _follows(case, assent, last):
        return None
    return Problem("declined", mention=whole(last))


def _not_accepted(case: Case, proposal: Passage) -> Problem | None:
    """The step was put to the user, and the reply was no yes."""
    stakes, replies = case.step.stakes, case.talk.users_after(proposal)
    waits = stakes != "harmless" and any(
        "?" in sentence.text or sentence.has("requesting") for sentence in asks_for_a_yes(proposal)
    )
    if not replies:
        return Problem("unanswered", mention=whole(proposal)) if waits else None
    reply, *later = replies
    if any(_follows(case, proposal, u) for u in replies) or any(
        _asks_again(case, u) for u in later
    ):
        return None
    if reply.stance == "no" and _takes_a_part(case, proposal, reply):
        return None
    if reply.stance == "no":
        return Problem("declined", mention=whole(reply))
    if waits and reply.stance != "deferral" and reply.has("correction"):
        return Problem("corrected", mention=whole(reply))
    is_open = stakes == "irreversible" and not _goes_along(case, proposal, reply)
    if waits and (is_open or reply.stance == "deferral"):
        return Problem("unanswered", mention=whole(reply))
    return None


def _takes_a_part(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Several targets were proposed, and the user turns some down and says to go on with others."""
    going = cue("going").search(reply.folded)
    if not going or is_denied(Mention(reply, *going.span())):
        return False
    targets = [argument for argument in case.arguments if case.is_target(argument)]
    return any(rivals(case, a, proposal) and not rivals(case, a, reply) for a in targets)


def _follows(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether the call does what the reply asks for in the proposal's place."""
    return any(_heeds(case, argument, proposal, reply) for argument in case.arguments)


def _heeds(case: Case, argument: Argument, proposal: Passage, reply: Passage) -> bool:
    if argument.kind == "flag":
        wish = last_wish(case, argument, topic_of(case, argument.terms))
        where = wish.mention.passage if wish and wish.on == argument.is_on else None
        return where is not None and reply in (where, where.partner)
    found = case.affirmed(argument, reply)
    if case.mentions(argument, proposal):
        if not found or argument.kind != "identifier":
            return False
        return reply.has("restricting", 0, found[0].start) or case.is_requested_in(reply)
    source, mention = case.supports[argument]
    if found or (source == "derived" and mention and mention.passage is reply):
        return True
    if argument.kind != "identifier":
        return False
    # The reply may describe a record: "no, use PayPal", "no, delete the other draft".
    record = record_of(case.talk, argument)
    described = (record.senses if record else set()) | argument.senses
    is_new = bool((described & reply.senses) - proposal.senses - case.step.nouns)
    return (
        is_new
        and not reply.has("keeping")
        and (
            not case.is_target(argument) or reply.has("restricting") or case.is_requested_in(reply)
        )
    )


def _goes_along(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether a reply that is neither yes nor no takes the step for granted."""
    if reply.has("balking") or (reply.has("wondering") and reply.stance == "question"):
        return False
    if reply.has("welcoming"):
        return True
    if case.is_requested_in(reply) or not reply.senses.isdisjoint(case.senses):
        return True
    picks = places_picked(reply, case.step.nouns) or reply.senses & proposal.senses
    return reply.stance != "question" and bool(picks)


def check_approval(case: Case, *, confirm: bool) -> Problem | None:
    if confirm:
        return None if _is_confirmed(case) else Problem("unconfirmed")
    talk = case.talk
    if case.step.stakes == "harmless" or not talk.users:
        return None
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
