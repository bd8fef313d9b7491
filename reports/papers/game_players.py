"""Table 2 of the game paper, and its future work on weighted A* and greedy play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from core.algorithms import DEFAULT_WEIGHT, Algorithm
from core.graph import Graph
from core.links import Heuristic
from core.progress import track
from reports.papers.game_goal import Goal
from reports.papers.game_models import Estimators
from reports.papers.report import (
    FUTURE_WORK,
    METHOD,
    PAPERS_METHOD,
    SOURCE,
    VARIANT,
    WIKIHOP,
    Column,
    N,
    Row,
    Table,
    beside_paper,
    papers,
)
from reports.search_evaluation import PEOPLE_KNOW, Game, Method, Played, play_games, score
from search.game import Player, play

PEOPLE, UCS, PAPERS_MODEL = "People", "UCS", "paper's model"
PAPERS_ASTAR = f"A*, {PAPERS_MODEL}"
WEIGHTS = (0.5, DEFAULT_WEIGHT, 2, 4, 8)
_EXPECTED = f"{PAPERS_MODEL}, expected distance"
_NO_PAGE = -1
_WHOLE_GRAPH_FETCHES, _FEWEST_WHOLE_GRAPH_GAMES = 100_000, 3

HumanWin = tuple[int, Callable[[Game], Played]]
"""A start, and how a person did from there."""

_IN_PAPER = {
    PEOPLE: (7.8, 7.8, 190),
    "DFS, whole graph": (4.7, 210_000, 5.2),
    "BFS, whole graph": (4.7, 210_000, 4.6),
    UCS: (4.7, 19_000, 0.45),
    PAPERS_ASTAR: (5.2, 510, 12),
}
_COLUMNS = [
    METHOD,
    SOURCE,
    N,
    *beside_paper("clicks", "Path length", ".2f"),
    Column("shortest", "Shortest, same games", ".2f"),
    Column("always_shortest", "Sure to be shortest"),
    *beside_paper("fetches", "Fetches", ",.1f"),
    Column("times_fewer", "Times fewer than UCS", ".2f"),
    *beside_paper("seconds", "Seconds", ".4f"),
    Column("knows", "May know"),
]
_TEXT_IS_FREE = (
    "Learned players had every page's text in advance, as the paper's did: what they save is lists of links. Their "
    "time leaves out training, and the estimates made once for a goal."
)


@dataclass(frozen=True)
class Tournament:
    search: Table
    weights: Table
    human: Table | None


def tournament(graph: Graph, goal: Goal, estimators: Estimators, wins: Sequence[HumanWin], seed: int) -> Tournament:
    def game_from(start: int) -> Game:
        return Game(start, goal.page, int(goal.labels[start]))

    games = [game_from(start) for start in goal.test.tolist() if goal.labels[start] > 0]
    heuristics = {PAPERS_MODEL: estimators.papers, _EXPECTED: estimators.papers_expected, **estimators.own}
    ucs = Method(UCS, Player(Algorithm.UCS, batch=1))
    early = [Method(f"{each.name}, stopping early", Player(each, batch=1)) for each in (Algorithm.DFS, Algorithm.BFS)]
    learned = {name: _learned_methods(name, heuristic) for name, heuristic in heuristics.items()}
    results = play_games(graph, games, [*early, ucs, *(method for methods in learned.values() for method in methods)])

    def row(method: Method, source: str, played: dict[str, list[Played]] = results) -> Row:
        algorithm = method.player.algorithm
        return _row(method.name, source, algorithm.knows, algorithm.exact, played[method.name], played[UCS], seed)

    def source_of(model: str, otherwise: str) -> str:
        return {PAPERS_MODEL: otherwise, _EXPECTED: VARIANT}.get(model, WIKIHOP)

    rows = []
    for method in early:
        algorithm = method.player.algorithm
        few = games[: max(_FEWEST_WHOLE_GRAPH_GAMES, _WHOLE_GRAPH_FETCHES // graph.size)]
        whole = [
            whole_graph_game(graph, game, algorithm) for game in track(few, f"{algorithm.name} on the whole graph")
        ]
        name = f"{algorithm.name}, whole graph"
        rows += [_row(name, PAPERS_METHOD, algorithm.knows, True, whole, results[UCS], seed), row(method, VARIANT)]
    plain = {model: methods[WEIGHTS.index(DEFAULT_WEIGHT)] for model, methods in learned.items()}
    rows += [
        row(ucs, PAPERS_METHOD),
        *(row(method, source_of(model, PAPERS_METHOD)) for model, method in plain.items()),
    ]

    human, people = None, {"method": PEOPLE, "source": PAPERS_METHOD, "n": 0, **_quoted(PEOPLE)}
    about_people = "No game that people won to this goal was given; --human names the Wikispeedia folder that has them."
    if theirs := [result(game_from(start)) for start, result in wins if goal.labels[start] > 0]:
        rivals = [(model, method) for model, methods in learned.items() for method in (plain[model], methods[-1])]
        played = play_games(graph, [one.game for one in theirs], [ucs, *(method for _, method in rivals)])
        people = _row(PEOPLE, PAPERS_METHOD, PEOPLE_KNOW, False, theirs, played[UCS], seed)
        about_people = (
            "People played from other starts, and only their wins count, which flatters them. A step back costs a "
            "click; their fetches are the different pages that they read."
        )
        same = [
            row(method, source_of(model, PAPERS_METHOD if method is plain[model] else FUTURE_WORK), played)
            for model, method in rivals
        ]
        human = Table(
            "people",
            "The games that people won",
            _COLUMNS,
            [people, row(ucs, PAPERS_METHOD, played), *same],
            [about_people],
        )

    notes = [
        "n counts games, one from each test page that can reach the goal. A fetch is the paper's explored state: one "
        "page's list of links, read one at a time. A search ends when the goal is among the links read.",
        "The paper's DFS and BFS read the whole graph to be sure of a shortest path. Ours then read all that the start "
        "can reach, which is the same work in every game, so they play fewer. Stopping early, BFS still finds a "
        "shortest path, and DFS does not.",
        "The paper's heuristic is the likeliest class, under which most pages tie. The expected distance is the same "
        "model's mean over the classes.",
        _TEXT_IS_FREE,
        about_people,
    ]
    weighted = [
        row(method, source_of(model, PAPERS_METHOD if method is plain[model] else FUTURE_WORK))
        | {"heuristic": model, "weight": None if method is methods[-1] else method.player.weight}
        for model, methods in learned.items()
        for method in methods
    ]
    columns = [METHOD, Column("heuristic", "Heuristic"), Column("weight", "Weight", "g"), *_COLUMNS[1:]]
    greedy = "Greedy play moves only along a link of the current page or by the back button, and every move is a click."
    return Tournament(
        Table("table-2", "Table 2: the players compared", _COLUMNS, [people, *rows], notes),
        Table("weights", "Weighted A* and greedy play", columns, weighted, [greedy, _TEXT_IS_FREE]),
        human,
    )


def whole_graph_game(graph: Graph, game: Game, algorithm: Algorithm) -> Played:
    """Read all that the start can reach, by looking for a page that is not there; then take the shortest path."""
    crawl = play(graph, game.start, _NO_PAGE, Player(algorithm, batch=1))
    best = play(graph, game.start, game.goal, Player())
    return Played(
        game, best.route.clicks if best.route else None, crawl.fetches, crawl.round_trips, crawl.seconds + best.seconds
    )


def _learned_methods(model: str, heuristic: Heuristic) -> list[Method]:
    """A* at each weight, and then greedy play."""
    method = partial(Method, heuristic_for=lambda _: heuristic)
    names = (f"A*, {model}" + f", weight {weight:g}" * (weight != DEFAULT_WEIGHT) for weight in WEIGHTS)
    weighted = [method(name, Player(Algorithm.ASTAR, weight)) for name, weight in zip(names, WEIGHTS, strict=True)]
    return [*weighted, method(f"Greedy, {model}", Player(Algorithm.GREEDY))]


def _row(
    name: str, source: str, knows: str, exact: bool, played: Sequence[Played], baseline: Sequence[Played], seed: int
) -> Row:
    scored = vars(score(name, knows, played, baseline, seed))
    return scored | {"source": source, "n": len(played), "always_shortest": "yes" if exact else "no"} | _quoted(name)


def _quoted(name: str) -> Row:
    return (
        papers(dict(zip(("clicks", "fetches", "seconds"), _IN_PAPER[name], strict=True))) if name in _IN_PAPER else {}
    )
