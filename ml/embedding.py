"""Latent semantic analysis: a short vector for any text, learned from the wiki's own words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ml.hashing import MISSING, KeyIndex, Keys
from ml.tokens import Tokens

Vectors = NDArray[np.float32]
DIMENSIONS = 128
_MOST_WORDS = 50_000


class Bags(NamedTuple):
    """How often each of several texts has each stem."""

    stems: Keys
    counts: csr_array

    @classmethod
    def of(cls, tokens: Tokens) -> "Bags":
        words, texts = tokens.is_word, len(tokens.offsets) - 1
        stems = KeyIndex.of(tokens.stem[words])
        cells, counts = np.unique(tokens.text[words] << 32 | stems.find(tokens.stem[words]), return_counts=True)
        rows = np.searchsorted(cells, np.arange(texts + 1) << 32)
        return cls(
            stems.keys[:-1], csr_array((counts.astype(np.float32), cells & 0xFFFFFFFF, rows), (texts, len(stems)))
        )


@dataclass(frozen=True)
class Embedding:
    words: KeyIndex
    rarity: NDArray[np.float32]
    """Each word's inverse document frequency."""
    axes: Vectors

    @classmethod
    def fit(cls, sample: Sequence[Bags], seed: int = 0) -> "Embedding":
        from sklearn.utils.extmath import randomized_svd

        stems, kinds = np.unique(np.concatenate([bags.stems for bags in sample]), return_inverse=True)
        spread = [np.bincount(bags.counts.indices, minlength=len(bags.stems)) for bags in sample]
        frequency = np.bincount(kinds, np.concatenate(spread))
        kept = np.sort(np.argsort(-frequency, kind="stable")[: min(_MOST_WORDS, (frequency > 1).sum())])
        texts = sum(bags.counts.shape[0] for bags in sample)
        words, rarity = KeyIndex.of(stems[kept]), np.log((texts + 1) / frequency[kept]).astype(np.float32)
        if not len(words):
            return cls(words, rarity, np.zeros((0, 1), np.float32))
        weights = vstack([_weigh(bags, words, rarity) for bags in sample], "csr")
        _, _, axes = randomized_svd(weights, min(DIMENSIONS, *weights.shape), n_iter=3, random_state=seed)
        return cls(words, rarity, np.ascontiguousarray(axes.T, np.float32))

    def embed(self, bags: Bags) -> Vectors:
        """A vector of length 1 for each text, or of zeros if it has no known word."""
        return unit(_weigh(bags, self.words, self.rarity) @ self.axes)


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-6))


def dot_rows(left: Vectors, left_rows: NDArray[np.integer], right: Vectors, right_rows: NDArray[np.integer]) -> NDArray:
    """The dot product of each pair of rows, a cacheful at a time."""
    products = np.empty(len(left_rows), np.float32)
    for start in range(0, len(products), 1024):
        rows = slice(start, start + 1024)
        products[rows] = np.einsum("ij,ij->i", left[left_rows[rows]], right[right_rows[rows]])
    return products


def _weigh(bags: Bags, words: KeyIndex, rarity: NDArray[np.float32]) -> csr_array:
    """Tf-idf, with rows of length 1."""
    texts = bags.counts.shape[0]
    columns = words.find(bags.stems)[bags.counts.indices]
    known = columns != MISSING
    rows, columns = np.arange(texts).repeat(np.diff(bags.counts.indptr))[known], columns[known]
    weights = (1 + np.log(bags.counts.data[known])) * rarity[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights, columns, np.searchsorted(rows, np.arange(texts + 1))), (texts, len(words)))
