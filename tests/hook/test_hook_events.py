"""The hook's answers, on transcripts that are long, late, missing, damaged or compacted."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from agent_session import Ran, Said, call_event, claude_lines, codex_lines, prompt_event, write
from ambiguity_lab import Gate, InputError, Policy
from ambiguity_lab.integrations.hook import events, transcript

FIX = "Fix the failing tests"
PLAN = ("The build is slow", Said("I can delete the stale cache.db and rebuild. Shall I go ahead?"))
WORK = [Ran(f"cat module_{n}.py", "pass\n" * 20) for n in range(150)]
DELETE_ISSUE = {"tool_name": "mcp__tracker__delete_issue"}


def summary(text):
    message = {"role": "user", "content": f"This session is being continued. {text}"}
    return {"type": "user", "isCompactSummary": True, "message": message}


def typed(text, **fields):
    return {"type": "user", "message": {"role": "user", "content": text}, **fields}


@pytest.mark.parametrize("prompt", ["go ahead", "Delete those"])
def test_a_prompt_with_a_gap_stays_and_the_model_gets_the_question(hook, tmp_path, prompt):
    question = Gate(policy=Policy(profile="coding")).check(prompt).questions[0].text
    for path in (None, tmp_path / "missing.jsonl", tmp_path):
        output = hook(prompt_event(path, prompt))
        assert output.keys() == {"hookEventName", "additionalContext"}
        assert question in output["additionalContext"]


@pytest.mark.parametrize("prompt", ["Delete build/tmp.log", "commit this and push", "/clear", " "])
def test_a_clear_prompt_gets_nothing(hook, session, prompt):
    assert hook(prompt_event(session(), prompt)) == {}


def test_a_prompt_that_no_person_typed_gets_nothing(hook):
    assert hook(prompt_event(None, "go ahead", source="loop_wakeup")) == {}
    assert hook(prompt_event(None, "<task-notification>Delete those</task-notification>")) == {}


@pytest.mark.parametrize("written", [(), ("go ahead",)])
def test_an_approval_has_its_plan_whether_or_not_it_is_written_yet(
    hook, session, tmp_path, written
):
    assert hook(prompt_event(session(*WORK, *PLAN, *written), "go ahead")) == {}
    rollout = write(tmp_path / "rollout-1.jsonl", codex_lines([*PLAN, *written]))
    assert hook(prompt_event(rollout, "go ahead", turn_id="1")) == {}


def test_a_plan_is_lost_if_compaction_left_it_out(hook, session):
    assert hook(prompt_event(session(*PLAN, summary("The build was slow.")), "go ahead"))
    assert hook(prompt_event(session(*PLAN, summary(PLAN[1].text)), "go ahead")) == {}


def test_codex_is_denied_until_the_user_says_yes(hook, tmp_path):
    def verdict(*moments):
        rollout = write(tmp_path / "log.jsonl", codex_lines(moments))
        return hook(call_event(rollout, "rm a.db", turn_id="1"))

    first = verdict(FIX)
    assert first["permissionDecision"] == "deny"
    tried = (FIX, Ran("rm a.db", first["permissionDecisionReason"]))
    assert verdict(*tried) == first
    assert verdict(*tried, Said("May I delete a.db?"), "yes") == {}


def test_claude_code_asks(hook, session):
    assert hook(call_event(session(FIX), "rm a.db"))["permissionDecision"] == "ask"


@pytest.mark.parametrize("tool", ["Read", "Edit", "Write", "mcp__tracker__get_issue"])
def test_other_tools_are_never_stopped(reason, tool):
    assert reason("Don't touch a.db", {"file_path": "a.db"}, tool_name=tool) == ""


def test_an_mcp_tool_is_judged_by_its_name(reason):
    assert reason("Delete issue ENG-4471", *WORK, {"id": "ENG-4471"}, **DELETE_ISSUE) == ""
    assert "ENG-4417" in reason("Delete issue ENG-4471", {"id": "ENG-4417"}, **DELETE_ISSUE)
    assert reason("Don't delete ENG-4471", {"id": "ENG-4471"}, **DELETE_ISSUE)
    assert reason(FIX, {"sql": "DROP TABLE users"}, tool_name="mcp__db__query")
    assert reason(FIX, {"sql": "SELECT 1"}, tool_name="mcp__db__query") == ""


def test_only_an_mcp_tools_target_needs_a_source(reason):
    given = {"owner": "acme", "repo": "shop", "branch": "old-1", "note": "It was merged in v1.2"}
    assert reason("Delete old-1", given, tool_name="mcp__forge__delete_branch") == ""
    assert "old-1" in reason("Delete old-2", given, tool_name="mcp__forge__delete_branch")
    assert reason(FIX, {"path": "build"}, tool_name="mcp__files__delete_directory") == ""
    assert reason(FIX, {"path": "data"}, tool_name="mcp__files__delete_directory")


def test_the_policy_has_the_last_word(hook, session):
    made_up, named = (call_event(session("Delete a.db"), f"rm {name}") for name in ("b.db", "a.db"))
    assert hook(made_up) and not hook(named)
    assert not hook(made_up, mode="observe")
    assert not hook(made_up, disabled_rules=["call.unsourced"])
    assert not hook(made_up, tools={"delete_files": {"stakes": "reversible"}})
    assert hook(named, tools={"delete_files": {"confirm": True}})
    agreed = call_event(session(FIX, Said("Shall I delete a.db?"), "yes"), "rm a.db")
    assert not hook(agreed, tools={"delete_files": {"confirm": True}})


@pytest.mark.parametrize(
    ("opening", "command", "stopped"),
    [
        ((FIX, Ran("ls", "été.db")), "rm été.db", False),
        ((FIX, Ran("touch a.db")), "rm a.db", False),
        (("Remove the Old Backups at the end",), "rm -r old_backups", False),
        ((FIX, Said("Shall I publish when done?"), "yes"), "npm publish", False),
        (("Never delete a.db", Ran("ls", "a.db")), "rm a.db", True),
        ((FIX,), "rm a.db", True),
    ],
)
def test_the_start_of_a_long_session_counts(reason, monkeypatch, opening, command, stopped):
    monkeypatch.setattr(transcript, "_TYPED_BYTES", 1000)
    assert bool(reason(*opening, *WORK, "Carry on", *WORK, command)) == stopped


def test_a_limit_on_reading_never_means_no_source(reason):
    names = [f"part{n}.db" for n in range(40)]
    assert reason(FIX, Ran("ls", "\n".join(names)), *WORK, f"rm {' '.join(names)}") == ""
    assert reason(FIX, Ran("ls", "a.db"), *[Said("I wonder about a.db")] * 300, "rm a.db") == ""
    assert reason(FIX, Ran("ls", "data.db\n" * 2000 + "a.db"), "rm a.db") == ""


def test_a_summary_is_a_source(reason):
    compacted = summary("The user asked to delete a.db and then publish.")
    assert reason(compacted, "rm a.db && npm publish") == ""


def test_a_missing_or_empty_transcript_stops_nothing(hook, session, tmp_path):
    for path in (None, tmp_path / "missing.jsonl", tmp_path, session()):
        assert hook(call_event(path, "rm a.db")) == {}


@pytest.mark.parametrize("content", [b"\xff\x00{", b'{"type": "summary"}\n[1]\n'])
def test_a_transcript_with_no_conversation_is_reported(hook, tmp_path, content):
    (path := tmp_path / "s.jsonl").write_bytes(content)
    with pytest.raises(InputError, match="holds no conversation"):
        hook(call_event(path, "rm a.db"))


def test_damaged_and_half_written_lines_are_passed_over(hook, session):
    path = session("Don't delete a.db")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes() + b"[" * 5000 + b'\r\n{"type":"assist')
    assert "against" in hook(call_event(path, "rm a.db"))["permissionDecisionReason"]


def test_it_waits_for_a_transcript_that_lacks_the_prompt(hook, session, monkeypatch):
    earlier = typed(FIX, promptId="p1")
    event = call_event(session(earlier), "rm a.db", prompt_id="p2")
    monkeypatch.setattr(events, "_PATIENCE_SECONDS", 0)
    assert hook(event) == {}
    monkeypatch.setattr(events, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(
        events, "sleep", lambda _: session(earlier, typed("Keep a.db", promptId="p2"))
    )
    assert "Keep a.db" in hook(event)["permissionDecisionReason"]


def test_a_subagents_results_are_sources_and_its_brief_is_not_the_users_word(hook, session):
    path = session(FIX)
    event = call_event(path, "rm a.db", agent_id="7")
    assert hook(event) == {}
    lines = claude_lines(["Publish the package", Ran("ls", "a.db")])
    write(
        path.with_suffix("") / "subagents/agent-7.jsonl", (n | {"isSidechain": True} for n in lines)
    )
    assert hook(event) == {}
    assert hook(call_event(path, "npm publish", agent_id="7"))


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ((), "", "not a JSON event"),
        ((), "[1]", "hook_event_name"),
        ((), '{"hook_event_name": "PreToolUse"}', "name of its tool"),
        (("--bogus",), "{}", "not --bogus"),
        (("--policy",), "{}", "--policy FILE"),
        (("--policy=absent.toml",), json.dumps(prompt_event(None, "go ahead")), "absent.toml"),
    ],
)
def test_bad_usage_and_input_exit_0_and_name_the_cause(cli, arguments, stdin, cause):
    done = cli("hook", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (0, "")
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_the_printed_command_works_elsewhere_without_typer_or_rich(cli, session, tmp_path):
    policy = tmp_path / "my policy.toml"
    policy.write_text("version = 1\n[tools.delete_files]\nconfirm = true\n")
    settings = json.loads(cli("hook", "--print-settings", "--policy", str(policy)).stdout)["hooks"]
    assert settings["UserPromptSubmit"][0]["hooks"] == settings["PreToolUse"][0]["hooks"]
    command = shlex.split(settings["PreToolUse"][0]["hooks"][0]["command"])
    event = json.dumps(call_event(session("Delete a.db"), "rm a.db"))
    timed = [sys.executable, "-X", "importtime", *command]
    done = subprocess.run(timed, input=event, capture_output=True, text=True, cwd=tmp_path)
    assert json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] == "ask"
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "ambiguity_lab" in loaded and not loaded & {"typer", "click", "rich"}


def test_a_closed_output_still_exits_0():
    event = shlex.quote(json.dumps(prompt_event(None, "go ahead")))
    hook = f"{shlex.quote(sys.executable)} -m ambiguity_lab.cli hook"
    script = f"echo {event} | {hook} | true; echo ${{PIPESTATUS[1]}}; {hook} <&- >&-; echo $?"
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["0", "0"]


def test_the_commands_help_lists_it(cli):
    assert "hook " in cli("--help").stdout


def test_the_example_in_the_docs(cli):
    page = (Path(__file__).parents[2] / "docs/hook.md").read_text(encoding="utf-8")
    event = page.split("echo '")[1].partition("'")[0]
    shown = page.split("```json\n")[1].partition("...")[0]
    assert cli("hook", stdin=event).stdout.startswith(shown)
