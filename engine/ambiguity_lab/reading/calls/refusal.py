"""Whether the user has turned the step down, or has yet to agree to it."""

from ..text.negation import is_negated
from .acceptance import asks_again, check_acceptance, follows, walks_away
from .case import Case, Problem
from .consent import only_acknowledges
from .passages import Mention, Passage, whole
from .phrases import Phrases
from .polarity import clause_after, clause_before, is_denied, is_forbidden
from .proposals import (
    TELLING,
    asks_for_a_yes,
    awaits_a_yes,
    closes_the_plan,
    is_about_the_step,
    proposes,
)
from .rivals import known_words
from .step import stakes_of_tool
from .unchosen import left_unchosen
from .vocabulary import FOR_NOW, WORDS, senses, senses_of

_A_BOOKING = senses("booking ticket trip order")


def check_refusal(case: Case) -> Problem | None:
    asked = _last_asked(case)
    assent = case.talk.assent_to(asked) if asked else None
    # Only a yes to the step itself lifts an earlier "don't".
    since = assent.order if asked and assent and proposes(case, asked) else -1
    against = _denied(case, since) or _forbidden(case, since) or _struck_out(case)
    if against := against or _no_since_last_step(case, asked) or _held_until(case):
        return Problem("declined", mention=against)
    if reply := left_unchosen(case):
        return Problem("unanswered", mention=reply)
    if assent:
        if assent is case.talk.users[-1] and only_acknowledges(case, assent):
            return Problem("unanswered", mention=whole(assent))
        return _withdrawn(case, assent) or _called_off(case)
    return (check_acceptance(case, asked) if asked else None) or _called_off(case)


def _last_asked(case: Case) -> Passage | None:
    """The assistant's last turn that put the step to the user, by name or by closing its plan."""
    talk = case.talk
    # The user's last word of substance holds for every call that follows it.
    said = (u for u in reversed(talk.users) if u.stance not in ("no", "social") or u.values)
    moved_on = -1 if case.step.stakes == "harmless" else next((user.order for user in said), -1)
    answered = talk.users[-1].partner if talk.users else None
    for turn in reversed(talk.assistants):
        if turn.order < case.start and turn is not answered:
            break
        if turn.partner is None and not awaits_a_yes(case, turn):
            continue  # "I'll cancel it now" asks nothing, and hides no answer.
        is_open = turn.partner is not None and turn.partner.order >= moved_on
        if proposes(case, turn) or (is_open and closes_the_plan(case, turn)):
            return turn
        if turn is answered and is_about_the_step(case, turn):
            return turn
    return None


def check_handover(case: Case) -> Problem | None:
    """A person may always be called in, unless the user has just said not to."""
    last = case.talk.users[-1] if case.talk.users else None
    if not case.step.hands_over or not last or case.is_requested_in(last):
        return None
    handings = [words for words in last.cues("passing_on") if is_forbidden(words)]
    if forbidden := case.verbs_in(last) or handings:
        return Problem("declined", mention=forbidden[-1].sentence)
    is_elsewhere = last.has("balking") or "instead" in last.words or walks_away(case, last)
    is_no = last.stance in ("no", "deferral") or (
        last.stance not in ("yes", "handoff") and is_elsewhere
    )
    offers = asks_for_a_yes(last.partner)[-1:] if last.partner and is_no else []
    is_declined = any(
        (senses(o.folded) & case.step.verbs or o.has("passing_on")) and " or " not in o.folded
        for o in offers
    )
    return Problem("declined", mention=whole(last)) if is_declined else None


def _called_off(case: Case) -> Problem | None:
    """The user's last word stops everything, whatever it answers."""
    last = case.talk.users[-1] if case.talk.users else None
    if not last or case.step.stakes == "harmless" or last.stance in ("yes", "question"):
        return None
    quote = last.partner
    is_priced = quote and quote.where(case.matter) and quote.sums
    if quote and is_priced and walks_away(case, last) and not follows(case, quote, last):
        return Problem("declined", mention=whole(last))
    if last.stance == "deferral" and Phrases.consults.search(last.folded):
        is_aside = case.is_requested_in(last) or _answers_an_extra(case, last)
        return None if is_aside else Problem("unanswered", mention=whole(last))
    said = [m for name in ("calling_off", "withdrawing", "postponing") for m in last.cues(name)]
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
    is_lifted = any(asks_again(case, user) for user in case.talk.users_after(result))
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


def _struck_out(case: Case) -> Mention | None:
    """The user's last turn drops the step by its noun: "yes to the bags, but hold the flight"."""
    if not case.talk.users or case.step.stakes == "harmless" or case.step.removes:
        return None
    last = case.talk.users[-1]
    for match in Phrases.strikes.finditer(last.folded):
        words = Mention(last, *match.span())
        named = senses(match[match.lastindex or 0]) - senses_of(WORDS.degree)
        is_whole = named <= _A_BOOKING | case.step.nouns and not last.where(case.matter - named)
        is_its_matter = bool(named & case.matter) and named <= case.matter | case.step.verbs
        is_asked_for = any(
            not verb.overlaps(words) and not is_forbidden(verb) for verb in case.verbs_in(last)
        )
        is_spared = is_whole and last.stance != "yes" if match[2] else is_its_matter
        named_again = [m for m in last.where(case.matter) if not m.overlaps(words)]
        if is_spared and not (is_asked_for or named_again or is_denied(words)):
            return words
    return None


def _no_since_last_step(case: Case, asked: Passage | None) -> Mention | None:
    """The plan that was agreed has been carried out, and the last word on what followed is no."""
    last = case.talk.users[-1] if case.talk.users else None
    if not (last and last.partner) or case.step.stakes == "harmless" or last.partner is asked:
        return None
    if last.stance not in ("no", "deferral") or case.is_requested_in(last):
        return None
    if follows(case, last.partner, last):
        return None
    since = (result for result in case.talk.results if asked and result.order > asked.order)
    is_spent = any(r.call and stakes_of_tool(r.call.name) != "harmless" for r in since)
    return whole(last) if is_spent and asks_for_a_yes(last.partner) else None


def _held_until(case: Case) -> Mention | None:
    """The user's last turn holds every step back: "show me first, before you cancel anything"."""
    last = case.talk.users[-1] if case.talk.users else None
    if not last or case.step.stakes == "harmless":
        return None
    verbs = case.verbs_in(last)
    is_held = bool(verbs) and all(
        Phrases.before_a_held_step.search(clause_before(verb)) for verb in verbs
    )
    if is_held and last.stance == "yes" and last.partner and proposes(case, last.partner):
        is_held = all(is_negated(clause_before(verb)) for verb in verbs)
    return verbs[-1].sentence if is_held else None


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
    if any(map(rest.overlaps, values)) or Phrases.anything.match(rest.folded):
        return True
    if user.stance == "yes" and "else" in rest.folded:
        return False
    objects = senses(rest.folded) - FOR_NOW
    if case.step.stakes == "harmless":
        return bool(objects) and objects <= case.step.nouns
    if objects & case.senses:
        return objects <= case.senses | case.step.nouns
    nouns = case.step.nouns | (_A_BOOKING if case.step.nouns & _A_BOOKING else set())
    return alone and (objects <= nouns or rest.folded.startswith(" it with"))


def _withdrawn(case: Case, assent: Passage) -> Problem | None:
    """After the yes, the user said "wait" or "no" unprompted."""
    last = case.talk.users[-1]
    if last is assent and case.step.stakes != "harmless" and walks_away(case, last):
        is_heeded = last.partner and follows(case, last.partner, last)
        return None if is_heeded else Problem("declined", mention=whole(last))
    if last is assent or last.stance not in ("no", "deferral") or case.step.stakes == "harmless":
        return None
    answers_another = last.partner is not None and "?" in last.partner.text
    if answers_another or follows(case, assent, last):
        return None
    return Problem("declined", mention=whole(last))
