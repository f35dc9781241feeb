"""The page's panel "Is it worth asking?", in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Gate, Policy
from page.visitor import contents, follow, link, share, write

REFUNDS = Path(__file__).parents[2] / "examples/refund-policy.toml"
BLOCKED = "Summarize that in a table."


@pytest.fixture
def panel(lab):
    section = lab.locator("#gate")
    section.scroll_into_view_if_needed()
    shows(lab, "ask", "critical_gap")
    return section


def shows(page, action, reason):
    banner = page.get_by_test_id("gate-decision")
    expect(banner).to_have_attribute("data-action", action)
    expect(banner).to_contain_text(reason)
    expect(banner).to_have_attribute("aria-busy", "false")


def test_it_shows_the_numbers_that_python_gives(panel):
    decision = Gate().check(BLOCKED)
    risks = [float(text) for text in panel.locator("#gate-risks .number").all_inner_texts()]
    assert risks == pytest.approx(decision.arithmetic.risk, abs=0.0051)
    expect(panel).to_contain_text("the mean of the four, or 85% of the highest")
    assert risks[-1] == pytest.approx(max(sum(risks[:4]) / 4, 0.85 * max(risks[:4])), abs=0.01)
    expect(panel.locator("#gate-costs .number")).to_have_text(["9.18", "4.05", "8.05", "12.05"])
    expect(panel.locator("#gate-costs")).to_contain_text("the first and second question")
    expect(panel.locator("[data-met=true]")).to_have_text([c.text for c in decision.conditions])
    expect(panel.locator("#gate-intent")).to_contain_text(decision.questions[0].text)


def test_a_slider_turns_a_question_into_a_hold(panel):
    panel.get_by_label("Cost of asking").fill("10")
    shows(panel, "hold", "not_worth_asking")
    expect(panel.locator("[data-met=false]")).to_have_attribute("data-condition", "regret")
    expect(panel.locator("output[for=gate-ask_friction]")).to_have_text("10")


def test_the_modes(panel):
    panel.get_by_label("Observe").check()
    shows(panel, "proceed", "suggest would ask")
    panel.get_by_label("Auto").check()
    shows(panel, "hold", "auto_mode")


def test_the_exported_policy_loads_in_python_and_decides_the_same(panel, tmp_path):
    panel.get_by_label("Ambiguity floor").fill("0.8")
    panel.get_by_label("Cost of a failure").fill("20.5")
    panel.get_by_label("Hold languages").check()
    shows(panel, "hold", "below_ambiguity_floor")
    with panel.page.expect_download() as download:
        panel.get_by_role("button", name="Export the policy").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    policy = Policy.load(path)
    assert policy == Policy(ambiguity_floor=0.8, failure_cost=20.5, hold_unreadable=True)
    assert Gate(policy=policy).check(BLOCKED).reason == "below_ambiguity_floor"


def test_an_imported_policy_decides_is_shared_and_exports_whole(panel):
    page, policy, text = panel.page, Policy.load(REFUNDS), "Refund order 4471"
    panel.get_by_label("Import a policy file").set_input_files(REFUNDS)
    expect(panel.locator("#gate-declared")).to_contain_text("actions: refund")
    assert write(page, text) == Gate(policy=policy).check(text).analysis.to_dict()
    assert contents(share(page))["declared"]["actions"] == policy.to_dict()["actions"]
    with page.expect_download() as download:
        panel.get_by_role("button", name="Export the policy").click()
    assert Policy.parse(download.value.path().read_bytes()) == policy
    panel.get_by_role("button", name="Undo").click()
    expect(panel.locator("#gate-declared")).to_be_hidden()


def test_a_file_that_is_no_policy_is_refused_and_changes_nothing(panel):
    panel.get_by_label("Cost of asking").fill("7")
    file = {"name": "notes.toml", "mimeType": "text/plain", "buffer": b"colour = 3"}
    panel.get_by_label("Import a policy file").set_input_files(file)
    expect(panel.locator("#gate-problem")).to_contain_text("notes.toml was not imported")
    expect(panel.get_by_label("Cost of asking")).to_have_value("7")


def test_it_follows_the_instruction_and_keeps_it_as_text(panel):
    panel.page.get_by_test_id("instruction").fill("Explain <img src=x> tags in HTML.")
    expect(panel.get_by_test_id("gate-decision")).to_contain_text("<img src=x>")
    assert panel.locator("img").count() == 0
    panel.page.get_by_test_id("instruction").fill(" ")
    expect(panel.get_by_test_id("gate-decision")).to_have_text("There is no result above to weigh.")
    expect(panel.locator("#gate-risks")).to_be_empty()


def test_a_bad_policy_from_a_link_is_named_and_can_be_reset(panel):
    follow(panel.page, link(text=BLOCKED, policy={"failure_cost": "<b>"}))
    expect(panel.get_by_test_id("gate-decision")).to_contain_text("failure_cost must be a number")
    panel.get_by_label("Reset the policy").click()
    shows(panel, "ask", "critical_gap")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_it_fits_and_is_accessible(panel, axe, width, scheme):
    page = panel.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    panel.get_by_label("Cost of asking").fill("10")
    shows(panel, "hold", "not_worth_asking")
    assert panel.evaluate("(section) => section.scrollWidth <= section.clientWidth")
    assert axe(page, "#gate") == []
