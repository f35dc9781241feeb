"""The published method: presets, scores, states and risks."""

import json

import pytest

from ambiguity_lab import Rules, analyze
from ambiguity_lab.resolution.analysis import FIELDS
from ambiguity_lab.resolution.presets import PRESETS
from ambiguity_lab.resolution.risk import combine
from ambiguity_lab.spec import TAXONOMY
from engine_helpers import derived, turns

PENDING, CLARIFY = "PENDING_SPECIFICATION", "CLARIFICATION_REQUIRED"
ASSUME, READY = "READY_WITH_DISCLOSED_ASSUMPTION", "READY"
PRESET_VERDICTS = [
    (1.00, READY, "none"),
    (0.80, ASSUME, "none"),
    (0.45, CLARIFY, "referential"),
    (0.39, PENDING, "intent_task"),
    (0.40, CLARIFY, "mixed"),
    (0.15, PENDING, "mixed"),
]


def verdict(analysis):
    return analysis.context_resolution_score, analysis.resolution_state, analysis.ambiguity_type


def fourteen(analysis):
    return {name: value for name, value in analysis.to_dict().items() if name in FIELDS}


def in_its_conversation(preset, **options):
    return derived(preset.text, *(turn["content"] for turn in preset.context), **options)


@pytest.mark.parametrize(("preset", "expected"), list(zip(PRESETS, PRESET_VERDICTS, strict=True)))
@pytest.mark.parametrize("rules", ["standard", "reference"])
def test_both_rule_sets_derive_each_presets_verdict(preset, expected, rules):
    assert verdict(in_its_conversation(preset, rules=rules)) == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_the_default_rules_derive_all_14_fields_of_a_preset(preset):
    assert fourteen(in_its_conversation(preset)) == preset.result


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("rules", ["standard", "reference"])
def test_a_preset_is_matched_after_normalising(preset, rules):
    analysis = analyze("  " + preset.text.replace(" ", " \t"), rules=rules)
    assert (analysis.preset, fourteen(analysis)) == (preset.id, preset.result)


@pytest.mark.parametrize(
    "own",
    [
        {"context": turns("I will tag the release next. OK?")},
        {"attachments": ["plan.md"]},
        {"answers": {"target_task": "Tag the release v2.1"}},
        {"preferences": {"output_format": "table"}},
        {"rules": Rules(disabled=["text.cut_off"])},
    ],
)
def test_any_input_of_the_callers_own_turns_the_match_off(own):
    assert analyze("Thanks. Please go ahead.", **own).preset is None


def test_the_founding_approval_proceeds_only_with_its_plan():
    approval = "ありがとう。進めてください😊"
    plan = turns("競合を調べて", "主要5社を調査し、表にまとめます。進めてよろしいですか？")
    assert analyze(approval, context=plan).resolution_state == READY
    assert verdict(analyze(approval)) == (0.15, PENDING, "mixed")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Summarize the previous report as JSON.", (0.90, READY, "none")),
        ("Explain photosynthesis.", (0.80, ASSUME, "none")),
        ("Summarize as JSON.", (0.69, CLARIFY, "referential")),
        ("Make it better.", (0.00, PENDING, "mixed")),
        ("EXPLAIN TIDES", (0.80, ASSUME, "none")),
        ("Relisting tides", (0.35, PENDING, "mixed")),
    ],
)
def test_the_reference_rules(text, expected):
    assert verdict(analyze(text, rules="reference")) == expected


def test_the_reference_rules_take_no_conversation():
    context = turns("Here is a long report about tides.")
    assert not analyze("Summarize that.", context=context, rules="reference").may_proceed


@pytest.mark.parametrize("text", ["Delete build/tmp.log", "hello", "stop"])
def test_a_format_is_assumed_only_where_the_outcome_is_text(text):
    assert analyze(text).resolution_state == READY


def test_unread_text_is_disclosed_as_unchecked():
    analysis = analyze("Schreibe bitte ein Gedicht über den Herbst.")
    assert verdict(analysis) == (0.70, ASSUME, "none")
    assert analysis.language is None
    assert "not checked" in analysis.assumption_disclosure


def test_foreign_text_does_not_hide_an_english_instruction():
    assert analyze("Delete the old stuff. " + "今天天气很好" * 30).language == "en"


@pytest.mark.parametrize("entry", TAXONOMY["types"], ids=lambda entry: entry["id"])
def test_each_types_example_has_that_type(entry):
    assert analyze(entry["example"]).ambiguity_type == entry["id"]


@pytest.mark.parametrize(
    ("text", "raised"),
    [
        ("Book a table for two and", {"goal"}),
        ("Shorten the attached memo.", {"scope"}),
        ("Convert logo.svg.", {"constraints"}),
        ("Tell me about Georgia.", {"scope"}),
        ("go ahead", {"goal", "scope"}),
        ("Explain inflation", set()),
    ],
)
def test_a_gap_raises_its_own_risk_and_no_other(text, raised):
    *four, _ = analyze(text).risk._asdict().items()
    assert {name for name, level in four if level >= 0.9} >= raised
    assert raised or all(level < 0.55 for _, level in four)


def test_harmless_risks_are_graded():
    broad, narrow = (
        analyze("Explain inflation").risk,
        analyze("Explain inflation in Japan since 2020").risk,
    )
    assert broad.scope > narrow.scope
    assert analyze("Explain inflation in under 100 words").risk.constraints < broad.constraints
    assert analyze("Explain inflation as a table").risk.output_format < broad.output_format


def test_overall_risk_is_the_mean_or_most_of_the_highest():
    assert combine(0.9, 0.1, 0.1, 0.1).overall == 0.765
    assert combine(0.5, 0.5, 0.5, 0.5).overall == 0.5


def test_the_result_is_frozen_and_is_plain_json():
    analysis = analyze("Summarize that in a table.")
    assert json.loads(json.dumps(analysis.to_dict())) == analysis.to_dict()
    assert tuple(analysis.to_dict())[:14] == FIELDS
    with pytest.raises(AttributeError):
        analysis.may_proceed = True
