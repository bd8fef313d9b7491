from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from core.algorithms import Algorithm
from ml.distance.one_goal import distance_labels, fit_one_goal
from ml.distance.study import study
from ml.distance.training import fit_any_goal, score_any_goal
from ml.mentions.predicted_links import predict_links
from ml.page_features import page_features
from search.game import Player, play
from tests.suggest.toy import corpus_of

SIZE = 24


def test_a_wiki_with_links_and_no_words_or_categories_can_be_trained_and_played(tmp_path):
    ring = corpus_of({f"P{page}": f"[[P{(page + 1) % SIZE}]]" for page in range(SIZE)}, tmp_path)
    pages = ring.pages.set_column(ring.pages.column_names.index("text"), "text", pa.array([""] * SIZE))
    corpus, graph = replace(ring, pages=pages), ring.graph
    start, goal = corpus.titles.index("P1"), corpus.titles.index("P0")

    model = fit_any_goal(study(corpus, predict_links(corpus)), graph)
    compass = model.towards(goal, graph.outgoing.of(goal))

    assert np.isfinite([compass(np.arange(SIZE)), compass.hopeful(np.arange(SIZE))]).all()
    assert score_any_goal(model, graph)["held_out_goals"] == pytest.approx(0.75 * SIZE)
    for algorithm in (Algorithm.ASTAR, Algorithm.GREEDY):
        assert play(graph, start, goal, Player(algorithm, 4), compass).route.clicks == SIZE - 1
    assert np.isfinite(fit_one_goal(page_features(corpus).matrix, distance_labels(graph, goal)).estimates).all()
