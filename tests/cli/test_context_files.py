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
        f"// saved\n{AS_LIST}",
        "\x1b[32mUser: Hi\x1b[0m\nBot: こんにちは",
        AS_LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        AS_LIST.encode("utf-16"),
        AS_LIST.encode("shift_jis"),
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
        ('[\n{"role": "user"', "line 2: it is not valid JSON"),
        ("Hello there", "no turn starts with its speaker"),
        ('[{"role": "robot", "content": ""}]', "no list of messages from a user"),
        (2 * (json.dumps({"messages": TURNS}) + "\n"), "several conversations"),
        ("[" * 100_000, "nested more than 100"),
        (b"%PDF-1.7", "a formatted document"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_fault(saved, content, message):
    with pytest.raises(InputError, match=rf"chat\.json.*({message})"):
        read_context(saved(content))
