"""Find and run a Redis or Valkey for the tests. As a script, install one if there is none."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from redis import Redis, RedisError

NAMES = ("valkey-server", "redis-server")
#: Where a conda-forge build goes, beside the rest of what `make test` installs.
OWN = Path(sys.prefix) / "valkey"
ADVICE = "No Redis or Valkey was found. Install one, or set REDIS_SERVER to its path."


def find() -> str | None:
    """The path in $REDIS_SERVER, else a server of the system, else the one installed here."""
    if chosen := os.environ.get("REDIS_SERVER"):
        return chosen
    return next(filter(None, map(shutil.which, (*NAMES, str(OWN / "bin" / NAMES[0])))), None)


class RedisServer:
    """A server on a free port of loopback. If `durable`, its state outlives a kill."""

    def __init__(self, folder: Path, *, durable: bool = False) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self._options = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(folder)]
        self._options += ["--save", "", "--appendonly", "yes" if durable else "no"]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        if (program := find()) is None:
            raise RuntimeError(f"{ADVICE} `make test` tries to install it.")
        self._process = subprocess.Popen([program, *self._options], stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 30
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{program} did not start on port {self.port}")
            time.sleep(0.01)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def freeze(self, frozen: bool = True) -> None:
        """Leave the port open and answer nothing, as a server behind a broken network does."""
        self._process.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def _answers(self) -> bool:
        try:
            socket.create_connection(("127.0.0.1", self.port), 1).close()
            with Redis.from_url(self.url) as client:
                return bool(client.ping())
        except (OSError, RedisError):
            return False


def _installers() -> Iterator[list[str]]:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and Path("/etc/debian_version").exists():
        install = "apt-get install -y -qq --no-install-recommends redis-server"
        yield ["sh", "-c", f"apt-get update -qq && {install}"]
    for conda in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
        channel = ["--override-channels", "-c", "conda-forge"]
        yield [conda, "create", "-y", "-q", "-p", str(OWN), *channel, NAMES[0]]


def main() -> None:
    installers = _installers()
    while not find():
        command = next(installers, None) or sys.exit(ADVICE)
        print("Installing Redis or Valkey:", *command, flush=True)
        subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    main()
