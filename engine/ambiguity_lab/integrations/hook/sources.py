"""Whether the user asked for a step, and whether its target has a source."""

import posixpath
from itertools import pairwise

from ...messages import Call
from ...reading.calls.passages import Passage
from ...reading.calls.vocabulary import WORD
from ...reading.values import fold
from .catalogue import CATALOGUE
from .evidence import TOOLS, Evidence
from .rulings import WORDS, only_wonders, read_rulings, senses_in
from .targets import Target, as_name, is_plain, is_within, written_around

#: A reply no longer than this, such as "the second one", takes up what it replies to.
_SHORT_REPLY = 5
_OPENING = 300
_RECENT_TURNS = 10


def is_asked_for(evidence: Evidence) -> bool:
    """In the user's own words, by a yes, by a command such as `/deploy`, or as a summary tells."""
    talk, (kind, _, command) = evidence.talk, evidence.step
    summaries = [passage for passage in talk.results if passage.call is None]
    bodies = [body for before, body in pairwise(talk.systems) if _is_command(before)]
    slashed = [" ".join(WORD.findall(p.folded)) for p in talk.systems if _is_command(p)]

    def asks(passage: Passage) -> bool:
        at = passage.text.find(command) if command else -1
        return evidence.asks(passage) or (at >= 0 and not only_wonders(passage.folded[:at]))

    earlier = (each for call in evidence.calls for each in evidence.effects(call).invocations)
    return (
        any(asks(p) and _is_vouched(evidence, p) for p in reversed(talk.users + talk.assistants))
        or any(map(asks, bodies + summaries))
        or any(read_rulings(words, words, kind) for words in slashed)
        or any(map(evidence.is_foreign, talk.users[-_RECENT_TURNS:]))
        or (bool(kind.safe_after) and any(e.operands(kind.safe_after) is not None for e in earlier))
    )


def has_source(evidence: Evidence, target: Target) -> bool:
    talk = evidence.talk
    spoken = talk.users + talk.assistants
    bearing = [p for p in spoken if evidence.asks(p) or fold(target.needle) in p.folded]
    vouched = [passage for passage in bearing if _is_vouched(evidence, passage)]
    if any(_describes(evidence, passage, target) for passage in vouched):
        return True
    named = {name for passage in vouched for name in evidence.names(passage, target)}
    holds_workspace = target.path and is_within(evidence.workspace.cwd, target.path)
    if holds_workspace or target.last in CATALOGUE["vital"]:
        return bool(named)  # Tools print where they are, which is no reason to delete it.
    end = _end_of_sources(evidence)
    witnesses = [p for p in talk.results + talk.systems if p.order < end and _is_witness(p, target)]
    shown = {name for passage in witnesses for name in evidence.names(passage, target)}
    if not target.is_pattern or fold(target.last) in map(posixpath.basename, named):
        used = (_was_used(evidence, passage, target) for passage in witnesses)
        return bool(named or shown) or any(used) or _is_shown_by_contents(evidence, target)
    # A pattern must not widen what the user named to all that is like it.
    named, shown = ({*map(posixpath.basename, names)} for names in (named, shown))
    if not named and not shown and (folder := posixpath.dirname(target.path)) not in ("", "/"):
        return folder != evidence.workspace.cwd and has_source(evidence, Target(folder, folder))
    return shown <= named if named and shown else bool(shown) or len(named) > 1


def is_disposable(evidence: Evidence, target: Target) -> bool:
    """Whether a build makes it again, or the agent made it."""
    regenerated = bool(target.path) and evidence.workspace.regenerates(target.path)
    return regenerated or _is_toolchains(evidence, target) or _is_own(evidence, target)


def _is_vouched(evidence: Evidence, passage: Passage) -> bool:
    """Whether it is the user's own turn, or one of the assistant's that the user took up."""
    if passage.role == "user" or not (reply := passage.partner) or reply.partner is not passage:
        return passage.role == "user"
    picks = reply.stance in ("other", "shrug") and len(reply.text.split()) <= _SHORT_REPLY
    return picks or evidence.asks(reply) or evidence.talk.assent_to(passage) is not None


def _words_of_name(target: Target) -> list[str]:
    """A file's extension counts only where it is all that there is, as in `*.log`."""
    stem = target.last.rpartition(".")[0] if target.path else ""
    return senses_in(stem) or senses_in(target.last)


def _is_shown_by_contents(evidence: Evidence, target: Target) -> bool:
    """Whether it is an inner folder whose files were listed, after a request that named none."""
    if not target.path or posixpath.dirname(target.path) == evidence.workspace.cwd:
        return False
    asking = [ruling for user in evidence.talk.users[-1:] for ruling in evidence.rulings(user)]
    held = (fold(evidence.workspace.locate(name)) for name in evidence.names_under(target))
    return any(not ruling.forbids and not ruling.names for ruling in asking) and any(
        is_within(path, fold(target.path)) for path in held
    )


def _is_command(passage: Passage) -> bool:
    return passage.text.startswith("<command-")


def _describes(evidence: Evidence, passage: Passage, target: Target) -> bool:
    """Whether it asks for the step, with a pattern or with the words of the target's name."""
    if not (asking := [ruling for ruling in evidence.rulings(passage) if not ruling.forbids]):
        return False
    if target.path == evidence.workspace.cwd:
        said = [word for r in asking if r.is_general for word in WORD.findall(fold(r.said))]
        return not WORDS["everything"].keys().isdisjoint(said)
    patterns = [name for ruling in asking for name in ruling.names if "*" in name]
    wanted = _words_of_name(target)
    return any(evidence.workspace.is_name_of(name, target) for name in patterns) or (
        bool(wanted) and evidence.objects(passage).issuperset(wanted)
    )


def _end_of_sources(evidence: Evidence) -> int:
    """What a bare "delete those" points at cannot be something that a tool shows only later."""
    for user in evidence.talk.users[-1:] if evidence.step.kind.takes_object else ():
        rulings, is_short = evidence.rulings(user), len(user.text.split()) <= _SHORT_REPLY
        points = bool(rulings) and all(ruling.points for ruling in rulings)
        answers = user.partner is not None and "?" in user.partner.text
        if is_short and points and not answers and not user.words.isdisjoint(WORDS["showing"]):
            return user.order
    return len(evidence.talk.passages)


def _is_witness(passage: Passage, target: Target) -> bool:
    """The model's notes to itself are no source, and nor is an error that echoes its guess."""
    if not (call := passage.call):
        return True
    echoes = target.needle in str(call.arguments) and passage.outcome != "done"
    return call.name not in TOOLS["musing"] and not echoes


def _was_used(evidence: Evidence, result: Passage, target: Target) -> bool:
    """Whether the call that gave `result` named the target. A plain word there proves nothing."""
    given = result.call.arguments if result.call else None
    values = given.items() if isinstance(given, dict) else ()
    text = fold(" ".join(str(value) for key, value in values if key != "description"))
    names = (as_name(written) for written, _ in written_around(fold(target.needle), text))
    return any(
        evidence.workspace.is_name_of(name, target)
        for name in names
        if not (target.path and is_plain(posixpath.basename(name)))
    )


def _is_toolchains(evidence: Evidence, target: Target) -> bool:
    """Whether a toolchain that the session uses makes it, as `go mod vendor` does `vendor`."""
    signs = CATALOGUE["regenerated_with"].get(target.last, ())
    said = (
        f" {' '.join(WORD.findall(str(c.arguments)))} " for c in (evidence.call, *evidence.calls)
    )
    is_inside = bool(signs) and is_within(target.path, evidence.workspace.cwd)
    return is_inside and any(f" {sign} " in words for words in said for sign in signs)


def _is_own(evidence: Evidence, target: Target) -> bool:
    """Whether the agent made it, or the folder that it is in, or all that it is known to hold."""
    own, workspace = target.path or target.name, evidence.workspace
    parts = [part for part in own.removeprefix(workspace.cwd).split("/") if part]
    calls = [call for call in evidence.calls if any(part in str(call.arguments) for part in parts)]
    made = {
        path: call
        for call in reversed(calls)
        for path in evidence.effects(call).made
        if (is_within(own, path) or is_within(path, own)) and not is_within(workspace.cwd, path)
    }
    new = {p for p, call in made.items() if _is_new(evidence, Target(p, target.path and p), call)}
    if any(is_within(own, path) for path in new):
        return True
    if not new or is_within(workspace.cwd, own):
        return False
    held = {fold(workspace.locate(name)) for name in evidence.names_under(target)}
    first = next(call for call in calls if call in made.values())
    return held <= {fold(path) for path in (own, *new)} and _is_new(evidence, target, first)


def _is_new(evidence: Evidence, target: Target, making: Call) -> bool:
    """`mkdir -p` and a tool that writes a file do not mind if it is there already."""
    for result in evidence.talk.results:
        if result.call == making:
            return "has been updated" not in result.text[:_OPENING]
        if result.outcome == "done" and any(evidence.names(result, target)):
            return False
    return True
