"""Which database a workspace uses. Every address here is a server of the test's own."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from core.workspace import Workspace
from store import location
from tests.dumps import write_dump
from tests.harness import Wikihop
from tests.store.wikis import NEW, OLD


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def default_workspace(tmp_path, monkeypatch, neo4j_login):
    """A default workspace whose compose ports are those of the test server."""
    monkeypatch.setattr(Workspace, "default", classmethod(lambda cls: cls(tmp_path.resolve())))
    return Wikihop(tmp_path, WIKIHOP_BOLT_PORT=str(urlsplit(neo4j_login["NEO4J_URI"]).port))


def test_an_empty_workspace_starts_nothing(tmp_path):
    assert "No wiki is loaded" in Wikihop(tmp_path).run("solve", "A", "B", code=3).error
    assert Wikihop(tmp_path).json("db", "status")["running"] is False
    assert not list(tmp_path.iterdir())


def test_a_wrong_password_is_named_and_not_shown(neo4j_login, tmp_path):
    result = Wikihop(tmp_path, **neo4j_login | {"NEO4J_PASSWORD": "hunter2-secret"}).run("info", code=3)
    assert "NEO4J_PASSWORD" in result.error
    assert "hunter2" not in result.err


@pytest.mark.parametrize("password", ["hunter2", "hunter2/x"])
def test_a_password_in_the_address_is_not_shown(tmp_path, closed_port, password):
    result = Wikihop(tmp_path, NEO4J_URI=f"bolt://neo4j:{password}@127.0.0.1:{closed_port}").run("info", code=2)
    assert "hunter2" not in result.err


def test_a_database_that_is_down_is_an_error_and_not_a_switch(tmp_path, closed_port):
    down = Wikihop(tmp_path, NEO4J_URI=f"bolt://127.0.0.1:{closed_port}")
    assert "does not answer" in down.run("load", write_dump(tmp_path / "a.xml", NEW), code=3).error
    assert not down.workspace.server.exists()


def test_a_routing_address_works(wikihop, neo4j_login, tmp_path):
    wikihop.use(OLD)
    routed = Wikihop(tmp_path, **neo4j_login | {"NEO4J_URI": neo4j_login["NEO4J_URI"].replace("bolt:", "neo4j:")})
    routed.run("load", write_dump(tmp_path / "a.xml", NEW), "--replace")
    assert routed.json("solve", "A", "C")["clicks"] == 2
    # The workspace remembers it.
    assert Wikihop(tmp_path).json("info")["database"].startswith("neo4j://")


def test_the_default_workspace_uses_the_compose_server(wikihop, default_workspace, tmp_path):
    wikihop.use(OLD)
    loaded = default_workspace.json("load", write_dump(tmp_path / "a.xml", NEW), "--replace")
    assert (loaded["importer"], loaded["browser"]) == ("bolt", "http://127.0.0.1:7474/browser/")
    assert default_workspace.json("solve", "A", "C")["clicks"] == 2


def test_a_server_with_another_password_is_not_the_compose_server(default_workspace, monkeypatch):
    monkeypatch.setenv("WIKIHOP_PASSWORD", "another-password")
    assert "No wiki is loaded" in default_workspace.run("info", code=3).error


def test_a_compose_server_that_is_starting_is_waited_for(wikihop, default_workspace, monkeypatch):
    """Docker accepts connections and drops them until Neo4j is up."""
    wikihop.use(OLD)
    neo4j_port, dropped = int(default_workspace.variables["WIKIHOP_BOLT_PORT"]), []

    def pipe(source, sink):
        with source:
            while data := source.recv(65536):
                sink.sendall(data)

    def proxy():
        while len(dropped) < 3:
            dropped.append(listener.accept()[0].close())
        while True:
            client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", neo4j_port))
            for ends in ((client, server), (server, client)):
                threading.Thread(target=quietly, args=(pipe, *ends), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=quietly, args=(proxy,), daemon=True).start()
        monkeypatch.setattr(location, "COMPOSE_WAIT_SECONDS", 30)
        default_workspace.variables["WIKIHOP_BOLT_PORT"] = str(listener.getsockname()[1])
        assert default_workspace.json("info")["articles"] == 2
    assert len(dropped) == 3


def quietly(function, *arguments):
    with suppress(OSError):
        function(*arguments)
