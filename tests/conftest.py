import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from core.workspace import Workspace
from store.database import Database
from store.location import compose_address
from store.server.local import LocalServer
from tests.harness import ROOT, Wikihop

SHARED = ROOT.parent / "shared" / "data"

# No test may reach the developer's own database or workspace.
for name in [name for name in os.environ if name.startswith(("NEO4J_", "WIKIHOP_"))]:
    del os.environ[name]


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the real wikis in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def neo4j_login(tmp_path_factory):
    """The variables for a real Neo4j with docker-compose.yml's login: a container, or else a local server."""
    password = compose_address().password
    server = _container(password) if _docker_answers() else _local_server(tmp_path_factory.mktemp("neo4j"), password)
    with server as uri:
        yield {"NEO4J_URI": uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": password}


@pytest.fixture(scope="session")
def wikihop(neo4j_login, tmp_path_factory):
    """Commands against that server. It holds one wiki at a time, so begin with `wikihop.use(...)`."""
    return Wikihop(tmp_path_factory.mktemp("workspace"), **neo4j_login)


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException:
        return False


@contextmanager
def _container(password):
    from testcontainers.community.neo4j import Neo4jContainer

    image = re.search(r"image: (\S+)", (ROOT / "docker-compose.yml").read_text())[1]
    with Neo4jContainer(image, password=password) as container:
        yield container.get_connection_url()


@contextmanager
def _local_server(home: Path, password):
    server = LocalServer(Workspace(home))
    try:
        address = server.start()
        with Database(address) as database:
            change = "ALTER CURRENT USER SET PASSWORD FROM $old TO $new"
            database.run(change, {"old": address.password, "new": password}, write=True)
        yield address.uri
    finally:
        server.stop()
