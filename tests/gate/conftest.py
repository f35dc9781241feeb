"""Fixtures for the gate: a clean environment, both stores, and a chat endpoint on loopback."""

import asyncio
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ambiguity_lab import Gate, MemoryStore, Policy, SQLiteStore

ROOT = Path(__file__).parents[2]
SETTINGS = ("ANTHROPIC_", "LANGCHAIN_", "LANGSMITH_", "OPENAI_", "SCORER_")


@pytest.fixture(autouse=True)
def no_real_endpoint(monkeypatch):
    """No test may find a real key, URL or proxy in the environment."""
    for name in list(os.environ):
        if name.startswith(SETTINGS) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def refund_policy():
    return Policy.load(ROOT / "examples/refund-policy.toml")


@pytest.fixture(params=["memory", "sqlite"])
def new_store(request, tmp_path):
    if request.param == "memory":
        return MemoryStore
    return lambda **options: SQLiteStore(tmp_path / "gate.db", **options)


@pytest.fixture
def gate(new_store, refund_policy):
    return Gate(policy=refund_policy, store=new_store())


@pytest.fixture
def clock(monkeypatch):
    """The stores' time, in seconds, as `clock.now`."""

    class Clock:
        now = 1_800_000_000.0

    for module in ("stores.memory", "stores.sqlite", "record", "gate"):
        monkeypatch.setattr(f"ambiguity_lab.gate.{module}.time", lambda: Clock.now)
    return Clock


@pytest.fixture
def run_async():
    """`asyncio.run` on a thread of its own, since Playwright keeps a loop on the main one."""
    with ThreadPoolExecutor(1) as pool:
        yield lambda coroutine: pool.submit(asyncio.run, coroutine).result()


class Endpoint(ThreadingHTTPServer):
    """Gives `replies` in turn, then the last one again. A reply is a function of a handler."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.replies = [self.says("From the model.")]
        self.stopping = threading.Event()

    @staticmethod
    def sends(body, status=200, media_type="application/json"):
        def reply(handler):
            handler.begin(status, len(body), media_type)
            handler.wfile.write(body)

        return reply

    @classmethod
    def says(cls, content, finish_reason="stop", refusal=None):
        message = {"role": "assistant", "content": content, "refusal": refusal}
        choice = {"index": 0, "message": message, "finish_reason": finish_reason}
        head = {"id": "real", "object": "chat.completion", "created": 0, "model": "m"}
        return cls.sends(json.dumps(head | {"choices": [choice]}).encode())


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        requests, replies = self.server.requests, self.server.replies
        requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        with suppress(ConnectionError):  # A client that has given up.
            replies[min(len(requests), len(replies)) - 1](self)

    def begin(self, status, length, media_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.stopping.set()
        server.shutdown()
