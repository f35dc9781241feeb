"""Observe some rules and enforce the rest.

The request is read twice: by the enforced rules alone, for the decision, and by all of them, for
the record. Filtering one reading would not do, since a rule that fires can stand in another's way.
"""

from collections.abc import Collection
from dataclasses import replace
from fnmatch import fnmatchcase

from ..errors import InputError
from ..reading.calls.settings import RULE_IDS as CALL_RULES
from ..reading.catalogue import RULES
from ..reading.rules import Rules
from ..resolution.analysis import Analysis
from ..resolution.analyze import Request, examine


def matching(key: str, patterns: Collection[str], rules: Rules) -> frozenset[str]:
    """The rules that can stop a request, among those that the ids or `*` patterns name."""
    if not patterns:
        return frozenset()
    known = {*RULES, *CALL_RULES}
    stopping = {rule.id for rule in RULES.values() if rule.gaps or rule.kind == "gap"} | CALL_RULES
    for action in rules.actions:
        known.update(action.rule_ids)
        stopping.update((action.rule_id, *map(action.gap_id, action.parameters)))
    named: set[str] = set()
    for pattern in patterns:
        if not (found := [rule for rule in known if fnmatchcase(rule, pattern)]):
            raise InputError(f"{key}: no rule has the id {pattern!r:.60}")
        named.update(found)
    return frozenset(named & stopping)


def only_observed(observed: Collection[str], enforced: Collection[str], rules: Rules) -> set[str]:
    """What `observed_rules` names, less the exceptions in `enforced_rules`."""
    watched = set(matching("observed_rules", observed, rules))
    kept = set(matching("enforced_rules", enforced, rules))
    for action in rules.actions:
        gaps = set(map(action.gap_id, action.parameters))
        if action.rule_id in watched:
            watched |= gaps
        if action.rule_id in kept:
            kept |= gaps
        elif gaps & kept:  # A gap is found only while its action is read.
            kept.add(action.rule_id)
    return watched - kept - set(rules.disabled)


def open_rules(analysis: Analysis) -> tuple[str, ...]:
    """The ids of the rules that left a gap open."""
    return tuple({finding.rule.id: None for finding in analysis.findings if finding.question})


def examine_enforced(request: Request, enforced: Rules, full: Analysis) -> Analysis:
    """The analysis by the `enforced` rules, given the `full` one by all of them."""
    analysis = examine(request._replace(rules=enforced))
    if not analysis.may_proceed:
        return analysis
    # An action's question replaces the built-in ones. While it is only observed, they still apply.
    fired = open_rules(full)
    silenced = {a.rule_id for a in enforced.actions if any(r in fired for r in a.rule_ids)}
    if not silenced - set(enforced.disabled):
        return analysis
    built_in = examine(
        request._replace(rules=replace(enforced, disabled={*enforced.disabled, *silenced}))
    )
    return analysis if built_in.may_proceed else built_in
