"""Every rule's example sentences, from `data/rules/`."""

import pytest

from ambiguity_lab import Rules
from ambiguity_lab.reading.catalogue import RULES, entries
from engine_helpers import derived, fired


def examples(key):
    return [(rule["id"], example) for rule in entries() for example in rule[key]]


def read(rule_id, example, disabled=()):
    *before, text = [example] if isinstance(example, str) else example
    base = "reference" if rule_id.startswith("reference.") else "standard"
    return derived(text, *before, rules=Rules(base=base, disabled=disabled))


@pytest.mark.parametrize(("rule_id", "example"), examples("fires"))
def test_a_rule_fires_on_its_examples(rule_id, example):
    assert rule_id in fired(read(rule_id, example))


@pytest.mark.parametrize(("rule_id", "example"), examples("quiet"))
def test_a_rule_keeps_quiet_on_its_counterexamples(rule_id, example):
    assert rule_id not in fired(read(rule_id, example))


@pytest.mark.parametrize(
    ("rule_id", "example"), [pair for pair in examples("fires") if RULES[pair[0]].gaps]
)
def test_a_gap_that_is_switched_off_leaves_no_finding(rule_id, example):
    assert rule_id not in fired(read(rule_id, example, disabled=[rule_id]))


def test_every_rule_has_examples_both_ways():
    lacking = [rule["id"] for rule in entries() if not (rule["fires"] and rule["quiet"])]
    assert lacking == ["material.attached"]  # It needs a file: see the tests of attachments.
