"""The lab's fields take JSON as people paste and type it."""

import json

import pytest

from ambiguity_lab import InputError
from ambiguity_lab.bridge import transcript, typed_call

ARGUMENTS = {"order": "4471", "note": "it's None, a=b: c,]", "rush": True}
CALL = {"name": "refund", "arguments": ARGUMENTS}
USE = {"type": "tool_use", "id": "1", "name": "refund", "input": ARGUMENTS}
SAID = [{"role": "user", "content": "Refund order 4471, it's “late”.\nThanks"}]


def values(proposed):
    decision = typed_call.check(proposed=proposed, tools="", today="", context=SAID)
    return decision["tool"], {found["path"]: found["value"] for found in decision["arguments"]}


@pytest.mark.parametrize(
    "proposed",
    [
        repr(CALL),
        json.dumps([CALL]),
        json.dumps({"role": "assistant", "content": [USE]}),
        """refund(order='4471', note="it's None, a=b: c,]", rush=True,)""",
        """refund({ order: '4471', note: 'it\\'s None, a=b: c,]', rush: true });""",
        "refund(order=“4471”, note=“it's None, a=b: c,]”, rush=true)",
    ],
)
def test_a_call_is_the_same_however_it_is_written(proposed):
    assert values(proposed) == ("refund", ARGUMENTS)


@pytest.mark.parametrize(
    ("proposed", "message"),
    [
        ("refund(4471)", "needs a name"),
        ("refund(order=ORDER)", "needs a name"),
        (r"refund(order='\x')", "needs a name"),
        (f"refund(order={'[' * 5000})", "needs a name"),
        (json.dumps([CALL, CALL]), "2 calls"),
        ('{"role": "assistant", "content": "Done."}', "0 calls"),
    ],
    ids=["positional", "variable", "bad escape", "nested", "two", "none"],
)
def test_what_is_not_one_call_is_refused(proposed, message):
    with pytest.raises(InputError, match=message):
        values(proposed)


def test_messages_that_python_printed_are_a_transcript():
    assert transcript.read(repr(SAID))["messages"] == SAID
