"""The server that wikihop runs by itself. Starting one is slow, so these tests share a workspace."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
import urllib.request
from urllib.parse import urlsplit

import psutil
import pytest

from core.errors import NotReady
from core.workspace import cache_folder
from cypher import query
from store.server import jars, java
from store.server.local import LocalServer
from tests.dumps import write_dump
from tests.harness import SAMPLE, Wikihop, finish, wait_for
from tests.store.wikis import BUSY_PAGES, NEW, OLD, whole_graph, write_busy_dump

AWKWARD = {
    **dict.fromkeys(('Q "x" \\ `$a` 😀', "NaN", "1984"), '[[NaN|a;b]] [[Null|"]] [[1984]] [[Missing; one]]'),
    "Null": "",
    "True": "== ; ==\n{{x|[[NaN]]}}\n[[Category:null]] [[Category:A;b]]",
    "Nowhere": "#REDIRECT [[Nothing]]",
    "12": "#REDIRECT [[1984]]",
}


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    wikihop = Wikihop(tmp_path_factory.mktemp("local") / "my wiki (é)")
    yield wikihop
    wikihop.run("db", "stop")


def server_of(local):
    return LocalServer(local.workspace).process()


def test_two_commands_at_once_start_one_private_server(local):
    results = [finish(process) for process in [local.start("db", "start", "--json") for _ in range(2)]]
    assert [result.code for result in results] == [0, 0]
    assert results[0].rows == results[1].rows
    assert sum("`wikihop db stop`" in result.err for result in results) == 1

    status = local.json("db", "status", "--show-password")
    listening = {c.laddr.ip for c in server_of(local).net_connections() if c.status == psutil.CONN_LISTEN}
    assert listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
    assert b"Neo4j Browser" in urllib.request.urlopen(status["browser"]).read()

    home, password = local.workspace.server, status["password"]
    holders = [path for path in home.rglob("*") if path.is_file() and password.encode() in path.read_bytes()]
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in holders] == [("server.json", 0o600)]
    assert password not in results[0].out + results[0].err + " ".join(server_of(local).cmdline())


def test_both_import_paths_give_the_same_graph(local, wikihop, tmp_path):
    dump = write_dump(tmp_path / "awkward.xml", AWKWARD, name="wikihopsample")
    (backup := local.workspace.server / "data.bak").mkdir(parents=True)
    assert local.json("load", SAMPLE, dump, "--replace")["importer"] == "offline"
    assert backup.is_dir()
    assert wikihop.json("load", SAMPLE, dump, "--replace", "--force")["importer"] == "bolt"
    assert whole_graph(local) == whole_graph(wikihop)
    assert [local.json("page", title)["title"] for title in list(AWKWARD)[:5]] == list(AWKWARD)[:5]


def test_both_import_paths_agree_on_a_real_wiki(local, wikihop, shared):
    dump = shared / "dumps" / "furwiki-20170401-pages-articles.xml.gz"
    assert whole_graph(local.use(dump)) == whole_graph(wikihop.use(dump))
    assert local.json("info")["articles"] == 3298


def test_a_load_killed_during_the_import_leaves_the_old_wiki(local, tmp_path):
    before = local.use(OLD).json("info")
    process = local.start("load", write_busy_dump(tmp_path / "busy.xml"), "--replace")
    wait_for(lambda: list(local.workspace.staging.glob("*/import/data")), process)
    children = psutil.Process(process.pid).children()
    process.kill()
    finish(process)
    psutil.wait_procs(children, timeout=60)
    assert local.json("info") == before


@pytest.mark.parametrize("size", ["100k", "6m"], ids=["while staging", "while importing"])
def test_a_full_disk_leaves_the_old_wiki(local, tmp_path, size):
    before, staging = local.use(OLD).json("info"), local.workspace.staging
    staging.mkdir(exist_ok=True)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", staging], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    try:
        failure = finish(local.start("load", write_busy_dump(tmp_path / "busy.xml"), "--replace"))
    finally:
        subprocess.run(["umount", "--lazy", staging], check=True)
    assert (failure.code, "The disk is full" in failure.error) == (3, True), failure.err
    assert local.json("info") == before


def test_a_killed_server_is_reported_and_restarted_despite_a_taken_port_and_a_reused_id(local):
    uri = local.use(OLD).json("info")["database"]
    solving = local.start("solve", "--pairs", "-", "--latency", 200, "--json", stdin=subprocess.PIPE)
    solving.stdin.write("Old,Older\n" * 1000)
    solving.stdin.close()
    solving.stdin = None
    solving.stdout.readline()
    server_of(local).kill()
    failure = finish(solving)
    assert (failure.code, "does not answer" in failure.error) == (3, True)

    state = local.workspace.server / "server.json"
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with bystander, socket.create_server(("127.0.0.1", urlsplit(uri).port)):
        state.write_text(json.dumps(json.loads(state.read_text()) | {"pid": bystander.pid}))
        assert local.json("db", "stop")["running"] is False
        assert local.json("solve", "Old", "Oldest")["clicks"] == 1
        assert local.json("info")["database"] != uri
        assert bystander.poll() is None
        bystander.kill()


def test_other_data_is_kept_by_loading_over_bolt_even_if_the_server_is_killed(local, tmp_path):
    local.use(OLD).edit("CREATE (:Recipe {name: 'soup'})")
    busy = write_busy_dump(tmp_path / "busy.xml")
    process = local.start("load", busy, "--replace")
    wait_for(lambda: local.cypher("MATCH (record:Wikihop) RETURN record.finished") == [[False]], process)
    server_of(local).kill()
    failure = finish(process)
    assert (failure.code, "Neo4j at" in failure.error) == (3, True)
    assert "has not finished" in local.run("info", code=3).error
    loaded = local.json("load", busy)
    assert (loaded["importer"], loaded["articles"]) == ("bolt", BUSY_PAGES)
    assert local.cypher("MATCH (recipe:Recipe) RETURN recipe.name") == [["soup"]]


def test_a_server_killed_during_training_leaves_the_previous_model(local):
    predictions = "MATCH (page:Page) RETURN page.predicted_distance ORDER BY page.number"
    local.use(SAMPLE).run("train", "distance", "--goal", "Zebra")
    before = local.cypher(predictions), local.json("info")["models"]
    process = local.start("train", "distance", "--goal", "Pizza")
    wait_for(lambda: local.cypher(query("list_writers")), process)
    server_of(local).kill()
    failure = finish(process)
    assert (failure.code, "does not answer" in failure.error) == (3, True)
    assert (local.cypher(predictions), local.json("info")["models"]) == before
    assert local.json("solve", "Pizza", "Zebra", "--algorithm", "astar")["status"] == "found"


@pytest.mark.parametrize("with_maven", [True, False])
def test_a_damaged_jar_is_fetched_again(tmp_path, monkeypatch, with_maven):
    if with_maven and not shutil.which("mvn"):
        pytest.skip("needs mvn")
    jars.class_path()
    good, folder = cache_folder(f"neo4j-{jars.VERSION}"), tmp_path
    damaged = next(jar for jar in jars.listed_jars() if jar.classifier)
    for jar in jars.listed_jars():
        if jar != damaged:
            (folder / jar.name).symlink_to(good / jar.name)
    (folder / damaged.name).write_bytes(b"not a jar")
    monkeypatch.setattr(jars, "cache_folder", lambda _: folder)
    if not with_maven:
        monkeypatch.setenv("PATH", os.devnull)
    jars.class_path.__wrapped__()
    assert (folder / damaged.name).read_bytes() == (good / damaged.name).read_bytes()


def test_a_jar_with_another_sum_is_never_kept(tmp_path):
    with pytest.raises(NotReady, match="does not match its SHA-256 sum"):
        jars.fetch([jars.listed_jars()[0]._replace(sha256="0" * 64)], tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_unsuitable_java_is_named_with_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "java").write_text("#!/bin/sh\necho 'openjdk version \"25.0.1\"' >&2\n")
    (tmp_path / "java").chmod(0o755)
    monkeypatch.setattr(java, "USUAL_PLACES", {})
    monkeypatch.setattr(java, "find_java", java.find_java.__wrapped__)
    without = Wikihop(tmp_path / "home", PATH=str(tmp_path), JAVA_HOME="")
    message = without.run("load", write_dump(tmp_path / "a.xml", NEW), code=3).error
    assert "needs Java 17 or 21, and this machine has Java 25. Install" in message
