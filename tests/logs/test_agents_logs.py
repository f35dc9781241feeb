import json

import pytest

from ambiguity_lab.cli.inputs import read_context
from ambiguity_lab.logs.rows import Row
from logs.log_files import json_lines, layout, opened, read, zipped
from messages.agent_lines import BOOKKEEPING, CLAUDE, CODEX, TYPED

REPLY = "Renamed to app.py."
CALL = {"type": "function_call", "call_id": "t1", "name": "Bash", "arguments": "{}"}
RESULT = {"type": "function_call_output", "call_id": "t1", "output": "moved"}


def request(number, said, *output):
    earlier = {"previous_response_id": f"r{number - 1}"} if number else {}
    body = {"model": "m", "instructions": "Delete those that are stale.", "input": said} | earlier
    return {"request": body, "response": {"id": f"r{number}", "output": list(output)}}


def claude_ai(*messages):
    return [
        {"uuid": own, "parent_message_uuid": parent, "sender": sender, "text": text}
        for own, parent, sender, text in messages
    ]


RESPONSES = [
    request(0, TYPED[0], CALL),
    request(1, [RESULT], {"type": "message", "role": "assistant", "content": REPLY}),
    request(2, [{"role": "user", "content": TYPED[1]}]),
    request(3, TYPED[2]),
]
EDITED = claude_ai(
    ("1", "00000000-0000-4000-8000-000000000000", "human", TYPED[0]),
    ("2", "1", "assistant", REPLY),
    ("3", "2", "human", "An abandoned request"),
    ("4", "3", "assistant", "Shall I drop the table?"),
    ("5", "2", "human", TYPED[1]),
    ("6", "5", "human", TYPED[2]),
)
LOGS = {
    "Claude Code": json_lines(*CLAUDE),
    "Codex": json_lines(*CODEX),
    "OpenAI": json_lines(*RESPONSES),
    "Claude.ai": json.dumps([{"uuid": "s1", "chat_messages": EDITED}]),
}


@pytest.mark.parametrize("name", LOGS)
def test_only_what_the_person_typed_is_an_instruction(name):
    rows = read(LOGS[name])
    typed = [row for row in rows if not row.call]
    assert [row.text for row in typed] == TYPED
    assert typed[1].context[-1].text == REPLY
    assert [row.call.name for row in rows if row.call] == ([] if name == "Claude.ai" else ["Bash"])
    assert name in layout(LOGS[name])


@pytest.mark.parametrize("name", LOGS)
def test_each_is_a_context_file_too(name, tmp_path):
    (tmp_path / "log").write_text(LOGS[name])
    messages = read_context(tmp_path / "log")
    said = [m["content"] for m in messages if m["role"] == "user"]
    assert [part if isinstance(part, str) else part[0]["text"] for part in said] == TYPED


def test_a_lone_request_has_its_instructions_as_the_system_turn():
    [row] = read(json_lines(RESPONSES[0]["request"]))
    assert (row.text, [turn.role for turn in row.context]) == (TYPED[0], ["system"])


def test_a_request_whose_history_is_not_logged_says_so():
    assert "a response that is not in the log" in layout(json_lines(*RESPONSES[2:]))


FILES = {
    "a.jsonl": json_lines(*BOOKKEEPING),
    "b.jsonl": LOGS["Claude Code"],
    "c.jsonl": json_lines({"tokens": 7}, {"tokens": 9}),
    "d.txt": "%PDF-1.7",
    "package.json": '{"name": "x", "description": "Delete those files"}',
    "photo.png": "x",
}


def test_a_file_in_a_zip_that_is_no_log_is_named_and_skipped():
    log = opened(zipped(FILES), "all.zip")
    assert [row.text for row in log if isinstance(row, Row) and not row.call] == TYPED
    skipped = [found.file.removeprefix("all.zip/") for found in log.layouts if found.skipped]
    assert skipped == list(FILES)[2:]


def test_and_so_is_one_in_a_folder(cli, tmp_path):
    (folder := tmp_path / "all").mkdir()
    for name, content in FILES.items():
        (folder / name).write_text(content)
    done = cli("batch", str(folder))
    skipped = " ".join(line for line in done.stdout.splitlines() if ": skipped: " in line)
    assert (done.returncode, "Rows judged: 3." in done.stdout) == (0, True)
    assert [name for name in FILES if name in skipped] == list(FILES)[2:]


def test_many_sessions_that_are_read_alike_share_a_line(cli, tmp_path):
    for number in range(23):
        (tmp_path / f"{number}.jsonl").write_text(json_lines(*CLAUDE))
    read_as, counts, *_ = cli("batch", str(tmp_path)).stdout.splitlines()
    assert read_as.endswith(" and 3 more: JSON Lines, UTF-8, Claude Code transcript")
    assert counts.startswith(f"Rows judged: {23 * len(TYPED)}.")


def test_a_list_of_response_items_is_a_log_too():
    rows = read(json_lines({"role": "user", "content": TYPED[0]}, CALL, RESULT))
    assert [(row.text, row.call and row.call.name) for row in rows] == [
        (TYPED[0], None),
        (TYPED[0], "Bash"),
    ]


SAID = [("assistant", "Shall I cancel order 4471?"), ("user", "Yes, do it.")]
CHAT = json.dumps({"messages": [{"role": role, "content": text} for role, text in SAID]})
SPANS = [{"role": role, "parts": [{"type": "text", "content": text}]} for role, text in SAID]
GEMINI = [{"role": r.replace("assistant", "model"), "parts": [{"text": t}]} for r, t in SAID]
FRAMEWORKS = {
    "langchain.json": json.dumps(
        [
            {"type": kind, "data": {"content": t}}
            for kind, (_, t) in zip(("ai", "human"), SAID, strict=True)
        ]
    ),
    "vercel.json": json.dumps(
        [{"role": role, "parts": [{"type": "text", "text": text}]} for role, text in SAID]
    ),
    "both.json": json.dumps([{"role": role, "content": text, "parts": []} for role, text in SAID]),
    "gemini.jsonl": json.dumps({"model": "m", "contents": GEMINI}),
    "spans.jsonl": json.dumps({"attributes": {"gen_ai.input.messages": json.dumps(SPANS)}}),
    "proxy.jsonl": json.dumps({"status": 200, "request_body": CHAT}),
    "proxy.csv": 'status,request\n200,"' + CHAT.replace('"', '""') + '"',
}


@pytest.mark.parametrize("name", FRAMEWORKS)
def test_a_frameworks_own_log_is_a_conversation(name):
    [row] = read(FRAMEWORKS[name], name)
    assert [(turn.role, turn.text) for turn in row.context] + [("user", row.text)] == SAID
