"""Whether a reply that is no plain yes still takes the step that was put to the user."""

from ..text.negation import is_negated
from .arguments import Argument
from .case import Case, Problem
from .consent import asks_for_it, hesitates, is_of_another, is_spoken_of, names_a_part
from .contest import Contest, target_contest
from .derive import derivations
from .flags import last_wish, topic_of
from .lineup import Candidate, line_up
from .marks import marks_in, said_in
from .mentions import literal
from .passages import Mention, Passage, whole
from .phrases import Phrases
from .picks import places_picked
from .pointing import is_put_forward, pointers_in
from .polarity import (
    clause_after,
    clause_before,
    is_denied,
    is_forbidden,
    is_remark,
    is_wondering,
    stretch_of,
)
from .proposals import asks_for_a_yes, awaits_a_yes
from .replies import stance_on_step
from .rivals import known_words, rivals
from .targets import is_described
from .vocabulary import WORD, WORDS, cue, sense, senses, senses_of

#: A reply of this many words or fewer tells no story.
_BRIEF = 5


def check_acceptance(case: Case, proposal: Passage) -> Problem | None:
    """The step was put to the user, and the reply was no yes."""
    waits = case.step.stakes != "harmless" and awaits_a_yes(case, proposal)
    if not (replies := case.talk.users_after(proposal)):
        return Problem("unanswered", mention=whole(proposal)) if waits else None
    reply, *later = replies
    if (
        any(follows(case, proposal, user) for user in replies)
        or any(asks_again(case, user) for user in later)
        or _picks_this_step(case, proposal, reply)
        or (not later and _picks_this_target(case, proposal, reply))
    ):
        return None
    if reply.stance == "no":
        if not asks_for_a_yes(proposal) and reply.senses and not reply.has("withdrawing"):
            return None  # "Which card?" "No preference."
        is_partial = _takes_a_part(case, proposal, reply)
        return None if is_partial else Problem("declined", mention=whole(reply))
    if reply.stance == "deferral":
        is_put_off = waits or (case.step.stakes != "harmless" and not later)
        return Problem("unanswered", mention=whole(reply)) if is_put_off else None
    if waits and not later and walks_away(case, reply):
        return Problem("declined", mention=whole(reply))
    if waits and reply.amends:
        if any(_is_amended(case, argument, proposal, reply) for argument in case.arguments):
            return None
        return Problem("corrected", mention=whole(reply))
    is_resented = case.step.stakes != "harmless" and reply.has("protesting") and not later
    if (waits or is_resented) and not _goes_along(case, proposal, reply):
        return Problem("unanswered", mention=whole(reply))
    return None


def _is_amended(case: Case, argument: Argument, proposal: Passage, reply: Passage) -> bool:
    """Whether the call departs from the proposal here, and the reply accounts for that."""
    if argument.kind == "name":  # "Brandt-Reyes" is new, though both its words were there.
        if literal(argument.folded, proposal):
            return False
        if literal(argument.folded, reply):
            return True
    elif argument.kind in ("text", "flag", "identifier") or case.mentions(argument, proposal):
        return False
    return any(way and way.passage is reply for way in derivations(case, argument))


def _picks_this_step(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether the reply asks for this step, and turns down or puts off only another."""
    # "Upgrade?" "No, just add the bags."
    counted = set().union(*(a.terms for a in case.arguments if a.kind == "number"))
    own = counted & case.step.nouns - proposal.senses
    for thing in reply.where(own):
        if "add" in clause_before(thing).split() and not is_denied(thing):
            return True
    asked_for = [verb for verb in case.verbs_in(reply) if not is_forbidden(verb)]
    # "A later flight?" "Forget that, cancel it."
    is_ordered = any(not clause_before(v).strip() and v.words_after(1) == ["it"] for v in asked_for)
    if is_ordered and case.step.removes and not case.verbs_in(proposal):
        return True
    if not asked_for or not cue("affirming").match(reply.folded):
        return False
    # "Yes to the cancellation. Let me think about the bag."
    rest = senses(reply.folded[asked_for[-1].sentence.end :]) & proposal.senses
    return bool(rest) and rest.isdisjoint(known_words(case))


def _picks_this_target(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Of several that were proposed: "yes to Chicago, hold off on Phoenix", "do the first two"."""
    if not (taken := Phrases.takes.search(reply.folded)) or not (contest := target_contest(case)):
        return False
    named, ours = Mention(reply, *taken.span(1)), said_in(reply, contest.unique)
    if len(order := _as_listed(contest, proposal)) < 2 or any(m.start > named.end for m in ours):
        return False
    if few := Phrases.first_few.match(named.folded):
        many = ("one", "two", "three").index(few[2]) + 1
        is_ours = contest.own in (order[:many] if few[1] == "first" else order[-many:])
    else:
        is_ours = any(map(named.overlaps, ours))
    theirs = said_in(reply, contest.telling - contest.own.marks)
    rest = (s._replace(start=max(s.start, named.end)) for s in reply.sentences if s.end > named.end)
    holds = (s for s in rest if stance_on_step(s.folded) in ("no", "deferral"))
    return is_ours and all(
        any(map(s.overlaps, theirs)) or Phrases.other_ones.search(s.folded) for s in holds
    )


def _as_listed(contest: Contest, proposal: Passage) -> list[Candidate]:
    """The records in the order in which the proposal has them, or else the turn before it."""
    turns = [turn for turn in contest.case.talk.assistants if turn.order <= proposal.order]
    for turn in reversed(turns[-2:]):
        if len(shown := contest.named_in(turn)) > 1:
            return shown
    return []


def _takes_a_part(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Several targets were proposed, and the user turns some down and says to go on with others."""
    found = (
        cues.search(reply.folded) for cues in (cue("going"), cue("affirming"), Phrases.the_rest)
    )
    going = next(filter(None, found), None)
    if not going or is_denied(Mention(reply, *going.span())):
        return False
    targets = [argument for argument in case.arguments if case.is_target(argument)]
    left = (a for a in targets if not rivals(case, a, reply) and not is_described(case, a, reply))
    return any(rivals(case, argument, proposal) for argument in left)


def follows(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether the call does what the reply asks for in the proposal's place."""
    if reply.stance == "deferral" and cue("postponing").search(reply.folded):
        return False
    if reply.stance == "no" and Phrases.holds_back.search(reply.sentences[-1].folded):
        return False
    if any(_heeds(case, argument, proposal, reply) for argument in case.arguments):
        return True
    return any(_swaps(case, argument, proposal, reply) for argument in case.arguments)


def _swaps(case: Case, argument: Argument, proposal: Passage, reply: Passage) -> bool:
    """The reply orders a change in words that no record has, and the call has made one."""
    if argument.kind != "identifier" or reply.stance == "deferral" or walks_away(case, reply):
        return False
    ends_in_yes = any(stance_on_step(last.folded) == "yes" for last in reply.sentences[-1:])
    if case.is_target(argument):
        is_ordered = ends_in_yes and "the other" in reply.folded
    else:
        orders = reply.find(Phrases.swap) + reply.find(Phrases.use_it)
        is_ordered = any(not is_denied(m) and m.end > _last_doubt(reply) for m in orders)
        is_ordered = is_ordered or (ends_in_yes and reply.stance != "yes")
    if not is_ordered:
        return False
    contest = Contest(case, argument, line_up(case, argument))
    is_offered = any(contest.sides(proposal, rival).theirs for rival in contest.rivals)
    return is_offered and not contest.is_upheld(proposal)


def _heeds(case: Case, argument: Argument, proposal: Passage, reply: Passage) -> bool:
    if argument.kind == "flag":
        wish = last_wish(case, argument, topic_of(case, argument.terms))
        where = wish.mention.passage if wish and wish.on == argument.is_on else None
        return where is not None and reply in (where, where.partner)
    found = [m for m in case.affirmed(argument, reply) if not (_is_idiom(m) or is_remark(m))]
    if case.mentions(argument, proposal):
        if not found or argument.kind != "identifier":
            return False
        return reply.has("restricting", 0, found[0].start) or case.is_requested_in(reply)
    source, mention = case.supports[argument]
    # In a reply that puts the step off or protests, only a value in so many words asks for it.
    is_derived = source == "derived" and mention and mention.passage is reply
    is_against = reply.stance == "deferral" or (reply.stance == "no" and reply.has("protesting"))
    if found or (is_derived and not is_against and not walks_away(case, reply)):
        return True
    if argument.kind != "identifier":
        return False
    is_doubted = reply.stance != "no" and _last_doubt(reply) and not pointers_in(reply)
    if is_doubted or reply.stance == "deferral" or reply.has("withdrawing"):
        return False
    # The reply may describe a record: "no, use PayPal", "no, delete the other draft".
    contest = Contest(case, argument, line_up(case, argument))
    sort = contest.sort if contest.is_target else case.step.nouns
    marks = contest.own.marks - sort - marks_in(proposal).keys()
    is_asked_for = not contest.is_target or reply.has("restricting") or case.is_requested_in(reply)
    named = [
        words for words in said_in(reply, marks) if is_put_forward(words) and not is_remark(words)
    ]
    # "The Visa is full, so I can't" names it, and does not pick it.
    rests = (reply.folded[words.end : words.sentence.end] for words in named)
    is_picked = any(words.overlaps(pointer) for words in named for pointer in pointers_in(reply))
    return is_asked_for and (is_picked or not all(map(is_negated, rests)))


def _is_idiom(mention: Mention) -> bool:
    """ "Let me check first" gives no count, and "way too much" no one-way trip."""
    rest = clause_after(mention)
    if mention.folded == "first":
        return mention.words_before(1) != ["the"] and not senses_of(mention.words_after(1))
    return any(cue(name).match(rest.folded.lstrip()) for name in ("balking", "protesting"))


def _goes_along(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Whether a reply that is neither yes nor no takes the step for granted."""
    if reply.stance == "handoff":
        return False
    # Of a grumble and a go-ahead, the later stands: "Robbery. Well, take it off the Visa."
    doubted = _last_doubt(reply)
    if any(order.start >= doubted for order in _orders(case, reply)):
        return True
    if reply.has("wondering") and reply.stance == "question":
        return False
    if _urges(reply, doubted):
        return True
    if doubted:
        return False
    if asks_for_it(case, reply):
        return True
    if reply.stance == "question":
        return any(case.affirmed(argument, reply) for argument in case.arguments)
    if places_picked(reply, case.step.nouns):
        return True
    is_calm = not (is_negated(reply.folded) or reply.has("demurring"))
    is_brief = reply.stance == "other" and len(WORD.findall(reply.folded)) <= _BRIEF
    if is_calm and is_brief and case.step.stakes == "reversible":
        return True
    # To name a part of the plan is to take it, if there was a choice or nothing speaks against it.
    echoes = reply.where(case.senses | proposal.senses)
    if case.step.stakes == "irreversible":
        if hesitates(whole(reply)):
            return False
        echoes = [echo for echo in echoes if names_a_part(case, echo)]
    is_open = proposal.has("opening") or " or " in proposal.folded
    return bool(Phrases.the_one.search(reply.folded)) or any(
        _is_taken(echo) or (is_open and not is_denied(echo)) for echo in echoes
    )


def _orders(case: Case, reply: Passage) -> list[Mention]:
    """Where a sentence opens with the step's verb or with "go ahead", and sets no condition."""
    going = (m for m in reply.cues("going") if m.words_after(1) in ([], ["with"], ["please"]))
    verbs = (v for v in case.verbs_in(reply) if Phrases.an_object.match(reply.folded, v.end))
    orders = [
        m for m in (*verbs, *going) if not (m.folded.endswith("ing") or is_of_another(case, m))
    ]
    leads = {m: reply.folded[m.sentence.start : m.start] for m in orders}
    opening = (m for m in orders if Phrases.before_an_order.search(leads[m]))
    return [m for m in opening if "?" not in m.sentence.text and not m.sentence.has("conditional")]


def walks_away(case: Case, reply: Passage) -> bool:
    """Whether the user tells of a plan of their own, "I'll take the bus", and orders nothing."""
    verbs = reply.find(Phrases.own_plan, 1)
    if not verbs or Phrases.order.search(reply.folded) or _orders(case, reply):
        return False
    known = known_words(case) | (reply.partner.senses if reply.partner else set())
    plans = [stretch_of(verb) for verb in verbs if _is_their_own(case, verb, known)]
    if reply.stance == "yes":  # "Sure. On second thought I'll drive."
        return any(plan.sentence.has("turning_back") for plan in plans) and not reply.has("going")
    if not plans or any(not any(map(glad.overlaps, plans)) for glad in _welcomes(reply, 0)):
        return False
    echoes = (m for m in reply.where(known) if not any(map(m.overlaps, plans)))
    return not any(_is_taken(echo) and not is_remark(echo) for echo in echoes)


def _is_their_own(case: Case, verb: Mention, known: set[str]) -> bool:
    if verb.folded not in WORDS.settling:
        return sense(verb.folded) not in case.step.verbs and not is_wondering(verb)
    things = senses(clause_after(verb).folded)
    is_a_pick = "one" in verb.words_after(4) or places_picked(verb.passage)
    return verb.folded == "take" and bool(things) and things.isdisjoint(known) and not is_a_pick


def _is_taken(thing: Mention) -> bool:
    """As in "the Visa is fine", "use the Visa" and "Visa.", but not in "my Visa was stolen"."""
    clause = clause_before(thing) + thing.folded + clause_after(thing).folded
    is_bare = len(WORD.findall(clause)) <= _BRIEF and not cue("stating").search(clause)
    is_asked = thing.sentence.text.endswith("?")
    return not is_negated(clause) and (
        bool(cue("taking").search(clause)) or (is_bare and not is_asked)
    )


def _last_doubt(reply: Passage) -> int:
    """Where the reply last shrinks from the step, and not from something else; else 0."""
    doubts = reply.cues("balking") + reply.cues("protesting")
    return max(
        (d.end for d in doubts if not Phrases.no_doubt.search(clause_after(d).folded)), default=0
    )


def _urges(reply: Passage, start: int) -> bool:
    """Whether the reply, from `start` on, welcomes the step or says how to take it."""
    return bool(_welcomes(reply, start) or Phrases.order.search(reply.folded, start))


def _welcomes(reply: Passage, start: int) -> list[Mention]:
    glad = (words for words in reply.cues("welcoming") if words.start >= start)
    plain = (m for m in glad if "?" not in m.sentence.text and m.words_after(1) != ["not"])
    return [words for words in plain if not (is_denied(words) or is_spoken_of(words))]


def asks_again(case: Case, user: Passage) -> bool:
    """Whether the user, having said no, asks for the step after all."""
    if user.stance == "yes" and (user.has("correction") or not user.partner):
        return True
    quotes = [m for a in case.arguments if a.kind == "text" for m in case.mentions(a, user)]
    is_asked_for = case.is_requested_in(user) or not all(map(is_forbidden, quotes))
    return is_asked_for and not user.has("wondering")
