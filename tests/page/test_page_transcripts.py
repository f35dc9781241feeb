"""Pasting a conversation. The forms that the engine reads are tested with its reader."""

import json

import pytest
from playwright.sync_api import expect

from ambiguity_lab import analyze
from page.visitor import TWO_FILES, button, instruction, paste_transcript, result, turns

SAID = [*(turn["content"] for turn in TWO_FILES), "Delete it."]


def assert_read(page):
    expect(page.locator("dialog")).to_be_hidden()
    assert turns(page) == TWO_FILES
    assert result(page) == analyze("Delete it.", context=TWO_FILES).to_dict()


@pytest.mark.parametrize(
    "layout",
    [
        "You: {0}\nCopilot: {1}\nYou: {2}",
        "\n**Human:** {0}\r\n\r\n**AI**: {1}\r\n\r\n**Human:**\r\n{2}\r\n",
        "You said\n{0}\nChatGPT said\n{1}\nYou said\n{2}",
        '{{"messages": [{{"role": "user", "content": "{0}"}},'
        ' {{"role": "assistant", "content": [{{"type": "text", "text": "{1}"}}]}},'
        ' {{"role": "user", "content": "{2}"}}]}}',
    ],
)
def test_a_pasted_transcript_becomes_turns_and_an_instruction(lab, layout):
    paste_transcript(lab, layout.format(*SAID))
    assert_read(lab)


def test_what_is_left_out_is_named(lab):
    paste_transcript(lab, "Skip to content\nYou: {}\nChatGPT: {}\nYou: {}".format(*SAID))
    assert_read(lab)
    expect(lab.locator("#link-message")).to_contain_text("Skip to content")


def test_calls_and_results_become_turns_that_can_be_edited(lab):
    items = [
        {"role": "user", "content": "Which log is the largest?"},
        {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "list_logs"}]},
        {"role": "user", "content": [{"type": "tool_result", "content": "app.log"}]},
        {"role": "user", "content": "Delete it."},
    ]
    paste_transcript(lab, json.dumps(items))
    assert [turn["role"] for turn in turns(lab)] == ["user", "assistant", "tool"]
    expect(lab.get_by_placeholder("(calls list_logs)")).to_be_visible()
    assert result(lab) == analyze("Delete it.", context=items).to_dict()


def test_unknown_speakers_are_shown_and_can_be_recast(lab, axe):
    paste_transcript(lab, "Kim: Hello.\nNoor: {}\nKim: {}\nNoor: {}".format(*SAID))
    expect(lab.locator("#transcript-split")).to_contain_text("Is this split right?")
    assert axe(lab, "dialog") == []
    for name, role, number in (("Kim", "assistant", 1), ("Noor", "user", 2)):
        lab.locator(f"select[name={name}]").select_option(role)
        expect(lab.locator(f"select[name={name}]")).to_be_focused()
        expect(lab.get_by_label(f"Speaker of pasted turn {number}")).to_have_value(role)
    button(lab, "Use this split").click()
    assert turns(lab)[1:] == TWO_FILES
    expect(instruction(lab)).to_have_value("Delete it.")


def test_text_without_speakers_is_put_right_turn_by_turn(lab):
    paste_transcript(lab, "Which log is the largest?\n\nThat is app.log.\n\nDelete it.")
    expect(lab.locator("#transcript-note")).to_contain_text("No speakers")
    for number, role in enumerate(("user", "assistant", "user"), 1):
        lab.get_by_label(f"Speaker of pasted turn {number}").select_option(role)
    button(lab, "Use this split").click()
    assert [turn["role"] for turn in turns(lab)] == ["user", "assistant"]
    expect(instruction(lab)).to_have_value("Delete it.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "no conversation"),
        ('[{"role": "user"', "not valid JSON"),
        (
            '[{"role": "user", "content": "a"}, {"role": "user", "content": 4}]',
            "2: content",
        ),
    ],
)
def test_a_malformed_transcript_is_kept_with_a_message_until_it_is_changed(lab, text, message):
    paste_transcript(lab, text)
    problem = lab.locator("#transcript-error")
    expect(problem).to_contain_text(message)
    assert "Error" not in problem.inner_text()
    assert "--" not in problem.inner_text()
    assert lab.input_value("#transcript") == text
    assert result(lab)["preset"]
    lab.fill("#transcript", "User: Hello")
    expect(problem).to_be_hidden()
