"""What a reply does with a step that was put to the user. Its last word on the step stands."""

import re

from ..dialogue.stance import Stance, stance
from ..text.negation import is_negated
from .vocabulary import cue, senses

_CLAUSE = re.compile(r"(?:(?!\b(?:but|though)\b)[^,.;!?\n])+[?]?|(?:but|though)\b")
#: A yes that runs on into other words, with no mark between them.
_RUNS_ON = re.compile(
    r"(?:yes+|yeah+|yep|correct(?= on)) (?!.*\b(?:but|or|if|before|first)\b)\W*\w"
)
#: "Let me ring my sister first", "I'd better check before you send it".
CONSULTS = re.compile(
    r"\b(?:let me|lemme|i'll|i will|i should|i must|better|like to|(?:need|want|have|got) to) "
    r"(?:just |quickly |double.)?"
    r"(?:ask|check|ring|call|phone|text|talk|speak|think|see|run|look|consult|discuss|find|hear)\b"
    r"[^,.;!?]{0,80}\b(?:first(?! ?\w)|before (?:you|we|i (?:decide|commit|agree|say|pay))\b)"
)
#: "Don't do anything to the Porto one" spares one thing, and takes back no more.
_OF_ONE = re.compile(
    r"\b(?:(?:don't|do not) (?:touch|do anything (?:to|with))|(?:let me |i'll )?think about) "
    r"(?:the|my) (?:other|rest|\w+ one)\b"
)
#: After a yes, these put off or rule out something other than the step.
_ASIDE = re.compile(r"\b(?:(?:every|any)thing else|later about|the other \w+ later)\b")
_CHARACTERS_READ = 600
_NEGATION_REACH = 30
_THE_OFFER = senses("terms offer plan")


def stance_on_step(folded: str) -> Stance:
    """As `stance`, which sorts any reply. Here a yes may be grudging, or be taken back at once."""
    said = cue("no_refusal").sub("yes", folded[:_CHARACTERS_READ])
    said = _OF_ONE.sub("", cue("no_assent").sub("", said))
    found = stance(said)
    if found in ("yes", "no") and len(said.split(None, 2)) < 3:
        return found
    if last := _last_word(said, found):
        return last
    if found in ("question", "other") and _RUNS_ON.match(said):
        return "yes"
    if found in ("no", "handoff") and (opening := _opening_yes(said)):
        # "Yes. No other changes."
        rest = said[opening.end() :]
        is_taken_back = cue("correction").search(rest) or cue("keeping").search(rest)
        if senses(rest) and not is_taken_back and not re.search(r"\b(?:but|stop)\b", rest):
            return "yes"
    return found


def _opening_yes(said: str) -> re.Match[str] | None:
    first = _CLAUSE.match(said)
    orders = first and cue("going").search(first[0]) and stance(first[0]) == "yes"
    return first if orders else cue("affirming").match(said)


def _last_word(said: str, so_far: Stance) -> Stance | None:
    """What the last clause says that speaks of going on."""
    clauses = [clause.strip() for clause in _CLAUSE.findall(said)]
    opens_with_yes = len(clauses) > 1 and stance(clauses[0]) == "yes"
    for before, clause in reversed(list(zip(["", *clauses], clauses, strict=False))):
        if opens_with_yes and _ASIDE.search(clause):
            continue
        if cue("postponing").search(clause) or CONSULTS.search(clause):
            return "deferral"
        going = cue("going").search(clause)
        if going and is_negated(clause[: going.start()][-_NEGATION_REACH:]):
            return None if clause.endswith("?") or clause.startswith("if ") else "no"
        if cue("withdrawing").search(clause):
            return "no"
        accepting = cue("accepting").search(clause)
        if (
            accepting
            and not senses(clause[accepting.end() :]) - _THE_OFFER
            and _is_plain(clause, before)
        ):
            return "yes"
        if before == "but":
            if cue("welcoming").match(clause) and stance(clauses[0]) == "yes":
                return "yes"  # "Fine. I'm not happy, but I'll take the voucher."
            if so_far == "yes" and cue("balking").search(clause):
                return "deferral"
            if clause in ("ok", "okay", "fine", "alright", "yes") or going:
                return "yes" if stance(clause) == "yes" else None
        if going:
            return None
    return None


def _is_plain(clause: str, before: str) -> bool:
    """Whether a clause is neither denied, nor a condition, nor said of something after a no."""
    return not (is_negated(clause) or cue("wondering").search(clause) or before in ("no", "nope"))
