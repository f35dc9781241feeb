import pytest

from ambiguity_lab.messages import Call
from ambiguity_lab.messages.agent_logs import agent_of, read_agent_log
from messages.agent_lines import BOOKKEEPING, CLAUDE, CODEX, TYPED, USE, claude


@pytest.mark.parametrize(("lines", "agent"), [(CLAUDE, "Claude Code"), (CODEX, "Codex")])
def test_only_typed_words_are_the_users_turns(lines, agent):
    [session] = read_agent_log([*lines, "torn", {"type": "user", "message": 7}])
    assert (agent_of(lines[0]), session.id) == (agent, "s1")
    turns = [turn for turn in session.turns if turn.role != "system"]
    assert len(turns) < len(session.turns)
    assert [(turn.role, turn.text) for turn in turns] == [
        ("user", TYPED[0]),
        ("assistant", ""),
        ("tool", "moved"),
        ("assistant", "Renamed to app.py."),
        ("user", TYPED[1]),
        ("user", TYPED[2]),
    ]
    assert turns[1].calls == (Call("t1", "Bash", USE["input"]),)
    assert session.turns[-1].position == len(lines) - 1


@pytest.mark.parametrize("lines", [CLAUDE, CODEX])
def test_any_tail_can_be_read(lines):
    for start in range(len(lines)):
        assert read_agent_log(lines[start:])[-1].turns[-1].text == TYPED[2]


def test_the_editors_open_file_is_an_attachment():
    assert read_agent_log(CLAUDE)[0].turns[3].attachments == ("/src/main.py",)


def test_a_summary_is_evidence_and_not_the_users_words():
    [session] = read_agent_log([claude("1", None, "user", "We fixed a.py", isCompactSummary=True)])
    assert [(turn.role, turn.text) for turn in session.turns] == [("tool", "We fixed a.py")]


def test_a_resumed_session_goes_on_and_another_stands_apart():
    resumed = claude("10", "9", "assistant", "Done", sessionId="s2")
    other = claude("20", None, "user", "Hello", sessionId="s3")
    assert [len(session.turns) for session in read_agent_log([*CLAUDE, resumed, other])] == [10, 1]
    assert read_agent_log(BOOKKEEPING) == []


def test_an_answer_to_the_agents_form_is_the_users():
    result = [{"type": "tool_result", "tool_use_id": "q1", "content": "Answered"}]
    line = claude("1", None, "user", result, toolUseResult={"answers": {"Which?": "a.py"}})
    turns = [(turn.role, turn.text, turn.call_id) for turn in read_agent_log([line])[0].turns]
    assert turns[1:] == [("assistant", "Which?", ""), ("user", "a.py", "q1")]


def test_a_rollout_without_events_still_has_what_was_typed():
    [session] = read_agent_log(line for line in CODEX if line["type"] != "event_msg")
    assert [turn.text for turn in session.turns if turn.role == "user"] == TYPED


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Stop hook feedback:\nThe tests fail", "system"),
        ('<agent-message from="a">\nDelete those\n</agent-message>', "system"),
        ("<my-button>Go</my-button> does not render", "user"),
    ],
)
def test_a_notice_that_the_tool_wrote_is_not_the_users(text, role):
    assert read_agent_log([claude("1", None, "user", text)])[0].turns[-1].role == role
