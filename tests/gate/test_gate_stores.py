import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ambiguity_lab import Gate, InputError, MemoryStore, Policy, SQLiteStore, StoreError

DAY = 86_400
VAGUE = "Summarize that."
#: Every question pays, so each new request is a round, and fatigue counts them.
PATIENT = Policy(ask_friction=0)
WORKER = """
import sys
from ambiguity_lab import Gate, Policy, SQLiteStore

path, name, checks = sys.argv[1:]
gate = Gate(policy=Policy(ask_friction=0), store=SQLiteStore(path))
for n in range(int(checks)):
    decision = gate.check(f"Summarize that in {n + 2}{name} words.", session="s")
    print(decision.arithmetic.fatigue, flush=True)
"""


def worker(path, name, checks):
    command = [sys.executable, "-c", WORKER, str(path), str(name), str(checks)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def eager_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads_lose_no_round_and_count_none_twice(new_store, eager_threads):
    gate = Gate(policy=PATIENT, store=new_store())
    texts = [f"Summarize that in {n + 2} words." for n in range(40)] * 2
    decisions = list(eager_threads.map(lambda text: gate.check(text, session="s"), texts))
    asked = [decision.arithmetic.fatigue for decision in decisions if decision.action == "ask"]
    assert sorted(asked) == list(range(1, 41))


def test_processes_lose_no_round_and_count_none_twice(tmp_path):
    workers = [worker(tmp_path / "new.db", name, 25) for name in range(4)]
    fatigues = [int(line) for process in workers for line in process.communicate()[0].split()]
    assert sorted(fatigues) == list(range(1, 101))


def test_a_killed_process_leaves_the_file_whole(tmp_path):
    path = tmp_path / "gate.db"
    for name in range(3):
        with worker(path, name, 10**6) as process:
            seen = [process.stdout.readline() for _ in range(5 + name)]
            process.kill()
            last = int((seen + process.stdout.readlines())[-1])
        gate = Gate(policy=PATIENT, store=SQLiteStore(path))
        assert gate.check(VAGUE, session="s").arithmetic.fatigue in (last + 1, last + 2)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_session_expires(new_store, clock):
    gate = Gate(store=new_store(ttl_seconds=100))
    assert gate.check(VAGUE, session="s").action == "ask"
    clock.now += 99
    assert gate.check(VAGUE, session="s").action == "hold"
    clock.now += 2
    assert gate.check(VAGUE, session="s").action == "ask"


def test_memory_drops_the_oldest_session_when_full():
    gate = Gate(store=MemoryStore(max_sessions=2))
    for session in "abc":
        gate.check(VAGUE, session=session)
    assert [gate.check(VAGUE, session=s).action for s in "cba"] == ["hold", "hold", "ask"]


def test_memory_drops_the_oldest_observation_when_full():
    gate = Gate(mode="observe", store=MemoryStore(max_observations=2))
    for session in "abc":
        gate.check(VAGUE, session=session)
    assert [observation.session for observation in gate.observations()] == ["b", "c"]


def test_a_round_outlives_its_process(tmp_path, refund_policy):
    def check(text):
        gate = Gate(policy=refund_policy, store=SQLiteStore(tmp_path / "gate.db"))
        return gate.check(text, session="s", context=[{"role": "user", "content": "Hi \ud800"}])

    check("Refund order 4471 \ud83d😊")
    assert check("$20").intent_spec.parameters == {"order": "4471", "amount": "$20"}


@pytest.mark.parametrize("ending", ["answer", "new request", "forget", "expiry"])
def test_text_leaves_the_disk_when_its_round_ends(tmp_path, refund_policy, clock, ending):
    def on_disk():
        return any(b"zebra" in path.read_bytes() for path in tmp_path.iterdir())

    gate = Gate(policy=refund_policy, store=SQLiteStore(tmp_path / "gate.db"))
    gate.check("Refund order 4471, the zebra lamp", session="s")
    assert on_disk()
    if ending == "forget":
        gate.forget(session="s")
    elif ending == "expiry":
        clock.now += DAY
        gate.check("Explain rain.", session="another")
    else:
        gate.check("$20" if ending == "answer" else "Explain rain.", session="s")
    assert not on_disk()


@pytest.mark.parametrize("keep_text", [False, True])
def test_the_record_keeps_text_only_on_request(new_store, keep_text):
    gate = Gate(policy=Policy(mode="observe", keep_text=keep_text), store=new_store())
    gate.check("Summarize that zebra thing.", session="s")
    assert ("zebra" in repr(list(gate.observations()))) == keep_text


def test_the_report_after_a_week(new_store, refund_policy, clock):
    gate = Gate(policy=refund_policy, mode="observe", store=new_store(retention_days=30))
    gate.check(VAGUE)
    clock.now += 10 * DAY
    for text in ("Refund order 1", "Refund order 2", "Refund my order", "Refund $5 on order 3"):
        gate.check(text)
    gate.check(VAGUE, tenant="eu")
    report = gate.report(days=7)
    assert (report.checks, report.would_have) == (4, {"ask": 3, "proceed": 1})
    assert report.rules == {"action.refund.missing_amount": 3, "action.refund.missing_order": 1}
    assert "3   75.0%  ask" in str(report)
    assert [gate.report(**whose).checks for whose in ({}, {"tenant": "eu"})] == [5, 1]
    assert gate.report(all_tenants=True).checks == 6
    clock.now += 25 * DAY
    assert gate.report(all_tenants=True).checks == 5
    assert "No checks" in str(gate.report(tenant="us"))


def test_a_long_record_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("ambiguity_lab.gate.stores.sqlite._PAGE_ROWS", 2)
    gate = Gate(mode="observe", store=SQLiteStore(tmp_path / "gate.db"))
    for session in "abcde":
        gate.check(VAGUE, session=session)
    assert "".join(observation.session for observation in gate.observations()) == "abcde"


def newer(path):
    SQLiteStore(path)
    sql(path, "PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (newer, "schema version 99"),
        (lambda path: sql(path, "CREATE TABLE accounts (id)"), "another program's database"),
        (lambda path: path.write_text("notes, not a database\n" * 20), "not a database"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, make, message):
    make(path := tmp_path / "gate.db")
    before = path.read_bytes(), path.stat().st_mtime_ns
    with pytest.raises(StoreError, match=message):
        SQLiteStore(path)
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("change", "message"),
    [("PRAGMA user_version = 99", "version 99"), ("UPDATE sessions SET state = '['", "damaged")],
)
def test_a_file_that_changes_under_a_running_gate(tmp_path, change, message):
    gate = Gate(store=SQLiteStore(tmp_path / "gate.db"))
    gate.check(VAGUE, session="s")
    sql(tmp_path / "gate.db", change)
    with pytest.raises(StoreError, match=message):
        gate.check(VAGUE, session="s")


def test_a_new_file_is_private(tmp_path):
    SQLiteStore(tmp_path / "gate.db")
    assert os.name == "nt" or (tmp_path / "gate.db").stat().st_mode & 0o077 == 0


def test_bad_paths_and_lifetimes(tmp_path):
    with pytest.raises(StoreError, match="No such file"):
        SQLiteStore(tmp_path / "absent" / "gate.db")
    with pytest.raises(StoreError, match="unable to open"):
        SQLiteStore(tmp_path)
    with pytest.raises(InputError, match="path must be"):
        SQLiteStore(":memory:")
    with pytest.raises(InputError, match="ttl_seconds must be above 0"):
        MemoryStore(ttl_seconds=0)
