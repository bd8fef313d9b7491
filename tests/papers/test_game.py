"""The game paper's measurements, on graphs small enough to count by hand."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array

from core.algorithms import Algorithm
from core.graph import Graph
from ml.clusters import elbow
from ml.distance.one_goal import UNREACHABLE
from reports.papers.game_goal import Goal, any_goal_without
from reports.papers.game_maps import Crossings, PageMap
from reports.papers.game_models import Estimators, _common_words
from reports.papers.game_players import whole_graph_game
from reports.search_evaluation import Game
from tests.papers.wikis import GOAL, WIKI

# 0 reaches 4 by 1 or 2 and then 3. 5 and 6 lead nowhere, and nothing links to 7.
GRAPH = Graph.from_pairs(8, *np.array([(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (4, 5), (5, 6), (7, 0)]).T)


def test_crossings_count_every_shortest_path_without_its_ends():
    crossings = Crossings.of(GRAPH, np.array([0, 1, 3, 5]), 4)
    assert crossings.paths == 2 + 1 + 1
    assert crossings.of_page.tolist() == [0, 1, 1, 3, 0, 0, 0, 0]
    assert crossings.most_crossed().tolist() == [3, 1, 2]


@pytest.mark.parametrize("algorithm", [Algorithm.DFS, Algorithm.BFS])
def test_a_whole_graph_search_reads_all_that_it_can_reach(algorithm):
    played = whole_graph_game(GRAPH, Game(0, 4, 3), algorithm)
    assert (played.clicks, played.fetches) == (3, 7)


def test_the_elbow_is_the_point_farthest_below_the_chord():
    assert elbow({1: 10, 2: 6, 3: 2, 4: 1.5, 5: 1}) == 3
    assert elbow({1: 4}) == 1


def test_rare_words_go_and_the_counts_stay():
    bags = csr_array(np.array([[1, 2, 0, 7, 8], [0, 3, 0, 0, 9], [4, 5, 6, 1, 1]]))
    assert _common_words(bags, np.array([0, 1]), fewest=2).toarray().tolist() == [[2, 7, 8], [3, 0, 9], [5, 1, 1]]


def test_pca_matches_the_dense_answer_and_finds_the_outlier(corpus_of):
    corpus = corpus_of(WIKI)
    dense = np.random.default_rng(0).random((len(corpus), 6)) * [5, 4, 3, 1, 1, 1]
    dense[7, 0] = 40
    found = PageMap.of(corpus, csr_array(dense), 0)
    left, values, _ = np.linalg.svd(dense - dense.mean(axis=0))
    assert np.allclose(abs(found.places), abs(left[:, :3] * values[:3]))
    assert found.outliers.tolist() == [7]


def test_the_split_is_disjoint_and_in_the_papers_proportion():
    def split(size):
        star = Graph.from_pairs(size, np.arange(1, size), np.zeros(size - 1, int))
        return Goal.of(SimpleNamespace(graph=star, titles=[f"Page {n}" for n in range(size)]), 0, seed=0)

    goal = split(5000)
    assert [len(part) for part in (goal.training, goal.test, goal.wider_test)] == [1000, 200, 1000]
    assert sorted(np.concatenate([goal.training, goal.wider_test, goal.spare])) == list(range(1, 5000))
    assert set(goal.test) <= set(goal.wider_test)
    assert [len(split(61).training), len(split(61).test)] == [50, 10]


def test_no_heuristic_can_recall_a_pages_own_distance():
    # Each page has a word of its own, so only a model that saw its label could tell the pages apart.
    labels, pages = np.array([0, *[1, 2, UNREACHABLE] * 20]), np.arange(1, 61)
    goal = Goal(0, "Goal", labels, pages[:30], pages[30:39], pages[30:39], pages[39:])
    bags = csr_array(eye_array(61))
    estimators = Estimators.of(SimpleNamespace(bags=bags, own_bags=bags, any_goal=None, seed=0), goal)
    assert (estimators.likeliest[pages] == labels[pages]).mean() == pytest.approx(1 / 3)
    assert goal.scores(np.array([1, 1, 1]), pages[:3]).mean_error == (0 + 1 + 2) / 3


def test_the_any_goal_model_never_learns_the_goals(corpus_of):
    corpus = corpus_of(WIKI)
    goals = [corpus.titles.index(GOAL), *range(5, 25)]
    model = any_goal_without(corpus, goals, seed=0)
    assert len(model.training_goals) and set(model.training_goals).isdisjoint(goals)
