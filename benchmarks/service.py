"""The service's requests per second beside an empty endpoint's, and whether memory stays flat.

    python benchmarks/service.py [--seconds 2] [--sessions 100000]

Each server is one process, loaded in turns by the same client over loopback. The empty endpoint is
a FastAPI route that takes the same POST and returns {}, under the same uvicorn settings. Exits with
1 if a target is missed.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice, takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from ambiguity_lab import analyze
from ambiguity_lab.reading.catalogue import examples

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from redis_server import RedisServer

LEAST_RATIO = 0.4
MOST_MEMORY_GROWTH = 1.05
CONNECTIONS = 32
TURNS = 5

#: The example sentences of every rule.
TEXTS = [turns[0] for turns in examples() if len(turns) == 1]
VAGUE = [text for text in TEXTS if not analyze(text).may_proceed]
CLEAR = [text for text in TEXTS if text not in VAGUE]
#: Traffic in which one message in ten is asked about, and so is written to the store.
MIXED = [VAGUE[n // 10 % len(VAGUE)] if n % 10 == 0 else CLEAR[n % len(CLEAR)] for n in range(5000)]
EMPTY = """
from fastapi import FastAPI
from ambiguity_lab.integrations.service import server

app = FastAPI()

@app.post("/v1/check")
async def empty():
    return {}

listener = server.listen("127.0.0.1", 0)
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
server.serve(app, listener)
"""

_sessions = map(str, count())


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.port = int(re.findall(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[0])
        self._pid = process.pid

    def send(self, requests: Iterator[bytes]) -> int:
        """Send them all, and count them. Any reply but a 200 ends the benchmark."""

        async def connection() -> int:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            sent = 0
            for request in requests:
                writer.write(request)
                head = await reader.readuntil(b"\r\n\r\n")
                length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
                body = await reader.readexactly(length)
                if not head.startswith(b"HTTP/1.1 200"):
                    raise RuntimeError(body)
                sent += 1
            writer.close()
            return sent

        async def load() -> int:
            return sum(await asyncio.gather(*(connection() for _ in range(CONNECTIONS))))

        return asyncio.run(load())

    def rate(self, requests: Iterator[bytes], seconds: float) -> float:
        start = monotonic()
        sent = self.send(takewhile(lambda _: monotonic() < start + seconds, requests))
        return sent / (monotonic() - start)

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._pid)])) / 1e3


@contextmanager
def running(store: str | None) -> Iterator[Server]:
    """The service on `store`, or the empty endpoint."""
    service = ["-m", "ambiguity_lab.cli", "api", "--port", "0", "--store", str(store)]
    command = [sys.executable, *(service if store else ["-c", EMPTY])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def checks(texts: list[str], in_sessions: bool) -> Iterator[bytes]:
    """Requests as a client sends them, each with a session of its own."""
    head = b"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
    for text, name in zip(cycle(texts), _sessions):
        fields = {"text": text, "request_id": name} | ({"session": name} if in_sessions else {})
        body = json.dumps(fields).encode()
        yield head % (len(body), body)


def compare(
    name: str, empty: Server, service: Server, load: Iterator[bytes], seconds: float
) -> float:
    service.send(islice(load, 2000))
    pairs = [(empty.rate(load, seconds), service.rate(load, seconds)) for _ in range(TURNS)]
    ratio = median(checked / bare for bare, checked in pairs)
    bare, checked = map(median, zip(*pairs, strict=True))
    print(f"{name:44}{bare:9,.0f}{checked:9,.0f}{ratio:8.2f}", flush=True)
    return ratio


def memory_stays_flat(name: str, service: Server, sessions: int) -> bool:
    sizes = []
    load = checks(TEXTS, in_sessions=True)
    for _ in range(5):
        service.send(islice(load, sessions // 5))
        sizes.append(service.megabytes())
    growth = sizes[-1] / sizes[1]
    print(f"{name:10}{''.join(f'{size:8.1f}' for size in sizes)}{growth:9.3f}", flush=True)
    return growth <= MOST_MEMORY_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="of each turn")
    parser.add_argument("--sessions", type=int, default=100_000, help="0 skips the memory run")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        redis = stack.enter_context(RedisServer(folder))
        stores = {"memory": ":memory:", "SQLite": str(folder / "gate.db"), "Redis": redis.url}
        empty = stack.enter_context(running(None))
        services = {name: stack.enter_context(running(store)) for name, store in stores.items()}

        def ratio(name: str, store: str, load: Iterator[bytes]) -> float:
            return compare(name, empty, services[store], load, options.seconds)

        print(f"{'requests a second':44}{'empty':>9}{'check':>9}{'ratio':>8}")
        ratios = [ratio("no session", "SQLite", checks(MIXED, in_sessions=False))]
        for store in stores:
            ratios.append(ratio(f"sessions in {store}", store, checks(MIXED, in_sessions=True)))
        print(f"Each of those must reach {LEAST_RATIO}. With no target, when every check asks:")
        for store in stores:
            ratio(f"sessions in {store}", store, checks(VAGUE, in_sessions=True))
        met = [min(ratios) >= LEAST_RATIO]
        if options.sessions:
            print(f"\nMB after each fifth of {options.sessions:,} sessions, and the growth over")
            print(f"the last three fifths (at most {MOST_MEMORY_GROWTH})")
            met += [memory_stays_flat(*service, options.sessions) for service in services.items()]
    print("\nEvery target is met." if all(met) else "\nA target is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
