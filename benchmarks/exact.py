"""Exact search on the loaded wiki, beside SQLite, igraph and Cypher's shortestPath."""

from collections.abc import Callable
from typing import Any

import igraph
import numpy as np

from benchmarks.report import report, seconds_of
from benchmarks.routes import random_routes
from benchmarks.sqlite_search import SqliteSearch
from search.game import Player, play
from store.links import Neo4jLinks
from store.snapshot import snapshot
from store.wiki import Wiki

GAMES, SLOW_GAMES = 500, 150
SHORTEST_PATH = """MATCH (a:Page {number: $start}), (b:Page {number: $goal})
MATCH path = shortestPath((a)-[:LINKS_TO*]->(b)) RETURN [page IN nodes(path) | page.number]"""


def run(wiki: Wiki) -> None:
    graph, games = snapshot(wiki), [(route[0], route[-1]) for route in random_routes(wiki, GAMES)]

    def all_paths(start: int, goal: int) -> list[list[int]]:
        route = play(graph, start, goal, Player(all_paths=True)).route
        assert route and route.all_paths
        return list(route.all_paths)

    sqlite = SqliteSearch(graph)
    assert all(all_paths(*game) == sorted(sqlite.all_paths(*game)) for game in games)
    library = igraph.Graph(wiki.size, np.column_stack(graph.read(np.arange(wiki.size))), directed=True)
    ours, theirs = _times(games, all_paths, sqlite.all_paths)
    [of_library] = _times(games[:SLOW_GAMES], lambda start, goal: library.get_all_shortest_paths(start, goal))
    for name, share in {"median": 50, "p95": 95}.items():
        peers = {"SQLite": np.percentile(theirs, share), "igraph": np.percentile(of_library, share)}
        report(f"all shortest paths in memory, listed, {name}", np.percentile(ours, share), peers)
    _over_neo4j(wiki, games[:SLOW_GAMES])


def _over_neo4j(wiki: Wiki, games: list[tuple[int, int]]) -> None:
    def search(start: int, goal: int) -> None:
        play(Neo4jLinks(wiki), start, goal, Player())

    def replay(start: int, goal: int) -> None:
        for name, parameters in queries[start, goal]:
            wiki.database.read(name, **parameters)

    def cypher(start: int, goal: int) -> None:
        wiki.database.run(SHORTEST_PATH, {"start": start, "goal": goal})

    queries = {game: _queries_of(wiki, *game) for game in games}
    _times(games, search, cypher)  # warms the server
    ours, bare, built_in = _times(games, search, replay, cypher)
    peers = {"its queries replayed bare": bare.mean(), "shortestPath": built_in.mean()}
    report("bidirectional over Neo4j, mean", ours.mean(), peers)


def _queries_of(wiki: Wiki, start: int, goal: int) -> list[tuple[str, dict[str, Any]]]:
    sent, source = [], Neo4jLinks(wiki)

    class Recorder:
        def read(self, name: str, **parameters: Any) -> Any:
            sent.append((name, parameters))
            return wiki.database.read(name, **parameters)

    source.database = Recorder()  # type: ignore[assignment]
    play(source, start, goal, Player())
    return sent


def _times(games: list[tuple[int, int]], *solvers: Callable[[int, int], object]) -> np.ndarray:
    """Seconds for each solver and game. The solvers take turns, so that noise falls on all alike."""
    return np.array([[seconds_of(solver, *game) for solver in solvers] for game in games]).T
