"""Scores candidates in two rounds: each on its own, and then the plausible ones in the light of their rivals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ml.columns import Columns, pick
from ml.trees import Trees

Scores = NDArray[np.float32]
Rivals = Callable[[NDArray[np.intp], Scores], Columns]
"""From the rows that reach the second round, and their first scores, to further features of those rows."""

_PLAUSIBLE = 0.003


@dataclass(frozen=True)
class Scorer:
    first: Trees
    second: Trees

    @classmethod
    def fit(
        cls, features: Columns, rivals: Rivals, examples: NDArray[np.intp], linked: NDArray[np.bool_],
        pages: NDArray[np.integer], rounds: tuple[dict[str, Any], dict[str, Any]],
    ) -> tuple["Scorer", Scores]:  # fmt: skip
        """Learn from the rows `examples`, whose answers are `linked` and which stand on `pages`. Score every row."""
        known = pick(features, examples)
        first = Trees.fit(known, linked, **rounds[0])
        scores = first.probability(features)
        # The second round must learn how far to trust first scores on pages that the first never saw.
        for half in (pages % 2 == 0, pages % 2 == 1):
            if linked[~half].any():
                scores[examples[half]] = Trees.fit(pick(known, ~half), linked[~half], **rounds[0]).probability(
                    pick(known, half)
                )
        rows, columns = _second_round(features, rivals, scores)
        _, places, answers = np.intersect1d(rows, examples, assume_unique=True, return_indices=True)
        second = Trees.fit(pick(columns, places), linked[answers], **rounds[1])
        scores[rows] = second.probability(columns)
        return cls(first, second), scores

    def score(self, features: Columns, rivals: Rivals) -> Scores:
        scores = self.first.probability(features)
        rows, columns = _second_round(features, rivals, scores)
        scores[rows] = self.second.probability(columns)
        return scores


def _second_round(features: Columns, rivals: Rivals, scores: Scores) -> tuple[NDArray[np.intp], Columns]:
    rows = np.flatnonzero(scores > _PLAUSIBLE)
    return rows, pick(features, rows) | {"first_score": scores[rows]} | rivals(rows, scores[rows])
