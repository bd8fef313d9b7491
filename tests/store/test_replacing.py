"""A load never costs what is stored."""

import signal
from contextlib import closing

import pytest

from store.location import connect
from store.locks import database_lock
from tests.dumps import write_dump
from tests.harness import SAMPLE, Wikihop, finish, wait_for
from tests.store.wikis import BUSY_PAGES, NEW, OLD, whole_graph, write_busy_dump


@pytest.fixture
def new(tmp_path):
    return write_dump(tmp_path / "new.xml", NEW)


def test_replacing_needs_the_option_and_a_source(wikihop, new):
    wikihop.use(OLD)
    assert "--replace" in wikihop.run("load", new, code=2).error
    # Were the check missing, this address would keep the download on loopback.
    guarded = Wikihop(wikihop.workspace.home, **wikihop.variables, WIKIHOP_DUMPS_URL="http://127.0.0.1:9")
    assert "needs a source" in guarded.run("load", "--replace", code=2).error
    shown = wikihop.run("load", new, "--replace").out
    assert "3 articles, 0 redirects, 2 links" in shown
    assert "Replaced  2 articles, 1 redirect, 2 links" in shown
    assert wikihop.cypher("MATCH (n:Page|Redirect|Category) RETURN n.title ORDER BY n.title") == [["A"], ["B"], ["C"]]


@pytest.mark.parametrize("content", [b"", b"<html><body>403</body></html>", SAMPLE.read_bytes()[:50_000]], ids=len)
def test_bad_input_changes_nothing(wikihop, tmp_path, content):
    before = whole_graph(wikihop.use(OLD))
    (tmp_path / "bad.xml").write_bytes(content)
    assert "bad.xml" in wikihop.run("load", tmp_path / "bad.xml", "--replace", code=2).error
    assert whole_graph(wikihop) == before
    assert wikihop.json("solve", "Old", "Oldest")["clicks"] == 1


def test_additions_to_our_nodes_are_counted_and_need_force(wikihop, new):
    wikihop.use(OLD).edit(
        """MATCH (a:Page {title: 'Old'}), (b:Page {title: 'Older'}), (c:Category)
        SET a.rating = 5, b:Favourite
        CREATE (:Note {text: 'mine'})-[:ABOUT]->(a), (a)-[:LINKS_TO]->(b), (b)-[:IN_CATEGORY]->(c)
        CREATE (:Page {title: 'X'})"""
    )
    refusal = wikihop.run("load", new, "--replace", code=2).error
    assert "nodes: 1, labels: 1, properties: 1, relationships: 3" in refusal
    wikihop.run("load", new, "--replace", "--force")
    assert wikihop.cypher("MATCH (note:Note) RETURN note.text") == [["mine"]]
    wikihop.edit("MATCH (note:Note) DELETE note")


def test_somebody_elses_pages_are_refused_even_with_force(wikihop, new):
    before = whole_graph(wikihop.use(OLD))
    wikihop.edit("MATCH (record:Wikihop) DELETE record")
    try:
        assert "did not create" in wikihop.run("load", new, "--replace", "--force", code=2).error
        assert whole_graph(wikihop) == before
        assert "No wiki is loaded" in wikihop.run("info", code=3).error
    finally:
        wikihop.edit("MATCH (node) DETACH DELETE node")


def test_a_newer_format_is_neither_read_nor_replaced(wikihop, new):
    wikihop.use(OLD).edit("MATCH (record:Wikihop) SET record.format = 2")
    try:
        for command in (["info"], ["load", new, "--replace", "--force"]):
            assert "format 2" in wikihop.run(*command, code=3).error
    finally:
        wikihop.edit("MATCH (record:Wikihop) SET record.format = 1")


def unfinished(wikihop):
    return wikihop.cypher("MATCH (record:Wikihop) RETURN record.finished") == [[False]]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_load_ended_while_reading_leaves_the_old_wiki(wikihop, tmp_path, ending):
    before = whole_graph(wikihop.use(OLD))
    process = wikihop.start("load", write_busy_dump(tmp_path / "busy.xml"), "--replace")
    staging = wikihop.workspace.staging
    earlier = set(staging.glob("*"))
    wait_for(lambda: set(staging.glob("*")) - earlier, process)
    process.send_signal(ending)
    assert "Traceback" not in finish(process).err
    assert whole_graph(wikihop) == before
    assert wikihop.json("info")["articles"] == 2


def test_a_load_killed_while_writing_is_refused_and_the_same_load_finishes_it(wikihop, tmp_path, new):
    busy = write_busy_dump(tmp_path / "busy.xml")
    process = wikihop.use(OLD).start("load", busy, "--replace")
    wait_for(lambda: unfinished(wikihop) and wikihop.cypher("MATCH (n:Page) RETURN count(n)")[0][0] > 2, process)
    process.send_signal(signal.SIGSTOP)
    try:
        assert "has not finished" in wikihop.run("solve", "P1", "P2", code=3).error
        assert "Another `load`" in wikihop.run("load", new, "--replace", code=3).error
    finally:
        process.kill()
        finish(process)
    assert "has not finished" in wikihop.run("info", code=3).error
    loaded = wikihop.json("load", busy)
    assert (loaded["articles"], loaded["links"]) == (BUSY_PAGES, wikihop.json("info")["links"])


def test_a_writer_in_another_workspace_is_noticed(wikihop, neo4j_login, tmp_path, new):
    before = whole_graph(wikihop.use(OLD))
    with wikihop.environment(), closing(connect(wikihop.workspace)) as database, database_lock(database):
        other = Wikihop(tmp_path / "other", **neo4j_login)
        assert "Another `load`" in other.run("load", new, "--replace", code=3).error
    assert whole_graph(wikihop) == before
