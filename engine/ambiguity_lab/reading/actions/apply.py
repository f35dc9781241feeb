"""Add the findings of the host's actions to a reading, in place of the gaps that they cover."""

from collections.abc import Iterator, Sequence

from ...messages import Turn
from ...spec import GAP_KINDS
from ..findings import Finding, Reading
from ..rule import Rule
from .declared import Action, Parameter
from .recall import Recalled, Run, current_run, recall_argument, recall_target
from .replies import only_gives_values
from .triggers import Span, blank, find_trigger
from .values import are_all_meant, meant_values

_MOST_OPTIONS = 6
_LEAD_UP_WORDS = 3
#: The built-in gaps that an action speaks for if it has parameters, and if it has an object.
_ARGUMENT_GAPS = {"missing_argument", "no_revision_goal", "unsettled_word"}
_OBJECT_GAPS = {"no_object", "unresolved_reference", "vague_scope"}


def apply(actions: Sequence[Action], reading: Reading, turns: Sequence[Turn]) -> Reading:
    """`reading`, with the findings of each of `actions` that its request asks for or approves."""
    request = reading.request
    replying = turns and turns[-1].role == "assistant"
    if replying and any(only_gives_values(action, request, turns) for action in actions):
        return reading._replace(findings=[], is_answer=True)
    approves = any(finding.rule.id == "approval.open" for finding in reading.findings)
    if approves and replying:
        offered = [a for a in actions if find_trigger(a, turns[-1].text, offer=True)]
        asked = [((0, len(request)), action) for action in offered]
    else:
        material = [(f.start, f.end) for f in reading.findings if f.rule.kind == "material"]
        found = [(span, a) for a in actions if (span := find_trigger(a, request, material))]
        asked = sorted(found, key=lambda pair: pair[0])
    if not asked:
        return reading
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
        run = current_run(action, request, turns, approves)
        added += _findings(action, span, stretch, reading, run)
    # What the action cannot settle, such as a cut-off message, is asked about first.
    gaps = [finding for finding in kept if finding.question]
    rest = [finding for finding in kept if not finding.question]
    return reading._replace(findings=gaps + added + rest, textual=reading.textual and bool(others))


def _same_task(task: Finding, trigger: Span, request: str) -> bool:
    """Whether a built-in task is the trigger, or only leads up to it: "issue a refund"."""
    between = request[min(task.end, trigger[1]) : max(task.start, trigger[0])][:200]
    words = between.lower().split()
    is_apart = {"and", "then"} & set(words) or set(between) & set(".,;、。")
    return len(words) <= _LEAD_UP_WORDS and not is_apart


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
        # In "cancel my order and refund it", one question about the order settles both.
        is_target = action.target is not None and action.target.name in finding.text.lower().split()
        return is_target and bool(finding.question) and kinds <= _OBJECT_GAPS
    if finding.question:
        covered = _ARGUMENT_GAPS if action.parameters else set()
        return kinds <= (covered | _OBJECT_GAPS if action.target else covered)
    if action.target and finding.name in ("target_object", "referent"):
        return True
    return finding.rule.kind == "task" or any(finding.name == p.name for p in action.parameters)


def _findings(
    action: Action, trigger: Span, stretch: Span, reading: Reading, run: Run
) -> Iterator[Finding]:
    request = reading.request

    def finding(rule: Rule, span: Span, name: str) -> Finding:
        return Finding(rule, *span, request[span[0] : span[1]], name)

    rule = Rule(action.rule_id, "task", f"The host declares the action “{action.name}”.", "task")
    yield finding(rule, trigger, "target_task")._replace(value=action.name)

    own = blank(request, [(0, stretch[0]), (stretch[1], len(request))])
    target = ""
    found = {}
    for parameter in sorted(action.parameters, key=lambda p: p is not action.target):
        values = meant_values(action, parameter, own)
        if not values and own != request:
            values = meant_values(action, parameter, request)
        span, source = trigger, "conversation"
        if values:
            # Those after the trigger, if any: "I paid $50, so refund $20" asks for $20.
            values = [value for value in values if value.start >= trigger[0]] or values
            span, source = (values[0].start, values[0].end), "instruction"
            texts = tuple(value.text for value in values)
            if parameter is action.target and are_all_meant(values, request):
                texts, span = (" and ".join(texts),), (values[0].start, values[-1].end)
            known = Recalled(texts, certain=len(texts) == 1)
        elif parameter is action.target:
            known = recall_target(parameter, run.turns)
        else:
            known = recall_argument(action, parameter, target, run)
        if known.certain:
            filled = finding(_value_rule(action, parameter), span, parameter.name)
            found[parameter] = filled._replace(value=known.values[0], source=source)
            target = known.values[0] if parameter is action.target else target
        elif not parameter.looked_up:
            gap = finding(_gap_rule(action, parameter), span, parameter.name)
            options = known.values[:_MOST_OPTIONS] or tuple(parameter.choices)
            found[parameter] = gap._replace(
                question=parameter.ask(reading.language), options=options
            )
    yield from (found[parameter] for parameter in action.parameters if parameter in found)


def _value_rule(action: Action, parameter: Parameter) -> Rule:
    kind = "object" if parameter is action.target else "constraint"
    message = f"The {parameter.name} that “{action.name}” needs."
    return Rule(action.value_id(parameter), kind, message, kind)


def _gap_rule(action: Action, parameter: Parameter) -> Rule:
    kind = GAP_KINDS["no_object" if parameter is action.target else "missing_argument"]
    message = f"“{action.name}” needs one {parameter.name}, and the request does not settle it."
    return Rule(action.gap_id(parameter), "gap", message, "hard_rule", (kind,))
