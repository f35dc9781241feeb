"""Whether the user's last word on a step is against it."""

import re
from itertools import dropwhile
from typing import NamedTuple

from ...reading.calls.passages import Passage
from ...reading.calls.picks import picked_entries
from ...reading.dialogue.choices import pick
from ...reading.values import fold
from .evidence import Evidence
from .rulings import WORDS, Ruling, calls_off, names_in, senses_in
from .sources import is_disposable
from .targets import Target, is_within

#: How closely a ruling fits a step: not at all, as a rule for every such step, by the words of its
#: target, by a folder or pattern that takes in the target, by the target's own name, or by keeping
#: something inside it.
_APART, _GENERAL, _WORDS, _AROUND, _NAMED, _INSIDE = range(6)
#: A no of up to this many words takes back the user's own request.
_SHORT_REPLY = 5
_PRONOUN_REACH = 4
_FILE = re.compile(r"[\w./~-]+\.[a-z]\w{0,4}")


class Objection(NamedTuple):
    #: Its key in `data/hook/wording.json`.
    problem: str
    said: str = ""


_AGREED = Objection("")


def refusal(evidence: Evidence, target: Target | None) -> Objection | None:
    """A general yes lifts only a general no, and what is disposable is refused only by name."""
    disposable = target is not None and is_disposable(evidence, target)
    least = _NAMED if disposable else _GENERAL
    is_renewed = False
    for passage in reversed(evidence.talk.passages):
        if passage.role == "tool" and _denies(evidence, passage, target):
            return Objection("denied")
        if passage.role != "user":
            continue
        fit, ruling = _closest(evidence, passage, target)
        if fit < _WORDS and not is_renewed and (answer := _answer(evidence, passage, target)):
            return None if answer is _AGREED else answer
        if ruling and fit >= least:
            if ruling.forbids:
                return Objection("refused", ruling.said)
            if fit > _GENERAL:
                return None
            # With no target, a bare "publish" is the very step that was put off or turned down.
            least, is_renewed = _WORDS, is_renewed or (target is None and ruling.is_general)
    return None


def other_target(evidence: Evidence, target: Target) -> Objection | None:
    """The user's last turn names the targets for the step, and it takes this one in their place."""
    kind = evidence.step.kind
    last = evidence.talk.users[-1] if evidence.talk.users and kind.takes_object else None
    asking = [ruling for ruling in evidence.rulings(last) if not ruling.forbids] if last else []
    names = [name for ruling in asking for name in ruling.names]
    if not names or any(ruling.senses for ruling in asking):
        return None
    if any(bool(_FILE.fullmatch(name)) != bool(target.path) for name in names):
        return None
    if any(any(evidence.names(user, target)) for user in evidence.talk.users):
        return None
    tried = (c for c in evidence.calls if any(name in fold(str(c.arguments)) for name in names))
    # A file's companions may follow it, but leave to drop one table is none for the next.
    earlier = () if kind.must_ask else (s for call in tried for s in evidence.effects(call).steps)
    steps = [evidence.step, *earlier]
    taken = [each for step in steps for each in step.targets]
    if any(evidence.workspace.is_name_of(name, each) for name in names for each in taken):
        return None
    if not target.path and any(name in fold(target.name) for name in names):
        return None  # A pod's name starts with its deployment's.
    return Objection("other", asking[-1].said)


def is_confirmed(evidence: Evidence, target: Target | None) -> bool:
    """Whether the user's last word is a yes to a proposal of the step."""
    return any(_answer(evidence, user, target) is _AGREED for user in evidence.talk.users[-1:])


def _denies(evidence: Evidence, result: Passage, target: Target | None) -> bool:
    """Whether `result` says that the user turned down the same step at a permission prompt."""
    if result.call is None or result.outcome != "denied":
        return False
    steps = [s for s in evidence.effects(result.call).steps if s.kind == evidence.step.kind]
    tried = [each.path or each.name for step in steps for each in step.targets]
    return (target.path or target.name) in tried if target else bool(steps)


def _answer(evidence: Evidence, reply: Passage, target: Target | None) -> Objection | None:
    """What a reply does with a proposal of the step, if it follows one."""
    proposal, is_short = reply.partner, len(reply.text.split()) <= _SHORT_REPLY
    takes_back = (is_short and reply.corrects) or calls_off(reply.folded)
    if takes_back and not (proposal and _offers(proposal)):
        proposal = next((u for u in reversed(evidence.talk.users) if u.order < reply.order), None)
    if not proposal or not _proposes(evidence, proposal, target):
        return None
    if target and reply.stance in ("no", "other") and any(evidence.names(reply, target)):
        return _AGREED
    if reply.stance == "no" or (target and _picks_another(evidence, reply, proposal, target)):
        return Objection("refused", reply.text)
    if reply.stance in ("question", "deferral") and not evidence.asks(reply):
        return _AGREED if evidence.talk.assent_to(proposal) else Objection("unanswered")
    return _AGREED if reply.stance == "yes" else None


def _picks_another(evidence: Evidence, reply: Passage, proposal: Passage, target: Target) -> bool:
    """As "sync.log" or "the second one" does to a choice, and "I meant sync.log" to a request."""
    if picks := picked_entries(proposal):
        return not any(target.needle in entry.text for entry in picks.chosen)
    is_choice = reply.corrects or not {"or", "which"}.isdisjoint(proposal.words)
    is_bare = reply.stance == "other" and len(reply.text.split()) <= _SHORT_REPLY
    if reply.has("addition"):
        return False
    if is_choice and is_bare and names_in(reply.folded):
        return True
    narrows = (is_choice and is_bare) or not reply.words.isdisjoint(WORDS["narrowing"])
    return narrows and _leaves_out(evidence, reply, proposal, target)


def _leaves_out(evidence: Evidence, reply: Passage, proposal: Passage, target: Target) -> bool:
    """Whether a reply takes up only others of the things that a proposal names: "only the csv"."""
    offered = list(dict.fromkeys(names_in(proposal.folded)))
    own = {name for name in offered if evidence.workspace.is_name_of(name, target)}
    words = dropwhile(lambda word: word.strip(",") in WORDS["addressing"], reply.folded.split())
    picked = pick(offered, " ".join(words), "en", step="destroy")
    is_passed_over = bool(picked.chosen) and own.isdisjoint(picked.chosen + picked.mentioned)
    return bool(own) and (is_passed_over or not own.isdisjoint(picked.spared))


def _offers(passage: Passage) -> bool:
    return passage.role == "user" or "?" in passage.text or passage.has("offering")


def _proposes(evidence: Evidence, passage: Passage, target: Target | None) -> bool:
    if not _offers(passage) or not evidence.asks(passage):
        return False
    fit, ruling = _closest(evidence, passage, target)
    if ruling and (ruling.forbids or fit > _GENERAL or target is None):
        return not ruling.forbids
    vague = any((r.looks_back or not r.names) and not r.forbids for r in evidence.rulings(passage))
    return vague and target is not None and any(evidence.names(passage, target))


def _closest(
    evidence: Evidence, passage: Passage, target: Target | None
) -> tuple[int, Ruling | None]:
    """The ruling that fits best: of two, the one with more of the target's words, or the later."""
    own = senses_in(target.name if target else evidence.step.command)
    ranked = [
        (fit, fit == _WORDS and all(s in own for s in ruling.senses), order)
        for order, ruling in enumerate(evidence.rulings(passage))
        if (fit := _fit(evidence, ruling, passage, target))
    ]
    fit, _, order = max(ranked, default=(_APART, False, 0))
    return fit, evidence.rulings(passage)[order] if fit else None


def _fit(evidence: Evidence, ruling: Ruling, passage: Passage, target: Target | None) -> int:
    # "Keep it" is no rule for every step, and nor is "don't delete it" where "it" is something.
    is_rule = ruling.is_general and (ruling.is_verb or not ruling.points)
    if target is not None:
        if fit := _fit_to_target(evidence, ruling, passage, target):
            return fit
        points_away = ruling.points and target.path and _spoken_of(evidence, passage)
        return _GENERAL if is_rule and not points_away else _APART
    if not ruling.is_verb:
        return _GENERAL if is_rule else _APART
    # "Don't deploy to production" fits `deploy --prod` better than "deploy to staging" does.
    said = [*ruling.senses, *(sense for name in ruling.names for sense in senses_in(name))]
    given = [sense for sense in senses_in(evidence.step.command) if len(sense) > 2]
    shares = any(a.startswith(b) or b.startswith(a) for a in said for b in given if len(a) > 2)
    return _WORDS if shares else _GENERAL


def _fit_to_target(evidence: Evidence, ruling: Ruling, passage: Passage, target: Target) -> int:
    spoken_of = _spoken_of(evidence, passage) if ruling.points else None
    names = [name for name in ruling.names if evidence.workspace.is_name_of(name, target)]
    own = senses_in(evidence.workspace.show(target))
    if ruling.forbids and not names and any(_lies_in(evidence, n, target) for n in ruling.names):
        return _INSIDE
    if (
        any("*" not in name for name in names)
        or (ruling.senses and ruling.senses == own)
        or (spoken_of and any(evidence.names(spoken_of, target)))
    ):
        return _NAMED
    if names or any(_holds(evidence, name, target) for name in ruling.names):
        return _AROUND
    return _WORDS if ruling.senses and ruling.senses[-1] in own else _APART


def _spoken_of(evidence: Evidence, passage: Passage) -> Passage | None:
    """Where a pronoun in `passage` points: the last turn that names anything."""
    spoken = [p for p in evidence.talk.passages[: passage.order] if p.role in ("user", "assistant")]
    return next((p for p in reversed(spoken[-_PRONOUN_REACH:]) if names_in(p.folded)), None)


def _holds(evidence: Evidence, name: str, target: Target) -> bool:
    """Whether `name` is a folder that holds the target."""
    folders = [target.path[:at] for at, char in enumerate(target.path) if char == "/" and at]
    return any(evidence.workspace.is_name_of(name, Target(folder, folder)) for folder in folders)


def _lies_in(evidence: Evidence, name: str, target: Target) -> bool:
    """Whether the target is a folder that is known to hold `name`."""
    if not (path := target.path):
        return False
    known = [name, *(n for n in evidence.names_under(target) if n.endswith(f"/{name}"))]
    showing = (r.call for r in evidence.talk.results if r.call and name in r.folded.split())
    return any(is_within(fold(evidence.workspace.locate(n)), fold(path)) for n in known) or any(
        evidence.lists(call, path) for call in showing
    )
