"""The presets, and what the page does before or without its engine."""

import json

import pytest
from playwright.sync_api import expect

from ambiguity_lab import analyze
from ambiguity_lab.resolution.presets import PRESETS
from ambiguity_lab.spec import DCRL, HARD_RULES, SIGNALS, TAXONOMY
from browsing import cut, hosted, spoiling, wait_until_ready
from page.visitor import (
    OPENING,
    WASM,
    fixture,
    hold_runtime,
    instruction,
    result,
    store,
    turns,
)

FETCHED_AGAIN = """() => performance.getEntriesByType("resource").filter(
    ({name, initiatorType}) => name.endsWith("dom.js") && initiatorType === "fetch").length === 2"""


def assert_shows(page, preset, source):
    page.get_by_test_id(preset.id).click()
    shown, fixed = result(page, source), preset.result
    assert {name: shown[name] for name in fixed} == fixed
    assert shown["preset"] == preset.id
    assert page.get_by_test_id("state").get_attribute("data-state") == fixed["resolution_state"]
    assert page.get_by_test_id("score").inner_text() == f"{fixed['context_resolution_score']:.2f}"
    assert instruction(page).input_value() == preset.text
    assert turns(page) == preset.context
    assert page.get_by_test_id(preset.id).get_attribute("aria-pressed") == "true"


def assert_readable(page):
    cards = page.locator("#presets article")
    expect(cards).to_have_count(len(PRESETS))
    for card, preset in zip(cards.all(), PRESETS, strict=True):
        seen = card.inner_text()
        assert preset.text in seen
        assert preset.result["resolution_state"] in seen
        assert f"{preset.result['context_resolution_score']:.2f}" in seen
        names, values = (card.locator(f".fields {tag}").all_text_contents() for tag in ("dt", "dd"))
        assert dict(zip(names, map(json.loads, values), strict=True)) == preset.result
    expect(cards.first).to_be_visible()
    expect(instruction(page)).to_be_hidden()


@pytest.mark.parametrize("rules", ["Standard", "Reference"])
def test_the_live_engine_gives_each_presets_fixed_result(lab, rules):
    lab.locator("#rule-sets").get_by_label(rules).check()
    for preset in PRESETS:
        assert_shows(lab, preset, "engine")


def test_presets_work_while_the_runtime_loads_and_typed_text_waits_for_it(page, site_url):
    release = hold_runtime(page)
    page.goto(site_url)
    assert result(page, "build")["preset"] == OPENING.id
    for preset in PRESETS:
        assert_shows(page, preset, "build")

    instruction(page).fill("Explain tides as JSON.")
    assert page.get_attribute("html", "data-engine") == "loading"
    assert page.get_by_test_id("state").get_attribute("data-state") is None
    assert page.get_by_test_id("score").text_content() == ""
    assert page.get_by_test_id("result-json").text_content() == ""
    expect(page.locator("#verdict")).to_contain_text("still loading")

    release()
    wait_until_ready(page)
    assert result(page) == analyze("Explain tides as JSON.").to_dict()


def test_a_stored_result_says_that_it_ignores_saved_preferences(page, site_url):
    hold_runtime(page)
    page.goto(site_url)
    result(page, "build")
    store(page, json.dumps(fixture("preferences-v1.json")))
    assert_shows(page, PRESETS[1], "build")
    expect(page.locator("#verdict-note")).to_contain_text("Your own settings apply once")


def test_text_typed_before_the_scripts_arrive_is_kept(page, site_url):
    hold_runtime(page)
    held = []
    page.route("**/js/main.js", lambda route: held.append(route))
    page.goto(site_url, wait_until="commit")
    instruction(page).fill("Explain tides.")
    expect(page.locator("#verdict-body")).to_have_css("opacity", "0.35")
    held.pop().continue_()
    expect(page.locator("#verdict")).to_contain_text("Not read yet")
    expect(page.locator("#verdict-body")).to_have_css("opacity", "1")
    assert instruction(page).input_value() == "Explain tides."


def test_a_failed_load_gives_its_cause_and_a_retry_that_works(page, site_url, axe):
    page.context.route(WASM, lambda route: route.fulfill(status=404))
    page.goto(site_url)
    expect(page.locator("html")).to_have_attribute("data-engine", "failed", timeout=60_000)
    expect(page.locator("#engine-cause")).to_contain_text("wasm")
    for preset in PRESETS:
        assert_shows(page, preset, "build")
    instruction(page).fill("Explain tides.")
    expect(page.locator("#verdict")).to_contain_text("Your text is kept")
    assert axe(page) == []

    page.context.unroute(WASM)
    page.get_by_role("button", name="Retry").click()
    wait_until_ready(page)
    expect(page.locator("#engine-failure")).to_be_hidden()
    assert result(page)["input"] == "Explain tides."


def test_without_javascript_the_presets_can_be_read(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url)
    assert_readable(page)
    assert "JavaScript is off" in page.inner_text("main")


def test_under_file_the_page_says_how_to_serve_it(page, site, axe):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("python3 -m http.server")).to_be_visible()
    assert page.get_attribute("html", "data-engine") == "failed"
    assert_readable(page)
    assert axe(page) == []


def test_a_missing_script_leaves_the_presets_readable(page, site_url):
    page.route("**/js/dom.js", lambda route: route.abort())
    page.goto(site_url)
    expect(page.get_by_text("scripts did not load")).to_be_visible()
    assert_readable(page)


def test_a_reload_gets_past_a_damaged_script_in_the_browsers_cache(browser, site):
    faults = {"dom.js": cut, "pyodide.asm.wasm": None}
    with hosted(site, spoiling(faults)) as url, browser.new_page() as page:
        page.goto(url)
        expect(page.get_by_text("scripts did not load")).to_be_visible()
        page.wait_for_function(FETCHED_AGAIN)
        del faults["dom.js"]
        page.evaluate("() => location.reload()")
        expect(instruction(page)).to_be_visible()
        expect(page.locator("html")).to_have_attribute("data-script", "running")


def test_the_method_is_shown_from_the_data_files(lab):
    seen = " ".join(lab.inner_text("body").split()).replace("\N{MINUS SIGN}", "-")
    expected = [
        *(f"{signal.label} {signal.weight / 100:+.2f}" for signal in SIGNALS),
        *(f"{rule.low / 100:.2f}\N{EN DASH}{rule.high / 100:.2f}" for rule in HARD_RULES),
        *(entry["description"] for entry in TAXONOMY["types"]),
        *DCRL["limits"],
        DCRL["credit"]["author"],
        "independent implementation",
    ]
    assert [words for words in expected if words not in seen] == []


def test_each_sample_in_the_taxonomy_has_its_type(lab):
    for entry in TAXONOMY["types"]:
        lab.get_by_label(f"Try it: {entry['example']}").click()
        assert result(lab)["ambiguity_type"] == entry["id"]
        expect(instruction(lab)).to_be_in_viewport()
