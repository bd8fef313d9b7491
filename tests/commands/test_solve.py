import json
import random
import unicodedata

import pytest

from store.titles import complete_title
from tests.harness import SAMPLE

HOSTILE = ['O\'Brien "x" \\ `$a` 😀', "NaN", "Null", "=1+1", "Paris, Texas"]
WIKI = {
    "Start": "First things. It knows [[1984]] and [[List of birds|birds]] well.\n== Later ==\n"
    "One more. It met the [[middle]]s there. The end.\n{{Infobox|x=[[Box]]}}",
    "1984": "[[Goal]]",
    "List of birds": "* [[Goal]]",
    "Box": "[[Goal]]",
    "Middle": "On to [[Far]].",
    "Far": "At last the [[Alias|goal]], and [[Nowhere]].",
    "Goal": "Only [[Dead end]].",
    "Dead end": "Nothing.",
    "Orphan": "[[Start]]",
    "Island": "[[Other island]]",
    "Other island": "[[Island]]",
    "Alias": "#REDIRECT [[Goal]]",
    "Second alias": "#REDIRECT [[Alias]]",
    "Loop": "#REDIRECT [[Loop back]]",
    "Loop back": "#REDIRECT [[Loop]]",
    "Red dwarf": "A star. [[Goal]]",
    "Red Dwarf": "A show. [[Goal]]",
    "Red meat": "Food. [[Goal]]",
    "Red Meat": "#REDIRECT [[Red Dwarf]]",
    "Émile": "[[Star Trek: Voyager]]",
    "Star Trek: Voyager": "[[Goal]]",
    "100% Pure": "[[Goal]]",
    "AC/DC": "A [bold]band[/bold] \x9b31m from [[Goal]].",
    **dict.fromkeys(HOSTILE, "[[Goal]]"),
}


@pytest.fixture
def game(wikihop):
    return wikihop.use(WIKI)


def test_each_step_says_where_to_click(game):
    solution = game.json("solve", "Start", "Far")
    assert (solution["path"], solution["clicks"], solution["date"]) == (["Start", "Middle", "Far"], 2, "2024-05-01")
    assert solution["steps"][0] == {
        "from": "Start",
        "to": "Middle",
        "anchor": "middles",
        "section": "Later",
        "origin": "prose",
        "context": "It met the middles there.",
        "anchor_start": 11,
        "url": "https://wiki.example/wiki/Start#Later",
    }
    shown = game.run("solve", "Start", "Far").out
    assert "On Start, click “middles” under Later" in shown
    assert "links that templates add are not in it" in shown


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Red dwarf", "Red dwarf"),
        ("Red Dwarf", "Red Dwarf"),
        ("red Dwarf", "Red Dwarf"),
        ("red meat", "Red meat"),
        ("Red Meat", "Red Dwarf"),
        ("RED MEAT", "Red meat"),
        ("émile", "Émile"),
        (unicodedata.normalize("NFD", "Émile"), "Émile"),
        ("%C3%89mile", "Émile"),
        ("100% Pure", "100% Pure"),
        ("  Star_Trek:_Voyager ", "Star Trek: Voyager"),
        ("https://en.m.wikipedia.org/wiki/AC/DC#History", "AC/DC"),
        ("https://wiki.example/w/index.php?title=Dead_end&oldid=3", "Dead end"),
        ("en.wikipedia.org/wiki/100%25_Pure", "100% Pure"),
        ("second alias", "Goal"),
        *((title, title) for title in HOSTILE),
    ],
)
def test_titles_may_be_typed_as_people_do(game, typed, title):
    assert game.json("page", typed)["title"] == title


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Star Trek Voyger", "as of 2024-05-01. Nearest: Star Trek: Voyager."),
        ("Loop", "part of a loop"),
        ('AND ("~*', "There is no page"),
        (" ", "empty"),
        ("x" * 5000, "too long"),
    ],
)
def test_a_bad_title_is_explained(game, typed, message):
    assert message in game.run("solve", "Start", typed, code=2).error


@pytest.mark.parametrize(
    ("start", "goal", "reason"),
    [
        ("Dead end", "Goal", "Dead end has no links"),
        ("Start", "Orphan", "Nothing links to Orphan"),
        ("Goal", "Start", "Only the reverse route exists"),
        ("Start", "Island", "in either direction"),
    ],
)
def test_no_path_says_why(game, start, goal, reason):
    solution = game.json("solve", start, goal, code=1)
    assert (solution["status"], solution["path"], solution["clicks"]) == ("no_path", None, None)
    assert reason in solution["reason"]


def test_running_out_of_fetches_is_not_called_no_path(game):
    arguments = ("solve", "Orphan", "Goal", "--algorithm", "ucs", "--max-fetches", 2)
    assert game.json(*arguments, code=1)["status"] == "limit"
    assert "No path" not in game.run(*arguments, code=1).out


def test_latency_delays_round_trips_and_prices_fetches(game):
    solution = game.json("solve", "Start", "Goal", "--algorithm", "ucs", "--latency", 20, "--trace")
    assert solution["trace"] == ["Start", "1984", "List of birds", "Box", "Middle"]
    assert (solution["round_trips"], solution["download_seconds"]) == (2, 0.1)
    assert solution["seconds"] >= 0.04


@pytest.mark.parametrize("source", [[], ["--in-memory"]])
@pytest.mark.parametrize(
    ("rules", "through"),
    [
        ([], ["1984", "List of birds", "Box"]),
        (["--no-dates"], ["List of birds", "Box"]),
        (["--no-lists", "--avoid", "box"], ["1984"]),
        (["--origin", "prose"], ["1984"]),
        (["--origin", "prose", "--no-dates", "--avoid", "Start", "--avoid", "Alias"], ["Middle"]),
    ],
)
def test_house_rules(game, source, rules, through):
    solution = game.json("solve", "Start", "Goal", "--all", *rules, *source)
    assert [path[1] for path in solution["paths"]] == through
    assert solution["path_count"] == len(through)
    assert game.json("solve", "Start", "Goal", "--algorithm", "bfs", *rules, *source)["path"][1] == through[0]


def test_house_rules_never_exclude_the_ends(game):
    assert game.json("solve", "Start", "1984", "--no-dates")["clicks"] == 1


def test_check_names_the_first_illegal_step_or_the_excess(game):
    assert game.json("check", "Start", "Middle", "Far", "Alias")["excess"] == 1
    assert game.json("check", "Start", "Middle", "Box", "Far", code=1)["illegal_step"]["step"] == 2
    assert "ban 1984" in game.run("check", "Start", "1984", "Goal", "--no-dates", code=1).out
    assert "allowed origin" in game.run("check", "Start", "Box", "Goal", "--origin", "prose", code=1).out


def test_page_shows_missing_links_too(game):
    links = [(link["target"], link["anchor"], link["exists"]) for link in game.json("page", "Far")["links"]]
    assert links == [("Goal", "goal", True), ("Nowhere", "Nowhere", False)]


def test_wiki_text_is_neither_markup_nor_a_control_sequence(game):
    assert "A [bold]band[/bold] \ufffd31m from" in game.run("solve", "AC/DC", "Goal").out
    assert "\x9b" not in game.run("page", "AC/DC", "--json").out
    assert "“[red]x[/red]”" in game.run("page", "[red]x[/red]", code=2).error


def test_a_bad_row_does_not_stop_the_rest(game):
    rows = game.run("solve", "--pairs", "-", "--json", code=2, stdin=b"Start,Goal\nFar,Nope\nBox\nGoal,Far\n").rows
    assert [row.get("status") for row in rows] == [None, None, "no_path"]  # the first line is a header
    assert ["error" in row for row in rows] == [True, True, False]
    game.run("solve", "--pairs", "-", stdin=b"Goal\tFar\n", code=0)


def test_output_may_be_piped_to_head(game, tmp_path):
    (tmp_path / "pairs").write_text("Far\tGoal\n" * 5000)
    with game.start("solve", "--pairs", tmp_path / "pairs", "--json") as process:
        assert json.loads(process.stdout.readline())["clicks"] == 1
        process.stdout.close()
        assert process.wait() == 0
        assert "Error" not in process.stderr.read()


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_challenges_are_repeatable_and_solve_reads_them(wikihop, form):
    arguments = ("challenge", "--count", 6, "--clicks", 3, "--seed", 4, "--no-dates", "--avoid", "California", *form)
    games = wikihop.use(SAMPLE).run(*arguments).out
    assert wikihop.run(*arguments).out == games
    rules = ("--no-dates", "--avoid", "California")
    solved = wikihop.run("solve", "--pairs", "-", "--json", *rules, stdin=games.encode()).rows
    assert [row["clicks"] for row in solved] == [3] * 6


def test_an_impossible_challenge_is_refused(wikihop):
    assert "Found 0 of 1 games" in wikihop.use(SAMPLE).run("challenge", "--clicks", 40, code=2).error


def test_no_arguments_plays_the_papers_game(wikihop):
    ucs = wikihop.use(SAMPLE).run("solve", "--seed", 1, "--json").rows[0]
    assert (ucs["algorithm"], ucs["goal"], ucs["status"]) == ("ucs", "Stanford University", "found")
    assert ucs["fetches"] == ucs["round_trips"]


@pytest.mark.parametrize("algorithm", ["bidirectional", "ucs", "bfs", "dfs"])
@pytest.mark.parametrize("seed", [0, 1])
def test_both_link_sources_give_the_same_game(wikihop, algorithm, seed):
    chance = random.Random(seed)
    titles = [f"P{number}" for number in range(60)]
    texts = {title: "[[{}]] [[{}]]<ref>[[{}]]</ref>".format(*chance.choices(titles, k=3)) for title in titles}
    pairs = "".join("\t".join(chance.choices(titles, k=2)) + "\n" for _ in range(8)).encode()
    wikihop.use(texts)
    for options in (["--batch", 1], ["--origin", "prose"], ["--batch", 3] + ["--all"] * (algorithm != "dfs")):
        arguments = ("solve", "--pairs", "-", "--json", "--trace", "--algorithm", algorithm, *options)
        stored, in_memory = (wikihop.run(*arguments, *extra, stdin=pairs).rows for extra in ([], ["--in-memory"]))
        assert [row | {"seconds": 0} for row in stored] == [row | {"seconds": 0} for row in in_memory]


def test_completion_finds_a_well_known_page_late_in_the_alphabet(wikihop):
    pages = {f"Un {number:04}": "[[United States]]" for number in range(1100)} | {"United States": "[[Un 0007]]"}
    with wikihop.use(pages).wiki() as wiki:
        assert complete_title(wiki, "un", 2) == ["United States", "Un 0007"]
        assert complete_title(wiki, "Un_", 1) == ["Un 0007"]


def test_a_rule_is_refused_in_a_language_where_it_would_let_pages_through(wikihop):
    wikihop.use({"Α": "[[Β]]", "Β": "Τέλος."}, language="el")
    assert "cannot tell list pages" in wikihop.run("solve", "Α", "Β", "--no-lists", code=2).error
