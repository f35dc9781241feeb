"""A value that has a source, but is not the one that the user and the assistant settled on."""

from .arguments import Argument
from .case import Case, Problem
from .passages import Mention, Passage
from .polarity import is_denied
from .proposals import asks_for_a_yes
from .rivals import rivals
from .targets import is_described
from .vocabulary import sense, senses_of

_FEE = sense("fee")
_TURNS_BACK = 30


def check_plan(case: Case, argument: Argument) -> Problem | None:
    if case.step.stakes == "harmless" or not case.talk.users:
        return None
    plan = case.talk.users[-1].partner
    if plan and (not case.is_agreed(plan) or case.mentions(argument, plan)):
        plan = None
    if argument.kind == "sum":
        key, meant = "off_plan", plan and _offered(case, argument, plan)
    elif argument.kind != "identifier" or not case.is_target(argument) or case.last_said(argument):
        return None
    elif meant := plan and _asked_about(case, argument, plan):
        key = "off_plan"
    else:
        key, meant = "other_record", _spoken_of(case, argument, plan)
    if not meant:
        return None
    said = meant.text
    return Problem(key, argument.field, argument.value, meant, said, argument.text, (said,))


def _offered(case: Case, argument: Argument, plan: Passage) -> Mention | None:
    """The user asked for one sum, and settled for the assistant's offer of another."""
    said = case.last_said(argument)
    if not said or said.passage.order > plan.order or len(argument.field.keys) > 1:
        return None
    for rival in rivals(case, argument, plan):
        is_fee = _FEE in senses_of([*rival.words_before(3), *rival.words_after(2)])
        if rival.sentence.has("granting") and not is_fee:
            return rival
    return None


def _asked_about(case: Case, argument: Argument, plan: Passage) -> Mention | None:
    """The question that got the yes names other records."""
    if any(map(case.talk.users[-1].has, ("addition", "universal", "selector"))):
        return None
    asked = [s for s in asks_for_a_yes(plan) if not s.has("addition") and "still" not in s.folded]
    named = (rival for rival in rivals(case, argument, plan) if any(map(rival.overlaps, asked)))
    return next((rival for rival in named if not is_denied(rival)), None)


def _spoken_of(case: Case, argument: Argument, plan: Passage | None) -> Mention | None:
    """Nobody has named or described this record, and the talk is of another."""
    is_from_a_result = case.supports[argument].source == "tool"
    if not is_from_a_result or any(case.mentions(argument, turn) for turn in case.talk.spoken):
        return None
    users = case.talk.users[-_TURNS_BACK:]
    turns = [*users, *filter(None, [plan])]
    if any(turn.has("unnamed") for turn in turns) or is_described(case, argument):
        return None
    named = (rival for turn in reversed(turns) for rival in rivals(case, argument, turn))
    return next((r for r in named if r.folded not in case.spent and not is_denied(r)), None)
