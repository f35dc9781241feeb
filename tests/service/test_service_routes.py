"""What the service answers, and what it refuses."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

from ambiguity_lab import Gate, MemoryStore, Policy, Rules, SQLiteStore, analyze
from ambiguity_lab.integrations.service.routes import ROUTES
from serving import send, serving

HELLO = [{"role": "user", "content": "Hello \ud800"}]
CHECKS = [
    {"text": "Refund my order", "session": "s", "context": HELLO},
    {"text": "4471", "session": "s", "tenant": None},
    {"text": "$20", "session": "s", "request_id": "m3"},
    {"text": "Summarize that \ud83d😊", "answers": {"referent": "the Q3 report"}},
    {"text": "Summarize the attached file", "attachments": ["a.pdf"]},
    {"text": "それを要約して", "tenant": "watched"},
    {"text": "Explain rain. " * 2000},
]


@pytest.fixture(scope="module")
def url(policy, tmp_path_factory):
    store = SQLiteStore(tmp_path_factory.mktemp("service") / "gate.db")
    with serving(Gate(policy=policy, store=store, scorer="heuristic")) as url:
        yield url


@pytest.fixture(scope="module")
def described(url):
    """Sends a request, and holds it and its reply to the OpenAPI document."""
    document = send(url, "/openapi.json")[1]

    def validate(part, value):
        schema = part["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(value)

    def request(path, body=None):
        status, reply = send(url, path, body)
        (operation,) = document["paths"][path.partition("?")[0]].values()
        validate(operation["responses"][str(status)], reply)
        if body and status == 200:
            validate(operation["requestBody"], {k: v for k, v in body.items() if v is not None})
        return reply

    assert document["paths"].keys() >= {route.path for route in ROUTES}
    for schema in document["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
    return request


def test_a_reply_is_the_gates_own(described, policy):
    gate = Gate(policy=policy, scorer="heuristic")
    for check in CHECKS:
        assert described("/v1/check", check) == gate.check(**check).to_dict()


def test_a_reply_on_a_call_is_the_gates_own(described, policy):
    gate, actions = Gate(policy=policy, scorer="heuristic"), []
    schema = {"type": "object", "properties": {"path": {"type": "string"}}}
    for arguments in ('{"path": "a.log"}', '{"path": "b.log"}', '{"path": "b.log"}', "{"):
        check = {
            "call": {
                "type": "function",
                "function": {"name": "delete_file", "arguments": arguments},
            },
            "context": [{"role": "user", "content": "Delete a.log"}],
            "tools": [{"name": "delete_file", "input_schema": schema}],
            "today": "2027-03-01",
            "session": "calls",
        }
        own = gate.check_call(**check).to_dict()
        assert described("/v1/check-call", check) == own
        actions.append(own["action"])
    assert actions == ["proceed", "ask", "hold", "hold"]


@pytest.mark.parametrize(
    ("sent", "rules"),
    [
        (None, {}),
        ("reference", {"base": "reference"}),
        ({"profile": "coding", "disabled": ["task.social"]}, None),
    ],
)
def test_analyze_lays_rules_over_the_policys(described, policy, sent, rules):
    own = Rules(actions=policy.actions, **sent if rules is None else rules)
    for text in ("Refund my order", "Update the config"):
        reply = described("/v1/analyze", {"text": text, "rules": sent})
        assert reply == analyze(text, rules=own).to_dict()


def test_the_record_the_preferences_and_forgetting(described):
    who = {"user": "u 7&", "session": "s", "tenant": "audited"}
    ids = [
        described("/v1/check", {"text": t, **who})["id"]
        for t in ("Explain tides as a table.", "go ahead")
    ]
    assert [row["id"] for row in described("/v1/observations?tenant=audited")] == ids
    assert described("/v1/report?tenant=audited&days=0.5")["actions"] == {"proceed": 1, "ask": 1}
    assert described("/v1/report?all_tenants=true")["checks"] >= 2
    query = "/v1/preferences?user=u+7%26&tenant=audited"
    assert described(query) == {"output_format": "table"}
    described("/v1/forget", who)
    assert described(query) == {}
    assert described("/v1/check", {"text": "go ahead", **who})["action"] == "ask"
    assert described("/v1/forget", {})["error"]["message"] == "name a session or a user"
    assert described("/health") == described("/live")


def test_a_long_record_is_one_array(monkeypatch):
    monkeypatch.setattr("ambiguity_lab.integrations.service.routes._BATCH_ROWS", 2)
    gate = Gate(mode="observe", scorer="heuristic")
    for session in "abcde":
        gate.check("go ahead", session=session)
    with serving(gate) as url:
        assert [row["session"] for row in send(url, "/v1/observations")[1]] == list("abcde")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/check", b"", 400, "not valid JSON"),
        ("/v1/check", b'{"text": "a",}', 400, "line 1 column"),
        ("/v1/check", b'{"text": "\xff"}', 400, "can't decode"),
        ("/v1/check", b"[" * 50_000, 400, "nested too deeply"),
        ("/v1/check", b'"Delete those"', 400, "must be a JSON object with text"),
        ("/v1/check", {}, 422, "text is required"),
        ("/v1/check", {"text": " "}, 422, "the instruction is empty"),
        ("/v1/check", {"text": 7}, 422, "must be text"),
        ("/v1/check", {"text": "a", "sesion": "s"}, 422, "did you mean session?"),
        ("/v1/check", {"text": "a", "session": 7}, 422, "session must be"),
        ("/v1/check", {"text": "a", "tenant": ["eu"]}, 422, "tenant must be"),
        ("/v1/check", {"text": "a", "context": [{"role": "boss"}]}, 422, "context[0]"),
        (
            "/v1/check",
            {"text": "a", "answers": dict.fromkeys(range(257), "b")},
            422,
            "limit is 256",
        ),
        ("/v1/check", {"text": "a" * 100_000}, 413, "limit of 100,000 bytes"),
        ("/v1/check", iter([b" " * 60_000] * 2), 413, "limit of 100,000 bytes"),
        ("/v1/check", None, 405, "use POST"),
        ("/v1/check-call", {"context": []}, 422, "call is required"),
        ("/v1/check-call", {"call": {"name": "a"}, "today": "soon"}, 422, "today must be"),
        ("/v1/analyze", {"text": "a", "rules": [1]}, 422, "rules must be"),
        ("/v1/analyze", {"text": "a", "rules": {"actions": []}}, 422, "rules.actions is not"),
        ("/v1/analyze", {"text": "a", "tenant": {}}, 422, "tenant must be"),
        ("/v1/report?days=week", None, 422, "days must be a number"),
        ("/v1/report?days=1&days=2", None, 422, "stands twice"),
        ("/v1/report?all_tenants=1", None, 422, "true or false"),
        ("/v2/check", {}, 404, "/openapi.json"),
    ],
    ids=lambda value: str(value)[:24] if not hasattr(value, "__next__") else "chunked",
)
def test_bad_input_gets_its_cause(url, path, body, status, cause):
    answered, reply = send(url, path, body)
    assert (answered, cause in reply["error"]["message"]) == (status, True), reply


@pytest.mark.parametrize(("length", "status"), [(10**9, b"413"), (10, b"408")])
def test_a_body_that_never_comes_is_not_waited_for(url, monkeypatch, length, status):
    monkeypatch.setattr("ambiguity_lab.integrations.service.fields._BODY_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), 30) as connection:
        head = b"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n{"
        connection.sendall(head % length)
        assert connection.recv(12) == b"HTTP/1.1 " + status


@pytest.mark.parametrize("headers", [{"Origin": "https://example.com"}, {"Host": "example.com"}])
def test_without_keys_a_web_page_is_turned_away(url, headers):
    assert send(url, "/v1/report", headers=headers)[0] == 403
    assert send(url, "/v1/report", headers={"Host": "[::1]:80"})[0] == 200


def test_metrics_and_logs_count_and_hold_no_text(caplog):
    class Broken(MemoryStore):
        def load(self, key):
            raise ValueError(key)

    with serving(Gate(store=Broken(), scorer="heuristic")) as url:
        named = {"text": "Send that to zebra@example.com", "tenant": "zebra"}
        assert send(url, "/v1/check", named)[0] == 200
        assert send(url, "/v1/check", named | {"zebra": 1})[0] == 422
        status, reply = send(url, "/v1/check", named | {"session": "zebra"})
        assert (status, reply["error"]["code"]) == (500, "internal")
        assert send(url, "/zebra")[0] == 404
        metrics = send(url, "/metrics")[1]
    for status in (200, 422, 500):
        assert f'request_seconds_count{{route="/v1/check",status="{status}"}} 1.0' in metrics
    assert 'decisions_total{action="ask",mode="suggest",reason="critical_gap"' in metrics
    assert "ValueError at:" in caplog.text
    assert "zebra" not in f"{metrics} {caplog.text} {reply}"


def test_stuck_checks_hold_up_no_other_and_are_bounded(monkeypatch):
    stuck, freed = threading.Semaphore(0), threading.Event()

    class Stuck(MemoryStore):
        def load(self, key):
            if key[1] == "session:stuck":
                stuck.release()
                freed.wait()
            return super().load(key)

    policy = Policy(tenants={"watched": {"mode": "observe"}})
    gate = Gate(policy=policy, store=Stuck(), scorer="heuristic")
    with serving(gate) as url, ThreadPoolExecutor() as pool:

        def status(**who):
            return send(url, "/v1/check", {"text": "Delete build/tmp.log", **who})[0]

        waiting = [pool.submit(status, session="stuck") for _ in range(3)]
        try:
            assert all(stuck.acquire(timeout=30) for _ in waiting)
            assert status(session="free") == status(session="stuck", tenant="watched") == 200
            monkeypatch.setattr("ambiguity_lab.integrations.service.lane._MOST_WAITING", 0)
            assert status(session="free") == 503
        finally:
            freed.set()
        assert [check.result() for check in waiting] == [200] * 3
