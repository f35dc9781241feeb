import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell")

LABELLED = """echo '{"instruction": "go ahead", "expected": "ask"}' |"""


def shell(line):
    """The status and standard error of a line in which `lab` writes to a pipe that is closed."""
    unread, pipe = os.pipe()
    os.close(unread)
    script = f'lab() {{ "$0" -m ambiguity_lab.cli "$@"; }}; {line}'
    streams = {"stdin": subprocess.DEVNULL, "stdout": pipe, "stderr": subprocess.PIPE}
    done = subprocess.run(["sh", "-c", script, sys.executable], **streams, text=True, timeout=60)
    os.close(pipe)
    return done.returncode, done.stderr


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ('lab analyze "Delete those"', 3),
        ('lab analyze "Delete build/tmp.log" --json', 0),
        ('lab analyze "Delete those" >&- <&- 2>&-', 3),
        ("lab --help", 0),
        ("lab chat <&-", 0),
        ('echo "Delete those" | lab chat >&-', 0),
        ("yes Explain tides | head -n 900 | lab batch - --json", 0),
        (f"{LABELLED} lab evaluate - >&-", 0),
    ],
)
def test_a_closed_stream_changes_no_status_and_is_no_error(line, status):
    found, said = shell(line)
    assert (found, "error" in said.lower()) == (status, False)


@pytest.mark.parametrize(
    ("line", "message"),
    [("lab analyze <&-", "the instruction is empty"), ("lab batch - <&-", "no instructions")],
)
def test_a_closed_input_is_an_empty_one(line, message):
    status, said = shell(line)
    assert (status, said.startswith(f"error: {message}")) == (1, True)
