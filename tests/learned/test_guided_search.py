import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.algorithms import Algorithm
from core.graph import Graph
from search.game import Player, play

SIZE = 40


def graph_of(links, size=SIZE):
    return Graph.from_pairs(size, *np.array(links, int).reshape(-1, 2).T)


class Guesser:
    """A guide whose first estimates and revised estimates are given."""

    def __init__(self, first, later):
        self.first, self.later, self.revisions = np.array(first, float), np.array(later, float), []

    def __call__(self, pages):
        return self.first[pages]

    hopeful = __call__

    def revised(self, read, in_hand):
        self.revisions.append((set(read.tolist()), set(in_hand.tolist())))
        return self.later.take


@given(
    seed=st.integers(0, 10**6),
    player=st.sampled_from(
        [Player(Algorithm.GREEDY), Player(Algorithm.ASTAR, 4), Player(Algorithm.ASTAR, 9, batch=2)],
    ),
)
def test_however_wrong_the_guide_a_path_is_found_if_there_is_one(seed, player):
    random = np.random.default_rng(seed)
    links = random.integers(SIZE, size=(80, 2)).tolist()
    oracle = nx.DiGraph(links)
    oracle.add_nodes_from(range(SIZE))
    outcome = play(graph_of(links), 0, 1, player, Guesser(*random.random((2, SIZE)) * 9))
    assert (outcome.status == "found") == nx.has_path(oracle, 0, 1)
    assert len(set(outcome.trace)) == outcome.fetches
    assert not outcome.route or nx.is_path(oracle, outcome.route.path)


@pytest.fixture
def decoys():
    """Page 0 links to 2…39. Only 39 leads to the goal, 1, and the guide sees that only on second thoughts."""
    graph = graph_of([(0, page) for page in range(2, SIZE)] + [(39, 1)])
    return graph, Guesser([1] * 39 + [2], [2] * 39 + [1])


def test_astar_ranks_the_waiting_pages_again_when_its_first_guesses_fail(decoys):
    graph, guide = decoys
    assert play(graph, 0, 1, Player(Algorithm.ASTAR, 4), guide).trace == [0, 2, 3, 4, 5, 39]
    assert guide.revisions == [({0, 2, 3, 4, 5}, {0, *range(2, SIZE)})]


def test_revisions_come_ever_more_rarely(decoys):
    graph, guide = decoys
    guide.later = guide.first
    assert play(graph, 0, 1, Player(Algorithm.ASTAR, 4), guide).fetches == 39
    assert [len(read) for read, _ in guide.revisions] == [5, 8, 12, 18, 27]


def test_at_weight_0_astar_is_ucs(decoys):
    graph, guide = decoys
    ucs = play(graph, 0, 1, Player(Algorithm.UCS, batch=1))
    assert play(graph, 0, 1, Player(Algorithm.ASTAR, 0), guide).trace == ucs.trace
