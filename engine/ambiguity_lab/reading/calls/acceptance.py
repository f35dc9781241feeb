"""Whether a reply that is no plain yes still takes the step that was put to the user."""

import re

from ..text.negation import is_negated
from .arguments import Argument
from .case import Case, Problem
from .contest import Contest
from .derive import derivations
from .flags import last_wish, topic_of
from .lineup import line_up
from .marks import marks_in, said_in
from .mentions import literal
from .passages import Mention, Passage, whole
from .picks import THE_ONE, places_picked
from .pointing import is_put_forward, pointers_in
from .polarity import clause_after, clause_before, is_denied, is_forbidden
from .proposals import asks_for_a_yes, awaits_a_yes
from .rivals import known_words, rivals
from .targets import is_described
from .vocabulary import WORD, cue, senses, senses_of

#: A clause that says how to take the step: "do the other two", "put it on the Visa".
_ORDER = re.compile(
    r"(?:^|[.,;!] |\b(?:and|so|then|just|please) )(?<!i'll just )"
    r"(?:(?:do|use|charge|put) (?:it|that|them|both|all|only|the|my)\b"
    r"(?! (?:back|off|on hold|later))|(?:send|ship|run|push|wrap|finali[sz]e) it(?: \w+)?\W*$)"
)
#: A reply of this many words or fewer tells no story.
_BRIEF = 5
_THE_REST = re.compile(r"\bdo the (?:rest|ones|others|other (?:two|three|four))\b")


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


def _takes_a_part(case: Case, proposal: Passage, reply: Passage) -> bool:
    """Several targets were proposed, and the user turns some down and says to go on with others."""
    found = (cues.search(reply.folded) for cues in (cue("going"), cue("affirming"), _THE_REST))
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
    return any(_heeds(case, argument, proposal, reply) for argument in case.arguments)


def _heeds(case: Case, argument: Argument, proposal: Passage, reply: Passage) -> bool:
    if argument.kind == "flag":
        wish = last_wish(case, argument, topic_of(case, argument.terms))
        where = wish.mention.passage if wish and wish.on == argument.is_on else None
        return where is not None and reply in (where, where.partner)
    found = [m for m in case.affirmed(argument, reply) if not _is_idiom(m)]
    if case.mentions(argument, proposal):
        if not found or argument.kind != "identifier":
            return False
        return reply.has("restricting", 0, found[0].start) or case.is_requested_in(reply)
    source, mention = case.supports[argument]
    # In a reply that puts the step off or protests, only a value in so many words asks for it.
    is_derived = source == "derived" and mention and mention.passage is reply
    is_against = reply.stance == "deferral" or (reply.stance == "no" and reply.has("protesting"))
    if found or (is_derived and not is_against):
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
    named = [words for words in said_in(reply, marks) if is_put_forward(words)]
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
    if reply.stance == "handoff" or (reply.has("wondering") and reply.stance == "question"):
        return False
    # Of a grumble and a go-ahead, the later stands: "Robbery. Well, take it off the Visa."
    doubted = _last_doubt(reply)
    if _urges(reply, doubted):
        return True
    if doubted:
        return False
    if reply.stance == "question" and not case.is_requested_in(reply):
        return any(case.affirmed(argument, reply) for argument in case.arguments)
    if case.is_requested_in(reply) or places_picked(reply, case.step.nouns):
        return True
    is_calm = not (is_negated(reply.folded) or reply.has("demurring"))
    is_brief = reply.stance == "other" and len(WORD.findall(reply.folded)) <= _BRIEF
    if is_calm and is_brief and case.step.stakes == "reversible":
        return True
    # To name a part of the plan is to take it, if there was a choice or nothing speaks against it.
    echoes = reply.where(case.senses | proposal.senses)
    is_open = proposal.has("opening") or " or " in proposal.folded
    return bool(THE_ONE.search(reply.folded)) or any(
        _is_taken(echo) or (is_open and not is_denied(echo)) for echo in echoes
    )


def _is_taken(thing: Mention) -> bool:
    """As in "the Visa is fine", "use the Visa" and "Visa.", but not in "my Visa was stolen"."""
    clause = clause_before(thing) + thing.folded + clause_after(thing).folded
    is_bare = len(WORD.findall(clause)) <= _BRIEF and not cue("stating").search(clause)
    is_asked = thing.sentence.text.endswith("?")
    return not is_negated(clause) and (
        bool(cue("taking").search(clause)) or (is_bare and not is_asked)
    )


def _last_doubt(reply: Passage) -> int:
    """Where the reply last shrinks from the step, and not from "the other"; else 0."""
    found = (m for name in ("balking", "protesting") for m in cue(name).finditer(reply.folded))
    doubts = (Mention(reply, *match.span()) for match in found)
    return max((d.end for d in doubts if "the other" not in clause_after(d).folded), default=0)


def _urges(reply: Passage, start: int) -> bool:
    """Whether the reply, from `start` on, welcomes the step or says how to take it."""
    glad = (Mention(reply, *m.span()) for m in cue("welcoming").finditer(reply.folded, start))
    plain = (m for m in glad if "?" not in m.sentence.text and m.words_after(1) != ["not"])
    return not all(map(is_denied, plain)) or bool(_ORDER.search(reply.folded, start))


def asks_again(case: Case, user: Passage) -> bool:
    """Whether the user, having said no, asks for the step after all."""
    if user.stance == "yes" and (user.has("correction") or not user.partner):
        return True
    quotes = [m for a in case.arguments if a.kind == "text" for m in case.mentions(a, user)]
    is_asked_for = case.is_requested_in(user) or not all(map(is_forbidden, quotes))
    return is_asked_for and not user.has("wondering")
