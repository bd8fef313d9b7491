"""What a learned player may know. tests/suggest/test_predicted_links.py swaps a fold's links and refits."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from core.algorithms import Algorithm
from core.graph import Graph
from loader.staging import stage
from ml.arrays import save_arrays
from ml.distance.link_count import link_count_heuristic
from ml.distance.network import Examples, Network
from ml.distance.study import study
from ml.distance.training import fit_any_goal
from ml.mentions.predicted_links import predict_links
from reports.search_evaluation import Method, play_games, random_games, score
from search.game import Player
from tests.dumps import staged_corpus


@pytest.fixture(scope="module")
def noise(shared, tmp_path_factory):
    """A wiki whose text says nothing about its links, with the links predicted from that text."""
    dump, tables = tmp_path_factory.mktemp("noise") / "noise.xml", tmp_path_factory.mktemp("tables")
    subprocess.run([sys.executable, shared.parent / "tools/make_large_dump.py", dump, "--articles", "600"], check=True)
    corpus = staged_corpus(stage([dump], tables))
    return corpus, predict_links(corpus)


def gain_over_link_counts(corpus, predicted):
    """The interval of how many times fewer pages A* fetches than one that always reads the most-linking page."""
    graph = corpus.graph
    model = fit_any_goal(study(corpus, predicted), graph)
    by_count = link_count_heuristic(graph)
    methods = [
        Method("learned", Player(Algorithm.ASTAR, 4), lambda goal: model.towards(goal, graph.outgoing.of(goal))),
        Method("counts", Player(Algorithm.ASTAR, 1000), lambda _: by_count),
    ]
    results = play_games(graph, random_games(graph, model.held_out_goals, 400), methods)
    return score("learned", "", results["learned"], results["counts"]).times_fewer_interval


def test_where_text_says_nothing_the_player_does_no_better_than_link_counts(noise):
    low, high = gain_over_link_counts(*noise)
    assert low < 1
    assert 0.7 < high < 1.25


def test_that_comparison_would_show_a_leak(noise):
    corpus, predicted = noise
    leaked = corpus.graph.outgoing.matrix()
    leaked.data[np.random.default_rng(0).random(leaked.nnz) < 0.7] = 0
    low, _ = gain_over_link_counts(corpus, replace(predicted, probabilities=predicted.probabilities.maximum(leaked)))
    assert low > 1


def test_nothing_but_the_counts_of_true_links_is_kept(noise, tmp_path):
    corpus, predicted = noise
    sources, targets = corpus.graph.read(np.arange(len(corpus)))
    random, links = np.random.default_rng(0), set(zip(sources.tolist(), targets.tolist(), strict=True))
    for one, other in random.permutation(len(targets))[: len(targets) // 2 * 2].reshape(-1, 2):
        swapped = {(sources[one], targets[other]), (sources[other], targets[one])}
        if not swapped & links:
            links |= swapped
            targets[[one, other]] = targets[[other, one]]
    rewired = replace(corpus, graph=Graph.from_pairs(len(corpus), sources, targets))
    assert (rewired.graph.outgoing.neighbours != corpus.graph.outgoing.neighbours).mean() > 0.5

    def saved(corpus, folder):
        folder.mkdir()
        save_arrays(study(corpus, predicted), folder)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    assert saved(corpus, tmp_path / "before") == saved(rewired, tmp_path / "after")


@pytest.mark.parametrize("classes", [2, 4])
def test_a_network_scores_each_fold_without_that_folds_answers(classes):
    random = np.random.default_rng(0)
    features, folds = random.normal(5, 3, (900, classes)).astype(np.float32), np.arange(900, dtype=np.int16) % 3
    answers = features.argmax(axis=1)

    def logits(answers):
        examples = Examples(features, answers, np.ones(900, np.float32), folds)
        return Network.fit(examples, classes, folds=3, units=8, seed=0).logits(features, folds)

    before, after = logits(answers), logits(np.where(folds == 1, 0, answers))
    assert (before[folds == 1] == after[folds == 1]).all()
    assert (before[folds != 1] != after[folds != 1]).all()
    assert ((before[:, 0] > 0 if classes == 2 else before.argmax(axis=1)) == answers).mean() > 0.9
