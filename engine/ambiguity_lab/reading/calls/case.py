"""One call in one conversation, with what has been found of its values so far."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from ...messages import Call
from ..lazy import lazy
from ..values import Value
from .arguments import Argument
from .mentions import find
from .passages import Conversation, Mention, Passage
from .polarity import clause_after, clause_before, is_forbidden, is_ruled_out
from .schema import Field, Layout
from .step import Step
from .vocabulary import LIMITS, sense, senses

Source = Literal["user", "proposal", "tool", "system", "default", "derived", "composed", "none"]

#: These add nothing to a verb: "book 'em", "send it over".
_THEM = senses("em over through")


class Support(NamedTuple):
    source: Source
    mention: Mention | None = None


class Problem(NamedTuple):
    """Something that speaks against the call. `key` names its wording."""

    key: str
    field: Field | None = None
    value: object = None
    #: The words that speak against it.
    mention: Mention | None = None
    #: What to call those words, the call's own record, and the candidates, where that differs.
    said: str = ""
    chosen: str = ""
    options: tuple[str, ...] = ()
    detail: str = ""


class Case:
    def __init__(
        self,
        call: Call,
        description: str,
        step: Step,
        layout: Layout,
        arguments: list[Argument],
        talk: Conversation,
    ) -> None:
        self.description = description[: LIMITS["description_characters"]]
        self.call, self.step, self.layout = call, step, layout
        self.arguments, self.talk = arguments, talk
        self.supports: dict[Argument, Support] = {}
        self._found: dict[tuple[Argument, Passage], list[Mention]] = {}
        self._used: dict[Passage, list[Mention]] = {}

    @lazy
    def terms(self) -> set[str]:
        """What the names of all its arguments are about."""
        return set().union(*(argument.terms for argument in self.arguments))

    @lazy
    def senses(self) -> set[str]:
        """The words of its values."""
        return set().union(*(argument.senses for argument in self.arguments))

    @lazy
    def matter(self) -> frozenset[str]:
        """What this step is about, and another on the same record is not: "bag"."""
        return self.step.nouns.difference(*(a.terms for a in self.arguments if self.is_target(a)))

    @lazy
    def start(self) -> int:
        """Where the conversation stood when this tool last ran. What came before may be spent."""
        runs = (r for r in reversed(self.talk.results) if r.call and r.call.name == self.call.name)
        return next((result.order for result in runs if result.outcome == "done"), -1)

    @lazy
    def spent(self) -> str:
        """The arguments that this tool has already run with, as folded text."""
        runs = (result.call for result in self.talk.results if result.order <= self.start)
        return " ".join(
            str(run.arguments) for run in runs if run and run.name == self.call.name
        ).lower()

    def held(self, apart_from: Passage | None = None) -> str:
        """The results that speak of what the call acts on, as folded text."""
        targets = [argument.folded for argument in self.arguments if self.is_target(argument)]
        results = (result.folded for result in self.talk.results if result is not apart_from)
        return " ".join(text for text in results if any(target in text for target in targets))

    def mentions(self, argument: Argument, passage: Passage) -> list[Mention]:
        if (found := self._found.get((argument, passage))) is None:
            found = self._found[argument, passage] = find(argument, passage, self.step, self.terms)
        return found

    def affirmed(self, argument: Argument, passage: Passage) -> list[Mention]:
        """Its mentions, less those that rule it out."""
        found = self.mentions(argument, passage)
        return found and [m for m in found if not is_ruled_out(m, self.step, argument.terms)]

    def is_used(self, mention: Mention) -> bool:
        """Whether some argument has the value that these words give."""
        passage = mention.passage
        if passage not in self._used:
            self._used[passage] = [m for a in self.arguments for m in self.mentions(a, passage)]
        derived = (support.mention for support in self.supports.values() if support.mention)
        return any(map(mention.overlaps, [*self._used[passage], *derived]))

    def unused(self, passage: Passage) -> Iterator[tuple[Value, Mention]]:
        """The values in a passage that the call does not have, and that are not ruled out."""
        for value in passage.values:
            mention = Mention(passage, value.start, value.end)
            if not self.is_used(mention) and not is_ruled_out(mention, self.step, self.terms):
                yield value, mention

    def verbs_in(self, passage: Passage) -> list[Mention]:
        """Where a passage has the step's verb."""
        return passage.where(self.step.verbs)

    def is_requested_in(self, passage: Passage) -> bool:
        verbs = self.verbs_in(passage)  # "Cancel?" only echoes the word.
        return not all(is_forbidden(v) or v.sentence.text.strip() == f"{v.text}?" for v in verbs)

    def is_agreed(self, proposal: Passage) -> bool:
        if proposal.is_own or proposal.asks_which:
            return False
        return self.talk.assent_to(proposal) is not None or self._is_ordered(proposal.partner)

    def _is_ordered(self, reply: Passage | None) -> bool:
        """Whether a reply has no yes, but ends in "book it" and changes nothing."""
        if not reply or reply.stance != "other" or reply.values or reply.amends:
            return False
        verbs = (v for v in self.verbs_in(reply) if v.sentence == reply.sentences[-1])
        bare = (verb for verb in verbs if not senses(clause_after(verb).folded) - _THEM)
        return any(not clause_before(verb).strip() for verb in bare)

    @lazy
    def plan(self) -> Passage | None:
        """The assistant's last words, unless they offer a choice or the reply points elsewhere."""
        reply = self.talk.users[-1] if self.talk.users else None
        if not reply or not (plan := reply.partner) or plan.is_own:
            return None
        if plan.asks_which or any(" or " in last.folded for last in plan.sentences[-1:]):
            return None
        is_left = any(map(reply.has, ("correction", "selector", "restricting")))
        return None if is_left else plan

    def last_said(self, argument: Argument) -> Mention | None:
        """The latest mention by the user, or by the assistant with the user's yes."""
        for passage in reversed(self.talk.spoken):
            found = self.affirmed(argument, passage)
            if found and (passage.role == "user" or self.is_agreed(passage)):
                return found[-1]
        return None

    def is_target(self, argument: Argument) -> bool:
        """Whether it identifies what the call acts on, and not what it merely uses."""
        if argument.kind not in ("identifier", "name") or len(argument.field.keys) > 1:
            return False
        nouns = self.step.nouns
        return argument.terms <= nouns or not nouns or len(self.terms) == len(argument.terms)

    def alike(self, argument: Argument) -> list[Argument]:
        """The values of the list that it is in, itself included."""
        return [other for other in self.arguments if other.field.keys == argument.field.keys]

    def beside(self, argument: Argument) -> list[Argument]:
        """The values of the object that it is in, itself included."""
        holder = argument.field.path.rpartition(".")[0]
        return [a for a in self.arguments if a.field.path.rpartition(".")[0] == holder]

    def total_of(self, argument: Argument) -> Decimal:
        return sum((other.amount for other in self.alike(argument) if other.amount), Decimal(0))

    def has_run(self, since: Passage) -> bool:
        """Whether this very call has run since then. A yes is good for one run."""
        runs = (r for r in self.talk.results if r.order > since.order and r.outcome == "done")
        return any(run.call is not None and run.call[1:] == self.call[1:] for run in runs)

    def has_used(self, folded: str, since: Passage) -> bool:
        """Whether some call has had this value since then."""
        runs = (result.call for result in self.talk.results if result.order > since.order)
        return any(run is not None and folded in str(run.arguments).lower() for run in runs)

    def counts(self, mention: Mention) -> str:
        """The sense of the noun after a number, if it has one."""
        return next(map(sense, mention.words_after(1)), "")
