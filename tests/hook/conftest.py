import pytest

from agent_session import call_event, claude_lines, write
from ambiguity_lab import Policy
from ambiguity_lab.integrations.hook.events import answer


@pytest.fixture
def session(tmp_path):
    """A function that writes a Claude Code transcript."""
    return lambda *moments: write(tmp_path / "s.jsonl", claude_lines(moments))


@pytest.fixture
def hook():
    """A function that gives the hook's own part of its answer to an event, or {}."""

    def run(event, **policy):
        output = answer(event, lambda: Policy(profile="coding", **policy))
        return output["hookSpecificOutput"] if output else {}

    return run


@pytest.fixture
def reason(session, hook):
    """A function that gives why the last of its arguments, a command, is stopped; or ""."""

    def run(*moments, **more):
        *before, command = moments
        return hook(call_event(session(*before), command, **more)).get(
            "permissionDecisionReason", ""
        )

    return run
