"""The game paper's model: a page's distance to one fixed goal, classified from its bag of words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from core.errors import BadInput
from core.graph import Graph
from core.progress import track

UNREACHABLE = -1
FOLDS = 5
_MOST_TRAINING_PAGES = 10_000
_FEWEST_PAGES = 2 * FOLDS

Labels = NDArray[np.int64]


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
