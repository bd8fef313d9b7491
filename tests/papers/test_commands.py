import csv
import re
from html import escape

import pytest

from tests.papers.wikis import GOAL, HUB, TITLES, WIKI, WORDS

GRAPH = "MATCH (node) RETURN properties(node) ORDER BY elementId(node)"


def table(rows, name, key="method"):
    return {row[key]: row for row in rows if row["table"] == name}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def check_files(out, paper, rows, figures):
    """The page, once it is seen to hold every figure, and every table to be a CSV file with an n in each row."""
    page = (out / f"{paper}.html").read_text(encoding="utf-8")
    assert {f"{paper}-figure-{number}.png" for number in figures} <= {path.name for path in out.iterdir()}
    sources = re.findall(r'(?:src|href)="(.{5})', page)
    assert set(sources) == {"data:", "#part"} and sources.count("data:") == len(list(out.glob("*.png")))
    assert sum(len(read_csv(path)) for path in out.glob("*.csv")) == len(rows)
    assert all(isinstance(row["n"], int) for row in rows)
    return page


def test_game(wikihop, nltk_data, tmp_path):
    before = wikihop.use(WIKI).cypher(GRAPH)
    wins = ["Page_Ac;Page_Ad;<;1999;Stanford_University", "Hub;Stanford_University", "Page_Ac;1999"]
    (tmp_path / "paths_finished.tsv").write_text("".join(f"0\t0\t20\t{moves}\tNULL\n" for moves in wins))
    for name in ("links.tsv", "paths_unfinished.tsv"):
        (tmp_path / name).touch()
    rows = wikihop.run("reproduce", "game", "--human", tmp_path, "--out", tmp_path / "out", "--json").rows
    assert wikihop.cypher(GRAPH) == before

    [reach] = table(rows, "reach", "goal").values()
    assert (reach["goal"], reach["n"], reach["unreachable"]) == (GOAL, 60, 6 / 60)
    assert (reach["mean_distance"], reach["paper_mean_distance"]) == (pytest.approx((4 + 2 * 50) / 54), 4.7)
    assert {key: row["n"] for key, row in table(rows, "distances", "distance").items()} == {
        "1": 4,
        "2": 50,
        "no path": 6,
    }
    crossed = table(rows, "most-crossed", "title")
    assert {title: row["n"] for title, row in crossed.items()} == {HUB: 20} | dict.fromkeys(TITLES[1:4], 10)
    assert (crossed[HUB]["share"], crossed["1999"]["kind"]) == (20 / 54, "date")

    classifiers, players = table(rows, "table-1"), table(rows, "table-2")
    assert len(classifiers) == 8 and {row["n"] for row in classifiers.values()} == {10}
    assert classifiers["Multinomial logistic regression"]["paper_accuracy"] == 0.59
    assert classifiers["Any-goal model"]["paper_accuracy"] is None
    assert [players["People"][key] for key in ("n", "clicks", "shortest", "paper_clicks")] == [2, 2.5, 1.5, 7.8]
    assert table(rows, "people")["UCS"]["clicks"] == 1.5
    for name in ("DFS, whole graph", "BFS, whole graph", "UCS"):
        assert players[name]["clicks"] == players[name]["shortest"]
    assert players["DFS, stopping early"]["always_shortest"] == "no"
    assert players["BFS, whole graph"]["fetches"] > 5 * players["UCS"]["fetches"]
    assert next(iter(table(rows, "findings", "claim").values()))["verdict"] == "disagrees"

    page = check_files(tmp_path / "out", "game", rows, [1, 2, 3])
    assert escape(HUB) in page and HUB not in page
    assert "50 training and 10 test pages, a smaller split" in page
    assert read_csv(tmp_path / "out" / "game-most-crossed.csv")[0]["title"] == f"'{HUB}"
    assert read_csv(tmp_path / "out" / "game-table-1.csv")[0]["paper_accuracy"] == "not given"


def test_hypertext(wikihop, nltk_data, tmp_path):
    before = wikihop.use(WIKI).cypher(GRAPH)
    options = ["--category", "category:sea", "--mixture", "Sea", "--mixture", "Music", "--out", tmp_path / "out"]
    rows = wikihop.run("reproduce", "hypertext", *options, "--json").rows
    assert wikihop.cypher(GRAPH) == before

    # The list, the date and the goal, which has no link, are not drawn.
    sets = table(rows, "data", "set")
    assert [(row["training_articles"], row["test_articles"]) for row in sets.values()] == [(44, 14), (22, 7), (22, 7)]
    models = table(rows, "mixture-models")
    assert models["Boosted trees, more features"]["f1"] > 0.95 > models["Stratified dummy"]["f1"]
    assert (models["Logistic regression"]["paper_auc"], models["Linear SVM"]["paper_auc"]) == (0.81, None)
    for name, matrix in table(rows, "mixture-confusion").items():
        assert matrix["true_negative"] + matrix["false_positive"] == pytest.approx(1)
        assert matrix["true_positive"] == pytest.approx(models[name]["recall"])
    page = check_files(tmp_path / "out", "hypertext", rows, range(2, 8))
    assert "from the category “Sea”. That is a smaller split" in page


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["hypertext", "--category", "Musik"], 2, "no category “Musik” in testwiki. Nearest: Music."),
        (["hypertext", "--mixture", ""], 2, "no category"),
        (["game", "--goal", "Nowhere"], 2, "no page “Nowhere”"),
        (["game", "--human", "nowhere"], 2, "lacks wikispeedia"),
        (["game", "--out", __file__], 2, "cannot be made a folder"),
        (["game"], 3, "set NLTK_DATA"),
        (["hypertext"], 3, "set NLTK_DATA"),
    ],
)
def test_refusals(wikihop, no_nltk_data, tmp_path, arguments, code, message):
    paper, *options = arguments
    assert message in wikihop.use(WIKI).run("reproduce", paper, "--out", tmp_path, *options, code=code).error


def test_clusters_are_the_topics(wikihop):
    result = wikihop.use(WIKI).json("train", "clusters", "--k", 2)
    stored = dict(wikihop.cypher("MATCH (page:Page) RETURN page.title, page.cluster"))
    for first, words in enumerate(WORDS.values()):
        [cluster] = {stored[title] for title in TITLES[first::2]}
        assert set(result["clusters"][cluster]["top_words"][:6]) == set(words)
    assert stored[TITLES[0]] != stored[TITLES[1]]
    assert wikihop.json("info")["models"]["clusters"]["k"] == 2

    assert "cannot be 500 clusters" in wikihop.run("train", "clusters", "--k", 500, code=2).error
    assert dict(wikihop.cypher("MATCH (page:Page) RETURN page.title, page.cluster")) == stored

    first, second = (wikihop.json("train", "clusters", "--seed", 3) for _ in range(2))
    assert first["clusters"] == second["clusters"] and len(first["losses"]) == 20
    assert [row["pages"] for row in wikihop.run("explore", "clusters", "--json").rows] == [
        cluster["pages"] for cluster in first["clusters"]
    ]


def test_a_tiny_wiki_gets_a_clear_message(wikihop, no_nltk_data, tmp_path):
    wikihop.use({"A": "[[B]] one", "B": "[[A]] two"})
    for command in (["reproduce", "hypertext"], ["reproduce", "game", "--goal", "A"]):
        assert "too small" in wikihop.run(*command, "--out", tmp_path, code=2).error
    assert "--goal" in wikihop.run("reproduce", "game", "--out", tmp_path, code=2).error
    assert "too small" in wikihop.run("train", "clusters", code=2).error
