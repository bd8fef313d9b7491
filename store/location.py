"""Which database a workspace uses."""

import json
import os
import re
import socket
import time
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlsplit

from core.errors import BadInput, NotReady
from core.progress import progress
from core.workspace import Workspace, write_private_json
from store.address import Address
from store.database import BAD_URI, Database, LoginRefused, Unreachable
from store.server.local import LocalServer

NO_WIKI = "No wiki is loaded. Run `wikihop load SOURCE`, or `wikihop demo` for a sample."
COMPOSE_WAIT_SECONDS = 120
_CHOICE = "wikihop-database.json"


def choose(workspace: Workspace, *, for_load: bool = False) -> Address | None:
    """NEO4J_URI, else the database last loaded into, else a running compose server. None means the local server."""
    if workspace.follows_environment and (uri := os.environ.get("NEO4J_URI")):
        return _from_environment(uri)
    if (choice := _remembered(workspace)) and not (for_load and choice["sample"]):
        return choice["address"] and _with_current_password(Address(**choice["address"]))
    return _running_compose() if workspace == Workspace.default() else None


def has_own_wiki(workspace: Workspace) -> bool:
    """Whether a wiki other than the sample was loaded from this workspace, into any database."""
    choice = _remembered(workspace)
    return bool(choice and not choice["sample"])


def remember(workspace: Workspace, address: Address, sample: bool) -> None:
    stored = None if address.kind == "local" else asdict(address)
    write_private_json(workspace.file(_CHOICE), {"address": stored, "sample": sample})


def connect(workspace: Workspace) -> Database:
    """The workspace's database. Its local server is started if it has one, but none is made."""
    if address := choose(workspace):
        return reach(address)
    server = LocalServer(workspace)
    if not server.exists:
        raise NotReady(NO_WIKI)
    return Database(server.start())


def reach(address: Address) -> Database:
    """Connect, waiting for a compose server that is still starting: Docker holds its port open meanwhile."""
    database = Database(address)
    deadline = time.monotonic() + COMPOSE_WAIT_SECONDS
    with progress(f"Waiting for Neo4j at {address.uri}"):
        while address.kind == "compose":
            try:
                database.read("ping")
                break
            except Unreachable:
                if not _listens(address) or time.monotonic() > deadline:
                    raise
                time.sleep(0.5)
    return database


def compose_address() -> Address:
    """The server of docker-compose.yml, which reads the same variables."""
    bolt, http = os.environ.get("WIKIHOP_BOLT_PORT") or 7687, os.environ.get("WIKIHOP_HTTP_PORT") or 7474
    password = os.environ.get("WIKIHOP_PASSWORD") or "wikihop-local"
    return Address(
        "compose", f"bolt://127.0.0.1:{bolt}", password=password, browser=f"http://127.0.0.1:{http}/browser/"
    )


def _remembered(workspace: Workspace) -> dict[str, Any] | None:
    path = workspace.home / _CHOICE
    return json.loads(path.read_bytes()) if path.exists() else None


def _running_compose() -> Address | None:
    address = compose_address()
    if not _listens(address):
        return None
    # One that refuses our password, or asks for none, is somebody else's.
    return address if _lets_in(address) and not _lets_in(replace(address, password="")) else None


def _lets_in(address: Address) -> bool:
    try:
        reach(address).close()
    except LoginRefused:
        return False
    return True


def _from_environment(uri: str) -> Address:
    server = re.fullmatch(r"[\w+]+://([\w.-]+|\[[\w:]+\])(:\d+)?/?(\?[^@]*)?", uri)
    if not server:
        raise BadInput(BAD_URI)
    return Address(
        "remote",
        uri,
        username=os.environ.get("NEO4J_USERNAME") or "neo4j",
        password=os.environ.get("NEO4J_PASSWORD", ""),
        database=os.environ.get("NEO4J_DATABASE") or None,
        browser=f"http://{server[1]}:7474/browser/",  # where Neo4j serves it unless told otherwise
    )


def _with_current_password(address: Address) -> Address:
    variable = "WIKIHOP_PASSWORD" if address.kind == "compose" else "NEO4J_PASSWORD"
    return replace(address, password=os.environ.get(variable) or address.password)


def _listens(address: Address) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address.uri).port)) == 0
