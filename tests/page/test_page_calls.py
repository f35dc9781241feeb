"""The view of a tool call."""

import json
import re

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Gate
from page.visitor import (
    OPENING,
    button,
    contents,
    fixture,
    follow,
    hold_runtime,
    instruction,
    paste_transcript,
    radio,
    result,
    settle,
    share,
    turns,
    write,
)

#: Each example's gaps, as the kind and the argument that it concerns.
EXAMPLES = {
    "call-sourced": [],
    "call-made-up": [("unsourced", "amount")],
    "call-replaced": [("replaced", "date")],
    "call-refused": [("refused", None)],
}


@pytest.fixture
def view(lab):
    radio(lab, "A tool call").check()
    return lab


def action(page):
    state = page.get_by_test_id("call-state")
    expect(state).to_have_attribute("data-action", re.compile("."))
    settle(page)
    return state.get_attribute("data-action")


def in_python(page, **options):
    """The gate's decision on what the page's fields hold."""
    call, tools, today = (page.input_value(f"#call-{n}") for n in ("proposed", "tools", "today"))
    inputs = {"tools": json.loads(tools or "null"), "today": today or None}
    return Gate().check_call(json.loads(call), context=turns(page), **inputs, **options)


def row(page, path):
    return page.locator(".argument", has=page.locator(f"code bdi:text-is('{path}')"))


def marked(page, selector):
    return "".join(page.locator(f"#turns mark{selector}").all_text_contents())


def assert_tied(page, decision):
    for index, argument in enumerate(decision.to_dict()["arguments"]):
        expect(row(page, argument["path"])).to_have_attribute("data-source", argument["source"])
        assert marked(page, f"[data-lit-by~=argument-{index}]") == (argument["text"] or "")


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_shows_its_gap_and_fits_the_first_screen(view, example):
    view.get_by_test_id(example).click()
    shown, decision = action(view), in_python(view)
    assert shown == decision.action
    assert [(gap.kind, gap.path) for gap in decision.gaps] == EXAMPLES[example]
    assert_tied(view, decision)
    expect(view.locator(".argument[data-open]")).to_have_count(len(decision.gaps))
    assert view.locator("#lab").evaluate("e => scrollY + e.getBoundingClientRect().bottom") <= 800


def test_the_examples_work_before_the_engine_has_loaded(page, site_url):
    hold_runtime(page)
    page.goto(site_url)
    radio(page, "A tool call").check()
    page.get_by_test_id("call-made-up").click()
    expect(row(page, "amount")).to_contain_text("No source")
    page.fill("#call-proposed", '{"name": "refund", "arguments": {}}')
    expect(page.locator("#call-verdict")).to_contain_text("Not read yet")
    expect(page.locator(".argument, #turns mark")).to_have_count(0)


def test_an_argument_and_its_words_share_a_number_and_light_each_other(view):
    action(view)
    amount, words = row(view, "amount"), view.locator("#turns mark", has_text="twenty dollars")
    assert words.get_attribute("data-label") == amount.locator(".token").inner_text() == "2"
    words.hover(force=True)
    expect(view.locator(".argument.lit")).to_have_text(amount.text_content())
    row(view, "order_id").focus()
    assert marked(view, ".lit") == "4471"
    view.keyboard.press("Tab")
    assert marked(view, ".lit") == "twenty dollars"


def test_marks_follow_an_edit_and_count_code_points(view):
    view.get_by_test_id("call-made-up").click()
    assert action(view) == "ask"
    view.get_by_label("Text of turn 1").fill(
        "😡👩‍👩‍👧 Order 4471 is damaged. 😡 Refund <b>$50</b>."
    )
    assert action(view) == "proceed"
    assert_tied(view, in_python(view))
    assert view.locator("#turns b").count() == 0


def reply(page, text):
    page.get_by_label("Answer about the call").fill(text)
    page.keyboard.press("Enter")
    return action(page)


def amend(page, old, new):
    page.fill("#call-proposed", page.input_value("#call-proposed").replace(old, new))
    return action(page)


@pytest.mark.parametrize("text", ["yes", "$50"])
def test_an_answer_lets_that_call_through_and_no_other(view, text):
    view.get_by_test_id("call-made-up").click()
    [question] = in_python(view).questions
    expect(view.locator("#call-reply-text")).to_have_text(question.text)
    assert reply(view, text) == in_python(view).action == "proceed"
    assert [turn["content"] for turn in turns(view)[-2:]] == [question.text, text]
    expect(view.locator("#call-reply-text")).to_be_focused()
    assert amend(view, "50", "60") == "ask"


def test_an_answer_with_another_value_is_the_source_of_the_mended_call(view):
    view.get_by_test_id("call-made-up").click()
    action(view)
    assert reply(view, "$30") != "proceed"
    expect(view.locator("#call-reply-lead")).to_contain_text("Edit the call")
    assert amend(view, "50", "30") == "proceed"
    assert_tied(view, in_python(view))
    view.get_by_role("button", name="Remove turn 4").click()
    assert action(view) != "proceed"


def test_answering_an_examples_question_is_not_writing(view):
    view.get_by_test_id("call-refused").click()
    action(view)
    assert reply(view, "no") != "proceed"
    view.get_by_test_id("call-sourced").click()
    expect(button(view, "Bring back what I wrote")).to_be_hidden()


def test_the_schema_is_read_and_may_be_left_out(view):
    view.fill("#call-proposed", '{"name": "refund", "arguments": {"order_id": "4471"}}')
    assert action(view) != "proceed"
    expect(view.locator("[data-gap=missing]").first).to_be_visible()
    view.fill("#call-tools", "")
    assert action(view) == "proceed"


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("proposed", " ", "The call is empty"),
        ("proposed", '{"name": "refund",\n "arguments": {"amount" 5}}', "line 2, column 25"),
        ("proposed", "[" * 5000, "The call"),
        ("tools", "[{", "schemas must be JSON"),
    ],
    ids=["empty", "no colon", "nested", "cut short"],
)
def test_a_field_that_cannot_be_read_is_named_and_kept(view, field, text, message):
    view.fill(f"#call-{field}", text)
    expect(view.locator("#call-explanation")).to_contain_text(message)
    assert view.get_by_test_id("call-state").get_attribute("data-action") is None
    assert view.input_value(f"#call-{field}") == text


def test_a_call_can_be_written_as_in_code(view):
    view.fill("#call-proposed", "refund(order_id='9999', amount=20)")
    expect(row(view, "order_id")).to_contain_text("No source")


def test_a_transcript_that_ends_in_a_call_brings_that_call(view):
    use = {"type": "tool_use", "id": "1", "name": "refund", "input": {"order_id": "9999"}}
    asked = {"role": "user", "content": "Refund order 4471."}
    paste_transcript(view, json.dumps([asked, {"role": "assistant", "content": [use]}]))
    assert turns(view) == [asked]
    expect(row(view, "order_id")).to_contain_text("No source")


def test_each_view_keeps_its_own_work(lab):
    write(lab, "Explain tides.")
    radio(lab, "A tool call").check()
    lab.fill("#call-proposed", mine := '{"name": "ping", "arguments": {}}')
    assert "tides" not in json.dumps(contents(share(lab)))
    lab.get_by_test_id("call-refused").click()
    radio(lab, "An instruction").check()
    assert result(lab)["input"] == "Explain tides."
    lab.get_by_test_id(OPENING.id).click()
    radio(lab, "A tool call").check()
    button(lab, "Bring back what I wrote").click()
    expect(lab.locator("#call-proposed")).to_have_value(mine)
    lab.get_by_test_id(OPENING.id).click()
    expect(instruction(lab)).to_be_visible()


def test_a_version_2_link_opens_its_call_and_shares_it_again(lab):
    pinned = fixture("link-v2.json")
    follow(lab, pinned["fragment"])
    expect(lab.locator("#call-proposed")).to_have_value(pinned["inputs"]["call"]["proposed"])
    assert action(lab) == in_python(lab).action
    assert contents(share(lab)) == pinned["inputs"]


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_it_fits_and_is_accessible(view, axe, width, scheme):
    view.set_viewport_size({"width": width, "height": 800})
    view.emulate_media(color_scheme=scheme)
    view.get_by_test_id("call-replaced").click()
    action(view)
    assert view.evaluate("() => document.documentElement.scrollWidth") == width
    assert axe(view, "#lab") == []
