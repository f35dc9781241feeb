"""Of the values that could fill an argument, the one that was picked out last is the one meant.

The turns are read from the latest back. Each rival stays in the running until some words tell it
from the call's value. If those words are for the rival, the call has the wrong one.
"""

import re

from .arguments import Argument
from .case import Case, Problem
from .contest import Contest
from .lineup import Candidate, changed_records, described, is_held, line_up
from .marks import said_in
from .passages import Mention, Passage
from .pointing import pointers_in
from .proposals import asks_for_a_yes, proposes
from .records import label_of
from .vocabulary import WORDS, sense

_TURNS_BACK = 24
_BY_PRONOUN = re.compile(r"\b(?:keep|leave|not) (?:that|it|those|them|the one)\b")
_THE_OTHER = re.compile(r"\b(?:(?:the|my) other|a different) (\w+)")
_JUST_THE = re.compile(r"\b(?:just|only) (?:the|your) (?:\w+ ){0,3}$")
_THE_PARTY = re.compile(r"(?:^\W*|\bfor )you(?:,| and) (?!.*\byour (?!visa|\w*card|gift))")


def check_last_word(case: Case, argument: Argument) -> Problem | None:
    # A name in small letters is a member of some enumeration, and the talk names many of those.
    is_proper = argument.kind == "name" and not argument.text.islower()
    if not (is_proper or argument.kind == "identifier") or case.step.stakes == "harmless":
        return None
    if not case.talk.users or not case.talk.results or _is_carried_over(case, argument):
        return None
    if len(lineup := line_up(case, argument)) < 2:
        return None
    contest = Contest(case, argument, lineup)
    if contest.fellows and _is_the_user(case, contest.own):
        return None
    if words := _left_out(contest) or _left_off(contest) or _another(contest):
        return _ruled_out(contest, words)
    return _read_back(contest)


def _is_carried_over(case: Case, argument: Argument) -> bool:
    """Whether the call only repeats it, from the record it changes or a thing that it takes."""
    if "[" in argument.field.path:
        days = (a for a in case.beside(argument) if a.kind == "date")
        return all(is_held(case, argument, part.folded) for part in (argument, *days))
    if argument.kind != "name":
        return False
    entries = (a for a in case.arguments if a.kind == "identifier" and "[" in a.field.path)
    records = (*changed_records(case), *(r for a in entries for r in described(case, a).records))
    return any(record.fields.get(argument.field.name) == argument.text for record in records)


def _is_the_user(case: Case, person: Candidate) -> bool:
    """A plan says "you", and the account's id has the name."""
    accounts = (a.folded.split("_") for a in case.arguments if a.kind == "identifier")
    return not person.records and any(person.folded in account for account in accounts)


def _read_back(contest: Contest) -> Problem | None:
    running, doubted = contest.rivals, None
    for turn in reversed(contest.case.talk.spoken[-_TURNS_BACK:]):
        is_open = running or not contest.rivals or not contest.is_object
        if is_open and (spared := _spared(contest, turn)):
            return _ruled_out(contest, spared)
        sides = {rival: contest.sides(turn, rival) for rival in running}
        running = [rival for rival in running if not sides[rival].ours]
        is_resolved = any(contest.as_paid(turn, rival).theirs for rival in running)
        if not is_resolved and contest.points_elsewhere(turn):
            return None
        for rival in running:
            if (words := sides[rival].theirs) and _settles_on(contest, rival, words):
                if _is_owed(contest, rival, turn):
                    return None
                if not _is_contested(contest, turn):
                    return _against(contest, rival, words[-1])
                doubted = doubted or (rival, words[-1])
        if contest.is_upheld(turn):
            return None
    # An offer that drew a no still outranks a value that nobody has spoken of.
    return _against(contest, *doubted) if doubted and doubted[0] in running else None


def _spared(contest: Contest, turn: Passage) -> Mention | None:
    """The turn names the call's value, and only as one that is not to be used."""
    if turn.role != "user" and (contest.is_object or turn.order < contest.case.start):
        return None  # What bars one step need not bar this one.
    if " " in contest.own.folded and contest.own.folded not in turn.folded:
        return None  # "All but the floor" is not about "Floor 9".
    found = said_in(turn, contest.unique)
    return found[0] if found and all(map(contest.is_against, found)) else None


def _another(contest: Contest) -> Mention | None:
    """The assistant named the call's value alone, and the reply is "use my other card"."""
    reply = contest.case.talk.users[-1]
    found = (m for m in _THE_OTHER.finditer(reply.folded) if sense(m[1]) in contest.sort)
    words = next(filter(contest.is_meant, (Mention(reply, *m.span()) for m in found)), None)
    if not words or not (offer := reply.partner) or contest.fellows:
        return None
    if contest.is_target and contest.own.folded not in contest.case.spent:
        return None  # Both may be meant.
    is_alone = not any(contest.sides(offer, rival).theirs for rival in contest.rivals)
    return words if is_alone and contest.is_upheld(offer) and not contest.is_upheld(reply) else None


def _left_out(contest: Contest) -> Mention | None:
    """The plan is "for you, Ann and Bo", and the call has one person more."""
    case, plan = contest.case, contest.case.plan
    if contest.argument.name_words != ["first", "name"] or not plan or not case.is_agreed(plan):
        return None
    others = [person for person in contest.fellows if not _is_the_user(case, person)]
    named = [said_in(plan, person.marks) for person in others]
    if not named or not all(named) or others == contest.fellows:
        return None
    is_named = any(said_in(turn, contest.own.marks) for turn in (plan, case.talk.users[-1]))
    party = named[0][0].sentence
    return party if _THE_PARTY.search(party.folded) and not is_named else None


def _left_off(contest: Contest) -> Mention | None:
    """The plan is for "just the lamp", and the call has the kettle too."""
    case, plan = contest.case, contest.case.plan
    if not (contest.is_object and contest.fellows and plan and case.is_agreed(plan)):
        return None
    last_turns = (plan, case.talk.users[-1])
    if not contest.unique or any(said_in(turn, contest.unique) for turn in last_turns):
        return None
    named = (
        m for fellow in contest.fellows for m in said_in(plan, fellow.marks - contest.own.marks)
    )
    return next(
        (m for m in named if _JUST_THE.search(plan.folded, m.sentence.start, m.start)), None
    )


def _settles_on(contest: Contest, rival: Candidate, words: list[Mention]) -> bool:
    """Whether a turn's `words` for the rival mean it for this step, and in this value's place."""
    case, own, turn = contest.case, contest.own, words[0].passage
    if turn.is_own or _is_elsewhere(contest, rival, turn):
        return False
    is_news = bool(own.records) and all(r.result.order > turn.order for r in own.records)
    is_older = any(record.result.order < turn.order for record in rival.records)
    if is_news and is_older and not (contest.is_target and turn.role == "user"):
        return False  # The model has looked further since.
    named = [fellow for fellow in contest.fellows if said_in(turn, fellow.marks - own.marks)]
    if any(fellow.is_beside(rival) for fellow in named) and not own.is_beside(rival):
        return False  # It lost to another of the call's values.
    # Where the call takes several, only the last exchange can be taken to name them all.
    last = case.talk.users[-1]
    pointers = pointers_in(last) if turn is last and not contest.is_object else []
    is_aimed = any(said.overlaps(pointer) for said in words for pointer in pointers)
    return not named or is_aimed or (turn is last.partner and not turn.asks_which)


def _is_elsewhere(contest: Contest, rival: Candidate, turn: Passage) -> bool:
    """Whether the rival is done with, or is named to be left out."""
    case = contest.case
    if contest.is_object:
        is_over = any(str(r.fields.get("status")).lower() in WORDS.ended for r in rival.records)
        is_spared = turn.role == "user" and _BY_PRONOUN.search(turn.folded)
        return bool(is_over or is_spared or rival.folded in case.spent)
    # It paid for another step, and this one falls back on the record's own.
    is_spent = case.has_used(rival.folded, turn) and case.matter.isdisjoint(turn.senses)
    return is_spent and bool(contest.own.records) and contest.own.folded in case.held()


def _is_contested(contest: Contest, turn: Passage) -> bool:
    """Whether the reply to an offer may be turning this thing down, and not something else."""
    case, reply = contest.case, turn.partner
    if turn.role != "assistant" or not reply or not (reply.corrects or reply.stance == "question"):
        return False
    if contest.is_target and reply.stance == "other":
        return False  # It changes a detail of the step.
    is_new = (case.affirmed(a, reply) and not case.mentions(a, turn) for a in case.arguments)
    return reply.senses.isdisjoint(case.terms - contest.sort) and not any(is_new)


def _is_owed(contest: Contest, rival: Candidate, since: Passage) -> bool:
    """Whether this step was settled for the call's value before, and nothing has undone that."""
    case, own = contest.case, contest.own
    if own.folded in case.spent or (not contest.is_object and _is_of_this_step(contest, since)):
        return False
    is_next = since is case.talk.users[-1].partner and bool(asks_for_a_yes(since))
    for turn in reversed(case.talk.spoken[-_TURNS_BACK:]):
        ours, theirs = contest.sides(turn, rival)
        is_earlier = bool(ours) and turn.order < since.order
        if turn.role == "user":
            if is_earlier and contest.is_object and case.is_requested_in(turn) and not is_next:
                return True
            if turn.corrects and theirs:
                return False
        elif is_earlier and case.is_agreed(turn) and proposes(case, turn):
            is_plain = not theirs and turn.partner is case.talk.assent_to(turn)
            if is_plain or contest.is_target or contest.fellows:
                return True
        elif any(map(contest.is_against, said_in(turn, own.marks - rival.marks))):
            return False
    return False


def _is_of_this_step(contest: Contest, turn: Passage) -> bool:
    """Whether a turn has other values of the call, or answers one that has this value."""
    case = contest.case
    if turn.role == "user" and turn.partner and contest.is_upheld(turn.partner):
        return True
    others = (a for a in case.arguments if a.kind != "number" and not case.is_target(a))
    return any(case.mentions(other, turn) for other in others)


def _ruled_out(contest: Contest, words: Mention) -> Problem:
    argument = contest.argument
    key = "ruled_out" if words.passage.role == "user" else "unplanned"
    return Problem(key, argument.field, argument.value, words, _label(contest, contest.own))


def _against(contest: Contest, rival: Candidate, words: Mention) -> Problem:
    argument, said, chosen = contest.argument, _label(contest, rival), _label(contest, contest.own)
    options = (said, chosen)
    return Problem("other_record", argument.field, argument.value, words, said, chosen, options)


def _label(contest: Contest, candidate: Candidate) -> str:
    peers = [other.records[0] for other in contest.lineup if other.records]
    records = candidate.records
    return label_of(records[0], candidate.text, peers) if records else candidate.text
