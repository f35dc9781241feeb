"""Run the service for a test: on a thread, or as the command itself."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import uvicorn

from ambiguity_lab.integrations.service.app import create_app
from ambiguity_lab.integrations.service.server import listen


@contextmanager
def serving(gate, keys=None, most_bytes=100_000):
    """The URL of `gate`, served from this process."""
    app = create_app(gate, keys, most_bytes)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        try:
            yield url
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


class Replica:
    """`ambiguity-lab api` in `folder`, on a free port."""

    def __init__(self, folder, *options):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ambiguity_lab.cli", "api", "--port", "0", *map(str, options)],
            cwd=folder,
            env={
                k: v for k, v in os.environ.items() if not k.startswith(("AMBIGUITY_", "SCORER_"))
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._greeting = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def url(self):
        self._greeting = self._greeting or self.process.stdout.readline()
        found = re.search(r"http://[\d.:]+", self._greeting)
        assert found, self._greeting
        return found[0]

    def stop(self):
        """All that it printed, once SIGTERM has ended it."""
        self.process.terminate()
        return self._greeting + self.process.stdout.read()


def send(url, path, body=None, key=None, headers=None):
    """The status and the content of one request: a GET, or a POST of `body`."""
    headers = (headers or {}) | ({"Authorization": f"Bearer {key}"} if key else {})
    content = json.dumps(body) if isinstance(body, dict) else body
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.load(response) if is_json else response.read().decode()
