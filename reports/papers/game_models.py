"""Table 1 of the game paper, and what its future work does for the classifier."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from core.links import Heuristic, Pages
from core.progress import progress, track
from ml.clusters import membership
from ml.distance.one_goal import Labels, as_clicks, fit_one_goal, multinomial_regression
from reports.papers.game_goal import Goal, Groundwork
from reports.papers.report import (
    BASELINE,
    FUTURE_WORK,
    METHOD,
    PAPERS_METHOD,
    SOURCE,
    WIKIHOP,
    Column,
    N,
    Row,
    Table,
    beside_paper,
    papers,
)

MAJORITY, MULTINOMIAL, NETWORK = "Majority class", "Multinomial logistic regression", "Neural network"
ONE_GOAL, ANY_GOAL, WITH_CLUSTER = "one-goal model", "any-goal model", "With the cluster as a feature"
RARE = (2, 5, 20)
_CURVE = (1 / 8, 1 / 4, 1 / 2, 2, 4, 8)
"""Multiples of the paper's training set."""
_NETWORK_WORDS = 5000

# Each of the paper's classifiers, from a seed, with the paper's accuracy and mean error.
CLASSIFIERS: dict[str, tuple[Callable[[int], Any], float, float]] = {
    "One-vs-rest logistic regression": (lambda _: OneVsRestClassifier(multinomial_regression()), 0.55, 0.54),
    "SGD, hinge loss": (lambda seed: SGDClassifier(loss="hinge", random_state=seed), 0.21, 1.2),
    "SGD, perceptron loss": (lambda seed: SGDClassifier(loss="perceptron", random_state=seed), 0.058, 1.8),
    "SVM, squared hinge loss": (lambda seed: LinearSVC(loss="squared_hinge", random_state=seed), 0.44, 0.64),
    MULTINOMIAL: (lambda _: multinomial_regression(), 0.59, 0.5),
}
_COLUMNS = [
    METHOD,
    SOURCE,
    Column("training_pages", "Training pages", ","),
    N,
    *beside_paper("accuracy", "Accuracy", ".1%"),
    Column("margin", "± (95%)", ".1%"),
    *beside_paper("mean_error", "Mean error", ".3f"),
]


@dataclass(frozen=True)
class Estimators:
    """Heuristics for one goal. None of them has seen the distance of the page that it is asked about."""

    likeliest: Labels
    """Each page's class by the paper's model."""
    papers: Heuristic
    papers_expected: Heuristic
    """The same model's mean over the classes, in place of the likeliest."""
    own: dict[str, Heuristic]

    @classmethod
    def of(cls, work: Groundwork, goal: Goal) -> "Estimators":
        farthest, others = int(goal.labels.max()), np.concatenate([goal.spare, goal.wider_test])
        likeliest, expected = np.zeros_like(goal.labels), np.zeros(len(goal.labels))
        for training, pages in track([(goal.training, others), (others, goal.training)], "Fitting the paper's model"):
            model = goal.fit(work.bags, multinomial_regression(), training[: len(goal.training)])
            chances = model.predict_proba(work.bags[pages])
            likeliest[pages] = model.classes_[chances.argmax(axis=1)]
            expected[pages] = chances @ as_clicks(model.classes_, farthest)
        own: dict[str, Heuristic] = {ONE_GOAL: fit_one_goal(work.own_bags, goal.labels, seed=work.seed).estimates.take}
        if work.any_goal:
            own[ANY_GOAL] = work.any_goal.towards(goal.page, work.corpus.graph.outgoing.of(goal.page))
        return cls(likeliest, as_clicks(likeliest, farthest).astype(float).take, expected.take, own)


def classifier_table(work: Groundwork, goal: Goal, estimators: Estimators) -> Table:
    def row(name: str, source: str, classifier: Any) -> Row:
        return _row(
            goal, name, source, goal.fit(work.bags, classifier, goal.training).predict(work.bags[goal.test]), goal.test
        )

    rows = [row(MAJORITY, BASELINE, DummyClassifier())]
    for name, (classifier, accuracy, error) in track(CLASSIFIERS.items(), "Fitting the paper's classifiers"):
        rows.append(
            row(name, PAPERS_METHOD, classifier(work.seed)) | papers({"accuracy": accuracy, "mean_error": error})
        )
    notes = [
        "n counts test pages. The error is in clicks, with “no path” as one click beyond the farthest page.",
        "wikihop's models give an expected distance, which is rounded here. Both learn from the whole wiki in folds, "
        "so no page is judged by a model that saw its links or distance. The any-goal model never learned this goal, "
        "and is fitted to the pages that a player meets rather than to random ones.",
    ]
    rows += _own_rows(goal, estimators, goal.test)
    return Table("table-1", "Table 1: classifiers of the distance to the goal", _COLUMNS, rows, notes)


def future_tables(work: Groundwork, goal: Goal, estimators: Estimators) -> tuple[Table, Table]:
    """Changes to the features and the classifier, and then the learning curve."""
    test, bags, clusters = goal.wider_test, work.bags, membership(work.clusters.of_page)

    def row(name: str, classifier: Any, features: csr_array, training: Pages = goal.training) -> Row:
        predicted = goal.fit(features, classifier, training).predict(features[test])
        return _row(goal, name, FUTURE_WORK, predicted, test) | {"training_pages": len(training)}

    def network(training: Pages) -> Row:
        classifier = MLPClassifier((32,), alpha=0.1, learning_rate_init=3e-3, max_iter=20, random_state=work.seed)
        return row(NETWORK, classifier, _common_words(bags, training, most=_NETWORK_WORDS), training)

    def regression(name: str, features: csr_array, training: Pages = goal.training) -> Row:
        return row(name, multinomial_regression(), features, training)

    with progress("Trying other features"):
        majority = row(MAJORITY, DummyClassifier(), bags) | {"source": BASELINE}
        plain = _row(goal, MULTINOMIAL, PAPERS_METHOD, estimators.likeliest[test], test)
        plain |= papers({"accuracy": CLASSIFIERS[MULTINOMIAL][1], "mean_error": CLASSIFIERS[MULTINOMIAL][2]})
        changes = [
            regression(WITH_CLUSTER, csr_array(hstack([bags, clusters], "csr"))) | {"source": PAPERS_METHOD},
            *(
                regression(
                    f"Without words on under {fewest} training pages", _common_words(bags, goal.training, fewest)
                )
                for fewest in RARE
            ),
            regression("Without any words", bags[:, -2:]) | {"source": BASELINE},
            network(goal.training),
        ]
    pool = np.concatenate([goal.training, goal.spare])
    sizes = sorted({min(math.ceil(times * len(goal.training)), len(pool)) for times in _CURVE} - {len(goal.training)})
    curve = [plain, changes[-1]]
    for size in track(sizes, "Measuring the learning curve"):
        curve += [regression(MULTINOMIAL, bags, pool[:size]), network(pool[:size])]
    curve.sort(key=lambda each: (each["method"], each["training_pages"]))
    own = _own_rows(goal, estimators, test)
    notes = [
        f"n counts test pages: those of Table 1, and {len(test) - len(goal.test):,} more, since the effects are small.",
        f"The network has one hidden layer of 32 units over the {_NETWORK_WORDS:,} commonest stems and the two counts.",
    ]
    return (
        Table(
            "future-features",
            "Other features, and a neural network",
            _COLUMNS,
            [majority, plain, *changes, *own],
            notes,
        ),
        Table("learning-curve", "More training pages", _COLUMNS, [majority, *curve, *own], notes[:1]),
    )


def _common_words(bags: csr_array, training: Pages, fewest: int = 1, most: int | None = None) -> csr_array:
    """The last two columns are the counts, and always stay."""
    spread = np.bincount(bags[training].indices, minlength=bags.shape[1])[:-2]
    words = np.argsort(-spread, kind="stable")[: np.count_nonzero(spread >= fewest)][:most]
    return bags[:, np.append(np.sort(words), [len(spread), len(spread) + 1])]


def _own_rows(goal: Goal, estimators: Estimators, test: Pages) -> list[Row]:
    row = partial(_row, goal, source=WIKIHOP, test=test)
    # What steers the any-goal players is not its expected distance, which it gives apart.
    distances = {name: getattr(estimate, "distance", estimate)(test) for name, estimate in estimators.own.items()}
    return [
        row(name.capitalize(), predicted=goal.nearest_class(expected)) | {"training_pages": None}
        for name, expected in distances.items()
    ]


def _row(goal: Goal, name: str, source: str, predicted: Labels, test: Pages) -> Row:
    scores = goal.scores(predicted, test)
    return {
        "method": name,
        "source": source,
        "training_pages": len(goal.training),
        "n": scores.pages,
        "accuracy": scores.accuracy,
        "margin": 1.96 * math.sqrt(scores.accuracy * (1 - scores.accuracy) / scores.pages),
        "mean_error": scores.mean_error,
    }
