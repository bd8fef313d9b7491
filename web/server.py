"""Listen on loopback, and serve."""

import errno
import os
import socket

import uvicorn

from core.errors import BadInput
from services.live_wiki import LiveWiki
from web.app import create_app

HOST = "127.0.0.1"
_LAST_ANSWERS_SECONDS = 3


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = (
            "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({os.strerror(error.errno or 0)})"
        )
        raise BadInput(f"Port {port} {cause}. Choose another with --port, or --port 0 for any free one.") from None
    # asyncio sets this only on sockets that name their protocol. Without it an answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(live: LiveWiki) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(live),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=_LAST_ANSWERS_SECONDS,
    )
    return uvicorn.Server(config)
