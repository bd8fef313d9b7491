from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.algorithms import Algorithm
from core.errors import BadInput
from core.graph import Graph
from search.game import Player, play
from search.sources import Avoiding

SIZE = 12
pages = st.integers(0, SIZE - 1)
graphs = st.sets(st.tuples(pages, pages).filter(lambda link: link[0] != link[1]), max_size=45)
batches = st.sampled_from([None, 1, 2, 5])
seeded = settings(derandomize=True, deadline=None, max_examples=150)
EXACT = [algorithm for algorithm in Algorithm if algorithm.exact]


def graph_of(links, size=SIZE):
    return Graph.from_pairs(size, *np.array(list(links), int).reshape(-1, 2).T)


def oracle_paths(links, start, goal, without=()):
    graph = nx.DiGraph(list(links))
    graph.add_nodes_from(range(SIZE))
    graph.remove_nodes_from(without)
    return sorted(nx.all_shortest_paths(graph, start, goal)) if nx.has_path(graph, start, goal) else []


def table(*estimates):
    return lambda pages: np.array(estimates, float)[pages]


@seeded
@given(graphs, pages, pages, st.sampled_from(EXACT), batches, st.sets(pages, max_size=2))
def test_exact_algorithms_agree_with_networkx(links, start, goal, algorithm, batch, banned):
    expected = oracle_paths(links, start, goal, banned - {start, goal})
    source = Avoiding(graph_of(links), np.array(list(banned), int), (start, goal))
    one = play(source, start, goal, Player(algorithm, batch=batch))
    every = play(source, start, goal, Player(algorithm, batch=batch, all_paths=True))
    if not expected:
        assert one.status == every.status == "no_path"
        return
    assert one.route.path in expected
    assert list(every.route.all_paths) == expected
    assert every.route.all_paths.count() == len(expected)
    crossed = {page: sum(page in path for path in expected) for path in expected for page in path}
    assert every.route.all_paths.crossings() == crossed


@seeded
@given(graphs, pages, pages, st.sampled_from(Algorithm), st.lists(st.floats(0, 9), min_size=SIZE, max_size=SIZE))
def test_every_player_finds_a_path_when_there_is_one_whatever_it_is_told(links, start, goal, algorithm, estimates):
    outcome = play(graph_of(links), start, goal, Player(algorithm), table(*estimates))
    assert (outcome.status == "found") == bool(oracle_paths(links, start, goal))
    assert outcome.fetches == len(outcome.trace) == len(set(outcome.trace))
    if outcome.route:
        path = outcome.route.path
        assert (path[0], path[-1]) == (start, goal)
        assert set(pairwise(path)) <= links
        assert outcome.fetches >= len(path) - 1


@seeded
@given(graphs, pages, pages, st.sampled_from(EXACT), batches, st.integers(0, 6), st.booleans())
def test_a_limit_is_kept_and_never_gives_a_wrong_answer(links, start, goal, algorithm, batch, limit, all_paths):
    expected = oracle_paths(links, start, goal)
    player = Player(algorithm, batch=batch, max_fetches=limit, all_paths=all_paths)
    outcome = play(graph_of(links), start, goal, player)
    assert outcome.fetches <= limit
    if outcome.status == "limit":
        assert outcome.fetches == limit
    elif outcome.status == "no_path":
        assert not expected
    else:
        assert outcome.route.path in expected
        assert not all_paths or outcome.route.all_paths.count() == len(expected)


@pytest.mark.parametrize("algorithm", Algorithm)
def test_start_equal_to_goal_costs_nothing(algorithm):
    outcome = play(graph_of([(0, 1)]), 0, 0, Player(algorithm), table(0, 0))
    assert (outcome.route.path, outcome.route.clicks, outcome.fetches) == ([0], 0, 0)


def test_a_batch_pays_for_pages_that_it_never_uses():
    star = graph_of([(0, 1), (0, 2), (0, 3), (1, 4)])
    unbatched, batched = (play(star, 0, 4, Player(Algorithm.UCS, batch=batch)) for batch in (1, None))
    assert (unbatched.trace, unbatched.round_trips) == ([0, 1], 2)
    assert (batched.trace, batched.round_trips) == ([0, 1, 2, 3], 2)


def test_dfs_goes_deep_before_it_goes_wide():
    graph = graph_of([(0, 1), (0, 2), (1, 3), (3, 4), (2, 4)])
    assert play(graph, 0, 4, Player(Algorithm.DFS, batch=1)).route.path == [0, 1, 3, 4]


def test_a_perfect_heuristic_costs_one_fetch_a_click():
    graph = graph_of([(0, 1), (0, 2), (0, 3), (3, 4), (4, 5), (1, 2), (2, 3)], 6)
    assert play(graph, 0, 5, Player(Algorithm.ASTAR), table(*graph.distances_to(5))).trace == [0, 3, 4]


def test_the_back_button_costs_a_click_and_no_fetch():
    outcome = play(graph_of([(0, 1), (0, 2), (2, 3)]), 0, 3, Player(Algorithm.GREEDY), table(2, 1, 2, 0))
    assert (outcome.route.path, outcome.route.clicks, outcome.fetches) == ([0, 2, 3], 4, 3)


def test_millions_of_paths_are_counted_without_being_listed():
    layers = [[0], range(1, 151), range(151, 301), range(301, 451), [451]]
    graph = graph_of([link for pair in pairwise(layers) for link in product(*pair)], 452)
    paths = play(graph, 0, 451, Player(all_paths=True)).route.all_paths
    assert paths.count() == 150**3
    assert next(iter(paths)) == [0, 1, 151, 301, 451]


def test_all_paths_needs_an_exact_algorithm():
    with pytest.raises(BadInput, match="exact"):
        Player(Algorithm.DFS, all_paths=True)
