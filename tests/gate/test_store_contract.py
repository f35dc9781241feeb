"""What every store must do, and what Redis does besides."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from redis import Redis

from ambiguity_lab import (
    Gate,
    InputError,
    MemoryStore,
    Observation,
    Policy,
    RedisStore,
    Session,
    SQLiteStore,
    Store,
    StoreError,
)
from ambiguity_lab.gate.stores.store import Receipt, Round
from ambiguity_lab.messages import Call, Turn
from ambiguity_lab.reading.findings import Question
from redis_server import RedisServer

KEY, DAY = ("eu", "session:s"), 86_400
CALL = Call("c1", "find", {"ids": [1, 2.5, None], "filter": {"open": True}})
ROUND = Round(
    "Delete those \ud83d😊",
    "Delete those",
    (
        Turn("assistant", "", calls=(CALL,), position=3),
        Turn("tool", "{}", ("a.pdf",), call_id="c1"),
    ),
    ("b.pdf",),
    {"referent": "whatever"},
    ("order",),
    (Question("referent", "referent", "Which?", ("a", "b")),),
)
FULL = Session(2, ("digest",), ROUND, Receipt("check", 1, (), ROUND))
_prefixes = map("test-{}".format, count())


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(params=["memory", "sqlite", "redis"])
def new_store(request, tmp_path, redis):
    return {
        "memory": MemoryStore,
        "sqlite": lambda **options: SQLiteStore(tmp_path / "gate.db", **options),
        "redis": lambda **options: RedisStore(redis.url, prefix=next(_prefixes), **options),
    }[request.param]


def row(when, tenant=None, name="s"):
    return Observation(when, tenant, name, "ask", "critical_gap", None, None, ("r",), 1, 12, 4, "é")


def test_a_session_comes_back_whole(new_store):
    store = new_store()
    assert isinstance(store, Store)
    assert store.load(KEY) == Session()
    assert store.swap(KEY, Session(), FULL)
    assert repr(store.load(KEY)) == repr(FULL)


def test_a_swap_needs_the_session_as_it_is(new_store):
    store = new_store()
    assert not store.swap(KEY, FULL, Session(1))
    assert store.swap(KEY, Session(), FULL)
    assert not store.swap(KEY, Session(), Session(1))
    assert store.load(KEY) == FULL
    assert store.swap(KEY, store.load(KEY), Session())
    assert store.swap(KEY, Session(), Session(3))
    assert store.load(KEY) == Session(3)


def test_of_rival_swaps_each_counts_once(new_store):
    store = new_store()

    def add_one(_):
        before = store.load(KEY)
        return store.swap(KEY, before, Session(before.fruitless + 1))

    with ThreadPoolExecutor(8) as pool:
        won = sum(pool.map(add_one, range(80)))
    assert store.load(KEY).fruitless == won > 0


def test_no_two_keys_meet(new_store):
    store = new_store()
    keys = [("a", "b:c"), ("a:b", "c"), ("", "a:b:c"), ('a","b', "c"), ("a", 'b","c'), ("*", "%")]
    for number, key in enumerate(keys, start=1):
        assert store.swap(key, Session(), Session(number))
        store.remember(key, {"n": str(number)})
    store.forget(keys.pop())
    for number, key in enumerate(keys, start=1):
        assert (store.load(key), store.preferences(key)) == (Session(number), {"n": str(number)})


def test_preferences_add_up_and_are_forgotten_with_the_session(new_store):
    store = new_store()
    store.remember(KEY, {"a": "1", "b": "2"})
    store.remember(KEY, {"b": "表 \ud800"})
    store.swap(KEY, Session(), FULL)
    assert store.preferences(KEY) == {"a": "1", "b": "表 \ud800"}
    store.forget(KEY)
    store.forget(KEY)
    assert (store.load(KEY), store.preferences(KEY)) == (Session(), {})


def test_the_record_is_read_by_tenant_and_time(new_store, monkeypatch):
    for module in ("sqlite", "redis"):
        monkeypatch.setattr(f"ambiguity_lab.gate.stores.{module}._PAGE_ROWS", 2)
    store, now = new_store(), time.time()
    rows = [row(now - 50, "eu"), row(now - 40), row(now - 30, "us")]
    rows += [row(now - 20, "eu", name) for name in "abcde"] + [row(now - 10)]
    for each in rows:
        store.record(each)
    assert list(store.observations(None, 0)) == rows
    assert list(store.observations("", 0)) == [rows[1], rows[-1]]
    assert list(store.observations("eu", now - 45)) == rows[3:-1]
    assert list(store.observations("*", 0)) == []


def test_everything_expires(new_store):
    store = new_store(ttl_seconds=0.05, retention_days=0.05 / DAY)
    store.swap(KEY, Session(), FULL)
    store.remember(KEY, {"a": "1"})
    store.record(row(time.time()))
    time.sleep(0.08)
    assert (store.load(KEY), store.preferences(KEY)) == (Session(), {})
    assert list(store.observations(None, 0)) == []
    assert not store.swap(KEY, FULL, Session(1))


def test_a_gate_holds_a_conversation_in_it(new_store, refund_policy):
    gate = Gate(policy=refund_policy, store=new_store())
    decisions = [gate.check(text, session="s") for text in ("Refund my order", "4471", "$20")]
    assert [decision.action for decision in decisions] == ["ask", "ask", "proceed"]
    assert decisions[-1].intent_spec.parameters == {"order": "4471", "amount": "$20"}


def as_another_release_wrote_it():
    """`FULL` less its receipt, with fields that are unknown here, and without known ones."""
    stored = json.loads(FULL.to_json())
    del stored["receipt"], stored["pending"]["turns"][0]["attachments"]
    stored["mood"] = stored["pending"]["mood"] = stored["pending"]["questions"][0]["mood"] = [1]
    return json.dumps(stored)


def test_the_stored_form_tolerates_other_releases():
    assert Session.from_json(as_another_release_wrote_it()) == FULL._replace(receipt=None)
    assert Observation.from_dict(row(1).to_dict() | {"mood": 1}) == row(1)


@pytest.mark.parametrize("stored", ["", "[", "7", '{"fruitless": "a"}', '{"pending": {}}'])
def test_a_damaged_session_is_no_new_one(stored):
    with pytest.raises(StoreError, match="damaged"):
        Session.from_json(stored)


def test_redis_swaps_a_session_that_another_release_wrote(redis):
    store = RedisStore(redis.url, prefix="mixed")
    with Redis.from_url(redis.url) as client:
        client.set('mixed:1:session:["eu","session:s"]', as_another_release_wrote_it())
    assert store.load(KEY).pending == ROUND
    assert store.swap(KEY, store.load(KEY), Session(5))


def test_redis_keeps_nothing_for_good_and_bounds_the_record(redis):
    store = RedisStore(redis.url, prefix="bounded", max_observations=2)
    gate = Gate(policy=Policy(record=True, learn=True), store=store)
    for session, text in zip("abc", ("Explain tides as a table.", "go ahead", "Hi"), strict=True):
        gate.check(text, session=session)
    assert [observation.session for observation in gate.observations()] == ["b", "c"]
    with Redis.from_url(redis.url) as client:
        lifetimes = [client.ttl(key) for key in client.keys("bounded:*")]
    assert sorted(round(seconds / 3600) for seconds in lifetimes) == [1, 2160, 2160, 2160]


def test_a_redis_error_quotes_no_password_and_no_text(redis):
    with pytest.raises(StoreError, match=f"Redis at 127.0.0.1:{redis.port}") as refused:
        RedisStore(redis.url.replace("//", "//me:zebra@")).load(KEY)
    with Redis.from_url(redis.url) as client:
        client.set('clash:1:record:[""]', "not a record")
    with pytest.raises(StoreError, match="WRONGTYPE") as clash:
        RedisStore(redis.url, prefix="clash").record(row(time.time(), name="zebra"))
    assert "zebra" not in f"{refused.value} {clash.value}"


@pytest.mark.parametrize(
    "url", [None, "127.0.0.1", "http://:zebra@x", "redis://:zebra/@x", "redis://x?zebra=1"]
)
def test_a_bad_redis_url_is_refused_unquoted(url):
    with pytest.raises(InputError, match="Redis URL") as refused:
        RedisStore(url)
    assert "zebra" not in str(refused.value)


class PlainStore:
    """A host's own store, which knows only the three fields that a session has always had."""

    def __init__(self):
        self.sessions, self.learned, self.rows = {}, {}, []

    def load(self, key):
        return Session(*self.sessions.get(key, ()))

    def swap(self, key, before, after):
        if current := self.load(key) == before:
            self.sessions[key] = after.fruitless, after.asked, after.pending
        return current

    def preferences(self, key):
        return self.learned.get(key, {})

    def remember(self, key, preferences):
        self.learned.setdefault(key, {}).update(preferences)

    def forget(self, key):
        self.sessions.pop(key, None)

    def record(self, observation):
        self.rows.append(observation)

    def observations(self, tenant, since):
        return iter(self.rows)


def test_a_hosts_own_store_needs_only_the_seven_methods():
    gate = Gate(policy=Policy(record=True, learn=True), store=PlainStore())
    assert gate.check("Summarize that.", session="s", request_id="1").action == "ask"
    assert gate.check("the Q3 report", session="s", request_id="2").may_proceed
    gate.check("Explain tides as a table.", user="u")
    assert (gate.report().checks, gate.preferences(user="u")) == (3, {"output_format": "table"})


def test_a_check_that_never_wins_its_session_gives_up(monkeypatch):
    monkeypatch.setattr("ambiguity_lab.gate.judge.sleep", lambda seconds: None)
    store, tries = PlainStore(), []
    store.swap = lambda *arguments: tries.append(arguments)
    with pytest.raises(StoreError, match="keeps changing"):
        Gate(store=store).check("Delete those", session="s")
    assert len(tries) == 100
