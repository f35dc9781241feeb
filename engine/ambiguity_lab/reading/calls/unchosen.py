"""A reply that picks none of the records that an irreversible step was offered on."""

from .case import Case
from .contest import Contest, target_contest
from .marks import said_in
from .passages import Mention, Passage, whole
from .phrases import Phrases
from .picks import places_picked
from .vocabulary import WORD, senses

#: A longer reply may describe its pick in words that no record has.
_BRIEF = 6
_PICKING = ("universal", "comparing", "pointing")


def left_unchosen(case: Case) -> Mention | None:
    """The user's last turn, if it answers "which one?" with a yes, a shrug or something else."""
    reply = case.talk.users[-1] if case.talk.users else None
    if not (reply and reply.partner) or case.step.stakes != "irreversible":
        return None
    asked = Phrases.which.search(reply.partner.folded)
    if not asked or not (contest := target_contest(case)):
        return None
    is_of_sort = senses(asked[1]) <= contest.sort  # Not "Which card should I refund them to?"
    is_open = is_of_sort and _offers_rivals(contest, reply.partner)
    return whole(reply) if is_open and not _could_pick(contest, reply) else None


def _offers_rivals(contest: Contest, question: Passage) -> bool:
    offered = contest.named_in(question)
    return contest.own in offered and len(offered) > 1


def _could_pick(contest: Contest, reply: Passage) -> bool:
    names = reply.values or said_in(reply, contest.telling) or places_picked(reply)
    if reply.stance in ("shrug", "lacking"):
        return bool(names)
    is_long = len(WORD.findall(reply.folded)) > _BRIEF
    points = any(map(reply.has, _PICKING)) or Phrases.the_one.search(reply.folded)
    return bool(is_long or names or points)
