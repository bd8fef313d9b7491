"""Play many games with several players, and compare what they fetched."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.graph import Graph
from core.links import Heuristic, LinkSource, Pages
from core.progress import progress
from search.game import Player, play

CLICK_LIMIT = 30
PEOPLE_KNOW = "the pages seen, and the world"
_DRAWS_A_GAME = 200
_RESAMPLES = 1000
_FEWEST_GOALS_TO_RESAMPLE = 20


class Game(NamedTuple):
    start: int
    goal: int
    shortest: int


@dataclass(frozen=True)
class Method:
    name: str
    player: Player
    heuristic_for: Callable[[int], Heuristic] | None = None
    """From a goal to its heuristic. Methods that share this function share its work."""
    knows: str | None = None
    """By default, what its algorithm may know."""


class Played(NamedTuple):
    game: Game
    clicks: int | None
    """None if the game was not won."""
    fetches: int
    round_trips: int
    seconds: float
    """The search alone."""
    preparation_seconds: float = 0
    """Making the goal's heuristic."""


@dataclass(frozen=True)
class Score:
    method: str
    knows: str
    games: int
    won: float
    """The share of games. Clicks and excess are over these."""
    clicks: float | None
    shortest: float | None
    excess: float | None
    """Clicks over those of the shortest paths, less 1."""
    won_within_30: float
    clicks_within_30: float | None
    fetches: float
    median_fetches: float
    p90_fetches: float
    times_fewer: float | None
    """The baseline's mean fetches over these, on the same games."""
    times_fewer_interval: tuple[float, float] | None
    """95%, by the bootstrap."""
    round_trips: float
    seconds: float
    preparation_seconds: float


def solvable_games(graph: Graph, pairs: Iterable[tuple[int, int]]) -> Iterable[Game]:
    """The pairs of different pages that a path joins, lazily and in order."""
    for start, goal in pairs:
        route = play(graph, start, goal, Player()).route
        if route and route.clicks:
            yield Game(start, goal, route.clicks)


def random_games(graph: Graph, goals: Pages, count: int, seed: int = 0) -> list[Game]:
    """Random reachable pairs. The goals take turns, since a few obscure ones set the mean.

    There are fewer than `count` only if hardly any pair is reachable.
    """
    random = np.random.default_rng(seed)
    starts = np.flatnonzero(graph.outgoing.degrees())
    turns = cycle(random.permutation(goals[graph.incoming.degrees()[goals] > 0]).tolist())
    pairs = ((starts.item(random.integers(len(starts))), goal) for goal in islice(turns, count * _DRAWS_A_GAME))
    with progress("Choosing games"):
        return list(islice(solvable_games(graph, pairs), count))


def play_games(source: LinkSource, games: Sequence[Game], methods: Sequence[Method]) -> dict[str, list[Played]]:
    """Each method's results, in the order of the games."""
    by_goal = defaultdict(list)
    for number, game in enumerate(games):
        by_goal[game.goal].append(number)
    results: dict[str, dict[int, Played]] = {method.name: {} for method in methods}
    with progress("Playing", len(games)) as advance:
        for goal, numbers in by_goal.items():
            prepared = {maker: _prepare(maker, goal) for maker in {method.heuristic_for for method in methods}}
            for number in numbers:
                for method in methods:
                    results[method.name][number] = _play(
                        source, games[number], method.player, *prepared[method.heuristic_for]
                    )
                advance()
    return {name: [played[number] for number in range(len(games))] for name, played in results.items()}


def score(method: str, knows: str, played: Sequence[Played], baseline: Sequence[Played] = (), seed: int = 0) -> Score:
    """Summarise one method's games. The baseline, usually unbatched UCS, must have played them all."""
    won = [one for one in played if one.clicks is not None]
    quick = [one.clicks for one in won if one.clicks is not None and one.clicks <= CLICK_LIMIT]
    clicks, shortest = _mean([one.clicks for one in won]), _mean([one.game.shortest for one in won])
    fetches = np.array([one.fetches for one in played])
    ratio, interval = None, None
    if baseline:
        baseline_fetches = {one.game: one.fetches for one in baseline}
        theirs = np.array([baseline_fetches[one.game] for one in played])
        ratio = float(theirs.sum() / fetches.sum())
        interval = _ratio_interval(theirs, fetches, np.array([one.game.goal for one in played]), seed)
    return Score(
        method=method,
        knows=knows,
        games=len(played),
        won=len(won) / len(played),
        clicks=clicks,
        shortest=shortest,
        excess=clicks / shortest - 1 if clicks and shortest else None,
        won_within_30=len(quick) / len(played),
        clicks_within_30=_mean(quick),
        fetches=float(fetches.mean()),
        median_fetches=float(np.median(fetches)),
        p90_fetches=float(np.percentile(fetches, 90)),
        times_fewer=ratio,
        times_fewer_interval=interval,
        round_trips=float(np.mean([one.round_trips for one in played])),
        seconds=float(np.mean([one.seconds for one in played])),
        preparation_seconds=float(np.mean([one.preparation_seconds for one in played])),
    )


def score_methods(
    methods: Sequence[Method], results: dict[str, list[Played]], baseline: Sequence[Played], seed: int = 0
) -> list[Score]:
    return [
        score(method.name, method.knows or method.player.algorithm.knows, results[method.name], baseline, seed)
        for method in methods
    ]


def _prepare(heuristic_for: Callable[[int], Heuristic] | None, goal: int) -> tuple[Heuristic | None, float]:
    if heuristic_for is None:
        return None, 0
    began = time.perf_counter()
    return heuristic_for(goal), time.perf_counter() - began


def _play(source: LinkSource, game: Game, player: Player, heuristic: Heuristic | None, preparation: float) -> Played:
    outcome = play(source, game.start, game.goal, player, heuristic)
    clicks = outcome.route.clicks if outcome.route else None
    return Played(game, clicks, outcome.fetches, outcome.round_trips, outcome.seconds, preparation)


def _mean(values: Sequence) -> float | None:
    return float(np.mean(values)) if values else None


def _ratio_interval(above: NDArray, below: NDArray, goals: Pages, seed: int) -> tuple[float, float]:
    # Games with one goal are alike, so whole goals are resampled where there are enough of them.
    distinct, groups = np.unique(goals, return_inverse=True)
    if len(distinct) >= _FEWEST_GOALS_TO_RESAMPLE:
        above, below = np.bincount(groups, above), np.bincount(groups, below)
    random = np.random.default_rng(seed)
    samples = (random.integers(len(above), size=len(above)) for _ in range(_RESAMPLES))
    low, high = np.percentile([above[sample].sum() / below[sample].sum() for sample in samples], [2.5, 97.5])
    return float(low), float(high)
