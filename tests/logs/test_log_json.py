import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import InputError
from ambiguity_lab.gate.policy import Policy
from ambiguity_lab.logs import json_records
from ambiguity_lab.logs.judging import judge_all
from ambiguity_lab.logs.output import Output
from ambiguity_lab.messages import Turn
from ambiguity_lab.spec import LIMITS
from logs.log_files import chatgpt, json_lines, layout, problems, read, texts, zipped

SAID = [("user", "Explain tides."), ("assistant", "The moon pulls."), ("user", "Shorten it.")]
SAID_AS_TURNS = [Turn(*pair) for pair in SAID[:2]]
MESSAGES = [{"role": role, "content": text} for role, text in SAID]
SHARED = [{"from": "human" if role == "user" else "gpt", "value": text} for role, text in SAID]
CLAUDE = [{"sender": "human" if role == "user" else role, "text": text} for role, text in SAID]
CHATGPT = chatgpt(*[(role, [text]) for role, text in SAID])
BLOCKS = [{"role": role, "content": [{"type": "text", "text": text}]} for role, text in SAID]
RECORDS = [{"instruction": "One"}, {"instruction": "Two"}]


@pytest.mark.parametrize("name", ["log", "log.json", "log.jsonl", "log.txt"])
@pytest.mark.parametrize(
    "content",
    [
        json_lines(*RECORDS),
        json.dumps(RECORDS),
        json.dumps([record | {"a": 1} for record in RECORDS], separators=",:"),
        json.dumps(RECORDS, indent=2),
        json.dumps(["One", "Two"]),
        f"```json\n{json.dumps(RECORDS)}\n```\n",
        json.dumps({"version": 2, "meta": {"a": [1]}, "data": RECORDS, "total": 2}, indent=1),
        json.dumps({"whatever": RECORDS}),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        '[\n{"instruction": "One"},\n{"instruction": "Two"},\n]',
        '\n{"Prompt": "One"}\n\n  {"TEXT": "Two"}',
        json_lines({"said": "One"}, {"said": "Two"}),
    ],
)
def test_json_is_known_by_its_content(name, content):
    assert texts(content, name) == ["One", "Two"]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (json_lines({"messages": MESSAGES}), "OpenAI or Anthropic messages"),
        (json_lines({"custom_id": "a", "body": {"messages": MESSAGES}}), "OpenAI or Anthropic"),
        (json_lines({"custom_id": "a", "params": {"messages": BLOCKS}}), "OpenAI or Anthropic"),
        (json_lines({"model": "m", "input": MESSAGES}), "OpenAI or Anthropic"),
        (json.dumps({"messages": MESSAGES}, indent=2), "OpenAI or Anthropic"),
        (json.dumps([MESSAGES]), "OpenAI or Anthropic"),
        (json.dumps(BLOCKS), "a message a row"),
        (json_lines(*({"type": "event", "message": m} for m in BLOCKS)), "a message a row"),
        (json_lines(*MESSAGES), "a message a row"),
        (json.dumps([{"id": "a", "conversations": SHARED}]), "ShareGPT"),
        (json.dumps({"id": "a", "conversations": SHARED}), "ShareGPT"),
        (json.dumps({"conversations": SHARED, "id": "a"}), "ShareGPT"),
        (json.dumps([{"uuid": "a", "name": "", "chat_messages": CLAUDE}]), "Claude.ai export"),
        (json.dumps([CHATGPT]), "ChatGPT export"),
        (json.dumps({"conversations": [CHATGPT]}), "ChatGPT export"),
        (json.dumps({"id": "export-1", "conversations": [CHATGPT]}), "ChatGPT export"),
        (json.dumps([CHATGPT | {"current_node": None}]), "ChatGPT export"),
        (zipped({"x/conversations.json": json.dumps([CHATGPT]), "user.json": "{}"}), "ChatGPT"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "zip",
)
def test_each_user_turn_comes_with_the_turns_before_it(content, named):
    first, second = read(content)
    assert (first.text, first.turn, first.context) == ("Explain tides.", 1, ())
    assert (second.text, second.turn) == ("Shorten it.", 3)
    assert list(second.context) == SAID_AS_TURNS
    assert named in layout(content)


def test_conversations_one_after_another_stay_apart():
    content = "".join(json.dumps({"conversations": SHARED}, indent=1) for _ in range(2))
    assert [row.turn for row in read(content)] == [1, 3, 1, 3]


def test_a_split_export_is_read_in_order():
    parts = {
        f"conversations-00{n}.json": json.dumps([chatgpt(("user", [f"Part {n}"]))]) for n in (1, 0)
    }
    assert texts(zipped(parts | {"chat.html": "<html>"})) == ["Part 0", "Part 1"]


def test_chatgpt_edits_and_hidden_messages_are_left_out():
    conversation = chatgpt(
        ("user", ["My profile"], {"metadata": {"is_visually_hidden_from_conversation": True}}),
        ("user", [{"content_type": "image_asset_pointer"}, "Describe this."]),
        ("assistant", ["search()"], {"recipient": "browser"}),
        ("assistant", [], {"content": {"content_type": "thoughts", "text": "Hmm"}}),
        ("assistant", [], {"content": {"content_type": "text"}}),
        ("assistant", ["A cat."]),
        ("user", ["Read it."], {"metadata": {"attachments": [{"name": "a.pdf"}]}}),
    )
    conversation["mapping"]["edit"] = chatgpt(("user", ["An earlier draft"]))["mapping"]["1"]
    first, second = read(json.dumps([conversation]))
    assert (first.text, first.attachments, first.context) == ("Describe this.", ("image",), ())
    assert second.attachments == ("a.pdf",)
    assert [turn.text for turn in second.context] == ["Describe this.", "A cat."]


def test_a_chatgpt_conversation_that_loops_is_one_bad_row():
    looped = chatgpt(("user", ["Hi"]))
    looped["mapping"]["0"]["parent"] = "1"
    content = json.dumps([looped, CHATGPT])
    assert texts(content) == [1, "Explain tides.", "Shorten it."]
    assert problems(content) == ["item 1: the conversation's messages form a loop"]


def test_claude_pastes_are_instructions_and_files_are_attachments():
    paste = {"file_name": "", "extracted_content": "Explain tides."}
    messages = [
        {"sender": "human", "text": "", "content": [], "attachments": [paste]},
        {
            "sender": "assistant",
            "text": "Hmm. Yes",
            "content": [{"type": "thinking"}, BLOCKS[1]["content"][0]],
        },
        {"sender": "human", "text": "", "files": [{"file_name": "a.png"}]},
        {"sender": "human", "text": "Check this.", "attachments": [paste]},
    ]
    first, second = read(json.dumps([{"uuid": "a", "chat_messages": messages}]))
    assert (first.text, first.attachments) == ("Explain tides.", ())
    assert second.attachments == ("pasted text",)
    assert second.context[1:] == (SAID_AS_TURNS[1], Turn("user", "", ("a.png",)))


def test_tool_results_are_context_and_never_instructions():
    messages = [
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "user", "content": [{"type": "tool_result", "content": "3 files"}]},
        {"role": "user", "content": [{"type": "novel"}, {"type": "text", "text": "Delete them."}]},
    ]
    [row] = read(json_lines({"system": "Be brief.", "messages": messages}))
    assert row.context == (Turn("system", "Be brief."), Turn("tool", "3 files"))


def test_a_long_conversation_keeps_its_system_turn_and_what_the_engine_reads():
    messages = [{"role": "user", "content": str(number)} for number in range(100)]
    last = read(json_lines({"messages": [{"role": "system", "content": "Rules"}, *messages]}))[-1]
    kept = map(str, range(98 - LIMITS["turns_read"], 99))
    assert [turn.text for turn in last.context] == ["Rules", *kept]


def test_a_label_on_a_conversation_is_about_its_last_user_turn():
    content = json_lines({"messages": MESSAGES, "expected": "ACT"})
    assert [row.expected for row in read(content)] == [None, "act"]
    assert texts(content, last_turn=True) == ["Shorten it."]


def test_messages_beside_an_instruction_are_its_context():
    [row] = read(json_lines({"instruction": "Shorten it.", "messages": MESSAGES[:2]}))
    assert (row.text, list(row.context)) == ("Shorten it.", SAID_AS_TURNS)


def test_columns_of_values_are_not_taken_for_a_row():
    assert problems('{"prompt": ["One", "Two"]}') == ['item 1: "prompt" is a list, not text']
    with pytest.raises(InputError, match="Save a record for each row"):
        read('{"prompt": {"0": "One", "1": "Two"}}')


def test_a_nested_key_can_be_the_column():
    content = json_lines({"text": "GET /", "event": {"said": "One"}}, {"text": "GET /"})
    assert texts(content, column="event.said") == ["One", 2]


def test_bad_lines_are_named_and_the_rest_go_on():
    lines = [
        "{oops",
        '{"prompt": "One"}',
        '{"prompt": 7}',
        "7",
        '{"other": 1}',
        '{"prompt": "Two"}',
    ]
    assert texts("\n".join(lines), "log.jsonl") == [1, "One", 3, 4, 5, "Two"]


def test_a_bad_message_costs_only_itself():
    content = json_lines({"messages": [{"role": "narrator", "content": "Hi"}, 7, *MESSAGES]})
    assert texts(content) == [1, 1, "Explain tides.", "Shorten it."]


@pytest.mark.parametrize(
    "bad", ['{"prompt": Two}', '{"prompt": "Two" "a": [1]}', "nonsense", "{'a': 1}"]
)
def test_a_damaged_item_of_a_list_costs_only_itself(bad):
    assert texts(f'[\n{{"prompt": "One"}},\n{bad},\n{{"prompt": "Three"}}\n]') == [
        "One",
        3,
        "Three",
    ]


@pytest.mark.parametrize("bad", ['{"prompt": "Two"', '{"prompt": "Two}', '{"prompt": ["Two"}'])
def test_an_item_that_never_closes_ends_where_the_next_line_opens_one(bad):
    content = f'[\n {{"prompt": "One"}},\n {bad},\n {{"prompt": "Three"}}\n]'
    assert texts(content) == ["One", 3, "Three"]


@pytest.mark.parametrize("end", ["", ",", ', {"prompt": "Tw'])
def test_a_list_that_is_cut_short_says_so(end):
    assert texts('[{"prompt": "One"}' + end) == ["One", 1]


@pytest.mark.parametrize("depth", [101, 100_000])
def test_deep_nesting_is_one_bad_row(depth):
    deep = '{"prompt": "Hi", "a": ' + "[" * depth + "]" * depth + "}"
    for content in (f'{{"prompt": "One"}}\n{deep}\n"Two"', f'["One",\n{deep}, "Two"]'):
        assert texts(content) == ["One", 2, "Two"]
        assert "nested more than 100 levels" in problems(content)[0]


def test_labels_of_a_newer_version_are_refused_whole():
    with pytest.raises(InputError, match=r"version 2.*Upgrade"):
        read(json_lines({"labels_version": 2, "instruction": "Hi", "expected": "maybe"}))


@pytest.mark.parametrize("block", [1, 2, 3, 7, 50])
@pytest.mark.parametrize("indent", [0, 1])
def test_the_window_may_end_anywhere(block, indent, monkeypatch):
    items = [{"prompt": f'"{n}" \\ é😀', "n": -1.5e10, "b": [{}, None]} for n in range(9)]
    content = "// exported\n" + json.dumps([*items, 123456, "a, [b]"], indent=indent)
    whole = read(content)
    assert [row.line for row in whole] == [*range(3, 76, 8), 76]
    monkeypatch.setattr(json_records, "_BLOCK", block)
    assert read(content) == whole


KEYS = """instruction text messages conversations chat_messages context attachments expected id role
content from value sender mapping message parent author parts body system type files data""".split()
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "user", "human", "act", "text", "Fix it.", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=14,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(VALUES, min_size=1, max_size=3), st.sampled_from(["jsonl", "csv"]))
def test_no_shape_of_json_crashes_a_reader_or_an_output(values, kind):
    for content in (json.dumps(values), "\n".join(map(json.dumps, values))):
        try:
            rows = read(content, "log.json")
        except InputError as error:
            assert "--column" in str(error)
            continue
        judged = judge_all(rows, Policy(), Output(kind, with_context=True, calls=True).line)
        assert judged.cases.total() + len(judged.bad_rows) == len(rows)
        assert judged.text.encode().count(b"\n") >= judged.cases.total()
