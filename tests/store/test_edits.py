"""What users do in Browser, and damage to what is cached."""

import pytest

from core.errors import NotReady
from services.solve import Options, solve
from store import models
from store.corpus import read_corpus
from store.models import model_folder, save_model
from tests.store.wikis import NEW, OLD

CHAIN = {"A": "[[B]]", "B": "[[C]]", "C": "[[D]]", "D": "The end."}


def paths(wikihop, start, goal):
    """The one path that both link sources find."""
    stored, in_memory = (wikihop.json("solve", start, goal, *flag, code=None)["path"] for flag in ([], ["--in-memory"]))
    assert stored == in_memory
    return stored and "".join(stored)


def test_edits_after_a_snapshot_are_seen(wikihop):
    assert paths(wikihop.use(CHAIN), "A", "D") == "ABCD"
    wikihop.edit(
        "MATCH (a {title: 'A'}), (d {title: 'D'}) CREATE (a)-[:LINKS_TO]->(:Page {title: 'X'})-[:LINKS_TO]->(d)"
    )
    assert paths(wikihop, "A", "D") == "AXD"
    assert [link["target"] for link in wikihop.json("page", "A")["links"]] == ["B", "X"]
    # As many links as before.
    wikihop.edit("MATCH (:Page {title: 'X'})-[old]->(d), (b {title: 'B'}) DELETE old CREATE (b)-[:LINKS_TO]->(d)")
    assert paths(wikihop, "A", "D") == "ABD"
    wikihop.edit("MATCH (b {title: 'B'}) DETACH DELETE b")
    assert paths(wikihop, "A", "D") is None
    with wikihop.wiki() as wiki:
        assert read_corpus(wiki).titles == ["A", "", "C", "D", "X"]
    # As many links again, and now no path that could be checked.
    wikihop.edit("MATCH (a {title: 'A'})-[old]->(), (c {title: 'C'}) DELETE old CREATE (a)-[:LINKS_TO]->(c)")
    assert paths(wikihop, "A", "D") == "ACD"


def test_a_page_added_in_place_of_another_is_seen(wikihop):
    wikihop.use(CHAIN).edit(
        """MATCH (a {title: 'A'}), (b {title: 'B'}), (d {title: 'D'}) DETACH DELETE b
        CREATE (a)-[:LINKS_TO]->(x:Page {title: 'X'})-[:LINKS_TO]->(d), (x)-[:LINKS_TO]->(a)"""
    )
    assert paths(wikihop, "A", "D") == "AXD"


def test_a_game_begun_before_a_load_gives_no_answer(wikihop):
    with wikihop.use(CHAIN).wiki() as opened_before:
        wikihop.use(NEW)
        for goal in "CD":
            with pytest.raises(NotReady, match="replaced"):
                solve(opened_before, "A", goal, Options())


def test_a_damaged_snapshot_is_rebuilt(wikihop):
    assert paths(wikihop.use(CHAIN), "A", "D") == "ABCD"
    [file] = wikihop.workspace.snapshots.glob("*/outgoing-neighbours.npy")
    file.write_bytes(file.read_bytes()[:-12] + bytes(12))
    assert paths(wikihop, "A", "D") == "ABCD"


def save_clusters(wikihop, predictions, version):
    with wikihop.wiki() as wiki:
        save_model(wiki, "clusters", {}, predictions, lambda folder: (folder / "version").write_text(version))


def stored_clusters(wikihop):
    with wikihop.wiki() as wiki:
        version = (model_folder(wiki, "clusters") / "version").read_text()
    return version, [cluster for [cluster] in wikihop.cypher("MATCH (p:Page) RETURN p.cluster ORDER BY p.number")]


def test_an_interrupted_training_leaves_one_whole_model(wikihop, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def half_written():
        yield from [(0, {"cluster": 2}), (1, {"cluster": 2})]
        interrupt()

    wikihop.use(NEW).edit("RETURN 'the next test loads afresh'")
    monkeypatch.setattr(models, "ROWS_A_BATCH", 1)
    save_clusters(wikihop, [(page, {"cluster": 1}) for page in range(3)], "first")
    with pytest.raises(KeyboardInterrupt):
        save_clusters(wikihop, half_written(), "second")
    assert stored_clusters(wikihop) == ("first", [1, 1, 1])

    monkeypatch.setattr(models, "publish", interrupt)
    with pytest.raises(KeyboardInterrupt):
        save_clusters(wikihop, [(1, {"cluster": 3})], "third")
    assert stored_clusters(wikihop) == ("third", [None, 3, None])


def test_a_damaged_or_stale_model_is_named_so(wikihop):
    save_clusters(wikihop.use(NEW), [], "first")
    with wikihop.wiki() as wiki:
        (model_folder(wiki, "clusters") / "version").write_text("fir5t")
        with pytest.raises(NotReady, match=r"damaged\. Run `wikihop train clusters`"):
            model_folder(wiki, "clusters")
    with wikihop.use(OLD).wiki() as wiki, pytest.raises(NotReady, match="another load"):
        model_folder(wiki, "clusters")
