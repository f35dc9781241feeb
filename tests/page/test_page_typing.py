"""Typing an instruction: results, marks, the waterfall and bad input."""

import json

import pytest
from playwright.sync_api import expect

from ambiguity_lab import analyze
from ambiguity_lab.resolution.presets import PRESETS
from ambiguity_lab.spec import LIMITS
from page.visitor import button, instruction, result, settle, show, turns, write

MARKUP = '<img src=x onerror="document.title=1"><b id=injected>'


def lit(page, where):
    return page.locator(f"{where} .lit").all_text_contents()


def test_quick_typing_ends_on_the_result_of_the_last_key(lab):
    instruction(lab).fill("")
    instruction(lab).press_sequentially("Explain tides in a table")
    assert result(lab) == analyze("Explain tides in a table").to_dict()


def test_the_old_verdict_is_withdrawn_at_the_keystroke(lab):
    state = lab.evaluate("""() => {
        const field = document.querySelector("#instruction");
        field.value += " x";
        field.dispatchEvent(new InputEvent("input", {bubbles: true}));
        const hook = document.querySelector("[data-testid=state]");
        return [hook.dataset.state ?? null, hook.closest("[aria-busy]").ariaBusy];
    }""")
    assert state == [None, "true"]


def test_nothing_is_analysed_while_an_input_method_composes(lab):
    write(lab, "Explain ")
    ime = lab.context.new_cdp_session(lab)
    ime.send("Input.imeSetComposition", {"text": "しお", "selectionStart": 2, "selectionEnd": 2})
    expect(lab.locator("#verdict-body")).to_have_css("opacity", "0.35")
    assert lab.get_by_test_id("state").get_attribute("data-state") is None
    assert "しお" not in lab.get_by_test_id("result-json").text_content()
    ime.send("Input.insertText", {"text": "潮"})
    assert result(lab)["input"] == "Explain 潮"


@pytest.mark.parametrize(
    "text",
    [
        "😊👩‍👩‍👧 Summarize that in a table.",
        "Summarize שלום עולם \u202e as JSON",
        "Summarize\x07 that \x1b[31m\n\n\tin a table.",
        f"Summarize {MARKUP}",
        "Improve it.",
        "ありがとう。進めてください😊",
    ],
)
def test_marks_cover_exactly_their_findings(lab, text):
    shown = write(lab, text)
    assert shown == analyze(text).to_dict()
    assert lab.text_content("#marks") == text
    assert shown["findings"]
    for index, finding in enumerate(shown["findings"]):
        pieces = lab.locator(f'#marks [data-lit-by~="{index}"]').all_text_contents()
        assert "".join(pieces) == text[finding["start"] : finding["end"]]


def test_overlapping_spans_are_cut_at_every_edge(lab):
    pieces = lab.evaluate("""async () => {
        const main = document.querySelector("script[src$='main.js']").src;
        const {markUp} = await import(new URL("views/marks.js", main));
        const spans = [[0, 6], [1, 4], [3, 5], [2, 2]].map(([start, end]) => ({start, end}));
        return markUp("a😊cdef", spans).filter(Boolean)
            .map((mark) => [mark.textContent, mark.dataset.picks, mark.dataset.litBy]);
    }""")
    assert pieces == [
        ["a", "0", "0"],
        ["😊c", "1", "1 0"],
        ["d", "2", "2 1 0"],
        ["e", "2", "2 0"],
        ["f", "0", "0"],
    ]


def test_a_lone_surrogate_is_read_like_any_character(lab):
    instruction(lab).select_text()
    lab.evaluate(r"() => document.execCommand('insertText', false, '\ud83d Summarize that.')")
    assert result(lab) == analyze("\ud83d Summarize that.").to_dict()
    assert lab.locator("#marks mark").all_text_contents()[-1] == "that"


@pytest.mark.parametrize(
    "target",
    [
        "#marks mark[data-open]",
        "#echo mark[data-open]",
        ".finding:has(bdi:text-is('that'))",
        "[data-step=unresolved_reference]",
    ],
)
def test_pointing_at_a_mark_a_finding_or_a_step_lights_the_others(lab, target):
    settle(lab)
    lab.locator(target).first.hover(force=True)
    assert lit(lab, "#marks") == lit(lab, "#echo") == ["that"]
    assert lab.locator(".finding.lit q").all_text_contents() == ["that"]
    assert lab.get_attribute("#waterfall .lit", "data-step") == "unresolved_reference"
    lab.hover("h1")
    assert lit(lab, "main") == []


def test_the_keyboard_lights_them_too(lab):
    settle(lab)
    lab.focus("[data-step=task]")
    assert lit(lab, "#marks") == ["Summarize"]


def test_the_waterfall_has_a_bar_to_scale_for_each_step(lab):
    lab.get_by_test_id("preset-4").click()
    steps = result(lab)["score_steps"]
    settle(lab)
    bars = lab.locator("#waterfall [data-step] .bar")
    widths = [float(bar.get_attribute("width").rstrip("%")) / 100 for bar in bars.all()]
    assert widths == pytest.approx([abs(step["delta"]) for step in steps])
    assert lab.inner_text("#waterfall .result .number") == "0.39"
    assert lab.get_attribute("#scale [aria-current=true]", "data-band") == "PENDING_SPECIFICATION"


def test_the_json_can_be_copied(lab):
    lab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lab.click("#copy-json")
    expect(lab.locator("#copy-json")).to_have_text("Copied")
    assert json.loads(lab.evaluate("() => navigator.clipboard.readText()")) == result(lab)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (" \n\t ", "is empty"),
        ("\u200b", "is empty"),
        ("word " * (LIMITS["instruction_characters"] // 5) + "!", "the limit is 200,000"),
    ],
    ids=["empty", "blank", "invisible", "too long"],
)
def test_bad_text_gets_a_message_and_is_kept(lab, text, message):
    instruction(lab).fill(text)
    expect(lab.locator("#explanation")).to_contain_text(message)
    assert lab.get_by_test_id("state").get_attribute("data-state") is None
    assert lab.get_by_test_id("result-json").text_content() == ""
    assert instruction(lab).input_value() == text
    assert write(lab, "Explain tides.")["may_proceed"]


def test_markup_stays_text_in_every_input(lab):
    show(
        lab,
        text=f"Summarize that {MARKUP}",
        context=[{"role": "assistant", "content": MARKUP}],
        attachments=[MARKUP],
        answers={"referent": MARKUP, MARKUP: MARKUP},
        preferences={"output_format": MARKUP},
    )
    settle(lab)
    assert lab.locator("main img, #injected").count() == 0
    assert MARKUP in lab.inner_text("#attachments")
    assert turns(lab)[0]["content"] == MARKUP


def test_a_presets_conversation_goes_with_its_instruction_and_can_come_back(lab):
    lab.get_by_test_id("preset-1").click()
    assert write(lab, "Summarize it.") == analyze("Summarize it.").to_dict()
    assert turns(lab) == []
    button(lab, "Bring back the example").click()
    assert result(lab) == analyze("Summarize it.", context=PRESETS[0].context).to_dict()
    write(lab, "Translate it into French.")
    assert turns(lab) == PRESETS[0].context


def test_editing_a_presets_instruction_keeps_its_conversation(lab):
    lab.get_by_test_id("preset-2").click()
    instruction(lab).press("End")
    instruction(lab).press_sequentially(" Use a table.")
    assert result(lab)["output_format"] == "table"
    assert turns(lab) == PRESETS[1].context


def test_a_presets_words_typed_alone_say_which_conversation_they_are_read_in(lab):
    assert write(lab, PRESETS[1].text)["preset"] == "preset-2"
    expect(lab.locator("#verdict-note")).to_contain_text("read in its conversation")


def test_what_was_typed_can_be_brought_back_after_a_preset(lab):
    write(lab, "Explain tides to a child.")
    lab.get_by_test_id("preset-1").click()
    lab.get_by_test_id("preset-5").click()
    button(lab, "Bring back what I wrote").click()
    assert result(lab)["input"] == "Explain tides to a child."
    expect(button(lab, "Bring back what I wrote")).to_be_hidden()
