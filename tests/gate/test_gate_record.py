"""The record of every decision, `on_decision`, retries, and observing without harm."""

import asyncio
import threading
import time
from dataclasses import replace

import pytest

from ambiguity_lab import Gate, InputError, MemoryStore, Policy, StoreError
from ambiguity_lab.gate.backlog import finish
from ambiguity_lab.version import VERSION

VAGUE, CLEAR = "Send that to zebra@example.com", "Delete build/tmp.log"


class Flaky(MemoryStore):
    """Calls `trouble` before it reads a preference or writes anything but a session."""

    def trouble(self):
        pass

    def record(self, observation):
        self.trouble()
        super().record(observation)

    def preferences(self, key):
        self.trouble()
        return super().preferences(key)

    def remember(self, key, preferences):
        self.trouble()
        super().remember(key, preferences)


def full_disk():
    raise StoreError("database or disk is full")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("mode", "action", "would_have"),
    [("suggest", "ask", "ask"), ("auto", "hold", "hold"), ("observe", "proceed", "ask")],
)
def test_every_mode_is_recorded(new_store, mode, action, would_have):
    policy = Policy(record=True, mode=mode)
    gate = Gate(policy=policy, store=new_store())
    decisions = [gate.check(text, session="s", tenant="eu") for text in ("Delete those", CLEAR)]
    first, second = rows = list(gate.observations(tenant="eu"))
    assert [row.id for row in rows] == [decision.to_dict()["id"] for decision in decisions]
    assert first.id != second.id
    assert (first.mode, first.action, first.would_have) == (mode, action, would_have)
    assert (first.session, first.rules) == ("s", ("referent.unresolved",))
    assert (first.question, second.question) == (decisions[0].analysis.questions[0].id, None)
    assert (first.policy_version, first.engine_version) == (policy.fingerprint, VERSION)


def test_nothing_is_recorded_unasked():
    gate = Gate()
    assert gate.check(VAGUE).id is None
    assert gate.report().checks == 0


@pytest.mark.parametrize("keep_text", [False, True])
def test_the_question_is_text_too(keep_text):
    gate = Gate(policy=Policy(record=True, keep_text=keep_text))
    asked = gate.check(VAGUE).questions[0].text
    (row,) = gate.observations()
    assert (row.text, row.question_text) == ((VAGUE, asked) if keep_text else (None, None))
    assert ("zebra" in repr(row)) == keep_text


def test_a_policys_version_follows_its_own_settings(refund_policy):
    same = [Policy(), Policy(failure_cost=12.0), Policy(tenants={"eu": {"mode": "auto"}})]
    others = [same[2].for_tenant("eu"), Policy(profile="coding"), refund_policy]
    assert len({policy.fingerprint for policy in same}) == 1
    assert len({policy.fingerprint for policy in same + others}) == 4
    assert Policy.parse(refund_policy.to_toml()).fingerprint == refund_policy.fingerprint


def test_a_retry_gets_the_same_decision_and_counts_once(new_store, refund_policy):
    gate = Gate(policy=replace(refund_policy, record=True), store=new_store())
    steady = Gate(policy=refund_policy)
    for number, text in enumerate(("Refund my order", "whatever", "4471", "$20", CLEAR)):
        tries = [gate.check(text, session="s", request_id=f"m{number}").to_dict() for _ in range(3)]
        assert tries == [steady.check(text, session="s").to_dict() | {"id": tries[0]["id"]}] * 3
    assert gate.report().checks == 5


def test_a_call_beside_it_does_not_spoil_a_retry():
    gate, context = Gate(), [{"role": "user", "content": "Delete a.log"}]

    def check(name, path):
        call = {"name": name, "arguments": {"path": path}}
        return gate.check_call(call, context=context, session="s", request_id=name).action

    calls = ("delete_file", "b.log"), ("read_file", "a.log"), ("delete_file", "b.log")
    assert [check(*call) for call in calls] == ["ask", "proceed", "ask"]


@pytest.mark.parametrize("keep_text", [False, True])
def test_a_call_is_recorded_and_heard(new_store, keep_text):
    heard, policy = [], Policy(record=True, keep_text=keep_text)
    gate = Gate(policy=policy, store=new_store(), on_decision=heard.append)
    call = {"name": "delete_file", "arguments": {"path": "zebra.log"}}
    decision = gate.check_call(call, context=[{"role": "user", "content": CLEAR}], session="s")
    (row,) = gate.observations()
    assert heard == [decision]
    assert (row.id, row.tool, row.action) == (decision.id, "delete_file", "ask")
    assert (row.rules, row.question) == (decision.rules, decision.questions[0].id)
    assert ("zebra" in repr(row)) == keep_text


def test_a_request_id_stands_for_one_message():
    gate = Gate()
    assert gate.check(CLEAR, session="s", request_id="1").action == "proceed"
    assert gate.check("Delete those", session="s", request_id="1").action == "ask"
    assert gate.check("Delete those", session="s", request_id="2").reason == "already_asked"
    with pytest.raises(InputError, match="request_id must be"):
        gate.check(CLEAR, request_id=7)


def test_a_receipt_keeps_text_only_until_the_next_check():
    gate = Gate(store=(store := MemoryStore()))
    for number, text in enumerate(("Summarize that zebra thing.", CLEAR, CLEAR)):
        gate.check(text, session="s", request_id=str(number))
        assert ("zebra" in repr(store.load(("", "session:s")))) == (number < 2)


def test_on_decision_hears_sync_and_async_alike(run_async):
    heard = []

    async def listen(decision):
        await asyncio.sleep(0)
        heard.append(decision)

    async def sync_check_inside_a_loop(gate):
        decision = gate.check(CLEAR)
        await asyncio.sleep(0.01)
        return decision

    async def on_a_thread(gate):
        return await asyncio.to_thread(gate.check, VAGUE)

    made = []
    for gate in (Gate(on_decision=heard.append), Gate(on_decision=listen)):
        checks = on_a_thread(gate), gate.acheck("go ahead"), sync_check_inside_a_loop(gate)
        made += map(run_async, checks)
    assert heard == made


def test_a_failing_listener_costs_no_round(caplog, run_async):
    gate = Gate(on_decision=lambda decision: 1 / 0)
    assert gate.check("Delete those", session="a").action == "ask"
    assert run_async(gate.acheck("Delete those", session="b")).action == "ask"
    assert caplog.text.count("on_decision failed") == 2
    with pytest.raises(InputError, match="on_decision must be a function"):
        Gate(on_decision="print")


@pytest.mark.parametrize(
    "settings", [{"mode": "observe", "learn": True}, {"observed_rules": ["referent.*"]}]
)
def test_observing_does_not_wait_for_a_stuck_store(settings):
    store, freed = Flaky(), threading.Event()
    store.trouble = freed.wait
    gate = Gate(policy=Policy(**settings), store=store)
    for _ in range(50):
        assert gate.check("Explain tides as a table.", user="u").may_proceed
    freed.set()
    eventually(lambda: gate.report().checks == 50)


@pytest.mark.parametrize("mode", ["observe", "suggest"])
def test_rows_wait_for_a_full_store_and_the_decision_stands(mode, caplog):
    store = Flaky()
    store.trouble = full_disk
    gate = Gate(policy=Policy(record=True), mode=mode, store=store)
    decisions = [gate.check("Delete those", session=session) for session in "abc"]
    assert [decision.would_have or decision.action for decision in decisions] == ["ask"] * 3
    eventually(lambda: "disk is full" in caplog.text)
    assert len(caplog.records) == 1
    del store.trouble
    eventually(lambda: [row.session for row in gate.observations()] == ["a", "b", "c"])


def test_rows_that_an_ending_process_loses_are_counted_in_the_log(caplog):
    store = Flaky()
    store.trouble = full_disk
    gate = Gate(mode="observe", store=store)
    gate.check(CLEAR)
    finish(0.01)
    del store.trouble
    assert "writes lost" in caplog.text


def test_the_backlog_is_bounded(monkeypatch):
    monkeypatch.setattr("ambiguity_lab.gate.backlog._MOST_WAITING", 5)
    store = Flaky()
    store.trouble = full_disk
    gate = Gate(mode="observe", store=store)
    for _ in range(8):
        gate.check(CLEAR)
    del store.trouble
    eventually(lambda: gate.report().checks == 5)
    assert gate._keeper.backlog.lost == 3


def test_a_bug_in_a_hosts_store_is_logged_without_its_words(caplog):
    store = Flaky()
    store.trouble = lambda: {}["zebra"]
    assert Gate(mode="observe", store=store).check(VAGUE).may_proceed
    eventually(lambda: "KeyError" in caplog.text)
    assert "zebra" not in caplog.text
