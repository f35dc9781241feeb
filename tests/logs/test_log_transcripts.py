import pytest

from ambiguity_lab.messages import Turn
from logs.log_files import layout, read, texts

TURNS = ("Which logs are the largest?", "These two:\napp.log, sync.log", "Delete it.")


def transcript(user, assistant):
    return "".join(
        f"{name}{said}\n\n" for name, said in zip((user, assistant, user), TURNS, strict=True)
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("user", "assistant"),
    [
        ("User: ", "Assistant: "),
        ("You said:\n", "ChatGPT said:\n"),
        ("**Human:** ", "**AI:** "),
        ("[10:02] customer: ", "[10:03] agent: "),
        ("ユーザー：", "アシスタント："),
    ],
)
def test_only_the_user_is_judged_and_with_the_turns_before(user, assistant, line_end):
    first, last = read(transcript(user, assistant).replace("\n", line_end), "chat.txt")
    assert (first.text, first.line, first.context) == (TURNS[0], 1, ())
    assert (last.text, last.turn) == (TURNS[2], 3)
    assert last.context == (Turn("user", TURNS[0]), Turn("assistant", TURNS[1]))


def test_the_layout_says_that_it_is_a_transcript():
    assert layout(transcript("User: ", "Bot: ")) == "plain text, UTF-8, a transcript"


def test_the_text_format_reads_it_a_line_at_a_time():
    assert texts("User: Hi\nBot: Hello", format="text") == ["User: Hi", "Bot: Hello"]


@pytest.mark.parametrize(
    "lines",
    [["Customer: add a phone field", "Explain tides."], ["Fix it.", "User: Hi", "Bot: Hello"]],
)
def test_a_list_of_instructions_is_not_taken_for_one(lines):
    assert texts("\n".join(lines)) == lines


def test_chatgpt_is_a_speaker_in_a_table_too():
    assert texts("speaker,text\nUser,Hi\nChatGPT,Hello\nUser,Go on", "log.csv") == ["Hi", "Go on"]
