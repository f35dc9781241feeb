"""What one turn says for the call's value, and what for another that could stand in its place."""

import re
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .case import Case
from .lineup import DAY_PARTS, Candidate, described, is_held
from .marks import mark_of_sum, marks_in, said_in
from .mentions import literal
from .passages import Mention, Passage
from .pointing import is_barred, is_left_alone, is_put_forward, pointers_in
from .polarity import clause_after, clause_before, is_denied, is_ruled_out, is_wondering
from .proposals import asks_for_a_yes
from .records import records_of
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
_PAYING = senses("payment card")
_THE_KIND = re.compile(r"\b(?:the|my|our) (?=(\w+) (\w+)\b(?! stays| can stay))")
_NOT_THE = re.compile(r"\bnot (?:on |to )?(?:the|my)\b")
_PLACE = re.compile(r"\b(?:[Ff]or|[Tt]o|[Ii]n) ([A-Z][a-z]+)")
#: Fees and vouchers come in multiples of this, so such a sum names no record.
_ROUND = 50
#: With fewer words than this beside it in its clause, a word is an answer: "Visa, please".
_BRIEF = 3


class Sides(NamedTuple):
    """The words for the call's value, and those for a rival."""

    ours: list[Mention]
    theirs: list[Mention]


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
    def unique(self) -> set[str]:
        """The marks that the call's value alone has, sums aside."""
        marks = self.own.marks.difference(self.sort, *(other.marks for other in self.lineup[1:]))
        return {mark for mark in marks if mark[0] != "$"}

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
        if any(sides) or turn.role != "user" or self.is_target:
            return sides
        ways = (self._compared, self.as_paid, self._covering)
        return next(filter(any, (way(turn, rival) for way in ways)), sides)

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
        if not is_put_forward(words) or self.is_against(words) or self._is_aside(words.sentence):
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
        pairs = _THE_KIND.findall(turn.folded) if self.is_target else ()
        kinds = [word for word, noun in pairs if noun == "one" or sense(noun) in self.sort]
        kinds += map(fold, _PLACE.findall(turn.text) if self.is_target else ())
        return bool(senses_of(kinds).difference(self.explained, *(c.marks for c in self.lineup)))

    def as_paid(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "the card I booked with": the one that the changed record first had."""
        words = [m for m in turn.cues("as_paid") if not is_wondering(m)]
        if not words or turn.role != "user" or self.is_object or self.sort.isdisjoint(_PAYING):
            return Sides([], [])
        paid = ""
        for target in filter(self.case.is_target, self.case.arguments):
            records = (r.fields for r in records_of(self.case.talk, target, first=True))
            paid += fold(str(next((fields for fields in records if len(fields) > 1), "")))
        ours, theirs = (candidate.folded in paid for candidate in (self.own, rival))
        if _NOT_THE.search(clause_before(words[-1])):
            return Sides([], words * (ours and not theirs))
        words = [m for m in words if not is_denied(m)]
        return Sides(words * ours, words * theirs)

    def _points(self, words: Mention) -> bool:
        if after := set(takewhile(bool, map(sense, words.words_after(2)))):
            is_of_sort = not after.isdisjoint(self.sort)
        else:  # "The other one" and "use the other", but not "yes to both" or "after all".
            is_pronoun = words.words_after(1) in (["one"], ["ones"])
            is_of_sort = is_pronoun or words.words_before(1) == ["the"]
        is_beside = self._is_chatter(words) if self.is_target else self._is_aside(words.sentence)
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
        if cue("taking").search(clause_before(words)):
            return True
        is_brief = len(WORD.findall(clause_before(words) + clause_after(words).folded)) < _BRIEF
        if sense(words.folded) in DAY_PARTS:  # Not "I have a meeting in the morning".
            nouns = {"one", "option", *self.argument.name_words}
            is_of_sort = not nouns.isdisjoint(words.words_after(1))
            return is_of_sort or (is_brief and words.words_before(1) != ["good"])
        plan = turn.partner
        if turn.stance != "yes" or self.is_target or not plan or plan.has("opening"):
            return True
        is_changed = turn.amends or turn.has("restricting") or "but" in turn.words
        return is_changed or is_brief or any(map(words.overlaps, pointers_in(turn)))

    def _upholds(self, words: Mention) -> bool:
        return not self.is_against(words) and not self._is_chatter(words)

    def _is_aside(self, sentence: Mention) -> bool:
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
        pointers = [] if self.is_object else pointers_in(turn)
        return [words for words in side if any(map(words.overlaps, pointers))]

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
        if turn.role != "assistant" or float(mark[1:]) % _ROUND == 0:
            return False
        if self.is_target:
            return self.case.step.removes
        is_paid = any(a.amount == Decimal(mark[1:]) for a in self.case.beside(self.argument))
        return is_paid and bool(self.own.names & candidate.names - _PAYING)

    def _compared(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "the bigger certificate", and "the later one" of two that were just offered."""
        own, sides = self.own, Sides([], [])
        for words in turn.cues("comparing") if own.is_beside(rival) else ():
            measure, end = WORDS.comparing[words.folded].split()
            if measure == "sum":
                keys = own.sums.keys() & rival.sums.keys()
                leads = [own.sums[key] - rival.sums[key] for key in keys]
            else:
                leads = (
                    []
                    if own.start is None or rival.start is None
                    else [Decimal(own.start - rival.start)]
                )
            wins = {(lead > 0) == (end == "high") for lead in leads if lead}
            if len(wins) == 1 and self._compares(words, rival):
                (sides.ours if wins.pop() else sides.theirs).append(words)
        return sides

    def _covering(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "whichever gift card covers it", when only the rival's balance does."""
        sort = self.own.names & rival.names
        words = [m for m in turn.cues("covering") if senses(m.sentence.folded) & sort]
        if not words or "[" in self.argument.field.path:
            return Sides([], [])
        turns = reversed(self.case.talk.assistants)
        quotes = ([v.amounts[0] for v in turn.values if v.kind == "money"] for turn in turns)
        due = min(next(filter(None, quotes), [Decimal(0)]))
        keys = self.own.sums.keys() & rival.sums.keys()
        return Sides([], words * any(self.own.sums[key] < due <= rival.sums[key] for key in keys))

    def _compares(self, words: Mention, rival: Candidate) -> bool:
        """Whether a comparison is of these two, with no condition that could bar the winner."""
        if words.sentence.has("qualifying") or not self.is_meant(words):
            return False
        beside = senses_of([*words.words_before(5), *words.words_after(2)])
        if beside & self.own.names & rival.names:
            return True
        offer = words.passage.partner
        offered = {c for c in self.lineup if offer and c.folded in offer.folded}
        nouns = {"one", "option", *self.argument.name_words}
        return offered == {self.own, rival} and nouns.issuperset(words.words_after(1))
