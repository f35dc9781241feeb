"""An identifier that the model took from a result, whose record is not the one that was meant."""

from collections.abc import Iterable, Iterator

from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .case import Case, Problem
from .marks import said_in
from .mentions import literal
from .passages import Mention, Passage
from .phrases import Phrases
from .picks import picked_entries, places_picked
from .pointing import is_put_forward, spared_in
from .polarity import clause_before, is_ruled_out
from .proposals import asks_for_a_yes
from .quotes import is_quoted
from .records import Record, ids_described, label_of, peers_of, record_of
from .rivals import shaped_like
from .vocabulary import GENERIC, LIMITS, WORDS, sense, senses, senses_of

_TURNS_BACK = 60
_TURNS_SHOWN = 2


def check_target(case: Case, argument: Argument) -> Problem | None:
    if argument.kind not in ("identifier", "name") or case.step.stakes == "harmless":
        return None
    if problem := _passed_over(case, argument):
        return problem
    records = {record_of(case.talk, argument, first=end): None for end in (False, True)}
    matches = [_Match(case, argument, record) for record in records if record]
    if problem := next(filter(None, (match.set_apart() for match in matches)), None):
        return problem
    if case.last_said(argument):
        return None
    # A thing may stand in two lists, such as an order and a catalogue. To fit in either is enough.
    for match in matches:
        if not (problem := match.problem()):
            return None
    return problem


def is_described(case: Case, argument: Argument, *turns: Passage) -> bool:
    """Whether the user has said something that is true of the argument's record in particular."""
    record = record_of(case.talk, argument)
    return record is not None and _Match(case, argument, record).is_described([*turns])


def _passed_over(case: Case, argument: Argument) -> Problem | None:
    """The user picked from the assistant's list by place, and the value is in another entry."""
    for listing in reversed(case.talk.assistants):
        if not (found := case.mentions(argument, listing)):
            continue
        picks = picked_entries(listing, case.step.nouns | argument.terms)
        if not picks or not all(any(map(m.overlaps, picks.passed_over)) for m in found):
            return None
        later = case.talk.users_after(listing)
        if any(case.mentions(argument, u) for u in later) or any(
            u.has("every_one") for u in later[1:]
        ):
            return None
        entry = picks.chosen[0]
        alike = shaped_like(argument, listing) if argument.kind == "identifier" else ()
        others = [m for m in alike if m.overlaps(entry) and not case.is_used(m)]
        if others or (argument.kind == "name" and not case.is_used(entry)):
            said = (
                others[0].text if others else entry.text.strip(" \n-*•0123456789.)").split("\n")[0]
            )
            return Problem(
                "other_record", argument.field, argument.value, entry, said, argument.text, (said,)
            )
        return None
    return None


def _words_and_days(turn: Passage) -> Iterator[tuple[str, Mention]]:
    """What a turn says, in the form of `Record.telling`."""
    yield from ((token.sense, Mention(turn, token.start, token.end)) for token in turn.tokens)
    for value in turn.values:
        for day in (day for day in value.days if day.day):
            ending = f"-{day.month:02}-{day.day:02}" if day.month else f"-{day.day:02}"
            yield ending, Mention(turn, value.start, value.end)


def _first(mentions: Iterable[Mention]) -> Mention:
    return min(mentions, key=lambda mention: mention.place)


class _Match:
    """How well the user's words fit a record, beside the others that the tool gave."""

    def __init__(self, case: Case, argument: Argument, record: Record) -> None:
        self.case, self.argument, self.record = case, argument, record
        self.key = key = record.key_of(argument) or ""
        peers = peers_of(case.talk, record, key)
        used = {a.folded.removeprefix("#") for a in case.arguments}
        self.peers = peers
        self.others = [p for p in peers if p.identity(key).lower().removeprefix("#") not in used]
        self.users = [turn for turn in case.talk.spoken[-_TURNS_BACK:] if turn.role == "user"]
        #: The record's sort, as in "playlist", which tells none from another.
        self.sort = case.step.nouns | case.step.verbs | argument.terms | GENERIC
        self.is_target = case.is_target(argument) and "[" not in argument.field.path
        self.is_one_of_several = len(case.alike(argument)) > 1
        self._said: dict[tuple[Passage, ...], dict[str, Mention]] = {}

    @lazy
    def turns(self) -> list[Passage]:
        """The user's own, and those that the user agreed to."""
        spoken = self.case.talk.spoken[-_TURNS_BACK:]
        return [turn for turn in spoken if turn.role == "user" or self.case.is_agreed(turn)]

    def problem(self) -> Problem | None:
        if not self.users:
            return None
        if (picked := self._picked()) is not None:
            record, mention = picked
            return self._better(record, mention) if record in self.others else None
        own = self._evidence(self.record)
        if spared := self._spared(own):
            return Problem(
                "ruled_out", self.argument.field, self.argument.value, spared, self.record.name
            )
        fits = [(other, self._evidence(other)) for other in self.others]
        selects = any(user.has("selector") or user.has("universal") for user in self.users)
        better = [(o, found) for o, found in fits if own.keys() < found.keys()]
        better = [pair for pair in better if not self._is_singled_out_from(pair[0])]
        is_open = (
            (self.users[-1].amends and not self.is_target)
            or selects
            or self.is_one_of_several
            or self._is_told_otherwise()
        )
        if better and not (is_open or self._is_agreed()):
            other, found = max(better, key=lambda pair: len(pair[1]))
            return self._better(other, _first(m for word, m in found.items() if word not in own))
        if self._is_agreed() or selects or not self.is_target:
            return None
        if stray := self._near_match(own):
            return self._problem("near_match", stray, "", self.peers)
        tied = [other for other, found in fits if found.keys() == own.keys()]
        # "The evening one" tells them apart, though not in the records' words.
        is_told = any(
            sense(word) not in own for word in Phrases.the_one.findall(self.users[-1].folded)
        )
        is_told = is_told or self._is_told_by_a_link()
        is_told = is_told or self._is_compared() or self._was_shown(tied)
        is_told = is_told or (bool(tied) and is_quoted(self.case, self.argument))
        if (
            tied
            and self.case.step.stakes == "irreversible"
            and not (is_told or self._is_plural(own))
        ):
            return self._problem(
                "tie", None, "", [p for p in self.peers if p in tied or p is self.record]
            )
        return None

    def _is_told_otherwise(self) -> bool:
        """Whether the user picks by what no record says: "the one with my wife"."""
        known = self.sort.union(*(peer.telling for peer in self.peers))
        picks = (
            words for user in self.users[-2:] for words in Phrases.the_one_with.findall(user.folded)
        )
        return any((said := senses(words)) and said.isdisjoint(known) for words in picks)

    def _is_singled_out_from(self, other: Record) -> bool:
        """Whether the last reply names it by a mark, such as "ends in 73", and not the other."""
        reply, ours, theirs = self.users[-1], self.record.marks, other.marks
        is_named = any(map(is_put_forward, said_in(reply, ours - theirs)))
        return is_named and not said_in(reply, theirs - ours)

    def _was_shown(self, tied: list[Record]) -> bool:
        """Whether the assistant has just told the user of this record, and of none of those."""
        for turn in self.case.talk.answered[-_TURNS_SHOWN:]:
            own = self._evidence(self.record, [turn]).keys()
            if not turn.is_own and all(self._evidence(o, [turn]).keys() < own for o in tied):
                return True
        return False

    def _is_compared(self) -> bool:
        """As in "cancel the later Phoenix trip", which `Contest` holds against their days."""
        found = (m for m in self.users[-1].cues("comparing") if m.words_before(1) == ["the"])
        by_time = [m for m in found if WORDS.comparing[m.folded].startswith("time")]
        is_dated = all(any(word[0] == "-" for word in peer.telling) for peer in self.peers)
        return is_dated and any(senses(clause_before(m)) & self.case.step.verbs for m in by_time)

    def _is_told_by_a_link(self) -> bool:
        """As in "the one on the Mastercard", where the record has only that card's id."""
        user = self.users[-1]
        for match in [*Phrases.the_one_with.finditer(user.folded)][-2:]:
            ids = ids_described(self.case.talk, senses(match[1]) - self.sort)
            fitting = [peer for peer in self.peers if any(leaf in ids for _, leaf in peer.leaves)]
            if fitting == [self.record] and is_put_forward(Mention(user, *match.span())):
                return True
        return False

    def set_apart(self) -> Problem | None:
        """ "Porto is the wedding! Keep that one", and nothing else is said of Porto."""
        if not self.users or not self.peers[1:] or not self.is_target:
            return None
        reply = self.users[-1]
        for words in spared_in(reply, removes=self.case.step.removes):
            rest = (Mention(reply, 0, words.start), Mention(reply, words.end, len(reply.text)))
            is_asked_for = any(self.record in self._named_in(part) for part in rest)
            if self._named_in(words) == [self.record] and not is_asked_for:
                argument = self.argument
                return Problem("ruled_out", argument.field, argument.value, words, self.record.name)
        return None

    def _named_in(self, words: Mention) -> list[Record]:
        """The records that some words fit best, if they tell any from the rest."""
        said = {t.sense for t in words.passage.tokens if words.start <= t.start < words.end}
        fits = {peer: len(said & peer.telling - self.sort) for peer in self.peers}
        best = max(fits.values())
        return [p for p in fits if fits[p] == best] if best > min(fits.values()) else []

    def is_described(self, turns: list[Passage]) -> bool:
        shared = (
            set.intersection(*(peer.senses for peer in self.peers)) if self.peers[1:] else set()
        )
        return bool(self._evidence(self.record, turns).keys() - shared)

    def _picked(self) -> tuple[Record, Mention] | None:
        """The record that the user's last word on it names by its place or its last digits."""
        for user in reversed(self.users):
            endings = [v for v in user.values if v.kind == "ending"]
            named = [
                (peer, Mention(user, value.start, value.end))
                for value in endings
                for peer in self.peers
                if any(
                    str(leaf).endswith(str(value.normal))
                    for leaf in (peer.key, *peer.fields.values())
                )
            ]
            if named:
                return next((pair for pair in named if pair[0] is self.record), named[-1])
            places = places_picked(user, self.case.step.nouns) if self.is_target else {}
            if places and user.order > self.record.result.order and not self._singles_out(user):
                order = self._as_shown(user.partner)
                named = [
                    (order[n - (n > 0)], m) for n, m in places.items() if 0 < abs(n) <= len(order)
                ]
                return next(
                    (pair for pair in named if pair[0] is self.record), named[0] if named else None
                )
            if self._singles_out(user) or (self.is_target and user.has("every_one")):
                return None
        return None

    def _as_shown(self, listing: Passage | None) -> list[Record]:
        """The records in the order in which the assistant showed them, if it did."""
        if listing is None:
            return self.peers
        found = (
            (
                peer,
                literal(fold(peer.identity(self.key)), listing)
                or literal(fold(peer.name), listing),
            )
            for peer in self.peers
        )
        shown = sorted(((at[0].start, n, peer) for n, (peer, at) in enumerate(found) if at))
        if len({start for start, _, _ in shown}) < len(shown):
            return self.peers
        return [peer for _, _, peer in shown]

    def _evidence(self, record: Record, turns: list[Passage] | None = None) -> dict[str, Mention]:
        """The words and days of a record that were said, each with its last mention."""
        key = tuple(turns or ())
        if (said := self._said.get(key)) is None:
            heard = (pair for turn in turns or self.turns for pair in _words_and_days(turn))
            said = self._said[key] = {word: m for word, m in heard if word not in self.sort}
        return {word: said[word] for word in record.telling & said.keys()}

    def _is_agreed(self) -> bool:
        """Whether the user agreed to a proposal that describes this record and no other as well."""
        plan, is_mild = self.case.plan, not self.users[-1].corrects
        turns = [*self.turns, plan] if plan and asks_for_a_yes(plan) and is_mild else self.turns
        return any(self._singles_out(turn) for turn in turns if turn.role == "assistant")

    def _singles_out(self, turn: Passage) -> bool:
        own = self._evidence(self.record, [turn]).keys()
        return bool(own) and not any(own <= self._evidence(o, [turn]).keys() for o in self.others)

    def _spared(self, own: dict[str, Mention]) -> Mention | None:
        """The user named this record only to keep it."""
        listed = (a for a in self.case.arguments if a.field.path.endswith("]"))
        if self.is_target and any(a.folded in self.record.senses for a in listed):
            return None  # The call says which of its parts: "all of that order except the lamp".
        telling = [m for word, m in own.items() if not all(word in p.senses for p in self.peers)]
        if self.argument.kind == "name" and any(word[0] == "-" for word in own):
            return None  # "May 3rd, not March 5th" mends a birthday, and spares nobody.
        label = self.argument.terms | own.keys()
        is_spared = all(is_ruled_out(mention, self.case.step, label) for mention in telling)
        if not telling or not is_spared:
            return None
        is_outdone = any(own.keys() < self._evidence(peer).keys() for peer in self.peers)
        return None if is_outdone else _first(telling)

    def _near_match(self, own: dict[str, Mention]) -> Mention | None:
        """The user's name for it has a word that the record lacks, and lacks one that it has."""
        name = senses(fold(self.record.name)) - self.sort
        if not name - own.keys() or self.case.step.stakes != "irreversible":
            return None
        said = (m for word, m in own.items() if word in name and m.passage.role == "user")
        for mention in sorted(said, key=lambda m: m.place):
            user = mention.passage
            nouns = [
                t for t in user.tokens if t.start >= mention.end and t.sense in self.case.step.nouns
            ]
            if not nouns:
                continue
            between = user.folded[mention.end : nouns[0].start].split()
            lead = clause_before(mention).split()[-2:]
            modifiers = between + (lead[1:] if lead[:1] in (["my"], ["the"]) else [])
            strays = senses_of(modifiers) - self.record.senses - self.sort
            if strays and len(between) <= 2 and all(map(senses, between)):
                return Mention(user, mention.start, nouns[0].end)
        return None

    def _is_plural(self, own: dict[str, Mention]) -> bool:
        """Whether the user spoke of several, so that each of those that fit is meant."""
        about = self.case.step.nouns | self.argument.terms | own.keys()
        return any(
            not {"them", "those", "these", "ones"}.isdisjoint(user.folded.replace(".", " ").split())
            or any(
                t.sense in about
                and user.folded[t.start : t.end].endswith("s")
                and not t.sense.endswith("s")
                and "'" not in user.folded[t.start : t.end]
                for t in user.tokens
            )
            for user in self.users
        )

    def _better(self, other: Record, mention: Mention) -> Problem:
        return self._problem("other_record", mention, self._label(other), [other, self.record])

    def _problem(
        self, key: str, mention: Mention | None, said: str, options: list[Record]
    ) -> Problem:
        labels = tuple(self._label(record) for record in options[: LIMITS["options"]])
        argument = self.argument
        return Problem(
            key, argument.field, argument.value, mention, said, self._label(self.record), labels
        )

    def _label(self, record: Record) -> str:
        return label_of(record, record.identity(self.key), self.peers)
