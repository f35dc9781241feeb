import json

import pytest

from ambiguity_lab import InputError
from ambiguity_lab.cli.inputs import read_context

TURNS = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "こんにちは"}]
AS_LIST = json.dumps(TURNS, indent=2, ensure_ascii=False)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "chat.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        AS_LIST,
        AS_LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        AS_LIST.encode("utf-16"),
        json.dumps({"model": "any", "messages": TURNS}),
        "\n\n".join(map(json.dumps, TURNS)) + "\n",
        "\nUser: Hi\r\n\r\nAssistant:\r\nこんにちは\r\n",
    ],
)
def test_each_way_of_saving_a_conversation_reads_the_same(saved, content):
    assert read_context(saved(content)) == TURNS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"role": "user"', "line 2, column 16 is not JSON"),
        ("Hello there", "line 1, column 1 is not JSON"),
        ('[{"role": "robot", "content": ""}]', r"context\[0\]: role must be one of"),
        ('{"messages": []}\n{"messages": []}', "several conversations"),
        ("[" * 100_000, "deeply nested|not JSON"),
        (AS_LIST.encode("shift_jis"), "save it as UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_fault(saved, content, message):
    with pytest.raises(InputError, match=rf"chat\.json.*({message})"):
        read_context(saved(content))
