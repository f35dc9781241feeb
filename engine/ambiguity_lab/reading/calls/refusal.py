"""Whether the user has turned the step down, or has yet to agree to it."""

from ..text.negation import is_negated
from .arguments import Argument
from .case import Case, Problem
from .flags import last_wish, topic_of
from .passages import Mention, Passage, whole
from .picks import THE_ONE, places_picked
from .polarity import clause_after, clause_before, is_denied, is_forbidden
from .proposals import TELLING, asks_for_a_yes, awaits_a_yes, proposes
from .records import record_of
from .rivals import known_words, rivals
from .targets import is_described
from .vocabulary import FOR_NOW, cue, senses


def check_refusal(case: Case) -> Problem | None:
    live = (p for p in reversed(case.talk.assistants) if p.order > case.start)
    proposal = next((passage for passage in live if proposes(case, passage)), None)
    assent = case.talk.assent_to(proposal) if proposal else None
    since = assent.order if assent else -1
    if against := _denied(case, since) or _forbidden(case, since):
        return Problem("declined", mention=against)
    if assent:
        return _withdrawn(case, assent) or _called_off(case)
    return (_not_accepted(case, proposal) if proposal else None) or _called_off(case)


def _called_off(case: Case) -> Problem | None:
    """The user's last word stops everything, whatever it answers."""
    last = case.talk.users[-1] if case.talk.users else None
    if not last or case.step.stakes == "harmless" or last.stance in ("yes", "question"):
        return None
    cues = (cue(name) for name in ("calling_off", "withdrawing", "postponing"))
    said = [Mention(last, *m.span()) for pattern in cues for m in pattern.finditer(last.folded)]
    if not said or last.values or _answers_an_extra(case, last):
        return None
    objects = (clause_after(mention).folded.partition(" and ")[0] for mention in said)
    rest = last.senses - senses(" ".join(mention.folded for mention in said))
    if all(senses(words) - FOR_NOW for words in objects) or rest & known_words(case):
        return None
    is_all = len(rest) <= 1 or last.stance in ("no", "deferral")
    return Problem("declined", mention=whole(last)) if is_all else None


def _answers_an_extra(case: Case, user: Passage) -> bool:
    """To "would you like insurance too?", "let's not" turns down that alone."""
    flags = set().union(*(a.terms for a in case.arguments if a.kind == "flag"))
    offers = asks_for_a_yes(user.partner) if user.partner else []
    return any(offer.has("addition") or senses(offer.folded) & flags for offer in offers)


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
            alone = len(verbs) == 1 and not (user.stance == "yes" and user.has("going", verb.end))
            if is_forbidden(verb) and _forbids_this(case, verb, alone=alone):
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
    """Whether the verb's object is the call's. `alone`: the turn asks for nothing else."""
    user = verb.passage
    # "If there's no refund, don't cancel" replies to the news that there is none.
    is_informed = user.stance != "yes" and user.partner and proposes(case, user.partner)
    if verb.sentence.has("wondering") and not (verb.sentence.has("awaiting") or is_informed):
        return False
    rest = clause_after(verb)
    values = (
        m for a in case.arguments if a.kind in TELLING for m in case.mentions(a, verb.passage)
    )
    if any(map(rest.overlaps, values)):
        return True
    if user.stance == "yes" and "else" in rest.folded:
        return False
    objects = senses(rest.folded) - FOR_NOW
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
    waits = case.step.stakes != "harmless" and awaits_a_yes(case, proposal)
    if not (replies := case.talk.users_after(proposal)):
        return Problem("unanswered", mention=whole(proposal)) if waits else None
    reply, *later = replies
    if (
        any(_follows(case, proposal, user) for user in replies)
        or any(_asks_again(case, user) for user in later)
        or _picks_this_step(case, proposal, reply)
    ):
        return None
    if reply.stance == "no":
        is_partial = _takes_a_part(case, proposal, reply)
        return None if is_partial else Problem("declined", mention=whole(reply))
    if reply.stance == "deferral":
        is_put_off = waits or (case.step.stakes == "irreversible" and not later)
        return Problem("unanswered", mention=whole(reply)) if is_put_off else None
    if waits and reply.has("correction"):
        return Problem("corrected", mention=whole(reply))
    if waits and not _goes_along(case, proposal, reply):
        return Problem("unanswered", mention=whole(reply))
    return None


def _picks_this_step(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether the reply asks for this step, and turns down or puts off only another."""
    # "Upgrade?" "No, just add the bags."
    counted = set().union(*(a.terms for a in case.arguments if a.kind == "number"))
    own = counted & case.step.nouns - proposal.senses
    for thing in reply.where(own):
        if "add" in clause_before(thing).split() and not is_denied(thing):
            return True
    asked_for = [verb for verb in case.verbs_in(reply) if not is_forbidden(verb)]
    if not asked_for or not cue("affirming").match(reply.folded):
        return False
    # "Yes to the cancellation. Let me think about the bag."
    rest = senses(reply.folded[asked_for[-1].sentence.end :]) & proposal.senses
    return bool(rest) and rest.isdisjoint(known_words(case))


def _takes_a_part(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Several targets were proposed, and the user turns some down and says to go on with others."""
    going = cue("going").search(reply.folded) or cue("affirming").search(reply.folded)
    if not going or is_denied(Mention(reply, *going.span())):
        return False
    targets = [argument for argument in case.arguments if case.is_target(argument)]
    left = (a for a in targets if not rivals(case, a, reply) and not is_described(case, a, reply))
    return any(rivals(case, argument, proposal) for argument in left)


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
    if (
        reply.stance == "handoff"
        or reply.has("balking")
        or (reply.has("wondering") and reply.stance == "question")
    ):
        return False
    is_calm = reply.stance == "other" and not (is_negated(reply.folded) or reply.has("demurring"))
    if reply.has("welcoming") or (is_calm and case.step.stakes == "reversible"):
        return True
    if case.is_requested_in(reply) or not reply.senses.isdisjoint(case.senses):
        return True
    picks = places_picked(reply, case.step.nouns) or reply.senses & proposal.senses
    return reply.stance != "question" and bool(picks or THE_ONE.search(reply.folded))
