"""Add the findings of the host's actions to a reading, in place of the gaps that they cover."""

from collections.abc import Iterator, Sequence

from ...conversation import Turn
from ...spec import GAP_KINDS
from ..catalogue import Rule
from ..findings import Finding, Reading
from .declared import Action, Parameter
from .recall import Recalled, open_turns, recall_argument, recall_target
from .triggers import Span, blank, find_trigger
from .values import Value, find_values

_MOST_OPTIONS = 6
#: The built-in gaps that a declaration speaks for: any, one with parameters, one with an object.
_TASK_GAPS = {"no_task"}
_ARGUMENT_GAPS = {"missing_argument", "no_revision_goal", "unsettled_word"}
_OBJECT_GAPS = {"no_object", "unresolved_reference", "vague_scope"}


def apply(actions: Sequence[Action], reading: Reading, turns: Sequence[Turn]) -> Reading:
    """`reading`, with the findings of each of `actions` that its request asks for."""
    request = reading.request
    material = [(f.start, f.end) for f in reading.findings if f.rule.kind == "material"]
    asked = [(span, a) for a in actions if (span := find_trigger(a, request, material))]
    if not asked:
        return reading
    asked.sort(key=lambda pair: pair[0])
    triggers = [span for span, _ in asked]
    others = [
        (f.start, f.end)
        for f in reading.findings
        if f.rule.kind == "task" and not any(_same_task(f, span, request) for span in triggers)
    ]
    kept = reading.findings
    added: list[Finding] = []
    for span, action in asked:
        stretch = _stretch(span, [*others, *triggers], reading)
        kept = [f for f in kept if not _is_replaced(f, action, stretch)]
        added += _findings(action, span, stretch, reading, turns)
    # What the action cannot settle, such as a cut-off message, is asked about first.
    gaps = [finding for finding in kept if finding.question]
    rest = [finding for finding in kept if not finding.question]
    return reading._replace(findings=gaps + added + rest, textual=reading.textual and bool(others))


def _same_task(task: Finding, trigger: Span, request: str) -> bool:
    """Whether a built-in task is the trigger, or only leads up to it: "issue a refund"."""
    between = request[min(task.end, trigger[1]) : max(task.start, trigger[0])]
    words = between.lower().split()
    return (
        len(words) <= 3 and not {"and", "then"} & set(words) and not set(between) & set(".,;、。")
    )


def _stretch(trigger: Span, tasks: list[Span], reading: Reading) -> Span:
    """The part of the request that belongs to a trigger. In Japanese the verb comes last."""
    earlier = [end for _, end in tasks if end <= trigger[0]]
    later = [start for start, _ in tasks if start >= trigger[1]]
    if reading.language == "ja":
        return max(earlier, default=0), trigger[1] if later else len(reading.request)
    return trigger[0] if earlier else 0, min(later, default=len(reading.request))


def _is_replaced(finding: Finding, action: Action, stretch: Span) -> bool:
    kinds = {kind.id for kind in finding.rule.gaps}
    if finding.question and "no_task" in kinds:
        return True
    if not stretch[0] <= finding.start < stretch[1]:
        return False
    if not finding.question:
        return finding.rule.kind == "task"
    covered = _TASK_GAPS | (_ARGUMENT_GAPS if action.parameters else set())
    return kinds <= covered | (_OBJECT_GAPS if action.target else set())


def _findings(
    action: Action, trigger: Span, stretch: Span, reading: Reading, turns: Sequence[Turn]
) -> Iterator[Finding]:
    request = reading.request
    at_trigger = (*trigger, request[trigger[0] : trigger[1]])
    rule = Rule(action.rule_id, "task", f"The host declares the action “{action.name}”.", "task")
    yield Finding(rule, *at_trigger, "target_task", action.name)

    own = blank(request, [(0, stretch[0]), (stretch[1], len(request))])
    earlier = open_turns(action, request, turns) if turns else []
    target = ""
    found = {}
    for parameter in sorted(action.parameters, key=lambda p: p is not action.target):
        values = find_values(parameter, own) or (own != request and find_values(parameter, request))
        if values:
            values = _nearest(values, trigger)
            place = (values[0].start, values[0].end, request[values[0].start : values[0].end])
            known = Recalled(tuple(value.text for value in values), certain=len(values) == 1)
        elif parameter is action.target:
            place, known = at_trigger, recall_target(parameter, earlier)
        else:
            place, known = at_trigger, recall_argument(action, parameter, target, earlier)
        if known.certain:
            source = "instruction" if values else "conversation"
            rule = _value_rule(action, parameter)
            found[parameter.name] = Finding(rule, *place, parameter.name, known.values[0], source)
            target = known.values[0] if parameter is action.target else target
        else:
            found[parameter.name] = Finding(
                _gap_rule(action, parameter),
                *place,
                parameter.name,
                question=parameter.ask(reading.language),
                options=known.values[:_MOST_OPTIONS] or tuple(parameter.choices),
            )
    yield from (found[parameter.name] for parameter in action.parameters)


def _nearest(values: list[Value], trigger: Span) -> list[Value]:
    """The values after the trigger, if any: "I paid $50, so refund $20" asks for $20."""
    return [value for value in values if value.start >= trigger[0]] or values


def _value_rule(action: Action, parameter: Parameter) -> Rule:
    kind = "object" if parameter is action.target else "constraint"
    message = f"The {parameter.name} that “{action.name}” needs."
    return Rule(action.value_id(parameter), kind, message, kind)


def _gap_rule(action: Action, parameter: Parameter) -> Rule:
    kind = GAP_KINDS["no_object" if parameter is action.target else "missing_argument"]
    message = f"“{action.name}” needs one {parameter.name}, and the request does not settle it."
    return Rule(action.gap_id(parameter), "gap", message, "hard_rule", (kind,))
