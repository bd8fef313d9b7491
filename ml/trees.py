"""Boosted trees: fitted by scikit-learn, kept as plain arrays, and applied without it.

Prediction is QuickScorer (Lucchese et al., SIGIR 2015). A tree's leaves are the bits of one integer; each feature's
value rules some of them out, and the leftmost that remains is the answer. That is a few array operations a feature
for all trees at once, so ten rows cost microseconds and millions cost less than walking the trees.
Values are compared as float32, and none may be NaN.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.workers import in_threads
from ml.columns import Columns

_LEAVES = 32
_ALL_LEAVES = (1 << _LEAVES) - 1
_MASKS_IN_CACHE = 65_536
_ROWS_A_THREAD = 100_000


@dataclass(frozen=True)
class Trees:
    names: list[str]
    thresholds: NDArray[np.float32]
    """Each feature's split points in ascending order, ending with infinity."""
    offsets: NDArray[np.int64]
    """Where each feature's thresholds start."""
    masks: NDArray[np.uint32]
    """For each threshold and tree, the leaves left to a value above the previous threshold and up to this one."""
    leaves: NDArray[np.float32]
    baseline: float

    @classmethod
    def fit(cls, features: Columns, answers: NDArray, *, seed: int = 0, **settings: Any) -> "Trees":
        """Classify if the answers are booleans, else regress. `settings` go to scikit-learn's histogram boosting."""
        from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

        learner = HistGradientBoostingClassifier if answers.dtype == bool else HistGradientBoostingRegressor
        model = learner(**{"max_leaf_nodes": _LEAVES, "early_stopping": False, "random_state": seed} | settings)
        model.fit(np.array(list(features.values()), np.float32).T, answers)
        return cls.from_sklearn(model, list(features))

    @classmethod
    def from_sklearn(cls, model: Any, names: list[str]) -> "Trees":
        trees = [predictor.nodes for (predictor,) in model._predictors]
        leaves = np.zeros((len(trees), _LEAVES), np.float32)
        splits = [(number, *split) for number, nodes in enumerate(trees) for split in _walk(nodes, leaves[number])]
        tree, feature, exact, remaining = np.array(splits, np.float64).reshape(-1, 4).T
        threshold = exact.astype(np.float32)
        threshold = np.where(threshold > exact, np.nextafter(threshold, np.float32(-np.inf)), threshold)
        thresholds, masks = [], []
        for column in range(len(names)):
            own = feature == column
            points, places = np.unique(threshold[own], return_inverse=True)
            mask = np.full((len(points) + 1, len(trees)), _ALL_LEAVES, np.uint32)
            np.bitwise_and.at(mask, (places + 1, tree[own].astype(int)), remaining[own].astype(np.uint32))
            thresholds.append(np.append(points, np.float32(np.inf)))
            masks.append(np.bitwise_and.accumulate(mask))
        offsets = np.cumsum([0, *map(len, thresholds)])
        baseline = model._baseline_prediction.item()
        return cls(names, np.concatenate(thresholds), offsets, np.concatenate(masks), leaves, baseline)

    def predict(self, features: Columns) -> NDArray[np.float32]:
        """The regression's estimate, or the classifier's log odds."""
        size = len(features[self.names[0]])
        if size <= _ROWS_A_THREAD:
            return self._predict(features, slice(None))
        parts = [slice(first, first + _ROWS_A_THREAD) for first in range(0, size, _ROWS_A_THREAD)]
        return np.concatenate(list(in_threads(partial(self._predict, features), parts)))

    def probability(self, features: Columns) -> NDArray[np.float32]:
        return 1 / (1 + np.exp(-self.predict(features).clip(-30, 30)))

    def _predict(self, features: Columns, part: slice) -> NDArray[np.float32]:
        bounds, step = self.offsets.tolist(), _MASKS_IN_CACHE // len(self.leaves)
        places = [
            start + self.thresholds[start:end].searchsorted(np.asarray(features[name][part], np.float32))
            for name, start, end in zip(self.names, bounds, bounds[1:], strict=False)
            if not start or end - start > 1  # a feature that no tree asks about rules nothing out
        ]
        first_leaves = np.arange(len(self.leaves)) * _LEAVES - 1
        sums = np.empty(len(places[0]), np.float32)
        for start in range(0, len(sums), step):
            rows = slice(start, start + step)
            remaining = self.masks.take(places[0][rows], axis=0)
            for column in places[1:]:
                remaining &= self.masks.take(column[rows], axis=0)
            remaining ^= remaining - np.uint32(1)
            sums[rows] = self.leaves.take(first_leaves + np.bitwise_count(remaining)).sum(axis=1)
        return sums + np.float32(self.baseline)


def _walk(nodes: NDArray, leaves: NDArray[np.float32]) -> list[tuple[int, float, int]]:
    """Fill in the leaves from left to right. Give each split's feature, threshold and the leaves left if it fails."""
    splits = []

    def visit(index: int, first: int) -> int:
        node = nodes[index]
        if node["is_leaf"]:
            leaves[first] = node["value"]
            return first + 1
        middle = visit(node["left"], first)
        splits.append((node["feature_idx"], node["num_threshold"], _ALL_LEAVES ^ ((1 << middle) - (1 << first))))
        return visit(node["right"], middle)

    visit(0, 0)
    return splits
