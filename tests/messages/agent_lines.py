"""Made-up logs of two coding agents, in which the same three things are typed."""

TYPED = ["Rename main.py to app.py", "Delete it", "Then run the tests"]
USE = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "mv main.py app.py"}}
BOOKKEEPING = [
    {"type": "summary", "summary": "Renaming a file", "leafUuid": "u9"},
    {"type": "file-history-snapshot", "messageId": "u1", "snapshot": {}},
    {"type": "queue-operation", "operation": "enqueue", "sessionId": "s1", "content": "Fix it"},
]


def claude(uuid, parent, role, content, **more):
    line = {"type": role, "uuid": uuid, "parentUuid": parent, "sessionId": "s1"}
    return line | {"isSidechain": False, "message": {"role": role, "content": content}} | more


def codex(kind, **payload):
    return {"timestamp": "2026-05-03T10:00:00Z", "type": kind, "payload": payload}


def typed_to_codex(text):
    content = [{"type": "input_text", "text": text}]
    return [
        codex("response_item", type="message", role="user", content=content),
        codex("event_msg", type="user_message", message=text),
    ]


OPENED = "<ide_opened_file>The user opened the file /src/main.py in the IDE.</ide_opened_file>"
CLAUDE = [
    *BOOKKEEPING,
    claude("1", None, "user", "Caveat: do not respond to this", isMeta=True),
    claude("2", "1", "user", "<command-name>/model</command-name>"),
    claude("3", "2", "user", [{"type": "text", "text": text} for text in (OPENED, TYPED[0])]),
    claude("4", "3", "assistant", [USE]),
    claude("x", None, "user", "Search for those", isSidechain=True),
    claude("5", "4", "user", [{"type": "tool_result", "tool_use_id": "t1", "content": "moved"}]),
    claude("6", "5", "assistant", [{"type": "text", "text": "Renamed to app.py."}]),
    claude("7", "6", "user", "An abandoned request"),
    claude("8", "7", "user", "[Request interrupted by user]"),
    claude("9", "6", "user", TYPED[1]),
    {"type": "attachment", "attachment": {"type": "queued_command", "prompt": TYPED[2]}},
]
CODEX = [
    codex("session_meta", id="s1", instructions="Be careful"),
    typed_to_codex("<environment_context>/src</environment_context>")[0],
    typed_to_codex("# AGENTS.md instructions for /src")[0],
    *typed_to_codex(TYPED[0]),
    codex("response_item", type="reasoning", summary=[]),
    codex("response_item", type="function_call", call_id="t1", name="Bash", arguments=USE["input"]),
    codex("response_item", type="function_call_output", call_id="t1", output="moved"),
    codex("event_msg", type="agent_message", message="Renamed to app.py."),
    codex("response_item", type="message", role="assistant", content="Renamed to app.py."),
    *typed_to_codex(TYPED[1]),
    *typed_to_codex(TYPED[2]),
]
