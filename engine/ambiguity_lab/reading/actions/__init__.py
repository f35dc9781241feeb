"""The host's own actions: what triggers each, and what it needs before it can run.

The matching code loads on first use, so that a caller with no actions never pays for it.
"""

from collections.abc import Collection, Sequence

from ...messages import Turn
from ...spec import LIMITS
from ..catalogue import RULES
from ..dialogue.history import recent
from ..findings import Finding, Reading
from .declared import LONGEST_REPLY, Action, Parameter

__all__ = [
    "Action",
    "Parameter",
    "accept_answer",
    "apply_actions",
    "continues_action",
    "stated_values",
    "take_values",
]


def apply_actions(
    actions: Sequence[Action],
    reading: Reading,
    turns: Sequence[Turn],
    disabled: Collection[str] = (),
) -> Reading:
    """`reading`, with the findings of the actions that its request triggers."""
    text = reading.request
    if turns and len(text) <= LONGEST_REPLY:  # It may answer or approve what the turns name.
        most = LIMITS["turn_characters_read"]
        text = " ".join([text, *(turn.text[:most] for turn in recent(turns))])
    text = text.lower()
    named = [a for a in actions if a.rule_id not in disabled and a.may_be_in(text)]
    if not named:
        return reading
    from .apply import apply

    return apply(named, reading, turns)


def accept_answer(
    actions: Sequence[Action], rule_id: str, answer: str, *, asked: bool = True
) -> str | None:
    """The value that `answer` gives a gap of an action's rule: "" for none, None if not ours.

    Unless the gap was `asked` about, the value must speak for itself: "$20", not a bare "20".
    Free text is not ours to judge either.
    """
    for action in actions:
        for parameter in action.parameters:
            if rule_id == action.gap_id(parameter):
                from .values import read_answer

                return read_answer(action, parameter, answer, asked=asked)
    return None


def continues_action(actions: Sequence[Action], reply: str, turns: Sequence[Turn]) -> bool:
    """Whether `reply` only gives values to an action that `turns` have asked for."""
    if not actions:
        return False
    from .replies import only_gives_values

    return any(only_gives_values(action, reply, turns) for action in actions)


def take_values(actions: Sequence[Action], reading: Reading, reply: str) -> Reading:
    """`reading`, with each value that `reply` plainly states, be it missing or a correction."""
    stated = stated_values(actions, reading.findings, reply)
    accepted = RULES["answer.accepted"]
    findings = [
        f._replace(rule=accepted, value=stated[f.name], source="answer", question="", options=())
        if stated.get(f.name, f.value) != f.value
        else f
        for f in reading.findings
    ]
    return reading._replace(findings=findings)


def stated_values(
    actions: Sequence[Action], findings: Sequence[Finding], reply: str
) -> dict[str, str]:
    """What `reply` plainly states for the parameters of the actions among `findings`, by name."""
    fired = {finding.rule.id for finding in findings}
    values = {
        parameter.name: accept_answer([action], action.gap_id(parameter), reply, asked=False)
        for action in actions
        if action.rule_id in fired
        for parameter in action.parameters
    }
    return {name: value for name, value in values.items() if value}
