import csv
import re

import numpy as np
import pytest

from services.heuristics import any_goal_model, heuristic_for
from store.pages import read_titles
from store.snapshot import snapshot
from store.titles import find_page
from tests.harness import ROOT, SAMPLE

GOAL = "Stanford University"
GAME = ("Atlantic Ocean", GOAL)


@pytest.fixture
def sample(wikihop):
    return wikihop.use(SAMPLE)


@pytest.fixture
def trained(sample):
    models = sample.json("info")["models"]
    if "any-goal" not in models:
        sample.run("train", "distance")
    if "one-goal" not in models:
        sample.run("train", "distance", "--goal", GOAL)
    return sample


def heuristic_file(folder, code):
    (folder / "mine.py").write_text(code, encoding="utf-8")
    return f"{folder / 'mine.py'}:estimate"


def test_untrained_and_untrainable(wikihop):
    wikihop.use({"A": "[[B]]", "B": "[[C]]", "C": "The end."})
    assert "`wikihop train distance`" in wikihop.run("solve", "A", "C", "--algorithm", "astar", code=3).error
    assert "train distance --goal" in wikihop.run("solve", "A", "C", "--heuristic", "one-goal", code=3).error
    assert "`wikihop train distance`" in wikihop.run("evaluate", "search", code=3).error
    assert "too small" in wikihop.run("train", "distance", code=2).error
    assert "too small" in wikihop.run("train", "distance", "--goal", "C", code=2).error
    assert "Nothing links to A" in wikihop.run("train", "distance", "--goal", "A", code=2).error
    blind = wikihop.run("evaluate", "search", "--algorithm", "bidirectional", "--games", 9, "--json").rows
    assert [(row["method"], row["games"], row["excess"]) for row in blind] == [("bidirectional", 9, 0), ("ucs", 9, 0)]


def test_predictions_are_written_to_every_page(trained):
    [[pages, distances, links]] = trained.cypher(
        "MATCH (page:Page) RETURN count(page), count(page.predicted_distance), count(page.predicted_links)"
    )
    assert pages == distances == links
    [[precision]] = trained.cypher(
        "MATCH (page:Page) UNWIND page.predicted_links AS title "
        "RETURN avg(toInteger(EXISTS { (page)-[:LINKS_TO]->(:Page {title: title}) }))"
    )
    assert precision == pytest.approx(trained.json("info")["models"]["any-goal"]["link_precision"])


@pytest.mark.parametrize("heuristic", ["any-goal", "one-goal"])
@pytest.mark.parametrize("algorithm", ["astar", "greedy"])
def test_both_link_sources_play_alike_with_one_query_a_fetch(trained, algorithm, heuristic):
    arguments = ("solve", *GAME, "--algorithm", algorithm, "--heuristic", heuristic, "--trace")
    stored, in_memory = trained.json(*arguments), trained.json(*arguments, "--in-memory")
    assert stored["status"] == "found"
    assert (stored["path"], stored["trace"]) == (in_memory["path"], in_memory["trace"])
    assert stored["round_trips"] == stored["fetches"]


def test_the_one_goal_model_steers_to_no_other_goal(trained):
    error = trained.run("solve", GOAL, "Atlantic Ocean", "--heuristic", "one-goal", code=3).error
    assert f"trained for {GOAL}" in error
    assert "--goal 'Atlantic Ocean'" in error


def test_solving_does_not_import_scikit_learn(trained, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    out, imports = trained.start("solve", *GAME, "--algorithm", "astar").communicate()
    assert GOAL in out
    assert "ml.distance.any_goal" in imports
    assert "sklearn" not in imports


def test_evaluation_plays_only_held_out_goals(trained, tmp_path):
    rows = trained.run("evaluate", "search", "--games", 150, "--out", tmp_path, "--json").rows
    by_method = {row["method"]: row for row in rows}
    assert by_method["astar"]["fetches"] < by_method["astar, link counts only"]["fetches"] / 2
    assert by_method["bidirectional"]["excess"] == by_method["ucs"]["excess"] == 0
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        games = list(csv.DictReader(file))
    assert len(games) == 150 * len(rows)
    fetches = sum(int(game["fetches"]) for game in games if game["method"] == "greedy")
    assert fetches / 150 == pytest.approx(by_method["greedy"]["fetches"])
    assert (tmp_path / "fetches.png").read_bytes().startswith(b"\x89PNG")
    with trained.wiki() as wiki:
        seen = set(read_titles(wiki, any_goal_model(wiki).training_goals).values())
    assert seen
    assert not seen & {game["goal"] for game in games}

    pairs = f"{games[0]['start']}\t{games[0]['goal']}\n{GOAL}\t{min(seen)}\n".encode()
    result = trained.run("evaluate", "search", "--pairs", "-", stdin=pairs)
    assert result.out.startswith("1 game to 1 goal")
    assert "Left out 1 of 2" in result.err
    assert "Line 2" in trained.run("evaluate", "search", "--pairs", "-", stdin=b"\nNo such\tpage\n", code=2).error


def test_people_get_their_own_row(trained, tmp_path):
    start = "Atlantic_Ocean"
    (tmp_path / "links.tsv").write_text("")
    (tmp_path / "paths_unfinished.tsv").write_text(f"0\t0\t9\t{start}\tStanford_University\ttimeout\n")
    (tmp_path / "paths_finished.tsv").write_text(
        f"0\t0\t60\t{start};Ocean;<;Earthquake;California;Stanford_University\tNULL\n0\t0\t5\tNo;Such\tNULL\n"
    )
    ucs, people = trained.run("evaluate", "search", "--human", tmp_path, "--algorithm", "ucs", "--json").rows
    assert (people["games"], people["clicks"], people["fetches"], people["seconds"]) == (1, 5, 4, 60)
    assert people["shortest"] == ucs["clicks"]


def test_a_banned_backlink_draws_no_one(trained):
    with trained.wiki() as wiki:
        graph, goal = snapshot(wiki), find_page(wiki, GOAL).number
        banned, pages = graph.incoming.of(goal), np.flatnonzero(graph.distances_to(goal) == 2)
        free, ruled = (heuristic_for(wiki, goal, graph, None, each)(pages).mean() for each in (None, banned))
    assert ruled > free + 0.5


def test_the_papers_model_plays_the_same_games(trained):
    arguments = ("--paper", "--goals", 2, "--games", 20, "--algorithm", "ucs", "--json")
    ucs, paper = trained.run("evaluate", "search", *arguments).rows
    assert (paper["method"], paper["goals"], paper["shortest"]) == ("astar, the paper's model", 2, ucs["shortest"])


def test_the_example_in_the_docs(trained, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/learned-players.md").read_text(encoding="utf-8"), re.S)
    choice = heuristic_file(tmp_path, code)
    assert trained.json("solve", *GAME, "--heuristic", choice)["path"][-1] == GOAL
    arguments = ("--heuristic", choice, "--algorithm", "astar", "--weight", 1, "--games", 40, "--json")
    assert trained.run("evaluate", "search", *arguments).rows[-1]["times_fewer"] > 1.5


def test_an_own_heuristic_is_handed_plain_values_and_no_links_but_the_goals(trained, tmp_path):
    code = """
def estimate(goal, pages):
    print(pages[0]._fields, goal._fields[-1], len(goal.links) == goal.links_out > 0)
    values = [value for page in (goal, *pages) for value in page]
    print({type(item) for value in values for item in (value if type(value) is tuple else [value])} == {str, int})
    return (float("inf") for _ in pages)
"""
    result = trained.run("solve", *GAME, "--heuristic", heuristic_file(tmp_path, code), "--weight", 0, "--json")
    assert result.rows[0]["status"] == "found"
    fields = ("title", "text", "categories", "links_in", "links_out", "predicted_links")
    assert f"{fields} links True\nTrue\n" in result.err


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("estimate = 3", "has no function estimate"),
        ("def estimate(:", "SyntaxError"),
        ("def estimate(goal, pages):\n    return pages[0].links", "line 2: AttributeError"),
        ("def estimate(goal, pages): return 1", "a number for each"),
        ("def estimate(goal, pages): return [None for _ in pages]", "a number for each"),
        ("def estimate(goal, pages): return [page.title for page in pages]", "a number for each"),
    ],
)
def test_a_broken_heuristic_is_named(sample, tmp_path, code, cause):
    assert cause in sample.run("solve", *GAME, "--heuristic", heuristic_file(tmp_path, code), code=2).error


@pytest.mark.parametrize(("choice", "cause"), [("anygoal", "FILE.py:NAME"), ("nowhere.py:f", "no file nowhere.py")])
def test_a_bad_choice_is_named(sample, choice, cause):
    assert cause in sample.run("solve", *GAME, "--heuristic", choice, code=2).error


def test_pages_added_after_training_are_passed_and_reached(trained):
    trained.edit(
        "MATCH (goal:Page {title: $goal}) CREATE (:Page {title: 'New start'})-[:LINKS_TO]->(:Page {title: 'New way'})"
        "-[:LINKS_TO]->(goal)-[:LINKS_TO]->(:Page {title: 'New goal'})",
        goal=GOAL,
    )
    for heuristic, source in [("any-goal", []), ("one-goal", []), ("one-goal", ["--in-memory"])]:
        path = trained.json("solve", "New start", GOAL, "--heuristic", heuristic, *source)["path"]
        assert path == ["New start", "New way", GOAL]
    assert trained.json("solve", GAME[0], "New goal", "--algorithm", "astar")["path"][-2:] == [GOAL, "New goal"]
