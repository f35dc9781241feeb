import json

import pytest

from ambiguity_lab import InputError
from ambiguity_lab.bridge.transcript import read as paste
from ambiguity_lab.messages import Turn, read_conversation
from logs.log_files import layout, read, texts
from messages.test_provider_shapes import SHAPES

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
        ("Me: ", "Aria: "),
        ("Ana: ", "Ben: "),
    ],
)
def test_only_the_user_is_judged_and_with_the_turns_before(user, assistant, line_end):
    first, last = read(transcript(user, assistant).replace("\n", line_end), "chat.txt")
    assert (first.text, first.line, first.context) == (TURNS[0], 1, ())
    assert (last.text, last.turn) == (TURNS[2], 3)
    assert last.context == (Turn("user", TURNS[0]), Turn("assistant", TURNS[1]))


def test_the_layout_says_that_it_is_a_transcript():
    assert layout(transcript("User: ", "Bot: ")) == (
        "plain text, UTF-8, a transcript, User = user, Bot = assistant"
    )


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


MESSAGES = [
    {"role": role, "content": said}
    for role, said in zip(("user", "assistant", "user"), TURNS, strict=True)
]


def split(text, **roles):
    return [(message["role"], message["content"]) for message in paste(text, roles)["messages"]]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", ""),
        ("Skip to content\nChat history\n\n", "ChatGPT can make mistakes. Check important info."),
        ("# Large logs\nDate: 3 May 2026\n\n", "Copy\nRetry\nAsk anything\nSonnet 4"),
    ],
)
@pytest.mark.parametrize(
    ("user", "assistant"),
    [
        ("User: ", "Copilot: "),
        ("Customer: ", "Mr. Okafor: "),
        ("dana_k: ", "GitHub Copilot: "),
        ("You said\n", "Copilot said\n"),
        ("##### You said:\n", "###### ChatGPT said:\n\n"),
        ("You\n", "Gemini\n"),
        ("**User**\n\n", "**Helper**\n\n"),
        ("## Human\n", "## Assistant\n"),
        ("**Me**: ", "__Claude:__ "),
        ("> End-user: ", "> Support: "),
        ("(10:02:11 AM) Visitor: ", "(10:02:40 AM) Sam Lee: "),
        ("2026-05-03T10:02:11Z user: ", "2026-05-03T10:02:15Z bot: "),
        ("3/5/26, 10:02 - You: ", "3/5/26, 10:03 - Bike Shop: "),
        ("You (10:02): ", "Sam (Support) [10:03]: "),
        ("You  10:02 AM\n", "Sam — Today at 10:03 AM\n"),
        ("You\n10:02\n", "Bot\n10:03\n"),
        ("Q: ", "A: "),
        ("Ana Ruiz\n", "Acme Bot\n"),
        ("Ana Ruiz  10:02 AM\n", "Helperbot\nAPP  10:03 AM\n"),
        ("Visitor 4410: ", "+44 7700 900123: "),
    ],
)
def test_a_paste_is_split_whatever_marks_its_speakers(user, assistant, above, below):
    pasted = paste(above + transcript(user, assistant) + below)
    assert (pasted["messages"], pasted["note"], pasted["sure"]) == (MESSAGES, "", True)


@pytest.mark.parametrize("mark", ["{}: ", "**{}**\n", "{}\n", "[10:02] {}: ", "{} 10:02\n"])
def test_two_strangers_are_read_in_doubt_and_can_be_swapped(mark):
    text = transcript(mark.format("Ana"), mark.format("Ben"))
    pasted = paste(text)
    assert (pasted["messages"], pasted["sure"]) == (MESSAGES, False)
    assert pasted["note"].startswith("“Ana” was taken for the user.")
    assert pasted["speakers"][0] == {"name": "Ana", "role": "user", "turns": 2}
    swapped = paste(text, {"Ana": "assistant", "Ben": "user"})
    assert [message["role"] for message in swapped["messages"]][:2] == ["assistant", "user"]
    assert swapped["sure"]


@pytest.mark.parametrize("name", ["Assistant", "Agent", "Aria"])
@pytest.mark.parametrize(
    "reply",
    [
        "It is:\nModel: ThinkPad X1\nPrice: 900",
        "Two:\nName: A\nPrice: 1\nName: B\nPrice: 2\nName: C\nPrice: 3",
        "Use:\n```yaml\nclient: web\nagent: curl\n```",
        "See\nhttps://example.com\n**Summary**\nFine",
    ],
)
def test_a_field_in_a_reply_starts_no_turn(name, reply):
    text = f"User: Which?\n{name}: {reply}\nUser: Order it."
    assert split(text) == [("user", "Which?"), ("assistant", reply), ("user", "Order it.")]
    assert paste(text)["sure"]


def test_a_stranger_who_opens_with_an_offer_of_help_is_the_assistant():
    text = "Ben: Hello, how can I help you today?\n" + transcript("Ana: ", "Ben: ")
    assert paste(text)["messages"][1:] == MESSAGES
    assert split("Ana: Hi\nBen: How can I help?")[0] == ("user", "Hi")


@pytest.mark.parametrize(
    "notice",
    [
        "(10:03:00) *** Sam joined the chat ***",
        "Sam has left the conversation",
        "--- May 3, 2026 ---",
    ],
)
def test_a_chat_windows_notices_are_nobodys_words(notice):
    text = transcript(f"{notice}\nVisitor: ", f"{notice}\nSam: ")
    assert paste(text + "---\nExported from Acme on May 4, 2026")["messages"] == MESSAGES


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_of_one_conversation_can_be_pasted(separator):
    rows = [("Author type", "Body"), *zip(("End-user", "Agent", "End-user"), TURNS, strict=True)]
    table = "".join(f'{who}{separator}"{said}"\n' for who, said in rows)
    assert paste(table)["messages"] == MESSAGES


def test_whoever_takes_over_from_the_bot_is_the_assistant():
    text = "System: Be kind\nCustomer: Hi\nBot: Wait\nCustomer: Ok\nAgent: Here\nCustomer: Good"
    assert [role[0] for role, _ in split(text)] == list("suauau")


@pytest.mark.parametrize(
    ("text", "roles", "note"),
    [
        ("Which logs?\n\napp.log", "ua", "No speakers were found"),
        ("Which logs?\n\nI found two: a.log, b.log", "ua", "No speakers were found"),
        ("Which logs?\n\nFound: a.log", "ua", "No speakers were found"),
        ("Which logs?\nAssistant: app.log", "ua", "first lines name no speaker"),
        ("User: It broke\nSystem: Windows 11\nBot: How?", "ua", "“System” was read as part"),
        ("User: Refund it\nOrder: 4471", "ua", "“Order” was taken for the assistant"),
    ],
)
def test_a_doubtful_split_says_why(text, roles, note):
    assert "".join(role[0] for role, _ in split(text)) == roles
    assert note in paste(text)["note"]


def test_a_name_can_be_declared_no_speaker():
    assert split("User: Refund it\nOrder: 4471", Order="text") == [
        ("user", "Refund it\nOrder: 4471")
    ]


@pytest.mark.parametrize("text", [json.dumps(MESSAGES), json.dumps({"messages": MESSAGES})])
def test_pasted_json_is_sure(text):
    assert (paste(text)["messages"], paste(text)["sure"]) == (MESSAGES, True)


@pytest.mark.parametrize(
    "text",
    [
        " ",
        "[]",
        '[{"role": "user"',
        '{"a": 1}',
        '[{"role": "x", "content": ""}]',
        "[" * 9999,
        "Ticket,Author,Text\n1,Ana,Hi\n1,Ben,Hello",
        "Ticket,Role,Text\n1,user,Hi\n2,user,Hi",
    ],
)
def test_a_refusal_is_fit_for_a_visitor(text):
    with pytest.raises(InputError) as refusal:
        paste(text)
    assert not [word for word in ("--", "Error", "context[", "batch") if word in str(refusal.value)]


@pytest.mark.parametrize("shape", [name for name in SHAPES if name != "langchain"])
def test_a_pasted_list_in_any_providers_form_keeps_its_calls(shape):
    pasted = read_conversation(paste(json.dumps(SHAPES[shape]))["messages"])
    assert [turn[:5] for turn in pasted] == [turn[:5] for turn in read_conversation(SHAPES[shape])]
