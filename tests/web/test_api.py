"""The API on the bundled sample, against the command line."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from core.algorithms import Algorithm
from services.demo import DRAFT
from tests.web.serving import ask
from web import limits

GAME = {"start": "zebra", "goal": "Stanford"}
TEXT = DRAFT.read_text(encoding="utf-8")


def timeless(solution):
    return {**solution, "seconds": None}


@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        *(({"algorithm": name.value}, ["--algorithm", name.value]) for name in Algorithm),
        ({"all": True, "limit": 3, "trace": True}, ["--all", "--limit", 3, "--trace"]),
        ({"heuristic": "any-goal", "weight": 2}, ["--heuristic", "any-goal", "--weight", 2]),
        ({"avoid": ["Horse", "Africa"], "no_dates": True}, ["--avoid", "Horse", "--avoid", "Africa", "--no-dates"]),
        ({"max_fetches": 1}, ["--max-fetches", 1]),
    ],
)
def test_solve_answers_as_the_command_does(sample, wikihop, parameters, options):
    expected = wikihop.json("solve", *GAME.values(), *options, code=None)
    assert timeless(ask(sample, "solve", **GAME, **parameters)) == timeless(expected)


def test_other_endpoints_answer_as_their_commands_do(sample, wikihop):
    assert ask(sample, "info") == wikihop.json("info")
    assert ask(sample, "page", title="usa") == wikihop.json("page", "usa")
    assert ask(sample, "challenge", seed=1) == wikihop.json("challenge", "--seed", 1)
    assert ask(sample, "check", title=["Zebra", "Jazz"]) == wikihop.json("check", "Zebra", "Jazz", code=1)
    assert ask(sample, "suggest", title="Google", threshold=0) == wikihop.json("suggest", "Google", "--threshold", 0)
    assert ask(sample, "suggest/to", title="Europe") == wikihop.run("suggest", "--to", "Europe", "--json").rows
    draft = sample.post("/api/suggest", json={"text": TEXT}).json()
    assert draft["links"] and {**draft, "file": str(DRAFT)} == wikihop.json("suggest", "--file", DRAFT)
    assert ask(sample, "titles", prefix="stanf", limit=1) == ["Stanford University"]


def test_the_map_holds_exactly_the_shortest_paths(sample):
    game = {"start": "Pizza", "goal": "PageRank"}
    paths, drawn = ask(sample, "solve", **game, all=True, limit=1000)["paths"], ask(sample, "map", **game)
    layers = pairwise(drawn["layers"])
    links = {(one[a], other[b]) for (one, other), step in zip(layers, drawn["links"], strict=True) for a, b in step}
    assert len(paths) > 1 and links == {link for path in paths for link in pairwise(path)}
    assert [step["to"] for step in ask(sample, "steps", title=paths[-1])] == paths[-1][1:]
    assert ask(sample, "steps", 400, title=["Zebra", "Jazz"])["error"] == "Zebra has no link to Jazz."


def test_a_hint_is_the_learned_players_move_and_keeps_the_rules(sample):
    path = ask(sample, "solve", **GAME, algorithm="greedy")["path"]
    here = {"title": "Zebra", "goal": path[-1]}
    first, second, _ = (hint["title"] for hint in ask(sample, "hint", **here))
    assert first == path[1]
    assert ask(sample, "hint", **here, visited=first)[0]["title"] == second
    assert ask(sample, "hint", **here, avoid=first)[0]["title"] == second
    assert set(ask(sample, "moves", **here)) - set(ask(sample, "moves", **here, avoid=first)) == {first}
    assert ask(sample, "hint", title=path[-2], goal=path[-1]) == [{"title": path[-1], "estimate": 0}]


@pytest.mark.parametrize("parameter", ["start", "goal", "avoid"])
def test_an_unknown_title_names_its_parameter_and_the_nearest(sample, parameter):
    problem = ask(sample, "solve", 404, **{**GAME, parameter: "Zebar"})
    assert (problem["kind"], problem["parameter"], problem["nearest"][0]) == ("unknown_title", parameter, "Zebra")


@pytest.mark.parametrize(
    "bad", [{"start": " "}, {"algorithm": "magic"}, {"weight": "nan"}, {"limit": 0}, {"origin": "x"}, {"batch": 0}]
)
def test_bad_parameters_get_one_line(sample, bad):
    assert ask(sample, "solve", 400, **{**GAME, **bad})["kind"] == "bad_input"


def test_a_heuristic_never_names_a_file(sample, tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert ask(sample, "solve", 400, **GAME, heuristic=f"{tmp_path / 'mine.py'}:h")["parameter"] == "heuristic"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("algorithm", Algorithm)
def test_a_request_can_only_lower_the_cap_on_fetches(algorithm):
    assert limits.most_fetches(algorithm, 10**12) == limits.most_fetches(algorithm) > limits.most_fetches(algorithm, 5)


@pytest.mark.parametrize(
    "text", ["\ufeff" + TEXT, TEXT.replace(". ", ".\r\n"), "😀 " + unicodedata.normalize("NFD", "Café. ") + TEXT]
)
def test_a_draft_comes_back_with_its_links_and_no_other_change(sample, text):
    links = sample.post("/api/suggest", json={"text": text, "threshold": 0}).json()["links"]
    link = next(link for link in links if link["target"] == "Sergey Brin")
    assert text[link["start"] : link["end"]] == "Sergey Brin"
    linked = sample.post("/api/wikitext", json={"text": text, "links": [link]}).json()["wikitext"]
    assert linked == text.replace("Sergey Brin", "[[Sergey Brin]]")


def test_oversized_and_malformed_drafts_are_refused(sample):
    too_long = sample.post("/api/suggest", json={"text": "x" * (limits.DRAFT_CHARACTERS + 1)})
    assert too_long.status_code == 413 and str(limits.DRAFT_CHARACTERS) in too_long.json()["error"]
    assert sample.post("/api/suggest", content=bytes(limits.BODY_BYTES + 1)).status_code == 413
    assert sample.post("/api/suggest", content=iter([b"{}"])).status_code == 411
    for body in [b"", b"{", b"[]", b"{}", b'{"text": 1}', b'{"text": "\\ud800"}', b'{"text": "\\u0000"}', b"\xff"]:
        response = sample.post("/api/suggest", content=body, headers={"Content-Type": "application/json"})
        assert response.status_code == 400 and response.json()["error"], body


def test_only_this_origin_may_write(sample, wikihop):
    def never(**headers):
        return sample.post("/api/never", json={"target": "Google"}, headers=headers).status_code

    for origin in ["https://other.example", "null", "http://127.0.0.1:1"]:
        assert never(origin=origin) == 403
    assert not wikihop.workspace.never_suggest.exists()
    assert never(origin=str(sample.base_url)) == 200
    assert wikihop.workspace.never_suggest.read_text() == "Google\n"


def test_other_sites_may_link_to_the_page_and_no_more(sample):
    for host, status in {"other.example": 400, "localhost.other.example": 400, "localhost:9": 200}.items():
        assert sample.get("/api/info", headers={"Host": host}).status_code == status
    linked = sample.get("/route", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert linked.status_code == 200 and "default-src 'none'" in linked.headers["content-security-policy"]
    embedded = sample.get("/api/challenge", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"})
    assert embedded.status_code == 403


def test_clients_at_once_get_the_answers_that_one_does(sample):
    starts = ["Zebra", "Pizza", "Jazz", "Gold", "Chess"]
    games = [{"start": start, "algorithm": name} for start in starts for name in ("bidirectional", "astar")]

    def solve(game):
        return timeless(ask(sample, "solve", **game))

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(solve, games * 4)) == list(map(solve, games)) * 4
