"""A small neural network for each fold of pages: fitted by scikit-learn, kept as arrays, applied without it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.distance.knowledge import Values
from ml.threads import on_all_cores

_ROWS_IN_CACHE = 2048
_BATCH = 512
_UPDATES, _FEWEST_PASSES, _MOST_PASSES = 4000, 6, 40


class Examples(NamedTuple):
    features: Values
    """A row for each example."""
    answers: NDArray[np.integer]
    weights: Values
    folds: NDArray[np.int8]

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Network:
    """The folds' networks side by side, so that pages of any folds are scored in one operation."""

    inner: Values
    inner_bias: Values
    outer: Values
    outer_bias: Values
    """A row for each fold."""

    @classmethod
    def fit(cls, examples: Examples, classes: int, folds: int, units: int, seed: int) -> "Network":
        """Each fold's network learns from the other folds' pages alone."""
        from scipy.linalg import block_diag

        def fit(fold: int) -> tuple[Values, Values, Values, Values]:
            return _fit(Examples(*(column[examples.folds != fold] for column in examples)), classes, units, seed)

        inner, inner_bias, outer, outer_bias = zip(*on_all_cores(fit, range(folds), "Fitting networks"), strict=True)
        return cls(np.hstack(inner), np.hstack(inner_bias), block_diag(*outer), np.array(outer_bias))

    def logits(self, features: Values, folds: NDArray[np.int8]) -> Values:
        """A column for each class; for two classes, just the log odds of the second."""
        if len(folds) > _ROWS_IN_CACHE:
            parts = (slice(first, first + _ROWS_IN_CACHE) for first in range(0, len(folds), _ROWS_IN_CACHE))
            return np.concatenate([self.logits(features[rows], folds[rows]) for rows in parts])
        hidden = features @ self.inner
        hidden += self.inner_bias
        by_fold = (np.maximum(hidden, 0, out=hidden) @ self.outer).reshape(len(folds), *self.outer_bias.shape)
        return (by_fold + self.outer_bias)[np.arange(len(folds)), folds]


def _fit(examples: Examples, classes: int, units: int, seed: int) -> tuple[Values, Values, Values, Values]:
    from sklearn.neural_network import MLPClassifier

    features, answers, weights, _ = examples
    middle, scale = features.mean(axis=0, dtype=float), np.maximum(features.std(axis=0, dtype=float), 0.02)
    scaled = ((features - middle) / scale).astype(np.float32)
    model = MLPClassifier((units,), learning_rate_init=4e-3, alpha=0.01, random_state=np.random.RandomState(seed))
    passes = int(np.clip(_UPDATES * _BATCH // len(answers), _FEWEST_PASSES, _MOST_PASSES))
    # Large batches at the end settle the weights.
    for batch in [_BATCH] * passes + [4 * _BATCH] * 2 + [16 * _BATCH] * 2:
        model.set_params(batch_size=max(1, min(batch, len(answers) // 8)))
        model.partial_fit(scaled, answers, classes=np.arange(classes), sample_weight=weights / weights.mean())
    (inner, outer), (inner_bias, outer_bias) = model.coefs_, model.intercepts_
    unscaled = (inner / scale[:, None]).astype(np.float32)
    return unscaled, (inner_bias - middle @ unscaled).astype(np.float32), outer, outer_bias
