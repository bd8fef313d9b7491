"""Train a heuristic on the loaded wiki, and write what it predicts to the pages."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from core.corpus import Corpus
from core.errors import BadInput
from core.models import ANY_GOAL, ONE_GOAL
from ml.arrays import save_arrays
from ml.distance.knowledge import Table
from ml.distance.one_goal import FOLDS, UNREACHABLE, distance_labels, fit_one_goal
from ml.distance.study import study
from ml.distance.training import fit_any_goal, require_enough_links, score_any_goal
from ml.mentions.predicted_links import predict_links
from ml.page_features import page_features
from store.corpus import read_corpus
from store.models import save_model, training
from store.snapshot import snapshot
from store.titles import find_page
from store.wiki import Wiki

LIKELY = 0.5


def train_distance(wiki: Wiki, goal: str | None = None, seed: int = 0) -> dict[str, Any]:
    """The held-out scores. Afterwards, `wiki.current()` has the new model."""
    began = time.monotonic()
    with training(wiki):
        summary = _train_any_goal(wiki, seed) if goal is None else _train_one_goal(wiki, goal, seed)
    return summary | {"seconds": round(time.monotonic() - began, 1)}


def _train_one_goal(wiki: Wiki, typed: str, seed: int) -> dict[str, Any]:
    goal = find_page(wiki, typed)
    labels = distance_labels(snapshot(wiki), goal.number)
    if labels.max() == 0:
        raise BadInput(f"Nothing links to {goal.title}, so there are no distances to learn. Choose another goal.")
    model = fit_one_goal(page_features(read_corpus(wiki)).matrix, labels, seed=seed)
    summary = {
        "model": ONE_GOAL,
        "goal": goal.title,
        "goal_number": goal.number,
        "pages": model.scores.pages,
        "folds": FOLDS,
        "unreachable": float((labels == UNREACHABLE).sum() / model.scores.pages),
        "accuracy": model.scores.accuracy,
        "mean_error": model.scores.mean_error,
        "majority_accuracy": model.majority.accuracy,
        "majority_mean_error": model.majority.mean_error,
        "median_estimate": float(np.median(model.estimates)),
        "seed": seed,
    }
    estimates = ({"predicted_distance": round(estimate, 4)} for estimate in model.estimates.tolist())
    save_model(wiki, ONE_GOAL, summary, enumerate(estimates))
    return summary


def _train_any_goal(wiki: Wiki, seed: int) -> dict[str, Any]:
    graph = snapshot(wiki)
    require_enough_links(graph)
    corpus = read_corpus(wiki)
    predicted = predict_links(corpus, seed)
    likely = predicted.probabilities >= LIKELY
    right = likely.multiply(graph.outgoing.matrix()).nnz
    model = fit_any_goal(study(corpus, predicted), graph, seed)
    summary = {
        "model": ANY_GOAL,
        "predicted_links": likely.nnz,
        "link_precision": right / max(likely.nnz, 1),
        "link_recall": right / len(graph.outgoing.neighbours),
        **score_any_goal(model, graph, seed),
        "seed": seed,
    }
    links = _likely_links(corpus, model.known.links)
    save_model(wiki, ANY_GOAL, summary, links, partial(save_arrays, model))
    return summary


def _likely_links(corpus: Corpus, links: Table) -> Iterator[tuple[int, dict[str, list[str]]]]:
    for page in range(len(corpus)):
        targets, chances = links.row(page)
        best = targets[np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= LIKELY)]]
        yield page, {"predicted_links": [corpus.titles[target] for target in best.tolist()]}
