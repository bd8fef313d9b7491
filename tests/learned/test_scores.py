import numpy as np
import pytest

from core.algorithms import Algorithm
from core.graph import Graph
from reports.search_evaluation import Game, Method, Played, play_games, random_games, score, solvable_games
from search.game import Player

CHAIN = Graph.from_pairs(5, np.array([0, 1, 2]), np.array([1, 2, 3]))


def test_scores_by_hand():
    games = [Game(start, 9, shortest=2) for start in range(4)]
    played = [
        Played(game, clicks, fetches, round_trips=fetches, seconds=0.5)
        for game, clicks, fetches in zip(games, [2, 4, 42, None], [1, 2, 3, 10], strict=True)
    ]
    result = score("mine", "nothing", played, [one._replace(fetches=5 * one.fetches) for one in played[::-1]])
    assert (result.won, result.clicks, result.excess) == (0.75, 16, 7)
    assert (result.won_within_30, result.clicks_within_30) == (0.5, 3)
    assert (result.fetches, result.median_fetches, result.p90_fetches) == (4, 2.5, pytest.approx(7.9))
    assert (result.times_fewer, result.times_fewer_interval) == (5, (5, 5))


def test_repeating_a_goal_does_not_narrow_the_interval():
    def interval(repeats):
        played = [Played(Game(start, goal, 1), 1, goal + 1, 1, 0) for goal in range(30) for start in range(repeats)]
        return score("", "", played, [one._replace(fetches=100) for one in played]).times_fewer_interval

    low, high = interval(1)
    assert low < 100 / 15.5 < high
    assert interval(10) == pytest.approx((low, high))


def test_random_games_are_reachable_seeded_and_keep_to_their_goals():
    games = random_games(CHAIN, np.array([0, 2, 3, 4]), 60, seed=3)
    assert set(games) == {(0, 2, 2), (1, 2, 1), (0, 3, 3), (1, 3, 2), (2, 3, 1)}
    assert len(games) == 60
    assert games == random_games(CHAIN, np.array([0, 2, 3, 4]), 60, seed=3)
    assert random_games(CHAIN, np.array([0, 4]), 5) == []


def test_results_keep_the_order_of_the_games_and_a_goal_is_prepared_once():
    prepared = []

    def heuristic_for(goal):
        prepared.append(goal)
        return np.zeros_like

    games = list(solvable_games(CHAIN, [(0, 3), (3, 0), (1, 2), (2, 2), (1, 3)]))
    methods = [Method(name, Player(Algorithm(name)), heuristic_for) for name in ("astar", "greedy")]
    for played in play_games(CHAIN, games, methods).values():
        assert [(one.game.start, one.clicks, one.fetches) for one in played] == [(0, 3, 3), (1, 1, 1), (1, 2, 2)]
    assert prepared == [3, 2]
