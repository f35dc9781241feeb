"""A value that the user has taken back, or that goes against the one they gave."""

import re
from collections.abc import Mapping

from ..values import fold
from .arguments import Argument
from .case import Case, Problem
from .contest import is_for_another
from .derive import derivations
from .derive.names import numbers_put_right
from .derive.numbers import is_a_part
from .derive.recount import recount
from .flags import last_wish, topic_of
from .mentions import days_alone, key_of, literal
from .passages import Mention, Passage, whole
from .phrases import Phrases
from .polarity import clause_after, clause_before, is_forbidden, is_ruled_out
from .proposals import asks_for_a_yes
from .rivals import known_words, rivals, stated_instead
from .step import is_verb, stakes_of_tool
from .targets import is_described
from .vocabulary import senses_of

#: A correction of up to this many words that name something is about one thing.
_BRIEF = 7
_MOST_AMENDMENTS = 6
_MOST_SLIPS = 2
_SHORTEST_MISTYPED = 6
_SHORT_YEAR = re.compile(r"(?<!\w)'\d\d\b")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b(?!-)")
_DOUBLE_NAME = re.compile(r"\b[A-Z][a-z]+-[A-Z][a-z]+\b")
_LEADS_TO = re.compile(r"(?: \w+)?\W{1,3}(?:to|→|->)\W{1,3}")
#: What stands between the first entry of a list and a later one.
_IN_A_LIST = re.compile(r"(?:[,;] ?[^\s,;]+(?: [^\s,;]+)?){0,50}[,;]?(?: \w+){0,2} ?#?")


def check_value(case: Case, argument: Argument) -> Problem | None:
    """What the user has said against a value that has a source."""
    if argument.kind == "text":
        return None
    if argument.kind == "flag":
        return _against_wish(case, argument)
    said = case.last_said(argument)
    if case.step.stakes == "harmless" and said:
        return None  # To look up what the user once named does no harm.
    found = (
        ("ruled_out", _ruled_out),
        ("replaced", _corrected),
        ("replaced", _mistyped),
        ("replaced", _day_corrected),
        ("replaced", _part_corrected),
        ("replaced", _renumbered),
        ("replaced", _lengthened),
        ("replaced", _superseded),
        ("replaced", _moved_from),
        ("contradicted", _only_in_passing),
        ("contradicted", _contradicted),
    )
    for key, search in found:
        if against := search(case, argument, said):
            return Problem(key, argument.field, argument.value, against)
    return None


def _against_wish(case: Case, argument: Argument) -> Problem | None:
    wish = last_wish(case, argument, topic_of(case, argument.terms))
    if wish is None or wish.on == argument.is_on:
        return None
    runs = (r.call for r in case.talk.results if r.call and r.order > wish.mention.passage.order)
    writes = (run for run in runs if stakes_of_tool(run.name) != "harmless")
    is_recent = wish.mention.passage is case.talk.users[-1]
    if wish.on and any(not is_recent or argument.field.name in str(w.arguments) for w in writes):
        return None  # It was wished for a step that is over.
    clause = f"{clause_before(wish.mention)}{wish.mention.folded}".strip(" -*")
    return Problem("unwished", argument.field, argument.value, wish.mention, clause)


def _ruled_out(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    if case.step.stakes == "harmless":
        return None
    since = said.passage.order if said else -1
    last = (m for u in case.talk.users if u.order >= since for m in case.mentions(argument, u)[-1:])
    return next((m for m in last if is_ruled_out(m, case.step, argument.terms)), None)


def _corrected(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """The latest value that the user has put in this one's place."""
    since = said.place if said else (-1, 0)
    for user in reversed(case.talk.users):
        if user.order < since[0] or user.order < case.start:
            break
        if was := _stood_at(case, argument, user, said):
            later = [rival for rival in rivals(case, argument, user) if rival.place > since]
            if taken := [rival for rival in later if _takes_back(case, argument, rival, was)]:
                is_over = _came_to_nothing(case, argument, user)
                return None if is_over or _is_overtaken(case, argument, user) else taken[-1]
    return None


def _mistyped(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """No result has this identifier, and a look-up has since worked with one nearly the same."""
    if argument.kind != "identifier" or not said or len(argument.text) < _SHORTEST_MISTYPED:
        return None
    tried = ((r, f"{r.folded} {r.call and r.call.arguments}".lower()) for r in case.talk.results)
    known = [result for result, text in tried if argument.folded in text]
    if any(result.outcome == "done" for result in known):
        return None
    for result in (r for r in case.talk.results if r.order > said.passage.order):
        given = result.call.arguments if result.call and result.outcome == "done" else None
        for twin in (fold(str(v)) for v in given.values()) if isinstance(given, Mapping) else ():
            slips = sum(a != b for a, b in zip(twin, argument.folded, strict=False))
            is_another = not known and any(literal(twin, user) for user in case.talk.users)
            if len(twin) == len(argument.folded) and slips <= _MOST_SLIPS and not is_another:
                return next(iter(literal(twin, result)), whole(result))
    return None


def _day_corrected(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """As in "the 22nd, not the 20th", when the call has a 20th and no 22nd."""
    if argument.kind != "date" or not argument.read:
        return None
    used = {a.read.days[0].day for a in case.arguments if a.kind == "date" and a.read}
    for user in reversed(case.talk.users[-_MOST_AMENDMENTS:]):
        days = days_alone(user)
        own = days.get((day := argument.read.days[0]).day or 0)
        # "May 3rd, not March 5th", of a birthday that is too far off to count as said.
        same = (v for v in user.values if v.days and v.days[0][:3] == (None, *day[1:3]))
        for words in (Mention(user, value.start, value.end) for value in same if not said):
            if is_ruled_out(words, case.step, set()):
                return words.sentence
        if own and is_ruled_out(own, case.step, set()):
            is_said_since = said and said.passage.order > user.order
            beside = (
                m for day, m in days.items() if day not in used and m.sentence == own.sentence
            )
            return None if is_said_since else next(beside, None)
    return None


def _part_corrected(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """A date was read back in full, and the reply is "wait, it's '96" or "it's the 18th"."""
    reply = case.talk.users[-1] if case.talk.users else None
    if argument.kind != "date" or not reply or not reply.partner:
        return None
    used = [other.text for other in case.arguments if other.kind == "date"]
    if argument.text[:4] in reply.partner.words and argument.text[:4] not in reply.words:
        stated = (year for year in reply.find(_YEAR) if Phrases.it_is.search(clause_before(year)))
        if year := next((y for y in stated if all(y.text != day[:4] for day in used)), None):
            return year
    if not any(argument.text[:4] in m.text for m in case.mentions(argument, reply.partner)):
        return None
    years = reply.find(_SHORT_YEAR)
    parts = [y for y in years if reply.corrects and all(y.text[1:] != day[2:4] for day in used)]
    for number, words in days_alone(reply).items():
        is_stated = Phrases.it_is.search(clause_before(words)) and not case.mentions(
            argument, reply
        )
        parts += [words] * bool(is_stated and all(f"{number:02}" != day[8:10] for day in used))
    return next(iter(parts), None)


def _renumbered(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """ "Floor 7" was read back, and the reply is "sorry, we moved up to nine"."""
    found = numbers_put_right(case, argument) if argument.kind == "name" else ()
    numbers = {number: words for number, words in found if words.passage is case.talk.users[-1]}
    if not numbers or numbers.keys() & case.senses:
        return None
    reply = case.talk.users[-1]
    is_about_it = reply.senses & argument.senses and argument.folded not in reply.folded
    return next((w for w in numbers.values() if is_about_it and w.folded != "one"), None)


def _lengthened(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """The user last gave a name as one half of a double name, which the call does not have."""
    if argument.kind != "name" or not said or not argument.text.isalpha():
        return None
    doubles = (Mention(said.passage, *m.span()) for m in _DOUBLE_NAME.finditer(said.passage.text))
    double = next((words for words in doubles if words.overlaps(said)), None)
    is_used = double and any(double.folded in other.folded for other in case.arguments)
    return double if double and not is_used and "name" in argument.field.name.lower() else None


def _stood_at(
    case: Case, argument: Argument, user: Passage, said: Mention | None
) -> Mention | None:
    """Where the value stood, if the user's turn could take it back: before them, or in it."""
    if said and said.passage is user:
        return said if user.has("correction", said.end) or " no," in user.folded else None
    if proposed := user.partner and case.mentions(argument, user.partner):
        return proposed[-1]
    return said if said and user.corrects else None


def _takes_back(case: Case, argument: Argument, rival: Mention, was: Mention) -> bool:
    user, sentence = rival.passage, rival.sentence
    if was.passage is user:
        is_between = user.has("correction", was.end, rival.start)
        is_after = was.end <= sentence.start and user.has("correction", rival.end, sentence.end)
        return is_between or is_after or " no," in user.folded[was.end : rival.start]
    if not case.is_target(argument) and is_for_another(case, rival):
        return False
    if argument.kind == "choice":
        return True
    again = recount(case, argument, user) if argument.kind == "number" else None
    if again and argument.amount in again.totals:
        return False  # "One more" makes two.
    is_further = sentence.has("addition") or (user.stance == "yes" and sentence.asks_for_more)
    if is_further or _goes_with_a_yes(case, argument, rival):
        return False
    answers_it = was.passage is user.partner
    if user.corrects:
        # Any word with a capital may be a name, so only a no ties one to the turn before.
        is_tied = answers_it and (argument.kind != "name" or user.stance == "no")
        return is_tied or _is_same_slot(case, argument, rival, was)
    is_read_back = answers_it and was.passage.has("confirming") and user.stance != "question"
    return is_read_back and _is_same_slot(case, argument, rival, was)


def _goes_with_a_yes(case: Case, argument: Argument, rival: Mention) -> bool:
    """Whether a yes merely repeats a value of the proposal, or wants the thing done today."""
    user = rival.passage
    if user.stance != "yes" or user.partner is None or case.is_target(argument):
        return False
    if rival.folded == "today":
        return rival.words_before(1) not in (["for"], ["to"], ["it"], ["but"])
    is_plain = not user.has("correction") and not rival.sentence.has("restricting")
    is_subject = (
        argument.kind == "sum" and rival.words_before(1) == ["the"] and "?" in rival.sentence.text
    )
    said = {value.normal for value in user.values if value.start == rival.start}
    is_repeated = any(value.normal in said for value in user.partner.sums)
    return (is_plain or is_subject) and (is_repeated or bool(literal(rival.folded, user.partner)))


def _is_same_slot(case: Case, argument: Argument, rival: Mention, was: Mention) -> bool:
    """A value of a plain kind has one place to go. A name needs more to tie it to the argument."""
    if argument.kind != "name":
        return True
    is_labelled = not argument.terms.isdisjoint(senses_of(rival.words_before(4)))
    is_led_alike = rival.words_before(1) == was.words_before(1)
    is_only_name = sum(other.kind == "name" for other in case.arguments) == 1
    is_brief = rival.passage.corrects and len(rival.passage.tokens) <= _BRIEF
    return is_labelled or is_led_alike or (is_only_name and is_brief)


def _came_to_nothing(case: Case, argument: Argument, correction: Passage) -> bool:
    """Whether the assistant went on as if it were none, and the user said to go ahead."""
    since = [turn for turn in case.talk.answered if turn.order > correction.order]
    last = case.talk.users[-1]
    if not since or since[-1].is_own or last.corrects:
        return False
    if case.step.stakes == "harmless" and argument.kind == "name":
        return True  # The look-up is for a later request.
    return last.has("going") and bool(case.mentions(argument, since[-1]))


def _is_overtaken(case: Case, argument: Argument, correction: Passage) -> bool:
    """Whether a later word on this kind of value is one that the call follows."""
    places = (case.last_said(other) for other in case.alike(argument) if other is not argument)
    return any(said and said.passage.order > correction.order for said in places)


def _superseded(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """The value was in a proposal that got no yes, and the one that did has another."""
    agreed = case.talk.users[-1].partner if case.talk.users else None
    if not agreed or agreed.order < case.start or (said and said.passage.order >= agreed.order):
        return None
    earlier = [p for p in case.talk.assistants[-_MOST_AMENDMENTS:] if p.order < agreed.order]
    if not any(case.mentions(argument, turn) for turn in earlier):
        return None
    amended: list[Passage] = []
    for proposal in reversed(earlier):
        if (reply := proposal.partner) and reply.order < agreed.order:
            if reply.stance == "yes":
                break
            amended.append(reply)
            if case.mentions(argument, proposal) and asks_for_a_yes(proposal):
                is_current = case.is_agreed(agreed) and (not said or said.place < (reply.order, 0))
                return _successor(case, argument, proposal, amended, agreed) if is_current else None
    return None


def _successor(
    case: Case, argument: Argument, old: Passage, replies: list[Passage], new: Passage
) -> Mention | None:
    """What stands in the `new` proposal where the argument's value stood in the `old`."""
    if argument.kind != "name":
        if any(case.mentions(other, new) for other in case.alike(argument)):
            return None
        fresh = (r for r in rivals(case, argument, new) if r.text.lower() not in old.folded)
        return next(fresh, None)
    for reply in replies:
        for rival in rivals(case, argument, reply):
            if rival.text.lower() in new.folded and not rival.sentence.has("addition"):
                return rival
        echoed = (reply.senses & new.senses) - old.senses - known_words(case)
        is_heeded = any(case.affirmed(other, reply) for other in case.arguments)
        named = [word for word in reply.where(echoed) if not is_verb(word.text.lower())]
        if named and reply.stance == "no" and not is_heeded:
            return Mention(reply, named[0].start, named[-1].end)
    return None


def _moved_from(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """The last word on it leads away from the value: "from business to economy"."""
    if argument.kind != "choice" or not said or not _is_current(case, said):
        return None
    for rival in rivals(case, argument, said.passage):
        if _LEADS_TO.fullmatch(said.passage.folded[said.end : rival.start]):
            return rival
    return None


def _is_current(case: Case, said: Mention) -> bool:
    last = case.talk.users[-1]
    return said.passage in (last, last.partner)


def _only_in_passing(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """The request has another value for its object: "she asked for $200, but send $120"."""
    if not said or said.passage.role != "user" or case.step.stakes != "irreversible":
        return None
    user = said.passage
    if argument.kind not in ("identifier", "sum", "name") or len(argument.field.keys) > 1:
        return None
    requests = [clause_after(verb) for verb in case.verbs_in(user) if not is_forbidden(verb)]
    if not requests or any(map(user.has, ("addition", "universal", "selector"))):
        return None
    own = case.mentions(argument, user)
    if any(_is_object(mention, request) for mention in own for request in requests):
        return None
    others = (r for r in rivals(case, argument, user) if r.folded not in case.spent)
    asked = (r for r in others if any(map(r.overlaps, requests)))
    return next((r for r in asked if argument.kind != "name" or r.words_before(1) == ["to"]), None)


def _is_object(mention: Mention, request: Mention) -> bool:
    """Whether it stands in the request, or in a list that the request opens."""
    if mention.overlaps(request):
        return True
    between = mention.passage.folded[request.end : mention.start]
    is_in_sentence = request.end < mention.start < request.sentence.end
    return is_in_sentence and "'" not in between and bool(_IN_A_LIST.fullmatch(between))


def _contradicted(case: Case, argument: Argument, said: Mention | None) -> Mention | None:
    """Only a tool or a default gives the value, and the user gave another."""
    source, mention = case.supports[argument]
    if said or source == "derived" or (source == "tool" and len(argument.field.keys) > 1):
        return None
    if not (rival := stated_instead(case, argument)) or is_a_part(case, argument):
        return None
    is_restated = source == "proposal" and mention and mention.place > rival.place
    if argument.kind == "number" and is_restated:
        return None  # The assistant has added it up since.
    if argument.kind == "number" and rival in derivations(case, argument):
        return None  # "One bag each" gives two.
    later = case.talk.users_after(rival.passage)
    recounts = (user for user in later if user.partner and user.partner.where(argument.terms))
    if argument.kind == "number" and any(user.has("restricting") for user in recounts):
        return None  # "Two bags." "The second bag is $50." "Only the free one, then."
    failures = (r.call for r in case.talk.results if r.call and r.outcome == "failed")
    if argument.kind == "identifier" and any(rival.text in str(r.arguments) for r in failures):
        return None  # The user's own was mistyped.
    has_looked = source == "tool" and case.talk.results[-1].order > rival.passage.order
    if has_looked and case.step.stakes == "harmless":
        return None  # The model browses on.
    if argument.kind == "identifier" and (
        rival.passage.has("universal")
        or rival.passage.has("selector")
        or is_described(case, argument)
    ):
        return None  # The user may mean this one as well.
    # A record's own value stands, if the user has since agreed to a plan that does not change it.
    plans = [p for p in case.talk.assistants if p.order > rival.passage.order]
    held = (m for result in case.talk.results for m in case.mentions(argument, result))
    is_held = mention and (
        argument.kind != "choice" or any(key_of(m) & argument.terms for m in held)
    )
    was_read_back = any(p.has("confirming") and case.mentions(argument, p) for p in plans)
    stands = (
        (is_held or was_read_back)
        and not case.is_target(argument)
        and any(case.is_agreed(p) and not rivals(case, argument, p) for p in plans)
    )
    return None if stands else rival
