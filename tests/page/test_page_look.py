"""Layout, themes, accessibility and the keyboard."""

import pytest
from playwright.sync_api import expect

from ambiguity_lab.resolution.presets import PRESETS
from page.visitor import answer, button, hold_runtime, instruction, result, settle, show, write

LONG = "x" * 300


def background(page):
    return page.evaluate("() => getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.id)
def test_the_first_screen_needs_no_scrolling(lab, preset):
    lab.get_by_test_id(preset.id).click()
    result(lab)
    bottom = lab.evaluate(
        "() => scrollY + document.querySelector('#lab').getBoundingClientRect().bottom"
    )
    assert bottom <= 800


def test_a_phone_gets_controls_to_touch_and_fields_that_need_no_zoom(lab):
    lab.set_viewport_size({"width": 360, "height": 740})
    lab.get_by_test_id("preset-2").click()
    heights = lab.locator(".masthead :is(a, button)").evaluate_all(
        "controls => controls.map((control) => control.offsetHeight)"
    )
    assert min(heights) >= 44
    sizes = lab.locator("textarea, select, input.input").evaluate_all(
        "fields => fields.map((field) => parseFloat(getComputedStyle(field).fontSize))"
    )
    assert min(sizes) >= 16
    expect(lab.locator("#scale b:visible")).to_have_text(["Act, with a note"])


def test_on_a_phone_the_decision_stays_in_sight_while_a_slider_moves(lab):
    lab.set_viewport_size({"width": 360, "height": 740})
    slider = lab.locator("#gate").get_by_label("Cost of asking")
    slider.scroll_into_view_if_needed()
    slider.fill("10")
    expect(lab.get_by_test_id("gate-decision")).to_have_attribute("data-action", "hold")
    for part in (slider, lab.get_by_test_id("gate-decision")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_nothing_spills_sideways_at_360_px(lab):
    lab.set_viewport_size({"width": 360, "height": 740})
    for preset in PRESETS:
        lab.get_by_test_id(preset.id).click()
        result(lab)
        assert lab.evaluate("() => document.documentElement.scrollWidth") == 360
    show(
        lab,
        text=f"Summarize {LONG}",
        context=[{"role": "assistant", "content": LONG}],
        attachments=[LONG],
        answers={LONG: LONG},
        preferences={"output_format": LONG},
    )
    settle(lab)
    assert lab.evaluate("() => document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("words", [12, 45, 200])
def test_the_marks_break_their_lines_where_the_text_does(lab, words):
    write(lab, "Summarize that 😊" + " wavering" * words + "\n\nשלום and list it as JSON.")
    heights = lab.evaluate("""() => {
        const [field, marks] = ["instruction", "marks"].map((id) => document.getElementById(id));
        const {paddingTop, paddingBottom} = getComputedStyle(field);
        field.style.height = 0;
        const text = field.scrollHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
        field.style.height = "";
        return [text, marks.offsetHeight];
    }""")
    assert heights[0] == pytest.approx(heights[1], abs=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violations(lab, axe, scheme):
    lab.emulate_media(color_scheme=scheme)
    for preset, part in (("preset-1", "#lab"), ("preset-2", "#lab"), ("preset-5", "html")):
        lab.get_by_test_id(preset).click()
        settle(lab)
        assert axe(lab, part) == []

    button(lab, "How it began").click()
    button(lab, "Plan wiped").click()
    result(lab)
    lab.get_by_label("Remember my preferred format").check()
    answer(lab, "whatever")
    lab.set_viewport_size({"width": 360, "height": 740})
    settle(lab)
    assert axe(lab) == []

    instruction(lab).fill("")
    settle(lab)
    assert axe(lab, "#lab") == []


def test_the_theme_follows_the_system_until_one_is_chosen(new_page, site_url):
    page = new_page(color_scheme="dark")
    hold_runtime(page)
    page.goto(site_url)
    dark = background(page)
    page.click("#theme")
    light = background(page)
    assert light != dark
    page.reload()
    assert background(page) == light
    page.click("#theme")
    assert background(page) == dark
    assert page.evaluate("() => localStorage.length") == 0


def test_the_loop_can_be_run_by_keyboard_alone(lab):
    def tab_to(target):
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return
            lab.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    lab.focus("#share")
    tab_to(lab.get_by_test_id("preset-6"))
    lab.keyboard.press("Enter")
    assert result(lab)["preset"] == "preset-6"
    tab_to(instruction(lab))
    lab.keyboard.press("ControlOrMeta+a")
    lab.keyboard.type("Summarize that as JSON")
    result(lab)
    tab_to(lab.get_by_label("Your answer"))
    lab.keyboard.type("the Q3 sales report\n")
    assert result(lab)["resolution_state"] == "READY"
    expect(lab.locator("#reply-text")).to_be_focused()
    expect(lab.locator("#announcement")).to_contain_text("Act.")
    tab_to(lab.locator("#rule-sets").get_by_label("Standard"))
    lab.keyboard.press("ArrowRight")
    assert result(lab)["findings"][0]["rule"].startswith("reference.")


@pytest.mark.parametrize("width", [360, 1024])
def test_a_narrow_screen_has_links_to_the_sections(lab, width):
    lab.set_viewport_size({"width": width, "height": 740})
    lab.get_by_role("link", name="Your logs").click()
    expect(lab.locator("#logs-sample")).to_be_in_viewport()
