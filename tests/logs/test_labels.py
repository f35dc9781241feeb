import json

import pytest

from ambiguity_lab import InputError, Policy
from ambiguity_lab.bridge.logs import METHODS as LOGS
from logs.log_files import FIXTURES, json_lines, read

SHOP, SAVED = ((FIXTURES / name).read_bytes() for name in ("shop.jsonl", "labels-v1.jsonl"))


def labels_on(log, *files, **choices):
    LOGS["open"]("log.jsonl", log, choices)
    while LOGS["advance"]()["progress"] is not None:
        pass
    for file in files:
        LOGS["restore"](file)
    return [row["label"] for row in LOGS["table"]({}, "row", False, 0, 99)["rows"]]


def saved():
    return LOGS["export"]("labels")["text"].encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_goes_back_on_its_log(encoding):
    file = SAVED.decode().replace("\n", "\r\n").encode(encoding)
    assert labels_on(SHOP, file, file) == [None, "act", "ask", "act"]
    assert len(read(saved())) == 3


def test_a_version_1_file_is_a_log_too():
    rows = [(row.expected, len(row.context), row.attachments) for row in read(SAVED)]
    assert rows == [("act", 3, ()), ("ask", 0, ()), ("act", 0, ("menu.pdf",))]


def test_labels_that_a_choice_hides_are_saved_and_come_back():
    labels_on(SHOP)
    for index in range(4):
        kept = LOGS["mark"](index, "ask").encode()
    assert labels_on(SHOP, kept, last_turn=True) == ["ask"] * 3
    assert (LOGS["report"]()["hidden_labels"], len(read(both := saved()))) == (1, 4)
    assert labels_on(SHOP, both) == ["ask"] * 4


def test_twins_keep_their_own_labels_even_when_the_log_has_grown():
    log = b"Delete those\nDelete those\nExplain tides\n"
    labels_on(log, format="text")
    LOGS["mark"](1, "ask")
    kept = LOGS["mark"](2, "act").encode()
    assert labels_on(log, kept, format="text") == [None, "ask", "act"]
    assert labels_on(b"Hi\n" + log, kept, format="text")[-1] == "act"


def test_a_label_that_was_taken_off_stays_off():
    log = json_lines({"instruction": "Hi", "expected": "ask"}).encode()
    labels_on(log)
    assert labels_on(log, LOGS["mark"](0, None).encode()) == [None]


def test_another_logs_labels_are_not_taken_and_a_newer_file_is_refused():
    labels_on(b'"Explain tides"')
    assert LOGS["restore"](SAVED, strict=True) == {"placed": 0, "kept": ""}
    with pytest.raises(InputError, match="version 2"):
        LOGS["restore"](SAVED.replace(b'version": 1', b'version": 2'))


@pytest.mark.parametrize("policy", [Policy().to_toml(), json.dumps(Policy().to_dict(), indent=2)])
def test_a_policy_is_no_log(policy):
    kinds = [LOGS["kind"]("file", head) for head in (policy.encode(), SAVED, SHOP)]
    assert kinds == ["policy", "labels", "log"]
    with pytest.raises(InputError, match="this is a policy file"):
        read(policy)
