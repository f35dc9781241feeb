"""Open the service's store and socket, and serve until told to stop."""

import gc
import logging
import re
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from ...errors import InputError
from ...gate.backlog import finish
from ...gate.stores.memory import MemoryStore
from ...gate.stores.redis import RedisStore
from ...gate.stores.sqlite import SQLiteStore
from ...gate.stores.store import Store

#: A caller learns this soon that the store is away.
_STORE_SECONDS = 2
#: Longer than a load balancer keeps an idle connection, so that it never reuses a closed one.
_KEEP_ALIVE_SECONDS = 620
_STOPPING_SECONDS = 10
_FINISHING_SECONDS = 5
#: At Python's default, the collector runs every few requests, and mostly finds them still in hand.
_OBJECTS_A_COLLECTION = 20_000


def open_store(where: str, **lifetimes: Any) -> Store:
    if where == ":memory:":
        return MemoryStore(**lifetimes)
    # A host and port with no scheme would make a file, and replicas that share nothing.
    if "://" in where or re.search(r":\d+(/\d*)?$", where):
        return RedisStore(where, timeout=_STORE_SECONDS, **lifetimes)
    return SQLiteStore(where, timeout=_STORE_SECONDS, **lifetimes)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(f"cannot listen on {host} port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """On SIGTERM or Ctrl-C it finishes the requests in hand. There is no access log."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )
    gc.freeze()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        # uvicorn ends by raising the signal again, so no exit handler would run.
        finish(_FINISHING_SECONDS)
