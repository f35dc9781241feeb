"""What one turn says for the call's value, and what for another that could stand in its place."""

import re
from decimal import Decimal
from itertools import takewhile

from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .case import Case
from .lineup import DAY_PARTS, Candidate, described, is_held, line_up
from .marks import mark_of_sum, marks_in, said_in
from .mentions import literal
from .passages import Mention, Passage
from .payments import PAYING, TURNS_TO_A_PRONOUN, Payment, Sides
from .phrases import Phrases
from .pointing import is_barred, is_left_alone, is_put_forward, pointers_in
from .polarity import (
    clause_after,
    clause_before,
    is_remark,
    is_ruled_out,
    stretch_of,
)
from .proposals import asks_for_a_yes
from .replies import stance_on_step
from .rivals import is_a_story
from .vocabulary import (
    GENERIC,
    WORD,
    WORDS,
    cue,
    name_words,
    names_of_code,
    sense,
    senses,
    senses_of,
)

_A_BOOKING = senses("booking flight trip purchase")
_DROPPING = senses("drop cancel")
_PLACE = re.compile(r"\b(?:[Ff]or|[Tt]o|[Ii]n) ([A-Z][a-z]+)")
#: Fees and vouchers come in multiples of this, so such a sum names no record.
ROUND = 50
#: With fewer words than this beside it in its clause, a word is an answer: "Visa, please".
_BRIEF = 3


class Contest:
    def __init__(self, case: Case, argument: Argument, lineup: list[Candidate]) -> None:
        self.case, self.argument, self.lineup = case, argument, lineup
        self.own, *others = lineup
        used = {other.folded.removeprefix("#") for other in case.arguments}
        #: The call's other values from this line-up.
        self.fellows = [c for c in others if c.folded in used]
        # A plan names the entries that it replaces, too.
        self.rivals = [
            c
            for c in others
            if c.folded not in used
            and (c.is_beside(self.own) or not is_held(case, argument, c.folded))
        ]
        self.is_target = case.is_target(argument) and argument.kind == "identifier"
        #: The step acts on it, and so may act on others as well. Otherwise it merely uses it.
        self.is_object = self.is_target or argument.field.path.endswith("]")

    @lazy
    def sort(self) -> set[str]:
        """What any of these things may be called: "card", "flight"."""
        keys = senses_of(word for key in self.argument.field.keys for word in name_words(key))
        shared = (self.own.names & other.names for other in self.lineup[1:])
        return (keys - GENERIC).union(*shared, _A_BOOKING if self.is_target else ())

    @lazy
    def payment(self) -> Payment | None:
        is_one = not self.is_object and not self.sort.isdisjoint(PAYING)
        return Payment(self.case, self.argument, self.own) if is_one else None

    @lazy
    def unique(self) -> set[str]:
        return self.marks_of(self.own)

    def marks_of(self, candidate: Candidate) -> set[str]:
        """The marks that it alone has, sums aside."""
        others = (other.marks for other in self.lineup if other is not candidate)
        return {mark for mark in candidate.marks.difference(self.sort, *others) if mark[0] != "$"}

    def named_in(self, turn: Passage) -> list[Candidate]:
        """Those that a turn names by a mark of their own, in the order in which it does."""
        named = {c: said_in(turn, self.marks_of(c)) for c in self.lineup}
        return sorted((c for c in named if named[c]), key=lambda c: named[c][0].start)

    @lazy
    def telling(self) -> set[str]:
        """The marks that some of the line-up have and others lack, sums aside."""
        marks = [candidate.marks for candidate in self.lineup]
        varying = set.union(*marks) - set.intersection(*marks) - self.sort
        return {mark for mark in varying if mark[0] != "$"}

    @lazy
    def explained(self) -> set[str]:
        """The marks that the rest of the call accounts for, and so are no sign of a rival."""
        case = self.case
        members = " ".join(str(member) for a in case.arguments for member in a.field.members)
        words = case.senses | case.step.nouns | case.step.verbs | senses(fold(members))
        apart = (a for a in case.arguments if a.field.keys != self.argument.field.keys)
        parts = (
            described(case, a) for a in apart if a.kind == "identifier" and not case.is_target(a)
        )
        return words.union(*(candidate.marks for candidate in (*self.fellows, *parts)))

    def sides(self, turn: Passage, rival: Candidate) -> Sides:
        """The words of a turn that tell the two apart."""
        own, said = self.own, marks_in(turn).keys()
        mine = (said & own.marks) - rival.marks - (self.sort if self.is_target else set())
        if other := (said & rival.marks) - own.marks:
            other -= self.explained
        mine = {mark for mark in mine if mark[0] != "$" or self._may_be_ours(mark, turn)}
        other = {mark for mark in other if mark[0] != "$" or self._is_sum_of(rival, mark, turn)}
        sides = Sides(
            [words for words in said_in(turn, mine) if self._upholds(words)],
            [words for words in said_in(turn, other) if self._picks(words)],
        )
        if sides.theirs and not rival.records and not self._is_named_whole(rival, turn):
            sides.theirs.clear()
        if all(sides):
            aimed = Sides(*(self._aimed_at(side) for side in sides))
            return aimed if aimed.theirs and not aimed.ours else sides
        if any(sides):
            return sides
        return self.implied(turn, rival)

    def implied(self, turn: Passage, rival: Candidate) -> Sides:
        """The words that tell the two apart and name neither."""
        ways = [self._compared] * (turn.role == "user")
        if payment := self.payment:
            ways += (payment.as_paid, payment.by_balance, payment.by_pronoun)
        return next(filter(any, (way(turn, rival) for way in ways)), Sides([], []))

    def is_upheld(self, turn: Passage) -> bool:
        return any(map(self._upholds, said_in(turn, self.unique)))

    def is_against(self, words: Mention) -> bool:
        """Whether a thing is named only as one that will not do."""
        if words.passage.role != "user":
            return is_barred(words)
        label = self.argument.terms | self.own.names
        return is_ruled_out(words, self.case.step, label) or is_left_alone(words)

    def is_meant(self, words: Mention) -> bool:
        """Whether they put a thing forward for this step."""
        if not is_put_forward(words) or self.is_against(words) or self.is_aside(words.sentence):
            return False
        pays = words.passage.role == "user" and any(a.kind == "sum" for a in self.case.arguments)
        other_sums = (m for value, m in self.case.unused(words.passage) if value.kind == "money")
        return not (pays and any(map(words.sentence.overlaps, other_sums)))

    def points_elsewhere(self, turn: Passage) -> bool:
        """Whether the user picks in words that the records cannot settle: "the usual card"."""
        if turn.role != "user":
            return False
        if any(self._points(words) for words in turn.cues("pointing")):
            return True
        if not self.is_object:
            return turn.has("reverting")
        if any(clause_after(verb).has("sweeping") for verb in self.case.verbs_in(turn)):
            return True
        if (
            self.is_target
            and not self.case.step.removes
            and Phrases.the_one_that.search(turn.folded)
        ):
            return True
        pairs = Phrases.the_kind.findall(turn.folded) if self.is_target else ()
        kinds = [word for word, noun in pairs if noun == "one" or sense(noun) in self.sort]
        kinds += map(fold, _PLACE.findall(turn.text) if self.is_target else ())
        return bool(senses_of(kinds).difference(self.explained, *(c.marks for c in self.lineup)))

    def _points(self, words: Mention) -> bool:
        if after := set(takewhile(bool, map(sense, words.words_after(2)))):
            is_named = not (after & self.telling) <= self.own.marks  # "The same credit card."
            is_of_sort = not after.isdisjoint(self.sort) and not (is_named and self.payment)
        else:  # "The other one" and "use the other", but not "yes to both" or "after all".
            is_pronoun = words.words_after(1) in (["one"], ["ones"])
            is_of_sort = is_pronoun or words.words_before(1) == ["the"]
        is_beside = self._is_chatter(words) if self.is_target else self.is_aside(words.sentence)
        return is_of_sort and not is_beside

    @staticmethod
    def _is_named_whole(name: Candidate, turn: Passage) -> bool:
        """One word of a title may be an everyday word, and a user's question picks nothing."""
        forms = (name.folded, *names_of_code(name.folded))
        found = (words for form in forms for words in literal(form, turn))
        return any(turn.role != "user" or "?" not in words.sentence.text for words in found)

    def _picks(self, words: Mention) -> bool:
        """Whether they pick a rival. Beside a plain yes, a thing must be asked for to be picked."""
        turn = words.passage
        if not (is_meant := self.is_meant(words)) or turn.role != "user":
            return is_meant
        if self._is_a_detail(words) or self._is_second_matter(words):
            return False
        if is_remark(words) or is_a_story(self.case, words) or words.words_before(1) == ["good"]:
            return False
        if cue("taking").search(clause_before(words)):
            return True
        is_brief = len(WORD.findall(clause_before(words) + clause_after(words).folded)) < _BRIEF
        if sense(words.folded) in DAY_PARTS:  # Not "I have a meeting in the morning".
            nouns = {"one", "option", *self.argument.name_words}
            is_of_sort = not nouns.isdisjoint(words.words_after(1))
            return is_of_sort or is_brief
        plan = turn.partner
        if turn.stance != "yes" or self.is_target or not plan or plan.has("opening"):
            return True
        is_changed = turn.amends or turn.has("restricting") or {"but", "better"} & turn.words
        return bool(is_changed) or is_brief or any(map(words.overlaps, pointers_in(turn)))

    def _is_a_detail(self, words: Mention) -> bool:
        """The plan is for both, and the reply says how many or which card for the rival."""
        turn, plan, stretch = words.passage, words.passage.partner, stretch_of(words)
        if not self.is_target or not plan or turn.has("restricting") or not asks_for_a_yes(plan):
            return False
        counts = (v for v in turn.values if v.kind == "number" and v.text.lower() != "one")
        is_counted = any(stretch.start <= count.start < stretch.end for count in counts)
        if self.case.step.removes or not (is_counted or words.sentence.has("paying")):
            return False
        theirs = said_in(plan, self.telling - self.own.marks)
        return bool(theirs and self.case.mentions(self.argument, plan))

    def _upholds(self, words: Mention) -> bool:
        is_beside = self._is_chatter(words) or self._is_second_matter(words)
        return not self.is_against(words) and not is_beside

    def _is_second_matter(self, words: Mention) -> bool:
        """A sentence after the yes to one step asks for another: "Yes. For Oslo, I'd like..."."""
        turn, plan, case = words.passage, words.passage.partner, self.case
        if not self.is_target or turn.role != "user" or not plan or not asks_for_a_yes(plan):
            return False
        first, sentence = turn.sentences[0], words.sentence
        if (
            sentence == first
            or stance_on_step(first.folded) != "yes"
            or sentence.has("turning_back")
        ):
            return False
        is_this_step = senses(sentence.folded) & (case.step.verbs | case.matter)
        return not is_this_step and bool(Phrases.another_wish.search(sentence.folded))

    def is_aside(self, sentence: Mention) -> bool:
        """Whether it opens another matter than this step, or the user only asks."""
        if sentence.passage.role == "user" and cue("enquiring").match(sentence.folded.strip()):
            return True
        is_further = sentence.asks_for_more or sentence.has("further")
        return is_further and self.case.matter.isdisjoint(senses(sentence.folded))

    def _is_chatter(self, words: Mention) -> bool:
        """After a yes to a step on one record, talk of another changes nothing by itself."""
        turn, plan, case = words.passage, words.passage.partner, self.case
        if not self.is_target or turn.role != "user" or turn.stance != "yes":
            return False
        if turn.corrects and not words.sentence.folded.startswith(" and "):
            return False
        if not plan or plan.asks_which or not asks_for_a_yes(plan):
            return False
        if words.sentence.has("addition") or any(map(words.sentence.overlaps, case.verbs_in(turn))):
            return False
        named = (rival for rival in self.rivals if said_in(plan, rival.marks - self.own.marks))
        return any(not case.has_used(rival.folded, turn) for rival in named)

    def _aimed_at(self, side: list[Mention]) -> list[Mention]:
        """Where a turn names both: those in the assistant's question, or after "use" or "on"."""
        turn = side[0].passage
        if turn.role == "assistant":
            is_one = self.is_target or self.argument.kind == "name"
            return [m for m in side if is_one and m.sentence.text.endswith("?")]
        if self.payment:  # "The flight on the Visa, the bag on the gift card."
            shares = [words for words in said_in(turn, self.telling) if self._is_its_share(words)]
            if shares:
                return [words for words in side if words in shares]
        if self.is_target and (swap := Phrases.that_instead.search(turn.folded)):
            named = [words for words in said_in(turn, self.telling) if words.end <= swap.start()]
            return [words for words in named[-1:] if words in side]
        pointers = [] if self.is_object else pointers_in(turn)
        return [words for words in side if any(map(words.overlaps, pointers))]

    def _is_its_share(self, words: Mention) -> bool:
        about = senses(stretch_of(words).folded)
        return not about.isdisjoint(self.case.matter) and self.is_meant(words)

    def _may_be_ours(self, mark: str, turn: Passage) -> bool:
        return self._is_sum_of(self.own, mark, turn) if self.is_target else not turn.has("barring")

    def _is_sum_of(self, candidate: Candidate, mark: str, turn: Passage) -> bool:
        """A fare names its flight, a refund its booking, and "$48 by gift card" its card."""
        classes = {argument.folded for argument in self.case.arguments}
        if any(k[-1] in classes and mark_of_sum(n) == mark for k, n in candidate.sums.items()):
            return True
        nouns = (senses_of(words.words_after(1)) for words in marks_in(turn)[mark])
        if not self.is_target and any(noun & self.own.names & candidate.names for noun in nouns):
            return True  # "The $500 certificate."
        if turn.role != "assistant" or float(mark[1:]) % ROUND == 0:
            return False
        if self.is_target:
            return self.case.step.removes
        is_paid = any(a.amount == Decimal(mark[1:]) for a in self.case.beside(self.argument))
        return is_paid and bool(self.own.names & candidate.names - PAYING)

    def _compared(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "the bigger certificate", and "the later one" of two that were just offered."""
        own, sides = self.own, Sides([], [])
        for words in turn.cues("comparing") if own.is_beside(rival) or self.is_target else ():
            if words.words_before(1) in (["next"], ["second"]):
                return Sides([], [])
            measure, end = WORDS.comparing[words.folded].split()
            if measure == "sum":
                keys = own.sums.keys() & rival.sums.keys()
                leads = [own.sums[key] - rival.sums[key] for key in keys]
            else:
                pairs = zip(own.moment, rival.moment, strict=True)
                leads = [Decimal(a - b) for a, b in pairs if a != b and min(a, b) >= 0][:1]
            wins = {(lead > 0) == (end == "high") for lead in leads if lead}
            if len(wins) == 1 and self._compares(words, rival):
                (sides.ours if wins.pop() else sides.theirs).append(words)
        return sides

    def _compares(self, words: Mention, rival: Candidate) -> bool:
        """Whether a comparison is of these two, with no condition that could bar the winner."""
        if words.sentence.has("qualifying") or not self.is_meant(words):
            return False
        if self.payment and is_for_another(self.case, words):
            return False
        if self.is_target:  # "Cancel the later Phoenix trip", where both are to Phoenix.
            shared = said_in(words.passage, self.own.marks & rival.marks & self.telling)
            is_of_both = len(self.lineup) == 2 or any(map(clause_after(words).overlaps, shared))
            lead = senses(clause_before(words))
            return is_of_both and bool(
                lead & self.case.step.verbs or (self.case.step.removes and lead & _DROPPING)
            )
        beside = senses_of([*words.words_before(5), *words.words_after(2)])
        if beside & self.own.names & rival.names:
            return True
        if self.payment and words.has("sizing") and words.words_after(1) in ([], ["one"]):
            recent = self.case.talk.spoken[-TURNS_TO_A_PRONOUN - 1 :]
            return any(said_in(turn, self.own.names & rival.names - PAYING) for turn in recent)
        offer = words.passage.partner
        offered = {c for c in self.lineup if offer and c.folded in offer.folded}
        nouns = {"one", "option", *self.argument.name_words}
        return offered == {self.own, rival} and nouns.issuperset(words.words_after(1))


def target_contest(case: Case) -> Contest | None:
    """That of the record which the call acts on."""
    targets = (a for a in case.arguments if a.kind == "identifier" and case.is_target(a))
    return next((Contest(case, target, line_up(case, target)) for target in targets), None)


def is_for_another(case: Case, words: Mention) -> bool:
    """As in "make Boston four", where the call is for Seattle."""
    if not (contest := target_contest(case)):
        return False
    stretch, turn = stretch_of(words), words.passage
    theirs = said_in(turn, contest.telling - contest.own.marks - contest.explained)
    names = (m for m in theirs if m.text[0].isupper() and not m.overlaps(words))
    is_ours = any(map(stretch.overlaps, said_in(turn, contest.unique)))
    return not is_ours and any(map(stretch.overlaps, names))
