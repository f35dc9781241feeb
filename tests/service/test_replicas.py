"""Real replicas on a real store, with each of them failing in turn."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, cycle

import pytest

from ambiguity_lab import GateClient, Policy, ServiceError
from redis_server import RedisServer
from serving import Replica, send

#: Each message, with the question that it must get. Only the last may proceed.
REFUND = [("Refund my order", "order"), ("4471", "amount"), ("$20", None)]
USERS = 6


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), durable=True) as server:
        yield server


@pytest.fixture(scope="module")
def start(policy_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replicas")
    settings = Policy.load(policy_file).to_dict()
    settings["tenants"] = {"watched": {"mode": "observe"}}
    settings["defaults"]["record"] = True
    (folder / "policy.toml").write_text(Policy.from_dict(settings).to_toml(), encoding="utf-8")
    with ExitStack() as stack:
        options = folder, "--policy", "policy.toml", "--store"
        yield lambda store: stack.enter_context(Replica(*options, store))


@pytest.fixture(scope="module")
def pair(start, redis):
    return [replica.url for replica in (start(redis.url), start(redis.url))]


def assert_as_planned(decision, question):
    assert [asked.id for asked in decision.questions[:1]] == ([question] if question else [])
    assert (decision.action, decision.arithmetic.fatigue) == ("ask" if question else "proceed", 1)
    assert question or decision.intent_spec.parameters == {"order": "4471", "amount": "$20"}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_listening(url):
    try:
        return bool(send(url, "/live"))
    except ConnectionError:
        return False


class Crowd:
    """Users who ask for refunds without pause. A message that fails goes to the next replica."""

    def __init__(self, urls, tenant):
        self.tenant, self.decided, self.failures = tenant, [], []
        self._clients = [GateClient(url, retries=0, timeout=60) for url in urls]
        self._stop = threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(USERS)
        self._users = [self._pool.submit(self._converse, user) for user in range(USERS)]
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._pool.shutdown()
        for user in self._users:
            user.result()

    def goes_on(self):
        """Wait until the users have had thirty more decisions."""
        enough = len(self.decided) + 30
        until(lambda: len(self.decided) >= enough or any(user.done() for user in self._users))

    def assert_each_is_recorded_once(self, url):
        def recorded():
            return sorted(row.id for row in GateClient(url).observations(tenant=self.tenant))

        until(lambda: len(recorded()) >= len(self.decided))
        assert recorded() == sorted(self.decided)

    def _converse(self, user):
        clients = cycle(self._clients)
        for number in count():
            if self._stop.is_set():
                return
            for text, question in REFUND:
                who = {"session": f"{user}-{number}", "tenant": self.tenant, "request_id": text}
                decision = self._check(clients, text, who)
                assert_as_planned(decision, question)
                self.decided.append(decision.id)

    def _check(self, clients, text, who):
        for _ in range(3000):
            try:
                return next(clients).check(text, **who)
            except ServiceError as error:
                self.failures.append(error.code)
                time.sleep(0.01)
        raise TimeoutError


def test_two_replicas_serve_one_conversation_in_turn(pair):
    for url, (text, question) in zip(cycle(pair), REFUND):
        assert_as_planned(GateClient(url).check(text, session="in-turn"), question)


def test_a_message_that_reaches_both_at_once_is_asked_about_once(pair):
    with ThreadPoolExecutor(8) as pool:
        checks = pool.map(lambda url: GateClient(url).check("go ahead", session="both"), pair * 4)
        assert sorted(decision.action for decision in checks) == ["ask"] + ["hold"] * 7


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_a_replica_is_killed_under_load(start, redis, pair, store):
    doomed = start(redis.url if store == "redis" else "shared.db")
    survivor = pair[0] if store == "redis" else start("shared.db").url
    with Crowd([doomed.url, survivor], "killed") as crowd:
        crowd.goes_on()
        doomed.process.kill()
        crowd.goes_on()
    assert "unreachable" in crowd.failures
    crowd.assert_each_is_recorded_once(survivor)


def test_the_store_is_killed_under_load_and_comes_back(redis, pair):
    with Crowd(pair, "outage") as crowd:
        crowd.goes_on()
        redis.kill()
        try:
            until(lambda: crowd.failures)
            status, reply = send(pair[0], "/v1/check", {"text": "Delete a.log", "session": "s"})
            assert (status, reply.keys()) == (503, {"error"})
            assert [send(pair[0], path)[0] for path in ("/health", "/live")] == [503, 200]
            watched = GateClient(pair[0]).check("go ahead", session="s", tenant="watched")
            assert (watched.action, watched.would_have) == ("proceed", "ask")
        finally:
            redis.start()
        crowd.goes_on()
    assert set(crowd.failures) == {"unavailable"}
    assert send(pair[0], "/health")[0] == 200
    crowd.assert_each_is_recorded_once(pair[1])
    until(lambda: GateClient(pair[1]).report(tenant="watched").checks == 1)


def test_the_store_stops_answering_under_load(redis, pair):
    """A write that timed out is still carried out when the store wakes."""
    with Crowd(pair, "frozen") as crowd:
        crowd.goes_on()
        redis.freeze()
        try:
            until(lambda: crowd.failures)
        finally:
            redis.freeze(False)
        crowd.goes_on()
    assert set(crowd.failures) == {"unavailable"}
    crowd.assert_each_is_recorded_once(pair[1])


def test_a_replica_that_is_stopped_in_an_outage_waits_for_the_store(start, redis, pair):
    leaving = start(redis.url)
    client = GateClient(leaving.url)
    redis.kill()
    try:
        decision = client.check("Delete those", tenant="leaving")
        leaving.process.terminate()
        until(lambda: not is_listening(leaving.url))
        time.sleep(0.3)  # Past uvicorn's own shutdown.
    finally:
        redis.start()
    leaving.process.wait()
    assert [row.id for row in GateClient(pair[0]).observations(tenant="leaving")] == [decision.id]
