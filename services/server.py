"""Manage the local server."""

from typing import NotRequired

from typing_extensions import TypedDict

from core.workspace import Workspace
from store.server.local import LocalServer


class ServerStatus(TypedDict):
    running: bool
    uri: str | None
    username: str | None
    password: NotRequired[str | None]
    browser: str | None


def status(workspace: Workspace, show_password: bool = False) -> ServerStatus:
    server = LocalServer(workspace)
    address = server.address() if server.exists else None
    state = ServerStatus(
        running=server.process() is not None,
        uri=address.uri if address else None,
        username=address.username if address else None,
        browser=address.browser if address else None,
    )
    if show_password:
        state["password"] = address.password if address else None
    return state


def start(workspace: Workspace, show_password: bool = False) -> ServerStatus:
    LocalServer(workspace).start()
    return status(workspace, show_password)


def stop(workspace: Workspace) -> ServerStatus:
    LocalServer(workspace).stop()
    return status(workspace)
