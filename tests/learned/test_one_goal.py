import numpy as np
import pytest
from scipy.sparse import csr_array

from core.algorithms import Algorithm
from core.errors import BadInput
from loader.staging import stage
from ml.distance.link_count import link_count_heuristic
from ml.distance.one_goal import UNREACHABLE, Scores, distance_labels, fit_one_goal
from ml.page_features import page_features
from ml.word_counts import spellings
from reports.search_evaluation import Method, play_games, random_games, score_methods
from search.game import Player
from tests.dumps import staged_corpus
from tests.suggest.toy import corpus_of


def test_features_are_stems_without_stop_words_and_two_counts(tmp_path):
    pages = {"A": "The cat and the cats ran to [[B]].", "B": "The dog runs at [[C]].", "C": "The end.", "D": "Cats."}
    corpus = corpus_of(pages, tmp_path)
    features = page_features(corpus, ["the", "to", "at", "and", "b", "c"], fewest_pages=1)
    words = spellings(features.stems, corpus.pages["text"], "en")
    rows = dict(zip(corpus.titles, features.words.toarray(), strict=True))
    assert {title: sorted(np.array(words)[row > 0]) for title, row in rows.items()} == {
        "A": ["cat", "ran"],
        "B": ["dog", "runs"],
        "C": ["end"],
        "D": ["cat"],
    }
    assert features.matrix.shape == (4, 5 + 2)
    labels = distance_labels(corpus.graph, corpus.titles.index("C"))
    assert dict(zip(corpus.titles, labels, strict=True)) == {"A": 2, "B": 1, "C": 0, "D": UNREACHABLE}


def test_unreachable_counts_as_one_click_beyond_the_farthest_page():
    assert Scores.of(np.array([1, 2, UNREACHABLE, 1]), np.array([1, 3, 2, 1]), farthest=3) == Scores(4, 0.5, 0.75)


def test_a_pages_estimate_does_not_depend_on_its_label():
    labels = np.array([0, *[1, 2, UNREACHABLE] * 20])
    features = csr_array(np.hstack([np.eye(len(labels)), labels[:, None] == [1, 2, UNREACHABLE]]))
    changed = np.where(np.arange(len(labels)) == 1, 2, labels)
    before, after = (fit_one_goal(features, each).estimates for each in (labels, changed))
    assert before[1] == after[1]
    assert (before != after).any()
    assert before[:4] == pytest.approx([0, 1, 2, 3], abs=0.1)


def test_one_class_is_enough_and_a_handful_of_pages_is_not():
    assert fit_one_goal(csr_array(np.eye(20)), np.array([0] + [1] * 19)).estimates.tolist() == [0] + [1] * 19
    with pytest.raises(BadInput, match="too small"):
        fit_one_goal(csr_array(np.eye(3)), np.array([0, 1, 2]))


def test_on_wikispeedia_it_saves_fetches(shared, tmp_path):
    corpus = staged_corpus(stage([shared / "wikispeedia"], tmp_path))
    graph, goal = corpus.graph, corpus.titles.index("University of Cambridge")
    model = fit_one_goal(page_features(corpus).matrix, distance_labels(graph, goal))
    methods = [
        Method("ucs", Player(Algorithm.UCS, batch=1)),
        Method("counts", Player(Algorithm.ASTAR), lambda _: link_count_heuristic(graph)),
        Method("paper", Player(Algorithm.ASTAR), lambda _: model.estimates.take),
    ]
    results = play_games(graph, random_games(graph, np.array([goal]), 1000), methods)
    _, counts, paper = score_methods(methods, results, results["ucs"])
    assert paper.times_fewer >= 3.5
    assert paper.fetches < counts.fetches
    assert model.scores.accuracy > model.majority.accuracy
