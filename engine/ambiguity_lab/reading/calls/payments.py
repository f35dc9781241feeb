"""Words that tell one way of paying from another, and name neither."""

from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .case import Case
from .lineup import Candidate
from .marks import said_in
from .passages import Mention, Passage
from .phrases import Phrases
from .polarity import clause_before, is_denied, is_wondering
from .records import Record, records_of
from .vocabulary import senses

PAYING = senses("payment card")
TURNS_TO_A_PRONOUN = 3


class Sides(NamedTuple):
    """The words for the call's value, and those for a rival."""

    ours: list[Mention]
    theirs: list[Mention]


class Payment:
    """The call's way of paying. Each method holds it against a rival, in one turn."""

    def __init__(self, case: Case, argument: Argument, own: Candidate) -> None:
        self.case, self.argument, self.own = case, argument, own

    def as_paid(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "the card I booked with": the one that the changed record first had."""
        words = [m for m in turn.cues("as_paid") if not is_wondering(m)]
        if not words or turn.role != "user":
            return Sides([], [])
        ours, theirs = (candidate.folded in self._paid for candidate in (self.own, rival))
        if Phrases.not_the.search(clause_before(words[-1]) + words[-1].folded):
            return Sides([], words * (ours and not theirs))
        words = [m for m in words if not is_denied(m)]
        return Sides(words * ours, words * theirs)

    def by_balance(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "the card holding $95", or "a gift card" where only the rival meets the charge."""
        keys = self.own.sums.keys() & rival.sums.keys()
        if not (balances := [(self.own.sums[key], rival.sums[key]) for key in keys]):
            return Sides([], [])
        if held := [
            m
            for m in said_in(turn, rival.marks)
            if Phrases.before_a_balance.search(clause_before(m))
        ]:
            is_other = all(ours != theirs for ours, theirs in balances)
            return Sides([], held * (is_other and not turn.has("barring")))
        is_short = any(ours < self._due <= theirs for ours, theirs in balances)
        return Sides([], said_in(turn, self.own.names & rival.names - PAYING) * is_short)

    def by_pronoun(self, turn: Passage, rival: Candidate) -> Sides:
        """As in "is there enough on the gift card?", and then "use that"."""
        pronoun = next(iter(turn.find(Phrases.use_it)), None)
        if not pronoun or is_denied(pronoun) or pronoun.sentence.has("barring"):
            return Sides([], [])
        turns = [earlier for earlier in self.case.talk.spoken if earlier.order <= turn.order]
        marks = {mark for mark in self.own.marks ^ rival.marks if mark[0] != "$"}
        for earlier in reversed(turns[-TURNS_TO_A_PRONOUN:]):
            if named := [m for m in said_in(earlier, marks) if m.place < pronoun.place]:
                ours = [words in said_in(earlier, marks & self.own.marks) for words in named]
                # With "instead", it is not the one that was offered last.
                is_instead = earlier.role != "user" and pronoun.words_after(1) == ["instead"]
                is_ours = ours[-1] != (is_instead and len(set(ours)) > 1)
                return Sides([pronoun] * is_ours, [pronoun] * (not is_ours))
        return Sides([], [])

    @lazy
    def _paid(self) -> str:
        """The record that the call changes as it first was, or else those that were fetched."""
        talk, records = self.case.talk, list[Record]()
        for target in filter(self.case.is_target, self.case.arguments):
            records += islice(
                (r for r in records_of(talk, target, first=True) if len(r.fields) > 1), 1
            )
        if not records:
            wallets = {record.result for record in self.own.records[:1]}
            records = [r for p in talk.results if p not in wallets for r in Record.within(p)[:1]]
        return fold(" ".join(str(record.fields) for record in records))

    @lazy
    def _due(self) -> Decimal:
        """The sum that goes with it in the call, or else the least of the last that were quoted."""
        if "[" in self.argument.field.path:
            sums = (a.amount for a in self.case.beside(self.argument) if a.kind == "sum")
            return next(filter(None, sums), Decimal(0))
        for turn in reversed(self.case.talk.answered):
            if quotes := [value.amounts[0] for value in turn.sums]:
                return Decimal(0) if turn.has("repaying") else min(quotes)
        return Decimal(0)
