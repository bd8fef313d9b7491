"""Every query of the library, on a real wiki, against answers worked out in Python."""

from collections import Counter
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import networkx as nx
import pytest

from services.explore import entries
from store.corpus import read_corpus
from store.library import library

START, GOAL = "Udin", "Lune"


@pytest.fixture
def fur(wikihop, shared):
    return wikihop.use(shared / "dumps" / "furwiki-20170401-pages-articles.xml.gz")


@pytest.fixture(scope="module")
def read_once():
    return {}


@pytest.fixture
def corpus(fur, read_once):
    if not read_once:
        with fur.wiki() as wiki:
            read_once["corpus"] = read_corpus(wiki)
    return read_once["corpus"]


@pytest.fixture
def graph(corpus):
    matrix = corpus.graph.outgoing.matrix()
    return nx.relabel_nodes(nx.from_scipy_sparse_array(matrix, create_using=nx.DiGraph), dict(enumerate(corpus.titles)))


def rows(wikihop, *arguments):
    return wikihop.run("explore", *arguments, "--json").rows


def column(found, name):
    return [row[name] for row in found]


def largest(values, count=25):
    return sorted(values, reverse=True)[:count]


def test_paths(fur, graph):
    ends = (f"start={START.lower()}", f"goal={GOAL}")
    expected = sorted(nx.all_shortest_paths(graph, START, GOAL))
    assert rows(fur, "shortest-path", *ends)[0]["path"] in expected
    assert sorted(column(rows(fur, "all-shortest-paths", *ends, "limit=9999"), "path")) == expected
    assert rows(fur, "shortest-path", f"start={GOAL}", f"goal={GOAL}") == [{"path": [GOAL], "clicks": 0}]
    strict = fur.json("solve", START, GOAL, "--all", "--limit", 0, "--origin", "prose", "--no-dates", "--no-lists")
    assert rows(fur, "strict-path", *ends)[0]["path"] in strict["paths"]


def test_neighbourhood_and_related(fur, graph):
    found = rows(fur, "neighbourhood", f"title={GOAL}", "limit=9999")
    assert {row["neighbour"] for row in found if row["direction"] == "out"} == set(graph[GOAL])
    assert {row["neighbour"] for row in found if row["direction"] == "in"} == set(graph.pred[GOAL])
    own = set(graph.pred[GOAL])
    similarities = [len(own & set(graph.pred[p])) / len(own | set(graph.pred[p])) for p in graph if p != GOAL]
    assert column(rows(fur, "related", f"title={GOAL}"), "similarity") == pytest.approx(largest(similarities), abs=1e-3)


def test_degrees(fur, graph, corpus):
    kinds = dict(zip(corpus.titles, corpus.pages["kind"].to_pylist(), strict=True))
    assert column(rows(fur, "hubs"), "links_in") == largest(dict(graph.in_degree).values())
    orphans = {page for page in graph if not graph.in_degree[page] and kinds[page] != "disambiguation"}
    assert set(column(rows(fur, "orphans", "limit=9999"), "title")) == orphans
    assert set(column(rows(fur, "dead-ends", "limit=9999"), "title")) == {page for page in graph if not graph[page]}
    routes = [graph.in_degree[page] * graph.out_degree[page] for page in graph if kinds[page] == "date"]
    assert column(rows(fur, "date-bridges"), "routes") == largest(routes) != []


def test_missing_pages_redirects_and_categories(fur, graph, corpus):
    wanted = Counter(t for targets in corpus.pages["link_targets"].to_pylist() for t in set(targets) if t not in graph)
    found = rows(fur, "most-wanted")
    assert column(found, "wanted_by") == [wanted[row["title"]] for row in found] == largest(wanted.values())
    broken = rows(fur, "broken-redirects", "limit=9999")
    assert len(broken) == fur.json("info")["redirects"] - len(corpus.redirects)
    sizes = Counter(name for names in corpus.categories for name in names)
    assert column(rows(fur, "categories"), "pages") == largest(sizes.values())


def test_search(fur, corpus):
    fur.cypher("CALL db.awaitIndexes(120)")
    found = column(rows(fur, "search", 'words="satelit naturâl"'), "title")
    assert GOAL in found
    assert all("satelit" in corpus.page(corpus.titles.index(title)).text.lower() for title in found)
    assert "full-text query" in fur.run("explore", "search", 'words="open', code=2).error


def test_predictions(fur, graph):
    fur.run("train", "distance", "--goal", GOAL)
    true = nx.shortest_path_length(graph, target=GOAL)
    predicted = fur.cypher("MATCH (page:Page) RETURN page.title, page.predicted_distance")
    errors = [abs(true[page] - estimate) for page, estimate in predicted if true.get(page)]
    found = rows(fur, "distance-errors")
    assert [abs(row["clicks"] - row["predicted"]) for row in found] == pytest.approx(largest(errors), abs=0.011)

    fur.run("train", "clusters")
    sizes = Counter(cluster for [cluster] in fur.cypher("MATCH (page:Page) RETURN page.cluster"))
    assert {row["cluster"]: row["pages"] for row in rows(fur, "clusters")} == sizes

    fur.run("train", "hypertext")
    scores = fur.cypher("MATCH (page:Page) UNWIND page.suggested_scores AS score RETURN score")
    found = rows(fur, "best-suggestions")
    assert column(found, "score") == largest(score for [score] in scores)
    assert not any(graph.has_edge(row["title"], row["target"]) for row in found)


def test_every_query_runs_as_it_is_pasted_and_is_tested_here(wikihop):
    wikihop.use({"Zebra": "[[Stanford University]]", "Stanford University": "A linear accelerator."})
    answers = {name: wikihop.cypher(query.text) for name, query in library().items()}
    assert answers["shortest-path"][0][1] == 1
    source = Path(__file__).read_text(encoding="utf-8")
    assert [entry["name"] for entry in entries() if f'"{entry["name"]}"' not in source] == []
    assert "train clusters" in wikihop.run("explore", "clusters", code=3).error
    assert "takes limit=" in wikihop.run("explore", "hubs", "top=3", code=2).error


def test_a_browser_link_holds_a_query_in_which_titles_stay_text(wikihop):
    title = 'It\'s "x" \\ AS y 😀'
    wikihop.use({title: "[[B]]", "B": "The end."})
    link = wikihop.json("explore", "shortest-path", f"start={title}", "goal=B", "--browser")["browser"]
    [[path, clicks]] = wikihop.cypher(parse_qs(urlsplit(link).query)["arg"][0])
    assert (path.start_node["title"], clicks) == (title, 1)
    assert wikihop.json("explore", "style")["cypher"].startswith(":style node {")
