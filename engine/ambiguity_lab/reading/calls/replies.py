"""What a reply does with a step that was put to the user. Its last word on the step stands."""

import re

from ..dialogue.stance import Stance, stance
from ..text.negation import is_negated
from .phrases import Phrases
from .vocabulary import cue, senses

_CHARACTERS_READ = 600
_NEGATION_REACH = 30
_THE_OFFER = senses("terms offer plan")


def stance_on_step(folded: str) -> Stance:
    """As `stance`, which sorts any reply. Here a yes may be grudging, or be taken back at once."""
    said = cue("no_refusal").sub("yes", folded[:_CHARACTERS_READ])
    said = Phrases.ironic_yes.sub("", Phrases.of_one.sub("", cue("no_assent").sub("", said)))
    found = stance(said)
    if found in ("yes", "no") and len(said.split(None, 2)) < 3:
        return found
    if last := _last_word(said, found):
        return last
    if found in ("question", "other") and Phrases.runs_on.match(said):
        return "yes"
    if found in ("no", "handoff") and (opening := _opening_yes(said)):
        # "Yes. No other changes."
        rest = said[opening.end() :]
        is_taken_back = cue("correction").search(rest) or cue("keeping").search(rest)
        if senses(rest) and not is_taken_back and not re.search(r"\b(?:but|stop)\b", rest):
            return "yes"
    return found


def has_a_yes(folded: str) -> bool:
    """Whether some clause is a yes, whatever the others take back."""
    return any(
        stance(clause) == "yes" for clause in Phrases.clause.findall(folded[:_CHARACTERS_READ])
    )


def _opening_yes(said: str) -> re.Match[str] | None:
    first = Phrases.clause.match(said)
    orders = first and cue("going").search(first[0]) and stance(first[0]) == "yes"
    return first if orders else cue("affirming").match(said)


def _last_word(said: str, so_far: Stance) -> Stance | None:
    """What the last clause says that speaks of going on."""
    clauses = [clause.strip() for clause in Phrases.clause.findall(said)]
    opens_with_yes = len(clauses) > 1 and stance(clauses[0]) == "yes"
    for before, clause in reversed(list(zip(["", *clauses], clauses, strict=False))):
        if opens_with_yes and Phrases.about_the_rest.search(clause):
            continue
        if cue("postponing").search(clause) or Phrases.consults.search(clause):
            return "deferral"
        going = cue("going").search(clause)
        if going and is_negated(clause[: going.start()][-_NEGATION_REACH:]):
            return None if clause.endswith("?") or clause.startswith("if ") else "no"
        if any(
            way.search(clause)
            for way in (cue("withdrawing"), Phrases.holds_back, Phrases.does_without)
        ):
            return "no"
        if _accepts(clause, is_last=clause == clauses[-1]) and _is_plain(clause, before):
            return "yes"
        if before == "but":
            is_glad = cue("welcoming").match(clause) and stance(clauses[0]) == "yes"
            if is_glad or Phrases.do_it.match(clause):
                return "yes"  # "Fine. I'm not happy, but I'll take the voucher."
            if so_far == "yes" and cue("balking").search(clause):
                return "deferral"
            if clause in ("ok", "okay", "fine", "alright", "yes") or going:
                return "yes" if stance(clause) == "yes" else None
        if going:
            return None
    return None


def _accepts(clause: str, *, is_last: bool) -> bool:
    accepting = cue("accepting").search(clause)
    if accepting and not senses(clause[accepting.end() :]) - _THE_OFFER:
        return True
    return is_last and bool(Phrases.assents.search(clause))


def _is_plain(clause: str, before: str) -> bool:
    """Whether a clause is neither denied, nor a condition, nor said of something after a no."""
    if re.search(r"\b(?:before|until) (?:i|we) ", clause):
        return False
    return not (is_negated(clause) or cue("wondering").search(clause) or before in ("no", "nope"))
