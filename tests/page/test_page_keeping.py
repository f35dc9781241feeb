"""A visitor's work is never lost: over a reload, under an example, or on going Back."""

import json

import pytest
from playwright.sync_api import expect

from ambiguity_lab.resolution.presets import PRESETS
from browsing import wait_until_ready
from page.visitor import (
    OPENING,
    TWO_FILES,
    answer,
    button,
    fixture,
    follow,
    hold_runtime,
    instruction,
    link,
    paste_transcript,
    radio,
    result,
    share,
    turns,
    write,
)

KEY = "ambiguity-lab.work"
MINE = "Delete it."


def write_own(page):
    paste_transcript(page, json.dumps([*TWO_FILES, {"role": "user", "content": MINE}]))
    expect(instruction(page)).to_have_value(MINE)


def assert_own(page):
    expect(instruction(page)).to_have_value(MINE)
    assert turns(page) == TWO_FILES


def cost(page):
    return page.locator("#gate").get_by_label("Cost of asking")


def records(page):
    return page.evaluate("() => [localStorage, sessionStorage].flatMap(Object.keys)")


@pytest.fixture
def visit(page, site_url):
    """A new visitor's page. Nothing here needs its engine, which is slow to start."""
    hold_runtime(page)
    page.goto(site_url)
    return page


def test_a_reload_keeps_the_request_the_policy_and_the_drafts(page, site_url):
    page.goto(site_url)
    wait_until_ready(page)
    write(page, "Explain tides.")
    write_own(page)
    cost(page).fill("7")
    radio(page, "Coding").check()
    before = answer(page, "sync.log")
    page.reload()
    wait_until_ready(page)
    assert_own(page)
    assert result(page) == before
    expect(cost(page)).to_have_value("7")
    expect(radio(page, "Coding")).to_be_checked()
    button(page, "Bring back what I wrote").click()
    expect(instruction(page)).to_have_value("Explain tides.")


def test_work_saved_in_version_1_opens(visit):
    saved = fixture("work-v1.json")
    visit.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(saved)])
    visit.reload()
    assert_own(visit)
    expect(cost(visit)).to_have_value("7")
    radio(visit, "A tool call").check()
    typed = saved["work"]["desks"]["call"]["request"]["call"]["proposed"]
    expect(visit.locator("#call-proposed")).to_have_value(typed)


def test_two_tabs_keep_their_own_work_and_a_later_visit_has_both(visit):
    instruction(visit).fill("First tab")
    visit.reload()
    other = visit.context.new_page()
    other.goto(visit.url)
    instruction(visit).fill("First tab, later")
    visit.reload()
    instruction(other).fill("Second tab")
    other.reload()
    visit.reload()
    expect(instruction(visit)).to_have_value("First tab, later")

    later = visit.context.new_page()
    later.goto(visit.url)
    expect(instruction(later)).to_have_value("Second tab")
    button(later, "Bring back what I wrote").click()
    expect(instruction(later)).to_have_value("First tab, later")


def test_one_control_erases_everything_and_can_be_undone(visit):
    assert records(visit) == []
    visit.evaluate("() => localStorage.setItem('another site', 'its own')")
    instruction(visit).fill("Explain tides.")
    cost(visit).fill("7")
    visit.get_by_label("Remember my preferred format").check()
    visit.click("#theme")
    button(visit, "Erase saved work").click()
    expect(instruction(visit)).to_have_value(OPENING.text)
    expect(cost(visit)).to_have_value("4")
    expect(button(visit, "Bring back what I wrote")).to_be_hidden()
    assert records(visit) == ["another site"]

    with visit.expect_navigation():
        visit.get_by_role("button", name="Undo").click()
    expect(instruction(visit)).to_have_value("Explain tides.")
    expect(visit.get_by_label("Remember my preferred format")).to_be_checked()
    button(visit, "Erase saved work").click()
    visit.reload()
    assert records(visit) == ["another site"]


def test_what_cannot_be_read_or_saved_is_said(visit):
    def reopen_with(text):
        visit.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        visit.reload()

    note = visit.locator("#privacy-note")
    reopen_with('{"version": 1, "work": {"view": 3}}')
    expect(note).to_contain_text("could not be read")
    expect(instruction(visit)).to_have_value(OPENING.text)

    newer = '{"version": 2, "work": "?"}'
    reopen_with(newer)
    instruction(visit).fill("Explain tides.")
    visit.reload()
    expect(note).to_contain_text("newer lab")
    assert visit.evaluate("key => localStorage.getItem(key)", KEY) == newer

    visit.evaluate("""() => {
        localStorage.clear();
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") };
    }""")
    instruction(visit).fill("Explain rain.")
    expect(note).to_contain_text("blocked or full")


def test_answering_a_presets_question_is_not_writing(lab):
    write_own(lab)
    lab.get_by_test_id(OPENING.id).click()
    answer(lab, "the Q3 sales report")
    lab.get_by_test_id("preset-5").click()
    button(lab, "Bring back what I wrote").click()
    assert_own(lab)
    expect(button(lab, "Bring back what I wrote")).to_be_hidden()


def test_each_earlier_piece_of_work_comes_round_in_turn(lab):
    write_own(lab)
    lab.get_by_test_id("preset-1").click()
    write(lab, "Explain tides.")
    lab.get_by_test_id("preset-5").click()
    for text in ("Explain tides.", MINE, "Explain tides.", MINE):
        button(lab, "Bring back what I wrote").click()
        expect(instruction(lab)).to_have_value(text)
    assert_own(lab)


def test_a_storys_conversation_goes_with_its_words(lab):
    button(lab, "How it began").click()
    assert not write(lab, "Go ahead")["may_proceed"]
    assert turns(lab) == []
    expect(lab.locator("#story")).to_be_hidden()
    button(lab, "Bring back the example").click()
    assert result(lab)["may_proceed"]


def test_it_goes_too_when_they_are_deleted_after_the_visitors_own_are_typed(lab):
    button(lab, "How it began").click()
    instruction(lab).press("Home")
    lab.keyboard.type("Go ahead ")
    assert turns(lab)
    lab.keyboard.press("Shift+End")
    lab.keyboard.press("Delete")
    assert not result(lab)["may_proceed"]
    assert turns(lab) == []


def test_moving_between_sections_keeps_the_link_and_the_policy(lab):
    write(lab, "Explain tides.")
    url = share(lab)
    lab.get_by_role("link", name="Policy", exact=True).click()
    expect(cost(lab)).to_be_in_viewport()
    assert lab.url == url
    cost(lab).fill("7")
    lab.go_back()
    expect(instruction(lab)).to_be_in_viewport()
    expect(cost(lab)).to_have_value("7")
    assert "#v" not in lab.url


def test_back_and_forward_step_through_links(lab):
    write_own(lab)
    for text in ("First link", "Second link"):
        follow(lab, link(text=text, policy={"ask_friction": 9}))
        expect(instruction(lab)).to_have_value(text)
    lab.go_back()
    expect(instruction(lab)).to_have_value("First link")
    assert lab.url.endswith(link(text="First link", policy={"ask_friction": 9}))
    lab.go_back()
    assert_own(lab)
    expect(cost(lab)).to_have_value("4")
    lab.go_forward()
    expect(cost(lab)).to_have_value("9")


def test_a_links_policy_is_lent_and_what_the_visitor_tunes_is_theirs(lab):
    cost(lab).fill("7")
    lent = link(text="Hello", rules="reference", policy={"ask_friction": 9, "profile": "coding"})
    follow(lab, lent)
    expect(cost(lab)).to_have_value("9")
    expect(lab.locator(".lent-policy").first).to_be_visible()
    lab.locator("#gate").get_by_label("Cost of a failure").fill("20")

    lab.get_by_test_id("preset-1").click()
    assert result(lab)["preset"] == PRESETS[0].id
    expect(lab.locator(".lent-policy").first).to_be_hidden()
    expect(cost(lab)).to_have_value("7")
    expect(lab.locator("#gate").get_by_label("Cost of a failure")).to_have_value("20")
    expect(radio(lab, "Chat")).to_be_checked()


@pytest.mark.parametrize(("choice", "kept"), [("Use my policy", "4"), ("Make it mine", "9")])
def test_a_links_policy_can_be_dropped_or_adopted(lab, choice, kept):
    follow(lab, link(text="Hello", policy={"ask_friction": 9}))
    lab.get_by_role("button", name=choice).first.click()
    lab.get_by_test_id("preset-1").click()
    expect(cost(lab)).to_have_value(kept)


def test_back_from_a_log_row_returns_to_its_table(lab):
    write_own(lab)
    lab.click("#logs-sample")
    row = lab.locator("#logs-listing tbody button").first
    row.click(timeout=90_000)
    expect(instruction(lab)).to_be_focused()
    lab.go_back()
    expect(row).to_be_in_viewport()
    expect(row).to_be_focused()
    assert_own(lab)
