"""Play one game with one algorithm, and keep the score."""

import time
from dataclasses import dataclass
from typing import Literal

from core.algorithms import DEFAULT_WEIGHT, Algorithm
from core.errors import BadInput
from core.links import Heuristic, LinkSource, Pages
from search.best_first import astar, bfs, dfs, ucs
from search.greedy import greedy
from search.layered import layered
from search.shortest_paths import ShortestPaths
from search.sources import Meter, OutOfFetches

BLIND_BATCH = 100
_BLIND = {Algorithm.BFS: bfs, Algorithm.DFS: dfs, Algorithm.UCS: ucs}

Status = Literal["found", "no_path", "limit"]


@dataclass(frozen=True)
class Player:
    algorithm: Algorithm = Algorithm.BIDIRECTIONAL
    weight: float = DEFAULT_WEIGHT
    batch: int | None = None
    """Pages a round trip. By default 1 for learned players, 100 for blind ones and a layer for `bidirectional`."""
    max_fetches: int | None = None
    latency: float = 0
    """Seconds added to each round trip."""
    all_paths: bool = False

    def __post_init__(self) -> None:
        if self.all_paths and not self.algorithm.exact:
            raise BadInput(f"--all needs an exact algorithm (bidirectional, ucs or bfs), not {self.algorithm}.")
        if self.algorithm is Algorithm.GREEDY and self.batch not in (None, 1):
            raise BadInput("greedy reads one page at a time, so it takes no --batch.")
        if not 0 <= self.weight < float("inf"):
            raise BadInput(f"--weight must be a number from 0 up, not {self.weight}.")


@dataclass(frozen=True)
class Route:
    path: list[int]
    clicks: int
    all_paths: ShortestPaths | None = None


@dataclass(frozen=True)
class Outcome:
    status: Status
    route: Route | None
    fetches: int
    batches: list[Pages]
    """The pages that each round trip read."""
    seconds: float

    @property
    def round_trips(self) -> int:
        return len(self.batches)

    @property
    def trace(self) -> list[int]:
        return [page for batch in self.batches for page in batch.tolist()]


def play(source: LinkSource, start: int, goal: int, player: Player, heuristic: Heuristic | None = None) -> Outcome:
    meter = Meter(source, player.max_fetches, player.latency)
    began = time.perf_counter()
    try:
        route = _search(meter, start, goal, player, heuristic)
    except OutOfFetches:
        route = None
    if meter.cut_short and player.all_paths:
        route = None  # part of the last layer is unread, so the count would be too low
    status: Status = "found" if route else "limit" if meter.cut_short else "no_path"
    return Outcome(status, route, meter.fetches, meter.batches, time.perf_counter() - began)


def _search(source: LinkSource, start: int, goal: int, player: Player, heuristic: Heuristic | None) -> Route | None:
    algorithm = player.algorithm
    if algorithm is Algorithm.BIDIRECTIONAL or player.all_paths:
        backlinks = algorithm is Algorithm.BIDIRECTIONAL
        batch = player.batch or (None if backlinks else BLIND_BATCH)
        paths = layered(source, start, goal, batch, backlinks=backlinks, all_paths=player.all_paths)
        return Route(next(iter(paths)), len(paths.steps), paths if player.all_paths else None) if paths else None
    if not algorithm.learned:
        path = _BLIND[algorithm](source, start, goal, player.batch or BLIND_BATCH)
    elif heuristic is None:
        raise ValueError(f"{algorithm} needs a heuristic")
    elif algorithm is Algorithm.GREEDY:
        walk = greedy(source, start, goal, heuristic)
        return walk and Route(*walk)
    else:
        path = astar(source, start, goal, player.batch or 1, heuristic, player.weight)
    return Route(path, len(path) - 1) if path else None
