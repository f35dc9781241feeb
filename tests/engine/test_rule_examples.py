"""Every rule's examples, from `data/rules/`."""

import pytest

from ambiguity_lab import Rules
from ambiguity_lab.reading.catalogue import DETECTORS, entries
from engine_helpers import derived, fired

ENTRIES = {name: entry for _, name, entry in entries()}


def examples(key):
    return [(name, example) for name, entry in ENTRIES.items() for example in entry.get(key, ())]


def read(name, example, disabled=()):
    *before, text = example.split(" → ")
    base = "reference" if name.startswith("reference_") else "standard"
    return derived(text, *before, rules=Rules(base=base, disabled=disabled))


def findings_of(name, analysis):
    return [finding for finding in analysis.findings if finding.rule.id == ENTRIES[name]["id"]]


@pytest.mark.parametrize(("name", "example"), examples("asks"))
def test_a_gap_is_asked_about_in_these_words(name, example):
    analysis = read(name, example)
    assert findings_of(name, analysis)
    assert not analysis.may_proceed
    assert analysis.recommended_clarification == ENTRIES[name]["asks"][example]


@pytest.mark.parametrize(("name", "example"), examples("acts"))
def test_any_other_finding_lets_the_agent_act(name, example):
    analysis = read(name, example)
    assert findings_of(name, analysis)
    assert analysis.may_proceed


@pytest.mark.parametrize(("name", "example"), examples("quiet"))
def test_a_rule_keeps_quiet_on_its_counterexamples(name, example):
    assert not findings_of(name, read(name, example))


@pytest.mark.parametrize(("name", "example"), examples("asks"))
def test_a_gap_that_is_switched_off_leaves_no_finding(name, example):
    rule = ENTRIES[name]["id"]
    assert rule not in fired(read(name, example, disabled=[rule]))


def test_a_rule_that_is_switched_off_hides_no_other():
    text = "Close ticket null and share report.pdf with somebody."
    assert "referent.unnamed" in fired(derived(text, rules=Rules(disabled=["text.placeholder"])))


@pytest.mark.parametrize("name", [name for name, d in DETECTORS.items() if d.match])
def test_a_finding_names_the_pattern_that_found_it(name):
    for example in ENTRIES[name]["asks"]:
        assert name in {
            finding["detector"] for finding in read(name, example).to_dict()["findings"]
        }


def test_every_rule_has_examples_both_ways():
    lacking = [
        name for name, e in ENTRIES.items() if not ((e.get("asks") or e.get("acts")) and e["quiet"])
    ]
    assert lacking == ["material_attached"]  # It needs a file: see the tests of attachments.
