"""Bad arguments, and bad data files."""

import shutil

import pytest

from ambiguity_lab import InputError, Rules, analyze, resources
from ambiguity_lab.errors import DataError
from ambiguity_lab.messages import Turn, read_conversation
from ambiguity_lab.messages.dialogue import spoken
from ambiguity_lab.reading.wordlists import read_wordlists


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (" \n\u3000\u200b", {}, "empty"),
        (None, {}, "must be text, not NoneType"),
        (b"hi", {}, "must be text, not bytes"),
        ("x" * 200_001, {}, "200,001 characters; the limit is 200,000"),
        ("hi", {"context": "earlier"}, "list of messages"),
        ("hi", {"context": [5]}, r"context\[0\]"),
        ("hi", {"context": [{"role": "bot", "content": ""}]}, "role must be one of"),
        ("hi", {"context": [{"role": "user"}]}, "no content"),
        ("hi", {"context": [{"role": "user", "content": 5}]}, "content must be text"),
        ("hi", {"context": [{"role": "user", "content": [{"type": "text"}]}]}, "no text"),
        ("hi", {"attachments": "a.pdf"}, "list of names"),
        ("hi", {"answers": ["yes"]}, "must map names to text"),
        ("hi", {"answers": {"amount": 5}}, "must be text"),
        ("hi", {"preferences": {"recipient": "me"}}, "not a preference"),
        ("hi", {"rules": "strict"}, "'standard' or 'reference'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_clear_error(text, options, message):
    with pytest.raises(InputError, match=message):
        analyze(text, **options)


def test_an_instruction_at_the_limit_is_read():
    assert analyze("Define " + "x" * 199_993).target_task == "define"


def test_an_unknown_rule_id_is_refused():
    with pytest.raises(InputError, match=r"no rule has the id 'text\.typo'"):
        Rules(disabled=["text.typo"])


def test_openai_and_anthropic_messages_become_turns():
    image = {"type": "image_url", "image_url": {"url": "data:,"}}
    result = {"type": "tool_result", "content": [{"type": "text", "text": "3 rows"}]}
    messages = [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Look"}, image]},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "hm"}]},
        {"role": "user", "content": [result]},
    ]
    assert spoken(read_conversation(messages)) == [
        Turn("system", "Be brief."),
        Turn("user", "Look", ("image",)),
        Turn("tool", "3 rows"),
    ]


@pytest.fixture
def data(tmp_path, monkeypatch):
    shutil.copytree(resources.folder("data"), tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(resources, "folder", lambda name: str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"weight": "high"}', r"\$\.weight must be int, not str"),
        ('{"weight": true}', "must be int, not bool"),
        ("{}", "lacks 'weight'"),
        ('{"weight": 1, "wieght": 2}', "unknown key 'wieght'"),
        ("{", "line 1"),
    ],
)
def test_a_bad_json_file_is_named(data, content, message):
    (data / "signal.json").write_text(content)
    with pytest.raises(DataError, match=rf"data/signal\.json.*{message}"):
        resources.read_json("signal.json", {"weight": int})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("add\n[verb]", "line 1 stands before"),
        ("[verb]\nadd, Edit", "line 2: 'Edit'"),
        ("[verb]\nadd,, edit", "line 2: ''"),
        ("[noun]\nfile", r"unknown class \[noun\]"),
    ],
)
def test_a_bad_word_list_is_named(data, content, message):
    (data / "lexicon/en/new.txt").write_text(content)
    with pytest.raises(DataError, match=rf"lexicon/en/new\.txt.*{message}"):
        read_wordlists("en/new.txt", ["verb"])


def test_a_word_list_saved_on_windows_reads_the_same(data):
    (data / "lexicon/en/new.txt").write_bytes(b"\xef\xbb\xbf[verb]\r\nadd, fix = revise \r\n")
    assert read_wordlists("en/new.txt", ["verb"]) == {"verb": {"add": "add", "fix": "revise"}}
