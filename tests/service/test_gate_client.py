"""The Python client, against the service and against a proxy that fails."""

import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from inspect import signature

import pytest
from openai.types.chat import ChatCompletionMessage, ChatCompletionMessageFunctionToolCall

from ambiguity_lab import Gate, GateClient, InputError, ServiceError, analyze
from ambiguity_lab.integrations.service.keys import Keys
from serving import send, serving

KEY = "a-key-for-the-audited"


@pytest.fixture(scope="module")
def gate(policy):
    return Gate(policy=policy, scorer="heuristic")


@pytest.fixture(scope="module")
def url(gate):
    with serving(gate, Keys({"tenants": {"audited": KEY}})) as url:
        yield url


@contextmanager
def proxy(url, *faults):
    """Passes each check on. For the first few, it spoils the reply with one of `faults`."""
    faults = list(faults)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reply = json.dumps(send(url, self.path.removeprefix("/gate"), body, KEY)[1]).encode()
            whole = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(reply), reply)
            with suppress(OSError):
                faults.pop(0)(self.wfile, whole) if faults else self.wfile.write(whole)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/gate/"
        server.shutdown()


def cut_short(out, reply):
    out.write(reply[:200])


def bad_gateway(out, _):
    out.write(b"HTTP/1.1 502 Bad Gateway\r\n\r\n<html>")


def trickle(out, reply):
    out.write(reply[:200])
    for byte in reply[200:]:
        threading.Event().wait(0.02)
        out.write(bytes([byte]))


def test_it_has_the_gates_methods_and_keywords():
    for name in (name for name in vars(Gate) if not name.startswith("_")):
        own, gates = (signature(getattr(kind, name)).parameters for kind in (GateClient, Gate))
        assert list(own) == list(gates), name


def test_its_results_read_as_the_gates_do(url, policy, gate):
    client, local = GateClient(url, key=f"{KEY}\n"), Gate(policy=policy, scorer="heuristic")
    context = [ChatCompletionMessage(role="assistant", content="Hello \ud800")]
    for text in ("Explain tides as a table.", "Refund my order", "4471", "$20"):
        got, own = (g.check(text, session="s", user="u", context=context) for g in (client, local))
        assert got.to_dict() == own.to_dict() | {"id": got.id}
        for name in ("action", "may_proceed", "questions", "intent_spec", "observed"):
            assert getattr(got, name) == getattr(own, name)
        assert got.analysis.risk.overall == own.analysis.risk.overall
    assert (
        client.analyze("go ahead").to_dict() == analyze("go ahead", rules=policy.rule_set).to_dict()
    )
    assert client.report(days=1) == gate.report(tenant="audited")
    assert list(client.observations()) == list(gate.observations(tenant="audited")) != []
    assert client.preferences(user="u") == {"output_format": "table"}
    client.forget(user="u")
    assert client.preferences(user="u") == {}


def test_a_call_in_an_sdks_own_form(url):
    function = {"name": "delete_file", "arguments": '{"path": "b.log"}'}
    call = ChatCompletionMessageFunctionToolCall(id="c1", type="function", function=function)
    given = {"context": [{"role": "user", "content": "Delete a.log"}], "today": date(2027, 3, 1)}
    got, own = (gate.check_call(call, **given) for gate in (GateClient(url, key=KEY), Gate()))
    assert (got.action, got.questions, got.feedback) == ("ask", own.questions, own.feedback)
    assert (got.arguments[0].value, got.arguments[0].source) == ("b.log", "none")


def test_async_checks_run_side_by_side(url):
    async def checks():
        client = GateClient(url, key=KEY)
        return await asyncio.gather(*(client.acheck("go ahead", session="a") for _ in range(5)))

    with ThreadPoolExecutor(1) as pool:
        decisions = pool.submit(asyncio.run, checks()).result()
    assert sorted(decision.action for decision in decisions) == ["ask"] + ["hold"] * 4


@pytest.mark.parametrize("fault", [cut_short, bad_gateway, lambda *_: None])
def test_a_reply_that_is_lost_costs_no_round(url, fault):
    for text, action in (("Refund order 4471", "ask"), ("$20", "proceed")):
        with proxy(url, fault, fault) as spoiled:
            decision = GateClient(spoiled).check(text, session=fault.__name__)
        assert (decision.action, decision.intent_spec.goal) == (action, "refund")


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (trickle, "timeout"),
        (cut_short, "unreachable"),
        (bad_gateway, "unavailable"),
        (lambda out, _: out.write(b"HTTP/1.1 200 OK\r\n\r\n{}"), "bad_reply"),
        (lambda out, _: out.write(b"HTTP/1.1 302 Found\r\nLocation: /\r\n\r\n"), "bad_reply"),
    ],
)
def test_no_answer_is_an_error(url, fault, code):
    with proxy(url, fault) as spoiled, pytest.raises(ServiceError) as failed:
        GateClient(spoiled, retries=0, timeout=0.3 if fault is trickle else 30).check("Hi")
    assert failed.value.code == code


def test_a_server_that_says_nothing_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = GateClient(f"http://127.0.0.1:{silent.getsockname()[1]}", timeout=0.05)
        with pytest.raises(ServiceError, match=r"no answer from 127.0.0.1:\d+ in 0.05 s"):
            client.report()


def test_refusals(url):
    with pytest.raises(ServiceError, match="the key is unknown") as refused:
        GateClient(url, key="another").check("Hi")
    assert (refused.value.code, refused.value.status) == ("unauthorized", 401)
    client = GateClient(url, key=KEY)
    for bad in (
        lambda: client.check(" "),
        lambda: client.check("a" * 100_000),
        lambda: client.check("Hi", context=[object()]),
        lambda: client.preferences(user=7),
        lambda: GateClient("127.0.0.1:8000"),
        lambda: GateClient("http://me:secret@127.0.0.1"),
        lambda: GateClient("http://127.0.0.1:port"),
        lambda: GateClient(url, key="two\r\nlines"),
        lambda: GateClient(url, timeout=0),
    ):
        with pytest.raises(InputError):
            bad()
    assert client.check("Hi").may_proceed
