"""The game paper's model: a page's distance to one fixed goal, classified from its bag of words."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfTransformer
from sklearn.linear_model import LogisticRegression

from core.corpus import Corpus
from core.errors import BadInput
from core.graph import Graph
from core.progress import track
from ml.distance.words import WordCounts
from ml.hashing import Keys

UNREACHABLE = -1
FOLDS = 5
_MOST_TRAINING_PAGES = 10_000
_FEWEST_PAGES = 2 * FOLDS

Labels = NDArray[np.int64]


@dataclass(frozen=True)
class PageFeatures:
    words: csr_array
    """Tf-idf of the stems, in rows of length 1."""
    stems: Keys
    """The stem of each column of `words`."""
    counts: NDArray[np.float64]
    """The logarithms of each page's counts of words and of links, standardised."""

    @property
    def matrix(self) -> csr_array:
        return csr_array(hstack([self.words, csr_array(self.counts)], "csr", np.float32))


@dataclass(frozen=True)
class Scores:
    pages: int
    accuracy: float
    mean_error: float
    """In clicks, with "unreachable" as one click beyond the farthest page."""

    @classmethod
    def of(cls, predicted: Labels, true: Labels, farthest: int) -> "Scores":
        errors = np.abs(as_clicks(predicted, farthest) - as_clicks(true, farthest))
        return cls(len(true), float((predicted == true).mean()), float(errors.mean()))


@dataclass(frozen=True)
class OneGoal:
    estimates: NDArray[np.float32]
    """Each page's expected distance, by a model that did not see its label."""
    scores: Scores
    majority: Scores
    """The scores of always naming the commonest class."""


def page_features(
    corpus: Corpus,
    stop_words: Collection[str] | None = None,
    *,
    stemmer: str | None = None,
    fewest_pages: int = 3,
    most_words: int | None = 20_000,
) -> PageFeatures:
    """Stop words are by default those on most pages, and scikit-learn's in English. `stemmer` may be "porter"."""
    language = stemmer or corpus.site.language
    words = WordCounts.of(corpus.pages["text"], language)
    spread = words.spread
    if stop_words is None:
        spread[spread > len(corpus) / 2] = 0
        stop_words = ENGLISH_STOP_WORDS if corpus.site.language in ("en", "simple") else ()
    spread[words.columns_of(stop_words, language)] = 0
    kept = np.sort(np.argsort(-spread, kind="stable")[: (spread >= fewest_pages).sum()][:most_words])
    bags = words.counts[:, kept]
    counts = np.log1p(np.column_stack([words.counts.sum(axis=1), corpus.graph.outgoing.degrees()]))
    return PageFeatures(
        csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(bags)) if len(kept) else bags,
        words.stems.keys[kept],
        (counts - counts.mean(axis=0)) / np.maximum(counts.std(axis=0), 1e-6),
    )


def distance_labels(graph: Graph, goal: int) -> Labels:
    """Each page's true distance, or UNREACHABLE."""
    return np.nan_to_num(graph.distances_to(goal), posinf=UNREACHABLE).astype(np.int64)


def as_clicks(labels: Labels, farthest: int) -> Labels:
    return np.where(labels == UNREACHABLE, farthest + 1, labels)


def multinomial_regression() -> LogisticRegression:
    return LogisticRegression(C=10, tol=1e-3, max_iter=300)


def fit_one_goal(
    features: csr_array, labels: Labels, classifier: Callable[[], Any] = multinomial_regression, seed: int = 0
) -> OneGoal:
    """Predict each fold of pages from the others. The classifier needs `fit` and `predict_proba`."""
    pages = np.random.default_rng(seed).permutation(np.flatnonzero(labels != 0))
    if len(pages) < _FEWEST_PAGES:
        raise BadInput(f"This wiki is too small to learn from: it needs more than {_FEWEST_PAGES} articles.")
    estimates, likeliest, commonest = np.zeros(len(labels), np.float32), labels.copy(), labels.copy()
    for fold in track(range(FOLDS), "Learning distances"):
        held_out = pages[fold::FOLDS]
        training = np.delete(pages, slice(fold, None, FOLDS))[:_MOST_TRAINING_PAGES]
        classes, sizes = np.unique(labels[training], return_counts=True)
        if len(classes) > 1:
            chances = classifier().fit(features[training], labels[training]).predict_proba(features[held_out])
        else:
            chances = np.ones((len(held_out), 1))
        estimates[held_out] = chances @ as_clicks(classes, max(classes.max(), 1))
        likeliest[held_out], commonest[held_out] = classes[chances.argmax(axis=1)], classes[sizes.argmax()]
    scores = (Scores.of(guesses[pages], labels[pages], labels.max()) for guesses in (likeliest, commonest))
    return OneGoal(estimates, *scores)
