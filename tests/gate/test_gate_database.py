"""The SQLite file: one of version 1, and one that is read-only, locked or deleted."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from ambiguity_lab import Gate, Session, SQLiteStore, StoreError

#: Release 0.1.0 wrote the database, with lifetimes of decades, and listed its record.
FIXTURES = Path(__file__).parent / "fixtures"
RECORD = json.loads((FIXTURES / "gate-v1-record.json").read_text(encoding="utf-8"))
READER = """
import os, sys
from ambiguity_lab import Gate, SQLiteStore, StoreError

Gate().check("Delete those")
import logging
if os.geteuid() == 0:  # Root may write to anything.
    os.seteuid(65534)
store = SQLiteStore(sys.argv[1])
print(Gate(store=store).report(all_tenants=True).checks)
print(Gate(store=store, mode="observe").check("Delete those").action)
try:
    Gate(store=store).check("Delete those", session="new")
except StoreError as error:
    print(error)
"""


@pytest.fixture
def released(tmp_path):
    return shutil.copy(FIXTURES / "gate-v1.db", tmp_path / "gate.db")


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("migrated", [False, True])
def test_a_released_database_opens_whole(released, refund_policy, migrated):
    gate = Gate(policy=replace(refund_policy, learn=True), store=SQLiteStore(released))
    if migrated:
        gate.check("go ahead", session="another")
    rows = [row.to_dict() for row in gate.observations(all_tenants=True)]
    assert [{name: row[name] for name in RECORD[0]} for row in rows] == RECORD
    assert {(row["mode"], row["id"]) for row in rows} == {("observe", None)}
    assert gate.preferences(user="u-7") == {"output_format": "table"}
    assert version(released) == (2 if migrated else 1)

    pending = SQLiteStore(released).load(("eu", "session:refund")).pending
    assert [turn.text for turn in pending.turns] == ["Hello 😊", "How can I help?"]
    assert pending.attachments == ("receipt.pdf",)
    answered = gate.check("$20", session="refund", tenant="eu")
    assert answered.intent_spec.parameters == {"order": "4471", "amount": "$20"}
    repeated = gate.check("Delete those", session="tired")
    assert (repeated.reason, repeated.arithmetic.fatigue) == ("already_asked", 3)


def test_old_and_new_rows_share_a_report(released):
    gate = Gate(mode="observe", store=SQLiteStore(released))
    gate.check("go ahead")
    assert gate.report().would_have == {"ask": 2, "proceed": 1}


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX permissions")
def test_a_read_only_database_can_be_reported_on():
    with TemporaryDirectory() as folder:
        path = Path(shutil.copy(FIXTURES / "gate-v1.db", folder))
        path.chmod(0o444)
        path.parent.chmod(0o555)
        done = subprocess.run([sys.executable, "-c", READER, path], capture_output=True, text=True)
        assert path.read_bytes() == (FIXTURES / "gate-v1.db").read_bytes()
    assert done.stdout.splitlines() == [
        "3",
        "proceed",
        f"{path}: attempt to write a readonly database",
    ], done.stderr


def test_a_locked_database_is_observed_later_and_fails_an_enforced_check(released):
    with closing(sqlite3.connect(released, isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        watcher = Gate(mode="observe", store=SQLiteStore(released))
        assert watcher.check("Delete those", tenant="late").would_have == "ask"
        with pytest.raises(StoreError, match="locked"):
            Gate(store=SQLiteStore(released, timeout=0.01)).check("Delete those", session="s")
    assert watcher.report(tenant="late").checks == 1


@pytest.mark.parametrize("mode", ["suggest", "observe"])
def test_a_deleted_database_comes_back_private(tmp_path, caplog, mode):
    path = tmp_path / "gate.db"
    gate = Gate(mode=mode, store=SQLiteStore(path))
    first = gate.check("Delete those", session="s")
    gate.report()
    path.unlink()
    assert gate.check("Delete those", session="s") == first
    assert gate.report().checks == (mode == "observe")
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    assert "removed while in use" in caplog.text


def test_a_database_that_is_replaced_is_the_one_read(tmp_path, released):
    gate = Gate(store=SQLiteStore(tmp_path / "live.db"))
    assert gate.report().checks == 0
    Path(released).replace(tmp_path / "live.db")
    assert gate.report().checks == 2


def test_threads_get_the_file_in_the_order_of_their_coming(tmp_path):
    """Or, under a run of writes, some wait out their timeout on a healthy store."""
    store, key = SQLiteStore(tmp_path / "gate.db"), ("", "s")
    with ThreadPoolExecutor(8) as pool:
        with store._database.writing(0):
            (line,) = store._database._lines.values()
            done = []
            for count in range(4):
                for work in (
                    (store.swap, key, Session(count), Session(count + 1)),
                    (store.load, key),
                ):
                    done.append(pool.submit(*work))
                    while len(line._places) <= len(done) and not done[-1].done():
                        time.sleep(0.001)
        assert store.load(key) == Session(4)
    assert [each.result() for each in done[1::2]] == [Session(count) for count in (1, 2, 3, 4)]


def test_a_thread_that_gives_up_waiting_keeps_no_other_out(tmp_path):
    store = SQLiteStore(tmp_path / "gate.db", timeout=0.01)
    with store._database.writing(0), pytest.raises(StoreError, match="locked"):
        store.load(("", "s"))
    assert store.load(("", "s")) == Session()
