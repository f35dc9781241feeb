"""Of the values that could fill an argument, the one that was picked out last is the one meant.

The turns are read from the latest back. Each rival stays in the running until some words tell it
from the call's value. If those words are for the rival, the call has the wrong one.
"""

from .arguments import Argument
from .case import Case, Problem
from .contest import Contest
from .lineup import Candidate, changed_records, described, is_held, line_up
from .marks import said_in
from .passages import Mention, Passage, whole
from .payments import TURNS_TO_A_PRONOUN
from .phrases import Phrases
from .pointing import pointers_in
from .polarity import clause_before, is_denied, is_wondering
from .proposals import asks_for_a_yes, proposes
from .quotes import Quote, day_of, quote_for
from .records import label_of
from .step import stakes_of_tool
from .vocabulary import WORDS, cue, name_words, sense, senses

_TURNS_BACK = 24
_ENDING = {"cancel", "delete"}
_CHANGING = senses("update")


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
    if words := _left_out(contest) or _left_off(contest):
        return _ruled_out(contest, words)
    other = None if contest.fellows else _other_in(contest)
    named = _named_before(contest, other) if other else []
    # "My other trip" may be meant as well, unless this one has just been dealt with.
    if other and named == [contest.own] and (not contest.is_target or _was_last(case, contest.own)):
        return _ruled_out(contest, other)
    if len(named) == 1 and named[0] in contest.rivals and not contest.is_target:
        return None
    if words := _ended(contest):
        return Problem("unplanned", argument.field, argument.value, words, argument.text)
    quote = quote_for(contest) if argument.kind == "identifier" else None
    if quote and quote.is_ours:
        return _announced(contest) or _read_back(contest, since=quote.words.passage)
    return (quote and _misquoted(contest, quote)) or _announced(contest) or _read_back(contest)


def _ended(contest: Contest) -> Mention | None:
    """The call would change a record that has just been cancelled, and the user did not name it."""
    case, last = contest.case, contest.case.talk.users[-1]
    if (
        not contest.is_target
        or case.step.removes
        or contest.is_upheld(last)
        or last.has("reverting")
    ):
        return None
    for result in reversed(case.talk.results):
        if result.call and result.outcome == "done" and contest.own.folded in result.folded:
            is_of_it = contest.own.folded in str(result.call.arguments).lower()
            is_ended = is_of_it and not _ENDING.isdisjoint(name_words(result.call.name))
            return whole(result) if is_ended and case.step.verbs & _CHANGING else None
    return None


def _announced(contest: Contest) -> Problem | None:
    """The model says "now I'll cancel the May 30 trip", and its call has another."""
    turn = contest.case.talk.passages[-1]
    if turn.role != "assistant" or turn.is_own or contest.fellows or turn.has("starting"):
        return None
    sides = {rival: contest.sides(turn, rival) for rival in contest.rivals}
    if any(side.ours for side in sides.values()):
        return None
    named = ((rival, words) for rival, side in sides.items() for words in side.theirs)
    for rival, words in named:
        if clause_before(words).strip().startswith(("i'll", "i will", "now")) and not _is_elsewhere(
            contest, rival, turn
        ):
            return _against(contest, rival, words)
    return None


def _misquoted(contest: Contest, quote: Quote) -> Problem | None:
    """The user agreed to the sum of another record, or of this one on another day."""
    case, own, turn = contest.case, contest.own, quote.words.passage
    if quote.candidate is own:
        day = next(a for a in case.beside(contest.argument) if a.kind == "date")
        said = day_of(quote.record)
        problem = Problem("off_plan", day.field, day.value, quote.words, said, day.text, (said,))
        return None if case.mentions(day, turn) else problem
    since = (
        words for words in said_in(turn, contest.unique) if words.end > quote.words.sentence.start
    )
    if case.mentions(contest.argument, turn) or any(since):
        return None
    if _is_elsewhere(contest, quote.candidate, turn) or _is_owed(contest, quote.candidate, turn):
        return None
    return _against(contest, quote.candidate, quote.words)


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


def _read_back(contest: Contest, since: Passage | None = None) -> Problem | None:
    """What came before `since`, a quote for the call's value, is settled."""
    running, doubted = contest.rivals, None
    for turn in reversed(contest.case.talk.spoken[-_TURNS_BACK:]):
        if turn is since:
            return None
        is_open = running or not contest.rivals or not contest.is_object
        if is_open and (spared := _spared(contest, turn)):
            return _ruled_out(contest, spared)
        sides = {rival: contest.sides(turn, rival) for rival in running}
        running = [rival for rival in running if not sides[rival].ours]
        implied = (words for rival in running for words in contest.implied(turn, rival).theirs)
        is_resolved = any(not words.has("comparing") for words in implied)
        if not is_resolved and contest.points_elsewhere(turn):
            break
        for rival in running:
            if (words := sides[rival].theirs) and _settles_on(contest, rival, words):
                if _is_owed(contest, rival, turn):
                    return None
                if not _is_contested(contest, turn):
                    return _against(contest, rival, words[-1])
                if contest.payment or not _asks_for_one(contest, turn):
                    doubted = doubted or (rival, words[-1])
                elif not doubted:
                    return None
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


def _other_in(contest: Contest) -> Mention | None:
    """Where the user's last turn asks for the other one of this sort: "use my other card"."""
    reply = contest.case.talk.users[-1]
    for match in Phrases.the_other.finditer(reply.folded):
        words, noun = Mention(reply, *match.span()), match[1] or "one"
        if cue("stating").match(noun) or cue("stating").match(reply.folded, words.end + 1):
            continue  # "The other was stolen."
        # With no noun, it stands for a way of paying if one was just named.
        is_paid_by = (
            cue("paying").match(noun) if sense(noun) else reply.has("paying", 0, words.start)
        )
        is_of_sort = sense(noun) in contest.sort or (contest.payment and is_paid_by)
        is_left = is_denied(words) or is_wondering(words) or contest.is_against(words)
        if is_of_sort and not is_left and not contest.is_aside(words.sentence):
            return words
    return None


def _named_before(contest: Contest, words: Mention) -> list[Candidate]:
    """Those that were last named before some words: in their turn, or in one just before it."""
    marks = {candidate: contest.marks_of(candidate) for candidate in contest.lineup}
    for turn in reversed(contest.case.talk.spoken[-TURNS_TO_A_PRONOUN:]):
        said = {m: c for c in marks for m in said_in(turn, marks[c])}
        if named := {c for m, c in said.items() if m.place < words.place}:
            return [*named]
    return [candidate for candidate in contest.lineup if _was_last(contest.case, candidate)]


def _was_last(case: Case, candidate: Candidate) -> bool:
    """Whether the last call that changed something had it, before the user's last turn."""
    earlier = (r for r in reversed(case.talk.results) if r.order < case.talk.users[-1].order)
    runs = (result.call for result in earlier if result.call and result.outcome == "done")
    last = next((run for run in runs if stakes_of_tool(run.name) != "harmless"), None)
    return last is not None and candidate.folded in str(last.arguments).lower()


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
    return party if Phrases.the_party.search(party.folded) and not is_named else None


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
        (m for m in named if Phrases.just_the.search(plan.folded, m.sentence.start, m.start)), None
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
        is_spared = turn.role == "user" and Phrases.by_pronoun.search(turn.folded)
        return bool(is_over or is_spared or rival.folded in case.spent)
    # It paid for another step, and this one falls back on the record's own.
    is_spent = case.has_used(rival.folded, turn) and case.matter.isdisjoint(turn.senses)
    is_spent = is_spent and not turn.has("for_all") and rival.folded not in case.spent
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


def _asks_for_one(contest: Contest, offer: Passage) -> bool:
    """Whether the reply orders "the quieter one" in the offer's place."""
    reply = offer.partner
    return bool(reply and not contest.is_object and Phrases.swap.search(reply.folded))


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
