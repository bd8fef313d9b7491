from services.demo import demo_workspace
from tests.dumps import write_dump
from tests.harness import Wikihop
from tests.store.wikis import NEW, OLD, whole_graph


def test_the_demo_runs_in_an_empty_database_and_a_load_replaces_it(wikihop, neo4j_login, tmp_path):
    wikihop.use(OLD).edit("MATCH (node) DETACH DELETE node")
    wikihop = Wikihop(tmp_path / "fresh", **neo4j_login)
    loaded, exact, ucs, astar, greedy, suggestions = wikihop.run("demo", "--json").rows
    assert loaded["database"] == wikihop.variables["NEO4J_URI"]
    assert exact["clicks"] == ucs["clicks"] == 5
    assert astar["status"] == greedy["status"] == "found"
    assert suggestions["links"]
    assert set(wikihop.json("info")["models"]) == {"any-goal", "hypertext"}
    assert [row["algorithm"] for row in wikihop.run("solve", "--json").rows] == ["ucs", "astar"]
    assert wikihop.json("load", write_dump(tmp_path / "new.xml", NEW))["articles"] == 3
    assert wikihop.json("info")["models"] == {}


def test_the_demo_leaves_another_wiki_alone(wikihop):
    before, own = whole_graph(wikihop.use(OLD)), Wikihop(wikihop.workspace.home / "demo")
    try:
        result = wikihop.run("demo")
        assert "On Zebra, click" in result.out
        assert f"WIKIHOP_HOME={own.workspace.home}" in result.err
        assert own.json("info")["sample"]
    finally:
        own.run("db", "stop")
    assert whole_graph(wikihop) == before


def test_a_workspace_with_a_wiki_elsewhere_is_not_taken_for_the_demo(wikihop):
    wikihop.use(OLD).edit("MATCH (node) DETACH DELETE node")
    with wikihop.environment():
        assert demo_workspace(wikihop.workspace).home == wikihop.workspace.home / "demo"
