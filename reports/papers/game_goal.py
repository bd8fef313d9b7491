"""What the game paper's experiments share: the wiki's features and models, and each goal's split of the pages."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from core.corpus import Corpus
from core.errors import BadInput
from core.graph import Graph
from core.links import Pages
from ml import nltk_data
from ml.clusters import Clusters, fit_clusters
from ml.distance.any_goal import AnyGoal
from ml.distance.one_goal import UNREACHABLE, Labels, Scores, distance_labels
from ml.distance.study import study
from ml.distance.training import fit_any_goal, require_enough_links
from ml.mentions.predicted_links import predict_links
from ml.page_features import page_features
from search.sources import Avoiding

TRAINING_PAGES, TEST_PAGES = 1000, 200
_WIDER_TEST_PAGES = 1000
_FEWEST_PAGES = 18


@dataclass(frozen=True)
class Goal:
    page: int
    title: str
    labels: Labels
    """Every page's true distance, or UNREACHABLE."""
    training: Pages
    test: Pages
    wider_test: Pages
    """The test pages and more, where the wiki has pages to spare: small effects do not show on 200."""
    spare: Pages
    """The pages that are neither for training nor for a test."""

    @classmethod
    def of(cls, corpus: Corpus, page: int, seed: int) -> "Goal":
        labels, title = distance_labels(corpus.graph, page), corpus.titles[page]
        others = [other for other, name in enumerate(corpus.titles) if name and other != page]
        if len(others) < _FEWEST_PAGES:
            raise BadInput(f"This wiki is too small for the paper: it needs more than {_FEWEST_PAGES} articles.")
        pages = np.random.default_rng(seed).permutation(others)
        tested = min(TEST_PAGES, len(pages) * TEST_PAGES // (TRAINING_PAGES + TEST_PAGES))
        wider = max(tested, min(_WIDER_TEST_PAGES, (len(pages) - TRAINING_PAGES) // 3))
        test, (training, spare) = pages[:tested], np.split(pages[wider:], [TRAINING_PAGES])
        if (labels[test] == UNREACHABLE).all():
            raise BadInput(
                f"{np.count_nonzero(labels > 0):,} of {len(pages):,} pages can reach {title}, and none of the {tested} "
                "test pages, so there is no game to play. Choose a better linked --goal."
            )
        return cls(page, title, labels, training, test, pages[:wider], spare)

    def scores(self, predicted: Labels, pages: Pages) -> Scores:
        return Scores.of(predicted, self.labels[pages], int(self.labels.max()))

    def fit(self, features: csr_array, classifier: Any, training: Pages) -> Pipeline:
        labels = self.labels[training]
        seen = np.unique(features[training].indices)  # any other column would only get a weight of 0
        learner = classifier if len(np.unique(labels)) > 1 else DummyClassifier()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            return make_pipeline(FunctionTransformer(lambda rows: rows[:, seen]), learner).fit(
                features[training], labels
            )

    def nearest_class(self, estimates: NDArray) -> Labels:
        """An expected distance as a class, for a comparison with classifiers."""
        clicks = estimates.round().astype(np.int64)
        return np.where(clicks > self.labels.max(), UNREACHABLE, clicks)


@dataclass(frozen=True)
class Groundwork:
    corpus: Corpus
    bags: csr_array
    """The paper's features: a column for every stem, and then the two counts."""
    own_bags: csr_array
    """The features of `train distance --goal`."""
    clusters: Clusters
    any_goal: AnyGoal | None
    """None if the wiki has too few links for it."""
    seed: int

    @classmethod
    def of(cls, corpus: Corpus, goals: Sequence[int], seed: int, note: Callable[[str], None]) -> "Groundwork":
        english = corpus.site.base_language == "en"
        stop_words, stemmer = (nltk_data.stop_words(), "porter") if english else (None, None)
        bags = page_features(corpus, stop_words, stemmer=stemmer, fewest_pages=1, most_words=None).matrix
        own = page_features(corpus)
        clusters = fit_clusters(corpus, own, seed=seed)
        try:
            any_goal = any_goal_without(corpus, goals, seed)
        except BadInput as error:
            any_goal = None
            note(f"The any-goal model is left out. {error}")
        return cls(corpus, bags, own.matrix, clusters, any_goal, seed)


def any_goal_without(corpus: Corpus, goals: Sequence[int], seed: int) -> AnyGoal:
    """Its networks learn on a graph with no link to these goals, so they meet neither their backlinks nor distances."""
    links = Avoiding(corpus.graph, np.array(goals)).read(np.arange(len(corpus)))
    graph = Graph.from_pairs(len(corpus), *links)
    require_enough_links(graph)
    return fit_any_goal(study(corpus, predict_links(corpus, seed)), graph, seed)
